"""The axes of charts. Each includes zero and ends on round numbers."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from voc_hooks.report.model.exhibit import Cell, CellKind, Exhibit

_MOST_STEPS = 5
# An axis of shares reaches at least this far, so that 3% is never drawn as a full bar.
_SHORTEST_FOR_SHARES = 0.2
_ROUNDING_ERROR = 1e-9


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    step: float

    def part(self, value: float) -> float:
        """Say how far along the axis a value lies, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)

    def ticks(self) -> list[float]:
        steps = round((self.high - self.low) / self.step)
        return [round(self.low + number * self.step, 10) for number in range(steps + 1)]


def bar_scale(exhibit: Exhibit) -> Scale:
    """Give the one scale that all of an exhibit's series share."""
    series = exhibit.series
    values = reach(row.cells[position] for row in exhibit.rows for position in series)
    kinds = {exhibit.columns[position].kind for position in series}
    if CellKind.SHARE in kinds:
        values.append(_SHORTEST_FOR_SHARES)
    elif CellKind.POINTS in kinds:
        furthest = max(values, key=abs, default=0)
        values.append(math.copysign(_SHORTEST_FOR_SHARES, furthest))
    return scale_of(values)


def share_axis(shares: Iterable[float | None]) -> float:
    """Give the share at which an axis with no ticks ends."""
    return max([_SHORTEST_FOR_SHARES, *(share or 0 for share in shares)])


def reach(cells: Iterable[Cell]) -> list[float]:
    """List the values of cells, and the ends of their intervals."""
    return [end for cell in cells for end in (cell.value, cell.low, cell.high) if end is not None]


def scale_of(values: list[float]) -> Scale:
    low = min([0, *values])
    high = max([0, *values])
    if low == high:
        return Scale(0, 1, 1)
    step = _round_step((high - low) / _MOST_STEPS)
    steps_below = math.floor(low / step + _ROUNDING_ERROR)
    steps_above = math.ceil(high / step - _ROUNDING_ERROR)
    return Scale(steps_below * step, steps_above * step, step)


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    for factor in (1, 2, 5):
        if factor * power >= least * (1 - _ROUNDING_ERROR):
            return factor * power
    return 10 * power
