"""Find each label of a chart a place where it covers no point and no other label."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

FONT_SIZE = 12
POINT_RADIUS = 4.5
_LINE_HEIGHT = 15
# A label that stands further from its point than the first of these gets a line to it.
_DISTANCES = (7, 20, 34, 50, 70)
_DIRECTIONS = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 1), (-1, -1), (-1, 1))
_ABOVE_OR_BELOW = ((0, -1), (0, 1))


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


@dataclass(frozen=True)
class PlacedLabel:
    text: str
    box: Box
    leader: tuple[float, float] | None  # Where the line from its point ends, if it needs one.


class LabelRoom:
    """The free space of one chart. Labels that are placed first get the best places."""

    def __init__(self, bounds: Box, points: list[tuple[float, float]]) -> None:
        self._bounds = bounds
        self._taken = [_around(x, y, POINT_RADIUS + 1) for x, y in points]

    def near(self, x: float, y: float, text: str, *, may_cross: bool = False) -> PlacedLabel | None:
        """Place a label as near to its point as there is room, or give None where there is none.

        With `may_cross`, its line may run across other labels. That is for a point in a crowd.
        """
        for distance in _DISTANCES:
            for direction in _DIRECTIONS:
                label = self._try(x, y, text, direction, distance, may_cross=may_cross)
                if label:
                    return label
        return None

    def over(self, x: float, y: float, text: str) -> PlacedLabel | None:
        """Place a value straight above its point, or else straight below."""
        for direction in _ABOVE_OR_BELOW:
            label = self._try(x, y, text, direction, _DISTANCES[0])
            if label:
                return label
        return None

    def _try(
        self,
        x: float,
        y: float,
        text: str,
        direction: tuple[int, int],
        distance: int,
        *,
        may_cross: bool = False,
    ) -> PlacedLabel | None:
        across, down = direction
        width = text_width(text)
        edge = (x + across * distance, y + down * distance)
        left = edge[0] + (across - 1) * width / 2
        top = edge[1] + (down - 1) * _LINE_HEIGHT / 2
        box = Box(left, top, left + width, top + _LINE_HEIGHT)
        needed = [box]
        if not may_cross:
            needed += _along((x, y), edge, distance)
        if not self._bounds.holds(box):
            return None
        if any(part.overlaps(taken) for part in needed for taken in self._taken):
            return None
        self._taken += needed
        return PlacedLabel(text, box, edge if distance > _DISTANCES[0] else None)


def text_width(text: str) -> float:
    """Estimate a text's width generously, since the reader's font is not known."""
    return FONT_SIZE * sum(map(_ems, text))


def _ems(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WFA" or character in "MWmw%@":
        return 1.0
    if character in " .,:;'|!()ijlft":
        return 0.42
    return 0.78 if character.isupper() else 0.64


def _along(start: tuple[float, float], end: tuple[float, float], distance: int) -> Iterator[Box]:
    """Cover a leader line with small boxes, but for its start, where points may crowd."""
    for step in range(14, distance, 4):
        x = start[0] + (end[0] - start[0]) * step / distance
        y = start[1] + (end[1] - start[1]) * step / distance
        yield _around(x, y, 1)


def _around(x: float, y: float, radius: float) -> Box:
    return Box(x - radius, y - radius, x + radius, y + radius)
