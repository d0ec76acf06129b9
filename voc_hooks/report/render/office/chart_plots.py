"""Lay out lines and scatters. A label is shown where it covers no point, line or other label."""

import math
from dataclasses import replace
from itertools import pairwise

from voc_hooks.report.model.exhibit import Cell, CellKind, Exhibit
from voc_hooks.report.render import cell_text
from voc_hooks.report.render.label_room import Box
from voc_hooks.report.render.office.chart_colours import ACCENT, row_colour, series_colours
from voc_hooks.report.render.office.chart_legend import legend_of
from voc_hooks.report.render.office.chart_numbers import (
    column_format,
    label_format,
    number_format,
    plotted,
)
from voc_hooks.report.render.office.chart_parts import (
    Drawing,
    Look,
    Point,
    PointLabel,
    Series,
    Side,
    ValueAxis,
)
from voc_hooks.report.render.office.chart_periods import periods_along
from voc_hooks.report.render.office.short_names import short_names, width_of
from voc_hooks.report.render.office.tables import figure_text
from voc_hooks.report.render.scales import scale_of

_SHORTEST_FOR_SHARES = 0.2
_MOST_ALL_LABELLED = 12
_MARKER = 3  # Its radius, in points.
# These are in ems.
_LONGEST_NAME = 14
_LONGEST_LEVEL = 8
_FOR_TICKS = 3.4

Place = tuple[float, float]


class _FreeSpace:
    """The free space of one chart. Labels that are placed first get the best places."""

    def __init__(self, bounds: Box, places: list[Place], em: float) -> None:
        self._bounds = bounds
        self._em = em
        self._taken = [Box(x - _MARKER, y - _MARKER, x + _MARKER, y + _MARKER) for x, y in places]
        self._strokes: list[tuple[Place, Place]] = []

    def add_line(self, places: list[Place]) -> None:
        self._strokes.extend(pairwise(places))

    def side_for(
        self, place: Place, text: str, sides: tuple[Side, ...], *, may_cross: bool = False
    ) -> Side | None:
        x, y = place
        width = (width_of(text) + 0.3) * self._em
        height = 1.3 * self._em
        away = _MARKER + 2
        corners = {
            "t": (x - width / 2, y - away - height),
            "b": (x - width / 2, y + away),
            "l": (x - away - width, y - height / 2),
            "r": (x + away, y - height / 2),
        }
        for side in sides:
            left, top = corners[side]
            box = Box(left, top, left + width, top + height)
            if not may_cross and any(_crosses(*stroke, box) for stroke in self._strokes):
                continue
            if self._bounds.holds(box) and not any(map(box.overlaps, self._taken)):
                self._taken.append(box)
                return side
        return None


def _crosses(start: Place, end: Place, box: Box) -> bool:
    """Whether a straight line, which runs from left to right, passes through the box."""
    left = max(start[0], box.left)
    right = min(end[0], box.right)
    if left >= right:
        return False
    slope = (end[1] - start[1]) / (end[0] - start[0])
    heights = [start[1] + slope * (x - start[0]) for x in (left, right)]
    return min(heights) < box.bottom and max(heights) > box.top


