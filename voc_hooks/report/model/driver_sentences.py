"""Choose the drivers that are worth a sentence, and write it."""

from voc_hooks.analysis.drivers.finder import Drivers
from voc_hooks.analysis.drivers.outcomes import RATING
from voc_hooks.analysis.drivers.results import Driver, DriverTerm
from voc_hooks.analysis.drivers.wording import (
    amount,
    whose,
)
from voc_hooks.report.basis.view_words import inside_a_sentence, views_text
from voc_hooks.report.model.contents import Contents
from voc_hooks.store.records import Selection
from voc_hooks.wording import clip, percent


def default_drivers(contents: Contents) -> Drivers | None:
    if not contents.totals.themes:
        return None
    return contents.prose.auditor.figures.drivers.by_default()


def largest_drivers(result: Drivers, drivers: list[Driver], most: int) -> list[Driver]:
    """Keep those that move the mean most, in their order."""
    largest = sorted(drivers, key=lambda driver: -abs(result.impact(driver)))[:most]
    return [driver for driver in drivers if driver in largest]


def outcome_name(contents: Contents, result: Drivers) -> str:
    if result.outcome.field == RATING:
        return contents.words.say("drivers.the_rating")
    name = clip(contents.words.text(result.outcome.name), 60)
    return contents.words.say("drivers.a_column", name=name)


def driver_headline(contents: Contents, result: Drivers) -> str:
    """Name the clear effect that moves the mean most. It is an association, and no cause."""
    say = contents.words.say
    outcome = _whose_outcome(contents, result)
    clear = [driver for driver in result.found.drivers if driver.is_clear]
    if not clear:
        return say("charts.no_driver", outcome=outcome)
    [largest] = largest_drivers(result, clear, 1)
    impact = _size(contents, result, result.impact(largest))
    key = "charts.lowers" if largest.effect < 0 else "charts.raises"
    return say(key, name=_views(contents, largest), outcome=outcome, impact=impact)


def under_headline(contents: Contents, result: Drivers) -> list[str]:
    """Show how the headline's figure comes about."""
    clear = [driver for driver in result.found.drivers if driver.is_clear]
    return [
        _explained(contents, result, driver, "charts.how_lowers", "charts.how_raises")
        for driver in largest_drivers(result, clear, 1)
    ]


def driver_lead(contents: Contents, result: Drivers) -> list[str]:
    """Name what lowers the mean most and what raises it most, of the effects that are clear."""
    say = contents.words.say
    found = result.found
    clear = [driver for driver in found.drivers if driver.is_clear]
    if not clear:
        return [say("drivers.none_clear")]
    named = []
    if clear[0].effect < 0:
        named.append(clear[0])
    if clear[-1].effect > 0:
        named.append(clear[-1])
    return [
        _explained(contents, result, driver, "drivers.lowers", "drivers.raises") for driver in named
    ]


def effect_of_finding(contents: Contents, selection: Selection) -> str:
    """Say how responses with a finding's theme and stance score, where that effect is clear.

    A finding within a segment, or about another subject than was fitted, gets nothing.
    """
    result = default_drivers(contents)
    if result is None or not all(each.is_plain for each in selection.conditions):
        return ""
    filters = {each.field: str(each.low) for each in selection.conditions}
    if filters.keys() - {"theme", "stance", "subject"}:
        return ""
    if "subject" not in filters:
        result = contents.prose.auditor.figures.drivers.of_every_subject(result)
    elif result.found.rated != [filters["subject"]]:
        return ""
    term = DriverTerm(filters.get("theme", ""), filters.get("stance", ""))
    for driver in result.found.drivers:
        if driver.terms == (term,) and driver.is_clear:
            key = "charts.scores_lower" if driver.effect < 0 else "charts.scores_higher"
            size = _size(contents, result, driver.effect)
            return contents.words.say(key, outcome=outcome_name(contents, result), size=size)
    return ""


def _explained(
    contents: Contents, result: Drivers, driver: Driver, lowers: str, raises: str
) -> str:
    """Put a driver's three figures into whichever of two messages suits its direction."""
    return contents.words.say(
        lowers if driver.effect < 0 else raises,
        name=_views(contents, driver),
        share=percent(result.how_often(driver).share or 0, 1),
        effect=_size(contents, result, driver.effect),
        impact=_size(contents, result, result.impact(driver)),
    )


def _size(contents: Contents, result: Drivers, value: float) -> str:
    """Give an effect with no sign, with its unit, and rounded as its chart rounds it."""
    say = contents.words.say
    if result.found.is_yes_or_no:
        decimals = 1 if abs(value) < 0.01 else 0
        return f"{100 * abs(value):.{decimals}f}" + say("drivers.points")
    size = amount(value, result.found).lstrip("+-")
    if result.outcome.field == RATING:
        return size + say("drivers.rating_points")
    return size


def _views(contents: Contents, driver: Driver) -> str:
    """Name a driver as the subject of a sentence."""
    words = contents.words
    first, *rest = [
        views_text(words.text(term.theme), term.stance, words.say) for term in driver.terms
    ]
    return " + ".join([first, *map(inside_a_sentence, rest)])


def _whose_outcome(contents: Contents, result: Drivers) -> str:
    """For example "the rating of Acme", where only one subject's ratings were fitted."""
    say = contents.words.say
    outcome = outcome_name(contents, result)
    if len(result.found.rated) != 1 or result.found.unplaced:
        return outcome
    return say("charts.outcome_of", outcome=outcome, whose=whose(say, result.found))
