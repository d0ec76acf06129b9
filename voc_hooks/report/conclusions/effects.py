"""Fill in a placeholder that cites a driver, such as `{Price.negative.effect; outcome=nps}`."""

import re
from dataclasses import replace

from voc_hooks.analysis.drivers.finder import DriverFinder
from voc_hooks.analysis.drivers.wording import Say, amount, shortage_sentence, whose
from voc_hooks.analysis.evidence.placeholders import Placeholder
from voc_hooks.analysis.query import Query
from voc_hooks.errors import VocError
from voc_hooks.vocabulary import stance_name
from voc_hooks.wording import clip, listing

_OUTCOME = re.compile(r"\s*outcome\s*[=＝](.*)", re.IGNORECASE)


def cited_effect(finder: DriverFinder, say: Say, placeholder: Placeholder, asked: Query) -> str:
    """Give an effect with its interval, or an impact. `asked` has the theme's present name."""
    outcome = None
    where = []
    for condition in asked.where:
        named = _OUTCOME.fullmatch(condition)
        if named:
            outcome = named[1].strip()
        else:
            where.append(condition)
    if asked.texts:
        raise VocError("drivers.bad_filter", field="text")
    result = finder.find(outcome, where)
    found = result.found
    figure = clip(str(placeholder), 80)
    if found.shortage:
        name = say("drivers.a_column", name=clip(result.outcome.name, 60))
        why = shortage_sentence(say, found, found.shortage, name)
        raise VocError("drivers.cannot_cite", figure=figure, why=why)

    alone = {each.terms[0]: each for each in found.drivers if len(each.terms) == 1}
    stance = stance_name(asked.stance) if asked.stance else None
    meant = [
        driver
        for term, driver in alone.items()
        if term.theme == asked.theme and stance in (None, term.stance)
    ]
    if len(meant) != 1:
        known = [str(replace(placeholder, theme=term.theme, stance=term.stance)) for term in alone]
        raise VocError("drivers.no_effect", figure=figure, known=listing(known, room=300) or "-")

    driver = meant[0]
    unit = say("drivers.points") if found.is_yes_or_no else ""
    rated = whose(say, found)
    if placeholder.measure == "impact":
        impact = amount(result.impact(driver), found) + unit
        if rated:
            return say("drivers.cited_impact_of", impact=impact, whose=rated)
        return impact
    return say(
        "drivers.cited_of" if rated else "drivers.cited",
        whose=rated,
        effect=amount(driver.effect, found) + unit,
        low=amount(driver.low, found),
        high=amount(driver.high, found),
    )
