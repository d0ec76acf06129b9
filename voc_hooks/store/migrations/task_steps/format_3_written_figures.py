"""Read a figure that was typed into older conclusions, as the range of true ones that it allows."""

import re
from dataclasses import dataclass, replace

from voc_hooks.analysis.evidence.quantities import COUNTED, SHARE, Quantity

_OVER = re.compile(r"(?:超过|[超逾过上>≥]|至少|\b(?:over|above|more than|at least)) ?$", re.I)
_OR_MORE = re.compile(r"[+多余]|以上| or more")
_UNDER = re.compile(r"(?:不[到足满]|[少低]于|[<≤]|\b(?:under|below|(?:less|fewer) than)) ?$", re.I)
_ABOUT = re.compile(r"(?:[约近~≈]|大概|\b(?:about|around|roughly|nearly|almost|some)) ?$", re.I)
_VAGUE = re.compile(r"[数几成]|s$|^(?:a few|several)", re.I)
_AMONG_THEM = re.compile(r"其中|[里中]有|\b(?:of|among) (?:them|these|those)\b", re.I)


@dataclass(frozen=True)
class WrittenFigure:
    """A figure as it was written, and the true ones that could fairly be put that way."""

    start: int
    end: int
    low: float
    high: float
    measures: tuple[str, ...]  # Of the placeholders that may give it.

    @property
    def is_rough(self) -> bool:
        """Whether it allows more than the rounding of a whole percentage does."""
        return self.high - self.low > 0.011


def read_figure(text: str, quantity: Quantity, sentence: str) -> WrittenFigure:
    """Read how exact a figure is. A word such as "over" is replaced along with its number."""
    value = quantity.value
    written = text[quantity.start : quantity.end]
    slack = _rounding(quantity, written)
    literal = WrittenFigure(
        quantity.start, quantity.end, value - slack, value + slack, _measures(quantity, sentence)
    )
    over = _OVER.search(text, 0, quantity.start)
    or_more = _OR_MORE.match(text, quantity.end)
    under = _UNDER.search(text, 0, quantity.start)
    if over or or_more or written.endswith(("过半", "大半")):
        start = over.start() if over else quantity.start
        end = or_more.end() if or_more else quantity.end
        return replace(literal, start=start, end=end, low=value, high=1.5 * value)
    if under:
        return replace(literal, start=under.start(), low=value / 1.5, high=value)
    if _ABOUT.search(text, 0, quantity.start) or "左右" in quantity.after[:4] or written == "近半":
        slack = max(slack, value / 10)
        return replace(literal, low=value - slack, high=value + slack)
    if "十几" in written:
        return replace(literal, high=value + 9)
    if quantity.measure != SHARE and _VAGUE.search(written):
        end = quantity.end + len(" of") if text.startswith(" of ", quantity.end) else quantity.end
        return replace(literal, end=end, high=10 * value)
    return literal


def _rounding(quantity: Quantity, written: str) -> float:
    """How far a true figure may lie from one that is written so."""
    if quantity.measure != SHARE:
        return quantity.value / 20 if written[-1] in "kKwW万" else 0
    if written.endswith("成"):
        return 0.05
    if not re.search("[%％]|百分|cent", written):
        return 0.03  # A fraction, such as "a third".
    decimals = re.search(r"\.(\d+)", written)
    if decimals:
        return 0.005 * 0.1 ** len(decimals[1])
    return 0.005


def _measures(quantity: Quantity, sentence: str) -> tuple[str, ...]:
    """List the measures of the placeholders that may give a number, the likeliest first."""
    if quantity.measure == SHARE and _AMONG_THEM.search(sentence):
        return ("share", "shareOfTheme", "shareOfRecords")
    if quantity.measure == SHARE:
        return ("share", "shareOfRecords")
    if quantity.measure == "people":
        return ("people", "basePeople")
    if quantity.measure == "records":
        return ("records", "base", "total")
    if quantity.measure:
        return (quantity.measure,)
    if quantity.is_headcount:
        return ("people", "records", "basePeople", "base")
    return (*COUNTED, "basePeople", "base")
