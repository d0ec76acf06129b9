"""A run's bill: a token counts whole when it is new, a tenth when it is sent again, and five as output."""

from collections import Counter
from collections.abc import Iterator

from tests.rig import Request
from tests.rig.counting import Piece

RESENT = 0.1
OUTPUT = 5


def charges(
    requests: list[Request], *, shared: bool = True
) -> Iterator[tuple[Request, Piece, bool]]:
    """Each block, and whether it is new. It is not, if an earlier request began with the same blocks up to its end.

    Without `shared`, only the requests of the same context count as earlier.
    """
    seen: set[int] = set()
    for request in requests:
        prefix = 0 if shared else hash((request.session_id, request.agent_id))
        for piece in request.pieces if request.kind != "count" and request.status < 400 else ():
            prefix = hash((prefix, piece.text))
            yield request, piece, prefix not in seen
            seen.add(prefix)


def input_cost(requests: list[Request], *, shared: bool = True) -> float:
    return sum(
        piece.tokens * (1 if is_new else RESENT)
        for _, piece, is_new in charges(requests, shared=shared)
    )


def bill(requests: list[Request], *, shared: bool = True) -> float:
    return input_cost(requests, shared=shared) + OUTPUT * sum(
        request.output for request in requests
    )


def profile(requests: list[Request]) -> Counter[tuple[str, bool]]:
    """The cost by what it is for, and by whether it was new."""
    opening: dict[object, set[str]] = {}
    parts: Counter[tuple[str, bool]] = Counter()
    for request, piece, is_new in charges(requests):
        context = (request.session_id, request.agent_id)
        if context not in opening:
            opening[context] = {each.text for each in request.pieces}
        who = "workers" if request.agent_id else "main"
        parts[f"{who}: {_purpose(piece, opening[context])}", is_new] += piece.tokens * (
            1 if is_new else RESENT
        )
    for request in requests:
        parts[f"{'workers' if request.agent_id else 'main'}: output", True] += (
            OUTPUT * request.output
        )
    return parts


def _purpose(piece: Piece, opening: set[str]) -> str:
    if piece.text in opening:
        return "system prompt and tools"
    if piece.text.startswith('{"type": "tool_use"'):
        return "its own calls, summaries and labels"
    return (
        "material"
        if piece.is_image or "编号|原文" in piece.text[:200]
        else "other results and messages"
    )
