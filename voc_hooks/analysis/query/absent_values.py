"""Find the values in a filter that no record has, so that a slip of the pen is never shown as 0."""

from typing import NamedTuple

from voc_hooks.analysis import nearest
from voc_hooks.analysis.query.filters import Filters, escaped
from voc_hooks.store.records import OF_TIME, Condition, Field, RecordStore, Selection, Value

_NEAREST = 8


class Absent(NamedTuple):
    field: str
    value: str  # As it was written.
    nearest: list[Value]  # Only what the store's gate lets through. They are not masked yet.


def absent_values(filters: Filters, field: Field, text: str, voice: str | None) -> list[Absent]:
    """Check each side of `A|B`. A named group is absent only if all its values are."""
    store = filters.store
    found = []
    for part in filters.parts(field, text):
        condition = filters.condition(field, escaped(part))
        if not store.has_any(Selection((condition,), voice=voice)):
            found.append(
                Absent(filters.fields.name(field), part, _nearest(store, condition, voice))
            )
    return found


def _nearest(store: RecordStore, condition: Condition, voice: str | None) -> list[Value]:
    if condition.field == "id" or condition.is_lacking:
        return []
    sizes = store.sizes(Selection(voice=voice), condition.field)
    commonest = sorted(sizes, key=lambda values: -sizes[values])
    known = [value for (value,) in commonest if value is not None]
    wanted = condition.high if condition.low is None else condition.low
    if isinstance(wanted, int | float):
        return nearest.by_distance(wanted, known)[:_NEAREST]
    if condition.field in OF_TIME:
        return [*nearest.by_time(str(wanted), known)[:_NEAREST]]
    by_text = {str(value): value for value in known}
    return [by_text[text] for text in nearest.by_likeness(str(wanted), list(by_text))[:_NEAREST]]
