"""An exhibit as a table. Rows and columns for which there is no room go on to other slides."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.model.exhibit import Exhibit
from voc_hooks.report.render import measure
from voc_hooks.report.render.office.chart_colours import STANCE_COLOURS
from voc_hooks.report.render.office.tables import OfficeTable, TableCell, TableColumn, table_of
from voc_hooks.report.render.slides.canvas import Canvas
from voc_hooks.report.render.slides.colours import Paint, Palette
from voc_hooks.report.render.slides.grid import SIDE_MARGIN, Grid, GridCell, add_grid, rows_that_fit
from voc_hooks.report.render.slides.rect import Rect
from voc_hooks.report.render.slides.text import SMALLEST, SlideText

_SIZES = (15, 14, 13, 12, 11)
_MOST_LINES = 6
_LINES_OF_A_HEADING = 3
_HIGHEST_ROW = 70
_AROUND_TEXT = 2 * SIDE_MARGIN + 1
_LEAST_FOR_WORDS = 130
_MOST_FOR_WORDS = 400
_MOST_FOR_A_HEADING = 130
_SAFE = 1.1  # A single word or figure has no narrow spaces to even out a wide font.
_TINT = 0.12
_DARKEST = 0.4


class TablePart(NamedTuple):
    """What is still to be shown of a table. It goes on in the size in which it began."""

    table: OfficeTable
    largest: int = _SIZES[0]


def whole_table(exhibit: Exhibit, say: Say) -> TablePart:
    return TablePart(table_of(exhibit, say))


def add_table(canvas: Canvas, part: TablePart, box: Rect) -> list[TablePart]:
    """Draw as much as the box holds, and give back the other parts."""
    table = part.table
    measured = _TableGrid(table, canvas.palette)
    count = measured.columns_that_fit(box.width)
    if count < len(table.columns):
        left = _with_columns(table, range(1, count))
        # The column that stands out is what the others are compared with, so it is repeated.
        own = [place for place in range(1, count) if table.columns[place].stands_out]
        repeated = own[:1] if count > 2 else []
        right = _with_columns(table, [*repeated, *range(count, len(table.columns))])
        return [*add_table(canvas, left, box), right]
    for size in _SIZES[_SIZES.index(part.largest) :]:
        grid = measured.grid(size, box.width)
        if grid.height <= box.height and sum(measured.least_widths(size)) <= box.width:
            break
    count = rows_that_fit(grid, box.height)
    grid = replace(grid, rows=grid.rows[:count])
    add_grid(canvas, "Table", box, grid.stretched(box.height, _HIGHEST_ROW))
    if count < len(table.rows):
        return [TablePart(replace(table, rows=table.rows[count:]), size)]
    return []


def _with_columns(table: OfficeTable, places: Iterable[int]) -> TablePart:
    """Keep some of the columns, after the one that names the rows."""
    kept = [0, *places]
    rows = [[row[place] for place in kept] for row in table.rows]
    columns = [table.columns[place] for place in kept]
    return TablePart(replace(table, columns=columns, rows=rows), _SIZES[-1])


class _TableGrid:
    def __init__(self, table: OfficeTable, palette: Palette) -> None:
        self._table = table
        self._palette = palette

    def columns_that_fit(self, width: float) -> int:
        widths = self.least_widths(_SIZES[-1])
        count = len(widths)
        while count > 2 and sum(widths[:count]) > width:
            count -= 1
        # The slides share the columns evenly, after the one that names the rows.
        slides = ceil((len(widths) - 1) / (count - 1))
        return 1 + ceil((len(widths) - 1) / slides)

    def least_widths(self, size: float) -> list[float]:
        """Words may wrap, but a figure stays on one line."""
        widths = []
        for column, (header, *cells) in zip(self._table.columns, self._columns(size), strict=True):
            needed = _SAFE * _widest(cells)
            if not column.is_numeric:
                needed = min(needed, _LEAST_FOR_WORDS)
            word = _SAFE * measure.longest_word(column.heading, size, is_bold=True)
            wrapped = max(word, _widest([header]) / _LINES_OF_A_HEADING + size)
            widths.append(max(needed, min(wrapped, _MOST_FOR_A_HEADING)) + _AROUND_TEXT)
        return widths

    def grid(self, size: float, width: float) -> Grid:
        """Give spare width first to the cells that would wrap, and share the rest evenly."""
        least = self.least_widths(size)
        lacking = [
            max(min(_widest(cells), _MOST_FOR_WORDS) + _AROUND_TEXT - own, 0)
            for (_, *cells), own in zip(self._columns(size), least, strict=True)
        ]
        spare = width - sum(least)
        met = min(max(spare, 0) / max(sum(lacking), 1), 1)
        even = (spare - met * sum(lacking)) / len(least)
        widths = [own + met * more + even for own, more in zip(least, lacking, strict=True)]
        header, *rows = self._rows(size)
        return Grid.of(widths, header, rows, _MOST_LINES)

    def _columns(self, size: float) -> list[list[GridCell]]:
        return [list(column) for column in zip(*self._rows(size), strict=True)]

    def _rows(self, size: float) -> list[list[GridCell]]:
        """Give the header, and then the rows."""
        columns = self._table.columns
        header = [
            GridCell([self._text(column.heading, column, size, is_bold=True)]) for column in columns
        ]
        rows = [
            [self._cell(cell, column, size) for cell, column in zip(row, columns, strict=True)]
            for row in self._table.rows
        ]
        return [header, *rows]

    def _cell(self, cell: TableCell, column: TableColumn, size: float) -> GridCell:
        text = self._text(cell.text, column, size, is_bold=cell.stands_out)
        paragraphs = [text]
        if cell.detail:
            paragraphs.append(replace(text, text=cell.detail, size=SMALLEST, is_bold=False))
        return GridCell(paragraphs, self._fill(cell))

    def _text(self, text: str, column: TableColumn, size: float, *, is_bold: bool) -> SlideText:
        align = "ctr" if column.is_numeric else "l"
        return SlideText(text, size, self._palette.ink, is_bold=is_bold, align=align)

    def _fill(self, cell: TableCell) -> Paint | None:
        if cell.shade:
            stance = "positive" if cell.shade > 0 else "negative"
            name = self._palette.in_chart(STANCE_COLOURS[stance].name)
            return Paint(name, opacity=_DARKEST * abs(cell.shade))
        if cell.stands_out:
            return self._palette.accent.faint(_TINT)
        return None


def _widest(cells: list[GridCell]) -> float:
    paragraphs = [paragraph for cell in cells for paragraph in cell.paragraphs]
    widths = [measure.text_width(each.text, each.size, is_bold=each.is_bold) for each in paragraphs]
    return max(widths, default=0)
