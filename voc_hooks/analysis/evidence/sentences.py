"""The sentence that a quote stands in, and whether the quote can be taken out of it."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from voc_hooks.analysis.evidence.matching import Span, Wanted
from voc_hooks.material.masking import MASK

SENTENCE_END = re.compile(
    r"""
      (?: [。！？!?]+
        | (?<!\.)(?<!\b[A-Za-z])(?<!\b(?:Mr|Ms|Dr|St|vs))(?<!\bMrs)
          \.(?=["”’)]?(?:\s+(?![a-z\s])|$)) )
      ["”’」』)）]*
    # A line that is only wrapped goes on in lower case.
    | (?<![,，、:：])(?:\n|\\+n)\s*+(?![a-z])
    """,
    re.VERBOSE,
)
_PAUSE = re.compile(r"(?:[，；;~～\n]|,(?!\d)|(?<=[^\0-~]) (?=[^\0-~])|…|\.{3,})+\s*")
_TURNS = re.compile(
    r"""[不没沒别別未无無吗嗎?？]
    | 如果|要是|假如|以为|以為|听说|据说|号称|都说|说好|才怪|个[屁鬼]|希望|本来|原本|以前
    | \b(?:not|no|never|nobody|nor|hardly|barely|cannot|without|far\ from|anything\ but|if|unless
        |wish|hop(?:e|ed|ing)|thought|expect\w*|supposed|claim\w*|advertised|promised|told|used\ to
        |doubt|(?:do|does|did|ca|wo|is|was)nt)\b
    | n['’]t\b""",
    re.VERBOSE | re.IGNORECASE,
)
_KEPT_BEFORE = 2  # The start of the quote's own clause, and the clause before it.
_KEPT_AFTER = 1  # The end of the quote's own clause.


class Sentence(NamedTuple):
    before: str
    marked: str  # The quote.
    after: str

    @property
    def text(self) -> str:
        return "".join(self)

    def own_clause(self) -> "Sentence":
        """Cut the sentence down to the clause that the quote stands in."""
        return Sentence(_PAUSE.split(self.before)[-1], self.marked, _PAUSE.split(self.after)[0])

    def may_be_turned(self) -> bool:
        """Whether a denial, a condition or hearsay outside the quote may change what it means."""
        return bool(_TURNS.search(f"{self.before} {self.after}"))

    def within(self, width: int) -> "Sentence":
        """Shorten a sentence that runs on, by leaving out the clauses furthest from the quote."""
        before = _split(_PAUSE, self.before)
        after = _split(_PAUSE, self.after)
        excess = width_of(self.text) - width
        while excess > 0:
            may_cut_before = len(before) > _KEPT_BEFORE
            may_cut_after = len(after) > _KEPT_AFTER
            if may_cut_after and (not may_cut_before or len(after) >= len(before)):
                excess -= width_of(after.pop())
            elif may_cut_before:
                excess -= width_of(before.pop(0))
            else:
                break
        first = "".join(before)[-2 * width :]
        last = "".join(after)[: 2 * width]
        if first != self.before:
            first = f"…{first}"
        if last != self.after:
            last = last.rstrip("，,；; ") + "…"
        return Sentence(first, self.marked, last)


def width_of(text: str) -> int:
    """Measure a text in Chinese characters. Two letters take the room of one."""
    # Bytes and characters add up to four for a Chinese character, and to two for a letter.
    return (len(text.encode("utf-8", "replace")) + len(text)) // 4


def sentence_around(quote: str, text: str, mask: Callable[[str], str] = str) -> Sentence | None:
    """Find the sentence that holds a quote, masked. A text that lacks the quote gives None."""
    text = unicodedata.normalize("NFC", text)
    span = Wanted(quote).span(text)
    if span is None:
        if quote in text:
            return Sentence("", mask(quote), "")
        return None
    # The text is masked whole, since a quote may begin or end in the middle of an address.
    shown = mask(text)
    if shown != text:
        span = _span_once_masked(span, text, shown, mask)

    ends = [match.end() for match in SENTENCE_END.finditer(shown)]
    first = max((each for each in ends if each <= span.start), default=0)
    last = min((each for each in ends if each >= span.end), default=len(shown))
    before = shown[first : span.start].lstrip()
    marked = shown[span.start : span.end]
    after = shown[span.end : last].rstrip()
    is_whole_sentence = not any(map(str.isalnum, before + after))
    if is_whole_sentence:
        return Sentence("", before + marked + after, "")
    return Sentence(before, marked, after)


def passages(text: str, width: int) -> Iterator[str]:
    """Split a text into sentences. One wider than `width` is taken two clauses at a time."""
    for sentence in _split(SENTENCE_END, text):
        clauses = [sentence]
        if width_of(sentence) > width:
            clauses = _split(_PAUSE, sentence)
        for index in range(max(1, len(clauses) - 1)):
            yield "".join(clauses[index : index + 2]).strip("，,；; \n")


def _span_once_masked(span: Span, text: str, shown: str, mask: Callable[[str], str]) -> Span:
    """Find a span of `text` in `shown`, by how much is the same before it and after it."""
    before = mask(text[: span.start])
    after = mask(text[span.end :])
    start = _common_length(before, shown)
    end = len(shown) - _common_length(after[::-1], shown[::-1])
    if end <= start:
        return Span(start, start + len(MASK))
    return Span(start, end)


def _common_length(one: str, other: str) -> int:
    """Count the characters with which both texts start."""
    length = 0
    while length < min(len(one), len(other)) and one[length] == other[length]:
        length += 1
    return length


def _split(boundary: re.Pattern[str], text: str) -> list[str]:
    """Split a text, and let each part keep its boundary."""
    ends = [match.end() for match in boundary.finditer(text)]
    return [text[start:end] for start, end in pairwise([0, *ends, len(text)])]
