"""Auto mode: which session drives it, and what becomes of a worker's unit when the worker ends."""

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
SUSPENDED = (
    ""  # Its session was interrupted, cleared or closed, and the user has yet to say continue.
)

WORKERS_AT_ONCE = 4
_BATCH_TOKENS = 6_400
_FEW_UNITS = 24
_ATTEMPTS = 3
_MOST_EXCUSED = 16  # Four rounds. A gateway's caps are learned in three.


def drives(task: ActiveTask, context: Context) -> bool:
    """Whether this context, or the session that it is an agent of, runs the task in auto mode."""
    driver = task.row.driver
    return driver == context.session or (
        driver == ANY_MEMBER and task.store.member(context.key) is not None
    )


def start(task: ActiveTask, context: Context | None) -> None:
    with task:
        if context:
            member = claims.join(task, context)
            member.done_this_turn, member.idle_stops = False, 0
            task.store.put(member)
            leave_unit(task, member)
        task.row.failures_in_a_row, task.row.driven_since = 0, time.time()
        task.row.blameless_failures, task.row.outage = 0, None
        set_driver(task, context.session if context else ANY_MEMBER)


def set_driver(task: ActiveTask, driver: str | None) -> None:
    with task:
        task.row.driver = driver
        task.changed()


def leave_unit(task: ActiveTask, member: Member) -> None:
    """The main session hands out work, so a unit that it holds goes to a worker, unless it has unsaved reads."""
    if member.unit_id and not claims.has_unsaved_reads(task, member.unit_id):
        claims.release(task, [member])


def worker_ended(
    task: ActiveTask, context: str, cause: str | None = None, words: str = ""
) -> Failure | None:
    """Its units return to the queue with what was saved. Returns the failure of one that has failed once too often."""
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
            failure.cause, failure.words = cause, words
        task.store.put(failure)
        task.row.activity += 1
        if failure.count < _ATTEMPTS:
            task.changed()
            return None
        task.store.set_status(worker.unit_id, SKIPPED)
        if failure.cause != FILTER:  # Which says nothing about the next unit.
            task.row.failures_in_a_row += 1
        task.changed("units")
        return failure


def worker_excused(task: ActiveTask, context: str, words: str, *, is_outage: bool) -> bool:
    """No unit is to blame. Returns whether this has paused the run, which a second round of an outage does."""
    with task:
        claims.release(task, list(filter(None, [task.store.member(context)])))
        if not task.row.driver:
            return False
        task.row.activity += 1
        task.row.blameless_failures += 1
        one_round = min(WORKERS_AT_ONCE, _left(task))
        if task.row.blameless_failures > (one_round if is_outage else _MOST_EXCUSED):
            pause(task, words)
            return True
        task.changed()
        return False


def pause(task: ActiveTask, words: str) -> None:
    with task:
        task.row.outage = words
        set_driver(task, SUSPENDED)


def note_service(task: ActiveTask) -> None:
    """A save shows that the service works. A run that is paused still waits for the user."""
    task.row.blameless_failures = 0
    if task.row.driver != SUSPENDED:
        task.row.outage = None


def has_work(task: ActiveTask) -> bool:
    """A run ends with the report."""
    return task.upcoming() is not None or not task.row.is_concluded


def progress_line(task: ActiveTask) -> str:
    done, total = task.progress()
    return task.say("auto.progress", done=done, total=total)


def hand_back_line(task: ActiveTask, worker: Member) -> str:
    left = _left(task)
    line = task.say("auto.handed_back", count=worker.units_done, left=left)
    if left and task.row.driver and not task.store.holders():
        return line + task.say("auto.next_round", count=_workers_needed(task), worker=WORKER)
    return line if left else line + task.say("auto.write_report")


def instruction(task: ActiveTask, workers: int = WORKERS_AT_ONCE) -> str:
    if not (left := _left(task)):
        return task.say("auto.write_report")
    if left > 1 and _one_goes_first(task):
        first = task.say("auto.hand_out", left=left, count=1, worker=WORKER)
        return first + task.say("auto.then_more", count=WORKERS_AT_ONCE)
    return task.say("auto.hand_out", left=left, count=min(left, workers), worker=WORKER)


def _left(task: ActiveTask) -> int:
    return task.store.count_units(IN_PROGRESS, PENDING, STALE)


def _workers_needed(task: ActiveTask) -> int:
    """Each costs its prompt and the codebook, so a few small units go to one."""
    units = map(task.unit, task.store.unit_ids(IN_PROGRESS, STALE, PENDING, limit=_FEW_UNITS + 1))
    sizes = [
        min(unit.tokens, _BATCH_TOKENS) if claims.may_be_queued(task, unit) else _BATCH_TOKENS
        for unit in units
    ]
    return (
        WORKERS_AT_ONCE
        if len(sizes) > _FEW_UNITS
        else min(WORKERS_AT_ONCE, -(-sum(sizes) // _BATCH_TOKENS) or 1)
    )


def _one_goes_first(task: ActiveTask) -> bool:
    """Workers that start with no codebook each make up names of their own."""
    is_blank = not task.store.count_units(*FINISHED) and not task.labels.themes()
    return is_blank or task.store.open_extract(DRAFT) is not None
