"""Read each file of a report as what a reader sees: its sentences, and its tables and charts."""

import io
import re
from dataclasses import dataclass, field

import docx
import lxml.html
import openpyxl
import pptx
from docx.table import Table
from lxml import etree

_CHART = {"c": "http://schemas.openxmlformats.org/drawingml/2006/chart"}
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


@dataclass
class Grid:
    """A table, or the numbers of a chart. Its first row has the headings."""

    before: list[str]  # The texts between the one before and it.
    rows: list[list]
    is_chart: bool = False


@dataclass
class Seen:
    texts: list[str] = field(default_factory=list)
    grids: list[Grid] = field(default_factory=list)
    _texts_before_last_grid: int = 0

    def add_text(self, text):
        if text.strip():
            self.texts.append(" ".join(text.split()))

    def add_grid(self, rows, is_chart=False):
        self.grids.append(Grid(self.texts[self._texts_before_last_grid :], rows, is_chart))
        self._texts_before_last_grid = len(self.texts)


def read_back(path):
    readers = {
        ".md": _markdown,
        ".html": _page,
        ".xlsx": _workbook,
        ".pptx": _slides,
        ".docx": _word,
    }
    seen = Seen()
    readers[path.suffix](path, seen)
    return seen


def _markdown(path, seen):
    text = re.sub(r"[\\*]", "", path.read_text(encoding="utf-8"))
    for block in text.split("\n\n"):
        lines = block.strip().splitlines()
        if block.strip().startswith("|"):
            rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
            seen.add_grid([rows[0], *rows[2:]])
            continue
        for line in lines:
            seen.add_text(line.lstrip("#-> "))


def _page(path, seen):
    page = lxml.html.fromstring(path.read_text(encoding="utf-8"))
    for element in page.xpath(
        "//h1|//h2|//h3|//h4|//p|//li[not(p)]|//figcaption|//summary|//table"
    ):
        if element.tag != "table":
            seen.add_text(element.text_content())
            continue
        rows = [row.xpath("th|td") for row in element.iter("tr")]
        seen.add_grid(
            [[" ".join(" ".join(cell.itertext()).split()) for cell in row] for row in rows]
        )


def _workbook(path, seen):
    """A sheet of several tables has a line of its own for each title."""
    for sheet in openpyxl.load_workbook(path):
        seen.add_text(sheet.title)
        rows = []
        for row in [*sheet.values, ()]:
            if any(cell is not None for cell in row[1:]):
                rows.append(list(row))
                continue
            if rows:
                seen.add_grid(rows)
                rows = []
            if row and row[0]:
                seen.add_text(str(row[0]))


def _slides(path, seen):
    for slide in pptx.Presentation(path).slides:
        for shape in slide.shapes:
            if shape.has_text_frame:
                for paragraph in shape.text_frame.paragraphs:
                    seen.add_text(paragraph.text)
        for shape in slide.shapes:
            if getattr(shape, "has_chart", False):
                seen.add_grid(_chart_rows(shape.chart.part), is_chart=True)
            elif getattr(shape, "has_table", False):
                seen.add_grid([[cell.text for cell in row.cells] for row in shape.table.rows])
        if slide.has_notes_slide:
            for line in slide.notes_slide.notes_text_frame.text.splitlines():
                seen.add_text(line)


def _word(path, seen):
    document = docx.Document(path)
    blocks = list(document.iter_inner_content())
    for place, block in enumerate(blocks):
        if isinstance(block, Table):
            seen.add_grid([[cell.text for cell in row.cells] for row in block.rows])
            continue
        seen.add_text(block.text)
        if block.style.name == "Report Headline":  # The title may open the note under the exhibit.
            note = next(each for each in blocks[place:] if each.style.name == "Report Note")
            seen.add_text(note.text.partition(". ")[0])
        for chart in block._p.iter(f"{{{_CHART['c']}}}chart"):
            part = document.part.related_parts[chart.get(_RELATION)]
            seen.add_grid(_chart_rows(part), is_chart=True)


def _chart_rows(part):
    """Give the workbook that opens when a chart is edited. It must have what the chart draws."""
    (book,) = [each.target_part for each in part.rels.values() if each.reltype.endswith("package")]
    rows = [list(row) for row in openpyxl.load_workbook(io.BytesIO(book.blob)).active.values]
    drawn = etree.fromstring(part.blob).xpath("//c:numCache/c:pt/c:v/text()", namespaces=_CHART)
    stored = [cell for row in rows for cell in row if isinstance(cell, int | float)]
    assert sorted(round(float(each), 6) for each in drawn) == sorted(
        round(each, 6) for each in stored
    )
    return rows
