"""The text of a Word file, to which paragraphs, charts and tables are added in turn."""

from collections import Counter
from dataclasses import replace
from typing import Any

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Emu

from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.model.exhibit import Chart, Exhibit, ExhibitRow
from voc_hooks.report.model.leading_rows import leading_rows
from voc_hooks.report.render.office import charts
from voc_hooks.report.render.office.tables import OfficeTable, table_of
from voc_hooks.report.render.phrases import phrase_lines
from voc_hooks.report.render.word.charts import chart_run, room_for
from voc_hooks.report.render.word.contents import ContentsList
from voc_hooks.report.render.word.paragraphs import Computed, Paragraphs, Words
from voc_hooks.report.render.word.styles import Style
from voc_hooks.report.render.word.tables import TableWriter

# LibreOffice keeps 20 charts in memory, and draws all of a file that has more out of shape.
_MOST_CHARTS = 19
_MOST_ROWS = 12  # The workbook has them all.
_FEWEST_ROWS = 6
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
        self._contents = ContentsList(paragraphs, Emu(self._width).twips)
        self._contents_place: int | None = None  # Among the blocks.

    def add(self, style: Style, *words: Words, keeps_with_next: bool = False) -> None:
        self._blocks.append(self._paragraphs.write(style, *words, keeps_with_next=keeps_with_next))

    def add_in_phrases(self, style: Style, text: str) -> None:
        """Add a title. A Chinese one breaks between its phrases, if each fits on a line."""
        size = self._paragraphs.styles.size_of(style)
        lines = None
        if size:
            lines = phrase_lines(text, size, Emu(self._width).pt, is_bold=False)
        self.add(style, "\n".join(lines or [text]))

    def add_contents(self) -> None:
        """End the page with a list of the sections that will follow."""
        self._contents_place = len(self._blocks)

    def add_section(self, title: str) -> None:
        follows_contents = self._contents_place == len(self._blocks)
        self._blocks.append(self._contents.heading(title, starts_a_page=follows_contents))

    def numbers_itself(self, style: Style) -> bool:
        return self._paragraphs.styles.numbers_itself(style)

    def add_exhibit(self, exhibit: Exhibit, headline: str = "", commentary: str = "") -> None:
        """Add its chart, or its table where there is nothing to draw or charts enough.

        A headline takes the title's place. The title then opens the note, unless it is a repeat.
        The commentary stands under the caption, so that it is never on another page.
        """
        base = exhibit.base
        if headline and exhibit.title.casefold() not in headline.casefold():
            title = self._say("word.sentence", text=exhibit.title)
            base = title + self._say("word.between_sentences") + base
        if headline and exhibit.scope:
            headline = self._say("charts.with_scope", what=headline, scope=exhibit.scope)
        is_chart = charts.is_drawable(exhibit) and self._captions["figure"] < _MOST_CHARTS
        if is_chart or exhibit.rows:
            self._add_caption("figure" if is_chart else "table", exhibit.title, headline)
        if commentary:
            self.add(Style.TEXT, commentary, keeps_with_next=True)
        if is_chart:
            self._add_chart(exhibit, base, stands_alone=bool(headline))
        elif exhibit.rows:
            first, *others = self._side_by_side(self._cut(exhibit, _rows_to_show(exhibit)))
            self._add_rows(first, base)
            for table in others:
                self.add_table(
                    self._say("word.continued", title=exhibit.title), table, exhibit.base
                )

    def add_table(self, title: str, table: OfficeTable, base: str = "") -> None:
        self._add_caption("table", title, "")
        self._add_rows(table, base)

    def finish(self) -> None:
        """Put all that was added into the file."""
        if self._contents_place is not None:
            contents = self._contents.write(self._say("word.contents"))
            self._blocks.insert(self._contents_place, contents)
        blocks = parse_xml(f"<w:body {nsdecls('w')}>{''.join(self._blocks)}</w:body>")
        self._document.element.body[:0] = list(blocks)

    def _add_rows(self, table: OfficeTable, base: str) -> None:
        self._blocks.append(self._tables.write(table))
        self._add_notes([base, *table.notes])

    def _add_chart(self, exhibit: Exhibit, base: str, *, stands_alone: bool) -> None:
        room = room_for(exhibit, self._width, self._height, stands_alone=stands_alone)
        exhibit = self._cut(exhibit, charts.rows_that_fit(exhibit, room))
        height = min(charts.height_for(exhibit, room.width, room.font_size), room.height)
        number = _FIRST_DRAWING + self._captions["figure"]
        look = replace(room, height=height)
        run = chart_run(self._document.part, exhibit, look, number, self._paragraphs.styles.swaps)
        self._blocks.append(self._paragraphs.around(Style.CHART, run, "<w:keepNext/>"))
        self._add_notes([base, *charts.chart_notes(exhibit, self._say)])

    def _cut(self, exhibit: Exhibit, rows: int) -> Exhibit:
        if exhibit.chart is Chart.LINES:  # Its last months matter as much as its first.
            return exhibit
        return leading_rows(exhibit, rows, self._say)

    def _side_by_side(self, exhibit: Exhibit) -> list[OfficeTable]:
        """Give one table, or deal the columns evenly to as many as the page's width calls for."""
        tables = [table_of(exhibit, self._say, is_brief=False)]
        while len(tables) < len(exhibit.columns) and not all(map(self._tables.fits, tables)):
            parts = _dealt(exhibit, len(tables) + 1)
            tables = [table_of(part, self._say, is_brief=False) for part in parts]
        return tables

    def _add_caption(self, kind: str, title: str, headline: str) -> None:
        self._captions[kind] += 1
        label = self._say(f"word.{kind}")
        number = Computed(f"SEQ {label} \\* ARABIC", str(self._captions[kind]))
        style = Style.HEADLINE if headline else Style.CAPTION
        self.add(style, f"{label} ", number, f"\u2002{headline or title}", keeps_with_next=True)

    def _add_notes(self, notes: list[str]) -> None:
        self.add(Style.NOTE, self._say("word.between_sentences").join(filter(None, notes)))


def _rows_to_show(exhibit: Exhibit) -> int:
    """A long table ends with its last row that has a figure to rely on."""
    count = min(len(exhibit.rows), _MOST_ROWS)
    while count > _FEWEST_ROWS and _is_all_thin(exhibit.rows[count - 1]):
        count -= 1
    return count


def _is_all_thin(row: ExhibitRow) -> bool:
    figures = [cell for cell in row.cells if cell.value is not None]
    return bool(figures) and all(cell.is_thin for cell in figures)


def _dealt(exhibit: Exhibit, count: int) -> list[Exhibit]:
    """Divide the columns among so many exhibits, each of which has all the rows."""
    columns = len(exhibit.columns)
    parts = []
    for number in range(count):
        own = slice(columns * number // count, columns * (number + 1) // count)
        rows = [replace(row, cells=row.cells[own]) for row in exhibit.rows]
        parts.append(replace(exhibit, columns=exhibit.columns[own], rows=rows))
    return parts
