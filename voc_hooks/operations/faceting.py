"""Put a new question to every record, remove one, or correct one record's answer."""

from collections.abc import Mapping, Sequence

from voc_hooks.analysis.bill import LARGE_BILL, bill_of_units
from voc_hooks.analysis.coding import changes
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.facets import definitions
from voc_hooks.analysis.facets.answer_lines import value_named
from voc_hooks.analysis.facets.answers import (
    answers_by,
    answers_in_force,
    save_answers,
    shown_value,
)
from voc_hooks.analysis.facets.asking import Asked, ask, has_pointless_units
from voc_hooks.analysis.facets.tallies import FacetTally, facet_tallies
from voc_hooks.analysis.query.written_values import bad_value
from voc_hooks.analysis.record_ids import shown_id
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import current_task
from voc_hooks.operations.reply import NEXT, REPORT, Reply, paragraphs
from voc_hooks.session import auto
from voc_hooks.store.facets import CANNOT_TELL, Facet, current_facets
from voc_hooks.store.records import Selection
from voc_hooks.store.task_rows import DEFERRED, FACET, FINISHED, PERSON, SAMPLE, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import listing


def facets(caller: Caller, wanted: Mapping[str, Sequence[str] | None]) -> Reply:
    """Ask, change or remove facets. All that are asked share one reading.

    A key is `NAME` or `NAME: QUESTION`, and has its values, each `VALUE` or `VALUE: DEFINITION`.
    No values ask a known facet of the records that lack an answer, and None removes it.
    """
    task = current_task(caller)
    if not wanted:
        return _list_facets(task)
    to_ask = []
    to_remove = []
    with counting(task) as store:
        for heading, values in wanted.items():
            if values is None:
                to_remove.append(definitions.require_facet(task, heading))
            else:
                to_ask.append(definitions.checked_facet(task, store, heading, values))
    is_only_work = all(unit.kind == FACET for unit in _units_to_do(task))

    names = listing([facet.name for facet in (*to_ask, *to_remove)])
    words = task.say("facets.asked" if to_ask else "facets.removal", names=names)
    asked = None
    with changes.recorded(task, words) as change:
        before = _current_ids(task)
        for facet in to_remove:
            definitions.retire(task, facet)
        for facet in to_ask:
            definitions.define(task, facet)
        if _current_ids(task) != before:
            change.facets = before
            task.row.is_concluded = False
            task.changed()
        if has_pointless_units(task):  # They must go with their facets, or a kill would leave them.
            asked = ask(task, insists=bool(to_ask))
    if asked is None:
        asked = ask(task, insists=bool(to_ask))

    lines = [task.say("facets.removed", name=facet.name) for facet in to_remove]
    if to_ask:
        lines += _what_follows(task, to_ask, asked)
    if to_ask and asked.units:
        lines.append(_start(caller, task, asked, is_only_work=is_only_work))
    data = {"records": asked.records, "unitIds": [unit.id for unit in asked.units]}
    return Reply(paragraphs(*lines), data, [NEXT if task.upcoming() else REPORT])


def correct_answer(
    task: ActiveTask, record: int, text: str, facet: Facet, given: str, *, remove: bool
) -> Reply:
    """Give a record a person's answer, or take that back so that the model's holds again."""
    value = value_named(facet, given.strip())
    if remove:
        if not answers_by(task, facet, PERSON, [record]):
            raise VocError("facets.no_own_answer", name=facet.name)
        value = None
    elif value is None:
        known = [*facet.values, shown_value(task, CANNOT_TELL)]
        raise bad_value(facet.name, given, ", ".join(known))
    with changes.recorded(task, task.say("facets.corrected", text=text, name=facet.name)) as change:
        change.saves = save_answers(task, facet, PERSON, {record: value}).saves
        task.row.is_concluded = False
        task.changed()

    in_force = answers_in_force(task, facet).get(record)
    shown = shown_value(task, in_force) if in_force else None
    now = shown or task.say("facets.not_asked")
    lines = [task.say("facets.now_has", text=text, name=facet.name, value=now)]
    with counting(task) as store:
        if not store.size(Selection(is_base=True, ids=(record,))):
            lines.append(task.say("facets.outside_base"))
    data = {"id": shown_id(record), "facet": facet.name, "value": shown}
    return Reply(paragraphs(*lines), data, [REPORT])


def _current_ids(task: ActiveTask) -> list[int]:
    return [facet.id for facet in current_facets(task.store)]


def _units_to_do(task: ActiveTask) -> list[Unit]:
    return [unit for unit in task.store.units() if unit.status not in (*FINISHED, DEFERRED)]


def _what_follows(task: ActiveTask, asked_for: list[Facet], asked: Asked) -> list[str]:
    """Say what will be read and at what cost, and how the answers are used."""
    lines = []
    if asked.units:
        bill = bill_of_units(task, asked.units)
        units = len(asked.units)
        lines.append(task.say("facets.added", count=asked.records, units=units, bill=bill))
    if any(unit.kind in ("", SAMPLE) for unit in _units_to_do(task)):
        lines.append(task.say("facets.with_first_reading"))
    elif not asked.units:
        lines.append(task.say("facets.nothing_to_read"))
    lines.append(task.say("facets.how_to_use", name=asked_for[0].name))
    return lines


def _start(caller: Caller, task: ActiveTask, asked: Asked, *, is_only_work: bool) -> str:
    """Have workers do the units where that is what the user expects, and say what is next."""
    if caller.context is None or not (is_only_work or task.row.driver):
        return task.say("recode.waiting")
    if not task.row.driver and bill_of_units(task, asked.units) > LARGE_BILL:
        return task.say("facets.ask_first")
    auto.start(task, caller.context)
    return auto.instruction(task)


def _list_facets(task: ActiveTask) -> Reply:
    with counting(task) as store:
        tallies = facet_tallies(task, store)
    lines = [line for tally in tallies for line in _tally_lines(task, tally)]
    entries = [
        {
            "name": tally.facet.name,
            "question": tally.facet.question,
            "values": tally.by_value,
            "cannotTell": tally.cannot_tell,
            "notAsked": tally.not_asked,
        }
        for tally in tallies
    ]
    return Reply("\n".join(lines) or task.say("facets.none"), {"facets": entries})


def _tally_lines(task: ActiveTask, tally: FacetTally) -> list[str]:
    facet = tally.facet
    lines = [f"[{facet.name}] {facet.question}".strip()]
    for value, size in tally.by_value.items():
        lines.append(f"- {value} ({size}) {facet.values[value]}".strip())
    lines.append(f"- {shown_value(task, CANNOT_TELL)} ({tally.cannot_tell})")
    if tally.not_asked:
        lines.append(f"- {task.say('facets.not_asked')} ({tally.not_asked})")
    return lines
