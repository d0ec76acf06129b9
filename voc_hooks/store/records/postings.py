"""Who wrote what on which day. `analysis.bursts` may go through a million of these."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from voc_hooks.store.database import Part
from voc_hooks.store.material import CUSTOMER

_POSTINGS = """
    SELECT r.rowid, r.person, r.date, refs.text, r.path, r.sheet, r.number
    FROM records r CROSS JOIN refs ON refs.unit = r.unit AND refs.ref = r.ref
    WHERE r.voice = ? AND r.person IS NOT NULL AND r.date IS NOT NULL AND length(refs.text) >= ?
"""


class Posting(NamedTuple):
    row: int
    person: int
    date: str
    text: str
    path: str
    sheet: str | None
    number: int

    @property
    def origin(self) -> tuple[str, str | None, int]:
        return self.path, self.sheet, self.number


class Postings(Part):
    def postings_of_regulars(self, least_length: int) -> Iterator[Posting]:
        """Give the records of the people who have several, by person and then by day."""
        query = f"{_POSTINGS} AND r.regular IS NOT NULL ORDER BY r.person, r.date, r.rowid"
        return map(Posting._make, self._rows(query, CUSTOMER, least_length))

    def postings_on(self, days: list[str], least_length: int) -> Iterator[Posting]:
        query = f"{_POSTINGS} AND r.date IN (SELECT value FROM json_each(?))"
        return map(Posting._make, self._rows(query, CUSTOMER, least_length, json.dumps(days)))
