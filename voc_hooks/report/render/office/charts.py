"""An exhibit as a native chart, which PowerPoint and Word can edit and a template recolours.

    chart = NativeChart(exhibit, Look(width, height))
    slide.shapes.add_chart(chart.chart_type, left, top, width, height, chart)

The chart comes styled, since the room for its names and labels decides both its data and its look.
"""

import io
import math
from dataclasses import replace
from datetime import datetime
from functools import cache

from jinja2 import Environment, StrictUndefined, Template
from pptx.chart.data import ChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Pt
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name

from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.model.exhibit import Chart, Exhibit
from voc_hooks.report.render import cell_text
from voc_hooks.report.render.office import chart_bars, chart_plots
from voc_hooks.report.render.office.chart_parts import Drawing, Look
from voc_hooks.report.render.office.package import xml_safe
from voc_hooks.report.render.office.tables import figure_text, without_intervals
from voc_hooks.report.render.templating import shipped

__all__ = [
    "Look",
    "NativeChart",
    "chart_notes",
    "height_for",
    "is_drawable",
    "rows_that_fit",
    "shortened_names",
]

_TYPES = {
    "bars": XL_CHART_TYPE.BAR_CLUSTERED,
    "lines": XL_CHART_TYPE.LINE_MARKERS,
    "scatter": XL_CHART_TYPE.XY_SCATTER,
}
_HEIGHT_OF_A_PLOT = 0.48  # As a part of its width.
_NO_DATE = datetime(1980, 1, 1)  # The same data must give the same bytes.


class NativeChart(ChartData):
    """The chart data that python-pptx takes: it asks for `xml_bytes` and `xlsx_blob`."""

    def __init__(self, exhibit: Exhibit, look: Look) -> None:
        self._exhibit = exhibit
        self._look = look
        self._drawing = _drawing(exhibit, look)
        self.chart_type = _TYPES[self._drawing.kind]

    def xml_bytes(self, chart_type: XL_CHART_TYPE) -> bytes:
        xml = _template().render(chart=self._drawing, look=self._look, letter=xl_col_to_name)
        return xml_safe(xml).encode()

    @property
    def xlsx_blob(self) -> bytes:
        """The workbook behind the chart. Where names are shortened, it also has them whole."""
        drawing = self._drawing
        rows = self._exhibit.rows[::-1] if drawing.runs_upwards else self._exhibit.rows
        file = io.BytesIO()
        with Workbook(file, {"in_memory": True}) as book:
            book.set_properties({"created": _NO_DATE})
            sheet = book.add_worksheet("Sheet1")
            sheet.set_column(0, 0, 36)
            sheet.set_column(1, len(drawing.series), 16)
            sheet.write_string(0, 0, xml_safe(self._exhibit.row_heading))
            as_month = book.add_format({"num_format": "yyyy-mm"})
            for number, name in enumerate(drawing.categories, 1):
                if drawing.months:
                    sheet.write_number(number, 0, drawing.months[number - 1], as_month)
                else:
                    sheet.write_string(number, 0, xml_safe(name))
                whole = rows[number - 1].label
                if not name.startswith(whole):
                    sheet.write_string(number, len(drawing.series) + 2, xml_safe(whole))
            for position, series in enumerate(drawing.series, 1):
                sheet.write_string(0, position, xml_safe(series.name))
                shown = book.add_format({"num_format": series.number_format})
                for number, point in enumerate(series.points, 1):
                    if point.value is not None:
                        sheet.write_number(number, position, point.value, shown)
        return file.getvalue()


def is_drawable(exhibit: Exhibit) -> bool:
    """Whether it has a chart, and a figure to draw in it. Otherwise show its table."""
    if exhibit.chart is Chart.SCATTER and len(exhibit.series) < 2:
        return False
    return any(row.cells[each].value is not None for row in exhibit.rows for each in exhibit.series)


def rows_that_fit(exhibit: Exhibit, look: Look) -> int:
    """Say how many rows read well in a frame. `leading_rows` cuts an exhibit down to them."""
    if _drawing(exhibit, look).kind != "bars":
        return len(exhibit.rows)
    exhibit = _as_bars(exhibit)
    room = look.frame.bottom - chart_bars.height_around_rows(exhibit, look)
    return max(1, math.floor(room / chart_bars.row_height(exhibit, look)))


def shortened_names(exhibit: Exhibit, look: Look) -> int:
    """Count the rows whose names are cut in this frame."""
    return sum("…" in name for name in _drawing(exhibit, look).categories)


def height_for(exhibit: Exhibit, width: int, font_size: float) -> int:
    """Give the height in EMU in which the whole chart reads well at this width."""
    look = Look(width, round(_HEIGHT_OF_A_PLOT * width), font_size)
    if _drawing(exhibit, look).kind != "bars":
        return look.height
    exhibit = _as_bars(exhibit)
    rows = len(exhibit.rows) * chart_bars.row_height(exhibit, look)
    return Pt(math.ceil(rows + chart_bars.height_around_rows(exhibit, look)))


def chart_notes(exhibit: Exhibit, say: Say) -> list[str]:
    """Give the exhibit's notes, and the key to the signs that its chart has."""
    rows = [
        replace(row, cells=[row.cells[position] for position in exhibit.series])
        for row in exhibit.rows
    ]
    drawn = without_intervals(replace(exhibit, rows=rows))
    return [xml_safe(note) for note in (*exhibit.notes, *cell_text.key_to_signs(drawn, say))]


def _drawing(exhibit: Exhibit, look: Look) -> Drawing:
    if exhibit.chart is Chart.LINES:
        return chart_plots.lines(exhibit, look)
    if exhibit.chart is Chart.SCATTER:
        points = chart_plots.scatter(exhibit, look)
        if points:
            return points
    return chart_bars.bars(_as_bars(exhibit), look)


def _as_bars(exhibit: Exhibit) -> Exhibit:
    """Turn a crowded scatter into bars of its second series, with the first beside each name.

    They are grouped bars with one series, so that a legend says what the two figures are.
    """
    if exhibit.chart is not Chart.SCATTER:
        return exhibit
    across, up = exhibit.series
    rows = []
    for row in exhibit.rows:
        beside = figure_text(row.cells[across], exhibit.columns[across].kind)
        rows.append(replace(row, label=f"{row.label} ({beside})", cells=[row.cells[up]]))
    heading = f"{exhibit.columns[up].heading} ({exhibit.columns[across].heading})"
    column = replace(exhibit.columns[up], heading=heading)
    return replace(exhibit, columns=[column], rows=rows, chart=Chart.GROUPED_BARS)


@cache
def _template() -> Template:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(shipped("chart.xml"))
