"""End a context that makes the same call again and again, or goes on past its budget, and keep what it had."""

from __future__ import annotations

from voc_hooks import fastjson
from voc_hooks.budget.causes import REPEATED, SPENT
from voc_hooks.hooks.event import OWN_TOOLS, SHELLS
from voc_hooks.store.task_rows import IN_PROGRESS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.metering import Metering
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.meters import Gauge

_CHECKPOINT = f"{OWN_TOOLS}voc_context_checkpoint"
# How often an agent may make one call. A main context, which the user can see and stop, gets twice as many.
_FAILURES = 3
_CALLS = 4
_CALLS_PAST_BUDGET = 4
_SUBJECTS = (
    *(
        "unitId",
        "page",
        "file_path",
        "text",
        "stage",
        "argument",
        "action",
        "file",
        "import",
        "sample",
    ),
    *("id", "theme", "themes", "stance", "where", "by", "sort", "set", "speaker"),
)
_KEPT_MARKS = 60
_PRIME = 4_000_000_007  # A remainder is hash enough, and needs no import.


def check_call(event: Event, metering: Metering) -> None:
    """A context's last call still runs. It is chosen beforehand, since the host ends no turn after a failed call."""
    if event.settings.mode != "enforce" or not _is_ours(event):
        return
    gauge, mark, allowance = metering.gauge, _mark(event), 1 if event.context.agent else 2
    failures, calls = gauge.failed_calls.count(mark) + 1, gauge.own_calls.count(mark) + 1
    if failures >= _FAILURES * allowance or calls >= _CALLS * allowance:
        _end(event, metering, REPEATED)
    elif (
        event.tool.startswith(OWN_TOOLS) and metering.meter.use().tokens > metering.budget().tokens
    ):
        gauge.calls_past_budget += 1
        is_last_save = event.context.agent and event.tool == _CHECKPOINT
        if is_last_save or gauge.calls_past_budget >= _CALLS_PAST_BUDGET * allowance:
            _end(event, metering, SPENT)


def count_call(event: Event, gauge: Gauge, *, has_failed: bool) -> None:
    if not _is_ours(event):
        return
    mark = _mark(event)
    if has_failed:
        gauge.failed_calls = _with(gauge.failed_calls, mark)
        return
    if (
        mark not in gauge.own_calls
    ):  # Something new has been done, so each earlier call counts only once.
        gauge.failed_calls, gauge.own_calls = _once(gauge.failed_calls), _once(gauge.own_calls)
    gauge.failed_calls, gauge.own_calls = (
        gauge.failed_calls.replace(mark, ""),
        _with(gauge.own_calls, mark),
    )
    is_done = event.tool == _CHECKPOINT and event.arguments.get("status") != IN_PROGRESS
    if (
        gauge.ended_for
        and is_done
        and event.task
        and event.context.agent
        and (member := event.member())
    ):
        from voc_hooks.session import claims

        claims.release(
            event.task, [member]
        )  # Its last save went through, and the next unit is not to blame.


def _is_ours(event: Event) -> bool:
    """Other failures may well repeat: a test is run until it passes."""
    if event.tool in SHELLS:
        return "claude-voc" in str(event.arguments.get("command"))
    return event.tool.startswith(OWN_TOOLS) or (event.tool == "Read" and event.member() is not None)


def _mark(event: Event) -> str:
    """What the call is about. A model words each try anew, so a summary or a conclusion is no part of it."""
    subject = [value for name, value in sorted(event.arguments.items()) if name in _SUBJECTS]
    command = str(event.arguments.get("command")).partition("\n")[0]
    call = fastjson.dumps([event.tool, command, *subject], ascii_only=True).encode()
    return f"{int.from_bytes(call) % _PRIME:08x}"


def _with(marks: str, mark: str) -> str:
    return " ".join([*marks.split()[-_KEPT_MARKS:], mark])


def _once(marks: str) -> str:
    return " ".join(dict.fromkeys(marks.split()))


def _end(event: Event, metering: Metering, cause: str) -> None:
    from voc_hooks.hooks.levels import save_progress

    metering.gauge.ended_for = cause
    event.answer.halt = event.say(f"levels.ended_{cause}", tool=event.tool.removeprefix(OWN_TOOLS))
    if event.task and event.tool == _CHECKPOINT:
        from voc_hooks.session.drafts import keep_arguments

        keep_arguments(event.task, event.arguments)
    save_progress(event, "budget" if cause == SPENT else "stop", metering.meter.use().tokens)
