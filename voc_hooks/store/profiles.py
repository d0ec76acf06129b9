"""What the material's database tells of some tables or conversations, for their profile."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from voc_hooks.store.material import MaterialStore

_TRIED = 5_000  # Records, among which the texts that may be the most repeated are looked for.
_CANDIDATES = 20


class Place(NamedTuple):
    """A table, or a file that has none."""

    source: int
    path: str
    sheet: str | None


class PlaceTotals(NamedTuple):
    """The sums of the customers' records."""

    records: int
    people: int
    with_person: int
    dated: int
    first_day: str | None
    last_day: str | None
    rated: int
    lowest: float | None
    highest: float | None
    likes: int | None


class Example(NamedTuple):
    """A record as it will be counted."""

    number: int
    text: str
    person: int | None
    date: str | None
    rating: str | float | None
    likes: int | None
    unit: str
    question: str | None


class Repeated(NamedTuple):
    text: str
    records: int
    people: int


class PlaceRecords:
    """The records that come from some places."""

    def __init__(self, material: MaterialStore, places: list[Place]) -> None:
        self._rows = material._rows
        self._values = material._values
        self._sources = json.dumps([[place.source, place.sheet] for place in places])
        paths = json.dumps([place.path for place in places])
        sheets = json.dumps([f"{place.path}/{place.sheet or ''}" for place in places])
        self._chosen = """
            path IN (SELECT value FROM json_each(?))
            AND path || '/' || coalesce(sheet, '') IN (SELECT value FROM json_each(?))
        """
        self._places: tuple[str, ...] = (paths, sheets)
        if all(place.sheet is None for place in places):
            # Joining two texts for each of a million records is slow, and here it tells nothing.
            self._chosen = "path IN (SELECT value FROM json_each(?)) AND sheet IS NULL"
            self._places = (paths,)

    def kinds_read(self) -> Counter[str]:
        """How many records of each kind the rows gave, before repeats were left out."""
        query = """
            SELECT kind, count(*)
            FROM json_each(?) AS place JOIN items ON source = json_extract(place.value, '$[0]')
            WHERE sheet IS json_extract(place.value, '$[1]') GROUP BY kind
        """
        return Counter(dict(self._rows(query, self._sources)))

    def kinds_placed(self) -> Counter[str]:
        """How many records of each kind are in units."""
        query = f"SELECT kind, count(*) FROM records WHERE {self._chosen} GROUP BY kind"
        return Counter(dict(self._rows(query, *self._places)))

    def totals(self) -> PlaceTotals:
        query = f"""
            SELECT count(*), count(DISTINCT person), count(person),
                count(date), min(date), max(date),
                count(stars), min(stars), max(stars), sum(likes)
            FROM (
                SELECT person, date, likes,
                    CASE WHEN typeof(rating) != 'text' THEN rating END AS stars
                FROM records WHERE {self._chosen} AND voice = 'customer'
            )
        """
        return PlaceTotals(*next(self._rows(query, *self._places)))

    def unit_count(self) -> int:
        """The units that hold any of the records, even if only the company's."""
        query = f"SELECT count(DISTINCT unit) FROM records WHERE {self._chosen}"
        count: int = self._values(query, *self._places)[0]
        return count

    def spread(self, kinds: tuple[str, ...]) -> list[int]:
        """Some thousands of the records of these kinds, evenly spread, by their rows."""
        query = f"""
            SELECT rowid FROM records
            WHERE {self._chosen} AND kind IN (SELECT value FROM json_each(?)) ORDER BY rowid
        """
        rows: list[int] = self._values(query, *self._places, json.dumps(kinds))
        return rows[:: 1 + len(rows) // _TRIED]

    def examples(self, rows: list[int]) -> list[Example]:
        query = """
            SELECT number, refs.text, person, date, rating, likes, unit,
                (SELECT text FROM names WHERE names.id = question)
            FROM records CROSS JOIN refs USING (unit, ref)
            WHERE records.rowid IN (SELECT value FROM json_each(?)) ORDER BY records.rowid
        """
        return [Example(*row) for row in self._rows(query, json.dumps(rows))]

    def most_repeated(self, examples: list[Example]) -> list[Repeated]:
        """Count, among all the records, the texts that come more than once among these."""
        counts = Counter(example.text for example in examples)
        candidates = [text for text, count in counts.most_common(_CANDIDATES) if count > 1]
        if not candidates:
            return []
        query = f"""
            SELECT text, count(*), count(DISTINCT person)
            FROM records CROSS JOIN refs USING (unit, ref)
            WHERE {self._chosen} AND voice = 'customer' AND (+unit, +ref) IN (
                SELECT unit, ref FROM refs WHERE text IN (SELECT value FROM json_each(?))
            )
            GROUP BY text ORDER BY count(*) DESC, text
        """
        found = self._rows(query, *self._places, json.dumps(candidates))
        return [Repeated(*row) for row in found]


def spoken_records(material: MaterialStore) -> Iterator[tuple[str, str | None, int, str, str, str]]:
    """The path, sheet, row, kind, voice and opening words of every record in a unit."""
    query = """
        SELECT path, sheet, number, kind, voice, substr(refs.text, 1, 200)
        FROM records CROSS JOIN refs USING (unit, ref) ORDER BY records.rowid
    """
    yield from material._rows(query)
