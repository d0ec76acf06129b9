"""The CPU time of each hook, as a multiple of `python -I -S -c pass` in the same run. POSIX only.

    .venv/bin/python benchmarks/hook_cost.py [--runs 60] [--against CHECKOUT] [--only PATTERN]

The transcript gains a message before each run, as it does in a session. With `--against`, the two
checkouts' hooks take turns, so that a busy machine slows both alike.
"""

import argparse
import os
import re
import statistics
import tempfile
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from exports import sentences
from hook_session import FULL_TOKENS, REPO, Session, Size, bare_start

SIZES = {
    "small": Size("60 files", units=6, megabytes=0),
    "long": Size("60 files, 100 MB transcript", units=6, megabytes=100),
    "large": Size("100,000 files, 100 MB transcript", units=10_000, megabytes=100),
}
OWN = "data/XHS-001_1/0.txt"
CLOSED = "data/XHS-002_1/0.txt"
COUNTING = "cd data && wc -l XHS-002_1/*.txt | sort | head -n 5"
# Chinese that is in no unit, so that the check of an output has to look up every clause of it.
OTHER_WORDS = str.maketrans({chr(code): chr(code + 1) for code in range(0x4E00, 0x9FA5)})
HARMLESS = sentences(500, "output").translate(OTHER_WORDS)

Fields = dict[str, object]


@dataclass(frozen=True)
class Case:
    name: str
    event: str
    fields: Fields
    says: str = ""  # A part of its output that shows it did the work. With none, it must be silent.
    target: float = 3.0
    before: Callable[[], object] = lambda: None
    sends: str = ""  # The result that the model gets after the hook.


def tool(name: str, **arguments: object) -> Fields:
    return {"tool_name": name, "tool_input": arguments}


def shell(command: str) -> Fields:
    return tool("Bash", command=command)


def printed(command: str, output: str) -> Fields:
    return shell(command) | {"tool_response": {"stdout": output, "stderr": ""}}


def without_task(session: Session) -> Fields:
    return {"session_id": "ordinary", "cwd": str(session.elsewhere)}


def own_read(session: Session) -> Fields:
    return tool("Read", file_path=str(session.project / OWN))


def go_on(session: Session) -> None:
    session.run("UserPromptSubmit", {"prompt": "继续"})


def cases(session: Session) -> Iterator[Case]:
    """Between the cases, the session moves on."""
    session.command("context", "next")
    yield from before_calls(session)
    yield from after_calls(session)
    yield from around_turns(session)
    yield from with_no_task(session)
    session.command("context", "auto", "on")
    yield from in_auto_mode(session)
    session.command("context", "auto", "off")
    yield from when_full(session)


def before_calls(session: Session) -> Iterator[Case]:
    event = "PreToolUse"
    yield Case("PreToolUse, an open file", event, own_read(session))
    # Within one turn, the same refused call again and again is a runaway.
    closed = tool("Read", file_path=CLOSED)
    yield Case("PreToolUse, a closed file", event, closed, "deny", before=lambda: go_on(session))
    yield Case("PreToolUse, a command", event, shell(COUNTING))
    yield Case("PreToolUse, `cat data/*/*.txt`", event, shell("cat data/*/*.txt"), "deny")
    go_on(session)
    yield Case("PreToolUse, `claude-voc`", event, shell("claude-voc context status"))
    ours = tool("mcp__plugin_voc_context__voc_context_read")
    yield Case("PreToolUse, an MCP tool", event, ours, "allow")


def after_calls(session: Session) -> Iterator[Case]:
    event = "PostToolUse"
    own = (session.project / OWN).read_text(encoding="utf-8")
    closed = (session.project / CLOSED).read_text(encoding="utf-8")
    file = {"content": own, "startLine": 1, "numLines": 200, "totalLines": 200}
    was_read = own_read(session) | {"tool_response": {"type": "text", "file": file}}
    yield Case("PostToolUse, a Read", event, was_read, sends=own)
    counted = printed(COUNTING, HARMLESS)
    yield Case("PostToolUse, 30 KB of output", event, counted, target=6, sends=HARMLESS)
    shown = printed(f"cat {OWN}", own)
    yield Case("PostToolUse, output of the open unit", event, shown, target=6, sends=own)
    leaked = printed("./show", closed)
    yield Case("PostToolUse, output withheld", event, leaked, "updatedToolOutput", target=6)
    failed = tool("Read", file_path="gone") | {"error": "No such file."}
    yield Case("PostToolUseFailure", "PostToolUseFailure", failed)


def around_turns(session: Session) -> Iterator[Case]:
    yield Case("UserPromptSubmit", "UserPromptSubmit", {"prompt": "看看进度"})
    yield Case("Stop", "Stop", {"stop_hook_active": True})
    agent = {"agent_id": "agent", "agent_type": "general-purpose"}
    yield Case("SubagentStop", "SubagentStop", agent)
    yield Case("StopFailure, a rate limit", "StopFailure", {"error": "rate_limit"})
    server_error = {"error": "server_error", "error_details": "502"}
    yield Case("StopFailure, a server error", "StopFailure", server_error)
    yield Case("PreCompact", "PreCompact", {"trigger": "auto"}, "XHS-001_1")
    session.command("budget", "--forget")  # So early a compaction has taught a limit.
    yield Case("SessionStart", "SessionStart", {"source": "resume"}, "XHS-001_1")

    def take_unit() -> None:
        session.run("PreToolUse", own_read(session))

    yield Case("SessionEnd", "SessionEnd", {"reason": "other"}, before=take_unit)


