"""Who works on which unit."""

from __future__ import annotations

import time

from voc_hooks.context import seems_alive
from voc_hooks.errors import VocError
from voc_hooks.store.task_rows import DRAFT, FINISHED, IN_PROGRESS, PENDING, STALE, Member, Read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.context import Context
    from voc_hooks.store.task_rows import Unit
    from voc_hooks.task.active import ActiveTask

_HEARTBEAT_SECONDS = 60
_LOOKED_AHEAD = 40


def join(task: ActiveTask, context: Context) -> Member:
    """Make the context a member if it is none yet, and note that it is alive."""
    member = task.store.member(context.key) or Member(
        context=context.key, progress_seen=task.row.progress
    )
    member.pid, member.seen_at = context.pid, time.time()
    task.store.put(member)
    return task.store.member(context.key) or member


def keep_alive(task: ActiveTask, context: Context, member: Member) -> None:
    if member.unit_id and (
        member.pid != context.pid or time.time() - member.seen_at > _HEARTBEAT_SECONDS
    ):
        with task:
            join(task, context)


def next_unit(
    task: ActiveTask,
    context: Context | None,
    wanted: str | None = None,
    *,
    take: bool = False,
    one_a_turn: bool = False,
) -> Unit | None:
    """Give the context its unit. From a terminal there is no context, and the unit waits to be adopted."""
    with task:
        member = join(task, context) if context else None
        if member and member.unit_id and wanted in (None, member.unit_id):
            return task.unit(member.unit_id)
        unit = _wanted_unit(task, wanted, take=take) if wanted else first_free_unit(task)
        if unit is None:
            return None
        if one_a_turn and member and member.done_this_turn:
            raise VocError("workflow.one_unit_per_turn", unit=unit.id)
        _hand_over(task, unit, member)
        return unit


def queue_small_units(task: ActiveTask, context: Context, most: int, tokens: int) -> list[Unit]:
    """Give a worker more units, each one page of text, as far as they fit into `tokens`.

    None of them was started before, so after a worker's death each is tried alone, and only a guilty one is blamed.
    """
    units: list[Unit] = []
    with task:
        for unit in map(task.unit, task.store.unit_ids(PENDING, limit=_LOOKED_AHEAD)):
            if len(units) == most or unit.tokens > tokens or not is_one_page(task, unit):
                continue
            tokens -= unit.tokens
            task.store.set_status(unit.id, IN_PROGRESS)
            task.store.queue(context.key, unit.id)
            task.changed("units")
            units.append(unit)
    return units


def may_be_queued(task: ActiveTask, unit: Unit) -> bool:
    return unit.status == PENDING and is_one_page(task, unit)


def is_one_page(task: ActiveTask, unit: Unit) -> bool:
    return (
        unit.pages == 1
        and not unit.kind
        and bool(unit.focus or not task.store.paths_of(unit.id, "image"))
    )


def finish(task: ActiveTask, unit_id: str) -> None:
    """Whoever held the unit goes on to the next that it has queued."""
    holder = task.store.holder(unit_id)
    queued = task.store.queued(holder.context) if holder and holder.unit_id == unit_id else []
    if holder and queued:
        holder.unit_id, holder.saved_progress = queued[0], False
        task.store.put(holder)
        task.store.unqueue(queued[0])
    task.store.release(unit_id)


def adopt(task: ActiveTask, context: Context, unit_id: str) -> None:
    with task:
        member, unit = join(task, context), task.unit(unit_id)
        if member.unit_id is None and unit.status == IN_PROGRESS and not live_holder(task, unit_id):
            _hand_over(task, unit, member)


def release(task: ActiveTask, members: list[Member]) -> None:
    """Their units stay in progress, for the next context to adopt."""
    if any(member.unit_id for member in members):
        with task:
            for member in members:
                if (current := task.store.member(member.context)) and current.unit_id:
                    task.store.release(current.unit_id)


def note_read(
    task: ActiveTask, unit_id: str, item: str, lines: tuple[int, int, int] | None = None
) -> None:
    """`lines` are the first and last that were read, and how many the file has."""
    with task:
        read = task.store.read(unit_id, item) or Read(unit_id=unit_id, item=item)
        before = (read.lines, read.whole)
        first, last, total = lines or (1, 0, 0)
        if first <= read.lines + 1:
            read.lines = max(read.lines, last)
            read.whole = read.whole or read.lines >= total
        if (read.lines, read.whole) != before:
            read.saved = False
            task.row.progress += 1
            task.store.put(task.row)
        task.store.put(read)


def lose_reads(task: ActiveTask, unit_id: str) -> None:
    """What a failed context had not saved is lost with it, and must not pass for covered by the next one's summary.

    The first page comes with the unit again. Its mark stays, to show that the unit was begun.
    """
    from voc_hooks.task.coverage import page_item

    with task:
        task.store.forget_unsaved_reads(
            unit_id, [item for item in task.store.reads(unit_id) if item != page_item(1)]
        )


def has_unsaved_reads(task: ActiveTask, unit_id: str) -> bool:
    return not all(read.saved for read in task.store.reads(unit_id).values())


def live_holder(task: ActiveTask, unit_id: str) -> Member | None:
    holder = task.store.holder(unit_id)
    return holder if holder and seems_alive(holder.pid, holder.seen_at) else None


def _wanted_unit(task: ActiveTask, unit_id: str, *, take: bool) -> Unit:
    from voc_hooks.session.refusals import way_in

    unit = task.unit(unit_id)
    if unit.status in FINISHED:
        raise VocError(
            "workflow.unit_finished", unit=unit.id, way_in=way_in(task, "finished", unit.id)
        )
    if live_holder(task, unit.id) and not take:
        raise VocError("workflow.unit_held", unit=unit.id, way_in=way_in(task, "held", unit.id))
    return unit


def first_free_unit(task: ActiveTask) -> Unit | None:
    if draft := task.store.open_extract(DRAFT):  # Every other unit is coded by it.
        return None if live_holder(task, draft.id) else draft
    started = task.store.unit_ids(IN_PROGRESS)
    free = [unit_id for unit_id in started if not live_holder(task, unit_id)]
    ids = free or task.store.unit_ids(STALE, PENDING, limit=1)
    return task.unit(ids[0]) if ids else None


def _hand_over(task: ActiveTask, unit: Unit, member: Member | None) -> None:
    task.store.release(unit.id)
    moved = unit.status != IN_PROGRESS
    if member:
        left = member.unit_id
        if left and not task.store.reads(left) and not task.store.has_summary(left):
            task.store.set_status(left, PENDING)
            moved = True
        member.unit_id, member.saved_progress = unit.id, False
        task.store.put(member)
    if moved:
        unit.status = IN_PROGRESS
        task.store.set_status(unit.id, IN_PROGRESS)
        task.changed("units")
