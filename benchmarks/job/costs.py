"""A run's bill. A token counts once when it is new, a tenth when resent, and five as output."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tests.rig import Request
from tests.rig.counting import Piece

RESENT = 0.1
OUTPUT = 5


@dataclass(frozen=True)
class Charge:
    request: Request
    piece: Piece
    is_new: bool

    @property
    def cost(self) -> float:
        if self.is_new:
            return self.piece.tokens
        return RESENT * self.piece.tokens


def charges(requests: list[Request], *, shared: bool = True) -> Iterator[Charge]:
    """Give each block that was sent. It is not new if an earlier request began the same up to it.

    Without `shared`, only the requests of the same context count as earlier.
    """
    seen: set[int] = set()
    for request in requests:
        if request.kind == "count" or request.status >= 400:
            continue
        prefix = 0 if shared else hash((request.session_id, request.agent_id))
        for piece in request.pieces:
            prefix = hash((prefix, piece.text))
            yield Charge(request, piece, is_new=prefix not in seen)
            seen.add(prefix)


def input_cost(requests: list[Request], *, shared: bool = True) -> float:
    return sum(charge.cost for charge in charges(requests, shared=shared))


def bill(requests: list[Request], *, shared: bool = True) -> float:
    output = sum(request.output for request in requests)
    return input_cost(requests, shared=shared) + OUTPUT * output


def profile(requests: list[Request]) -> Counter[tuple[str, bool]]:
    """Add up the cost by what it is for, and by whether it was new."""
    opening: dict[object, set[str]] = {}  # The blocks of each context's first request.
    parts: Counter[tuple[str, bool]] = Counter()
    for charge in charges(requests):
        request = charge.request
        context = (request.session_id, request.agent_id)
        if context not in opening:
            opening[context] = {each.text for each in request.pieces}
        purpose = _purpose(charge.piece, opening[context])
        parts[f"{_sender(request)}: {purpose}", charge.is_new] += charge.cost
    for request in requests:
        parts[f"{_sender(request)}: output", True] += OUTPUT * request.output
    return parts


def _sender(request: Request) -> str:
    return "workers" if request.agent_id else "main"


def _purpose(piece: Piece, opening: set[str]) -> str:
    if piece.text in opening:
        return "system prompt and tools"
    if piece.text.startswith('{"type": "tool_use"'):
        return "its own calls, summaries and labels"
    if piece.is_image or "编号|原文" in piece.text[:200]:
        return "material"
    return "other results and messages"
