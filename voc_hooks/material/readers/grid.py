"""A rectangle of cells, from a sheet or a CSV file, as a table."""

from collections import defaultdict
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
        rows=_under_one_header(header_rows, body),
        title="\n".join(title_lines),
        has_groups=len(header_rows) > 1,
        top=sample[: header.end],
    )


def _title_line(cells: list[str]) -> str:
    distinct = dict.fromkeys(cell for cell in cells if cell)
    return " ".join(distinct)


def _under_one_header(
    header_rows: list[list[str]], body: Iterable[NumberedRow]
) -> Iterator[NumberedRow]:
    """The body without any repeat of the header, as where exports were joined end to end.

    Where a repeat has the names in another order, the rows under it are put in the first order.
    """
    headers = [_plain_names(cells) for cells in header_rows]
    repeats = [sorted(names) for names in headers]
    known = {name for names in headers for name in names}
    # Of several header rows, this one tells the most columns apart.
    names = max(headers, key=lambda row: len(set(row)), default=[])
    order = None
    for number, cells in body:
        # The first cell rules out nearly every row, at little cost.
        if _plain_name(cells[0]) in known and sorted(_plain_names(cells)) in repeats:
            found = _plain_names(cells)
            if found == names:
                order = None
            elif sorted(found) == sorted(names):
                order = _places_of(names, found)
        elif order:
            yield number, [cells[index] for index in order]
        else:
            yield number, cells


def _places_of(names: list[str], found: list[str]) -> list[int]:
    """Where each name stands in `found`. Columns that share a name keep their order."""
    places = defaultdict(list)
    for index, name in enumerate(found):
        places[name].append(index)
    return [places[name].pop(0) for name in names]


def _plain_names(cells: list[str]) -> list[str]:
    return [_plain_name(cell) for cell in cells]


def _plain_name(cell: str) -> str:
    # A file that was appended whole brings its byte order mark, which also keeps its quotes on.
    return cell.strip('\ufeff" ').lower()
