"""Whether a quantity repeats one that someone else wrote. The same digits alone prove nothing."""

import re

from voc_hooks.analysis.evidence.matching import likeness
from voc_hooks.analysis.evidence.quantities import COUNT, MONEY, SHARE, TALLIES, Quantity
from voc_hooks.analysis.evidence.speech import OPINES, PEOPLE, RECORDS

_EMPTY_WORDS = re.compile(
    rf"{PEOPLE}|{RECORDS}|{OPINES}|[的了是有在和都也就还个位名]|\b(?:[a-z]{{1,2}}|the|and|for|are|was|that|with|has|have)\b",
    re.IGNORECASE | re.ASCII,
)
_NAME = re.compile(
    r"(?<![A-Za-z])(?:[a-z]+[A-Z]|(?<=\w )[A-Z]|(?<![\0-~])[A-Z](?<=..))[A-Za-z]* ?$"
)
_RELAYED = 0.6
_LEAST_RELAYED = 4  # Characters besides the number.


def is_same(ours: Quantity, theirs: Quantity) -> bool:
    if not (
        ours.value == theirs.value or (ours.is_rough and ours.low <= theirs.value <= ours.high)
    ):
        return False
    if ours.measure in TALLIES:
        return (ours.measure == SHARE) == (theirs.measure == SHARE) and (
            ours.measure == theirs.measure
            or theirs.measure not in TALLIES
            or COUNT in (ours.measure, theirs.measure)
        )
    if (ours.measure and ours.measure == theirs.measure) or {ours.measure, theirs.measure} == {
        MONEY,
        "",
    }:
        return True
    return theirs.measure != SHARE and bool(
        _words(ours) & _words(theirs)
        or (ours.after[:1].isalpha() and ours.after[0] == theirs.after[:1])
    )


def is_echo(ours: Quantity, theirs: Quantity) -> bool:
    """A table for three in one review does not make "three people complain" true."""
    if not is_same(ours, theirs):
        return False
    if ours.measure not in TALLIES:
        return True
    if (name := _NAME.search(ours.before)) and theirs.before.lower().rstrip().endswith(
        name[0].lower().rstrip()
    ):
        return True  # iPhone 15 users
    if not ours.is_headcount:
        is_word_for_word = (
            ours.words + ours.after[:2] == theirs.words + theirs.after[:2] and ours.after.strip()
        )
        return bool(is_word_for_word or _words(ours) & _words(theirs))
    said = ours.after if len(ours.after) >= _LEAST_RELAYED else ours.before + ours.after
    return (
        len(said) >= _LEAST_RELAYED
        and likeness(said, theirs.before + theirs.after) >= _RELAYED
        and bool(_words(ours) & _words(theirs))
    )


def _words(quantity: Quantity) -> set[str]:
    """What its clause is about: the stems of English words, and pairs of Chinese characters."""
    text = _EMPTY_WORDS.sub(" ", f"{quantity.before} {quantity.after}").lower()
    return {word[:5] for word in re.findall("[a-z]{3,}", text)} | set(
        re.findall("(?=([\u4e00-\u9fff]{2}))", text)
    )
