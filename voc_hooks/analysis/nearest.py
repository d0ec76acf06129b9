"""Order a field's values by how near they are to one that no record has."""

from bisect import bisect
from collections.abc import Sequence

from voc_hooks.store.records import Value
from voc_hooks.store.spellings import plain_value

_ALIKE = 5
_LEAST_LIKENESS = 0.4  # Two of three Chinese characters are more alike than this, and one of two.


def by_likeness(wanted: str, known: Sequence[str]) -> list[str]:
    """Put first the texts that hold it or are part of it, and then those spelt like it."""
    from difflib import get_close_matches  # Few answers need it.

    plain = plain_value(wanted)
    by_form = {plain_value(text): text for text in known}
    related = [form for form in by_form if plain in form or form in plain]
    related.sort(key=lambda form: abs(len(form) - len(plain)))
    alike = get_close_matches(plain, by_form, _ALIKE, _LEAST_LIKENESS)
    first = [by_form[form] for form in related[:_ALIKE] + alike]
    return list(dict.fromkeys([*first, *known]))


def by_distance(wanted: float, known: Sequence[Value]) -> list[Value]:
    """Put the numbers first, from the closest."""
    numbers = [value for value in known if isinstance(value, int | float)]
    numbers.sort(key=lambda value: abs(value - wanted))
    return list(dict.fromkeys([*numbers, *known]))


def by_time(wanted: str, known: Sequence[str]) -> list[str]:
    """Put first the periods just before and after it."""
    in_order = sorted(known)
    place = bisect(in_order, wanted) - 0.5
    positions = sorted(range(len(in_order)), key=lambda position: abs(position - place))
    return [in_order[position] for position in positions]
