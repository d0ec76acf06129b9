"""The CPU time of each hook, as a multiple of `python -I -S -c pass` in the same run. POSIX only.

    .venv/bin/python benchmarks/hook_cost.py [--runs 60]

Hooks run as hooks/hooks.json has them. The transcript gains a message before each run, as it does in a session.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from exports import sentences

REPO = Path(__file__).resolve().parents[1]
HOOKS = json.loads((REPO / "hooks/hooks.json").read_bytes())["hooks"]
SIZES = {
    "60 files": (6, 0),
    "100,000 files, 100 MB transcript": (10_000, 100),
}  # Units of ten files, and megabytes.
OWN, CLOSED = "data/XHS-001_1/0.txt", "data/XHS-002_1/0.txt"
# Chinese that is in no unit, so that the check of an output has to look up every clause of it.
OTHER_WORDS = str.maketrans({chr(code): chr(code + 1) for code in range(0x4E00, 0x9FA5)})


@dataclass(frozen=True)
class Case:
    name: str
    event: str
    fields: dict[str, object]
    says: str = (
        ""  # A part of its output, which shows that it did the work. With none, it must be silent.
    )
    target: float = 3.0
    before: Callable[[], object] = lambda: None


class Session:
    def __init__(self, folder: Path, units: int, megabytes: int) -> None:
        self.project, self.data, self.transcript = (
            folder / "project",
            folder / "data",
            folder / "session.jsonl",
        )
        self.elsewhere = folder / "no task"
        self.elsewhere.mkdir()
        subprocess.run(["git", "init", "-q"], cwd=self.elsewhere, check=True)
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "CLAUDE_PID": str(os.getpid()),
            "CLAUDE_PLUGIN_ROOT": str(REPO),
            "CLAUDE_PLUGIN_DATA": str(self.data),
            "ANTHROPIC_BASE_URL": "http://gateway.invalid",
            "VOC_PYTHON": sys.executable,
        }
        self.usage = 20_000
        for unit in range(1, units + 1):
            (place := self.project / f"data/XHS-{unit:03}_1").mkdir(parents=True)
            for file in range(10):
                (place / f"{file}.txt").write_text(
                    sentences(200 if unit < 3 else 2, (unit, file)), encoding="utf-8"
                )
        for number in range(20 * megabytes):
            if number % 20 == 0:
                self.append("user", content=sentences(6, number))
            self.call("Read", "x" * 50_000, file_path=f"{number}.py")
        self.speak()
        self.speak()
        self.run("SessionStart", {"source": "startup"})
        self.command("context", "prepare", "--root", "data", "--task", "基准")

    def command(self, *arguments: str) -> None:
        env = self.env | {"CLAUDE_CODE_SESSION_ID": "session"}
        subprocess.run(
            [REPO / "bin/claude-voc", *arguments],
            cwd=self.project,
            env=env,
            check=True,
            capture_output=True,
        )

    def speak(self) -> None:
        self.usage += 10
        self.append(
            "assistant",
            id=uuid.uuid4().hex,
            content=sentences(4, 0),
            usage={"input_tokens": self.usage},
        )

    def call(self, tool: str, result: str, **arguments: str) -> None:
        call_id = uuid.uuid4().hex
        self.append(
            "assistant",
            content=[{"type": "tool_use", "id": call_id, "name": tool, "input": arguments}],
        )
        self.append(
            "user", content=[{"tool_use_id": call_id, "type": "tool_result", "content": result}]
        )

    def append(self, kind: str, **message: object) -> None:
        row = {"type": kind, "timestamp": datetime.now(UTC).isoformat(), "message": message}
        with self.transcript.open("a", encoding="utf-8") as file:
            file.write(json.dumps(row) + "\n")

    def run(self, event: str, fields: dict[str, object]) -> tuple[float, bytes]:
        hook = HOOKS[event][0]["hooks"][0]
        command = ["sh", "-c", hook["command"]]
        if "args" in hook:
            command = [self.expand(word) for word in (hook["command"], *hook["args"])]
        common = {
            "session_id": "session",
            "cwd": str(self.project),
            "transcript_path": str(self.transcript),
        }
        payload = {"hook_event_name": event, "tool_use_id": uuid.uuid4().hex, **common, **fields}
        return cpu_time(command, json.dumps(payload, ensure_ascii=False).encode(), self.env)

    def expand(self, word: str) -> str:
        return word.replace("${CLAUDE_PLUGIN_DATA}", str(self.data)).replace(
            "${CLAUDE_PLUGIN_ROOT}", str(REPO)
        )

    def fill_up(self, fields: dict[str, object]) -> None:
        """Start again from a compaction, and grow to the handoff level."""
        self.run("SessionStart", fields | {"source": "compact"})
        self.usage = 140_000 + self.usage % 1_000


def cpu_time(command: list[str], stdin: bytes, env: dict[str, str]) -> tuple[float, bytes]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, input=stdin, env=env, check=True, capture_output=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def bare_start(python: Path | str) -> float:
    return cpu_time([str(python), "-I", "-S", "-c", "pass"], b"", {})[0]


def tool(name: str, response: object = None, **arguments: object) -> dict[str, object]:
    return {"tool_name": name, "tool_input": arguments} | (
        {"tool_response": response} if response else {}
    )


def shell(command: str, output: str = "") -> dict[str, object]:
    return tool("Bash", output and {"stdout": output, "stderr": ""}, command=command)


def cases(session: Session) -> Iterator[Case]:
    """Between the cases, the session moves on."""
    own, closed = ((session.project / path).read_text(encoding="utf-8") for path in (OWN, CLOSED))
    result = {
        "type": "text",
        "file": {"content": own, "startLine": 1, "numLines": 200, "totalLines": 200},
    }
    read, was_read = (
        tool("Read", response, file_path=str(session.project / OWN)) for response in (None, result)
    )
    counting = "cd data && wc -l XHS-002_1/*.txt | sort | head -n 5"
    no_task = {"session_id": "ordinary", "cwd": str(session.elsewhere)}

    def go_on() -> None:
        session.run("UserPromptSubmit", {"prompt": "继续"})

    session.command("context", "next")
    yield Case("PreToolUse, an open file", "PreToolUse", read)
    # Within one turn, the same refused call again and again is a runaway.
    yield Case(
        "PreToolUse, a closed file",
        "PreToolUse",
        tool("Read", file_path=CLOSED),
        "deny",
        before=go_on,
    )
    yield Case("PreToolUse, a command", "PreToolUse", shell(counting))
    yield Case("PreToolUse, `cat data/*/*.txt`", "PreToolUse", shell("cat data/*/*.txt"), "deny")
    go_on()
    yield Case("PreToolUse, `claude-voc`", "PreToolUse", shell("claude-voc context status"))
    yield Case(
        "PreToolUse, an MCP tool",
        "PreToolUse",
        tool("mcp__plugin_voc_context__voc_context_read"),
        "allow",
    )
    yield Case("PostToolUse, a Read", "PostToolUse", was_read)
    harmless = sentences(500, "output").translate(OTHER_WORDS)
    yield Case("PostToolUse, 30 KB of output", "PostToolUse", shell(counting, harmless), target=6)
    yield Case(
        "PostToolUse, output of the open unit", "PostToolUse", shell(f"cat {OWN}", own), target=6
    )
    yield Case(
        "PostToolUse, output withheld",
        "PostToolUse",
        shell("./show", closed),
        "updatedToolOutput",
        target=6,
    )
    yield Case(
        "PostToolUseFailure",
        "PostToolUseFailure",
        tool("Read", file_path="gone") | {"error": "No such file."},
    )
    yield Case("UserPromptSubmit", "UserPromptSubmit", {"prompt": "看看进度"})
    yield Case("Stop", "Stop", {"stop_hook_active": True})
    yield Case(
        "SubagentStop", "SubagentStop", {"agent_id": "agent", "agent_type": "general-purpose"}
    )
    yield Case("StopFailure, a rate limit", "StopFailure", {"error": "rate_limit"})
    yield Case(
        "StopFailure, a server error",
        "StopFailure",
        {"error": "server_error", "error_details": "502"},
    )
    yield Case("PreCompact", "PreCompact", {"trigger": "auto"}, "XHS-001_1")
    session.command("budget", "--forget")  # So early a compaction has taught a limit.
    yield Case("SessionStart", "SessionStart", {"source": "resume"}, "XHS-001_1")
    yield Case(
        "SessionEnd",
        "SessionEnd",
        {"reason": "other"},
        before=lambda: session.run("PreToolUse", read),
    )

    yield Case("No task: UserPromptSubmit", "UserPromptSubmit", {"prompt": "看看进度"} | no_task)
    yield Case("No task: Stop", "Stop", no_task)
    yield Case("No task: PreToolUse, a Read", "PreToolUse", read | no_task)
    yield Case(
        "No task: PostToolUse, a command", "PostToolUse", shell(counting, harmless) | no_task
    )

    session.command("context", "auto", "on")
    yield Case("Auto mode: UserPromptSubmit", "UserPromptSubmit", {"prompt": "继续"}, "unit-worker")
    yield Case("Auto mode: PreToolUse, a worker", "PreToolUse", tool("Agent", prompt="Do a unit."))
    handed_back = {
        "status": "completed",
        "agentId": "agent",
        "content": [{"type": "text", "text": "Done."}],
    }
    yield Case(
        "Auto mode: PostToolUse, a worker",
        "PostToolUse",
        tool("Agent", handed_back),
        "systemMessage",
    )
    yield Case("Auto mode: Stop", "Stop", {"background_tasks": []}, "block", before=go_on)
    session.command("context", "auto", "off")

    for name, fields in (("in a task", {}), ("with no task", no_task)):
        crossing = tool("Edit", {"filePath": "a"}) | fields
        fill_up = lambda fields=fields: session.fill_up(fields)  # noqa: E731
        yield Case(
            f"Once: the handoff level, {name}", "PostToolUse", crossing, "systemMessage", 5, fill_up
        )

    def grow() -> None:
        session.usage += 9_000

    def run_command() -> None:
        session.call("Bash", "", command="sed -i s/a/b/ a.py")

    yield Case("Full, no task: a call", "PostToolUse", crossing)
    yield Case(
        "Full, no task: the handoff, in mid-turn", "PostToolUse", crossing, target=5, before=grow
    )
    yield Case("Full, no task: the handoff, at Stop", "Stop", no_task, target=5)
    yield Case(
        "Full, no task: the same after a command, with git",
        "Stop",
        no_task,
        target=5,
        before=run_command,
    )
    session.usage = 140_000
    overflow = {
        "error": "invalid_request",
        "error_details": "Input tokens exceed the configured limit of 272000 tokens",
    }
    yield Case("Once: StopFailure, an overflow", "StopFailure", overflow)


def measure(session: Session, case: Case, runs: int) -> tuple[float, float]:
    """The median multiple, and a bare start's seconds. Runs are paired, since a shared machine's speed drifts."""
    pairs = []
    for _ in range(runs + 1):  # The first compiles.
        os.utime(session.project / OWN, (time.time(),) * 2)  # Else it is a repeated read.
        case.before()
        session.speak()
        seconds, output = session.run(case.event, case.fields)
        assert case.says.encode() in output if case.says else not output, (case.name, output)
        pairs.append((seconds, bare_start(session.data / "python/Scripts/python")))
    assert not (session.data / "errors.log").exists(), (session.data / "errors.log").read_text(
        encoding="utf-8"
    )
    multiple = statistics.median(hook / start for hook, start in pairs[1:])
    return multiple, statistics.median(start for _, start in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=60)
    runs, starts = parser.parse_args().runs, []
    rows: dict[str, list[str]] = {}
    for size in SIZES.values():
        with tempfile.TemporaryDirectory() as folder:
            session = Session(Path(folder).resolve(), *size)
            for case in cases(session):
                multiple, start = measure(session, case, runs)
                cell = f"{multiple:.2f}" + " (over)" * (multiple > case.target)
                rows.setdefault(case.name, [f"{case.target:.1f}"]).append(cell)
                starts.append(start)
    print(f"| Hook | Target | {' | '.join(SIZES)} |\n|---|---|---|---|")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")
    print(f"\nA bare start took {1000 * statistics.median(starts):.1f} ms.")


if __name__ == "__main__":
    main()
