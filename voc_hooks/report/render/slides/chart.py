"""An exhibit as a native chart on a slide."""

from voc_hooks.report.model.exhibit import Chart, Exhibit
from voc_hooks.report.render.office.charts import Look, NativeChart, rows_that_fit, shortened_names
from voc_hooks.report.render.office.package import xml_safe
from voc_hooks.report.render.slides.canvas import Canvas
from voc_hooks.report.render.slides.rect import Rect
from voc_hooks.report.render.slides.shapes import emu

_SIZES = (14, 13, 12, 11, 10)
_TALLEST_ROW = 5.5  # In ems.
_LETTERS_ACROSS = 32  # With larger type, a narrow chart would have no room for its names.


def most_rows(canvas: Canvas, exhibit: Exhibit, box: Rect) -> int:
    return rows_that_fit(exhibit, _look(canvas, box, _SIZES[-1]))


def add_chart(canvas: Canvas, exhibit: Exhibit, box: Rect) -> None:
    size = _size_for(canvas, exhibit, box)
    look = _look(canvas, box, size)
    # A few bars do not fill a tall box, so they stand in the middle of it.
    if exhibit.chart is Chart.BARS:
        spare = max(box.height - _TALLEST_ROW * size * len(exhibit.rows), 0)
        box = box.without(top=spare / 2, bottom=spare / 2)
        look = _look(canvas, box, size)
    chart = NativeChart(exhibit, look)
    left = emu(box.left, canvas.scale)
    top = emu(box.top, canvas.scale)
    frame = canvas.slide.shapes.add_chart(
        chart.chart_type, left, top, look.width, look.height, chart
    )
    frame.name = "Chart"
    frame.element.xpath("*/p:cNvPr")[0].set("descr", xml_safe(exhibit.title))
    # A chart is drawn in the usual text colour and accents, which may not suit this layout.
    for colour in frame.chart.element.xpath("//a:schemeClr"):
        colour.set("val", canvas.palette.in_chart(colour.get("val")))


def _size_for(canvas: Canvas, exhibit: Exhibit, box: Rect) -> float:
    """Give the largest type in which all rows fit, and no more names are cut than need be."""
    least_cut = shortened_names(exhibit, _look(canvas, box, _SIZES[-1]))
    for size in _SIZES:
        look = _look(canvas, box, size)
        is_in_proportion = size * _LETTERS_ACROSS <= box.width
        has_all_rows = rows_that_fit(exhibit, look) >= len(exhibit.rows)
        if is_in_proportion and has_all_rows and shortened_names(exhibit, look) <= least_cut:
            return size
    return _SIZES[-1]


def _look(canvas: Canvas, box: Rect, size: float) -> Look:
    scale = canvas.scale
    return Look(emu(box.width, scale), emu(box.height, scale), size * scale)
