"""Sets of numbers, written as `2-41,50`."""

import re
from collections.abc import Iterable

_SPAN = re.compile(r"(\d{1,9})(?:\s*[-–~～]\s*(\d{1,9}))?")
_MAX_NUMBERS = 20_000_000


def spans(numbers: Iterable[int]) -> str:
    """Write the numbers in order, with each run as its first and its last."""
    last_of_run: dict[int, int] = {}  # By the run's first number.
    first = None
    for number in sorted(set(numbers)):
        if first is None or last_of_run[first] != number - 1:
            first = number
        last_of_run[first] = number
    parts = []
    for first, last in last_of_run.items():
        parts.append(str(first) if first == last else f"{first}-{last}")
    return ",".join(parts)


def numbers_in(text: str, most: int = _MAX_NUMBERS) -> list[int]:
    """The numbers that a text lists. Raises ValueError, also for more than `most` of them."""
    numbers: list[int] = []
    for part in map(str.strip, re.split("[,，、]", text)):
        if not part:
            continue
        span = _span(part)
        if not span or len(numbers) + len(span) > most:
            raise ValueError(part)
        numbers += span
    return numbers


def _span(part: str) -> range:
    match = _SPAN.fullmatch(part)
    if match is None:
        raise ValueError(part)
    first = int(match[1])
    last = int(match[2] or match[1])
    return range(first, last + 1)
