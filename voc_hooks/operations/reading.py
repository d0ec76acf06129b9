"""Read a page of a unit's pack. A context is held to the same rules as for any Read."""

import json

from voc_hooks.budget.cost import Cost
from voc_hooks.budget.estimate import text_tokens
from voc_hooks.errors import VocError
from voc_hooks.guard.gate import Verdict
from voc_hooks.material.packs.extracts import with_pack
from voc_hooks.material.packs.focus import page_of, set_focus
from voc_hooks.material.packs.whole import make_pages, with_pages
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.pictures import fit_page, with_words_for_eyes
from voc_hooks.operations.refresh import current_task
from voc_hooks.operations.reply import Reply
from voc_hooks.printable import one_line
from voc_hooks.session import admission, claims
from voc_hooks.session.checkpoints import record_checkpoint
from voc_hooks.session.refusals import closed, way_on
from voc_hooks.store.task_rows import IN_PROGRESS, Unit
from voc_hooks.task import situation
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.coverage import page_item

# Every request sends the whole context again, so from this many tokens a fresh worker is cheaper.
_LONGEST_WORKER = 45_000


def read(caller: Caller, unit_id: str | None = None, number: int | None = None) -> Reply:
    """Give one page of a unit's pack: by default, the first that no draft covers."""
    task = current_task(caller)
    unit = ready_to_read(caller, task, open_unit(caller, task, unit_id))
    if number is None:
        number = _first_unsaved_page(caller, task, unit)
    if unit.focus and unit.status != IN_PROGRESS:
        # Only whoever takes the unit is spared the rest of it.
        make_pages(task, unit.id)
        set_focus(task, unit, None)
    shown = page_of(task, unit, number)
    if shown is None:
        key = "workflow.no_such_page" if unit.pages else "workflow.no_material"
        raise VocError(key, unit=unit.id, page=number, count=unit.pages)
    body, images = fit_page(caller, task, unit, shown.page.text, json.loads(shown.page.images))
    heading = task.say("pack.heading", unit=unit.id, page=number, count=unit.pages)
    text = f"{one_line(heading)}\n{body}"
    if caller.context:
        _admit(caller, task, unit, number, text)
        holder = task.store.holder(unit.id)
        if holder and holder.context == caller.context.key:
            claims.note_read(task, unit.id, page_item(number))
    data = {
        "unitId": unit.id,
        "page": number,
        "pageCount": unit.pages,
        "text": text,
        "records": [{"ref": ref, "text": words} for ref, words in shown.texts.items()],
        "images": images,
    }
    if number == unit.pages:
        return Reply(text, data, [situation.save_step(task, unit)])
    return Reply(text, data, [task.step("read", page=number + 1)])


def ready_to_read(caller: Caller, task: ActiveTask, unit: Unit) -> Unit:
    """The unit, once its pages are made, with the text of pictures that this model cannot see."""
    unit = with_words_for_eyes(caller, task, unit)
    unit = with_pack(task, unit)
    return with_pages(task, unit)


def open_unit(caller: Caller, task: ActiveTask, unit_id: str | None) -> Unit:
    """The unit that the caller means, if it is open to them.

    A context that reads a begun unit which no live context holds adopts it.
    """
    context = caller.context
    if context is None:
        return _named_or_current(task, unit_id)
    gate = task.gate(context.key)
    if not unit_id:
        unit_id = next(iter(gate.open_units()), None)
    unit = _named_or_current(task, unit_id)
    reason = gate.why_closed(unit)
    if reason and gate.is_shut() and caller.settings.mode == "enforce":
        raise closed(task, Verdict("", unit, reason), task.store.member(context.key))
    if unit.status == IN_PROGRESS and not gate.held:
        claims.adopt(task, context, unit.id)
    return unit


def _named_or_current(task: ActiveTask, unit_id: str | None) -> Unit:
    unit = task.unit(unit_id) if unit_id else situation.current_unit(task)
    if unit is None:
        raise VocError("workflow.which_unit")
    return unit


def _first_unsaved_page(caller: Caller, task: ActiveTask, unit: Unit) -> int:
    """The first page that no draft covers. It is page 1 at a terminal, or if all are saved."""
    if caller.context is None or unit.status != IN_PROGRESS:
        return 1
    reads = task.store.reads(unit.id)
    for number in range(1, unit.pages + 1):
        page = reads.get(page_item(number))
        if page is None or not page.saved:
            return number
    return 1


def _admit(caller: Caller, task: ActiveTask, unit: Unit, number: int, text: str) -> None:
    """Reserve room for a page in the caller's context, or refuse it with the way on."""
    context = caller.context
    metering = caller.metering()
    if context is None or metering is None:
        return
    member = task.store.member(context.key)
    label = task.say("pack.label", unit=unit.id, page=number)
    signature = f"{label} {unit.fingerprint}"
    with metering:
        budget = metering.budget()
        use = metering.meter.use()
        price = Cost(tokens=text_tokens(text, metering.meter.family))
        shortfall = admission.objection(metering, price, signature, in_task=True, batch=None)
        bar = admission.bar_on_material(metering, member, task.row)
        is_worker = bool(member and context.agent)
        must_save = is_worker and _should_save_first(task, unit, use.tokens)
        is_refused = bool(shortfall or bar or must_save)
        if not is_refused or caller.settings.mode != "enforce":
            if caller.call_id:
                metering.meter.reserve(caller.call_id, price, label, signature)
            return
    if shortfall and shortfall.rule == admission.REPEATED:
        raise VocError("guard.repeated", path=label)
    if bar == admission.THRASHING:
        raise VocError("levels.thrashing_agent" if context.agent else "levels.thrashing_model")
    if must_save:
        raise VocError("auto.long_unit", path=label)
    if member:
        record_checkpoint(task, "budget", member.unit_id, use.tokens)
    way = way_on(task.language, caller.reader, context, member, budget, use)
    raise VocError("guard.page_too_big", path=label, way_on=way)


def _should_save_first(task: ActiveTask, unit: Unit, used: int) -> bool:
    """Whether a worker has grown so long that it should save, and leave the rest to another."""
    # The unit's size may be why the last worker failed.
    longest = _LONGEST_WORKER // (1 + task.store.failure(unit.id).count)
    return used > longest and claims.has_unsaved_reads(task, unit.id)
