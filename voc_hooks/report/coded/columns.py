"""A column of the coded data, and how columns of one name are told apart."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from voc_hooks.wording import clip

_LONGEST_HEADING = 240  # A pivot table takes 255 characters of a field's name.


@dataclass(eq=False)
class CodedColumn:
    heading: str
    meaning: str
    width: int = 12
    # Its heading where another column has taken the plain one.
    second_choice: str = ""


def make_distinct(columns: Sequence[CodedColumn]) -> None:
    """Give each column a heading of its own. An earlier column has the better claim to a name."""
    taken: set[str] = set()
    displaced = []
    for column in columns:
        column.heading = clip(column.heading, _LONGEST_HEADING)
        if _as_compared(column.heading) in taken:
            displaced.append(column)
        taken.add(_as_compared(column.heading))
    for column in displaced:
        wanted = clip(column.second_choice or column.heading, _LONGEST_HEADING)
        column.heading = wanted
        number = 1
        while _as_compared(column.heading) in taken:
            number += 1
            column.heading = f"{wanted} ({number})"
        taken.add(_as_compared(column.heading))


def _as_compared(heading: str) -> str:
    """Excel takes names that differ only in case or width for the same."""
    return unicodedata.normalize("NFKC", heading).casefold()
