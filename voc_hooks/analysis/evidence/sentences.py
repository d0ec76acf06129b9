"""The sentence that a quote stands in, and whether the quote can be taken out of it."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from voc_hooks.analysis.evidence.matching import Wanted
from voc_hooks.material.masking import MASK

_END = re.compile(
    r"""
      (?: [。！？!?]+ | (?<!\.)(?<!\b[A-Za-z])(?<!\b(?:Mr|Ms|Dr|St|vs))(?<!\bMrs)\.(?=["”’)]?(?:\s+(?![a-z\s])|$)) )
      ["”’」』)）]*
    | (?<![,，、:：])(?:\n|\\+n)\s*+(?![a-z])   # A line that is only wrapped goes on in lower case.
    """,
    re.VERBOSE,
)
_PAUSE = re.compile(r"(?:[，；;~～\n]|,(?!\d)|(?<=[^\0-~]) (?=[^\0-~])|…|\.{3,})+\s*")
_TURNS = re.compile(
    r"""[不没沒别別未无無吗嗎?？]|如果|要是|假如|以为|以為|听说|据说|号称|都说|说好|才怪|个[屁鬼]|希望|本来|原本|以前
    | \b(?:not|no|never|nobody|nor|hardly|barely|cannot|without|far\ from|anything\ but|if|unless|wish|hop(?:e|ed|ing)
        |thought|expect\w*|supposed|claim\w*|advertised|promised|told|used\ to|doubt|(?:do|does|did|ca|wo|is|was)nt)\b
    | n['’]t\b""",
    re.VERBOSE | re.IGNORECASE,
)


class Sentence(NamedTuple):
    before: str
    marked: str
    after: str

    @property
    def text(self) -> str:
        return "".join(self)

    def may_be_turned(self, *, by_its_clause: bool = False) -> bool:
        """Whether a denial, a condition or hearsay outside the quote may change what it means."""
        before, after = self.before, self.after
        if by_its_clause:
            before, after = _PAUSE.split(before)[-1], _PAUSE.split(after)[0]
        return bool(_TURNS.search(f"{before} {after}"))

    def within(self, width: int) -> "Sentence":
        """One that runs on loses its furthest clauses. The quote's own clause, and the one before it, go last."""
        before, after = _clauses(self.before), _clauses(self.after)[::-1]
        room = width - width_of(self.text)
        lead = tail = ""
        while room < 0 and (len(before) > 2 or len(after) > 1):
            if len(after) > 1 and (len(before) <= 2 or len(after) >= len(before)):
                room, tail = room + width_of(after.pop(0)), "…"
            else:
                room, lead = room + width_of(before.pop(0)), "…"
        first, last = "".join(before), "".join(reversed(after))
        if len(first) > 2 * width:
            first, lead = first[-2 * width :], "…"
        if len(last) > 2 * width:
            last, tail = last[: 2 * width], "…"
        return Sentence(lead + first, self.marked, last.rstrip("，,；; ") + tail if tail else last)


def width_of(text: str) -> int:
    """In Chinese characters. Two letters take the room of one."""
    return (len(text.encode("utf-8", "replace")) + len(text)) // 4


def sentence_around(quote: str, text: str, mask: Callable[[str], str] = str) -> Sentence | None:
    """The text is masked whole, since a quote may begin or end in the middle of an address."""
    text = unicodedata.normalize("NFC", text)
    if not (span := Wanted(quote).span(text)):
        return Sentence("", mask(quote), "") if quote in text else None
    start, end = span
    if (shown := mask(text)) != text:
        start = _shared(mask(text[:start]), shown)
        end = len(shown) - _shared(mask(text[end:])[::-1], shown[::-1])
        end = end if end > start else start + len(MASK)
    ends = [match.end() for match in _END.finditer(shown)]
    first = max((each for each in ends if each <= start), default=0)
    last = min((each for each in ends if each >= end), default=len(shown))
    before, after = shown[first:start].lstrip(), shown[end:last].rstrip()
    if not any(map(str.isalnum, before + after)):
        return Sentence("", before + shown[start:end] + after, "")
    return Sentence(before, shown[start:end], after)


def passages(text: str, width: int) -> Iterator[str]:
    """Its sentences. One that is wider than `width` is taken two clauses at a time."""
    for sentence in _split(_END, text):
        clauses = _clauses(sentence) if width_of(sentence) > width else [sentence]
        for index in range(max(1, len(clauses) - 1)):
            yield "".join(clauses[index : index + 2]).strip("，,；; \n")


def _shared(one: str, other: str) -> int:
    """The length of the start that they have in common."""
    differing = (
        index for index, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]
    )
    return next(differing, min(len(one), len(other)))


def _clauses(text: str) -> list[str]:
    return _split(_PAUSE, text)


def _split(boundary: re.Pattern[str], text: str) -> list[str]:
    """Each part keeps its boundary."""
    ends = [match.end() for match in boundary.finditer(text)]
    return [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
