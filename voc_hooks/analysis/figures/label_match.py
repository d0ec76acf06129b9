"""Whether a set of labels meets a selection's conditions on labels.

store/records/selection_sql.py asks the same of the labels in force. A checked row has two other
sets, the model's and the person's, which no table holds. A test keeps the two modules alike.
"""

from collections.abc import Collection
from dataclasses import replace

from voc_hooks.store.label import Label
from voc_hooks.store.records import ALSO, Condition, Selection
from voc_hooks.store.task_rows import NOISE

_OF_ONE_LABEL = ("theme", "stance", "subject")

LabelConditions = frozenset[Condition]


def label_conditions(selection: Selection) -> LabelConditions:
    return frozenset(each for each in selection.conditions if each.field in (*_OF_ONE_LABEL, ALSO))


def without_labels(selection: Selection) -> Selection:
    """The records that the selection could have, if they had other labels."""
    of_labels = label_conditions(selection)
    others = tuple(each for each in selection.conditions if each not in of_labels)
    return replace(selection, conditions=others, is_base=False)


def meets(labels: Collection[Label], conditions: LabelConditions) -> bool:
    """Whether a record with these labels is in the base, and is selected by the conditions."""
    if not labels or any(label.theme == NOISE for label in labels):
        return False
    for second in (each for each in conditions if each.field == ALSO):
        is_named = any(label.theme in values_of(second) for label in labels)
        if is_named == second.is_negated:
            return False
    of_one = [each for each in conditions if each.field != ALSO]
    return any(all(_holds(label, each) for each in of_one) for label in labels)


def values_of(condition: Condition) -> list[object]:
    """The values that a condition on labels names. None stands for having no value."""
    return [condition.low, *(span.low for span in condition.others)]


def _holds(label: Label, condition: Condition) -> bool:
    value = getattr(label, str(condition.field)) or None
    if condition.is_negated:
        return value is not None and value not in values_of(condition)
    return value in values_of(condition)
