"""Cut material that has no key into batches by size.

A batch keeps what it was given before. So rows that arrive later, wherever they are put, make no
finished batch stale.
"""

import zlib
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from voc_hooks.material.kinds import HEADING
from voc_hooks.record import Record

BATCH_BYTES = 24_000  # About 9,000 tokens.

_MOST_ROWS = 300
_MOST_IMAGES = 12
_LONGEST_SECTION = 5 * BATCH_BYTES  # Beyond this, a document is cut where there is no heading.


@dataclass(slots=True)
class Piece:
    """A record or an image, as far as batching needs to know it."""

    mark: str  # It stays the same as long as the text does, and is distinct within its file.
    size: int
    is_heading: bool = False
    is_attached: bool = False  # To the piece before: as another answer in its row, or a reply.


# It takes pieces, names for new batches and the batch that each mark had before. It gives the
# batch of each piece.
Cut = Callable[[list[Piece], Iterator[str], dict[str, str]], list[str]]


def row_pieces(rows: Iterable[tuple[str, int, str | None]]) -> list[Piece]:
    """A piece for each of a table's records, as the store's `row_texts` gives them."""
    seen: dict[int, int] = {}
    pieces = []
    number_above = 0
    parent_above = None
    for text, number, parent in rows:
        piece = _piece(text, seen, least_size=BATCH_BYTES // _MOST_ROWS)
        goes_on_with_thread = parent is not None and parent == parent_above
        piece.is_attached = number == number_above or goes_on_with_thread
        number_above = number
        parent_above = parent
        pieces.append(piece)
    return pieces


def paragraph_pieces(records: Iterable[Record]) -> list[Piece]:
    seen: dict[int, int] = {}
    pieces = []
    for record in records:
        piece = _piece(record.text, seen, least_size=1)
        piece.is_heading = record.kind == HEADING
        pieces.append(piece)
    return pieces


def image_pieces(digests: Iterable[str]) -> list[Piece]:
    seen: dict[int, int] = {}
    return [_piece(digest, seen, least_size=BATCH_BYTES // _MOST_IMAGES) for digest in digests]


def batch_rows(pieces: list[Piece], names: Iterator[str], before: dict[str, str]) -> list[str]:
    """The batch of each row. New rows fill new batches."""
    batches = []
    current = ""
    size = 0
    for piece in pieces:
        if piece.mark in before:
            batches.append(before[piece.mark])
            continue
        may_start_one = piece.size > 0 and not piece.is_attached
        if not current or (may_start_one and size + piece.size > BATCH_BYTES):
            current = next(names)
            size = 0
        size += piece.size
        batches.append(current)
    return batches


def batch_sections(pieces: list[Piece], names: Iterator[str], before: dict[str, str]) -> list[str]:
    """The batch of each paragraph. Whole sections go together."""
    known = [index for index, piece in enumerate(pieces) if piece.mark in before]
    batches = []
    current = ""
    if known:
        # Among known paragraphs, one that was added or reworded stays with the one above it.
        current = before[pieces[known[0]].mark]
        for piece in pieces[: known[-1] + 1]:
            current = before.get(piece.mark, current)
            batches.append(current)
    section_sizes = _section_sizes(pieces)
    # A batch from before counts as full.
    size = BATCH_BYTES
    for index in range(len(batches), len(pieces)):
        if _starts_section(pieces, index):
            is_full = size + section_sizes[index] > BATCH_BYTES and size > BATCH_BYTES // 10
        else:
            is_full = size > _LONGEST_SECTION
        if not current or is_full:
            current = next(names)
            size = 0
        size += pieces[index].size
        batches.append(current)
    return batches


def new_names(name: str, *taken: Container[str]) -> Iterator[str]:
    """`name-001`, `name-002` and so on, but for those that are taken."""
    for number in count(1):
        batch = f"{name}-{number:03}"
        if not any(batch in names for names in taken):
            yield batch


def _piece(text: str, seen: dict[int, int], least_size: int) -> Piece:
    data = text.encode()
    checksum = zlib.crc32(data)
    times = seen.get(checksum, 0) + 1
    seen[checksum] = times
    return Piece(f"{checksum:x}.{times}", max(len(data), least_size))


def _starts_section(pieces: list[Piece], index: int) -> bool:
    """Whether this is a heading that does not stand right under another."""
    is_under_heading = index > 0 and pieces[index - 1].is_heading
    return pieces[index].is_heading and not is_under_heading


def _section_sizes(pieces: list[Piece]) -> list[int]:
    """For each piece, the size from it to the end of its section."""
    sizes = [0] * len(pieces)
    ahead = 0
    for index in reversed(range(len(pieces))):
        ahead += pieces[index].size
        sizes[index] = ahead
        if _starts_section(pieces, index):
            ahead = 0
    return sizes
