"""PreToolUse: refuse what is closed or does not fit."""

from __future__ import annotations

from voc_hooks.context import WORKER
from voc_hooks.hooks.event import AGENT_TOOLS, OWN_TOOLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event


def check(event: Event) -> None:
    if event.tool == "Read":
        from voc_hooks.hooks.reading import check_read

        check_read(
            event, event.path(event.arguments.get("file_path")), event.arguments, event.call_id
        )
    elif event.tool.startswith(OWN_TOOLS):
        from voc_hooks.hooks.own_tools import announce_tool

        announce_tool(event)
    elif event.tool in AGENT_TOOLS:
        if event.task and event.is_driving():
            from voc_hooks.hooks.auto_mode import check_launch

            check_launch(event, event.task)
        elif (
            event.task and event.task.row.outage and event.arguments.get("subagent_type") == WORKER
        ):
            event.refuse(event.say("auto.wait"))
            event.answer.halt = event.answer.refusal and event.say(
                "auto.outage", words=event.task.row.outage
            )
    elif event.task:
        from voc_hooks.hooks.other_ways import check_call

        check_call(event, event.task)
    if "claude-voc" in str(event.arguments.get("command")) and not event.answer.refusal:
        from voc_hooks.hooks.own_tools import announce_command

        announce_command(event)
