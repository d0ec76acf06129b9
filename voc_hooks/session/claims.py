"""Who works on which unit."""

from __future__ import annotations

import time

from voc_hooks.errors import VocError
from voc_hooks.store.task_rows import DRAFT, FINISHED, IN_PROGRESS, PENDING, STALE, Member, Read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.context import Context
    from voc_hooks.store.task_rows import Unit
    from voc_hooks.task.active import ActiveTask

_HEARTBEAT_SECONDS = 60
_LOOKED_AHEAD = 40


class LinesRead:
    """The part of a file that was read, and how many lines the file has."""

    def __init__(self, *, first: int, last: int, total: int) -> None:
        self.first = first
        self.last = last
        self.total = total


def join(task: ActiveTask, context: Context) -> Member:
    """Make the context a member if it is none yet, and note that it is alive."""
    member = task.store.member(context.key)
    if member is None:
        task.store.put(Member(context=context.key, progress_seen=task.row.progress))
        member = task.store.member(context.key)  # The table gives the other columns their values.
        assert member is not None
    member.pid = context.pid
    member.seen_at = time.time()
    task.store.put(member)
    return member


def keep_alive(task: ActiveTask, context: Context, member: Member) -> None:
    """Renew a member's claim, if that is due or its host is another process now."""
    is_due = time.time() - member.seen_at > _HEARTBEAT_SECONDS
    if member.unit_id and (is_due or member.pid != context.pid):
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
    """Give the context its unit. A terminal has no context, and its unit waits to be adopted."""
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

    Only units that were never started are queued. So after a worker's death each is tried alone,
    and only a guilty one is blamed.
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
    """Whether a unit is new and small enough to go to a worker together with others."""
    return unit.status == PENDING and is_one_page(task, unit)


def is_one_page(task: ActiveTask, unit: Unit) -> bool:
    """Whether one page is all that is to be read of an ordinary unit."""
    if unit.pages != 1 or unit.kind:
        return False
    return bool(unit.focus) or not task.store.paths_of(unit.id, "image")


def finish(task: ActiveTask, unit_id: str) -> None:
    """Release a unit that is done. Whoever held it goes on to the next that it has queued."""
    holder = task.store.holder(unit_id)
    if holder and holder.unit_id == unit_id:
        queued = task.store.queued(holder.context)
        if queued:
            holder.unit_id = queued[0]
            holder.saved_progress = False
            task.store.put(holder)
            task.store.unqueue(queued[0])
    task.store.release(unit_id)


def adopt(task: ActiveTask, context: Context, unit_id: str) -> None:
    """Give a context that holds no unit this one, if it is in progress and no one is at it."""
    with task:
        member = join(task, context)
        unit = task.unit(unit_id)
        if member.unit_id is None and unit.status == IN_PROGRESS and not live_holder(task, unit_id):
            _hand_over(task, unit, member)


def release(task: ActiveTask, members: list[Member]) -> None:
    """End the members' claims. Their units stay in progress, for the next context to adopt."""
    if not any(member.unit_id for member in members):
        return
    with task:
        for member in members:
            current = task.store.member(member.context)  # It may have changed before the lock.
            if current and current.unit_id:
                task.store.release(current.unit_id)


def note_read(task: ActiveTask, unit_id: str, item: str, lines: LinesRead | None = None) -> None:
    """Note that a file or a page was read: these lines of it, or else all of it.

    Lines count only if they follow on from those that were read before.
    """
    with task:
        read = task.store.read(unit_id, item) or Read(unit_id=unit_id, item=item)
        lines_before = read.lines
        was_whole = read.whole
        if lines is None:
            read.whole = True
        elif lines.first <= read.lines + 1:
            read.lines = max(read.lines, lines.last)
            read.whole = was_whole or read.lines >= lines.total
        if read.lines != lines_before or read.whole != was_whole:
            read.saved = False
            task.row.progress += 1
            task.store.put(task.row)
        task.store.put(read)


def lose_reads(task: ActiveTask, unit_id: str) -> None:
    """Forget what a failed context had not saved, so that the next one has to read it again.

    The first page comes with the unit again. Its mark stays, to show that the unit was begun.
    """
    from voc_hooks.task.coverage import page_item

    with task:
        items = [item for item in task.store.reads(unit_id) if item != page_item(1)]
        task.store.forget_unsaved_reads(unit_id, items)


def has_unsaved_reads(task: ActiveTask, unit_id: str) -> bool:
    return not all(read.saved for read in task.store.reads(unit_id).values())


def live_holder(task: ActiveTask, unit_id: str) -> Member | None:
    """The member that holds the unit, if its host still seems to be running."""
    from voc_hooks.processes import seems_alive

    holder = task.store.holder(unit_id)
    if holder and seems_alive(holder.pid, holder.seen_at):
        return holder
    return None


def _wanted_unit(task: ActiveTask, unit_id: str, *, take: bool) -> Unit:
    """The unit that was asked for. One that is finished, or held and not taken, is refused."""
    from voc_hooks.session.refusals import way_in

    unit = task.unit(unit_id)
    if unit.status in FINISHED:
        step = way_in(task, "finished", unit.id)
        raise VocError("workflow.unit_finished", unit=unit.id, way_in=step)
    if live_holder(task, unit.id) and not take:
        raise VocError("workflow.unit_held", unit=unit.id, way_in=way_in(task, "held", unit.id))
    return unit


def first_free_unit(task: ActiveTask) -> Unit | None:
    """The unit to give out next: the codebook's draft, one that was left, or a new one."""
    draft = task.store.open_extract(DRAFT)
    if draft:  # Every other unit is coded by the codebook, and has to wait for it.
        return None if live_holder(task, draft.id) else draft
    for unit_id in task.store.unit_ids(IN_PROGRESS):
        if not live_holder(task, unit_id):
            return task.unit(unit_id)
    waiting = task.store.unit_ids(STALE, PENDING, limit=1)
    return task.unit(waiting[0]) if waiting else None


def _hand_over(task: ActiveTask, unit: Unit, member: Member | None) -> None:
    """Put a unit in progress, and make it this member's."""
    task.store.release(unit.id)
    has_status_changed = unit.status != IN_PROGRESS
    if member:
        # A unit that the member gives up unread goes back to the queue as a new one.
        if member.unit_id and _is_untouched(task, member.unit_id):
            task.store.set_status(member.unit_id, PENDING)
            has_status_changed = True
        member.unit_id = unit.id
        member.saved_progress = False
        task.store.put(member)
    if has_status_changed:
        unit.status = IN_PROGRESS
        task.store.set_status(unit.id, IN_PROGRESS)
        task.changed("units")


def _is_untouched(task: ActiveTask, unit_id: str) -> bool:
    return not task.store.reads(unit_id) and not task.store.has_summary(unit_id)
