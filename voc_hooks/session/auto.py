"""Auto mode: which session drives it, and what becomes of a worker's unit when it ends."""

from __future__ import annotations

import time

from voc_hooks.budget.causes import FILTER
from voc_hooks.context import WORKER
from voc_hooks.session import claims
from voc_hooks.store.task_rows import DRAFT, FINISHED, IN_PROGRESS, PENDING, SKIPPED, STALE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.context import Context
    from voc_hooks.store.task_rows import Failure, Member
    from voc_hooks.task.active import ActiveTask

# The task's `driver` is a session's id, None when auto mode is off, or one of these.
ANY_MEMBER = "*"  # It was turned on from a terminal.
SUSPENDED = ""  # Its session was interrupted, cleared or closed, and it waits for "continue".

WORKERS_AT_ONCE = 4
_BATCH_TOKENS = 6_400
_FEW_UNITS = 24
_ATTEMPTS = 3
_MOST_EXCUSED = 16  # Four rounds. A gateway's caps are learned in three.


def drives(task: ActiveTask, context: Context) -> bool:
    """Whether this context, or the session that it is an agent of, runs the task in auto mode."""
    if task.row.driver == ANY_MEMBER:
        return task.store.member(context.key) is not None
    return task.row.driver == context.session


def start(task: ActiveTask, context: Context | None) -> None:
    """Turn auto mode on, with this context's session as its driver. A terminal has no context."""
    with task:
        if context:
            member = claims.join(task, context)
            member.done_this_turn = False
            member.idle_stops = 0
            task.store.put(member)
            leave_unit(task, member)
        task.row.driven_since = time.time()
        task.row.failures_in_a_row = 0
        task.row.blameless_failures = 0
        task.row.outage = None
        set_driver(task, context.session if context else ANY_MEMBER)


def set_driver(task: ActiveTask, driver: str | None) -> None:
    with task:
        task.row.driver = driver
        task.changed()


def leave_unit(task: ActiveTask, member: Member) -> None:
    """Leave the driver's own unit to a worker, unless the driver has unsaved reads of it."""
    if member.unit_id and not claims.has_unsaved_reads(task, member.unit_id):
        claims.release(task, [member])


def worker_ended(
    task: ActiveTask, context: str, cause: str | None = None, words: str = ""
) -> Failure | None:
    """Return a worker's units to the queue, and count a failure if it saved nothing.

    Returns the failure of a unit that has now failed too often, and is skipped.
    """
    with task:
        worker = task.store.member(context)
        if worker is None or not worker.unit_id:
            return None
        task.store.release(worker.unit_id)
        if worker.saved_progress or not task.row.driver:
            return None
        failure = task.store.failure(worker.unit_id)
        failure.count += 1
        if cause:
            failure.cause = cause
            failure.words = words
        task.store.put(failure)
        task.row.activity += 1
        if failure.count < _ATTEMPTS:
            task.changed()
            return None
        task.store.set_status(worker.unit_id, SKIPPED)
        if failure.cause != FILTER:  # A filter says nothing about the next unit.
            task.row.failures_in_a_row += 1
        task.changed("units")
        return failure


def worker_excused(task: ActiveTask, context: str, words: str, *, is_outage: bool) -> bool:
    """Return a failed worker's units to the queue, and blame none of them.

    Returns whether this has paused the run, as an outage does that outlasts one round of workers.
    """
    with task:
        worker = task.store.member(context)
        if worker:
            claims.release(task, [worker])
        if not task.row.driver:
            return False
        task.row.activity += 1
        task.row.blameless_failures += 1
        one_round = min(WORKERS_AT_ONCE, _units_left(task))
        most_excused = one_round if is_outage else _MOST_EXCUSED
        if task.row.blameless_failures > most_excused:
            pause(task, words)
            return True
        task.changed()
        return False


def pause(task: ActiveTask, words: str) -> None:
    """Suspend the run for an outage, and keep the error's words for the user."""
    with task:
        task.row.outage = words
        set_driver(task, SUSPENDED)


def note_service(task: ActiveTask) -> None:
    """Note that the service works, as a save shows. A paused run still waits for the user."""
    task.row.blameless_failures = 0
    if task.row.driver != SUSPENDED:
        task.row.outage = None


def has_work(task: ActiveTask) -> bool:
    """Whether a run has anything left to do: a unit, or the report."""
    return task.upcoming() is not None or not task.row.is_concluded


def progress_line(task: ActiveTask) -> str:
    done, total = task.progress()
    return task.say("auto.progress", done=done, total=total)


def hand_back_line(task: ActiveTask, worker: Member) -> str:
    """What the main session is told in place of an ended worker's last words."""
    left = _units_left(task)
    line = task.say("auto.handed_back", count=worker.units_done, left=left)
    if not left:
        return line + task.say("auto.write_report")
    if task.row.driver and not task.store.holders():
        return line + task.say("auto.next_round", count=_workers_needed(task), worker=WORKER)
    return line


def instruction(task: ActiveTask, workers: int = WORKERS_AT_ONCE) -> str:
    """What the driver is to do next: start so many workers, or write the report."""
    left = _units_left(task)
    if not left:
        return task.say("auto.write_report")
    if left > 1 and _one_goes_first(task):
        first = task.say("auto.hand_out", left=left, count=1, worker=WORKER)
        return first + task.say("auto.then_more", count=WORKERS_AT_ONCE)
    return task.say("auto.hand_out", left=left, count=min(left, workers), worker=WORKER)


def _units_left(task: ActiveTask) -> int:
    return task.store.count_units(IN_PROGRESS, PENDING, STALE)


def _workers_needed(task: ActiveTask) -> int:
    """How many workers to start. Each costs a prompt and the codebook, so small units share one."""
    unit_ids = task.store.unit_ids(IN_PROGRESS, STALE, PENDING, limit=_FEW_UNITS + 1)
    if len(unit_ids) > _FEW_UNITS:
        return WORKERS_AT_ONCE
    tokens = 0
    for unit in map(task.unit, unit_ids):
        if claims.may_be_queued(task, unit):
            tokens += min(unit.tokens, _BATCH_TOKENS)
        else:
            tokens += _BATCH_TOKENS
    batches = (tokens + _BATCH_TOKENS - 1) // _BATCH_TOKENS
    return min(max(1, batches), WORKERS_AT_ONCE)


def _one_goes_first(task: ActiveTask) -> bool:
    """Whether one worker has to start alone. With no codebook, each would make up its own names."""
    is_blank = not task.store.count_units(*FINISHED) and not task.store.has_themes()
    return is_blank or task.store.open_extract(DRAFT) is not None
