"""A rectangle of cells, from a sheet or a CSV file, as a table."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from voc_hooks.material.readers import limits
from voc_hooks.material.readers.header import Header, find_header, header_of
from voc_hooks.material.readers.parts import Table
from voc_hooks.material.readers.spool import Row, Spool

_SAMPLE_ROWS = 60


def read_grid(sheet: str | None, rows: Iterable[Row]) -> Iterator[Table]:
    """One table, or none if every cell is empty."""
    spool, width, first_column = Spool(), 0, limits.COLUMNS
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
    """With this many rows above its data, whatever they looked like."""
    if table.top is None:
        return table
    rest = chain(table.top, table.rows)
    sample = list(islice(rest, count + _SAMPLE_ROWS))
    return _table(table.sheet, sample, rest, header_of(sample, count))


def _table(sheet: str | None, sample: list[Row], rest: Iterator[Row], header: Header) -> Table:
    body = chain(sample[header.end :], rest)
    repeats = [cells for _, cells in sample[header.start : header.end]]
    title = "\n".join(
        " ".join(dict.fromkeys(filter(None, cells))) for _, cells in sample[: header.start]
    )
    data = (row for row in body if row[1] not in repeats)
    return Table(
        sheet,
        header.names,
        data,
        title,
        has_groups=header.end - header.start > 1,
        top=sample[: header.end],
    )