def lines(exhibit: Exhibit, look: Look) -> Drawing:
    em = look.font_size
    columns = [exhibit.columns[position] for position in exhibit.series]
    names = [column.heading for column in columns]
    levels = [number for number, column in enumerate(columns) if column.is_level]
    legend = None
    right = 1.0
    if _has_several_lines(exhibit):
        names, legend = legend_of(names, [""] * len(names), look)
        right = 2.5
    for number in levels:  # A level is named at its right end.
        [names[number]] = short_names([names[number]], _LONGEST_LEVEL)
        right = max(right, width_of(f"{names[number]}: 100%") + 0.5)
    along = periods_along(exhibit, look.frame.right / em - right - _FOR_TICKS)
    top = 1.8 * em + (legend.bottom if legend else 0)
    bottom = look.frame.bottom - (3.6 if any("\n" in name for name in along.names) else 2.4) * em
    plot = Box(_FOR_TICKS * em, top, look.frame.right - right * em, bottom)
    cells = [row.cells[position] for row in exhibit.rows for position in exhibit.series]
    axis = _axis(cells, columns[0].kind)

    labels = _line_labels(exhibit, along.parts, plot, axis, look)
    series = []
    for position, name, colour in zip(exhibit.series, names, series_colours(exhibit), strict=True):
        column = exhibit.columns[position]
        points = []
        for number, row in enumerate(exhibit.rows):
            cell = row.cells[position]
            label = labels.get((number, position))
            points.append(Point(_value(cell, column.kind), colour, label, cell.is_thin))
        series.append(Series(name, colour, column_format(column.kind), points, column.is_level))
    points = [point for each in series if not each.is_dashed for point in each.points]
    if all(point.label for point in points if point.value is not None):
        axis = replace(axis, step=None)  # It would only repeat the labels.
    drawing = Drawing("lines", along.names, series, plot, axis, legend=legend)
    return replace(drawing, label_step=along.step, months=along.months)


def scatter(exhibit: Exhibit, look: Look) -> Drawing | None:
    """Give None where some point's name would have no room."""
    em = look.font_size
    plot = Box((_FOR_TICKS + 2) * em, em, look.frame.right - 2 * em, look.frame.bottom - 4 * em)
    axes = []
    series = []
    for position in exhibit.series:
        column = exhibit.columns[position]
        cells = [row.cells[position] for row in exhibit.rows]
        if any(cell.value is None for cell in cells):
            return None
        axes.append(replace(_axis(cells, column.kind), title=column.heading))
        points = [
            Point(_value(cell, column.kind), row_colour(exhibit, row, ACCENT))
            for row, cell in zip(exhibit.rows, cells, strict=True)
        ]
        series.append(Series(column.heading, ACCENT, column_format(column.kind), points))
    across, up = axes
    places = [
        (plot.left + _part(x.value, across) * (plot.right - plot.left), _y(y.value, up, plot))
        for x, y in zip(series[0].points, series[1].points, strict=True)
    ]
    names = short_names([row.label for row in exhibit.rows], _LONGEST_NAME)
    room = _FreeSpace(Box(plot.left, 0, look.frame.right, plot.bottom), places, em)
    for number, row in enumerate(exhibit.rows):
        names[number] += cell_text.signs(row.cells[exhibit.series[1]])
        side = room.side_for(places[number], names[number], ("r", "l", "t", "b"))
        if side is None:
            return None
        label = PointLabel("General", side, row.stands_out, has_name=True, has_value=False)
        series[1].points[number] = replace(series[1].points[number], label=label)
    return Drawing("scatter", names, series, plot, up, across)


def _line_labels(
    exhibit: Exhibit, parts: list[float], plot: Box, axis: ValueAxis, look: Look
) -> dict[tuple[int, int], PointLabel]:
    """Label the points that matter most, by their row and column, as far as there is room."""
    em = look.font_size
    places = {}
    for number, row in enumerate(exhibit.rows):
        x = plot.left + parts[number] * (plot.right - plot.left)
        for position in exhibit.series:
            value = _value(row.cells[position], exhibit.columns[position].kind)
            if value is not None:
                places[number, position] = (
                    x,
                    _y(value, axis, plot),
                )
    bounds = Box(plot.left - em / 2, plot.top - 1.8 * em, look.frame.right, plot.bottom)
    room = _FreeSpace(bounds, list(places.values()), em)
    for position in exhibit.series:
        room.add_line([place for (_, own), place in places.items() if own == position])
    labels = _level_labels(exhibit, places, room)
    labels_all = len(exhibit.rows) <= _MOST_ALL_LABELLED and not _has_several_lines(exhibit)
    for number, position in _worth_a_label(exhibit):
        column = exhibit.columns[position]
        cell = exhibit.rows[number].cells[position]
        shown = label_format(cell, column.kind)
        place = places[number, position]
        beside = [places.get((number + step, position), place)[1] for step in (-1, 1)]
        is_a_dip = place[1] > sum(beside) / 2
        sides: tuple[Side, ...] = ("b", "t") if is_a_dip else ("t", "b")
        sides = (*sides, "r", "l")
        if _has_several_lines(exhibit):  # Beside its end, a label cannot be taken for another's.
            sides = ("l",) if number == 0 else ("r", *sides)
        text = figure_text(cell, column.kind)
        side = room.side_for(place, text, sides)
        # A label that touches the line is better than a gap among few, or none for the headline's.
        if side is None and (labels_all or _stands_out(exhibit, number, position)):
            side = room.side_for(place, text, sides, may_cross=True)
        if side:
            labels[number, position] = PointLabel(
                shown, side, _stands_out(exhibit, number, position)
            )
    return labels


