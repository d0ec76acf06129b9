"""What each theme is worth in the rating: the report's section, and the digest's."""

from dataclasses import replace
from functools import partial

from voc_hooks.analysis.drivers.finder import Drivers
from voc_hooks.analysis.drivers.outcomes import RATING
from voc_hooks.analysis.drivers.results import Driver, DriverTerm
from voc_hooks.analysis.drivers.wording import (
    amount,
    base_sentence,
    cautions,
    shortage_sentence,
    whose,
    whose_sentences,
)
from voc_hooks.report.basis.view_words import inside_a_sentence, views_text
from voc_hooks.report.model.bases import with_n
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.exhibit import (
    Cell,
    CellKind,
    Chart,
    Column,
    Exhibit,
    ExhibitRow,
    ExhibitSection,
    Mark,
)
from voc_hooks.wording import clip, percent

_MOST_ROWS = 30
_MOST_IN_DIGEST = 6


def driver_section(contents: Contents) -> ExhibitSection | None:
    """Make the section, where the task has themes and an outcome."""
    result = _drivers(contents)
    if result is None:
        return None
    say = contents.words.say
    found = result.found
    outcome = _outcome_name(contents, result)
    title = say("drivers.title", outcome=outcome)
    section = partial(ExhibitSection, "drivers", title, say("drivers.short_title"))
    notes = cautions(say, found, partial(_term_name, contents))
    of_whom = whose_sentences(say, found)
    if found.shortage:
        return section([], [*of_whom, shortage_sentence(say, found, found.shortage, outcome)])
    if not found.drivers:
        return section([], [*of_whom, *notes])

    shown = _largest(result, found.drivers, _MOST_ROWS)
    left_out = len(found.drivers) - len(shown)
    smaller = [say("drivers.smaller", count=left_out)] if left_out else []
    if result.counter.sample:
        notes.append(say("drivers.sample"))
    kind = CellKind.POINTS if found.is_yes_or_no else CellKind.EFFECT
    exhibit = Exhibit(
        title=say("drivers.exhibit"),
        row_heading=say("drivers.column_term"),
        columns=[
            Column(say("drivers.column_share")),
            Column(say("drivers.column_effect"), kind),
            Column(say("drivers.column_impact"), kind, is_charted=False),
        ],
        rows=[_row(contents, result, driver) for driver in shown],
        chart=Chart.SCATTER,
        base=base_sentence(say, found, outcome),
        notes=[*smaller, say("drivers.method"), *notes],
        left_out=left_out,
        headline=_headline(contents, result),
    )
    exhibit = with_n(exhibit, say)
    lead = [*of_whom, *_lead(contents, result), say("drivers.association")]
    method = [say("drivers.method"), *notes]
    bars = replace(
        _impact_bars(exhibit),
        title=say("charts.impact", outcome=outcome),
        base=_short_base(contents, result),
        notes=[*smaller, say("charts.impact_note")],
        details=[base_sentence(say, found, outcome), *method],
    )
    return section([exhibit], lead, [with_n(bars, say, [found.responses])], method=method)


def _short_base(contents: Contents, result: Drivers) -> str:
    say = contents.words.say
    found = result.found
    mean = f"{found.mean:,.2f}"
    if found.is_yes_or_no:
        mean = percent(found.mean or 0, 1)
    if found.rated:
        return say("charts.drivers_base_of", whose=whose(say, found), mean=mean)
    return say("charts.drivers_base", outcome=_outcome_name(contents, result), mean=mean)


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


def _impact_bars(exhibit: Exhibit) -> Exhibit:
    """Show the impacts alone. On a slide they read faster than points with two axes."""
    rows = []
    for row in exhibit.rows:
        _, effect, impact = row.cells
        rows.append(replace(row, cells=[replace(impact, mark=effect.mark)]))
    return replace(
        exhibit,
        columns=[replace(exhibit.columns[-1], is_charted=True)],
        rows=sorted(rows, key=lambda row: row.cells[0].value or 0),
        chart=Chart.BARS,
    )


