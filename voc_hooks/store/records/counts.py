"""Count the selected records, their people and their likes: in all, or in groups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from voc_hooks.store.records.selection import Field, Selection
from voc_hooks.store.records.selection_sql import Selecting, group_keys
from voc_hooks.store.records.words import Word, word_of

# Telling people apart is slow, so it is done only for the regulars, who have several records.
# Any other record is one person.
_COUNT = """
    count(*) AS records,
    count(DISTINCT r.regular) + count(*) - count(r.regular) AS people,
    CAST(total(r.likes) AS INTEGER) AS likes
"""

# A group's first record has the highest rank. Of two that are equal, the earlier row is first.
_RANKS = {
    None: "-r.rowid",
    "likes": "coalesce(r.likes, 0) * (1 << 32) - r.rowid",
    "date": "coalesce(CAST(julianday(r.date) AS INTEGER), 0) * (1 << 32) - r.rowid",
}


class Count(NamedTuple):
    records: int = 0
    people: int = 0
    likes: int = 0


class Group(NamedTuple):
    values: tuple[Any, ...]  # One for each field that was grouped by.
    figures: Count
    first: int  # The row of its first record, in the order that was asked for.


class RecordCounts(Selecting):
    def count(self, selection: Selection) -> Count:
        where = self._where(selection)
        rows = self._rows(f"SELECT {_COUNT} FROM records r WHERE {where.text}", *where.values)
        return Count(*next(rows))

    def size(self, selection: Selection) -> int:
        """Count the records alone, which is quicker."""
        where = self._where(selection)
        query = f"SELECT count(*) FROM records r WHERE {where.text}"
        return int(self._value(query, *where.values))

    def identified(self, selection: Selection) -> int:
        """Count the records that name their writer."""
        where = self._where(selection)
        query = f"SELECT count(r.person) FROM records r WHERE {where.text}"
        return int(self._value(query, *where.values))

    def rows_by_label(self, selection: Selection) -> int:
        """Count the rows of a table that has one for each label and for each uncoded record."""
        where = self._where(selection)
        query = f"""
            SELECT count(*)
            FROM records r LEFT JOIN label_sets l ON l.id = r.labels
            WHERE {where.text}
        """
        return int(self._value(query, *where.values))

    def groups(self, selection: Selection, *fields: Field, sort: str | None = None) -> list[Group]:
        """Count by the values of some fields.

        A record is in as many groups as it has values, and in the group of None if it has none.
        """
        where = self._where(selection)
        keys = group_keys(selection, fields)
        # SQLite takes the bare column `r.rowid` from the row that has the maximum.
        query = f"""
            SELECT {_COUNT}, max({_RANKS[sort]}), r.rowid, {keys.columns}
            FROM records r {keys.joins.text}
            WHERE {where.text}
            GROUP BY {keys.columns}
        """
        rows = self._rows(query, *keys.joins.values, *where.values)
        return [
            Group(tuple(values), Count(records, people, likes), first)
            for records, people, likes, _rank, first, *values in rows
        ]

    def sizes(self, selection: Selection, *fields: Field) -> dict[tuple[Any, ...], int]:
        """Count as `groups` does, but the records alone, which is quicker."""
        where = self._where(selection)
        keys = group_keys(selection, fields)
        query = f"""
            SELECT count(*), {keys.columns}
            FROM records r {keys.joins.text}
            WHERE {where.text}
            GROUP BY {keys.columns}
        """
        rows = self._rows(query, *keys.joins.values, *where.values)
        return {tuple(values): size for size, *values in rows}

    def observations(
        self, selection: Selection, field: Field
    ) -> Iterator[tuple[str, int, int, Any]]:
        """For a statistical test, give each record's unit, writer, set of labels and value.

        A record whose writer is unknown gets a number of its own.
        """
        where = self._where(selection)
        keys = group_keys(selection, [field])
        query = f"""
            SELECT r.unit, coalesce(r.person, r.id, r.rowid), r.labels, {keys.columns}
            FROM records r {keys.joins.text}
            WHERE {where.text}
        """
        return self._rows(query, *keys.joins.values, *where.values)

    def mentions(self, voice: str, terms: Sequence[Sequence[str]]) -> list[Count]:
        """Count `Selection(texts=term, voice=voice)` for each term, in one pass over the texts."""
        if not terms:
            return []
        tallies = [_TermTally([word_of(text) for text in term]) for term in terms]
        query = """
            SELECT text, regular, likes
            FROM records CROSS JOIN refs USING (unit, ref)
            WHERE voice = ?
        """
        for text, regular, likes in self._rows(query, voice):
            folded = text.casefold()
            for tally in tallies:
                for word in tally.words:
                    # The first test is the quick one, and nearly always settles it.
                    if word.folded in folded and word.is_in(folded):
                        tally.add(regular, likes)
                        break
        return [tally.count() for tally in tallies]


@dataclass(slots=True)
class _TermTally:
    """Adds up the records that mention one term, by the same rule as `_COUNT`."""

    words: list[Word]
    records: int = 0
    likes: int = 0
    regulars: set[int] = field(default_factory=set)
    other_people: int = 0

    def add(self, regular: int | None, likes: int | None) -> None:
        self.records += 1
        self.likes += likes or 0
        if regular is None:
            self.other_people += 1
        else:
            self.regulars.add(regular)

    def count(self) -> Count:
        return Count(self.records, len(self.regulars) + self.other_people, self.likes)
