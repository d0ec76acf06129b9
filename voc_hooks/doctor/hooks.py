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
from voc_hooks.doctor.programs import ProgramFailed, last_line, output_of
from voc_hooks.doctor.result import Result, fault, ok, skipped, warning
from voc_hooks.doctor.setup import Setup, parse_object, read_object
from voc_hooks.launch import interpreter

_SWITCHES = ("disableAllHooks", "allowManagedHooksOnly")
_RECENT_SECONDS = 7 * 24 * 3600


def check_hooks(setup: Setup) -> Iterator[Result]:
    """Run each hook, then look for signs that the host runs them, and for recent crashes."""
    if setup.root:
        yield _try_hooks(setup, setup.root)
    else:
        yield skipped()
    obstacle = _switched_off(setup) or meters_fault(setup.data)
    if obstacle:
        yield obstacle
    elif setup.root and setup.settings.mode != "off":
        yield _check_hooks_fired(setup)
    log = setup.data / "errors.log"
    if log.is_file():
        crashed_at = log.stat().st_mtime
        if time.time() - crashed_at < _RECENT_SECONDS:
            yield warning(
                "doctor.crashes", at=_clock(crashed_at), reason=_last_error(log), path=log
            )


def _switched_off(setup: Setup) -> Result | None:
    """The fault of a setting that keeps the host from running our hooks, if there is one."""
    for switch in _SWITCHES:
        if setup.host_setting(switch):
            files = [path for path in setup.host_files() if read_object(path).get(switch)]
            path = files[-1] if files else "managed-settings.json"
            return fault("doctor.hooks_off", name=switch, path=path)
    return None


def latest_transcript() -> Path | None:
    """The latest session's transcript. Only its date and its name, the session's id, are used."""
    return max(
        Path(locations.config_dir()).glob("projects/*/*.jsonl"), key=os.path.getmtime, default=None
    )


def _check_hooks_fired(setup: Setup) -> Result:
    """Whether the latest session left a meter, as every session does whose hooks fire."""
    transcript = latest_transcript()
    latest_session = transcript.stem if transcript else ""
    with copy_of_meters() as meters:
        gauge = meters.gauge(setup.session or latest_session)
    if gauge:
        return ok("doctor.hooks_fired", at=_clock(gauge.seen_at))
    if setup.session:
        return fault("doctor.hooks_silent")
    installed_at = os.path.getmtime(
        Path(locations.config_dir(), "plugins", "installed_plugins.json")
    )
    used_at = transcript.stat().st_mtime if transcript else 0
    if used_at > installed_at:
        return warning("doctor.hooks_missed", at=_clock(used_at))
    return ok("doctor.no_session")


def _try_hooks(setup: Setup, root: Path) -> Result:
    """Run every hook in a scratch project, and check that an oversized Read is denied."""
    with tempfile.TemporaryDirectory(prefix="voc-doctor-", ignore_cleanup_errors=True) as scratch:
        trial = _HookTrial(setup, root, Path(scratch).resolve())
        event = "hooks.json"  # It is to blame for a failure before the first event.
        try:
            events = parse_object(root / "hooks" / "hooks.json")["hooks"]
            answers = {}
            # SessionStart goes first, since it sets up what the others run.
            for event in sorted(events, key=lambda name: name != "SessionStart"):
                answers[event] = trial.run(event, events[event][0]["hooks"][0])
        except (ProgramFailed, OSError, ValueError, LookupError, TypeError) as error:
            return fault("doctor.hook_failed", event=event, reason=error)
    if '"deny"' not in answers.get("PreToolUse", ""):
        return fault("doctor.guard_open")
    return ok("doctor.hooks", count=len(answers))


class _HookTrial:
    """A session in a scratch project, with its own meters, that reads a file far over its limit."""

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
        self._env = {name: str(value) for name, value in ours.items()}
        for name, value in os.environ.items():
            if name == "VOC_PYTHON" or not name.startswith(("VOC_", "CLAUDE")):
                self._env[name] = value

    def run(self, event: str, hook: dict[str, str]) -> str:
        """Run one hook as the host would, and return what it printed."""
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
        log = self._scratch / "errors.log"
        if log.exists():  # A hook that crashes still exits 0.
            raise ProgramFailed(_last_error(log))
        return answer

    def _command(self, hook: dict[str, str]) -> list[str]:
        """The command line of an entry in hooks.json. One with no `args` is run by a shell."""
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