def _level_labels(
    exhibit: Exhibit, places: dict[tuple[int, int], Place], room: _FreeSpace
) -> dict[tuple[int, int], PointLabel]:
    """Name each level at the chart's right edge, where no line can cross its name."""
    labels = {}
    last = len(exhibit.rows) - 1
    for position, column in enumerate(exhibit.columns):
        if column.is_level and (last, position) in places:
            cell = exhibit.rows[last].cells[position]
            text = f"{column.heading}: {figure_text(cell, column.kind)}"
            side = room.side_for(places[last, position], text, ("r", "t", "b")) or "r"
            shown = label_format(cell, column.kind)
            labels[last, position] = PointLabel(shown, side, is_bold=True, has_name=True)
    return labels


def _worth_a_label(exhibit: Exhibit) -> list[tuple[int, int]]:
    """List the points to label, the most telling first. A long line has only a few labels."""
    ranks: dict[tuple[int, int], int] = {}
    has_room_for_all = len(exhibit.rows) <= _MOST_ALL_LABELLED
    for position in exhibit.series:
        cells = {number: row.cells[position] for number, row in enumerate(exhibit.rows)}
        known = [number for number, cell in cells.items() if cell.value is not None]
        if not known or exhibit.columns[position].is_level:
            continue
        solid = [number for number in known if not cells[number].is_thin] or known
        by_value = sorted((cells[number].value or 0, number) for number in solid)
        in_order = [
            [number for number in known if _stands_out(exhibit, number, position)],
            [known[-1]],
            [known[0]],
            [number for number in known if cells[number].mark],
        ]
        if not _has_several_lines(exhibit):
            in_order.append([by_value[-1][1]])
            in_order.append(known if has_room_for_all else [])
        for rank, numbers in enumerate(in_order):
            for number in numbers:
                ranks.setdefault((number, position), rank)
    return sorted(ranks, key=lambda point: ranks[point])


def _has_several_lines(exhibit: Exhibit) -> bool:
    return sum(not exhibit.columns[position].is_level for position in exhibit.series) > 1


def _stands_out(exhibit: Exhibit, number: int, position: int) -> bool:
    is_its_column = exhibit.columns[position].stands_out or len(exhibit.series) == 1
    return exhibit.rows[number].stands_out and is_its_column


def _axis(cells: list[Cell], kind: CellKind) -> ValueAxis:
    values = [plotted(cell.value, kind) for cell in cells if cell.value is not None]
    if kind is CellKind.SHARE:
        values.append(_SHORTEST_FOR_SHARES)
    if kind is CellKind.COUNT:
        values.append(5)  # Its steps must be whole.
    scale = scale_of(values)
    step = 100 * scale.step if kind is CellKind.SHARE else scale.step
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    return ValueAxis(scale.low, scale.high, scale.step, number_format(kind, decimals))


def _value(cell: Cell, kind: CellKind) -> float | None:
    return None if cell.value is None else plotted(cell.value, kind)


def _part(value: float | None, axis: ValueAxis) -> float:
    return ((value or 0) - axis.low) / (axis.high - axis.low)


def _y(value: float | None, axis: ValueAxis, plot: Box) -> float:
    return plot.bottom - _part(value, axis) * (plot.bottom - plot.top)
