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
from voc_hooks.store.material import SPAM
from voc_hooks.store.records.gate import AttributeGate
from voc_hooks.store.records.label_sets import FIRST_IN_BASE, UNCODED
from voc_hooks.store.records.selection import (
    ALSO,
    OF_LABELS,
    SECOND_STANCE,
    Bands,
    Condition,
    Field,
    Key,
    Selection,
    Value,
)
from voc_hooks.store.records.words import Word, has_case, has_whole_word, word_of
from voc_hooks.store.spellings import plain_value
from voc_hooks.store.task_rows import NOISE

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
    "wave": "r.wave",
}
_OF_LABEL_SETS = {"theme": "theme", "stance": "stance", "by": "maker", "subject": "subject"}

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
    left_out: tuple[int, ...] = ()  # The ids of records that no selection has.

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._rows_by_texts: dict[tuple[str, ...], str] = {}

    def _where(self, selection: Selection) -> Sql:
        """Give the test that a record passes if it is selected."""
        tests = _field_tests(selection, self.gate)
        if self.left_out:
            test = "coalesce(r.id, -1) NOT IN (SELECT value FROM json_each(?))"
            tests.append(Sql(test, [json.dumps(self.left_out)]))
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


def group_keys(selection: Selection, fields: Sequence[Key], gate: AttributeGate) -> GroupKeys:
    """Give a record one row for each of its values, and a row of NULL where it has none."""
    columns = []
    joins = []
    of_labels = {}
    of_second = {}
    for position, key in enumerate(fields):
        name = f"k{position}"
        field = key.field if isinstance(key, Bands) else key
        if field in OF_LABELS:
            columns.append(f"l.{name}")
            of_labels[name] = key
        elif key == ALSO or field == SECOND_STANCE:
            columns.append(f"also.{name}")
            of_second[name] = key
        elif isinstance(key, Bands):
            columns.append(f"{name}.band")
            joins.append(_bands_join(name, [_record_test(each, gate) for each in key.conditions]))
        elif isinstance(field, int):
            columns.append(f"{name}.value")
            own = f"{name}.profile = r.profile AND {name}.name = {field}"
            joins.append(Sql(f"LEFT JOIN attributes {name} ON {own} AND {gate.test(name)}"))
        else:
            columns.append(_OF_RECORDS[field])
    if of_second:
        second = _second_label(selection)
        if ALSO in of_second.values() and any(each.field == ALSO for each in second):
            second = []  # The theme to group by is a further one, with a label of its own.
        joins.append(_labels_join("also", of_second, [_label_test(each) for each in second]))
    if of_labels:
        # Only the labels that were asked for count: the stances of Price are not those of Smell.
        joins.insert(0, _labels_join("l", of_labels, _label_tests(selection)))
    return GroupKeys(", ".join(columns), _joined(" ", joins))


def _field_tests(selection: Selection, gate: AttributeGate) -> list[Sql]:
    """Give the tests for all of a selection but its words."""
    tests = [_voice_test(selection)]
    if selection.is_base:
        tests.append(Sql(f"r.labels >= {FIRST_IN_BASE}"))
    if selection.ids is not None:
        listed = json.dumps(selection.ids)
        tests.append(Sql("r.id IN (SELECT value FROM json_each(?))", [listed]))

    if _label_tests(selection):
        tests.append(_has_label(selection))
    for condition in selection.conditions:
        if not _is_of_the_one_label(condition):
            tests.append(_record_test(condition, gate))
    second = _second_label(selection)
    if len(second) > 1:
        test = _joined(" AND ", map(_label_test, second))
        tests.append(Sql(f"r.labels IN (SELECT id FROM label_sets WHERE {test.text})", test.values))
    return tests


def _second_label(selection: Selection) -> list[Condition]:
    """Give the second theme and its stance, which one and the same label must have."""
    conditions = [each for each in selection.conditions if not each.is_lacking]
    themes = [each for each in conditions if each.field == ALSO and not each.is_negated]
    return themes[-1:] + [each for each in conditions if each.field == SECOND_STANCE]


def _record_test(condition: Condition, gate: AttributeGate) -> Sql:
    """Give the test of one condition on a record, whatever the other conditions are."""
    if condition.is_negated:
        lacking = Condition(condition.field, None, None)
        named = dict.fromkeys([lacking, *condition.alternatives()])
        test = _any_of([_record_test(each, gate) for each in named])
        return Sql(f"NOT coalesce({test.text}, 0)", test.values)
    if condition.others:
        return _any_of([_record_test(each, gate) for each in condition.alternatives()])
    if isinstance(condition.field, int):
        return _attribute_test(condition, gate)
    if condition.field in _OF_RECORDS:
        return _range_test(_OF_RECORDS[condition.field], condition)
    if condition.is_lacking:
        return _lacks_label(condition.field)
    test = _label_test(condition)
    return Sql(f"r.labels IN (SELECT id FROM label_sets WHERE {test.text})", test.values)


