"""Take a unit."""

from voc_hooks.analysis.bill import summary_length
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.headings import JUDGEMENTS, heading
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.budget.levels import HANDOFF
from voc_hooks.errors import VocError
from voc_hooks.material.packs.extracts import extract_of, with_pack
from voc_hooks.material.packs.focus import page_of
from voc_hooks.material.packs.whole import with_pages
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.pictures import with_words_for_eyes
from voc_hooks.operations.reading import read
from voc_hooks.operations.refresh import current_task
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.session import auto, claims
from voc_hooks.session.checkpoints import record_checkpoint
from voc_hooks.steps import AGENT, SHELL
from voc_hooks.store.task_rows import (
    DRAFT,
    IN_PROGRESS,
    MERGE,
    PENDING,
    SECOND_LOOK,
    STALE,
    Member,
    Unit,
)
from voc_hooks.task import situation
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import listing

_BRIEF_HEADINGS = ("topics", "credibility", "questions")
_MAX_FILES = 200
_FILES_ROOM = 800
_ANSWER_TOKENS = 7_900  # No answer may pass 8,000.
_SAVE_TOKENS = 2_000
_UNITS_AT_ONCE = 12  # Their saves must fit into one answer of the model's.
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
    if preparing := caller.others_prepare():  # Also after a save: the units are about to change.
        raise preparing.refusal(caller.language)
    task, context = current_task(caller), caller.context
    wanted = task.unit(wanted).id if wanted else None
    member = task.store.member(context.key) if context else None
    is_worker = bool(context and context.agent)
    is_new = not (member and member.unit_id and wanted in (None, member.unit_id))
    if is_new:
        if member and is_worker and not wanted and _has_done_enough(caller, task, member, and_read):
            left = task.store.count_units(IN_PROGRESS, PENDING, STALE)
            return Reply(task.say("auto.hand_back", left=left), dict(_NO_UNIT))
        _require_room(caller, task)
    one_a_turn = caller.settings.mode == "enforce" and not take
    if (unit := claims.next_unit(task, context, wanted, take=take, one_a_turn=one_a_turn)) is None:
        if task.upcoming():
            return Reply(task.say("workflow.all_taken"), dict(_NO_UNIT))
        return Reply(
            task.say("auto.none_left") if task.reader == AGENT else situation.next_step(task, None),
            dict(_NO_UNIT),
        )
    unit = with_pack(task, with_words_for_eyes(caller, task, unit))
    unit = with_pages(task, unit)
    reply = _assignment(caller, task, unit, member, is_lean=and_read)
    if context and not (unit.kind and extract_of(unit).into):
        with task:
            member = claims.join(task, context)
            member.themes_seen = task.labels.now()
            task.store.put(member)
    room = _ANSWER_TOKENS - text_tokens(reply.message, UNKNOWN)
    units = [unit]
    if and_read and (page := page_of(task, unit, 1)) and page[0].tokens <= room:
        units += _take_more(caller, task, unit, room) if is_worker and is_new and not wanted else []
        reply.page = "\n\n".join(_first_page(caller, each) for each in units)
        reply.data |= {"unitIds": [each.id for each in units]} if units[1:] else {}
    if not unit.kind and (is_worker or task.row.driver is not None):
        lengths = ", ".join(str(summary_length(task, each)) for each in units)
        reply.message = paragraphs(
            reply.message, task.say("workflow.summary_lengths", lengths=lengths)
        )
    return reply


def _take_more(caller: Caller, task: ActiveTask, unit: Unit, room: int) -> list[Unit]:
    """All that a worker writes is sent again with its next request, so small units are cheapest when saved at once."""
    if not caller.context or not claims.is_one_page(task, unit) or task.store.reads(unit.id):
        return []
    room = min(room, caller.settings.worker_tokens - (caller.used_tokens() or 0)) - unit.tokens
    return claims.queue_small_units(task, caller.context, _UNITS_AT_ONCE - 1, room)


def _first_page(caller: Caller, unit: Unit) -> str:
    try:
        return read(caller, unit.id).message
    except VocError as error:  # The unit is theirs all the same.
        return error.message(caller.language)


