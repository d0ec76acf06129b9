"""A header whose shape does not show where it is, so that only the name of the column of words can."""

from dataclasses import replace
from itertools import chain, islice

from voc_hooks.material.ingest.names import is_question, meaning_of
from voc_hooks.material.readers.grid import with_header_rows
from voc_hooks.material.readers.parts import Table

_MAX_TITLE_ROWS = 5


def with_known_header(table: Table) -> Table:
    if any(map(meaning_of, table.header)):
        return table
    if len(table.header) == 1:
        return _with_title_apart(table)
    return (
        _with_second_row(table, len(table.top))
        if table.top and not any(map(is_question, table.header))
        else table
    )


def _with_second_row(table: Table, above: int) -> Table:
    """Groups may stand over every column, and then look like the names."""
    rows = iter(table.rows)
    first = list(islice(rows, 1))
    table, cells = replace(table, rows=chain(first, rows)), first[0][1] if first else []
    are_names = "text" in map(meaning_of, cells) and all(
        cell and not cell[0].isdigit() for cell in cells
    )
    return with_header_rows(table, above + 1) if are_names else table


def _with_title_apart(table: Table) -> Table:
    """Someone may have commented just 评论. So the rows above it must be labelled values, or end in an empty row."""
    rows = iter(table.rows)
    first = list(islice(rows, _MAX_TITLE_ROWS))
    for index, (number, (name,)) in enumerate(first):
        above = [cell for _, (cell,) in first[:index]]
        is_apart = (
            all(":" in cell or "：" in cell for cell in above) or first[index - 1][0] < number - 1
        )
        if is_apart and meaning_of(name) == "text":
            title = "\n".join(filter(None, (table.title, *table.header, *above)))
            return replace(table, header=[name], rows=chain(first[index + 1 :], rows), title=title)
    return replace(table, rows=chain(first, rows))
