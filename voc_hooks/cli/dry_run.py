"""Run a hook's real code on copies of the databases, and say what it would do."""

import json
import os
import time
from typing import Any

from voc_hooks.errors import VocError
from voc_hooks.hooks.event import Event
from voc_hooks.hooks.main import HANDLERS, respond
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.session import claims
from voc_hooks.store.database import Rehearsal
from voc_hooks.store.task_rows import IN_PROGRESS
from voc_hooks.wording import clip, listing

Json = dict[str, Any]

_TERMINAL = "dry-run"
# Events of the host that need nothing from us.
_UNHOOKED = ("PostToolBatch", "PostCompact")
_DEFAULTS: dict[str, Json] = {
    "SessionStart": {"source": "startup"},
    "PreCompact": {"trigger": "manual"},
    "SessionEnd": {"reason": "other"},
}


def dry_run(
    caller: Caller,
    event_name: str,
    *,
    tool: str | None = None,
    path: str | None = None,
    command: str | None = None,
    used: int | None = None,
    payload: bytes | None = None,
) -> Reply:
    """Say what the hook for this event would answer, and which files it would write."""
    with Rehearsal() as written:
        caller.find_task()
        name = _event_name(event_name)
        given = _parse(payload)
        defaults = {
            "session_id": caller.context.session if caller.context else _TERMINAL,
            "cwd": caller.cwd,
        }
        fields = defaults | _DEFAULTS.get(name, {}) | given | {"hook_event_name": name}
        if "ToolUse" in name:
            fields |= _tool_call_fields(caller, fields, tool, path, command)
        event = Event(fields)
        _set_scene(event, used)
        written.clear()
        output = respond(event)
        paths = [_path_to_show(caller, each) for each in dict.fromkeys(written)]
        caller.let_go()
    answer = event.answer
    decision = "deny" if answer.refusal else "pass"
    message = paragraphs(
        caller.say("demo.deny" if answer.refusal else "demo.pass", reason=answer.refusal),
        *(caller.say("demo.tells_model", text=text) for text in answer.for_model),
        *(caller.say("demo.tells_user", text=text) for text in answer.for_user),
        caller.say("demo.would_write", files=listing(paths, room=1_000)) if paths else None,
        caller.say("demo.unchanged"),
    )
    return Reply(
        message,
        {
            "decision": decision,
            "reason": answer.refusal,
            "output": output or None,
            "wouldWrite": paths,
        },
    )


def set_usage(event: Event, tokens: int) -> None:
    """Set the context's use, as if the API had just reported this much."""
    with event.metering() as metering:
        metering.gauge.size.set_anchor(tokens, time.time())


def _event_name(given: str) -> str:
    """The host's name for an event, which may be given in any case and with `-` or `_`."""
    names = {name.lower(): name for name in (*HANDLERS, *_UNHOOKED)}
    name = names.get(given.lower().replace("-", "").replace("_", ""))
    if name:
        return name
    raise VocError("demo.unknown_event", event=clip(given, 40), events=", ".join(HANDLERS))


def _parse(payload: bytes | None) -> Json:
    try:
        fields = {} if payload is None else json.loads(payload)
    except (ValueError, RecursionError) as error:
        raise VocError("demo.bad_payload", cause=error) from error
    if not isinstance(fields, dict):
        raise VocError("demo.bad_payload", cause=type(fields).__name__)
    return fields


def _tool_call_fields(
    caller: Caller, fields: Json, tool: str | None, path: str | None, command: str | None
) -> Json:
    """The payload's fields for a tool call, from the options and whatever the payload gave."""
    usual_tool = "Bash" if command else "Read"
    tool = tool or fields.get("tool_name") or usual_tool
    arguments: Json = {}
    if isinstance(fields.get("tool_input"), dict):
        arguments.update(fields["tool_input"])
    if path:
        arguments["path" if tool == "Grep" else "file_path"] = caller.resolve(path)
    if command and tool == "Grep":
        arguments.update(pattern=command, output_mode="content")
    elif command:
        arguments["command"] = command
    if tool == "Read" and not arguments and fields["hook_event_name"] == "PreToolUse":
        raise VocError("demo.needs_path")
    return {"tool_name": tool, "tool_input": arguments}


def _set_scene(event: Event, used: int | None) -> None:
    """Let the hook run from a terminal as it would in the session that works on the task."""
    task = event.task
    if task and event.context.key == _TERMINAL:
        with task:
            claims.join(task, event.context)
            for unit_id in task.store.unit_ids(IN_PROGRESS, limit=1):
                claims.next_unit(task, event.context, unit_id, take=True)
    if used is not None:
        set_usage(event, used)
    is_after_read = event.name == "PostToolUse" and event.tool == "Read"
    if is_after_read and "tool_response" not in event.payload:
        _charge_for_read(event)


def _charge_for_read(event: Event) -> None:
    """Charge the meter for the Read whose result the user did not supply."""
    from voc_hooks.budget import cost

    path = event.path(event.arguments.get("file_path"))
    # Like a PDF's, this result leaves the reservation standing.
    event.payload["tool_response"] = {"file": {}}
    with event.metering() as metering:
        price = cost.of_read(path, event.arguments, metering.meter.family, capped=False)
        metering.meter.reserve(event.call_id, price, path)


def _path_to_show(caller: Caller, path: str) -> str:
    relative = caller.project.relative(path)
    return path.replace(os.sep, "/") if relative.startswith("..") else relative
