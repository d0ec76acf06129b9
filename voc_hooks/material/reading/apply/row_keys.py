"""Give each row of a table its key, which says what unit it belongs to."""

from typing import NamedTuple

from voc_hooks.material.readers.parts import PARENT_ROW, Table
from voc_hooks.material.reading import keys
from voc_hooks.material.reading.apply.frame import NamedCells
from voc_hooks.material.reading.apply.rows import TableRow
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.people import person_of

_DITTO = ("同上", "〃")


class OuterRow(NamedTuple):
    """What a row passes on to the rows of a table that is nested in it."""

    key: str | None
    export_id: str | None
    person: int  # Whom it names, or else a number for the row itself.
    # It is a review or a response that has all its words in nested lists.
    is_their_whole: bool


def outer_row(table: Table, row: TableRow, export_id: str | None) -> OuterRow:
    columns = row.frame.columns
    person = person_of(row.named.person, row.named.name) or row.stand_in()
    is_someones = columns.has_any("record", "person", "name") or len(table.nested) > 1
    is_their_whole = is_someones and not columns.words and not columns.has_nested
    return OuterRow(row.key, export_id, person, is_their_whole)


class RowKeys:
    """Takes the rows in order, since one may go on under the key of the row above."""

    def __init__(
        self, table: Table, columns: Columns, outer_rows: dict[str, OuterRow], *, is_small: bool
    ) -> None:
        """`outer_rows` are those of the table that this one is nested in, by their numbers."""
        # Where a row gives a sample's id and another key, the sample of each such key.
        self.aliases: dict[str, str] = {}
        self._header = table.header
        self._columns = columns
        self._outer_rows = outer_rows
        sheet = table.sheet or ""
        self._key_of_sheet = keys.sample_id(sheet) or keys.note_id(sheet)
        has_no_key = "key" not in columns.at and not table.is_nested
        self._gives_hints = is_small and columns.has_records and has_no_key
        # A nested row with such a column of its own is a comment, and no part of the outer row.
        self._stands_alone = columns.has_any("person", "name", "date", "likes", "record")
        # The messages of a ticket may only say which side wrote, and the ticket who that is.
        self._names_only_sides = "side" in columns.at and not columns.has_any("person", "name")
        self._last_key: str | None = None
        self._last_key_cell = ""
        self._last_group = ""

    def give_key(self, row: TableRow) -> None:
        """Set the row's key, its group and the id of the row that it is nested in."""
        goes_on = self._goes_on(row.named)
        row.key = self._own_key(row.named, goes_on=goes_on)
        if goes_on:
            row.key_above = self._last_key_cell
        else:
            self._last_key_cell = row.named.key
        if self._outer_rows:
            outer = self._outer_rows.get(row.cells[self._header.index(PARENT_ROW)])
            if outer:
                row.key = row.key or outer.key
                row.outer_id = outer.export_id
                is_a_part = outer.is_their_whole and not self._stands_alone
                if is_a_part or self._names_only_sides:
                    row.outer_person = outer.person
        if not row.key:
            row.key = self._key_of_sheet
        if not row.key and self._gives_hints:
            row.key = _hint(row)
        chosen = self._columns.chosen
        if chosen is not None:
            is_the_key = chosen == self._columns.at.get("key")
            if row.cells[chosen] not in _DITTO and not (is_the_key and goes_on):
                self._last_group = row.cells[chosen]
            row.group = self._last_group

    def _goes_on(self, named: NamedCells) -> bool:
        """Whether the row has the key of the row above."""
        if named.key:
            return named.key in _DITTO
        # A row with a body of its own is another note.
        return self._columns.fills_down and not named.body and not named.other_key

    def _own_key(self, named: NamedCells, *, goes_on: bool) -> str | None:
        other = keys.of_cell(named.other_key) if named.other_key else None
        if not goes_on:
            self._last_key = keys.of_cell(named.key) or other
        key = self._last_key
        if key and other and other != key and keys.is_sample_id(key):
            self.aliases[other] = key
        return key


def _hint(row: TableRow) -> str | None:
    """A note's number or title, or the sheet's name, may be what a table or a folder calls it."""
    named = row.named
    number = named.id or named.serial
    if not (named.title or named.body or number.startswith("0")):
        # It only counts the rows.
        number = ""
    return keys.hint(number, named.title, row.frame.sheet or "")
