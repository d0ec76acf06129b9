"""Guess a header whose shape does not show where it is, from the name of the column of words."""

from dataclasses import replace
from itertools import chain, islice

from voc_hooks.material.readers.grid import with_header_rows
from voc_hooks.material.readers.parts import Table
from voc_hooks.material.reading.names import is_question, meaning_of

_MAX_TITLE_ROWS = 5


def with_known_header(table: Table) -> Table:
    """The table, with a later row for its header if the present one has no known name."""
    if any(map(meaning_of, table.header)):
        return table
    if len(table.header) == 1:
        return _with_title_apart(table)
    if not any(table.header) and not table.top:
        return _with_only_row(table)
    if table.top and not any(map(is_question, table.header)):
        return _with_second_row(table, len(table.top))
    return table


def _with_only_row(table: Table) -> Table:
    """A row that stands alone and has a known name is a header, though some names are sentences."""
    rest = iter(table.rows)
    first = list(islice(rest, 2))
    table = replace(table, rows=chain(first, rest))
    if len(first) != 1:
        return table
    _, cells = first[0]
    if any(map(meaning_of, cells)) and not any(cell[:1].isdigit() for cell in cells):
        return with_header_rows(table, 1)
    return table


def _with_second_row(table: Table, rows_above: int) -> Table:
    """Groups may stand over every column, and then look like the names."""
    rest = iter(table.rows)
    first = list(islice(rest, 1))
    table = replace(table, rows=chain(first, rest))
    if not first:
        return table
    _, cells = first[0]
    are_names = all(cell and not cell[0].isdigit() for cell in cells)
    if are_names and "text" in map(meaning_of, cells):
        return with_header_rows(table, rows_above + 1)
    return table


def _with_title_apart(table: Table) -> Table:
    """In a table of one column, take the lines above a known name such as 评论 for a title."""
    rest = iter(table.rows)
    first = list(islice(rest, _MAX_TITLE_ROWS))
    above: list[str] = []
    number_above = 0
    for index, (number, (cell,)) in enumerate(first):
        # Someone may have commented just 评论, so what is above must be set apart from it.
        are_labelled = all(":" in line or "：" in line for line in above)
        follows_empty_row = number_above < number - 1
        if meaning_of(cell) == "text" and (are_labelled or follows_empty_row):
            title = "\n".join(line for line in (table.title, *table.header, *above) if line)
            return replace(table, header=[cell], rows=chain(first[index + 1 :], rest), title=title)
        above.append(cell)
        number_above = number
    return replace(table, rows=chain(first, rest))
