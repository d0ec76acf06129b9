"""The one gate through which attributes leave the store.

A value that is not known to be harmless is stored with the mark of its table's layout, in
`held_by`. Every query on `attributes` tests that mark here. So to whatever counts or lists records,
a value that is held back is simply not there, and an output needs no check of its own.
"""

from typing import NamedTuple


class AttributeGate(NamedTuple):
    """Says which values may be seen. By default, only the harmless ones may."""

    confirmed: frozenset[str] = frozenset()  # The marks of layouts.
    is_open: bool = False  # For a person who asks for a column by its name.

    def test(self, table: str = "attributes") -> str:
        """Give the SQL that a row of `attributes` passes if it may be seen."""
        if self.is_open:
            return "1"
        marks = ", ".join(_quoted(mark) for mark in sorted(self.confirmed))
        return f"({table}.held_by IS NULL OR {table}.held_by IN ({marks}))"

    def lets_through(self, held_by: str | None) -> bool:
        return self.is_open or held_by is None or held_by in self.confirmed


def _quoted(mark: str) -> str:
    return "'" + mark.replace("'", "''") + "'"
