"""Tell whether a number is part of a name that the material has, however either spells it."""

import re
from collections.abc import Iterable

from voc_hooks.analysis.evidence import speech
from voc_hooks.analysis.evidence.numerals import in_one_script
from voc_hooks.analysis.evidence.quantities import Quantity, measure_at

_FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII

# A number's neighbour is a Latin word, or the one Chinese character that touches it.
_BEFORE = re.compile(r"(?:[a-z]+\ ?|[\u4e00-\u9fff])$", _FLAGS)
_LETTERS_AFTER = re.compile(r"(?:\ ?[a-z]+)+", _FLAGS)
_LEADS_TO_AN_AMOUNT = re.compile(
    r"""[的了是有在和与都也就还约共近超过达仅只才计为到至于这那等要花用少多满另]
    | [a-z]{1,2}|the|and|for|are|was|were|that|with|has|had|have|about|over|only|from
    | nearly|almost|around|just|some|than|all|these|those|exactly|roughly|another""",
    _FLAGS,
)
_CLASSIFIER = re.compile(r"\ ?[多余来]?[个位名人条次篇份台部件家]|[.,]\d")
_SERIES = re.compile(r"系|\ ?series\b", _FLAGS)
_OWNERS = re.compile(r"\ ?(?:用户|机主|车主|(?:user|owner)s\b)", _FLAGS)


def is_part_of_a_name(quantity: Quantity, texts: Iterable[str]) -> bool:
    """Whether one of the texts has the same digits in the same name, where they measure nothing.

    "13 Pro Max" is 13promax, 小米12 is 米12, and 11系 is the series of any model with an 11.
    """
    digits = quantity.words[: quantity.end - quantity.start]
    if not digits.isdecimal() or not _may_be_a_name(quantity, digits):
        return False
    same_digits = re.compile(rf"(?<![\d.]){digits}(?!\d)")
    for text in map(in_one_script, texts):
        for found in same_digits.finditer(text):
            if measure_at(text, found.end()) or _CLASSIFIER.match(text, found.end()):
                continue
            before = text[max(0, found.start() - 30) : found.start()]
            after = text[found.end() : found.end() + 30]
            if _is_same_name(quantity, before, after):
                return True
    return False


def _may_be_a_name(quantity: Quantity, digits: str) -> bool:
    """A name measures nothing, though its owners may follow it: 米9用户, but never 米9人."""
    if quantity.measure:
        return bool(_OWNERS.fullmatch(quantity.words, len(digits)))
    return not quantity.is_headcount and not _CLASSIFIER.match(quantity.after)


def _is_same_name(ours: Quantity, before: str, after: str) -> bool:
    their_start = _name_before(before)
    if their_start and their_start == _name_before(ours.before):
        return True
    if ours.measure:
        return False
    if _SERIES.match(ours.after):
        return bool(their_start or _letters_after(after) or _SERIES.match(after))
    shorter, longer = sorted([_letters_after(ours.after), _letters_after(after)], key=len)
    return bool(shorter) and longer.startswith(shorter)


def _name_before(text: str) -> str:
    """Give the word before a number, unless it is one that leads up to an amount."""
    found = _BEFORE.search(text)
    if found is None or re.search(rf"{speech.OPINES}\ ?$", text, _FLAGS):
        return ""
    word = found[0].strip().lower()
    return "" if _LEADS_TO_AN_AMOUNT.fullmatch(word) else word


def _letters_after(text: str) -> str:
    found = _LETTERS_AFTER.match(text)
    return found[0].replace(" ", "").lower() if found else ""
