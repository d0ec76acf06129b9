"""The words and figures that the command, the digest and the report share about drivers."""

from collections.abc import Callable

from voc_hooks.analysis.drivers.results import (
    LEAST_PEOPLE_OF_TERM,
    DriverFindings,
    DriverTerm,
    Shortage,
)
from voc_hooks.analysis.mask import masked_value
from voc_hooks.wording import clip, halves_up, listing, percent

Say = Callable[..., str]


def amount(value: float, found: DriverFindings) -> str:
    """Write an effect with its sign. That on a yes or no is in percentage points."""
    if found.is_yes_or_no:
        return f"{100 * value:+.1f}"
    decimals = 2
    if abs(value) >= 100:
        decimals = 0
    elif abs(value) >= 10:
        decimals = 1
    elif 0.0005 <= abs(value) < 0.005:  # The charts' two decimals would make it nothing.
        decimals = 3
    return f"{value:+,.{decimals}f}"


def whose(say: Say, found: DriverFindings) -> str:
    """Name the subjects whose ratings were fitted. It gives "" where none is known."""
    if not found.rated:
        return ""
    names = _names(found.rated)
    if found.unplaced:
        return say("drivers.of_these_and_unknown", names=names)
    if len(found.rated) > 1:
        return say("drivers.of_several", names=names)
    return names


def whose_sentences(say: Say, found: DriverFindings) -> list[str]:
    """Say whose ratings the figures are of, and why they are not the client's alone."""
    sentences = []
    if found.rated:
        sentences.append(say("drivers.whose", whose=whose(say, found)))
    if found.own_too_few:
        sentences.append(say("drivers.own_too_few", names=_names(found.own_too_few)))
    return sentences


def _names(subjects: list[str]) -> str:
    return listing([clip(str(masked_value(name)), 40) for name in subjects], room=120)


def base_sentence(say: Say, found: DriverFindings, outcome: str) -> str:
    """Say what was fitted, and what its mean is."""
    counts = {"responses": found.responses, "people": found.people, "outcome": outcome}
    if found.is_yes_or_no:
        return say("drivers.base_of_yes", mean=percent(found.mean or 0, 1), **counts)
    return say("drivers.base", mean=f"{halves_up(found.mean or 0):,.2f}", **counts)


def shortage_sentence(say: Say, found: DriverFindings, shortage: Shortage, outcome: str) -> str:
    """Say why no effect is given, and how much would do."""
    sentence = say(
        f"drivers.short_of_{shortage.reason}",
        outcome=outcome,
        responses=found.responses,
        people=found.people,
        least=LEAST_PEOPLE_OF_TERM,
    )
    if shortage.needed:
        sentence += say("drivers.would_do", needed=shortage.needed)
    return sentence


def cautions(say: Say, found: DriverFindings, name_of: Callable[[DriverTerm], str]) -> list[str]:
    """Say what was held equal, and what was left out."""
    sentences = []
    if found.is_against_average:
        sentences.append(say("drivers.against_average"))
    if found.baselines > 1:
        sentences.append(say("drivers.baselines", count=found.baselines))
    if found.has_subjects:
        sentences.append(say("drivers.rated"))
    if found.has_other_subjects:
        sentences.append(say("drivers.other_subjects"))
    if found.rare:
        names = listing([name_of(term) for term in found.rare], room=200, say=say)
        sentences.append(say("drivers.rare", terms=names))
    return [*sentences, *limits(say, found, name_of)]


def limits(say: Say, found: DriverFindings, name_of: Callable[[DriverTerm], str]) -> list[str]:
    """Say which effects cannot be told apart, and which responses were left out."""
    sentences = []
    if any(len(driver.terms) > 1 for driver in found.drivers):
        sentences.append(say("drivers.together"))
    if found.inseparable:
        names = listing([name_of(term) for term in found.inseparable], room=200, say=say)
        sentences.append(say("drivers.inseparable", terms=names))
    for reason, count in vars(found.left_out).items():
        if count:
            sentences.append(say(f"drivers.left_out_{reason}", count=count))
    return sentences
