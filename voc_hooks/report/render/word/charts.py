"""Put a native chart into a Word file, with the workbook through which Word edits it."""

from typing import Any
from xml.sax.saxutils import quoteattr

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.part import Part, XmlPart
from docx.oxml.ns import nsdecls, nsmap
from docx.shared import Mm
from pptx.oxml import parse_xml

from voc_hooks.report.model.exhibit import Chart, Exhibit
from voc_hooks.report.render.office.charts import Look, NativeChart
from voc_hooks.report.render.office.package import xml_safe

_FONT_SIZE = 8.5
_FONT_SIZE_OF_WIDE_BARS = 9.5
_WIDE = Mm(200)
_WIDEST = Mm(250)
_PART_OF_A_PAGE = 0.3
_ROOM_ON_A_LOW_PAGE = Mm(76)
_PART_OF_ITS_OWN_PAGE = 0.72
_FONT_SIZE_ON_ITS_OWN_PAGE = 11.5
_FEW_BARS = 8
_TALLEST_LINES = Mm(48)


def room_for(exhibit: Exhibit, text_width: int, text_height: int, *, stands_alone: bool) -> Look:
    """Give the largest frame for a chart.

    It is low, since a chart that does not fit on a page leaves a gap as tall as itself. A landscape
    page cannot hold two with many bars, so there one with no finding around it is larger.
    """
    width = min(text_width, _WIDEST)
    has_many_bars = len(exhibit.rows) * len(exhibit.series) > _FEW_BARS
    is_large = stands_alone and has_many_bars and exhibit.chart is not Chart.LINES
    if is_large and text_width > text_height:
        return Look(width, round(_PART_OF_ITS_OWN_PAGE * text_height), _FONT_SIZE_ON_ITS_OWN_PAGE)
    height = max(round(_PART_OF_A_PAGE * text_height), _ROOM_ON_A_LOW_PAGE)
    if exhibit.chart is Chart.LINES:
        height = _TALLEST_LINES
    font_size = _FONT_SIZE
    if width >= _WIDE and exhibit.chart is Chart.BARS:
        font_size = _FONT_SIZE_OF_WIDE_BARS
    return Look(width, min(height, text_height // 2), font_size)


def chart_run(main: Any, exhibit: Exhibit, look: Look, number: int, swaps: dict[str, str]) -> str:
    """Add a chart's parts to the main one, and give the run that shows it.

    `number` is the drawing's id, which no other drawing in the file may have. `swaps` has the
    theme's colour that takes the place of each accent.
    """
    chart = NativeChart(exhibit, look)
    package = main.package
    content: Any = parse_xml(chart.xml_bytes(chart.chart_type))
    for colour in content.xpath("//a:schemeClr"):
        colour.set("val", swaps.get(colour.get("val"), colour.get("val")))
    name = package.next_partname("/word/charts/chart%d.xml")
    part = XmlPart(name, CONTENT_TYPE.DML_CHART, content, package)
    name = package.next_partname("/word/embeddings/Microsoft_Excel_Sheet%d.xlsx")
    workbook = Part(name, CONTENT_TYPE.SML_SHEET, chart.xlsx_blob, package)
    content.get_or_add_externalData().rId = part.relate_to(workbook, RELATIONSHIP_TYPE.PACKAGE)
    relation = main.relate_to(part, RELATIONSHIP_TYPE.CHART)

    description = quoteattr(xml_safe(exhibit.headline or exhibit.title))
    return (
        f"<w:r><w:drawing {nsdecls('wp', 'a', 'c', 'r')}>"
        '<wp:inline distT="0" distB="0" distL="0" distR="0">'
        f'<wp:extent cx="{look.width}" cy="{look.height}"/>'
        f'<wp:docPr id="{number}" name="Chart {number}" descr={description}/>'
        f'<wp:cNvGraphicFramePr/><a:graphic><a:graphicData uri="{nsmap["c"]}">'
        f'<c:chart r:id="{relation}"/></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>'
    )
