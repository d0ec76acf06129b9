"""Go through a model's text, and say of each quote and quantity whether it may stand."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from voc_hooks.analysis.evidence import speech
from voc_hooks.analysis.evidence.exemptions import is_own_number, is_threshold
from voc_hooks.analysis.evidence.quantities import TALLIES, Quantity, quantities_in
from voc_hooks.analysis.evidence.quotes import Quote, marked_in, quotes_in
from voc_hooks.analysis.evidence.surroundings import is_short
from voc_hooks.report.conclusions.figures import OF_A_THEME, PLACEHOLDER
from voc_hooks.report.conclusions.grounds import Grounds, Said, Scope

_BLANK = "\0"
_A_CLASS = re.compile(r"[类型式党派]|人群|群体| (?:segment|group|type)s?\b")
_SPANS = r"\d+(?:(?:[-–~,，、]|\]\[) ?#?\d+)*+"
_REFS = re.compile(
    rf"[\[(（【]#?(?=(\d+)){_SPANS}[\])）】]|(?:\b(?:refs?|see)|编号|见|评论(?=\d+、)) ?#?(?=(\d+)){_SPANS}"
    r"(?! ?[%人位名条次])",
    re.IGNORECASE,
)


class Role(Enum):
    STATEMENT = auto()  # It says what is so.
    PROPOSAL = auto()  # It may name a price cut, or words for an advertisement.
    CRITERION = auto()  # A theme's name or definition may give thresholds and example words.


@dataclass(frozen=True)
class CheckedQuote:
    start: int
    end: int
    words: str
    said: Said | None
    is_own: bool  # If no one said it, it is only the writer's term or example, and misleads by its marks alone.
    is_a_class: bool  # “Price-sensitive” segment, which no reader takes for a quote.


Doubt = CheckedQuote | Quantity


def audit(text: str, role: Role, scope: Scope, grounds: Grounds) -> tuple[str, list[Doubt]]:
    """The text, and in their order its quotes and each quantity that has no source."""
    text = _masked_between_quotes(text, scope, grounds)
    quotes = [
        each
        for quote in _quotes(text, scope)
        if (each := _checked(quote, text, role, scope, grounds))
    ]
    rest = PLACEHOLDER.sub(
        lambda match: _BLANK * len(match[0]) if match[3] in OF_A_THEME else match[0], text
    )
    for quote in quotes:
        rest = rest[: quote.start] + _BLANK * (quote.end - quote.start) + rest[quote.end :]
    for name in grounds.numbered_names(scope):
        if name in rest:
            rest = re.sub(rf"(?<!\d){re.escape(name)}(?!\d)", _BLANK * len(name), rest)
    if unit := scope.unit:
        rest = _REFS.sub(
            lambda refs: (
                _BLANK * len(refs[0]) if int(refs[1] or refs[2]) in unit.source.texts else refs[0]
            ),
            rest,
        )
    found: list[Doubt] = [*quotes, *_doubted(rest, role, scope, grounds, text)]
    return text, sorted(found, key=lambda each: each.start)


def _masked_between_quotes(text: str, scope: Scope, grounds: Grounds) -> str:
    """A house number is no quantity, and with it left out the rest of the address would not be masked."""
    parts, last = [], 0
    for quote in _quotes(text, scope):
        parts += [grounds.mask(text[last : quote.start]), text[quote.start : quote.end]]
        last = quote.end
    return "".join([*parts, grounds.mask(text[last:])])


def _checked(
    quote: Quote, text: str, role: Role, scope: Scope, grounds: Grounds
) -> CheckedQuote | None:
    """None for the wording that a proposal suggests."""
    is_spoken = bool(quote.refs) or speech.is_attributed(text, quote.start, quote.end)
    is_a_class = is_short(quote.text) and bool(_A_CLASS.match(text, quote.end))
    is_own = is_a_class or (not is_spoken and (role is Role.CRITERION or is_short(quote.text)))
    if not is_spoken and (role is Role.PROPOSAL or speech.is_proposed(text, quote.start)):
        if not (said := grounds.pictured(quote.text)):
            return None
    elif is_own and role is Role.CRITERION:
        said = grounds.example(quote.text, scope.theme)
    else:
        said = grounds.said(quote, scope)
    if is_own and not said:  # With its marks gone, any count in it would be the writer's.
        doubted = _doubted(quote.text, role, scope, grounds)
        counts = any(each.measure in TALLIES or role is not Role.CRITERION for each in doubted)
        is_own, is_a_class = not counts, is_a_class and not counts
    return CheckedQuote(quote.start, quote.end, quote.text, said, is_own, is_a_class)


def _quotes(text: str, scope: Scope) -> list[Quote]:
    """In a summary a quote may be a `>` line, and may name its ref or its picture."""
    cited = quotes_in(text) if scope.unit else []
    others = (
        each
        for each in marked_in(text)
        if not any(q.start < each.end and each.start < q.end for q in cited)
    )
    return sorted([*cited, *others], key=lambda quote: quote.start)


def _doubted(
    text: str, role: Role, scope: Scope, grounds: Grounds, whole: str = ""
) -> list[Quantity]:
    doubted = []
    for quantity in quantities_in(text):
        before, after = speech.around(
            whole or text, quantity.start, quantity.end, speech.SENTENCE_END
        )
        if role is Role.CRITERION:
            is_free = is_threshold(quantity, before)
        else:
            is_proposed = role is Role.PROPOSAL or speech.is_proposed(text, quantity.start)
            is_free = is_proposed and is_own_number(
                quantity, scope.theme.count.people if scope.theme else 0
            )
        if not (is_free or grounds.holds(quantity, f"{before} {after}", scope)):
            doubted.append(quantity)
    return doubted
