"""PreToolUse: refuse what is closed or does not fit."""

from __future__ import annotations

from voc_hooks.context import WORKER
from voc_hooks.tool_names import AGENT_TOOLS, OWN_TOOLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event
    from voc_hooks.task.active import ActiveTask


def check(event: Event) -> None:
    """Pass the call to the check for its tool, and announce it if it runs `claude-voc`."""
    if event.tool == "Read":
        from voc_hooks.hooks.reading import check_read

        check_read(event, event.file_path(), event.arguments, event.call_id)
    elif event.tool.startswith(OWN_TOOLS):
        from voc_hooks.hooks.own_tools import announce_tool

        announce_tool(event)
    elif event.task and event.tool in AGENT_TOOLS:
        _check_launch(event, event.task)
    elif event.task:
        from voc_hooks.hooks.other_ways import check_call

        check_call(event, event.task)
    if "claude-voc" in event.command() and not event.answer.refusal:
        from voc_hooks.hooks.own_tools import announce_command

        announce_command(event)


def _check_launch(event: Event, task: ActiveTask) -> None:
    """Start no agent in a full session that drives auto mode, and no worker during an outage."""
    if event.is_driving():
        from voc_hooks.budget.levels import HANDOFF

        with event.metering() as metering:
            level = metering.level()
        if level >= HANDOFF:  # It has to run out of workers before it can be cleared.
            event.refuse(task.say("auto.full"))
    elif task.row.outage and event.arguments.get("subagent_type") == WORKER:
        event.refuse(event.say("auto.wait"))
        if event.answer.refusal:
            event.answer.halt = event.say("auto.outage", words=task.row.outage)
