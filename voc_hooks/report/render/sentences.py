"""Find where a text may stop, so that what is shown can be read alone.

A comma is never such a place: only a reader can tell a clause from an item of a list.
"""

import re
from typing import NamedTuple

from voc_hooks.report.render import measure

_SHORTEST_STATEMENT = 12  # In ems. Anything shorter is an opening, such as "In short:".
_PAIRS = (("(", ")"), ("（", "）"), ("“", "”"), ("「", "」"))
_SHORT_SENTENCE = 40  # In ems. It takes one line of a summary.
_SHORT_FORM = re.compile(r"(?:\b(?:[A-Za-z]\.[A-Za-z]|vs|Dr|Mrs?|Ms)\.\s+.|No\.\s+\d)$")


class SplitClaim(NamedTuple):
    heading: str
    below: str


def split_claim(claim: str) -> SplitClaim:
    """Head a claim by its first sentence, or by the first statement of a long one."""
    opening = sentence_ends(claim)[0]
    statements = statement_ends(opening)
    if statements and measure.text_width(opening, 1) > _SHORT_SENTENCE:
        opening = statements[0]
    return SplitClaim(without_last_mark(opening), as_a_sentence(claim[len(opening) :].strip()))


def sentences_of(text: str) -> list[str]:
    found = []
    start = 0
    for beginning in sentence_ends(text):
        found.append(text[start : len(beginning)].strip())
        start = len(beginning)
    return [sentence for sentence in found if sentence] or [text]


def statements_of(text: str) -> list[str]:
    """Divide a text into its sentences, and those at their semicolons."""
    found = []
    for sentence in sentences_of(text):
        start = 0
        for beginning in statement_ends(sentence):
            if beginning.rstrip().endswith((";", "；")):
                found.append(with_full_stop(beginning[start:]))
                start = len(beginning)
        found.append(sentence[start:])
    return [as_a_sentence(statement) for statement in found]


def sentence_ends(text: str) -> list[str]:
    """List the beginnings that are whole sentences, from the shortest to the text itself."""
    found = [each for each in _closed_beginnings(text) if _is_a_sentence(each, text)]
    return [*found, text]


def statement_ends(text: str) -> list[str]:
    """List the beginnings that end in a semicolon or a colon."""
    found = []
    for beginning in _closed_beginnings(text):
        is_long_enough = measure.text_width(beginning, 1) >= _SHORTEST_STATEMENT
        if is_long_enough and measure.ends_a_statement(beginning):
            found.append(beginning)
    return found


def as_a_sentence(text: str) -> str:
    """Start with a capital, unless the first word is a name such as "iPhone"."""
    if text.partition(" ")[0].islower():
        return text[0].upper() + text[1:]
    return text


def without_last_mark(text: str) -> str:
    return text.rstrip(" ,.;:，。；：")


def with_full_stop(statement: str) -> str:
    if statement.rstrip().endswith(("；", "：")):
        return without_last_mark(statement) + "。"
    return without_last_mark(statement) + "."


def _closed_beginnings(text: str) -> list[str]:
    """List the beginnings that leave no bracket or quotation open, except the whole text."""
    return [
        each
        for each in measure.beginnings(text)[:-1]
        if all(each.count(opening) <= each.count(closing) for opening, closing in _PAIRS)
    ]


def _is_a_sentence(beginning: str, text: str) -> bool:
    """After a short form such as "e.g." or "No.", the sentence goes on."""
    if not measure.ends_a_sentence(beginning):
        return False
    if beginning.endswith(". ") and text[len(beginning) :].split()[0].islower():
        return False
    return not _SHORT_FORM.search(text[: len(beginning) + 1])
