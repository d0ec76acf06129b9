"""Check a facet as the user gives it, and put it among the task's."""

import re
from collections.abc import Sequence

from voc_hooks.analysis.facets.answers import answers_by, save_answers
from voc_hooks.analysis.query.fields import is_own_field
from voc_hooks.errors import VocError
from voc_hooks.store.facets import (
    CANNOT_TELL,
    Facet,
    all_facets,
    current_facets,
    put_facets,
    set_current,
)
from voc_hooks.store.records import RecordStore
from voc_hooks.store.spellings import plain_value
from voc_hooks.store.task_rows import PERSON
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

# Every worker is given all of them, with each unit.
_MOST_FACETS = 8
_MOST_VALUES = 20
_LONGEST_NAME = 40
_LONGEST_DEFINITION = 200
_SIGNS = '= | , ; { } [ ] " ..'
# These part a query's filters, a placeholder, or a line of answers.
_UNFIT = re.compile(r'[=＝|｜,，;；{}\[\]"“”]|\.\.')


def facet_named(task: ActiveTask, name: str) -> Facet | None:
    for facet in current_facets(task.store):
        if plain_value(facet.name) == plain_value(name):
            return facet
    return None


def require_facet(task: ActiveTask, name: str) -> Facet:
    facet = facet_named(task, name)
    if facet is None:
        known = listing([each.name for each in current_facets(task.store)])
        raise VocError("facets.unknown_facet", name=clip(name, 40), known=known or "-")
    return facet


def checked_facet(
    task: ActiveTask, store: RecordStore, heading: str, given: Sequence[str]
) -> Facet:
    """The facet that `NAME[: QUESTION]` and each `VALUE[: DEFINITION]` describe. It has no id yet.

    With no values, it is the known facet of that name.
    """
    name, question = _name_and_definition(heading)
    known = facet_named(task, name)
    if known is None:
        _require_free_name(store, name)
        return Facet(0, name, question, _checked_values(name, given))
    values = _checked_values(name, given) if given else known.values
    return Facet(0, known.name, question or known.question, values)


def define(task: ActiveTask, facet: Facet) -> Facet:
    """Store a checked facet, in place of any of its name. Asked as it was, that one stays."""
    known = facet_named(task, facet.name)
    if known and (known.question, known.values) == (facet.question, facet.values):
        return known
    stored = all_facets(task.store)
    facet.id = max([task.labels.now(), *(each.id + 1 for each in stored)])
    put_facets(task.store, [*stored, facet])
    task.store.outdate("facets")
    if known:
        retire(task, known)
        _pass_on_corrections(task, known, facet)
    if len(current_facets(task.store)) > _MOST_FACETS:
        raise VocError("facets.too_many_facets", most=_MOST_FACETS)
    return facet


def retire(task: ActiveTask, facet: Facet) -> None:
    set_current(task.store, {each.id for each in current_facets(task.store)} - {facet.id})


def _pass_on_corrections(task: ActiveTask, old: Facet, new: Facet) -> None:
    """A person's answer holds for as long as its value is among the facet's."""
    given = answers_by(task, old, PERSON)
    kept = {record: value for record, value in given.items() if value in (*new.values, CANNOT_TELL)}
    save_answers(task, new, PERSON, kept)


def _require_free_name(store: RecordStore, name: str) -> None:
    if is_own_field(name):
        raise VocError("facets.name_of_field", name=name)
    for column in store.attribute_names():
        if plain_value(column) == plain_value(name):
            raise VocError("facets.name_of_column", name=name)


def _checked_values(name: str, given: Sequence[str]) -> dict[str, str]:
    # It loads pydantic, which would slow every query that looks a facet up.
    from voc_hooks.analysis.facets.answer_lines import means_cannot_tell

    values: dict[str, str] = {}
    for text in given:
        value, definition = _name_and_definition(text)
        if plain_value(value) in map(plain_value, values):
            raise VocError("facets.repeated_value", value=value)
        if not means_cannot_tell(value):  # Every facet has that already.
            values[value] = definition
    if not 1 <= len(values) <= _MOST_VALUES:
        raise VocError("facets.bad_values", name=name, most=_MOST_VALUES)
    return values


def _name_and_definition(text: str) -> tuple[str, str]:
    """Split `NAME: DEFINITION`, of a facet or of a value."""
    parts = re.split("[:：]", " ".join(text.split()), maxsplit=1)
    name = parts[0].strip()
    definition = "".join(parts[1:]).strip()
    if not name or len(name) > _LONGEST_NAME or _UNFIT.search(name):
        raise VocError("facets.bad_name", name=clip(name, 60), most=_LONGEST_NAME, signs=_SIGNS)
    if len(definition) > _LONGEST_DEFINITION:
        raise VocError("facets.long_definition", name=name, most=_LONGEST_DEFINITION)
    return name, definition