def with_no_task(session: Session) -> Iterator[Case]:
    no_task = without_task(session)
    yield Case("No task: UserPromptSubmit", "UserPromptSubmit", no_task | {"prompt": "看看进度"})
    yield Case("No task: Stop", "Stop", no_task)
    yield Case("No task: PreToolUse, a Read", "PreToolUse", no_task | own_read(session))
    yield Case("No task: PreToolUse, a command", "PreToolUse", no_task | shell(COUNTING))
    counted = no_task | printed(COUNTING, HARMLESS)
    yield Case("No task: PostToolUse, a command", "PostToolUse", counted, sends=HARMLESS)


def in_auto_mode(session: Session) -> Iterator[Case]:
    yield Case("Auto mode: UserPromptSubmit", "UserPromptSubmit", {"prompt": "继续"}, "unit-worker")
    yield Case("Auto mode: PreToolUse, a worker", "PreToolUse", tool("Agent", prompt="Do a unit."))
    words = [{"type": "text", "text": "Done."}]
    response = {"status": "completed", "agentId": "agent", "content": words}
    handed_back = tool("Agent") | {"tool_response": response}
    yield Case("Auto mode: PostToolUse, a worker", "PostToolUse", handed_back, "systemMessage")
    no_jobs = {"background_tasks": []}
    yield Case("Auto mode: Stop", "Stop", no_jobs, "block", before=lambda: go_on(session))


def when_full(session: Session) -> Iterator[Case]:
    no_task = without_task(session)
    edit = tool("Edit") | {"tool_response": {"filePath": "a"}}
    for name, fields in (("in a task", {}), ("with no task", no_task)):
        yield Case(
            f"Once: the handoff level, {name}",
            "PostToolUse",
            edit | fields,
            "systemMessage",
            target=5,
            before=lambda fields=fields: session.fill_up(fields),
        )

    def grow() -> None:
        session.usage += 9_000

    def run_command() -> None:
        session.call("Bash", "", command="sed -i s/a/b/ a.py")

    edit |= no_task
    yield Case("Full, no task: a call", "PostToolUse", edit)
    name = "Full, no task: the handoff"
    yield Case(f"{name}, in mid-turn", "PostToolUse", edit, target=5, before=grow)
    yield Case(f"{name}, at Stop", "Stop", no_task, target=5)
    yield Case(f"{name}, after a command, with git", "Stop", no_task, target=5, before=run_command)
    session.usage = FULL_TOKENS
    details = "Input tokens exceed the configured limit of 272000 tokens"
    overflow = {"error": "invalid_request", "error_details": details}
    yield Case("Once: StopFailure, an overflow", "StopFailure", overflow)


def run_once(session: Session, case: Case) -> float:
    """The CPU seconds of one run of a case's hook."""
    os.utime(session.project / OWN)  # Else it is a repeated read.
    case.before()
    session.speak()
    call_id = uuid.uuid4().hex
    run = session.run(case.event, case.fields | {"tool_use_id": call_id})
    if case.says:
        assert case.says.encode() in run.output, (session.checkout, case.name, run.output)
    else:
        assert not run.output, (session.checkout, case.name, run.output)
    if case.sends:
        session.send_result(call_id, case.sends)
    return run.seconds


def measure(sessions: list[Session], each_case: tuple[Case, ...], runs: int) -> list[str]:
    """The cells of one case: each checkout's multiple, and what the first takes over the second."""
    seconds: list[list[float]] = [[] for _ in sessions]
    starts = []
    order = list(range(len(sessions)))
    for index in order:
        run_once(sessions[index], each_case[index])  # The first run compiles.
    for _ in range(runs):
        for index in order:
            seconds[index].append(run_once(sessions[index], each_case[index]))
        starts.append(bare_start(sessions[0].data / "python/Scripts/python"))
        order.reverse()
    cells = []
    for session, taken in zip(sessions, seconds, strict=True):
        session.check_log()
        multiple = statistics.median(hook / bare for hook, bare in zip(taken, starts, strict=True))
        mark = " (over)" if multiple > each_case[0].target else ""
        cells.append(f"{multiple:.2f}{mark}")
    if len(sessions) == 2:
        more = statistics.median(ours - theirs for ours, theirs in zip(*seconds, strict=True))
        cells.append(f"{1000 * more:+.2f}")
    return [*cells, f"{1000 * statistics.median(starts):.1f}"]


def print_table(checkouts: list[Path], size: Size, runs: int, only: str) -> None:
    headings = [size.name, "Target", "Bare starts"]
    if len(checkouts) == 2:
        headings += ["The other checkout", "Difference, ms"]
    headings.append("A bare start, ms")
    print(f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    with tempfile.TemporaryDirectory() as scratch:
        sessions = []
        for number, checkout in enumerate(checkouts):
            folder = Path(scratch).resolve() / str(number)
            folder.mkdir()
            sessions.append(Session(checkout, folder, size))
        for each_case in zip(*map(cases, sessions), strict=True):
            case = each_case[0]
            if re.search(only, case.name):
                cells = [case.name, f"{case.target:.1f}", *measure(sessions, each_case, runs)]
                print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=60)
    parser.add_argument("--against", type=Path, help="another checkout, to run beside this one")
    parser.add_argument("--only", default="", help="a regular expression for the cases' names")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=["small", "large"])
    options = parser.parse_args()
    checkouts = [REPO]
    if options.against:
        checkouts.append(options.against.resolve())
    for name in options.sizes:
        print_table(checkouts, SIZES[name], options.runs, options.only)


if __name__ == "__main__":
    main()
