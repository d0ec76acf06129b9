"""Our own commands and MCP tools: note who is about to call one, and spare the user a prompt for the tools."""

from __future__ import annotations

import time

from voc_hooks.hooks.runaway import check_call
from voc_hooks.store.meters import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event

_QUEUE_SECONDS = 5
_READ_ONLY = ("read", "status", "search", "query")


def announce_command(event: Event) -> None:
    """A subagent's shell has its parent's session id, so the command takes the newest announcement as its own.

    While another context's command is under way this one waits its turn, though never for long.
    """
    context, deadline = event.context, time.time() + _QUEUE_SECONDS
    while True:
        with event.metering() as metering:
            now = time.time()
            calls = event.meters.calls(context.session, now - _QUEUE_SECONDS)
            if all(call.context == context.key for call in calls) or now > deadline:
                event.meters.put(
                    Call(
                        id=event.call_id,
                        session=context.session,
                        context=context.key,
                        pid=context.pid,
                        at=now,
                    )
                )
                if metering.gauge.failed_calls:
                    check_call(event, metering)
                return
        time.sleep(0.05)


def announce_tool(event: Event) -> None:
    """The server finds the call by its id, since its own environment goes stale after /clear."""
    from voc_hooks.host_settings import rules

    context = event.context
    with event.metering() as metering:
        event.meters.put(
            Call(
                id=event.call_id, session=None, context=context.key, pid=context.pid, at=time.time()
            )
        )
        check_call(event, metering)
    is_ruled = any(
        event.tool.startswith(rule.rstrip("*")) for rule in rules(event.project.root, "deny", "ask")
    )
    event.answer.is_approved = not is_ruled and (
        event.text("permission_mode") != "plan" or event.tool.endswith(_READ_ONLY)
    )
