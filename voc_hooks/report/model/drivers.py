"""What each theme is worth in the rating: the report's section, and the digest's."""

from dataclasses import replace
from functools import partial

from voc_hooks.analysis.drivers.finder import Drivers
from voc_hooks.analysis.drivers.results import Driver, DriverTerm
from voc_hooks.analysis.drivers.wording import (
    amount,
    base_sentence,
    cautions,
    limits,
    shortage_sentence,
    whose,
    whose_sentences,
)
from voc_hooks.report.model.bases import with_n
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.driver_sentences import (
    default_drivers,
    driver_headline,
    driver_lead,
    largest_drivers,
    outcome_name,
    under_headline,
)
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
from voc_hooks.wording import halves_up, percent

_MOST_ROWS = 30
_MOST_IN_DIGEST = 6


def driver_section(contents: Contents) -> ExhibitSection | None:
    """Make the section, where the task has themes and an outcome."""
    result = default_drivers(contents)
    if result is None:
        return None
    say = contents.words.say
    found = result.found
    outcome = outcome_name(contents, result)
    title = say("drivers.title", outcome=outcome)
    section = partial(ExhibitSection, "drivers", title, say("drivers.short_title"))
    notes = cautions(say, found, partial(_term_name, contents))
    of_whom = whose_sentences(say, found)
    if found.shortage:
        return section([], [*of_whom, shortage_sentence(say, found, found.shortage, outcome)])
    if not found.drivers:
        return section([], [*of_whom, *notes])

    shown = largest_drivers(result, found.drivers, _MOST_ROWS)
    left_out = len(found.drivers) - len(shown)
    smaller = [say("drivers.smaller", count=left_out)] if left_out else []
    of_a_sample = [say("drivers.sample")] if result.counter.sample else []
    notes += of_a_sample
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
        marks_against="zero",
        headline=driver_headline(contents, result),
    )
    exhibit = with_n(exhibit, say)
    lead = [*of_whom, *driver_lead(contents, result), say("drivers.association")]
    method = [say("drivers.method"), say("drivers.association"), *of_a_sample]
    method += limits(say, found, partial(_term_name, contents))
    bars = replace(
        _impact_bars(exhibit),
        title=say("charts.impact", outcome=outcome),
        base=_short_base(contents, result),
        notes=[*smaller, say("charts.impact_note")],
        details=[base_sentence(say, found, outcome), say("drivers.method"), *notes],
    )
    chosen = [with_n(bars, say, [found.responses])]
    # The chart's small print says whose ratings these are, and that a link is no cause.
    short_lead = under_headline(contents, result)
    if found.own_too_few:
        short_lead = [*of_whom, *short_lead]
    return section([exhibit], lead, chosen, short_lead=short_lead, method=method)


def _short_base(contents: Contents, result: Drivers) -> str:
    say = contents.words.say
    found = result.found
    mean = f"{halves_up(found.mean or 0):,.2f}"
    if found.is_yes_or_no:
        mean = percent(found.mean or 0, 1)
    if found.rated:
        return say("charts.drivers_base_of", whose=whose(say, found), mean=mean)
    return say("charts.drivers_base", outcome=outcome_name(contents, result), mean=mean)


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


def driver_lines(contents: Contents) -> list[str]:
    """Give the digest the clear effects that move the mean most."""
    result = default_drivers(contents)
    if result is None:
        return []
    found = result.found
    clear = [driver for driver in found.drivers if driver.is_clear and len(driver.terms) == 1]
    if not clear:
        return []
    lines = [contents.words.say("drivers.digest", outcome=outcome_name(contents, result))]
    lines += whose_sentences(contents.words.say, found)
    for driver in largest_drivers(result, clear, _MOST_IN_DIGEST):
        term = driver.terms[0]
        figures = f"{amount(driver.effect, found)}, {amount(result.impact(driver), found)}"
        lines.append(f"- {term.theme}.{term.stance}: {figures}")
    return lines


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


def _driver_name(contents: Contents, driver: Driver) -> str:
    return " + ".join(_term_name(contents, term) for term in driver.terms)


def _term_name(contents: Contents, term: DriverTerm) -> str:
    words = contents.words
    stance = words.say(f"stance_{term.stance}").lower()
    return words.say("drivers.term", theme=words.text(term.theme), stance=stance)
