"""Cut material that has no key into batches by size.

A batch keeps what it was given before. So rows that arrive later, wherever they are put, make no finished batch stale.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import count
from typing import NamedTuple

BATCH_BYTES = 24_000  # About 9,000 tokens.

_BATCH_ROWS = 300
_LONGEST_SECTION = 5 * BATCH_BYTES  # Beyond this, a document is cut where there is no heading.


class Piece(NamedTuple):
    mark: str  # The same as long as its text is, and distinct within its table or document.
    size: int
    is_heading: bool
    is_attached: bool = False  # To the piece before: as another answer in its row, or a reply.


# From pieces, names for new batches, and the batch that each mark had before: the batch of each piece.
Cut = Callable[[list[Piece], Iterator[str], dict[str, str]], list[str]]


def pieces_of(
    texts: Iterable[tuple[str, bool, bool]], least_size: int = BATCH_BYTES // _BATCH_ROWS
) -> list[Piece]:
    seen: Counter[int] = Counter()
    pieces = []
    for text, is_heading, is_attached in texts:
        data = text.encode()
        seen[checksum := zlib.crc32(data)] += 1
        pieces.append(
            Piece(
                f"{checksum:x}.{seen[checksum]}",
                max(len(data), least_size),
                is_heading,
                is_attached,
            )
        )
    return pieces


def batch_rows(pieces: list[Piece], names: Iterator[str], before: dict[str, str]) -> list[str]:
    current, size = "", BATCH_BYTES
    batches = []
    for piece in pieces:
        if piece.mark not in before:
            if not current or (
                piece.size and not piece.is_attached and size + piece.size > BATCH_BYTES
            ):
                current, size = next(names), 0
            size += piece.size
        batches.append(before.get(piece.mark, current))
    return batches


def batch_sections(pieces: list[Piece], names: Iterator[str], before: dict[str, str]) -> list[str]:
    """Whole sections go together. A paragraph that was added or reworded stays with the one above it."""
    known = [index for index, piece in enumerate(pieces) if piece.mark in before]
    batches = []
    current, size = before[pieces[known[0]].mark] if known else "", BATCH_BYTES
    for index, (piece, ahead) in enumerate(zip(pieces, _section_sizes(pieces), strict=True)):
        is_new_ground = not known or index > known[-1]
        starts_section = piece.is_heading and not (index and pieces[index - 1].is_heading)
        is_full = (
            size + ahead > BATCH_BYTES and size > BATCH_BYTES // 10
            if starts_section
            else size > _LONGEST_SECTION
        )
        if not current or (is_new_ground and is_full):
            current, size = next(names), 0
        current = before.get(piece.mark, current)
        size += piece.size if is_new_ground else 0
        batches.append(current)
    return batches


def _section_sizes(pieces: list[Piece]) -> list[int]:
    """For each piece, the size from it to the next heading that follows some text."""
    sizes, ahead, below_is_heading = [], 0, False
    for piece in reversed(pieces):
        ahead = piece.size + (0 if below_is_heading and not piece.is_heading else ahead)
        below_is_heading = piece.is_heading
        sizes.append(ahead)
    return sizes[::-1]


def new_names(name: str, *taken: Container[str]) -> Iterator[str]:
    names = (f"{name}-{number:03}" for number in count(1))
    return (batch for batch in names if not any(batch in each for each in taken))
