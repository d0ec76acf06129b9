"""Whether a set of labels meets a selection's conditions on labels.

store/records/selection_sql.py asks the same of the labels in force. A checked row has two other
sets, the model's and the person's, which no table holds. A test keeps the two modules alike.
"""

from collections.abc import Collection
from dataclasses import replace

from voc_hooks.analysis.counting import STANCES
from voc_hooks.store.label import Label
from voc_hooks.store.records import ALSO, SECOND_STANCE, Condition, Selection
from voc_hooks.store.task_rows import NOISE

_OF_ONE_LABEL = ("theme", "stance", "subject")
_OF_LABELS = (*_OF_ONE_LABEL, ALSO, SECOND_STANCE)
# A set has no order, so the theme that a second stance is of is named again, under this field.
_SECOND_THEME = "second_theme"
_AS_OF_ONE_LABEL: dict[str | int, str] = {_SECOND_THEME: "theme", SECOND_STANCE: "stance"}

LabelConditions = frozenset[Condition]


def label_conditions(selection: Selection) -> LabelConditions:
    conditions = [each for each in selection.conditions if each.field in _OF_LABELS]
    seconds = [each for each in conditions if each.field == ALSO and not each.is_negated]
    if seconds and any(each.field == SECOND_STANCE for each in conditions):
        conditions.append(seconds[-1]._replace(field=_SECOND_THEME))
    return frozenset(conditions)


def without_labels(selection: Selection) -> Selection:
    """The records that the selection could have, if they had other labels."""
    others = tuple(each for each in selection.conditions if each.field not in _OF_LABELS)
    return replace(selection, conditions=others, is_base=False)


def meets(labels: Collection[Label], conditions: LabelConditions) -> bool:
    """Whether a record with these labels is in the base, and is selected by the conditions."""
    if not labels or any(label.theme == NOISE for label in labels):
        return False
    for second in (each for each in conditions if each.field == ALSO):
        is_named = any(label.theme in values_of(second) for label in labels)
        if is_named == second.is_negated:
            return False
    of_first = [each for each in conditions if each.field in _OF_ONE_LABEL]
    of_second = [
        each._replace(field=_AS_OF_ONE_LABEL[each.field])
        for each in conditions
        if each.field in _AS_OF_ONE_LABEL
    ]
    return _has_label(labels, of_first) and _has_label(labels, of_second)


def stances_asked(selection: Selection, field: str) -> frozenset[str]:
    """The stances that a selection lets through, of its theme or of its second theme."""
    conditions = [each for each in selection.conditions if each.field == field]
    asked = set()
    for stance in STANCES:
        if all(_allows(each, stance) for each in conditions):
            asked.add(stance)
    return frozenset(asked)


def values_of(condition: Condition) -> list[object]:
    """The values that a condition on labels names. None stands for having no value."""
    return [condition.low, *(span.low for span in condition.others)]


def _has_label(labels: Collection[Label], conditions: list[Condition]) -> bool:
    return any(all(_holds(label, each) for each in conditions) for label in labels)


def _holds(label: Label, condition: Condition) -> bool:
    return _allows(condition, getattr(label, str(condition.field)) or None)


def _allows(condition: Condition, value: object) -> bool:
    if condition.is_negated:
        return value is not None and value not in values_of(condition)
    return value in values_of(condition)
