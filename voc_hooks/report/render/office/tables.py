"""An exhibit as rows of texts, for a table on a slide or in a Word file."""

from dataclasses import dataclass, replace

from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.model.exhibit import Cell, CellKind, Column, Exhibit, ExhibitRow
from voc_hooks.report.render import cell_text
from voc_hooks.report.render.office.bases import Bases, bases_of
from voc_hooks.report.render.office.package import xml_safe
from voc_hooks.report.render.office.short_names import short_names, width_of

# These are in ems. A longer text wraps, and does not widen its column further.
_WIDEST_TEXT = 20
_WIDEST_HEADING = 7
_PADDING = 1.5
_LONGEST_ON_A_SLIDE = 36
_LONGEST_HEADING_ON_A_SLIDE = 14


@dataclass(frozen=True)
class TableCell:
    text: str  # The figure with its signs, or the words.
    detail: str = ""  # What it rests on, to follow it in smaller type. It has no brackets.
    stands_out: bool = False
    shade: float = 0  # How to tint it, from -1 for blame to 1 for praise.

    @property
    def whole(self) -> str:
        """For example "12%▲ (n=40)"."""
        return f"{self.text} ({self.detail})" if self.detail else self.text


@dataclass(frozen=True)
class TableColumn:
    heading: str
    is_numeric: bool  # Figures stand to the right, and words to the left.
    weight: float  # Its part of the table's width. The weights add up to 1.
    stands_out: bool = False  # As the client's own brand does.


@dataclass(frozen=True)
class OfficeTable:
    columns: list[TableColumn]  # The first has the rows' names.
    rows: list[list[TableCell]]
    notes: list[str]  # The exhibit's, and the key to the signs that the table has.


def table_of(exhibit: Exhibit, say: Say, *, is_brief: bool = True) -> OfficeTable:
    """Lay out an exhibit. A brief table has no intervals, and its long names are shortened."""
    if is_brief:
        exhibit = without_intervals(exhibit)
    exhibit = _without_levels(exhibit)
    bases = bases_of(exhibit, list(range(len(exhibit.columns))))
    labels = [row.label for row in exhibit.rows]
    headings = [column.heading for column in exhibit.columns]
    if is_brief:
        labels = short_names(labels, _LONGEST_ON_A_SLIDE)
        headings = short_names(headings, _LONGEST_HEADING_ON_A_SLIDE)

    rows = []
    for row, label, base in zip(exhibit.rows, labels, bases.of_rows, strict=True):
        name = TableCell(xml_safe(label + base), stands_out=row.stands_out)
        rows.append([name, *_cells(exhibit, row, bases, say)])
    headings = [heading + base for heading, base in zip(headings, bases.of_columns, strict=True)]
    headings = [xml_safe(heading) for heading in (exhibit.row_heading, *headings)]
    are_numeric = [False, *(column.kind is not CellKind.TEXT for column in exhibit.columns)]
    stand_out = [False, *(column.stands_out for column in exhibit.columns)]
    widths = [_width(heading, [row[at] for row in rows]) for at, heading in enumerate(headings)]
    columns = [
        TableColumn(heading, are_numeric[at], widths[at] / sum(widths), stand_out[at])
        for at, heading in enumerate(headings)
    ]
    notes = [*exhibit.notes, *cell_text.key_to_signs(exhibit, say)]
    return OfficeTable(columns, rows, [xml_safe(note) for note in notes])


def without_intervals(exhibit: Exhibit) -> Exhibit:
    rows = [
        replace(row, cells=[replace(cell, low=None, high=None) for cell in row.cells])
        for row in exhibit.rows
    ]
    return replace(exhibit, rows=rows)


def figure_text(cell: Cell, kind: CellKind) -> str:
    """Give a figure with its signs. Where the base is too small for a share, give the counts."""
    if cell.value is None and cell.count is not None and cell.base:
        return f"{cell.count:,}/{cell.base:,}"
    return xml_safe(cell_text.value_text(cell, kind)) + cell_text.signs(cell)


def _without_levels(exhibit: Exhibit) -> Exhibit:
    """Turn each level beside a chart's line into one row, since its column only repeats it."""
    levels = []
    for position, column in enumerate(exhibit.columns):
        if column.is_level:
            cells = [row.cells[position] for row in exhibit.rows if row.cells[position].base]
            levels.append(
                ExhibitRow(column.heading, cells[:1] or [Cell()], stands_out=column.stands_out)
            )
    if not levels:
        return exhibit
    rows = [replace(row, cells=row.cells[:1]) for row in exhibit.rows]
    return replace(exhibit, columns=exhibit.columns[:1], rows=[*levels, *rows])


def _cells(exhibit: Exhibit, row: ExhibitRow, bases: Bases, say: Say) -> list[TableCell]:
    has_own_column = any(column.stands_out for column in exhibit.columns)
    return [
        TableCell(
            text=figure_text(cell, column.kind),
            detail=_detail(cell, column, bases, say),
            stands_out=row.stands_out and (column.stands_out or not has_own_column),
            shade=_shade(cell) if column.is_shaded else 0,
        )
        for cell, column in zip(row.cells, exhibit.columns, strict=True)
    ]


def _detail(cell: Cell, column: Column, bases: Bases, say: Say) -> str:
    if cell.value is None:
        return ""
    base = cell.base if bases.are_in_cells else None
    bare = Cell(base=base, low=cell.low, high=cell.high)
    return cell_text.detail_text(bare, column.kind, say)


def _shade(cell: Cell) -> float:
    return max(-1, min(cell.value or 0, 1))


def _width(heading: str, cells: list[TableCell]) -> float:
    longest = max((width_of(cell.whole) for cell in cells), default=0)
    longest_word = max(map(width_of, heading.split()), default=0)
    of_heading = min(max(width_of(heading) / 2, longest_word), _WIDEST_HEADING)
    return max(min(longest, _WIDEST_TEXT), of_heading) + _PADDING
