"""Give out the next unit, with its first page where that is asked for."""

from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.budget.levels import HANDOFF
from voc_hooks.errors import VocError
from voc_hooks.material.packs.focus import page_of
from voc_hooks.operations.assignment import Assignment, note_themes_seen, summary_limits
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reading import read, ready_to_read
from voc_hooks.operations.refresh import current_task
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.operations.workload import has_done_enough, take_more
from voc_hooks.session import auto, claims
from voc_hooks.session.checkpoints import record_checkpoint
from voc_hooks.steps import AGENT
from voc_hooks.store.task_rows import IN_PROGRESS, PENDING, STALE, Unit
from voc_hooks.task import situation
from voc_hooks.task.active import ActiveTask

_ANSWER_TOKENS = 7_900  # No answer may pass 8,000.
_NO_UNIT: dict[str, object] = {
    "unitId": None,
    "allowedFiles": [],
    "forbiddenPaths": [],
    "summaryPath": None,
    "pageCount": 0,
}


def next_unit(
    caller: Caller, wanted: str | None = None, *, take: bool = False, and_read: bool = False
) -> Reply:
    """Give the caller the `wanted` unit, the one that they hold, or the next one.

    `take` takes it from a context that seems alive, and `and_read` adds its first page.
    """
    # This holds after a save too, since the units are about to change.
    preparing = caller.others_prepare()
    if preparing:
        raise preparing.refusal(caller.language)
    task = current_task(caller)
    context = caller.context
    wanted = task.unit(wanted).id if wanted else None
    member = task.store.member(context.key) if context else None
    goes_on = bool(member and member.unit_id and wanted in (None, member.unit_id))
    # Such a worker holds no unit and asks for none, so it may be given several, or sent back.
    is_free_worker = caller.is_worker and not goes_on and not wanted
    if member and is_free_worker and has_done_enough(caller, task, member, and_read):
        left = task.store.count_units(IN_PROGRESS, PENDING, STALE)
        return Reply(task.say("auto.hand_back", left=left), dict(_NO_UNIT))
    if not goes_on:
        _require_room(caller, task)
    one_a_turn = caller.settings.mode == "enforce" and not take
    unit = claims.next_unit(task, context, wanted, take=take, one_a_turn=one_a_turn)
    if unit is None:
        return Reply(_why_none(task), dict(_NO_UNIT))
    unit = ready_to_read(caller, task, unit)
    assignment = Assignment(caller, task, unit)
    reply = assignment.lean(member) if and_read else assignment.full()
    note_themes_seen(caller, task, unit)
    units = [unit]
    room = _ANSWER_TOKENS - text_tokens(reply.message, UNKNOWN)
    if and_read and _first_page_fits(task, unit, room):
        if is_free_worker:
            units += take_more(caller, task, unit, room)
        if len(units) > 1:
            # Such a worker hands back after these units, so it needs only what they speak of.
            all_to_read = "\n".join(_first_page_text(caller, task, each) for each in units)
            reply = assignment.lean(member, all_to_read)
        reply.page = _joined(task, [_first_page(caller, each) for each in units])
    if len(units) > 1:
        reply.data["unitIds"] = [each.id for each in units]
    reply.message = paragraphs(reply.message, summary_limits(caller, task, units))
    return reply


def _why_none(task: ActiveTask) -> str:
    """Say why there is no unit to take, and what to do instead."""
    if task.upcoming():
        return task.say("workflow.all_taken")
    if task.reader == AGENT:
        return task.say("auto.none_left")
    return situation.next_step(task, None)


def _first_page_fits(task: ActiveTask, unit: Unit, room: int) -> bool:
    shown = page_of(task, unit, 1)
    return shown is not None and shown.page.tokens <= room


def _first_page_text(caller: Caller, task: ActiveTask, unit: Unit) -> str:
    shown = page_of(task, ready_to_read(caller, task, unit), 1)
    return shown.page.text if shown else ""


def _joined(task: ActiveTask, pages: list[str]) -> str:
    """Join pages into one answer, without the legends that an earlier page has given."""
    legend_start = task.say("pack.legend_ref")
    given: list[str] = []
    texts = []
    for page in pages:
        heading_line, _, rest = page.partition("\n")
        legend, _, body = rest.partition("\n")
        if legend.startswith(legend_start) and any(each.startswith(legend) for each in given):
            texts.append(f"{heading_line}\n{body}")
        else:
            given.append(legend)
            texts.append(page)
    return "\n\n".join(texts)


def _first_page(caller: Caller, unit: Unit) -> str:
    """The text of a unit's first page, or the reason why it is refused."""
    try:
        return read(caller, unit.id).message
    except VocError as error:  # The unit is theirs all the same.
        return error.message(caller.language)


def _require_room(caller: Caller, task: ActiveTask) -> None:
    """Refuse a new unit at the handoff level, where it could not be read."""
    context = caller.context
    metering = caller.metering()
    if context is None or metering is None:
        return
    if caller.settings.mode != "enforce" or task.upcoming() is None:
        return
    with metering:
        budget = metering.budget()
        use = metering.meter.use()
    if budget.level(use) < HANDOFF:
        return
    if budget.leaves_no_room(use):
        raise VocError("levels.no_room", **budget.no_room_details(use, task.language))
    with task:
        claims.join(task, context)
        record_checkpoint(task, "manual", None, use.tokens)
    if context.agent:
        way_on = "levels.then_hand_back"
    elif auto.drives(task, context):
        way_on = "auto.full"
    else:
        way_on = "levels.then_clear"
    raise VocError("workflow.context_full", way_on=task.say(way_on))
