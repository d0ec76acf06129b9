"""A Messages API on loopback that counts every request and answers it from a script."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Literal, Self

from tests.rig import wire
from tests.rig.counting import Counter, Piece, rough_count
from tests.rig.script import Conversation, Json, Refusal, Script, Step, blocks_of

Kind = Literal["main", "agent", "compact", "side", "count"]

COMPACTION_MARK = "create a detailed summary"
CONSTANT_USAGE = 1_000


@dataclass
class Request:
    """The record of one request."""

    kind: Kind
    agent_id: str | None
    session_id: str | None
    bytes: int
    pieces: list[Piece] = field(repr=False)
    status: int = 0  # Until it is answered.
    output: int = 0  # The tokens of the answer.

    @property
    def tokens(self) -> int:
        return sum(piece.tokens for piece in self.pieces)

    @property
    def images(self) -> int:
        return sum(piece.is_image for piece in self.pieces)

    @property
    def text(self) -> str:
        return "\n".join(piece.text for piece in self.pieces)


@dataclass
class Gateway:
    """Serves while its `with` block runs.

    Leaving the block raises the first error that a script raised.
    """

    main: Script | None = None  # One run of it lasts across /clear, compaction and restarts.
    agent: Script | None = None  # Started afresh for each subagent.
    count: Callable[[str], int] = rough_count
    usage: Literal["true", "zero", "constant"] = "true"
    misreport: Callable[[int], int] = lambda tokens: (
        tokens
    )  # Applied to the input that is reported.
    limit: int | None = None
    wording: str = (
        "Input tokens exceed the configured limit of {limit} tokens."  # May also name {tokens}.
    )
    status: int = 400
    refuse: Callable[[Request], Refusal | None] = lambda request: (
        None
    )  # Any other rule: images, bytes, an outage.
    count_tokens: bool = True  # False answers that endpoint with 404, as many gateways do.
    summary: str = "The conversation so far, in short."

    def __post_init__(self) -> None:
        self.requests: list[Request] = []
        self._conversations: dict[str | None, Conversation] = {None: Conversation(self.main)}
        self._leaves: set[str] = set()  # The agents that have tools, but none to start agents with.
        self._counter = Counter(self.count)
        self._errors: list[BaseException] = []

    def __enter__(self) -> Self:
        self._server = _Server(self)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        if self._errors:
            raise self._errors[0]

    @property
    def finished(self) -> bool:
        """Whether the main script ran to its end, so that none of its assertions was skipped."""
        return self._conversations[None].finished

    @property
    def failed(self) -> bool:
        return bool(self._errors)

    @property
    def refused(self) -> list[Request]:
        return [
            request
            for request in self.requests
            if request.status >= 400 and request.kind != "count"
        ]

    def respond(self, path: str, headers: Message, data: bytes) -> wire.Response:
        if not path.startswith("/v1/messages"):
            return wire.error(404, "Not found.")
        try:
            body = json.loads(data)
            agent_id, session_id = self._sender(headers, body), headers["x-claude-code-session-id"]
            request = Request(
                _kind(path, agent_id, body),
                agent_id,
                session_id,
                len(data),
                self._counter.request(body),
            )
            self.requests.append(request)
            response = self._answer(request, body)
        except BaseException as error:  # pytest.fail() raises no ordinary Exception.
            self._errors.append(error)
            return wire.error(400, "The script failed.")
        request.status = response.status
        return response

    def _sender(self, headers: Message, body: Json) -> str | None:
        """When a background agent's end wakes the main session, 2.1.150 gives its request that
        agent's id.
        """
        agent_id, tools = (
            headers["x-claude-code-agent-id"],
            {tool["name"] for tool in body.get("tools", ())},
        )
        if agent_id and tools and "Agent" not in tools:
            self._leaves.add(agent_id)
        return None if agent_id in self._leaves and "Agent" in tools else agent_id

    def _answer(self, request: Request, body: Json) -> wire.Response:
        if request.kind == "count":
            return (
                wire.token_count(request.tokens)
                if self.count_tokens
                else wire.error(404, "Not found.")
            )
        step = self._step(request, body["messages"])
        if isinstance(step, Refusal):
            return wire.error(step.status, step.message)
        blocks = blocks_of(step.content)
        request.output = written = sum(piece.tokens for piece in self._counter.content(blocks))
        read, written = {
            "true": (request.tokens, written),
            "zero": (0, 0),
            "constant": (CONSTANT_USAGE, 1),
        }[self.usage]
        return wire.message(
            body, blocks, self.misreport(read) if step.usage is None else step.usage, written
        )

    def _step(self, request: Request, messages: list[Json]) -> Step | Refusal:
        conversation = self._conversations.setdefault(request.agent_id, Conversation(self.agent))
        conversation.overhear(messages)
        if refusal := self.refuse(request):
            return refusal
        if self.limit is not None and request.tokens > self.limit:
            return Refusal(
                self.wording.format(limit=self.limit, tokens=request.tokens), self.status
            )
        if request.kind == "compact":
            return Step(f"<summary>{self.summary}</summary>")
        if request.kind == "side":
            return Step("ok")
        return conversation.answer(messages)


def _kind(path: str, agent_id: str | None, body: Json) -> Kind:
    if "count_tokens" in path:
        return "count"
    latest = [block for message in body["messages"][-2:] for block in blocks_of(message["content"])]
    if any(COMPACTION_MARK in block.get("text", "") for block in latest):
        return "compact"
    if not body.get("tools"):
        return "side"
    return "agent" if agent_id else "main"


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # A batch of Reads asks for all its token counts at once.

    def __init__(self, gateway: Gateway) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.gateway = gateway


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_POST(self) -> None:
        size = int(self.headers.get("content-length", 0))
        with suppress(ConnectionError):  # The host may be interrupted or killed at any point.
            data = self.rfile.read(size)
            if len(data) == size:
                self._send(self.server.gateway.respond(self.path, self.headers, data))

    def _send(self, response: wire.Response) -> None:
        data = response.body.encode()
        self.send_response(response.status)
        self.send_header("content-type", response.content_type)
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_: object) -> None:
        pass