def _has_done_enough(
    caller: Caller, task: ActiveTask, worker: Member, may_take_several: bool
) -> bool:
    """A small unit is cheaper in this worker than in a new one, for as long as this one's context is small."""
    upcoming = claims.first_free_unit(task)
    if not worker.units_done or upcoming is None:
        return False
    if task.row.driver == auto.SUSPENDED or (may_take_several and worker.units_done > 1):
        return True
    if upcoming.kind == SECOND_LOOK and worker.units_done == 1:  # It has only merged, and is small.
        return (caller.used_tokens() or 0) + upcoming.tokens > caller.settings.worker_tokens
    # The transcript may not hold the save that it has just written.
    return (
        caller.used_tokens() or 0
    ) + _SAVE_TOKENS + upcoming.tokens > caller.settings.worker_tokens


def _require_room(caller: Caller, task: ActiveTask) -> None:
    """A unit that is started at the handoff level could not be read."""
    context, metering = caller.context, caller.metering()
    if (
        context is None
        or metering is None
        or caller.settings.mode != "enforce"
        or task.upcoming() is None
    ):
        return
    with metering:
        budget, use = metering.budget(), metering.meter.use()
    if budget.level(use) < HANDOFF:
        return
    if budget.leaves_no_room(use):
        raise VocError("levels.no_room", **budget.no_room_details(use, task.language))
    with task:
        claims.join(task, context)
        record_checkpoint(task, "manual", None, use.tokens)
    way_on = (
        "levels.then_hand_back"
        if context.agent
        else "auto.full"
        if auto.drives(task, context)
        else "levels.then_clear"
    )
    raise VocError("workflow.context_full", way_on=task.say(way_on))


def _assignment(
    caller: Caller, task: ActiveTask, unit: Unit, member: Member | None, *, is_lean: bool
) -> Reply:
    """A lean one comes with the first page, which says the rest, and repeats nothing that a worker has been told."""
    is_begun = task.store.reads(unit.id) or task.store.has_summary(unit.id)
    is_worker, sees = bool(caller.context and caller.context.agent), caller.takes_images()
    breakpoint_ = (
        situation.breakpoint_lines(task, unit, _FILES_ROOM, with_pictures=sees) if is_begun else []
    )
    is_brief = is_worker or task.row.driver is not None
    headings = " · ".join(
        heading(task, name) for name in (_BRIEF_HEADINGS if is_brief else JUDGEMENTS)
    )
    data = {"unitId": unit.id, "pageCount": unit.pages}
    has_own_themes = bool(unit.kind and extract_of(unit).into)
    themes = (
        None
        if has_own_themes
        else Themes(task).offer(member.themes_seen if member and is_lean else 0)
    )
    how_to_code = None if unit.kind in (DRAFT, MERGE) else task.say("evidence.how_to_code")
    if how_to_code and not (has_own_themes or Themes(task).is_closed):
        how_to_code = paragraphs(how_to_code, task.say("evidence.how_to_add"))
    if is_lean:
        how_to_write = task.say(
            "workflow.brief_headings" if is_brief else "workflow.headings", headings=headings
        )
        orders = [
            *situation.note_lines(task),
            None if unit.kind else how_to_write,
            None if is_worker else how_to_code,
        ]
        return Reply(
            paragraphs(*([] if member and member.units_done else orders), themes, *breakpoint_),
            data,
        )
    files, forbidden = (
        [task.raw_path(path) for path in task.store.paths_of(unit.id)],
        situation.forbidden_paths(task, unit),
    )
    (completed, total), save = task.progress(), situation.save_step(task, unit)
    how_to_save = "write_summary" if task.reader == SHELL else "give_summary"
    how_to_save = "save_extract" if unit.kind else "brief_summary" if is_brief else how_to_save
    message = paragraphs(
        task.say("workflow.unit", unit=unit.id, done=completed, total=total),
        *situation.note_lines(task),
        task.say("workflow.read_pack", count=unit.pages, step=task.step("read", page=1)),
        *breakpoint_,
        task.say("workflow.open_files", count=len(files), files=listing(files, room=_FILES_ROOM))
        if files and not breakpoint_
        else None,
        task.say("workflow.closed_files", files=listing(forbidden, room=150))
        if forbidden
        else None,
        task.say(
            f"workflow.{how_to_save}", path=task.summary_path(unit), headings=headings, step=save
        ),
        how_to_code,
        themes,
    )
    data |= {
        "allowedFiles": files[:_MAX_FILES],
        "fileCount": len(files),
        "forbiddenPaths": forbidden,
    }
    return Reply(
        message, data | {"summaryPath": task.summary_path(unit)}, [task.step("read"), save]
    )
