"""Make a heading of a claim. A long one goes on in the text below."""

from typing import NamedTuple

from voc_hooks.report.render.slides.measure import beginnings, stands_alone, text_width

# These are in ems.
_LONGEST_WHOLE = 70
_SHORTEST_HEADING = 12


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


def _as_a_sentence(text: str) -> str:
    first_word = text.partition(" ")[0]
    if first_word.islower():  # A name such as iPhone stays as it is.
        return text[0].upper() + text[1:]
    return text
