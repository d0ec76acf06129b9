"""The Messages API's answers, as they go over HTTP."""

import json
import uuid
from dataclasses import dataclass

from tests.rig.script import Json

ERROR_TYPES = {
    400: "invalid_request_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
}


@dataclass(frozen=True)
class Response:
    status: int
    body: str
    content_type: str = "application/json"


def error(status: int, text: str) -> Response:
    detail = {"type": ERROR_TYPES.get(status, "api_error"), "message": text}
    return Response(status, json.dumps({"type": "error", "error": detail}, ensure_ascii=False))


def token_count(tokens: int) -> Response:
    return Response(200, json.dumps({"input_tokens": tokens}))


def message(request: Json, blocks: list[Json], input_tokens: int, output_tokens: int) -> Response:
    whole = {
        "id": f"msg_{uuid.uuid4().hex}",
        "type": "message",
        "role": "assistant",
        "model": request["model"],
        "content": blocks,
        "stop_reason": "tool_use"
        if any(block["type"] == "tool_use" for block in blocks)
        else "end_turn",
        "usage": {"input_tokens": input_tokens, "output_tokens": output_tokens},
    }
    if not request.get("stream"):
        return Response(200, json.dumps(whole))
    events = [
        _event("message_start", message={**whole, "content": [], "stop_reason": None}),
        *(_block_events(index, block) for index, block in enumerate(blocks)),
        _event("message_delta", delta={"stop_reason": whole["stop_reason"]}, usage=whole["usage"]),
        _event("message_stop"),
    ]
    return Response(200, "".join(events), "text/event-stream")


def _block_events(index: int, block: Json) -> str:
    if block["type"] == "text":
        start, delta = {**block, "text": ""}, {"type": "text_delta", "text": block["text"]}
    else:
        start, delta = (
            {**block, "input": {}},
            {"type": "input_json_delta", "partial_json": json.dumps(block["input"])},
        )
    return (
        _event("content_block_start", index=index, content_block=start)
        + _event("content_block_delta", index=index, delta=delta)
        + _event("content_block_stop", index=index)
    )


def _event(name: str, **fields: object) -> str:
    return f"event: {name}\ndata: {json.dumps({'type': name, **fields})}\n\n"
