"""Count a column's values over all its rows, in bounded memory and at little cost."""

import heapq
import math
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from voc_hooks.material.reading import dates, values
from voc_hooks.material.reading.shapes import DATE, FLAG, INSTANT, NUMBER

Json = dict[str, Any]

_VALUES_A_TABLE = 40_000
_MOST_VALUES = 2_000
_FEWEST_VALUES = 60
_MARKS = 24  # So many of a column's smallest hashes tell how its files' values overlap.
_MARK_RANGE = 1 << 32
_DATES_TRIED = 10  # Of a batch, besides the first and the last in the order of the alphabet.


class ColumnTally:
    """What one column holds.

    Its values are counted until there are too many. How full it is, and its range, are of all rows.
    """

    def __init__(
        self, kind: str, width: int, zone: str, *, has_range: bool, is_likes: bool = False
    ) -> None:
        """`width` is how many columns the table has, since they share the memory."""
        self.counts: Counter[str] = Counter()
        self.filled = 0
        self._kind = kind if has_range else None
        self._room = min(_MOST_VALUES, max(_FEWEST_VALUES, _VALUES_A_TABLE // width))
        self._zone = zone
        self._is_likes = is_likes
        self._ends: list[Any] = []

    def add(self, cells: Sequence[str]) -> None:
        """Count the column's cells in some more rows."""
        if len(self.counts) > self._room:
            self.filled += len(cells) - cells.count("")
            if self._kind:
                self._widen_range(set(cells))
            return
        self.counts.update(cells)
        self.filled += len(cells) - self.counts.pop("", 0)

    def as_json(self) -> Json:
        self._widen_range(self.counts)
        marks = (zlib.crc32(value.encode("utf-8", "replace")) for value in self.counts)
        return {
            "filled": self.filled,
            "counted": self.counts.total(),
            "distinct": len(self.counts),
            "marks": heapq.nsmallest(_MARKS, marks),
            "range": self._ends,
        }

    def _widen_range(self, cells: Iterable[str]) -> None:
        found: list[Any]
        if self._kind and self._is_likes:
            found = [float(count) for count in map(values.likes, cells) if count is not None]
        elif self._kind in (NUMBER, FLAG):
            found = _numbers([cell for cell in cells if cell])
        elif self._kind in (DATE, INSTANT):
            found = _days(sorted(filter(None, cells)), self._zone)
        else:
            return
        found += self._ends
        if found:
            self._ends = [min(found), max(found)]


def distinct_among(tallies: list[Json]) -> int:
    """How many values one column has in several tables. Above a few, it is an estimate."""
    counts: list[int] = [tally["distinct"] for tally in tallies]
    marks = sorted({mark for tally in tallies for mark in tally["marks"]})
    if max(counts) <= _MARKS:
        return len(marks)
    if len({tuple(tally["marks"]) for tally in tallies}) == 1:
        return max(counts)
    if len(marks) == sum(len(tally["marks"]) for tally in tallies):
        return sum(counts)
    estimate: int = (_MARKS - 1) * _MARK_RANGE // max(1, marks[:_MARKS][-1])
    return min(sum(counts), max(*counts, estimate))


def _numbers(cells: list[str]) -> list[float]:
    with suppress(ValueError):  # Nearly always they are plain numbers, and this is far faster.
        return list(filter(math.isfinite, map(float, cells)))
    numbers = []
    for cell in cells:
        number = values.number(cell)
        if number is None:
            number = values.count(cell)
        if number is not None:
            numbers.append(float(number))
    return numbers


def _days(cells: list[str], zone: str) -> list[str]:
    """The days of some of these sorted cells. Where the year comes first, both ends are there."""
    step = max(1, len(cells) // _DATES_TRIED)
    tried = [*cells[::step], *cells[-1:]]
    orders = set(map(dates.order_of, tried)) - {None}
    month_first = orders.pop() if len(orders) == 1 else None
    if month_first is not None:
        # The alphabet does not sort such dates. Without their times, few of them differ.
        tried += {cell.partition(" ")[0] for cell in cells}
    days = [dates.date(cell, month_first, zone) for cell in tried]
    return [day for day in days if day]