def _headline(contents: Contents, result: Drivers) -> str:
    """Name the clear effect that moves the mean most. It is an association, and no cause."""
    say = contents.words.say
    outcome = _outcome_name(contents, result)
    clear = [driver for driver in result.found.drivers if driver.is_clear]
    if not clear:
        return say("charts.no_driver", outcome=outcome)
    [largest] = _largest(result, clear, 1)
    impact = _size(contents, result, result.impact(largest))
    key = "charts.lowers" if largest.effect < 0 else "charts.raises"
    return say(key, name=_views(contents, largest), outcome=outcome, impact=impact)


def driver_lines(contents: Contents) -> list[str]:
    """Give the digest the clear effects that move the mean most."""
    result = _drivers(contents)
    if result is None:
        return []
    found = result.found
    clear = [driver for driver in found.drivers if driver.is_clear and len(driver.terms) == 1]
    if not clear:
        return []
    lines = [contents.words.say("drivers.digest", outcome=_outcome_name(contents, result))]
    lines += whose_sentences(contents.words.say, found)
    for driver in _largest(result, clear, _MOST_IN_DIGEST):
        term = driver.terms[0]
        figures = f"{amount(driver.effect, found)}, {amount(result.impact(driver), found)}"
        lines.append(f"- {term.theme}.{term.stance}: {figures}")
    return lines


def _drivers(contents: Contents) -> Drivers | None:
    if not contents.totals.themes:
        return None
    return contents.prose.auditor.figures.drivers.by_default()


def _largest(result: Drivers, drivers: list[Driver], most: int) -> list[Driver]:
    """Keep those that move the mean most, in their order."""
    largest = sorted(drivers, key=lambda driver: -abs(result.impact(driver)))[:most]
    return [driver for driver in drivers if driver in largest]


def _lead(contents: Contents, result: Drivers) -> list[str]:
    """Name what lowers the mean most and what raises it most, of the effects that are clear."""
    say = contents.words.say
    found = result.found
    clear = [driver for driver in found.drivers if driver.is_clear]
    if not clear:
        return [say("drivers.none_clear")]
    named = {}
    if clear[0].effect < 0:
        named["drivers.lowers"] = clear[0]
    if clear[-1].effect > 0:
        named["drivers.raises"] = clear[-1]
    return [
        say(
            key,
            name=_views(contents, driver),
            share=percent(result.how_often(driver).share or 0, 1),
            effect=_size(contents, result, driver.effect),
            impact=_size(contents, result, result.impact(driver)),
        )
        for key, driver in named.items()
    ]


def _row(contents: Contents, result: Drivers, driver: Driver) -> ExhibitRow:
    figure = result.how_often(driver)
    share = figure.share or 0
    mark = None
    if driver.is_clear:
        mark = Mark.HIGHER if driver.effect > 0 else Mark.LOWER
    # No filter of the page finds the responses that rate a subject, or that are in no burst.
    is_listable = not result.found.rated and not result.found.left_out.bursts
    cells = [
        Cell(
            share,
            driver.responses,
            result.found.responses,
            selection=figure.selection if is_listable else None,
            making=figure.making,
        ),
        Cell(driver.effect, low=driver.low, high=driver.high, mark=mark),
        Cell(result.impact(driver), low=driver.low * share, high=driver.high * share),
    ]
    return ExhibitRow(
        label=_driver_name(contents, driver),
        cells=cells,
        stance=driver.terms[0].stance,
        priority=abs(result.impact(driver)),
    )


def _outcome_name(contents: Contents, result: Drivers) -> str:
    if result.outcome.field == RATING:
        return contents.words.say("drivers.the_rating")
    name = clip(contents.words.text(result.outcome.name), 60)
    return contents.words.say("drivers.a_column", name=name)


def _driver_name(contents: Contents, driver: Driver) -> str:
    return " + ".join(_term_name(contents, term) for term in driver.terms)


def _term_name(contents: Contents, term: DriverTerm) -> str:
    words = contents.words
    stance = words.say(f"stance_{term.stance}").lower()
    return words.say("drivers.term", theme=words.text(term.theme), stance=stance)
