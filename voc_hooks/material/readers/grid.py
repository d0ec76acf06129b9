"""A rectangle of cells, from a sheet or a CSV file, as a table."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from voc_hooks.material.readers import limits
from voc_hooks.material.readers.header import Header, find_header, header_of
from voc_hooks.material.readers.parts import NumberedRow, Table
from voc_hooks.material.readers.spool import Spool

_SAMPLE_ROWS = 60


def read_grid(sheet: str | None, rows: Iterable[NumberedRow]) -> Iterator[Table]:
    """The rows as one table with its header found, or as none if every cell is empty."""
    spool = Spool()
    width = 0
    first_column = limits.COLUMNS  # The first that holds anything.
    for number, cells in rows:
        if not any(cells):
            continue
        if len(cells) > width and any(cells[width:]):
            width = max(index for index, cell in enumerate(cells) if cell) + 1
            limits.check_columns(width)
        if first_column and any(cells[:first_column]):
            first_column = next(index for index, cell in enumerate(cells) if cell)
        spool.add(number, cells)
    if not width:
        return
    rest = spool.rows(width, first_column)
    sample = list(islice(rest, _SAMPLE_ROWS))
    yield _table(sheet, sample, rest, find_header(sample))


def with_header_rows(table: Table, count: int) -> Table:
    """The table with this many rows above its data, whatever they looked like."""
    if table.top is None:
        return table
    rest = chain(table.top, table.rows)
    sample = list(islice(rest, count + _SAMPLE_ROWS))
    return _table(table.sheet, sample, rest, header_of(sample, count))


def _table(
    sheet: str | None, sample: list[NumberedRow], rest: Iterator[NumberedRow], header: Header
) -> Table:
    title_lines = [_title_line(cells) for _, cells in sample[: header.start]]
    header_rows = [cells for _, cells in sample[header.start : header.end]]
    body = chain(sample[header.end :], rest)
    return Table(
        sheet,
        header.names,
        rows=_without(header_rows, body),
        title="\n".join(title_lines),
        has_groups=len(header_rows) > 1,
        top=sample[: header.end],
    )


def _title_line(cells: list[str]) -> str:
    distinct = dict.fromkeys(cell for cell in cells if cell)
    return " ".join(distinct)


def _without(header_rows: list[list[str]], body: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
    """The body without any repeat of the header, as where exports were joined end to end."""
    for number, cells in body:
        if cells not in header_rows:
            yield number, cells
