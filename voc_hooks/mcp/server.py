"""Serve the tools over standard input and output."""

import json
from typing import Any

import anyio
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server
from pydantic import ValidationError

from voc_hooks import __version__
from voc_hooks.errors import VocError
from voc_hooks.fingerprint import own_fingerprint
from voc_hooks.mcp.tools import TOOLS, Tool
from voc_hooks.messages import default_language
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reply import Reply, failure
from voc_hooks.schema.faults import describe
from voc_hooks.schema.tools import json_schema
from voc_hooks.steps import as_tool

_CALL_ID = "claudecode/toolUseId"
_SENTENCES = ("warnings", "questions")


def main() -> None:
    # It is remembered now, since an update may replace the files while this runs.
    own_fingerprint()
    anyio.run(_serve)


async def _serve() -> None:
    server = Server(
        "context", version=__version__, on_list_tools=_list_tools, on_call_tool=_call_tool
    )
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


async def _list_tools(request: ServerRequestContext[Any], params: object) -> types.ListToolsResult:
    return types.ListToolsResult(tools=listing())


def listing() -> list[types.Tool]:
    return [_describe(name, tool) for name, tool in TOOLS.items()]


def _describe(name: str, tool: Tool) -> types.Tool:
    hints = types.ToolAnnotations(
        read_only_hint=tool.is_read_only, destructive_hint=False, open_world_hint=False
    )
    return types.Tool(
        name=name,
        description=tool.description,
        input_schema=json_schema(tool.shape),
        annotations=hints,
    )


async def _call_tool(
    request: ServerRequestContext[Any], params: types.CallToolRequestParams
) -> types.CallToolResult:
    call_id = str(dict(request.meta or {}).get(_CALL_ID, ""))
    reply = await anyio.to_thread.run_sync(run_tool, params.name, params.arguments or {}, call_id)
    if not reply.error_code and TOOLS[params.name].answers_in_text:
        return types.CallToolResult(content=[types.TextContent(text=reply.message)])
    return _json_result(reply)


def _json_result(reply: Reply) -> types.CallToolResult:
    """The reply as the commands' JSON object, followed by its page of a pack if it has one."""
    fields = reply.as_json()
    text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
    result = types.CallToolResult(
        content=[types.TextContent(text=text)], is_error=bool(reply.error_code)
    )
    if reply.page:
        # Given structured content, the host would show the model nothing else.
        result.content.append(types.TextContent(text=reply.page))
    else:
        result.structured_content = fields
    return result


def run_tool(name: str, arguments: dict[str, Any], call_id: str) -> Reply:
    """Run one tool for the context that called it. Any error becomes a reply."""
    caller = None
    try:
        with Caller.from_tool_call(call_id) as caller:
            if not caller.others_prepare():  # It holds the databases for minutes.
                caller.find_task()
            if name not in TOOLS:
                raise VocError("workflow.bad_input", faults=name)
            reply = TOOLS[name].run(caller, _checked(TOOLS[name], arguments))
            if caller.context:
                reply.next_actions = list(map(as_tool, reply.next_actions))
                _say_once(reply)
            return reply
    except Exception as error:
        return failure(error, caller.language if caller else default_language())


def _say_once(reply: Reply) -> None:
    """Take out of the data the sentences that the message has. A model would pay for both."""
    for name in _SENTENCES:
        if name in reply.data:
            reply.data[name] = [each for each in reply.data[name] if str(each) not in reply.message]


def _checked(tool: Tool, arguments: dict[str, Any]) -> object:
    """The arguments as the tool's input. A null counts as left out."""
    given = {name: value for name, value in arguments.items() if value is not None}
    try:
        return tool.shape.model_validate(given)
    except ValidationError as error:
        raise VocError("workflow.bad_input", faults=describe(error)) from error
