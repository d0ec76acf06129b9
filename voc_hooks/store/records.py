"""The one place where records are counted: for a query, for the digest and for the report.

Each record carries the number of its set of labels in force, so that no count has to join a million labels.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from voc_hooks.store.database import Part
from voc_hooks.store.label import Label
from voc_hooks.store.material import COPY, CUSTOMER, MaterialStore
from voc_hooks.store.task_rows import MODEL, NOISE, PERSON

Value = str | int | float | None
Field = str | int  # One of `FIELDS`, or the id of an attribute's name.

UNCODED = 0
NOISE_SETS = {MODEL: 1, PERSON: 2}
FIRST_IN_BASE = 3
CLUSTERS = 100  # Of notes, and as many of writers.

_COLUMNS = {
    "unit": "r.unit",
    "file": "r.path",
    "question": "(SELECT text FROM names WHERE id = r.question)",
    "rating": "r.rating",
    "voice": "r.voice",
    "year": "substr(r.date, 1, 4)",
    "month": "substr(r.date, 1, 7)",
    "week": "iso_week(r.date)",
    "day": "r.date",
    "keyword": "(SELECT keyword FROM packs WHERE unit = r.unit)",
    "likes": "r.likes",
    "id": "r.id",
    "kind": "r.kind",
    "cluster": f"coalesce(cluster_of(r.unit), {CLUSTERS} + coalesce(r.person, r.id, r.rowid) % {CLUSTERS})",
}
OF_LABELS = ("theme", "stance", "by")
OF_TIME = ("year", "month", "week", "day")
FIELDS = tuple(field for field in (*OF_LABELS, *_COLUMNS) if field not in ("kind", "cluster"))

_OF_SETS = {"theme": "theme", "stance": "stance", "by": "maker"}
_ORDERS = {None: "r.rowid", "likes": "r.likes DESC, r.rowid", "date": "r.date DESC, r.rowid"}
# Telling people apart is slow, so it is done only for the regulars. Any other record is one person.
_FIGURES = "count(*), count(DISTINCT r.regular) + count(*) - count(r.regular), CAST(total(r.likes) AS INTEGER)"


class Condition(NamedTuple):
    """The field lies between two values, either of which may be open. With neither, the record lacks the field."""

    field: Field
    low: Value
    high: Value


@dataclass(frozen=True)
class Selection:
    conditions: tuple[
        Condition, ...
    ] = ()  # All of them. Those on labels must hold for one and the same label.
    texts: tuple[str, ...] = ()  # Any of them. One in double quotes is a whole word.
    voice: str | None = CUSTOMER  # None is any.
    is_base: bool = False  # Only what was coded, less noise.
    has_noise: bool = True

    def where(self, field: Field, value: Value) -> "Selection":
        return replace(self, conditions=(*self.conditions, Condition(field, value, value)))

    def base(self) -> "Selection":
        """What a share of this is taken of: the same segment, whatever its labels and words."""
        segment = (
            each for each in self.conditions if each.field not in (*OF_LABELS, "voice", "id")
        )
        return Selection(tuple(segment), is_base=True)

    def is_within_base(self) -> bool:
        """Whether every selected record is in the base, so that they are a share of it."""
        if self.voice != CUSTOMER:
            return False
        if self.is_base:
            return True
        labels = [each.low for each in self.conditions if each.field in ("theme", "stance")]
        return bool(labels) and None not in labels and NOISE not in labels


class Count(NamedTuple):
    records: int = 0
    people: int = 0
    likes: int = 0


class Group(NamedTuple):
    values: tuple[Any, ...]
    figures: Count
    first: int  # The row of its first record, in the order that was asked for.


@dataclass(slots=True)
class Record:
    row: int
    id: int | None
    unit: str
    ref: int
    text: str
    kind: str
    voice: str
    person: int | None
    likes: int | None
    date: str | None
    rating: Value
    question: str | None
    path: str
    sheet: str | None
    number: int
    time: str | None
    profile: int | None  # Of its attributes.
    regular: int | None  # Its person, where they have other records.
    labels: tuple[Label, ...]

    @property
    def stances(self) -> dict[str, str]:
        return {label.theme: label.stance or "neutral" for label in self.labels}


class RecordStore(Part):
    def __init__(self, material: MaterialStore) -> None:
        super().__init__(material)
        material.define("iso_week", _iso_week)
        self._clusters: dict[str, int] = {}
        material.define("cluster_of", self._clusters.get)
        self._run("PRAGMA threads = 2")  # For sorting.
        self._labels = cache(self._label_set)

    def count(self, selection: Selection) -> Count:
        condition, values = _condition(selection)
        return Count(
            *next(self._rows(f"SELECT {_FIGURES} FROM records r WHERE {condition}", *values))
        )

    def size(self, selection: Selection) -> int:
        condition, values = _condition(selection)
        return int(self._value(f"SELECT count(*) FROM records r WHERE {condition}", *values))

    def rows_by_label(self, selection: Selection) -> int:
        """As many as there are with a row for each label, and for each record that has none."""
        condition, values = _condition(selection)
        labelled = "records r LEFT JOIN label_sets l ON l.id = r.labels"
        return int(self._value(f"SELECT count(*) FROM {labelled} WHERE {condition}", *values))

    def mentions(self, voice: str, terms: Sequence[Sequence[str]]) -> list[Count]:
        """For each term, the count of `Selection(texts=term, voice=voice)`. One pass does for all."""
        if not terms:
            return []
        tests, patterns = zip(*(_holding_any(term, "lowered") for term in terms), strict=True)
        apart = "LIMIT -1 OFFSET 0"  # Or SQLite merges the subquery into its parent, and repeats its work.
        own = "records CROSS JOIN refs USING (unit, ref) WHERE voice = ?"
        texts = f"SELECT regular, likes, text, lower(text) AS lowered FROM {own} {apart}"
        flags = ", ".join(
            f"CASE WHEN {test} THEN 1 END AS has{number}" for number, test in enumerate(tests)
        )
        figures = (
            re.sub(r"\w+\([^()]+\)", rf"\g<0> FILTER (WHERE has{n})", _FIGURES)
            for n in range(len(terms))
        )
        query = f"SELECT {', '.join(figures)} FROM (SELECT regular, likes, {flags} FROM ({texts}) {apart}) r"
        row = next(self._rows(query, *chain.from_iterable(patterns), voice))
        return [Count(*row[first : first + 3]) for first in range(0, len(row), 3)]

    def groups(self, selection: Selection, *fields: Field, sort: str | None = None) -> list[Group]:
        """A record is in as many groups as it has values, and in the group of None where it has none."""
        (joins, keys, bound), (condition, values) = (
            _grouping(selection, fields),
            _condition(selection),
        )
        # SQLite takes a bare column from the row that has the maximum.
        best = {None: "-r.rowid", "likes": "coalesce(r.likes, 0)", "date": "coalesce(r.date, '')"}[
            sort
        ]
        query = f"SELECT {_FIGURES}, max({best}), r.rowid, {keys} FROM records r {joins} WHERE {condition}"
        rows = self._rows(f"{query} GROUP BY {keys}", *bound, *values)
        return [Group(row[5:], Count(*row[:3]), row[4]) for row in rows]

    def sizes(self, selection: Selection, *fields: Field) -> dict[tuple[Any, ...], int]:
        """As `groups`, with the records alone."""
        return {row[1:]: row[0] for row in self._sizes(selection, fields)}

    def clustered(
        self, selection: Selection, clusters: Mapping[str, int], *fields: Field
    ) -> Iterator[tuple[Any, ...]]:
        """The size of each group, its cluster and its values. A unit with no cluster is spread over some by writer."""
        self._clusters.clear()
        self._clusters.update(clusters)
        return self._sizes(selection, ("cluster", *fields))

    def records(
        self, selection: Selection, sort: str | None = None, limit: int = -1, offset: int = 0
    ) -> Iterator[Record]:
        condition, values = _condition(selection)
        if limit < 0:
            return self._records(f"{condition} ORDER BY {_ORDERS[sort]}", *values)
        query = f"SELECT r.rowid FROM records r WHERE {condition} ORDER BY {_ORDERS[sort]} LIMIT ? OFFSET ?"
        return iter(self.at(self._values(query, *values, limit, offset)))

    def at(self, rows: Sequence[int]) -> list[Record]:
        found = {
            each.row: each
            for each in self._records(
                "r.rowid IN (SELECT value FROM json_each(?))", json.dumps(rows)
            )
        }
        return [found[row] for row in rows]

    def at_refs(self, unit: str, refs: Iterable[int]) -> Iterator[Record]:
        among = "r.ref IN (SELECT value FROM json_each(?))"
        return self._records(
            f"r.unit = ? AND {among} AND r.voice IS NOT NULL", unit, json.dumps(list(refs))
        )

    def texts(self, least_length: int) -> Iterator[tuple[str, int, str]]:
        """Each with its unit and ref."""
        return self._rows(
            "SELECT unit, ref, text FROM refs WHERE place IS NOT NULL AND variant != ? AND length(text) >= ?",
            COPY,
            least_length,
        )

    def evidence_texts(self, part: str = "") -> Iterator[str]:
        """All that may be quoted, which the company's and the interviewer's words may not."""
        replies = "SELECT unit, ref FROM records WHERE kind = 'reply'"
        query = f"SELECT text FROM refs WHERE instr(text, ?) AND place IS NOT NULL AND (unit, ref) NOT IN ({replies})"
        return (text for (text,) in self._rows(query, part))

    def identified(self, selection: Selection) -> int:
        """How many of the records name their writer."""
        condition, values = _condition(selection)
        return int(self._value(f"SELECT count(r.person) FROM records r WHERE {condition}", *values))

    def attribute_names(self) -> dict[str, int]:
        return dict(
            self._rows(
                "SELECT text, id FROM names WHERE id IN (SELECT name FROM attributes) ORDER BY id"
            )
        )

    def attribute_variety(self) -> dict[int, int]:
        """How many values each has."""
        return dict(self._rows("SELECT name, count(DISTINCT value) FROM attributes GROUP BY name"))

    def attributes_of(self, profiles: Iterable[int]) -> Iterator[tuple[int, int, Value]]:
        """Profile, name and value."""
        query = "SELECT profile, name, value FROM attributes WHERE profile IN (SELECT value FROM json_each(?))"
        return self._rows(query, json.dumps(list(profiles)))

    def batches(self) -> set[str]:
        """The units that were cut from a table by size alone, so that their records have nothing else in common."""
        cut = "SELECT DISTINCT value FROM batches, json_each(batches.json)"
        return set(
            self._values(
                f"SELECT DISTINCT unit FROM records WHERE unit IN ({cut}) AND kind = 'record'"
            )
        )

    def missing_replies(self) -> int:
        """Those that comments declare, and the export lacks."""
        declared = "SELECT record, max(replies) AS said FROM items WHERE replies > 0 GROUP BY coalesce(record, id)"
        found = "SELECT parent, count(DISTINCT coalesce(record, id)) AS seen FROM items WHERE parent > '' GROUP BY 1"
        query = f"SELECT total(max(0, said - coalesce(seen, 0))) FROM ({declared}) LEFT JOIN ({found}) ON parent = record"  # noqa: E501
        return int(self._value(query))

    def comments_with_pictures(self) -> int:
        query = (
            "SELECT count(DISTINCT identity) FROM items WHERE kind = 'record' AND extra IS NOT NULL"
        )
        return int(self._value(query))

    # The labels in force, as `analysis.counting` copies them from the task

    def label_sets(self) -> dict[tuple[Label, ...], int]:
        return {
            self._label_set(number): number
            for number in self._values("SELECT DISTINCT id FROM label_sets")
        }

    def add_label_set(self, number: int, labels: Iterable[Label]) -> None:
        self._run_many(
            "REPLACE INTO label_sets VALUES (?, ?, ?, ?)",
            ((number, label.theme, label.stance, label.by) for label in labels),
        )

    def unlabelled_units(self) -> set[str]:
        return set(self._values("SELECT unit FROM packs WHERE NOT is_labelled"))

    def set_labels(self, sets_by_row: dict[int, int]) -> None:
        self._run_many(
            "UPDATE records SET labels = ?2 WHERE rowid = ?1 AND labels != ?2", sets_by_row.items()
        )

    def mark_regulars(self) -> None:
        """The people with more than one record."""
        regulars = "SELECT person FROM records GROUP BY person HAVING count(*) > 1"
        self._run(
            f"UPDATE records SET regular = person WHERE regular IS NULL AND person IN ({regulars})"
        )

    def mark_labelled(self) -> None:
        self._run("UPDATE packs SET is_labelled = 1 WHERE NOT is_labelled")

    def has_comments(self) -> bool:
        return bool(
            self._value("SELECT 1 FROM records WHERE kind IN ('record', 'paragraph', 'author')")
        )

    def set_voice_of_notes(self, voice: str) -> None:
        self._run("UPDATE records SET voice = ?1 WHERE kind = 'note' AND voice != ?1", voice)

    def _sizes(self, selection: Selection, fields: Sequence[Field]) -> Iterator[tuple[Any, ...]]:
        (joins, keys, bound), (condition, values) = (
            _grouping(selection, fields),
            _condition(selection),
        )
        query = f"SELECT count(*), {keys} FROM records r {joins} WHERE {condition} GROUP BY {keys}"
        return self._rows(query, *bound, *values)

    def _records(self, condition: str, *values: object) -> Iterator[Record]:
        columns = (
            f"r.rowid, r.id, r.unit, r.ref, t.text, kind, voice, person, likes, date, rating, {_COLUMNS['question']},"
            " path, sheet, number, time, profile, regular, labels"
        )
        query = f"SELECT {columns} FROM records r CROSS JOIN refs t ON t.unit = r.unit AND t.ref = r.ref"
        for row in self._rows(f"{query} WHERE {condition}", *values):
            yield Record(*row[:-1] + (self._labels(row[-1]),))  # noqa: RUF005

    def _label_set(self, number: int) -> tuple[Label, ...]:
        rows = self._rows("SELECT theme, stance, maker FROM label_sets WHERE id = ?", number)
        return tuple(sorted(Label(*row) for row in rows))


def _condition(selection: Selection) -> tuple[str, list[object]]:
    parts = ["r.voice = ?" if selection.voice else "r.voice IS NOT ?"]
    values: list[object] = [selection.voice]
    if selection.is_base:
        parts.append(f"r.labels >= {FIRST_IN_BASE}")
    elif not selection.has_noise:
        parts.append(f"r.labels NOT IN {tuple(NOISE_SETS.values())}")
    of_label, bound = _of_label(selection)
    if of_label:
        parts.append(f"r.labels IN (SELECT id FROM label_sets WHERE {of_label})")
        values += bound
    for field, low, high in selection.conditions:
        is_lacking = low is None and high is None
        if isinstance(field, int):
            test, bound = ("1", []) if is_lacking else _between("value", low, high)
            profiles = f"SELECT profile FROM attributes WHERE name = {field:d} AND {test}"
            parts.append(f"coalesce(r.profile, 0) {'NOT IN' if is_lacking else 'IN'} ({profiles})")
        elif field not in OF_LABELS:
            test, bound = _between(_COLUMNS[field], low, high)
            parts.append(test)
        elif is_lacking:
            bound = []
            parts.append(
                f"r.labels NOT IN (SELECT id FROM label_sets WHERE {_OF_SETS[field]} IS NOT NULL)"
            )
        else:
            continue
        values += bound
    if selection.texts:
        test, patterns = _holding_any(selection.texts)
        parts.append(f"(r.unit, r.ref) IN (SELECT unit, ref FROM refs WHERE {test})")
        values += patterns
    return " AND ".join(parts), values


def _holding_any(texts: Sequence[str], lowered: str = "lower(text)") -> tuple[str, list[str]]:
    tests, patterns = zip(*(_holding(text, lowered) for text in texts), strict=True)
    return " OR ".join(tests), list(chain.from_iterable(patterns))


def _holding(text: str, lowered: str) -> tuple[str, list[str]]:
    """A substring search, since full-text indexes miss Chinese words of two characters."""
    haystack = lowered if text.lower() != text.upper() else "text"
    if not (quoted := re.fullmatch('"([^"]+)"', text)):
        return f"instr({haystack}, lower(?))", [text]
    word = quoted[1]  # No Latin letter may carry on from one of its own, but for the s of a plural.
    start, end = (
        "[^a-z]" if re.match("[A-Za-z]", letter) else "" for letter in (word[0], word[-1])
    )
    plain = re.sub(r"[*?\[]", r"[\g<0>]", word)
    is_whole = f"' ' || {haystack} || ' ' GLOB lower(?)"
    patterns = [f"*{start}{plain}{plural}{end}*" for plural in ("", "s")]
    return f"(instr({haystack}, lower(?)) AND ({is_whole} OR {is_whole}))", [word, *patterns]


def _of_label(selection: Selection) -> tuple[str, list[object]]:
    given = [
        each for each in selection.conditions if each.field in OF_LABELS and each.low is not None
    ]
    return " AND ".join(f"{_OF_SETS[str(each.field)]} = ?" for each in given), [
        each.low for each in given
    ]


def _between(column: str, low: Value, high: Value) -> tuple[str, list[object]]:
    if low == high:
        if low is None:
            return f"{column} IS NULL", []
        return f"{column} = ?" + (" COLLATE NOCASE" if column == "value" else ""), [low]
    # SQLite puts every text above every number, so an open range of numbers needs an end.
    if isinstance(low, str) or isinstance(high, str):
        return f"{column} BETWEEN ? AND ?", [low or "", f"{high or ''}\U0010ffff"]
    return f"{column} BETWEEN ? AND ?", [
        -1e308 if low is None else low,
        1e308 if high is None else high,
    ]


def _grouping(selection: Selection, fields: Sequence[Field]) -> tuple[str, str, list[object]]:
    joins, keys = [], []
    bound: list[object] = []
    if columns := [_OF_SETS[str(field)] for field in fields if field in OF_LABELS]:
        of_label, bound = _of_label(selection)
        known = " AND ".join(f"{column} IS NOT NULL" for column in columns[:1])
        sets = f"SELECT DISTINCT id, {', '.join(columns)} FROM label_sets WHERE {of_label or 1} AND {known}"
        joins.append(f"LEFT JOIN ({sets}) l ON l.id = r.labels")
    for field in fields:
        if isinstance(field, int):
            joins.append(
                f"LEFT JOIN attributes a{field} ON a{field}.profile = r.profile AND a{field}.name = {field}"
            )
            keys.append(f"a{field}.value")
        else:
            keys.append(f"l.{_OF_SETS[field]}" if field in OF_LABELS else _COLUMNS[field])
    return " ".join(joins), ", ".join(keys), bound


@cache
def _iso_week(day: str | None) -> str | None:
    return date.fromisoformat(day).strftime("%G-W%V") if day else None
