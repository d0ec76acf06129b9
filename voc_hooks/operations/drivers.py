"""Answer what each theme and stance is worth in a rating, or in another outcome."""

from typing import Any

from voc_hooks.analysis.counting import counting, gate_of
from voc_hooks.analysis.drivers.finder import DriverFinder, Drivers, names_a_product
from voc_hooks.analysis.drivers.results import Driver, DriverTerm
from voc_hooks.analysis.drivers.wording import (
    amount,
    base_sentence,
    cautions,
    shortage_sentence,
    whose_sentences,
)
from voc_hooks.analysis.evidence.placeholders import Placeholder
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.held_back import held_back_notice
from voc_hooks.analysis.mask import masked_value
from voc_hooks.analysis.query import Query
from voc_hooks.analysis.query.absent_values import absent_values
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.store.records import RecordStore
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.losses import gone_material
from voc_hooks.wording import clip, listing, percent

_MOST_FOR_A_MODEL = 40


def drivers(caller: Caller, outcome: str | None, asked: Query) -> Reply:
    """`asked` has the filters. Its theme and stance only choose which effects are shown."""
    if asked.texts or asked.by_fields:
        raise VocError("drivers.bad_filter", field="text" if asked.texts else "by")
    task = task_with_packs(caller)
    with counting(task, with_held_back=caller.is_person) as store:
        counter = FigureCounter(task, store)
        finder = DriverFinder(task, counter)
        _require_values(counter, Query(where=finder.narrowing(asked.where)))
        result = finder.find(outcome, asked.where)
        shown = _chosen(result, counter, asked)
        lines = [gone_material(task), _held_back(task, result)]
        chosen = len(shown)
        if caller.context is not None:
            largest = sorted(shown, key=lambda each: -abs(result.impact(each)))[:_MOST_FOR_A_MODEL]
            shown = [driver for driver in shown if driver in largest]
        lines += whose_sentences(task.say, result.found)
        lines += _lines(task, result, shown)
        if result.found.rated and not asked.where:
            lines.append(task.say("drivers.other_ratings"))
        if chosen > len(shown):
            lines.append(task.say("drivers.more", count=chosen - len(shown)))
        if caller.context is not None and shown:
            filters = (*([f"outcome={outcome}"] if outcome else []), *asked.where)
            placeholder = Placeholder("effect", "THEME", "STANCE", filters)
            lines.append(task.say("drivers.cite_as", placeholder=str(placeholder)))
        return Reply(paragraphs(*lines), _data(result, shown))


def _held_back(task: ActiveTask, result: Drivers) -> str:
    """Name the columns that the fit has had to do without, and say how to release them."""
    public = RecordStore(task.material)
    public.gate = gate_of(task)
    names = [name for name in public.held_back_attributes() if names_a_product(name)]
    if result.outcome.name in result.counter.store.held_back_attributes():
        names.append(result.outcome.name)
    if not names:
        return ""
    return held_back_notice(task, public, names)


def _require_values(counter: FigureCounter, asked: Query) -> None:
    """Refuse a value that no record has, which would look like too little data."""
    for written in counter.filters.listed(asked):
        for absent in absent_values(counter.filters, written.field, written.text, None):
            values = [clip(str(masked_value(value)), 30) for value in absent.nearest]
            raise VocError(
                "drivers.no_such_value",
                field=clip(absent.field, 40),
                value=clip(absent.value, 40),
                values=listing(values, room=200) or "-",
            )


def _chosen(result: Drivers, counter: FigureCounter, asked: Query) -> list[Driver]:
    chosen = result.found.drivers
    for field, text in (("theme", asked.theme), ("stance", asked.stance)):
        if text:
            wanted = {each.low for each in counter.filters.condition(field, text).alternatives()}
            chosen = [
                driver
                for driver in chosen
                if any(getattr(term, field) in wanted for term in driver.terms)
            ]
    return chosen


def _lines(task: ActiveTask, result: Drivers, shown: list[Driver]) -> list[str]:
    found = result.found
    outcome = task.say("drivers.a_column", name=clip(result.outcome.name, 60))
    notes = cautions(task.say, found, _name)
    if found.shortage:
        return [shortage_sentence(task.say, found, found.shortage, outcome), *notes]
    lines = [base_sentence(task.say, found, outcome), task.say("drivers.heading")]
    for driver in shown:
        line = task.say(
            "drivers.line",
            name=" + ".join(map(_name, driver.terms)),
            effect=amount(driver.effect, found),
            low=amount(driver.low, found),
            high=amount(driver.high, found),
            responses=driver.responses,
            share=percent(result.how_often(driver).share or 0, 1),
            impact=amount(result.impact(driver), found),
        )
        if not driver.is_clear:
            line += task.say("drivers.unclear")
        lines.append(line)
    if result.counter.sample:
        notes.append(task.say("drivers.sample"))
    return [*lines, task.say("drivers.association"), *notes]


def _name(term: DriverTerm) -> str:
    return f"{term.theme}.{term.stance}"


def _data(result: Drivers, shown: list[Driver]) -> dict[str, Any]:
    found = result.found
    alone = []
    together = []
    for driver in shown:
        figures = {
            "records": driver.responses,
            "effect": driver.effect,
            "low": driver.low,
            "high": driver.high,
            "impact": result.impact(driver),
        }
        terms = [term._asdict() for term in driver.terms]
        if len(terms) == 1:
            alone.append(terms[0] | figures)
        else:
            together.append({"terms": terms} | figures)
    left_out = found.left_out
    return {
        "outcome": result.outcome.name,
        "subjects": [masked_value(name) for name in found.rated],
        "drivers": alone,
        "together": together,
        "responses": found.responses,
        "people": found.people,
        "mean": found.mean,
        "rare": [term._asdict() for term in found.rare],
        "inseparable": [term._asdict() for term in found.inseparable],
        "leftOut": {
            "noOutcome": left_out.no_outcome,
            "uncoded": left_out.uncoded,
            "noise": left_out.noise,
        },
        "inBursts": left_out.bursts,
        "tooLittle": found.shortage._asdict() if found.shortage else None,
    }
