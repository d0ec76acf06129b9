"""Cut the long texts that a model wrote: a claim for its heading, and advice for its box."""

import re
from typing import NamedTuple

from voc_hooks.report.render.slides.measure import (
    beginnings,
    ends_a_sentence,
    stands_alone,
    text_width,
)

# These are in ems.
_LONGEST_WHOLE = 70
_SHORTEST_HEADING = 12
_LONGEST_IN_A_BOX = 130
_SHORT_FORM = re.compile(r"(?:\b(?:[A-Za-z]\.[A-Za-z]|vs|Dr|Mrs?|Ms)\.\s+.|No\.\s+\d)$")


class SplitClaim(NamedTuple):
    heading: str
    below: str = ""


def split_claim(claim: str) -> SplitClaim:
    """Cut a long claim at the first place after which it can be read alone, if it has one."""
    if text_width(claim, 1) <= _LONGEST_WHOLE:
        return SplitClaim(claim)
    for beginning in beginnings(claim):
        if stands_alone(beginning) and text_width(beginning, 1) >= _SHORTEST_HEADING:
            rest = claim.removeprefix(beginning)
            return SplitClaim(beginning.rstrip(" .;:。；："), _as_a_sentence(rest))
    return SplitClaim(claim)


def split_for_a_box(text: str) -> list[str]:
    """Give a short text whole, and a long one as its sentences. Only the first is boxed."""
    if text_width(text, 1) <= _LONGEST_IN_A_BOX:
        return [text]
    return sentences_of(text)


def sentences_of(text: str) -> list[str]:
    sentences = []
    start = 0
    for beginning in beginnings(text):
        end = len(beginning)
        # After a short form such as "e.g." or "No.", the sentence goes on.
        goes_on = text[end : end + 1].islower() or _SHORT_FORM.search(text[start : end + 1])
        if end == len(text) or (ends_a_sentence(beginning[-4:]) and not goes_on):
            sentences.append(text[start:end].strip())
            start = end
    return sentences or [text]


def _as_a_sentence(text: str) -> str:
    first_word = text.partition(" ")[0]
    if first_word.islower():  # A name such as iPhone stays as it is.
        return text[0].upper() + text[1:]
    return text
