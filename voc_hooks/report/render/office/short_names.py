"""Shorten names to the room that they have, so that they stay distinct. Widths are in ems."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

_DOTS = "…"
_LEAST_ROOM = 4
# As in "Price (negative)". It may be all that tells two rows apart.
_BRACKETED_END = re.compile(r"( ?[(（][^()（）]{1,10}[)）]){1,2}$")
_PART_OF_A_WORD = re.compile(r"(?<=.{6}) [A-Za-z]{1,9}$")


@lru_cache(maxsize=4_000)
def width_of(text: str) -> float:
    """Estimate a text's width a little generously, since the template's font is not known."""
    return max(sum(map(_ems, line)) for line in text.split("\n"))


def short_names(names: list[str], room: float) -> list[str]:
    room = max(room, _LEAST_ROOM)
    names = [" ".join(name.split()) for name in names]
    plain = [_shortened(name, room) for name in names]
    distinct = []
    for name, short in zip(names, plain, strict=True):
        alike = {other for other, its in zip(names, plain, strict=True) if its == short} - {name}
        distinct.append(_by_its_difference(name, alike, room) if alike else short)
    return _numbered_where_alike(distinct, names, room)


def in_two_lines(text: str, room: float) -> str:
    """Break a text that is too wide near its middle, between words where they then fit.

    LibreOffice does not wrap the names of bars by itself.
    """
    if width_of(text) <= max(room, _LEAST_ROOM):
        return text
    pairs = [(text[:at].rstrip(), text[at:].lstrip()) for at in range(1, len(text))]
    at_words = [pair for at, pair in enumerate(pairs, 1) if _may_break(text, at)]
    best = min(at_words or pairs, key=_wider_line)
    if _wider_line(best) > 1.1 * room:
        best = min(pairs, key=_wider_line)
    return "\n".join(best)


def _may_break(text: str, at: int) -> bool:
    if text[at] in "，。、）」”…" or text[at - 1] in "（「“":
        return False
    return text[at] == " " or unicodedata.east_asian_width(text[at]) in "WF"


def _wider_line(lines: tuple[str, str]) -> float:
    return max(map(width_of, lines))


def _shortened(name: str, room: float) -> str:
    if width_of(name) <= room:
        return name
    bracketed = _BRACKETED_END.search(name)
    if bracketed and width_of(bracketed[0]) < room / 2:
        return _start(name[: bracketed.start()], room - width_of(bracketed[0])) + bracketed[0]
    return _start(name, room)


def _by_its_difference(name: str, alike: set[str], room: float) -> str:
    """Keep a name's start, and then the part in which it differs from those like it."""
    shared = name
    while not any(other.startswith(shared) for other in alike):
        shared = shared[:-1]
    last_word = re.search(r"[A-Za-z0-9]{0,12}$", shared)
    assert last_word
    rest = _start(name[last_word.start() :], room / 2)
    return _start(name, room - width_of(rest)) + rest


def _numbered_where_alike(shorts: list[str], names: list[str], room: float) -> list[str]:
    meanings = Counter(short for short, _ in set(zip(shorts, names, strict=True)))
    return [
        f"{_start(short, room - 2)} {number}" if meanings[short] > 1 else short
        for number, short in enumerate(shorts, 1)
    ]


def _start(text: str, room: float) -> str:
    if width_of(text) <= room:
        return text
    kept = ""
    left = room - width_of(_DOTS)
    for character in text:
        left -= _ems(character)
        if left < 0:
            break
        kept += character
    if text[len(kept)].isalpha():
        kept = _PART_OF_A_WORD.sub("", kept)
    return kept.rstrip(" ,，、·") + _DOTS


def _ems(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw%@…▲▼":
        return 1.0
    if character in " .,:;'|!()ijlftr":
        return 0.36
    return 0.7 if character.isupper() else 0.59
