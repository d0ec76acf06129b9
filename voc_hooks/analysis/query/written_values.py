"""Read the values that a filter is written with: ranges, choices and periods."""

import re
from collections.abc import Sequence

from voc_hooks.errors import VocError
from voc_hooks.store.records import OF_TIME, Field
from voc_hooks.wording import clip

_PERIOD = re.compile(
    r"(?P<year>\d{4})(?:\D(?P<week_sign>w?)(?P<part>\d\d?)(?:\D(?P<day>\d\d?))?)?\D?",
    re.IGNORECASE,
)
_PERIOD_EXAMPLES = "2024, 2024-03, 2024-W09, 2024-03-01"


def bad_value(field: Field, text: str, known: str) -> VocError:
    """Make the refusal of a value. `known` says what would do."""
    return VocError("query.bad_value", field=field, value=clip(text, 40), known=known)


def takes_numbers(field: Field) -> bool:
    return field in ("rating", "likes") or isinstance(field, int)


def is_range(field: Field, text: str) -> bool:
    """Whether it is a range such as `0..6` or `2024-03..`, and no answer such as "Well..."."""
    low, dots, high = text.partition("..")
    ends = [end.strip() for end in (low, high) if end.strip()]
    if not dots or not ends:
        return False
    if field in OF_TIME:
        return True
    return takes_numbers(field) and all(end[-1].isdigit() for end in ends)


def read_choice(field: Field, text: str, meant: str | None, choices: Sequence[str]) -> str:
    if meant is None or meant not in choices:
        raise bad_value(field, text, ", ".join(choices))
    return meant


def read_period(field: Field, text: str) -> str:
    """Write a year, a month, a week or a day as the store does: 2024年3月 becomes 2024-03."""
    found = _PERIOD.fullmatch(text)
    if not found:
        raise bad_value(field, text, _PERIOD_EXAMPLES)
    period = found["year"]
    if found["part"]:
        period += f"-{found['week_sign'].upper()}{int(found['part']):02}"
    if found["day"]:
        period += f"-{int(found['day']):02}"
    return period
