"""Write a table that is as wide as the text, and whose header row repeats on each page."""

from xml.sax.saxutils import quoteattr

from voc_hooks.report.render.office.tables import OfficeTable, TableCell, TableColumn
from voc_hooks.report.render.word.paragraphs import Paragraphs, Styled, Words
from voc_hooks.report.render.word.styles import Style, tinted

_MOST_LINES_KEPT_TOGETHER = 14
_FEWEST_ROWS_ON_A_PAGE = 4
_NARROWEST = 900  # In twips. It holds a base such as (n=330).
_DARKEST = 0.45
# It turns on a table style's header row and its bands, and nothing else.
_LOOK = (
    '<w:tblLook w:val="0420" w:firstRow="1" w:lastRow="0" w:firstColumn="0" w:lastColumn="0" '
    'w:noHBand="0" w:noVBand="1"/>'
)


class TableWriter:
    def __init__(self, paragraphs: Paragraphs, twips: int) -> None:
        self._paragraphs = paragraphs
        self._twips = twips

    def write(self, table: OfficeTable) -> str:
        style = quoteattr(self._paragraphs.styles.id_of(Style.TABLE))
        properties = (
            f'<w:tblStyle w:val={style}/><w:tblW w:w="{self._twips}" w:type="dxa"/>'
            f'<w:tblLayout w:type="fixed"/>{_LOOK}'
        )
        grid = "".join(f'<w:gridCol w:w="{self._width(table, each)}"/>' for each in table.columns)
        headings = [TableCell(column.heading) for column in table.columns]
        rows = [self._row(table, headings, is_header=True, keeps_with_next=True)]
        details = sum(any(cell.detail for cell in cells) for cells in table.rows)
        is_short = len(table.rows) + details <= _MOST_LINES_KEPT_TOGETHER
        for number, cells in enumerate(table.rows, 1):
            # Even a long table has several rows on each page, and stays with the note below it.
            rows_after = len(table.rows) - number
            is_at_an_end = min(number, rows_after) < _FEWEST_ROWS_ON_A_PAGE
            rows.append(self._row(table, cells, keeps_with_next=is_short or is_at_an_end))
        content = f"<w:tblPr>{properties}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}"
        return f"<w:tbl>{content}</w:tbl>"

    def _row(
        self,
        table: OfficeTable,
        cells: list[TableCell],
        *,
        keeps_with_next: bool,
        is_header: bool = False,
    ) -> str:
        properties = "<w:cantSplit/><w:tblHeader/>" if is_header else "<w:cantSplit/>"
        pairs = zip(cells, table.columns, strict=True)
        content = "".join(
            self._cell(table, cell, column, keeps_with_next) for cell, column in pairs
        )
        return f"<w:tr><w:trPr>{properties}</w:trPr>{content}</w:tr>"

    def _cell(
        self, table: OfficeTable, cell: TableCell, column: TableColumn, keeps_with_next: bool
    ) -> str:
        words: list[Words] = [Styled(cell.text, Style.STRONG) if cell.stands_out else cell.text]
        if cell.detail:
            style = Style.SMALL if cell.shade else Style.ASIDE  # Grey is lost on a tint.
            words.append(Styled(f"\n{cell.detail}", style))
        align = "right" if column.is_numeric else ""
        paragraph = self._paragraphs.write(
            Style.CELL, *words, keeps_with_next=keeps_with_next, align=align
        )
        width = f'<w:tcW w:w="{self._width(table, column)}" w:type="dxa"/>'
        properties = f'{width}{self._shading(cell.shade)}<w:vAlign w:val="center"/>'
        return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph}</w:tc>"

    def _shading(self, shade: float) -> str:
        if not shade:
            return ""
        colour = self._paragraphs.styles.in_chart("accent1" if shade > 0 else "accent2")
        fill = tinted(colour, _DARKEST * abs(shade))
        return f'<w:shd w:val="clear" w:color="auto" w:fill="{fill}"/>'

    def _width(self, table: OfficeTable, column: TableColumn) -> int:
        least = min(_NARROWEST, self._twips // len(table.columns))
        spare = self._twips - least * len(table.columns)
        return least + round(spare * column.weight)
