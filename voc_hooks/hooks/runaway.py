"""End a context that repeats a call or goes on past its budget, and keep what it had.

Each call is reduced to a mark, which is the same for calls about the same thing. The gauge keeps
the marks of this turn's calls.
"""

from __future__ import annotations

from voc_hooks import fastjson
from voc_hooks.budget.causes import REPEATED, SPENT
from voc_hooks.tool_names import CHECKPOINT, OWN_TOOLS, SHELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.metering import Metering
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.gauges import Gauge

# How often an agent may make one call. A main context, which the user can stop, gets twice as many.
_FAILURES = 3
_CALLS = 4
_CALLS_PAST_BUDGET = 4
# The arguments that say what a call is about. A model words each try anew, so no summary is one.
_SUBJECTS = (
    *("unitId", "page", "file_path", "text", "stage", "argument", "action", "file", "import"),
    *("sample", "id", "theme", "themes", "stance", "where", "by", "sort", "set", "speaker"),
)
_KEPT_MARKS = 60
_PRIME = 4_000_000_007  # A remainder is hash enough, and needs no import.


def check_call(event: Event, metering: Metering) -> None:
    """End the context after this call, if it is one too many.

    The call still runs. It is chosen beforehand, since the host ends no turn after a failed call.
    """
    if event.settings.mode != "enforce" or not _is_watched(event):
        return
    calls = metering.gauge.calls
    multiple = 1 if event.context.agent else 2
    mark = _mark(event)
    tries = calls.failed_calls.split().count(mark) + 1
    repeats = calls.own_calls.split().count(mark) + 1
    if tries >= _FAILURES * multiple or repeats >= _CALLS * multiple:
        _end(event, metering, REPEATED)
        return
    if event.tool.startswith(OWN_TOOLS) and metering.meter.use().tokens > metering.budget().tokens:
        calls.calls_past_budget += 1
        is_last_save = event.context.agent and event.tool == CHECKPOINT
        if is_last_save or calls.calls_past_budget >= _CALLS_PAST_BUDGET * multiple:
            _end(event, metering, SPENT)


def count_failure(event: Event, gauge: Gauge) -> None:
    """Add this call's mark to the failed calls of the turn, if it is part of our work."""
    if _is_watched(event):
        failed = gauge.calls.failed_calls.split()
        gauge.calls.failed_calls = " ".join([*failed[-_KEPT_MARKS:], _mark(event)])


def count_success(event: Event, gauge: Gauge) -> None:
    """Count a call of one of our tools that went through, and forgive its earlier failures."""
    mark = _mark(event)
    failed = [other for other in gauge.calls.failed_calls.split() if other != mark]
    succeeded = gauge.calls.own_calls.split()
    if mark not in succeeded:  # Something new has been done, so each earlier call counts only once.
        failed = list(dict.fromkeys(failed))
        succeeded = list(dict.fromkeys(succeeded))
    gauge.calls.failed_calls = " ".join(failed)
    gauge.calls.own_calls = " ".join([*succeeded[-_KEPT_MARKS:], mark])
    if gauge.calls.ended_for and event.context.agent and event.tool == CHECKPOINT:
        _release_next_unit(event)


def _release_next_unit(event: Event) -> None:
    """Free the unit that an ended worker got with its last save, so that it is not blamed."""
    from voc_hooks.session import claims
    from voc_hooks.store.task_rows import IN_PROGRESS

    member = event.member()
    if event.task and member and event.arguments.get("status") != IN_PROGRESS:
        claims.release(event.task, [member])


def _is_watched(event: Event) -> bool:
    """Whether the call is part of our work. Others may repeat: a test is run until it passes."""
    if event.tool in SHELLS:
        return "claude-voc" in event.command()
    if event.tool == "Read":
        return event.member() is not None
    return event.tool.startswith(OWN_TOOLS)


def _mark(event: Event) -> str:
    """A short hash of the tool and of what the call is about."""
    subject = [value for name, value in sorted(event.arguments.items()) if name in _SUBJECTS]
    first_line = event.command().partition("\n")[0]
    call = fastjson.dumps([event.tool, first_line, *subject], ascii_only=True).encode()
    return f"{int.from_bytes(call) % _PRIME:08x}"


def _end(event: Event, metering: Metering, cause: str) -> None:
    """Halt the context, and save its progress and any summary that this call carries."""
    from voc_hooks.hooks.levels import save_progress

    metering.gauge.calls.ended_for = cause
    event.answer.halt = event.say(f"levels.ended_{cause}", tool=event.tool.removeprefix(OWN_TOOLS))
    if event.task and event.tool == CHECKPOINT:
        from voc_hooks.session.drafts import keep_arguments

        keep_arguments(event.task, event.arguments)
    reason = "budget" if cause == SPENT else "stop"
    save_progress(event, reason, metering.meter.use().tokens)
