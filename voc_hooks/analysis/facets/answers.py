"""Save and read the answers to a facet. A person's answer wins over the model's."""

from collections.abc import Iterable, Mapping

from voc_hooks.analysis.coding.labels import Saved, homes_of, save_labels
from voc_hooks.material.reading.values import number
from voc_hooks.store.facets import CANNOT_TELL, Facet
from voc_hooks.store.label import Label
from voc_hooks.store.task_rows import MODEL, PERSON
from voc_hooks.task.active import ActiveTask

Answers = dict[int, str]  # The value of each record, by its id.


def save_answers(
    task: ActiveTask, facet: Facet, by: str, answers: Mapping[int, str | None]
) -> Saved:
    """Store what the model or a person answers for some records. None takes an answer back."""
    maker = facet.maker(by)
    labels = []
    for record, value in answers.items():
        if value is not None:
            labels.append(Label(value, "", maker, record=record))
    return save_labels(task, maker, homes_of(task, answers), labels)


def answers_by(
    task: ActiveTask, facet: Facet, by: str, records: Iterable[int] | None = None
) -> Answers:
    """The model's or a person's answers, for these records or else for all."""
    maker = facet.maker(by)
    if records is None:
        records = task.labels.records_saved_by(maker)
    answers = {}
    for record, labels in task.labels.labels_by(maker, records).items():
        value = min(labels).theme
        # Someone may have taken a value out of facets.json.
        if value == CANNOT_TELL or value in facet.values:
            answers[record] = value
    return answers


def answers_in_force(task: ActiveTask, facet: Facet) -> Answers:
    return answers_by(task, facet, MODEL) | answers_by(task, facet, PERSON)


def shown_value(task: ActiveTask, value: str) -> str:
    """A value as the user reads it."""
    if value == CANNOT_TELL:
        return task.say("facets.cannot_tell")
    return value


def counted_value(task: ActiveTask, value: str) -> str | int | float:
    """A value as it is counted. One that is a number is stored as one, as it is in a column."""
    as_number = number(value)
    if as_number is None:
        return shown_value(task, value)
    return as_number
