"""Read what an export has of a record beyond its text and labels."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from voc_hooks.store.label import Label
from voc_hooks.store.records.label_sets import LabelSets
from voc_hooks.store.records.selection import Selection, Value
from voc_hooks.store.records.selection_sql import Selecting


class OnPlatform(NamedTuple):
    """How a record is found where it was written."""

    export_id: str | None
    note_key: str | None
    link: str | None


class WholeRows(Selecting, LabelSets):
    def on_platform(self, selection: Selection) -> Iterator[OnPlatform]:
        """Give one for each selected record, in the order of `records`."""
        where = self._where(selection)
        query = f"""
            SELECT r.export_id, r.note_key,
                (SELECT address FROM links WHERE key = coalesce(r.note_key, r.unit))
            FROM records r WHERE {where.text} ORDER BY r.rowid
        """
        return map(OnPlatform._make, self._rows(query, *where.values))

    def attributes_of(self, number: int | None) -> dict[int, list[Value]]:
        """Give the values of one set of attributes that pass the gate, by the id of their name."""
        query = f"SELECT name, value FROM attributes WHERE profile = ? AND {self.gate.test()}"
        values = defaultdict(list)
        for name, value in self._rows(query, number):
            values[name].append(value)
        return values

    def ticked_options(self) -> dict[int, list[Value]]:
        """List the values of each attribute of which a record may have several."""
        query = f"""
            SELECT DISTINCT name, value FROM attributes
            WHERE {self.gate.test()} AND +name IN (
                SELECT name FROM attributes WHERE {self.gate.test()}
                GROUP BY profile, name HAVING count(*) > 1
            )
            ORDER BY name, value
        """
        options = defaultdict(list)
        for name, value in self._rows(query):
            options[name].append(value)
        return options

    def labels_in_use(self) -> set[Label]:
        """Give every label that some record has."""
        numbers = self._values("SELECT DISTINCT labels FROM records WHERE labels > 0")
        return {label for number in numbers for label in self.label_set(number)}

    def has_value_in(self, column: str) -> bool:
        """Whether any record has a value in this column of `records`."""
        return bool(self._value(f"SELECT 1 FROM records WHERE {column} IS NOT NULL LIMIT 1"))

    def text_bytes(self, selection: Selection) -> int:
        where = self._where(selection)
        query = f"""
            SELECT total(length(CAST(refs.text AS BLOB)))
            FROM records r CROSS JOIN refs ON refs.unit = r.unit AND refs.ref = r.ref
            WHERE {where.text}
        """
        return int(self._value(query, *where.values))
