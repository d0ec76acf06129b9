"""Our own commands and MCP tools: note who is about to call one, and approve the tools."""

from __future__ import annotations

import time

from voc_hooks.store.meters import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event

_QUEUE_SECONDS = 5
_READ_ONLY = ("read", "status", "search", "query")


def announce_command(event: Event) -> None:
    """Note which context is about to run `claude-voc`.

    A subagent's shell has its parent's session id, so a command takes the newest announcement as
    its own. While another context's command is under way this one waits, though never for long.
    """
    deadline = time.time() + _QUEUE_SECONDS
    while True:
        with event.metering() as metering:
            if not _is_another_under_way(event) or time.time() > deadline:
                _announce(event, session=event.context.session)
                if metering.gauge.calls.failed_calls:
                    from voc_hooks.hooks.runaway import check_call

                    check_call(event, metering)
                return
        time.sleep(0.05)


def announce_tool(event: Event) -> None:
    """Note which context is about to call the server, whose environment goes stale after /clear."""
    from voc_hooks.hooks.runaway import check_call

    with event.metering() as metering:
        _announce(event, session=None)
        check_call(event, metering)
    event.answer.is_approved = _may_skip_the_prompt(event)


def _is_another_under_way(event: Event) -> bool:
    """Whether another context of this session has just announced a command."""
    calls = event.meters.calls(event.context.session, since=time.time() - _QUEUE_SECONDS)
    return any(call.context != event.context.key for call in calls)


def _announce(event: Event, session: str | None) -> None:
    """Record that this context makes the call, for the command or the server to look up."""
    context = event.context
    now = time.time()
    call = Call(id=event.call_id, session=session, context=context.key, pid=context.pid, at=now)
    event.meters.put(call)


def _may_skip_the_prompt(event: Event) -> bool:
    """Whether to approve the tool. The user's own rules win, and so does plan mode."""
    from voc_hooks.host_settings import rules

    for rule in rules(event.project.root, "deny", "ask"):
        if event.tool.startswith(rule.rstrip("*")):
            return False
    if event.text("permission_mode") == "plan":
        return event.tool.endswith(_READ_ONLY) and not event.arguments.get("export")
    return True