def _bands_join(name: str, tests: list[Sql]) -> Sql:
    """Give a row once for each test that it passes, with that test's position as `band`."""
    positions = [f"SELECT {band} AS band" for band in range(len(tests))]
    bands = f"({' UNION ALL '.join(positions)}) {name}"
    cases = [Sql(f"WHEN {band} THEN {test.text}", test.values) for band, test in enumerate(tests)]
    passes = _joined(" ", cases)
    return Sql(f"LEFT JOIN {bands} ON CASE {name}.band {passes.text} END", passes.values)


def _labels_join(name: str, keys: dict[str, Key], tests: list[Sql]) -> Sql:
    """Join the labels that pass the tests. `keys` has what to take of them, by its new name."""
    columns = []
    joins = []
    for called, key in keys.items():
        if isinstance(key, Bands):
            columns.append(f"{called}.band AS {called}")
            joins.append(_bands_join(called, [_label_test(each) for each in key.conditions]))
        else:
            columns.append(f"{_label_column(key)} AS {called}")
    source = _joined(" ", [Sql("label_sets"), *joins])
    test = _joined(" AND ", [Sql("1"), *tests])
    labels = f"SELECT DISTINCT id, {', '.join(columns)} FROM {source.text} WHERE {test.text}"
    values = [*source.values, *test.values]
    return Sql(f"LEFT JOIN ({labels}) {name} ON {name}.id = r.labels", values)


def _voice_test(selection: Selection) -> Sql:
    """A heading has no voice, and is no record. Spam is found only by its voice or its id."""
    if selection.voice is not None:
        return Sql("r.voice = ?", [selection.voice])
    if any(condition.field in ("voice", "id") for condition in selection.conditions):
        return Sql("r.voice IS NOT NULL")
    return Sql("r.voice != ?", [SPAM])


def _label_tests(selection: Selection) -> list[Sql]:
    """Give the tests on a row of `label_sets`, which one and the same label must pass."""
    return [_label_test(each) for each in selection.conditions if _is_of_the_one_label(each)]


def _is_of_the_one_label(condition: Condition) -> bool:
    if condition.field == "subject":  # A label may lack one, and still have a theme.
        return True
    return condition.field in OF_LABELS and not condition.is_lacking


def _label_test(condition: Condition) -> Sql:
    """Give the test of one condition on a row of `label_sets`."""
    column = _label_column(condition.field)
    values = [each.low for each in condition.alternatives() if each.low is not None]
    marks = ", ".join("?" * len(values))
    if condition.is_negated:
        has_another = f"{column} IS NOT NULL AND {column} NOT IN ({marks}) AND theme != ?"
        return Sql(has_another, [*values, NOISE])
    if column == "subject" and any(each.low is None for each in condition.alternatives()):
        return Sql(f"(subject IS NULL OR subject IN ({marks}))", values)
    return Sql(f"{column} IN ({marks})", values)


def _label_column(field: Field) -> str:
    if field == ALSO:
        return "theme"
    if field == SECOND_STANCE:
        return "stance"
    return _OF_LABEL_SETS[str(field)]


def _has_label(selection: Selection) -> Sql:
    test = _joined(" AND ", _label_tests(selection))
    in_sets = f"r.labels IN (SELECT id FROM label_sets WHERE {test.text})"
    if any(condition.field == "theme" for condition in selection.conditions):
        # Spelling this out lets SQLite use the index `coded_records`. That pays for a theme, and
        # not for a stance, which half of the records may have.
        return Sql(f"r.labels > 0 AND {in_sets}", test.values)
    return Sql(in_sets, test.values)


def _lacks_label(field: Field) -> Sql:
    if field in ("stance", SECOND_STANCE):  # Noise has a label, and no stance.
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


def _any_of(tests: list[Sql]) -> Sql:
    either = _joined(" OR ", tests)
    return Sql(f"({either.text})", either.values)


def _joined(separator: str, parts: Iterable[Sql]) -> Sql:
    texts = []
    values: list[object] = []
    for part in parts:
        texts.append(part.text)
        values += part.values
    return Sql(separator.join(texts), values)
