"""Insert many rows into a table at once."""

from collections.abc import Mapping, Sequence
from itertools import chain
from operator import attrgetter

from voc_hooks.store.database import Database

_MOST_VALUES = 999  # SQLite 3.26 takes no more in one statement.
# Each size is another statement to compile, so there are few.
_ROWS_A_STATEMENT = (240, 40, 1)


def insert(database: Database, command: str, columns: Mapping[str, Sequence[object]]) -> None:
    """Insert many rows, which are given column by column.

    Most of an insert's time goes into binding values, and None is the slowest to bind. So a
    column that holds nothing else is left out, and one statement takes many rows.
    """
    filled = {name: cells for name, cells in columns.items() if _has_values(cells)}
    if not filled:
        return
    start = f"{command} ({', '.join(filled)}) VALUES "
    one_row = f"({', '.join('?' * len(filled))})"
    values = list(chain.from_iterable(zip(*filled.values(), strict=True)))
    for rows in _ROWS_A_STATEMENT:
        size = rows * len(filled)
        if size > _MOST_VALUES:
            continue
        end = len(values) - len(values) % size
        if end:
            parts = [values[first : first + size] for first in range(0, end, size)]
            database._run_many(start + ", ".join([one_row] * rows), parts)
            values = values[end:]


def _has_values(cells: Sequence[object]) -> bool:
    # Most columns that have any value have one in their first cell, which saves the count.
    if cells and cells[0] is not None:
        return True
    return cells.count(None) < len(cells)


def columns_of(rows: Sequence[object], fields: Mapping[str, str]) -> dict[str, Sequence[object]]:
    """The values of each field of `rows`, by the name of its column."""
    return {column: list(map(attrgetter(field), rows)) for column, field in fields.items()}
