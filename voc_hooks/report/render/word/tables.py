"""Write a table that is as wide as the text, and whose header row repeats on each page."""

from xml.sax.saxutils import quoteattr

from voc_hooks.report.render.office.tables import OfficeTable, TableCell, TableColumn
from voc_hooks.report.render.word import column_widths
from voc_hooks.report.render.word.paragraphs import Paragraphs, Styled, Words
from voc_hooks.report.render.word.styles import Style, tinted

_TWIPS_IN_A_POINT = 20
_FEWEST_ROWS_ON_A_PAGE = 5
_DARKEST = 0.45
# The widths of the columns allow for these margins, whatever those of a template's style are.
_MARGINS = (
    '<w:tblCellMar><w:left w:w="60" w:type="dxa"/><w:right w:w="60" w:type="dxa"/></w:tblCellMar>'
)
# It turns on a table style's header row and its bands, and nothing else.
_LOOK = (
    '<w:tblLook w:val="0420" w:firstRow="1" w:lastRow="0" w:firstColumn="0" w:lastColumn="0" '
    'w:noHBand="0" w:noVBand="1"/>'
)


class TableWriter:
    def __init__(self, paragraphs: Paragraphs, twips: int) -> None:
        self._paragraphs = paragraphs
        self._twips = twips

    def fits(self, table: OfficeTable) -> bool:
        return column_widths.fits(table, self._twips / _TWIPS_IN_A_POINT)

    def write(self, table: OfficeTable) -> str:
        fit = column_widths.fit(table, self._twips / _TWIPS_IN_A_POINT)
        widths = [round(width * _TWIPS_IN_A_POINT) for width in fit.widths]
        rows = [self._header(table, widths, round(fit.turned_height * _TWIPS_IN_A_POINT))]
        for number, cells in enumerate(table.rows, 1):
            # A table has several rows on each page, and stays with the note below it.
            rows_after = len(table.rows) - number
            is_at_an_end = min(number, rows_after) < _FEWEST_ROWS_ON_A_PAGE
            content = ""
            for cell, column, width in zip(cells, table.columns, widths, strict=True):
                content += self._cell(cell, column, width, keeps_with_next=is_at_an_end)
            rows.append(f"<w:tr><w:trPr><w:cantSplit/></w:trPr>{content}</w:tr>")

        style = quoteattr(self._paragraphs.styles.id_of(Style.TABLE))
        properties = (
            f'<w:tblStyle w:val={style}/><w:tblW w:w="{self._twips}" w:type="dxa"/>'
            f'<w:tblLayout w:type="fixed"/>{_MARGINS}{_LOOK}'
        )
        grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
        content = f"<w:tblPr>{properties}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}"
        return f"<w:tbl>{content}</w:tbl>"

    def _header(self, table: OfficeTable, widths: list[int], turned_height: int) -> str:
        content = ""
        for column, width in zip(table.columns, widths, strict=True):
            if turned_height and column.is_numeric:
                content += self._turned_heading(column, width)
            else:
                content += self._cell(
                    TableCell(column.heading), column, width, keeps_with_next=True
                )
        height = ""
        if turned_height:
            height = f'<w:trHeight w:val="{turned_height}"/>'
        return f"<w:tr><w:trPr><w:cantSplit/>{height}<w:tblHeader/></w:trPr>{content}</w:tr>"

    def _turned_heading(self, column: TableColumn, width: int) -> str:
        paragraph = self._paragraphs.write(Style.CELL, column.heading, keeps_with_next=True)
        return _in_a_cell(paragraph, width, '<w:textDirection w:val="btLr"/>')

    def _cell(
        self, cell: TableCell, column: TableColumn, width: int, *, keeps_with_next: bool
    ) -> str:
        words: list[Words] = [Styled(cell.text, Style.STRONG) if cell.stands_out else cell.text]
        if cell.detail:
            style = Style.SMALL if cell.shade else Style.ASIDE  # Grey is lost on a tint.
            words.append(Styled(f"\n{cell.detail}", style))
        align = "right" if column.is_numeric else ""
        paragraph = self._paragraphs.write(
            Style.CELL, *words, keeps_with_next=keeps_with_next, align=align
        )
        return _in_a_cell(paragraph, width, self._shading(cell.shade))

    def _shading(self, shade: float) -> str:
        if not shade:
            return ""
        colour = self._paragraphs.styles.in_chart("accent1" if shade > 0 else "accent2")
        fill = tinted(colour, _DARKEST * abs(shade))
        return f'<w:shd w:val="clear" w:color="auto" w:fill="{fill}"/>'


def _in_a_cell(paragraph: str, width: int, settings: str) -> str:
    properties = f'<w:tcW w:w="{width}" w:type="dxa"/>{settings}<w:vAlign w:val="center"/>'
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph}</w:tc>"
