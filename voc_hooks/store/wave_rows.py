"""The queries by which rows are given their waves."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from voc_hooks.store.database import Part


class ReadItem(NamedTuple):
    """What a record as it was read can be known again by."""

    item: int
    sheet: str | None
    number: int
    kind: str
    id: int | None
    slot: int | None
    text: str
    date: str | None
    person: int | None


class PlacedRecord(NamedTuple):
    row: int  # In the table of records.
    path: str
    sheet: str | None
    number: int
    kind: str
    wave: str


class WaveRows(Part):
    def items(self, source: int) -> Iterator[ReadItem]:
        query = """
            SELECT id, sheet, number, kind, identity, slot, text, date, person
            FROM items WHERE source = ? ORDER BY id
        """
        return map(ReadItem._make, self._rows(query, source))

    def records(self) -> Iterator[PlacedRecord]:
        query = "SELECT rowid, path, sheet, number, kind, wave FROM records"
        return map(PlacedRecord._make, self._rows(query))

    def set_waves(self, waves_of_rows: Iterable[tuple[str, int]]) -> None:
        self._run_many("UPDATE records SET wave = ? WHERE rowid = ?", waves_of_rows)

    def coded_ids(self, wave: str) -> list[int]:
        return self._values("SELECT id FROM records WHERE labels > 0 AND wave = ?", wave)


class FirstSaves(Part):
    """This one is of the task's database."""

    def of(self, records: list[int]) -> list[int]:
        """The time at which each of these records was first given a label."""
        query = """
            SELECT min(save) FROM labels
            WHERE record IN (SELECT value FROM json_each(?))
            GROUP BY record
        """
        return self._values(query, json.dumps(records))
