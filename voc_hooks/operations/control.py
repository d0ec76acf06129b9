"""Steer a task: note, pause, resume, close, allow and reopen."""

import os

from voc_hooks.errors import VocError
from voc_hooks.guard.paths import fold
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import one_at_a_time, task_with_packs
from voc_hooks.operations.reply import NEXT, Reply, paragraphs
from voc_hooks.redaction import redact
from voc_hooks.session import auto
from voc_hooks.store.facets import current_facets
from voc_hooks.store.task_rows import FINISHED, PENDING, Note
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.shelf import set_aside
from voc_hooks.task.situation import NOTE_KINDS, next_step
from voc_hooks.wording import clip

_MAX_NOTE = 2_000
_SWITCHES = {"on": True, "true": True, "off": False, "false": False}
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
    """Keep a note for every later handoff, with any key taken out."""
    task = caller.task()
    name = _note_kind(kind)
    given = " ".join(text.split())
    if not given:
        raise VocError("workflow.empty_note")
    if len(given) > _MAX_NOTE:
        raise VocError("workflow.long_note", count=len(given), most=_MAX_NOTE)
    kept = redact(given)
    with task:
        task.store.put(Note(kind=name, text=kept))
        task.changed()
    lines = [task.say("workflow.noted")]
    if kept != given:
        lines.append(task.say("workflow.redacted"))
    return Reply(paragraphs(*lines), {"kind": name, "text": kept})


def _note_kind(given: str) -> str:
    """Our name for a kind of note, however a model has spelled it."""
    name = given.lower().replace("-", "").replace("_", "").replace(" ", "")
    name = _OTHER_NAMES.get(name, name)
    if name not in NOTE_KINDS:
        kinds = ", ".join(NOTE_KINDS)
        raise VocError("workflow.unknown_note_kind", kind=clip(given, 40), kinds=kinds)
    return name


def set_auto(caller: Caller, switch: str) -> Reply:
    """Turn auto mode on or off. Turning it on adds a codebook's draft where one is needed."""
    from voc_hooks.analysis.bill import needs_draft
    from voc_hooks.analysis.coding.codebook_steps import add_draft
    from voc_hooks.analysis.facets.asking import ask_what_is_left

    task = caller.task()
    is_on = _SWITCHES.get(switch.lower())
    if is_on is None:
        raise VocError("auto.bad_switch", value=clip(switch, 40))
    if not is_on:
        auto.set_driver(task, None)
        return Reply(task.say("auto.off"), {"auto": False})
    if current_facets(task.store):  # The last unit may have been skipped, or its save cut short.
        ask_what_is_left(task_with_packs(caller))
    if task.upcoming() is None:
        auto.set_driver(task, None)
        return Reply(next_step(task, None), {"auto": False})
    if needs_draft(task, caller.settings.worker_tokens):
        add_draft(task_with_packs(caller))
    auto.start(task, caller.context)
    if caller.context is None:
        return Reply(task.say("auto.on_at_terminal"), {"auto": True})
    lines = [task.say("auto.on"), *_check_first(task), auto.instruction(task)]
    return Reply(paragraphs(*lines), {"auto": True})


def auto_after(caller: Caller, prepared: Reply) -> Reply:
    """Go on from `prepare` into auto mode, unless something is to be checked or asked first."""
    from voc_hooks.analysis.bill import LARGE_BILL

    if prepared.next_actions != [NEXT] or prepared.data["questions"]:
        return prepared
    if prepared.data["estimatedBill"] > LARGE_BILL:
        return prepared
    started = set_auto(caller, "on")
    return Reply(paragraphs(prepared.message, started.message), prepared.data | started.data)


def _check_first(task: ActiveTask) -> list[str]:
    """Show the readings that no model has seen, as where the task was prepared at a terminal."""
    from voc_hooks.operations.profiles import Profiles

    lines = Profiles.of_task(task).to_check(only_unseen=True)
    if not lines:
        return []
    return [*lines, task.say("profile.then")]


def set_paused(caller: Caller, paused: bool) -> Reply:
    with caller.task() as task:
        task.row.paused = paused
        task.changed()
    if paused:
        return Reply(task.say("workflow.paused", step=task.step("resume")), {"paused": True})
    return Reply(task.say("workflow.resumed"), {"paused": False})


def close(caller: Caller) -> Reply:
    """Set the active task aside, so that the project has none."""
    with one_at_a_time(caller):
        task = caller.task()
        shelf = set_aside(task)
    message = task.say("workflow.closed", name=task.row.name, shelf=shelf, root=task.row.root)
    return Reply(message, {"setAsidePath": shelf})


def allow(caller: Caller, given: str) -> Reply:
    """Open a closed file to the caller. From a terminal, it is opened to every context."""
    task = caller.task()
    path = caller.resolve(given)
    if not os.path.isfile(path):
        raise VocError("workflow.missing_file", path=given)
    context = caller.context.key if caller.context else ""
    places = list(task.gate(context).locate(path))
    with task:
        for relative in places:
            task.store.allow(context, fold(relative))
    shown = task.project.relative(path)
    key = "workflow.allowed" if places else "workflow.already_open"
    return Reply(task.say(key, path=shown), {"path": shown})


def reopen(caller: Caller, unit_id: str) -> Reply:
    """Make a finished unit pending again, and forget its reads and failures."""
    with caller.task() as task:
        unit = task.unit(unit_id)
        if unit.status not in FINISHED:
            raise VocError("workflow.not_finished", unit=unit.id)
        task.store.set_status(unit.id, PENDING)
        task.store.forget_reads(unit.id)
        task.store.forget_failures(unit.id)
        task.changed("units")
    message = task.say("workflow.reopened", unit=unit.id)
    return Reply(message, {"unitId": unit.id, "status": PENDING}, [NEXT])
