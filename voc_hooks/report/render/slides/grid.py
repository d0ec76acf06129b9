"""Native tables, whose rows are as high as their text needs."""

from dataclasses import dataclass, replace
from math import ceil
from xml.sax.saxutils import quoteattr

from voc_hooks.report.render.slides import shapes
from voc_hooks.report.render.slides.canvas import Canvas
from voc_hooks.report.render.slides.colours import Paint
from voc_hooks.report.render.slides.rect import Rect
from voc_hooks.report.render.slides.text import SlideText, height_of, shortened

SIDE_MARGIN = 6

_END_MARGIN = 3.5
_TABLE = "http://schemas.openxmlformats.org/drawingml/2006/table"
_NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # Office's "No Style, No Grid".


@dataclass(frozen=True)
class GridCell:
    paragraphs: list[SlideText]
    fill: Paint | None = None


@dataclass(frozen=True)
class GridRow:
    cells: list[GridCell]
    height: float
    text_height: float  # That of its tallest cell.


@dataclass(frozen=True)
class Grid:
    widths: list[float]
    header: GridRow | None
    rows: list[GridRow]
    has_level_tops: bool = False  # Whether a row's cells start on one line, or each is centred.

    @classmethod
    def of(
        cls,
        widths: list[float],
        header: list[GridCell] | None,
        rows: list[list[GridCell]],
        most_lines: int,
    ) -> "Grid":
        """Measure the rows. A paragraph of more than `most_lines` is shortened."""
        measured = [_measured(cells, widths, most_lines) for cells in rows]
        return cls(widths, _measured(header, widths, most_lines) if header else None, measured)

    @property
    def header_height(self) -> float:
        return self.header.height if self.header else 0

    @property
    def height(self) -> float:
        return self.header_height + sum(row.height for row in self.rows)

    def stretched(self, height: float, highest_row: float) -> "Grid":
        """Share spare height among the rows. Where there is enough, all are equally high."""
        equal = min((height - self.header_height) / max(len(self.rows), 1), highest_row)
        if all(row.height <= equal for row in self.rows):
            return replace(self, rows=[replace(row, height=equal) for row in self.rows])
        spare = max(height - self.height, 0) / max(len(self.rows), 1)
        rows = [
            replace(row, height=max(row.height, min(row.height + spare, highest_row)))
            for row in self.rows
        ]
        return replace(self, rows=rows)


def rows_that_fit(grid: Grid, height: float) -> int:
    """Count the rows for this slide, so that the slide after it is not left with just one."""
    room = height - grid.header_height
    count = 0
    for row in grid.rows:
        room -= row.height
        if room < 0:
            break
        count += 1
    slides = ceil(len(grid.rows) / max(count, 1))
    return ceil(len(grid.rows) / slides)


def add_grid(canvas: Canvas, name: str, box: Rect, grid: Grid) -> None:
    """Put the table at the top of the box."""
    scale = canvas.scale
    rule = _line("lnB", canvas.palette.rule, 0.5)
    rows = [_row(canvas, grid, row, rule) for row in grid.rows]
    if grid.header:
        rows.insert(0, _row(canvas, grid, grid.header, _line("lnB", canvas.palette.accent, 1.5)))
    columns = "".join(f'<a:gridCol w="{shapes.emu(width, scale)}"/>' for width in grid.widths)
    place = shapes.place_xml(replace(box, width=sum(grid.widths), height=grid.height), scale)
    canvas.add(
        f"<p:graphicFrame {shapes.NAMESPACES}><p:nvGraphicFramePr>"
        f'<p:cNvPr id="{canvas.next_id()}" name={quoteattr(name)}/>'
        '<p:cNvGraphicFramePr><a:graphicFrameLocks noGrp="1"/></p:cNvGraphicFramePr><p:nvPr/>'
        f"</p:nvGraphicFramePr><p:xfrm>{place}</p:xfrm>"
        f'<a:graphic><a:graphicData uri="{_TABLE}"><a:tbl>'
        f'<a:tblPr firstRow="{grid.header is not None:d}">'
        f"<a:tableStyleId>{_NO_STYLE}</a:tableStyleId></a:tblPr>"
        f"<a:tblGrid>{columns}</a:tblGrid>{''.join(rows)}"
        "</a:tbl></a:graphicData></a:graphic></p:graphicFrame>"
    )


def _measured(cells: list[GridCell], widths: list[float], most_lines: int) -> GridRow:
    shown = []
    height = 0.0
    for cell, width in zip(cells, widths, strict=True):
        room = width - 2 * SIDE_MARGIN
        paragraphs = [shortened(each, room, most_lines) for each in cell.paragraphs]
        shown.append(replace(cell, paragraphs=paragraphs))
        height = max(height, height_of(paragraphs, room))
    return GridRow(shown, height + 2 * _END_MARGIN, height)


def _row(canvas: Canvas, grid: Grid, row: GridRow, rule: str) -> str:
    side = shapes.emu(SIDE_MARGIN, canvas.scale)
    end = shapes.emu(_END_MARGIN, canvas.scale)
    top = end
    anchor = "ctr"
    if grid.has_level_tops:
        top = shapes.emu((row.height - row.text_height) / 2, canvas.scale)
        anchor = "t"
    cells = []
    for cell in row.cells:
        paragraphs = "".join(map(canvas.writer.in_cell, cell.paragraphs))
        fill = cell.fill.fill() if cell.fill else "<a:noFill/>"
        cells.append(
            f"<a:tc><a:txBody><a:bodyPr/><a:lstStyle/>{paragraphs}</a:txBody>"
            f'<a:tcPr marL="{side}" marR="{side}" marT="{top}" marB="{end}" anchor="{anchor}">'
            f"{rule}{fill}</a:tcPr></a:tc>"
        )
    return f'<a:tr h="{shapes.emu(row.height, canvas.scale)}">{"".join(cells)}</a:tr>'


def _line(side: str, colour: Paint, points: float) -> str:
    return f'<a:{side} w="{shapes.emu(points, 1)}">{colour.fill()}</a:{side}>'
