"""Turn a selection, and the fields to group by, into clauses on the table `records r`.

The clauses are plain SQL for SQLite 3.26. Of our own functions they call only `casefold`, which
the material's database defines, and the `FUNCTIONS`.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from voc_hooks.store.database import Database, Part
from voc_hooks.store.records.gate import AttributeGate
from voc_hooks.store.records.label_sets import FIRST_IN_BASE, UNCODED
from voc_hooks.store.records.selection import OF_LABELS, Condition, Field, Selection, Value
from voc_hooks.store.records.words import Word, has_case, has_whole_word, word_of
from voc_hooks.store.spellings import plain_value

# To add a field, give it its SQL here and name it in `selection.FIELDS`.
_OF_RECORDS = {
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
}
_OF_LABEL_SETS = {"theme": "theme", "stance": "stance", "by": "maker"}

_LAST_CHARACTER = "\U0010ffff"
_LARGEST_NUMBER = 1e308


@cache
def _iso_week(day: str | None) -> str | None:
    if not day:
        return None
    return date.fromisoformat(day).strftime("%G-W%V")


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "has_whole_word": has_whole_word,
    "iso_week": _iso_week,
    "plain_value": plain_value,
}


class Sql(NamedTuple):
    """A piece of SQL, with a value for each of its question marks."""

    text: str
    values: Sequence[object] = ()


class GroupKeys(NamedTuple):
    """What to group by, and the joins that bring it within reach."""

    columns: str
    joins: Sql


class Selecting(Part):
    """The base of the queries that take a selection."""

    gate = AttributeGate()

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._rows_by_texts: dict[tuple[str, ...], str] = {}

    def _where(self, selection: Selection) -> Sql:
        """Give the test that a record passes if it is selected."""
        tests = _field_tests(selection, self.gate)
        if selection.texts:
            rows = self._rows_with_any(selection.texts)
            tests.append(Sql("r.rowid IN (SELECT value FROM json_each(?))", [rows]))
        return _joined(" AND ", tests)

    def _rows_with_any(self, texts: tuple[str, ...]) -> str:
        """List in JSON the rows that have any of the words.

        One answer counts them several times, so the texts are searched only once.
        """
        if texts not in self._rows_by_texts:
            test = _joined(" OR ", [_word_test(word_of(text)) for text in texts])
            query = f"""
                SELECT json_group_array(rowid) FROM records
                WHERE (unit, ref) IN (SELECT unit, ref FROM refs WHERE {test.text})
            """
            self._rows_by_texts[texts] = self._value(query, *test.values)
        return self._rows_by_texts[texts]


def group_keys(selection: Selection, fields: Sequence[Field], gate: AttributeGate) -> GroupKeys:
    """Give a record one row for each of its values, and a row of NULL where it has none."""
    columns = []
    joins = []
    of_labels = []
    for field in fields:
        if isinstance(field, int):
            name = f"a{field}"
            columns.append(f"{name}.value")
            own = f"{name}.profile = r.profile AND {name}.name = {field}"
            joins.append(Sql(f"LEFT JOIN attributes {name} ON {own} AND {gate.test(name)}"))
        elif field in OF_LABELS:
            columns.append(f"l.{_OF_LABEL_SETS[field]}")
            of_labels.append(_OF_LABEL_SETS[field])
        else:
            columns.append(_OF_RECORDS[field])
    if of_labels:
        joins.insert(0, _labels_join(selection, of_labels))
    return GroupKeys(", ".join(columns), _joined(" ", joins))


def _field_tests(selection: Selection, gate: AttributeGate) -> list[Sql]:
    """Give the tests for all of a selection but its words."""
    tests = [_voice_test(selection.voice)]
    if selection.is_base:
        tests.append(Sql(f"r.labels >= {FIRST_IN_BASE}"))
    if selection.ids is not None:
        listed = json.dumps(selection.ids)
        tests.append(Sql("r.id IN (SELECT value FROM json_each(?))", [listed]))

    if _label_tests(selection):
        tests.append(_has_label(selection))
    for condition in selection.conditions:
        if isinstance(condition.field, int):
            tests.append(_attribute_test(condition, gate))
        elif condition.field not in OF_LABELS:
            tests.append(_range_test(_OF_RECORDS[condition.field], condition))
        elif condition.is_lacking:
            tests.append(_lacks_label(condition.field))
    return tests


def _labels_join(selection: Selection, columns: list[str]) -> Sql:
    """Join only the labels that were asked for: the stances of Price are not those of Smell."""
    test = _joined(" AND ", [Sql(f"{columns[0]} IS NOT NULL"), *_label_tests(selection)])
    labels = f"SELECT DISTINCT id, {', '.join(columns)} FROM label_sets WHERE {test.text}"
    return Sql(f"LEFT JOIN ({labels}) l ON l.id = r.labels", test.values)


def _voice_test(voice: str | None) -> Sql:
    if voice is None:
        return Sql("r.voice IS NOT NULL")  # A heading has no voice, and is no record.
    return Sql("r.voice = ?", [voice])


def _label_tests(selection: Selection) -> list[Sql]:
    """Give the tests on a row of `label_sets`, which one and the same label must pass."""
    tests = []
    for condition in selection.conditions:
        if condition.field in OF_LABELS and condition.low is not None:
            column = _OF_LABEL_SETS[str(condition.field)]
            tests.append(Sql(f"{column} = ?", [condition.low]))
    return tests


def _has_label(selection: Selection) -> Sql:
    test = _joined(" AND ", _label_tests(selection))
    in_sets = f"r.labels IN (SELECT id FROM label_sets WHERE {test.text})"
    if any(condition.field == "theme" for condition in selection.conditions):
        # Spelling this out lets SQLite use the index `coded_records`. That pays for a theme, and
        # not for a stance, which half of the records may have.
        return Sql(f"r.labels > 0 AND {in_sets}", test.values)
    return Sql(in_sets, test.values)


def _lacks_label(field: Field) -> Sql:
    if field == "stance":  # Noise has a label, and no stance.
        return Sql("r.labels NOT IN (SELECT id FROM label_sets WHERE stance IS NOT NULL)")
    return Sql(f"r.labels = {UNCODED}")


def _attribute_test(condition: Condition, gate: AttributeGate) -> Sql:
    profiles = f"SELECT profile FROM attributes WHERE name = {condition.field:d} AND {gate.test()}"
    if condition.is_lacking:
        return Sql(f"coalesce(r.profile, 0) NOT IN ({profiles})")
    wanted = condition.low
    if wanted == condition.high and isinstance(wanted, str):
        test = Sql("plain_value(CAST(value AS TEXT)) = ?", [plain_value(wanted)])
    else:
        test = _range_test("value", condition)
    return Sql(f"r.profile IN ({profiles} AND {test.text})", test.values)


def _range_test(column: str, condition: Condition) -> Sql:
    if condition.is_lacking:
        return Sql(f"{column} IS NULL")
    if condition.low == condition.high:
        return Sql(f"{column} = ?", [condition.low])
    return Sql(f"{column} BETWEEN ? AND ?", _closed_range(condition.low, condition.high))


def _closed_range(low: Value, high: Value) -> list[Value]:
    """Give a range both its ends. SQLite puts every text above every number, so none is open."""
    if isinstance(low, str) or isinstance(high, str):
        # The last character lets a range that ends at "2024-03" hold "2024-03-31".
        return [low or "", f"{high or ''}{_LAST_CHARACTER}"]
    if low is None:
        low = -_LARGEST_NUMBER
    if high is None:
        high = _LARGEST_NUMBER
    return [low, high]


def _word_test(word: Word) -> Sql:
    # Folding every text is slow, and a word that has no case is found without it.
    text = "casefold(text)" if has_case(word.folded) else "text"
    if "'" in word.folded:
        text = f"replace({text}, '’', '''')"
    if word.is_whole:
        both = f"(instr({text}, ?) AND has_whole_word({text}, ?))"
        return Sql(both, [word.folded, word.folded])
    return Sql(f"instr({text}, ?)", [word.folded])


def _joined(separator: str, parts: Iterable[Sql]) -> Sql:
    texts = []
    values: list[object] = []
    for part in parts:
        texts.append(part.text)
        values += part.values
    return Sql(separator.join(texts), values)
