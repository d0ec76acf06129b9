"""A section of exhibits as a sheet. Each figure, count, base and limit has a cell, as a number."""

from collections.abc import Callable, Iterator

from voc_hooks.report.model.exhibit import Cell, CellKind, Exhibit, ExhibitSection
from voc_hooks.report.render import cell_text
from voc_hooks.report.render.sheets import Amount, Bold, Cells, OutputSheet, Percentage, SheetColumn

_LABEL_WIDTH = 30
_FIGURE_WIDTH = 16
# What a cell may hold beside its value. Each is also the name of a message `exhibit.column_…`.
_PARTS = ("count", "base", "low", "high", "signs", "making")


def exhibit_sheet(section: ExhibitSection, say: Callable[..., str]) -> OutputSheet:
    rows: list[Cells] = [[sentence] for sentence in section.lead]
    for exhibit in section.exhibits:
        rows.append([])
        rows.extend(_exhibit_rows(exhibit, say))
    widest = max(map(len, rows), default=1)
    columns = [SheetColumn(section.title, _LABEL_WIDTH)]
    columns += [SheetColumn("", _FIGURE_WIDTH)] * (widest - 1)
    return OutputSheet(section.short_title, columns, rows, len(rows), has_filter=False)


def _exhibit_rows(exhibit: Exhibit, say: Callable[..., str]) -> Iterator[Cells]:
    """Put the values side by side, so that they can be charted, and what they rest on after."""
    parts = _parts_in_use(exhibit, say)
    headings = [exhibit.row_heading, *(column.heading for column in exhibit.columns)]
    for position, part in parts:
        headings.append(say(f"exhibit.column_{part}", heading=exhibit.columns[position].heading))
    yield [Bold(exhibit.title)]
    yield [Bold(heading, wraps=True) for heading in headings]
    kinds = [column.kind for column in exhibit.columns]
    for row in exhibit.rows:
        values = map(_value, row.cells, kinds)
        details = (
            _part(row.cells[position], kinds[position], part, say) for position, part in parts
        )
        yield [row.label, *values, *details]
    notes = [*exhibit.details, *exhibit.notes]
    for sentence in [exhibit.base, *notes, *cell_text.key_to_signs(exhibit, say)]:
        if sentence:
            yield [sentence]


def _parts_in_use(exhibit: Exhibit, say: Callable[..., str]) -> list[tuple[int, str]]:
    return [
        (position, part)
        for position, column in enumerate(exhibit.columns)
        for part in _PARTS
        if any(
            _part(row.cells[position], column.kind, part, say) is not None for row in exhibit.rows
        )
    ]


def _value(cell: Cell, kind: CellKind) -> object:
    if cell.value is None:
        return cell.text
    return _number(cell.value, kind)


def _part(cell: Cell, kind: CellKind, part: str, say: Callable[..., str]) -> object:
    match part:
        case "count":
            return cell.count
        case "base":
            return cell.base
        case "low":
            return _number(cell.low, kind)
        case "high":
            return _number(cell.high, kind)
        case "making":
            return say("shares.corrected") if cell.making == "corrected" else None
    return cell_text.signs(cell) or None


def _number(value: float | None, kind: CellKind) -> object:
    if value is None:
        return None
    if kind is CellKind.SHARE:
        return Percentage(value)
    if kind is CellKind.POINTS:
        return Amount(100 * value)
    if kind is CellKind.COUNT:
        return value
    return Amount(value)
