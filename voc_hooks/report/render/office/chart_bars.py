"""Lay out bars. They lie flat, so that long names can be read, and the first row is at the top."""

from dataclasses import replace
from unicodedata import east_asian_width

from voc_hooks.report.model.exhibit import CellKind, Chart, Exhibit, ExhibitRow
from voc_hooks.report.render.label_room import Box
from voc_hooks.report.render.office.bases import bases_of
from voc_hooks.report.render.office.chart_colours import row_colour, series_colours
from voc_hooks.report.render.office.chart_legend import legend_of
from voc_hooks.report.render.office.chart_numbers import column_format, label_format, plotted
from voc_hooks.report.render.office.chart_parts import (
    Colour,
    Drawing,
    Look,
    Point,
    PointLabel,
    Series,
    ValueAxis,
)
from voc_hooks.report.render.office.short_names import in_two_lines, short_names, width_of
from voc_hooks.report.render.office.tables import figure_text

# The axis reaches at least this far, so that 3% is a short bar.
_SHORTEST = {CellKind.SHARE: 0.2, CellKind.POINTS: 20}
_FOR_NAMES = 0.53  # The most that they take of the width.
_FILL_OF_TWO_LINES = 1.8  # Words do not fill a line to its end.
_SMALL_TYPE = 9  # In points.
# These are in ems.
_THINNEST_BAR = 1.2
_THICKEST_BAR = 2.4
_LEAST_GAP = 0.7
_TWO_LINES = 2.9
_TWO_CHINESE_LINES = 3.4  # In small type, two Chinese names would otherwise run together.
_TALLEST_ROW = 6.5
_MARGIN = 0.3
_BESIDE_NAMES = 1.2


def row_height(exhibit: Exhibit, look: Look) -> float:
    """Give the least height in which a row reads well. Long names are given two lines."""
    ems = len(exhibit.series) * _THINNEST_BAR + _LEAST_GAP
    bases = bases_of(exhibit, exhibit.series).of_rows
    names = [row.label + base for row, base in zip(exhibit.rows, bases, strict=True)]
    if max(map(width_of, names)) > _most_for_names(look):
        is_chinese = any(east_asian_width(letter) == "W" for letter in "".join(names))
        ems = max(ems, _TWO_LINES)
        if is_chinese and look.font_size < _SMALL_TYPE:
            ems = max(ems, _TWO_CHINESE_LINES)
    return ems * look.font_size


def height_around_rows(exhibit: Exhibit, look: Look) -> float:
    _, legend = _legend(exhibit, look)
    return 2 * _MARGIN * look.font_size + (legend.bottom if legend else 0)


def bars(exhibit: Exhibit, look: Look) -> Drawing:
    em = look.font_size
    names, legend = _legend(exhibit, look)
    top = _MARGIN * em + (legend.bottom if legend else 0)
    pitch = (look.frame.bottom - top - _MARGIN * em) / len(exhibit.rows)
    pitch = min(pitch, (_TALLEST_ROW + len(names) - 1) * em)
    categories = _categories(exhibit, look, has_two_lines=pitch >= (_TWO_LINES - 0.01) * em)
    left = (max(map(width_of, categories)) + _BESIDE_NAMES) * em
    plot = Box(left, top, look.frame.right - _MARGIN * em, top + pitch * len(exhibit.rows))

    series = []
    for position, name, colour in zip(exhibit.series, names, series_colours(exhibit), strict=True):
        points = [_point(exhibit, row, position, colour) for row in exhibit.rows]
        series.append(Series(name, colour, column_format(exhibit.columns[position].kind), points))
    bar = min(pitch / (len(series) + 0.55), _THICKEST_BAR * em)
    gap = round(100 * (pitch / bar - len(series)))
    axis = _axis(exhibit, series, (plot.right - plot.left) / em)
    drawing = Drawing("bars", categories, series, plot, axis, legend=legend, gap=min(gap, 500))
    if len(series) > 1:
        return _from_the_bottom(drawing)
    return drawing


def _from_the_bottom(drawing: Drawing) -> Drawing:
    """List the same bars upwards. LibreOffice's legend is in their order only on such an axis."""
    series = [replace(each, points=each.points[::-1]) for each in reversed(drawing.series)]
    return replace(drawing, categories=drawing.categories[::-1], series=series, runs_upwards=True)


def _legend(exhibit: Exhibit, look: Look) -> tuple[list[str], Box | None]:
    names = [exhibit.columns[position].heading for position in exhibit.series]
    if exhibit.chart is Chart.BARS:
        return names, None
    return legend_of(names, bases_of(exhibit, exhibit.series).of_columns, look)


def _most_for_names(look: Look) -> float:
    return _FOR_NAMES * look.frame.right / look.font_size - _BESIDE_NAMES


def _categories(exhibit: Exhibit, look: Look, *, has_two_lines: bool) -> list[str]:
    """Name the rows, each with its base where they differ, or with why it has no bar."""
    ends = []
    for row, base in zip(exhibit.rows, bases_of(exhibit, exhibit.series).of_rows, strict=True):
        cell = row.cells[exhibit.series[0]]
        has_reason = cell.text or (cell.count is not None and cell.base)
        if len(exhibit.series) == 1 and cell.value is None and has_reason:
            ends.append(f" ({figure_text(cell, CellKind.SHARE)})")
        else:
            ends.append(base)
    room = _most_for_names(look) * (_FILL_OF_TWO_LINES if has_two_lines else 1)
    room = max(room - max(map(width_of, ends)), room / 2)
    names = short_names([row.label for row in exhibit.rows], room)
    names = [name + end for name, end in zip(names, ends, strict=True)]
    if has_two_lines:
        return [in_two_lines(name, _most_for_names(look)) for name in names]
    return names


def _point(exhibit: Exhibit, row: ExhibitRow, position: int, colour: Colour) -> Point:
    cell = row.cells[position]
    column = exhibit.columns[position]
    if cell.value is None:
        return Point(None, colour)
    is_bold = row.stands_out
    if len(exhibit.series) == 1:
        colour = row_colour(exhibit, row, colour)
    elif any(each.stands_out for each in exhibit.columns):
        is_bold = row.stands_out and column.stands_out
    label = PointLabel(label_format(cell, column.kind), "outEnd", is_bold)
    return Point(plotted(cell.value, column.kind), colour, label)


def _axis(exhibit: Exhibit, series: list[Series], width: float) -> ValueAxis:
    """Span zero and every value, with room for a label at the end of each bar."""
    values = [point.value for each in series for point in each.points if point.value is not None]
    low = min([0, *values])
    high = max([0, *values])
    kind = exhibit.columns[exhibit.series[0]].kind
    lacking = max(0, _SHORTEST.get(kind, 0) - (high - low))
    if low < 0 and high == 0:
        low -= lacking
    else:
        high += lacking
    cells = [row.cells[position] for row in exhibit.rows for position in exhibit.series]
    texts = [figure_text(cell, kind) for cell in cells if cell.value is not None]
    label = max(map(width_of, texts), default=0) + 1
    ends = 2 if low < 0 else 1
    padding = ((high - low) or 1) * label / max(width - ends * label, label)
    return ValueAxis(low - padding if low < 0 else 0, high + padding)
