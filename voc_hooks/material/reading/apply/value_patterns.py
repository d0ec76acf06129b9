"""How a rule's value is compared with a cell, where a `*` stands for any text."""

import re
from typing import NamedTuple

from voc_hooks.material.reading.readings import folded

# Several stars in a row are a masked name or a rating. So may one be that stands inside a value.
_STAR = re.compile(r"(?<!\*)\*(?!\*)")
_STAR_AT_AN_END = re.compile(r"^\*(?!\*)|(?<!\*)\*$")
_AS_PROFILES_SHOW = str.maketrans("“”|", '""/')


def compared(value: str) -> str:
    """A value or a cell as it is compared: without case or spaces."""
    return folded(value).translate(_AS_PROFILES_SHOW)


def stars_in(value: str) -> int:
    return len(_STAR.findall(value))


def keeps_text(value: str, new_value: str) -> bool:
    """Whether a map keeps a part of its cell, as `113/*=2024/*` does."""
    return stars_in(value) > 0 and stars_in(new_value) > 0


def is_pattern(value: str, new_value: str = "") -> bool:
    """Whether a value stands for many cells. `new_value` is for that of a map."""
    return keeps_text(value, new_value) or _STAR_AT_AN_END.search(value) is not None


class _Gap(NamedTuple):
    """The part of a text that a star stands for."""

    start: int
    end: int


class Pattern:
    """A value with stars. Only in a map that keeps text does a star count inside the value."""

    def __init__(self, value: str, new_value: str = "") -> None:
        self._new_value = new_value
        self._keeps_text = keeps_text(value, new_value)
        star = _STAR if self._keeps_text else _STAR_AT_AN_END
        self._pieces = [compared(piece) for piece in star.split(value)]

    def fits(self, text: str) -> bool:
        """Whether a text fits. It is given as it is compared."""
        return self._gaps(text) is not None

    def applied_to(self, cell: str) -> str | None:
        """The new value of a cell, or None where it does not fit."""
        gaps = self._gaps(compared(cell))
        if gaps is None:
            return None
        if not self._keeps_text:
            return self._new_value
        places = []  # For each character that is compared, its place in the cell.
        for place, character in enumerate(cell):
            places += [place] * len(compared(character))
        places.append(len(cell))
        result, *rest = _STAR.split(self._new_value)
        for gap, piece in zip(gaps, rest, strict=True):
            kept = cell[places[gap.start] : places[gap.end]]
            result += kept.strip() + piece
        return result.strip()

    def _gaps(self, text: str) -> list[_Gap] | None:
        """What each star stands for in a text, or None where the text does not fit."""
        first, *inner, last = self._pieces
        start = len(first)
        end = len(text) - len(last)
        if start > end or not text.startswith(first) or not text.endswith(last):
            return None
        gaps = []
        for piece in inner:
            found = text.find(piece, start, end)
            if found < 0:
                return None
            gaps.append(_Gap(start, found))
            start = found + len(piece)
        gaps.append(_Gap(start, end))
        return gaps
