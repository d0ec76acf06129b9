"""A project with a task and a transcript, on which one checkout's hooks are run and timed."""

import json
import os
import resource
import subprocess
import sys
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from exports import sentences

REPO = Path(__file__).resolve().parents[1]
sys.path.append(str(REPO))

from voc_hooks.budget.estimate import UNKNOWN, text_tokens  # noqa: E402

FRESH_TOKENS = 20_000
ROOMY_TOKENS = 80_000  # Well below the first level.
FULL_TOKENS = 140_000  # At the handoff level.


@dataclass(frozen=True)
class Size:
    name: str
    units: int  # Of ten files each.
    megabytes: int  # Of transcript.


@dataclass(frozen=True)
class Run:
    seconds: float  # Of CPU time.
    output: bytes


class Session:
    def __init__(self, checkout: Path, folder: Path, size: Size) -> None:
        self.checkout = checkout
        self.hooks = json.loads((checkout / "hooks/hooks.json").read_bytes())["hooks"]
        self.project = folder / "project"
        self.data = folder / "data"
        self.transcript = folder / "session.jsonl"
        self.elsewhere = folder / "no task"
        self.usage = FRESH_TOKENS
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "CLAUDE_PID": str(os.getpid()),
            "CLAUDE_PLUGIN_ROOT": str(checkout),
            "CLAUDE_PLUGIN_DATA": str(self.data),
            "ANTHROPIC_BASE_URL": "http://gateway.invalid",
            "VOC_PYTHON": sys.executable,
        }
        self.elsewhere.mkdir()
        subprocess.run(["git", "init", "-q"], cwd=self.elsewhere, check=True)
        self._write_material(size.units)
        self._write_history(size.megabytes)
        self.run("SessionStart", {"source": "startup"})
        self.command("context", "prepare", "--root", "data", "--task", "基准")

    def command(self, *arguments: str) -> None:
        subprocess.run(
            [self.checkout / "bin/claude-voc", *arguments],
            cwd=self.project,
            env=self.env | {"CLAUDE_CODE_SESSION_ID": "session"},
            check=True,
            capture_output=True,
        )

    def run(self, event: str, fields: dict[str, object]) -> Run:
        """Run a hook as hooks/hooks.json has it."""
        hook = self.hooks[event][0]["hooks"][0]
        if "args" in hook:
            command = [self._expand(word) for word in (hook["command"], *hook["args"])]
        else:
            command = ["sh", "-c", hook["command"]]
        payload = {
            "hook_event_name": event,
            "tool_use_id": uuid.uuid4().hex,
            "session_id": "session",
            "cwd": str(self.project),
            "transcript_path": str(self.transcript),
            **fields,
        }
        return timed(command, json.dumps(payload, ensure_ascii=False).encode(), self.env)

    def speak(self) -> None:
        """Add a message of the model's, with the usage that a truthful API would report."""
        self.usage += 10
        usage = {"input_tokens": self.usage}
        self._append("assistant", id=uuid.uuid4().hex, content=sentences(4, 0), usage=usage)

    def call(self, tool: str, result: str, **arguments: str) -> None:
        call_id = uuid.uuid4().hex
        call = {"type": "tool_use", "id": call_id, "name": tool, "input": arguments}
        self._append("assistant", content=[call])
        self._append_result(call_id, result)

    def send_result(self, call_id: str, result: str) -> None:
        """Put a result into the context, and compact that before it comes near a level."""
        self._append_result(call_id, result)
        self.usage += text_tokens(result, UNKNOWN)
        if self.usage > ROOMY_TOKENS:
            self._append_row({"type": "system", "subtype": "compact_boundary"})
            self.usage = FRESH_TOKENS

    def fill_up(self, fields: dict[str, object]) -> None:
        """Start again from a compaction, and grow to the handoff level."""
        self.run("SessionStart", fields | {"source": "compact"})
        self.usage = FULL_TOKENS + self.usage % 1_000

    def check_log(self) -> None:
        log = self.data / "errors.log"
        assert not log.exists(), log.read_text(encoding="utf-8")

    def _write_material(self, units: int) -> None:
        for unit in range(1, units + 1):
            folder = self.project / f"data/XHS-{unit:03}_1"
            folder.mkdir(parents=True)
            length = 200 if unit < 3 else 2
            for file in range(10):
                text = sentences(length, (unit, file))
                (folder / f"{file}.txt").write_text(text, encoding="utf-8")

    def _write_history(self, megabytes: int) -> None:
        for number in range(20 * megabytes):
            if number % 20 == 0:
                self._append("user", content=sentences(6, number))
            self.call("Read", "x" * 50_000, file_path=f"{number}.py")
        self.speak()
        self.speak()

    def _append_result(self, call_id: str, result: str) -> None:
        block = {"tool_use_id": call_id, "type": "tool_result", "content": result}
        self._append("user", content=[block])

    def _append(self, kind: str, **message: object) -> None:
        self._append_row({"type": kind, "message": message})

    def _append_row(self, row: dict[str, object]) -> None:
        row["timestamp"] = datetime.now(UTC).isoformat()
        with self.transcript.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row, ensure_ascii=False) + "\n")

    def _expand(self, word: str) -> str:
        word = word.replace("${CLAUDE_PLUGIN_DATA}", str(self.data))
        return word.replace("${CLAUDE_PLUGIN_ROOT}", str(self.checkout))


def timed(command: list[str], stdin: bytes, env: dict[str, str]) -> Run:
    before = _children_seconds()
    done = subprocess.run(command, input=stdin, env=env, check=True, capture_output=True)
    return Run(_children_seconds() - before, done.stdout)


def bare_start(python: Path | str) -> float:
    """The CPU seconds of a Python that does nothing."""
    return timed([str(python), "-I", "-S", "-c", "pass"], b"", {}).seconds


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
