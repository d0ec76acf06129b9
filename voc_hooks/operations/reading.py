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
from voc_hooks.session import admission, claims
from voc_hooks.session.checkpoints import record_checkpoint
from voc_hooks.session.refusals import closed, way_on
from voc_hooks.store.task_rows import IN_PROGRESS, Unit
from voc_hooks.task import situation
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.coverage import page_item

_LONGEST_WORKER = (
    45_000  # Every request sends the whole context again, so a fresh worker is cheaper from here.
)


def read(caller: Caller, unit_id: str | None = None, number: int | None = None) -> Reply:
    task = current_task(caller)
    unit = with_pack(task, with_words_for_eyes(caller, task, open_unit(caller, task, unit_id)))
    unit = with_pages(task, unit)
    number = _first_unsaved_page(caller, task, unit) if number is None else number
    if unit.focus and unit.status != IN_PROGRESS:  # Only who takes it is spared the rest.
        make_pages(task, unit.id)
        set_focus(task, unit, None)
    if (found := page_of(task, unit, number)) is None:
        raise VocError(
            "workflow.no_such_page" if unit.pages else "workflow.no_material",
            unit=unit.id,
            page=number,
            count=unit.pages,
        )
    page, texts = found
    body, images = fit_page(caller, task, unit, page.text, json.loads(page.images))
    text = f"{task.say('pack.heading', unit=unit.id, page=number, count=unit.pages)}\n{body}"
    if caller.context:
        _admit(caller, task, unit, number, text)
        if (holder := task.store.holder(unit.id)) and holder.context == caller.context.key:
            claims.note_read(task, unit.id, page_item(number))
    data = {
        "unitId": unit.id,
        "page": number,
        "pageCount": unit.pages,
        "text": text,
        "records": [{"ref": ref, "text": words} for ref, words in texts.items()],
        "images": images,
    }
    is_last = number == unit.pages
    return Reply(
        text,
        data,
        [situation.save_step(task, unit) if is_last else task.step("read", page=number + 1)],
    )


def open_unit(caller: Caller, task: ActiveTask, unit_id: str | None) -> Unit:
    """The unit that the caller means, if it is open to them. Reading one that no live context holds adopts it."""
    gate = task.gate(caller.context.key) if caller.context else None
    unit_id = unit_id or (next(iter(gate.open_units()), None) if gate else None)
    if (unit := task.unit(unit_id) if unit_id else situation.current_unit(task)) is None:
        raise VocError("workflow.which_unit")
    if caller.context and gate:
        if (
            (reason := gate.why_closed(unit))
            and gate.is_shut()
            and caller.settings.mode == "enforce"
        ):
            raise closed(task, Verdict("", unit, reason), task.store.member(caller.context.key))
        if unit.status == IN_PROGRESS and not gate.held:
            claims.adopt(task, caller.context, unit.id)
    return unit


def _first_unsaved_page(caller: Caller, task: ActiveTask, unit: Unit) -> int:
    reads = task.store.reads(unit.id) if caller.context and unit.status == IN_PROGRESS else {}
    saved = {item for item, read in reads.items() if read.saved}
    return next(
        (number for number in range(1, unit.pages + 1) if page_item(number) not in saved), 1
    )


def _admit(caller: Caller, task: ActiveTask, unit: Unit, number: int, text: str) -> None:
    if caller.context is None or (metering := caller.metering()) is None:
        return
    member, label = (
        task.store.member(caller.context.key),
        task.say("pack.label", unit=unit.id, page=number),
    )
    with metering:
        meter, budget, use = metering.meter, metering.budget(), metering.meter.use()
        price, signature = (
            Cost(tokens=text_tokens(text, meter.family)),
            f"{label} {unit.fingerprint}",
        )
        short = admission.objection(metering, price, signature, in_task=True, batch=None)
        bar = admission.bar_on_material(metering, member, task.row)
        is_long = bool(member and caller.context.agent) and _should_save_first(
            task, unit, use.tokens
        )
        if not (short or bar or is_long) or caller.settings.mode != "enforce":
            if caller.call_id:
                meter.reserve(caller.call_id, price, label, signature)
            return
    if short and short.rule == admission.REPEATED:
        raise VocError("guard.repeated", path=label)
    if bar == admission.THRASHING:
        raise VocError(
            "levels.thrashing_agent" if caller.context.agent else "levels.thrashing_model"
        )
    if is_long:
        raise VocError("auto.long_unit", path=label)
    if member:
        record_checkpoint(task, "budget", member.unit_id, use.tokens)
    way = way_on(task.language, caller.reader, caller.context, member, budget, use)
    raise VocError("guard.page_too_big", path=label, way_on=way)


def _should_save_first(task: ActiveTask, unit: Unit, used: int) -> bool:
    longest = _LONGEST_WORKER // (
        1 + task.store.failure(unit.id).count
    )  # Its size may be why the last one failed.
    return used > longest and claims.has_unsaved_reads(task, unit.id)
