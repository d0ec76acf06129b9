"""The numbers that need no source: a proposal's own, and a definition's thresholds."""

import re

from voc_hooks.analysis.evidence.quantities import MEASURES, MULTIPLE, SHARE, TALLIES, Quantity
from voc_hooks.analysis.evidence.speech import OPINES

_FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII
_A_GOAL = re.compile(
    r"""(?: [到至降涨升高低少加减抽向对给]|目标[为是]?|控制在|覆盖
        | (?<=\w\ )(?:with|on|for) | \b(?:by|to|below|under|above|within|target(?:\ of)?|aim\ at|reach) )\ ?$""",
    _FLAGS,
)
_A_FACT = re.compile(
    r"""(?: [这那]|(?<![没所])[已共现]?有|目前|当前|现在|因为|由于|鉴于|既然|从|全部|所有|[高多]达|的
        | \b(?:the|these|those|all|our|since|because|as|given(?:\ that)?|from
            |current(?:ly)?|today's|now|already|why(?:\ d\w+)?)
    )\ ?(?:[约近]|超过|about|over|nearly)?\ ?$""",
    _FLAGS,
)
_WHICH = re.compile(rf"\ ?(?:who|that)\b|[^，。]{{0,4}}{OPINES}[^，。]{{0,8}}的", _FLAGS)
_AN_EXAMPLE = re.compile(r"如|比方|\b(?:e\.g|such\ as|like|for\ (?:example|instance))\b", _FLAGS)
_FEW = 20


def is_own_number(quantity: Quantity, people: int) -> bool:
    """A price cut, a deadline, a target or how many to invite. `people` is how many there are to choose from."""
    if quantity.measure not in TALLIES:
        return True
    is_a_fact = bool(_A_FACT.search(quantity.before))
    if quantity.measure in (SHARE, MULTIPLE):
        if quantity.is_headcount:
            return not is_a_fact and bool(_A_GOAL.search(quantity.before))
        return not (
            is_a_fact and re.match(rf"\ ?(?:who|are|were|have|{OPINES})", quantity.after, _FLAGS)
        )
    is_round = quantity.value <= _FEW or quantity.value % 5 == 0
    is_subject = not quantity.before.strip() and (quantity.is_headcount or quantity.value > _FEW)
    if is_a_fact or is_subject or not is_round:
        return False
    if _WHICH.match(quantity.after) or re.search(
        OPINES, quantity.words, _FLAGS
    ):  # Ten of those who complained.
        return quantity.value <= max(people, _FEW)
    return not quantity.is_headcount or quantity.measure == "records"


def is_threshold(quantity: Quantity, sentence_before: str) -> bool:
    """Such as "waited over 30 minutes" or "Plan 2", which say what belongs to a theme and claim nothing."""
    if quantity.is_headcount or (
        quantity.measure in TALLIES and quantity.measure not in (SHARE, MULTIPLE)
    ):
        return False
    is_a_label = quantity.measure not in MEASURES and bool(
        quantity.before.strip() or quantity.after.strip() or quantity.value <= _FEW
    )
    return is_a_label or quantity.is_bound or bool(_AN_EXAMPLE.search(sentence_before))
