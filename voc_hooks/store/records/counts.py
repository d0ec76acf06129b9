"""Count the selected records, their people and their likes: in all, or in groups."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from voc_hooks.store.label import Label
from voc_hooks.store.records.label_sets import LabelSets
from voc_hooks.store.records.selection import Field, Key, Selection
from voc_hooks.store.records.selection_sql import Selecting, group_keys
from voc_hooks.store.records.subtotals import Count, Subtotal
from voc_hooks.store.records.words import Word, fold, word_of

_TEXTS_AT_ONCE = 1_000

# Telling people apart is slow, so it is done only for the regulars, who have several records.
# Any other record is one person.
_COUNT = """
    count(*) AS records,
    count(DISTINCT {regular}) + count(*) - count({regular}) AS people,
    CAST(total(r.likes) AS INTEGER) AS likes
"""

# A group's first record has the highest rank. Of two that are equal, the earlier row is first.
_RANKS = {
    None: "-r.rowid",
    "likes": "coalesce(r.likes, 0) * (1 << 32) - r.rowid",
    "date": "coalesce(CAST(julianday(r.date) AS INTEGER), 0) * (1 << 32) - r.rowid",
}


class Group(NamedTuple):
    values: tuple[Any, ...]  # One for each field that was grouped by.
    figures: Count
    first: int  # The row of its first record, in the order that was asked for.


class LabelGroup(NamedTuple):
    """The records that have the same labels, and the same value in one field."""

    value: Any
    labels: tuple[Label, ...]
    subtotal: Subtotal
    best_liked: int  # The row of that record.
    rank: int  # Of that record. Among several groups, the best liked of all has the highest.


class RecordCounts(Selecting, LabelSets):
    # A sample that has only some of each person's records can give no share of people. Each record
    # then counts as one, as it does in material that names nobody.
    is_by_record = False

    @property
    def _regular(self) -> str:
        """The SQL for a record's writer, where that is someone with several records."""
        return "NULL" if self.is_by_record else "r.regular"

    def count(self, selection: Selection) -> Count:
        where = self._where(selection)
        columns = _COUNT.format(regular=self._regular)
        rows = self._rows(f"SELECT {columns} FROM records r WHERE {where.text}", *where.values)
        return Count(*next(rows))

    def writers(self, selection: Selection) -> int:
        """Count the people who wrote the records, even where shares go by record."""
        where = self._where(selection)
        columns = _COUNT.format(regular="r.regular")
        query = f"SELECT people FROM (SELECT {columns} FROM records r WHERE {where.text})"
        return int(self._value(query, *where.values))

    def has_regulars(self) -> bool:
        """Whether any customer has several records."""
        query = """
            SELECT 1 FROM records WHERE voice = 'customer' AND regular IS NOT NULL
            GROUP BY regular HAVING count(*) > 1 LIMIT 1
        """
        return bool(self._value(query))

    def coded_by_regular(self, selection: Selection) -> dict[int, int]:
        """Count the selected records that are coded, for each person who has several records."""
        where = self._where(selection)
        query = f"""
            SELECT r.regular, count(*) FROM records r
            WHERE r.labels > 0 AND r.regular IS NOT NULL AND {where.text}
            GROUP BY r.regular
        """
        return dict(self._rows(query, *where.values))

    def size_among(self, selection: Selection, rows: Sequence[int]) -> int:
        """Count the selected records that are in these rows."""
        where = self._where(selection)
        query = f"""
            SELECT count(*) FROM records r
            WHERE r.rowid IN (SELECT value FROM json_each(?)) AND {where.text}
        """
        return int(self._value(query, json.dumps(rows), *where.values))

    def size(self, selection: Selection) -> int:
        """Count the records alone, which is quicker."""
        where = self._where(selection)
        query = f"SELECT count(*) FROM records r WHERE {where.text}"
        return int(self._value(query, *where.values))

    def has_any(self, selection: Selection) -> bool:
        where = self._where(selection)
        return bool(
            self._value(f"SELECT 1 FROM records r WHERE {where.text} LIMIT 1", *where.values)
        )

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

    def groups(self, selection: Selection, *fields: Key, sort: str | None = None) -> list[Group]:
        """Count by the values of some fields.

        A record is in as many groups as it has values, and in the group of None if it has none.
        """
        where = self._where(selection)
        keys = group_keys(selection, fields, self.gate)
        # SQLite takes the bare column `r.rowid` from the row that has the maximum.
        query = f"""
            SELECT
                {_COUNT.format(regular=self._regular)},
                max({_RANKS[sort]}), r.rowid, {keys.columns}
            FROM records r {keys.joins.text}
            WHERE {where.text}
            GROUP BY {keys.columns}
        """
        rows = self._rows(query, *keys.joins.values, *where.values)
        return [
            Group(tuple(values), Count(records, people, likes), first)
            for records, people, likes, _rank, first, *values in rows
        ]

    def label_groups(self, selection: Selection, field: Field) -> Iterator[LabelGroup]:
        """Count by a field that is not of labels, and by set of labels, in the order of the values.

        Adding these up gives the whole, each theme and each stance, where `groups` would go
        through the records once for each.
        """
        where = self._where(selection)
        keys = group_keys(selection, [field], self.gate)
        query = f"""
            SELECT
                {keys.columns}, r.labels,
                count(*), CAST(total(r.likes) AS INTEGER), group_concat({self._regular}),
                max({_RANKS["likes"]}), r.rowid
            FROM records r {keys.joins.text}
            WHERE {where.text}
            GROUP BY {keys.columns}, r.labels
        """
        rows = self._rows(query, *keys.joins.values, *where.values)
        for value, label_set, records, likes, listed, rank, row in rows:
            labels = self.label_set(label_set)
            regulars = listed.split(",") if listed else []
            subtotal = Subtotal(records, likes, map(int, regulars))
            yield LabelGroup(value, labels, subtotal, best_liked=row, rank=rank)

    def sizes(self, selection: Selection, *fields: Key) -> dict[tuple[Any, ...], int]:
        """Count as `groups` does, but the records alone, which is quicker."""
        where = self._where(selection)
        keys = group_keys(selection, fields, self.gate)
        query = f"""
            SELECT count(*), {keys.columns}
            FROM records r {keys.joins.text}
            WHERE {where.text}
            GROUP BY {keys.columns}
        """
        rows = self._rows(query, *keys.joins.values, *where.values)
        return {tuple(values): size for size, *values in rows}

    def some_units(self, selection: Selection) -> list[str]:
        """Give two of the units that have selected records, or as many as there are."""
        where = self._where(selection)
        query = f"SELECT DISTINCT r.unit FROM records r WHERE {where.text} LIMIT 2"
        return self._values(query, *where.values)

    def origins(
        self, selection: Selection, fields: Sequence[Key], by_writer: Collection[str], most: int
    ) -> dict[tuple[Any, ...], Counter[str | int]]:
        """For a statistical test, count each group's records by the unit that they are in.

        Those of the units in `by_writer` go by their writer instead, as a number below `most`.
        """
        where = self._where(selection)
        keys = group_keys(selection, fields, self.gate)
        origins = f"""
            json_group_array(CASE
                WHEN r.unit IN (SELECT value FROM json_each(?))
                THEN abs(coalesce(r.person, r.id, r.rowid) % {most:d})
                ELSE r.unit
            END)
        """
        query = f"SELECT {origins} FROM records r WHERE {where.text}"
        if fields:
            query = f"""
                SELECT {origins}, {keys.columns}
                FROM records r {keys.joins.text}
                WHERE {where.text}
                GROUP BY {keys.columns}
            """
        rows = self._rows(query, json.dumps(list(by_writer)), *keys.joins.values, *where.values)
        return {tuple(values): Counter(json.loads(listed)) for listed, *values in rows}

    def observations(
        self, selection: Selection, field: Field
    ) -> Iterator[tuple[str, int, int, Any]]:
        """For a statistical test, give each record's unit, writer, set of labels and value.

        A record whose writer is unknown gets a number of its own.
        """
        where = self._where(selection)
        keys = group_keys(selection, [field], self.gate)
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
        words_of_terms = [[word_of(text) for text in term] for term in terms]
        every_word = {word for words in words_of_terms for word in words}
        subtotals = [Subtotal() for _ in terms]
        query = f"""
            SELECT text, {self._regular}, likes
            FROM records r CROSS JOIN refs USING (unit, ref)
            WHERE voice = ?
        """
        rows = self._rows(query, voice)
        while part := list(islice(rows, _TEXTS_AT_ONCE)):
            batch = _Batch(part, every_word)
            for words, subtotal in zip(words_of_terms, subtotals, strict=True):
                subtotal.add(batch.with_any(words))
        return [subtotal.count() for subtotal in subtotals]


class _Batch:
    """Some records, searched for one word at a time, which is quicker than record by record."""

    def __init__(self, rows: list[Any], words: set[Word]) -> None:
        texts, self._regulars, self._likes = zip(*rows, strict=True)
        folded = [fold(text) for text in texts]
        self._positions = {word: word.positions_among(folded) for word in words}

    def with_any(self, words: list[Word]) -> Subtotal:
        found: set[int] = set()
        for word in words:
            found.update(self._positions[word])
        likes = sum([self._likes[each] or 0 for each in found])
        regulars = [self._regulars[each] for each in found if self._regulars[each] is not None]
        return Subtotal(len(found), likes, regulars)
