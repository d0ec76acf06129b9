"""Parse a facet's answers, such as `1-5,9 gift, 7 own use, rest ?`.

Among labels, or where there are several facets, a line of answers starts with the facet's name and
a colon.
"""

import re
from dataclasses import dataclass, field

from voc_hooks.analysis.coding.notation import json_entries
from voc_hooks.store.facets import CANNOT_TELL, Facet
from voc_hooks.store.spellings import plain_value

_CANNOT_TELL_WORDS = (
    CANNOT_TELL,
    "？",
    "cannot tell",
    "can't tell",
    "无法判断",
    "不能判断",
    "看不出",
)
# A worker may write these for it too, unless the facet has them as values.
_NEAR_CANNOT_TELL = ("unknown", "unclear", "不确定", "未知")

_SPAN = r"[>#]?\d+(?:\s?[-–~～]\s?\d+)?"
_REST = r"rest|其余"
_REFS = rf"{_SPAN}(?:\s*[,，、]\s*{_SPAN})*"
_REFS_OR_REST = re.compile(rf"(?:(?P<rest>{_REST})|(?P<refs>{_REFS}))\s*[:：=|]?\s*", re.IGNORECASE)
_NEXT_ENTRY = re.compile(rf"[,，;；]\s*(?=[>#]?\d|{_REST})|\s+(?=\d|{_REST})", re.IGNORECASE)
_QUOTE = re.compile(r'“[^“”]*”|"[^"]*"|「[^」]*」')
_DECORATION = re.compile(r"^\s*(?:```\w*|[-*•]\s+)")
_GAPS = " \t\u3000,，;；、。"


@dataclass
class AnswerEntry:
    text: str  # As it was written.
    refs: str  # `1-5,9`. It is empty for the rest, and where no refs could be read.
    is_rest: bool
    value: str | None  # None where it gives none of the facet's values.


@dataclass
class SortedLines:
    """The lines of a save, by what they are about."""

    entries: dict[int, list[AnswerEntry]] = field(default_factory=dict)  # By the id of the facet.
    others: list[str] = field(default_factory=list)


def means_cannot_tell(text: str) -> bool:
    return text.casefold() in _CANNOT_TELL_WORDS


def value_named(facet: Facet, text: str) -> str | None:
    """The facet's value that a text means, if any."""
    for spelling, value in _spellings(facet).items():
        if spelling == text.casefold():
            return value
    for value in facet.values:
        if plain_value(value) == plain_value(text):
            return value
    return None


def sort_lines(text: str, facets: list[Facet], *, has_labels: bool) -> SortedLines:
    """Take the answers out of a save's lines.

    A line with no name goes on with the facet above it. Where the save also has labels, it does so
    only under a name that stands alone, and only for as long as the lines give the facet's values.
    """
    found = SortedLines()
    above = None
    if len(facets) == 1 and not has_labels:
        above = facets[0]
    for line in _lines(text):
        unnamed, named = _split_at_names(line, facets)
        entries = _entries(unnamed, above) if above else []
        if above and (not has_labels or all(entry.value for entry in entries)):
            found.entries.setdefault(above.id, []).extend(entries)
        elif unnamed.strip():
            found.others.append(unnamed)
            above = None
        for facet, answers in named:
            found.entries.setdefault(facet.id, []).extend(_entries(answers, facet))
            above = None if has_labels and answers.strip() else facet
    return found


def _lines(text: str) -> list[str]:
    """The lines of a text, also where they came as a JSON list."""
    listed = json_entries(text)
    if listed and all(isinstance(entry, str) for entry in listed):
        text = "\n".join(map(str, listed))
    return [_DECORATION.sub("", line) for line in text.splitlines()]


def _split_at_names(line: str, facets: list[Facet]) -> tuple[str, list[tuple[Facet, str]]]:
    """Cut a line into what stands before any facet's name, and what follows each name."""
    by_name = {facet.name.casefold(): facet for facet in facets}
    names = "|".join(map(re.escape, sorted(by_name, key=len, reverse=True)))
    start = rf"(?:^\s*|[,，;；]\s*)({names})\s*[:：]\s*(?=[>#]?\d|{_REST}|$)"
    # A quote may hold anything, and so may a theme's definition after its bar.
    blanked = _QUOTE.sub(lambda quote: "_" * len(quote[0]), line)
    matches = list(re.finditer(start, blanked, re.IGNORECASE))
    if not matches or "|" in blanked[: matches[0].start()]:
        return line, []
    ends = [match.start() for match in matches[1:]] + [len(line)]
    named = []
    for match, end in zip(matches, ends, strict=True):
        named.append((by_name[match[1].casefold()], line[match.end() : end]))
    return line[: matches[0].start()], named


def _entries(line: str, facet: Facet) -> list[AnswerEntry]:
    """Read a line's entries. One that makes no sense spoils only itself."""
    spellings = _spellings(facet)
    choices = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    # A worker that is used to labels may add a stance or a quote, which say nothing here.
    end = rf"[+=-]?\s*(?:{_QUOTE.pattern})?(?=\s*(?:[,，;；。]|$)|\s+(?:[>#]?\d|{_REST}))"
    known_value = re.compile(f"({choices}){end}", re.IGNORECASE)
    entries = []
    left = line.strip(_GAPS)
    while left:
        head = _REFS_OR_REST.match(left)
        start = head.end() if head else 0
        value = known_value.match(left, start) if head else None
        if value:
            length = value.end()
        else:
            following = _NEXT_ENTRY.search(left, start)
            length = following.start() if following else len(left)
        entry = AnswerEntry(left[:length], refs="", is_rest=False, value=None)
        if head:
            entry.refs = re.sub("[>#]", "", head["refs"] or "")
            entry.is_rest = bool(head["rest"])
        if value:
            entry.value = spellings.get(value[1].casefold())
        entries.append(entry)
        left = left[length:].lstrip(_GAPS)
    return entries


def _spellings(facet: Facet) -> dict[str, str]:
    """The value that each spelling stands for. Workers are used to leaving out spaces."""
    spellings = dict.fromkeys((*_CANNOT_TELL_WORDS, *_NEAR_CANNOT_TELL), CANNOT_TELL)
    for value in facet.values:
        spellings[value.casefold().replace(" ", "")] = value
    for value in facet.values:
        spellings[value.casefold()] = value
    return spellings
