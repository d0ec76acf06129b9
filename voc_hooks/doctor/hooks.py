"""Whether the hooks work when they are run, and whether the host does run them."""

import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from voc_hooks import locations
from voc_hooks.doctor.databases import copy_of_meters, meters_fault
from voc_hooks.doctor.programs import Failed, last_line, output_of
from voc_hooks.doctor.result import Result, fault, ok, skipped, warning
from voc_hooks.doctor.setup import Setup, parse_object, read_object
from voc_hooks.launch import interpreter

_SWITCHES = ("disableAllHooks", "allowManagedHooksOnly")
_RECENT_SECONDS = 7 * 24 * 3600


def check_hooks(setup: Setup) -> Iterator[Result]:
    yield _try_hooks(setup, setup.root) if setup.root else skipped()
    if switch := next(filter(setup.host_setting, _SWITCHES), None):
        files = [path for path in setup.host_files() if read_object(path).get(switch)]
        yield fault(
            "doctor.hooks_off", name=switch, path=files[-1] if files else "managed-settings.json"
        )
    elif damage := meters_fault(setup.data):
        yield damage
    elif setup.root and setup.settings.mode != "off":
        yield _evidence(setup)
    log = setup.data / "errors.log"
    if log.is_file() and time.time() - log.stat().st_mtime < _RECENT_SECONDS:
        yield warning(
            "doctor.crashes", at=_clock(log.stat().st_mtime), reason=_last_error(log), path=log
        )


def latest_transcript() -> Path | None:
    """Only its name, which is its session's, and its date are used."""
    return max(
        Path(locations.config_dir()).glob("projects/*/*.jsonl"), key=os.path.getmtime, default=None
    )


def _evidence(setup: Setup) -> Result:
    """Every session whose hooks fire leaves a meter."""
    transcript = latest_transcript()
    with copy_of_meters() as meters:
        gauge = meters.gauge(setup.session or (transcript.stem if transcript else ""))
    if gauge:
        return ok("doctor.hooks_fired", at=_clock(gauge.seen_at))
    if setup.session:
        return fault("doctor.hooks_silent")
    installed_at = os.path.getmtime(
        Path(locations.config_dir(), "plugins", "installed_plugins.json")
    )
    if transcript and (used_at := transcript.stat().st_mtime) > installed_at:
        return warning("doctor.hooks_missed", at=_clock(used_at))
    return ok("doctor.no_session")


def _try_hooks(setup: Setup, root: Path) -> Result:
    with tempfile.TemporaryDirectory(prefix="voc-doctor-", ignore_cleanup_errors=True) as scratch:
        trial, event = _Trial(setup, root, Path(scratch).resolve()), "hooks.json"
        try:
            events = parse_object(root / "hooks" / "hooks.json")["hooks"]
            answers = {}
            for event in sorted(
                events, key=lambda name: name != "SessionStart"
            ):  # It sets up what the others run.
                answers[event] = trial.run(event, events[event][0]["hooks"][0])
        except (Failed, OSError, ValueError, LookupError, TypeError) as error:
            return fault("doctor.hook_failed", event=event, reason=error)
    if '"deny"' not in answers.get("PreToolUse", ""):
        return fault("doctor.guard_open")
    return ok("doctor.hooks", count=len(answers))


class _Trial:
    """A session in a scratch project, with meters of its own, that reads a file far over its limit."""

    def __init__(self, setup: Setup, root: Path, scratch: Path) -> None:
        self._scratch = scratch
        (scratch / "large.txt").write_text(
            "这款面霜很好用，就是有点贵。\n" * 1_900, encoding="utf-8"
        )
        has_python = interpreter.starts(interpreter.path(setup.data))
        self._folders = {
            "CLAUDE_PLUGIN_ROOT": root,
            "CLAUDE_PLUGIN_DATA": setup.data if has_python else scratch,
        }
        ours = self._folders | {
            "VOC_DATA": scratch,
            "CLAUDE_PROJECT_DIR": scratch,
            "VOC_CONTEXT_LIMIT": 8_000,
        }
        kept = (
            name
            for name in os.environ
            if name == "VOC_PYTHON" or not name.startswith(("VOC_", "CLAUDE"))
        )
        self._env = {name: os.environ[name] for name in kept} | {
            name: str(value) for name, value in ours.items()
        }

    def run(self, event: str, hook: dict[str, str]) -> str:
        payload = {
            "hook_event_name": event,
            "session_id": "doctor",
            "cwd": str(self._scratch),
            "source": "startup",
        }
        call = {"tool_name": "Read", "tool_input": {"file_path": str(self._scratch / "large.txt")}}
        answer = output_of(
            self._command(hook), json.dumps(payload | call), self._env, self._scratch
        )
        if (log := self._scratch / "errors.log").exists():  # A hook that crashes still exits 0.
            raise Failed(_last_error(log))
        return answer

    def _command(self, hook: dict[str, str]) -> list[str]:
        if "args" not in hook:
            return [*_shell(), hook["command"]]
        words = [hook["command"], *hook["args"]]
        for name, folder in self._folders.items():
            words = [word.replace(f"${{{name}}}", str(folder)) for word in words]
        return words


def _shell() -> list[str]:
    if os.name != "nt":
        return ["/bin/sh", "-c"]
    flags = ["-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-Command"]
    return [shutil.which("pwsh") or "powershell", *flags]


def _last_error(log: Path) -> str:
    return last_line(log.read_text(encoding="utf-8", errors="replace"))


def _clock(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
