"""Steer a task: note, pause, resume, close, allow and reopen."""

import os

from voc_hooks.errors import VocError
from voc_hooks.guard.paths import fold
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import one_at_a_time, task_with_packs
from voc_hooks.operations.reply import NEXT, Reply, paragraphs
from voc_hooks.redaction import redact
from voc_hooks.session import auto
from voc_hooks.store.task_rows import FINISHED, PENDING, Note
from voc_hooks.task.shelf import set_aside
from voc_hooks.task.situation import NOTE_KINDS, next_step
from voc_hooks.wording import clip

_MAX_NOTE = 2_000
_OTHER_NAMES = {
    "ruledout": "ruled-out",
    "rejected": "ruled-out",
    "donewhen": "done",
    "acceptance": "done",
    "完成标准": "done",
    "约束": "constraint",
    "决定": "decision",
    "排除": "ruled-out",
    "失败": "failure",
}


def note(caller: Caller, kind: str, text: str) -> Reply:
    task, given = caller.task(), " ".join(text.split())
    name = kind.lower().replace("-", "").replace("_", "").replace(" ", "")
    if (name := _OTHER_NAMES.get(name, name)) not in NOTE_KINDS:
        raise VocError(
            "workflow.unknown_note_kind", kind=clip(kind, 40), kinds=", ".join(NOTE_KINDS)
        )
    if not given:
        raise VocError("workflow.empty_note")
    if len(given) > _MAX_NOTE:
        raise VocError("workflow.long_note", count=len(given), most=_MAX_NOTE)
    kept = redact(given)
    with task:
        task.store.put(Note(kind=name, text=kept))
        task.changed()
    message = paragraphs(
        task.say("workflow.noted"), task.say("workflow.redacted") if kept != given else None
    )
    return Reply(message, {"kind": name, "text": kept})


def set_auto(caller: Caller, switch: str) -> Reply:
    from voc_hooks.analysis.bill import needs_draft
    from voc_hooks.analysis.coding.codebook_steps import add_draft

    task, is_on = (
        caller.task(),
        {"on": True, "true": True, "off": False, "false": False}.get(switch.lower()),
    )
    if is_on is None:
        raise VocError("auto.bad_switch", value=clip(switch, 40))
    if not is_on or task.upcoming() is None:
        auto.set_driver(task, None)
        return Reply(next_step(task, None) if is_on else task.say("auto.off"), {"auto": False})
    if needs_draft(task, caller.settings.worker_tokens):
        add_draft(task_with_packs(caller))
    auto.start(task, caller.context)
    message = (
        paragraphs(task.say("auto.on"), auto.instruction(task))
        if caller.context
        else task.say("auto.on_at_terminal")
    )
    return Reply(message, {"auto": True})


def set_paused(caller: Caller, paused: bool) -> Reply:
    with caller.task() as task:
        task.row.paused = paused
        task.changed()
    message = (
        task.say("workflow.paused", step=task.step("resume"))
        if paused
        else task.say("workflow.resumed")
    )
    return Reply(message, {"paused": paused})


def close(caller: Caller) -> Reply:
    with one_at_a_time(caller):
        task = caller.task()
        shelf = set_aside(task)
    return Reply(
        task.say("workflow.closed", name=task.row.name, shelf=shelf, root=task.row.root),
        {"setAsidePath": shelf},
    )


def allow(caller: Caller, given: str) -> Reply:
    """From a terminal, the file is opened to every context."""
    task, path = caller.task(), caller.resolve(given)
    if not os.path.isfile(path):
        raise VocError("workflow.missing_file", path=given)
    context, shown = caller.context.key if caller.context else "", task.project.relative(path)
    places = list(task.gate(context).locate(path))
    with task:
        for relative in places:
            task.store.allow(context, fold(relative))
    return Reply(
        task.say("workflow.allowed" if places else "workflow.already_open", path=shown),
        {"path": shown},
    )


def reopen(caller: Caller, unit_id: str) -> Reply:
    with caller.task() as task:
        unit = task.unit(unit_id)
        if unit.status not in FINISHED:
            raise VocError("workflow.not_finished", unit=unit.id)
        task.store.set_status(unit.id, PENDING)
        task.store.forget_reads(unit.id)
        task.store.forget_failures(unit.id)
        task.changed("units")
    return Reply(
        task.say("workflow.reopened", unit=unit.id), {"unitId": unit.id, "status": PENDING}, [NEXT]
    )
