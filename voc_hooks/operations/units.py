"""Take the next unit, and tell whoever takes it what to do."""

from voc_hooks.analysis.bill import summary_length
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.subject_orders import subject_orders
from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.analysis.facets.orders import orders_beside_labels
from voc_hooks.analysis.headings import JUDGEMENTS, SPECIAL_LINES, heading
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.budget.levels import HANDOFF
from voc_hooks.errors import VocError
from voc_hooks.material.packs.extracts import extract_of
from voc_hooks.material.packs.focus import page_of
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reading import read, ready_to_read
from voc_hooks.operations.refresh import current_task
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.session import auto, claims
from voc_hooks.session.checkpoints import record_checkpoint
from voc_hooks.session.loads import OPENING_TOKENS, UNITS_AT_ONCE
from voc_hooks.steps import AGENT, SHELL
from voc_hooks.store.task_rows import (
    DRAFT,
    FACET,
    IN_PROGRESS,
    MERGE,
    PENDING,
    RECODE,
    SECOND_LOOK,
    STALE,
    SUSPENDED,
    Member,
    Unit,
)
from voc_hooks.task import situation
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import listing

_MAX_FILES = 200
_FILES_ROOM = 800
_ANSWER_TOKENS = 7_900  # No answer may pass 8,000.
_SAVE_TOKENS = 2_000
_SMALL_STEP = 3_000  # Tokens.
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
    is_free_worker = _is_worker(caller) and not goes_on and not wanted
    if member and is_free_worker and _has_done_enough(caller, task, member, and_read):
        left = task.store.count_units(IN_PROGRESS, PENDING, STALE)
        return Reply(task.say("auto.hand_back", left=left), dict(_NO_UNIT))
    if not goes_on:
        _require_room(caller, task)
    one_a_turn = caller.settings.mode == "enforce" and not take
    unit = claims.next_unit(task, context, wanted, take=take, one_a_turn=one_a_turn)
    if unit is None:
        return Reply(_why_none(task), dict(_NO_UNIT))
    unit = ready_to_read(caller, task, unit)
    assignment = _Assignment(caller, task, unit)
    reply = assignment.lean(member) if and_read else assignment.full()
    _note_themes_seen(caller, task, unit)
    units = [unit]
    room = _ANSWER_TOKENS - text_tokens(reply.message, UNKNOWN)
    if and_read and _first_page_fits(task, unit, room):
        if is_free_worker:
            units += _take_more(caller, task, unit, room)
        if len(units) > 1:
            # Such a worker hands back after these units, so it needs only what they speak of.
            all_to_read = "\n".join(_first_page_text(caller, task, each) for each in units)
            reply = assignment.lean(member, all_to_read)
        reply.page = _joined(task, [_first_page(caller, each) for each in units])
    if len(units) > 1:
        reply.data["unitIds"] = [each.id for each in units]
    if not unit.kind and _is_brief(caller, task):
        lengths = ", ".join(str(summary_length(task, each)) for each in units)
        limits = task.say("workflow.summary_lengths", lengths=lengths)
        reply.message = paragraphs(reply.message, limits)
    return reply


def _is_worker(caller: Caller) -> bool:
    return bool(caller.context and caller.context.agent)


def _is_brief(caller: Caller, task: ActiveTask) -> bool:
    """Whether summaries are to be short, as they are in a worker and in auto mode."""
    return _is_worker(caller) or task.row.driver is not None


def _has_own_themes(unit: Unit) -> bool:
    """Whether it is an extract that may give only the themes that it lists itself."""
    return bool(unit.kind and extract_of(unit).into)


def _why_none(task: ActiveTask) -> str:
    """Say why there is no unit to take, and what to do instead."""
    if task.upcoming():
        return task.say("workflow.all_taken")
    if task.reader == AGENT:
        return task.say("auto.none_left")
    return situation.next_step(task, None)


def _note_themes_seen(caller: Caller, task: ActiveTask, unit: Unit) -> None:
    """Remember that this context has the codebook, so that it is later told only what is new."""
    if caller.context is None or _has_own_themes(unit):
        return
    with task:
        member = claims.join(task, caller.context)
        member.themes_seen = task.labels.now()
        task.store.put(member)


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


def _take_more(caller: Caller, task: ActiveTask, unit: Unit, room: int) -> list[Unit]:
    """Give a worker further small units, as far as they fit into this answer.

    All that a worker writes is sent again with its next request, so small units are cheapest when
    they are saved at once.
    """
    if not caller.context or not claims.is_one_page(task, unit) or task.store.reads(unit.id):
        return []
    room = min(room, _room_for_a_load(caller)) - unit.tokens
    return claims.queue_small_units(task, caller.context, UNITS_AT_ONCE - 1, room)


def _room_for_a_load(caller: Caller) -> int:
    """How many tokens of small units a worker may be given at once.

    Its first call often comes before its transcript shows any usage. The meter then guesses the
    prompt of an agent with every tool, which would leave room for only one unit.
    """
    metering = caller.metering()
    if metering is None:
        return caller.settings.worker_tokens
    with metering:
        use = metering.meter.use()
        is_measured = bool(metering.gauge.size.anchor)
    used = use.tokens
    if not is_measured:
        used += OPENING_TOKENS - use.fixed
    return caller.settings.worker_tokens - used


def _room_in_worker(caller: Caller) -> int:
    """How many more tokens the caller may take in before it is too long for a worker."""
    return caller.settings.worker_tokens - (caller.used_tokens() or 0)


def _first_page(caller: Caller, unit: Unit) -> str:
    """The text of a unit's first page, or the reason why it is refused."""
    try:
        return read(caller, unit.id).message
    except VocError as error:  # The unit is theirs all the same.
        return error.message(caller.language)


