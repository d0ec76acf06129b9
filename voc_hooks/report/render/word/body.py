"""The text of a Word file, to which paragraphs, charts and tables are added in turn."""

import math
from collections import Counter
from dataclasses import replace
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Emu, Mm

from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.model.exhibit import Chart, Exhibit
from voc_hooks.report.model.leading_rows import leading_rows
from voc_hooks.report.render.office import charts
from voc_hooks.report.render.office.tables import OfficeTable, table_of
from voc_hooks.report.render.word.charts import chart_run
from voc_hooks.report.render.word.contents import ContentsList
from voc_hooks.report.render.word.paragraphs import Computed, Paragraphs, Words
from voc_hooks.report.render.word.styles import Style
from voc_hooks.report.render.word.tables import TableWriter

_CHART_FONT_SIZE = 9
_WIDEST_CHART = Mm(250)
_TALLEST_CHART = Mm(92)
_TALLEST_LINES = Mm(58)
# LibreOffice keeps 20 charts in memory, and draws all of a file that has more out of shape.
_MOST_CHARTS = 19
_NARROWEST_COLUMN = Mm(19)
_FOR_ROW_NAMES = Mm(35)
_MOST_ROWS = 12  # The workbook has them all.
_EXHIBITS_OF_A_LONG_REPORT = 10
_FIRST_DRAWING = 100_000  # A logo in a template's header has a lower id.


class Body:
    def __init__(self, document: Any, paragraphs: Paragraphs, say: Say) -> None:
        self._document = document
        self._paragraphs = paragraphs
        self._say = say
        page = document.sections[0]
        self._width = page.page_width - page.left_margin - page.right_margin - page.gutter
        # A margin that a header may not push aside is stored with a minus.
        self._height = page.page_height - abs(page.top_margin) - abs(page.bottom_margin)
        self._tables = TableWriter(paragraphs, Emu(self._width).twips)
        self._blocks: list[str] = []
        self._captions: Counter[str] = Counter()
        self._contents = ContentsList(paragraphs)
        self._first_section: int | None = None  # Its place among the blocks.

    def add_section(self, title: str) -> None:
        """Start a section. A long report lists them all before the first."""
        if self._first_section is None:
            self._first_section = len(self._blocks)
        self._blocks.append(self._contents.heading(title))

    def add(self, style: Style, *words: Words, keeps_with_next: bool = False) -> None:
        self._blocks.append(self._paragraphs.write(style, *words, keeps_with_next=keeps_with_next))

    def numbers_itself(self, style: Style) -> bool:
        return self._paragraphs.styles.numbers_itself(style)

    def add_exhibit(self, exhibit: Exhibit) -> None:
        """Add its chart, or its table where there is nothing to draw or charts enough."""
        if charts.is_drawable(exhibit) and self._captions["figure"] < _MOST_CHARTS:
            self._add_chart(exhibit)
        elif exhibit.rows:
            for part in self._side_by_side(self._cut(exhibit, _MOST_ROWS)):
                self.add_table(part.title, table_of(part, self._say, is_brief=False), part.base)

    def add_table(self, title: str, table: OfficeTable, base: str = "") -> None:
        self._add_caption("table", title)
        self._blocks.append(self._tables.write(table))
        self._add_notes([base, *table.notes])

    def finish(self) -> None:
        """Put all that was added into the file, and number its pages."""
        blocks = parse_xml(f"<w:body {nsdecls('w')}>{self._xml()}</w:body>")
        self._document.element.body[:0] = list(blocks)
        if self._has_page_numbers():
            return
        page = self._document.sections[0]
        self._add_page_number(page.footer)
        if self._document.settings.odd_and_even_pages_header_footer:
            self._add_page_number(page.even_page_footer)

    def _xml(self) -> str:
        if sum(self._captions.values()) < _EXHIBITS_OF_A_LONG_REPORT:
            return "".join(self._blocks)
        opening = "".join(self._blocks[: self._first_section])
        sections = "".join(self._blocks[self._first_section :])
        return opening + self._contents.before(sections, self._say("word.contents"))

    def _add_chart(self, exhibit: Exhibit) -> None:
        width = min(self._width, _WIDEST_CHART)
        tallest = min(_TALLEST_CHART, self._height // 2)
        if exhibit.chart is Chart.LINES:  # Two of them share even a low page.
            tallest = min(_TALLEST_LINES, self._height // 4)
        room = charts.Look(width, tallest, _CHART_FONT_SIZE)
        exhibit = self._cut(exhibit, charts.rows_that_fit(exhibit, room))
        height = min(charts.height_for(exhibit, width, _CHART_FONT_SIZE), room.height)
        self._add_caption("figure", exhibit.title)
        number = _FIRST_DRAWING + self._captions["figure"]
        look = replace(room, height=height)
        run = chart_run(self._document.part, exhibit, look, number, self._paragraphs.styles.swaps)
        self._blocks.append(self._paragraphs.around(Style.CHART, run, keeps_with_next=True))
        self._add_notes([exhibit.base, *charts.chart_notes(exhibit, self._say)])

    def _cut(self, exhibit: Exhibit, rows: int) -> Exhibit:
        if exhibit.chart is Chart.LINES:  # Its last months matter as much as its first.
            return exhibit
        return leading_rows(exhibit, rows, self._say)

    def _side_by_side(self, exhibit: Exhibit) -> list[Exhibit]:
        """Deal the columns evenly to as many tables as the page's width calls for."""
        most = max(1, (self._width - _FOR_ROW_NAMES) // _NARROWEST_COLUMN)
        count = len(exhibit.columns)
        tables = math.ceil(count / most)
        parts = []
        for number in range(tables):
            own = slice(count * number // tables, count * (number + 1) // tables)
            rows = [replace(row, cells=row.cells[own]) for row in exhibit.rows]
            title = exhibit.title
            if number:
                title = self._say("word.continued", title=title)
            parts.append(replace(exhibit, title=title, columns=exhibit.columns[own], rows=rows))
        return parts

    def _add_caption(self, kind: str, title: str) -> None:
        self._captions[kind] += 1
        label = self._say(f"word.{kind}")
        number = Computed(f"SEQ {label} \\* ARABIC", str(self._captions[kind]))
        self.add(Style.CAPTION, f"{label} ", number, f"\u2002{title}", keeps_with_next=True)

    def _add_notes(self, notes: list[str]) -> None:
        self.add(Style.NOTE, self._say("word.between_sentences").join(filter(None, notes)))

    def _has_page_numbers(self) -> bool:
        for relation in self._document.part.rels.values():
            if relation.reltype in (RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER):
                fields = ".//w:instrText/text() | .//w:fldSimple/@w:instr"
                if "PAGE" in " ".join(relation.target_part.element.xpath(fields)).upper().split():
                    return True
        return False

    def _add_page_number(self, footer: Any) -> None:
        is_new = footer.is_linked_to_previous
        content = footer.part.element
        if is_new:
            del content[:]
        number = self._paragraphs.write(Style.FOOTER, Computed("PAGE", "1"), align="right")
        content.extend(parse_xml(f"<w:ftr {nsdecls('w')}>{number}</w:ftr>"))
