"""Find the cells that read as someone's words, in columns that otherwise hold short attributes.

They stay attributes, since a product's long name looks much the same. The user is told of them.
"""

import re
from collections.abc import Sequence
from typing import Any

from voc_hooks.material.readers.parts import NumberedRow
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.shapes import PROSE_BYTES, has_words, size_of
from voc_hooks.wording import clip

_SHORTEST = 40  # Bytes.
_LONGEST_ATTRIBUTE = 200  # Characters.
_SENTENCE = re.compile(r"[，。！？…!?]|[a-z]{4}\.(?:\s|$)|\b(?:I|[Ii]t|[Ww]e|my|was|is|not)\b")


class StrayWords:
    """For each such column of one table: its name, its first such row, and how many it has."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._found: dict[int, dict[str, Any]] = {}
        self._watched = []
        for index in (*columns.shown, *columns.unshown):
            shape = columns.shapes[index]
            if shape.is_wordy and shape.size < PROSE_BYTES and index not in columns.given:
                self._watched.append(index)

    def look_in(self, rows: Sequence[NumberedRow]) -> None:
        """Count those in some more rows."""
        for index in self._watched:
            distinct = {cells[index] for _, cells in rows}
            said = set(filter(_is_said, distinct))
            if not said:
                continue
            numbers = [number for number, cells in rows if cells[index] in said]
            first = {"column": clip(self._columns.name(index), 60), "row": numbers[0], "count": 0}
            self._found.setdefault(index, first)["count"] += len(numbers)

    def as_json(self) -> list[dict[str, Any]]:
        return list(self._found.values())


def _is_said(cell: str) -> bool:
    """Whether a cell is something that was said, and not the long name of a product or a shop."""
    if size_of(cell) <= _SHORTEST or not has_words(cell) or (cell.isascii() and cell.istitle()):
        return False
    return len(cell) > _LONGEST_ATTRIBUTE or _SENTENCE.search(cell) is not None