def _has_done_enough(
    caller: Caller, task: ActiveTask, worker: Member, may_take_several: bool
) -> bool:
    """Whether a worker should hand back. While it is small, it is cheaper than a new one."""
    upcoming = claims.first_free_unit(task)
    if not worker.units_done or upcoming is None:
        return False
    if task.row.driver == SUSPENDED:
        return True
    if upcoming.kind in (MERGE, SECOND_LOOK) and upcoming.tokens <= _SMALL_STEP:
        # A new worker would also cost a request of the main session, which is the longer one.
        return (caller.used_tokens() or 0) > 2 * caller.settings.worker_tokens
    if may_take_several and worker.units_done > 1:
        return True
    if upcoming.kind == SECOND_LOOK and worker.units_done == 1:
        # It has only merged themes, which made no long save.
        return upcoming.tokens > _room_in_worker(caller)
    # The transcript may not hold the save that it has just written.
    return upcoming.tokens + _SAVE_TOKENS > _room_in_worker(caller)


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


class _Assignment:
    """What the taker of a unit is told."""

    def __init__(self, caller: Caller, task: ActiveTask, unit: Unit) -> None:
        self._caller = caller
        self._task = task
        self._unit = unit

    def lean(self, member: Member | None, all_to_read: str | None = None) -> Reply:
        """The words that come with the first page. They repeat nothing that a worker was told."""
        task = self._task
        unit = self._unit
        parts: list[str | None] = []
        if member is None or not member.units_done:
            parts += situation.note_lines(task)
            if not unit.kind:
                message = "brief_headings" if _is_brief(self._caller, task) else "headings"
                parts.append(task.say(f"workflow.{message}", headings=self._headings()))
            if not _is_worker(self._caller):
                parts.append(self._how_to_code())
        parts.append(self._themes(member.themes_seen if member else 0, all_to_read))
        parts.append(orders_beside_labels(task, unit))
        parts += self._breakpoint()
        return Reply(paragraphs(*parts), {"unitId": unit.id, "pageCount": unit.pages})

    def full(self) -> Reply:
        """All that it takes to read, code and save the unit."""
        task = self._task
        unit = self._unit
        files = [task.raw_path(path) for path in task.store.paths_of(unit.id)]
        forbidden = situation.forbidden_paths(task, unit)
        completed, total = task.progress()
        save = situation.save_step(task, unit)
        so_far = self._breakpoint()
        parts: list[str | None] = [
            task.say("workflow.unit", unit=unit.id, done=completed, total=total),
            *situation.note_lines(task),
            task.say("workflow.read_pack", count=unit.pages, step=task.step("read", page=1)),
            *so_far,
        ]
        if files and not so_far:
            names = listing(files, room=_FILES_ROOM)
            parts.append(task.say("workflow.open_files", count=len(files), files=names))
        if forbidden:
            parts.append(task.say("workflow.closed_files", files=listing(forbidden, room=150)))
        parts += [self._how_to_save(save), self._how_to_code(), self._themes(since=0)]
        parts.append(orders_beside_labels(task, unit))
        data = {
            "unitId": unit.id,
            "pageCount": unit.pages,
            "allowedFiles": files[:_MAX_FILES],
            "fileCount": len(files),
            "forbiddenPaths": forbidden,
            "summaryPath": task.summary_path(unit),
        }
        return Reply(paragraphs(*parts), data, [task.step("read"), save])

    def _breakpoint(self) -> list[str]:
        """What has been read and saved, if the unit was begun before."""
        task = self._task
        unit = self._unit
        if not task.store.reads(unit.id) and not task.store.has_summary(unit.id):
            return []
        sees = self._caller.takes_images()
        return situation.breakpoint_lines(task, unit, _FILES_ROOM, with_pictures=sees)

    def _headings(self) -> str:
        names = SPECIAL_LINES if _is_brief(self._caller, self._task) else JUDGEMENTS
        return " · ".join(heading(self._task, name) for name in names)

    def _themes(self, since: int, all_to_read: str | None = None) -> str | None:
        """The codebook to code by, or only what has changed after the time `since`."""
        subjects = subject_orders(self._task, self._unit, since, all_to_read)
        if _has_own_themes(self._unit):
            return subjects
        is_coded = self._unit.kind not in (DRAFT, MERGE, FACET)
        knows_star = is_coded and bool(Subjects(self._task).current())
        themes = Themes(self._task).offer(since, without_overall=knows_star)
        return paragraphs(themes, subjects) or None

    def _how_to_code(self) -> str | None:
        task = self._task
        if self._unit.kind in (DRAFT, MERGE, FACET):
            return None
        # Its own page says what becomes of the refs that fit no theme.
        if self._unit.kind in (RECODE, SECOND_LOOK):
            if _has_own_themes(self._unit) or Themes(task).is_closed:
                return task.say("recode.how_to_code")
            return paragraphs(task.say("recode.how_to_code"), task.say("evidence.how_to_add"))
        if Themes(task).is_closed:
            return task.say("evidence.how_to_code")
        return paragraphs(task.say("evidence.how_to_code"), task.say("evidence.how_to_add"))

    def _how_to_save(self, step: str) -> str:
        task = self._task
        if self._unit.kind:
            message = "save_extract"
        elif _is_brief(self._caller, task):
            message = "brief_summary"
        elif task.reader == SHELL:
            message = "write_summary"
        else:
            message = "give_summary"
        path = task.summary_path(self._unit)
        return task.say(f"workflow.{message}", path=path, headings=self._headings(), step=step)
