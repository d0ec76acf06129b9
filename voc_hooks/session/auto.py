"""Auto mode: which session drives it, and what becomes of a worker's unit when it ends."""

from __future__ import annotations

import time

from voc_hooks.budget.causes import FILTER
from voc_hooks.context import WORKER
from voc_hooks.session import claims
from voc_hooks.session.loads import WORKERS_AT_ONCE, is_last_round, workers_needed
from voc_hooks.store.task_rows import ANY_MEMBER, IN_PROGRESS, PENDING, SKIPPED, STALE, SUSPENDED
from voc_hooks.task.digested import has_digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.context import Context
    from voc_hooks.store.task_rows import Failure, Member
    from voc_hooks.task.active import ActiveTask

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
    return line + next_round(task)


def next_round(task: ActiveTask) -> str:
    """How many workers to start, once all have ended and units are left. Else it is empty."""
    if not task.row.driver or task.store.holders() or not _units_left(task):
        return ""
    count = workers_needed(task)
    return task.say("auto.next_round", count=count, worker=WORKER) + _report_too(task, count)


def instruction(task: ActiveTask, most_workers: int = WORKERS_AT_ONCE) -> str:
    """What the driver is to do next: start workers, ask for the report, or conclude it."""
    left = _units_left(task)
    if left:
        count = min(workers_needed(task), most_workers)
        hand_out = task.say("auto.hand_out", left=left, count=count, worker=WORKER)
        return hand_out + _report_too(task, count)
    if task.row.driver and has_digest(task, task.row.driver):
        return task.say("auto.write_conclusions")
    return task.say("auto.write_report")


def _report_too(task: ActiveTask, workers: int) -> str:
    """Ask for the digest in the step that starts the last workers. Else it is empty."""
    if not is_last_round(task, workers):
        return ""
    driver = task.store.member(task.row.driver or "")
    # The host holds a call back only for workers in the foreground.
    if driver is None or driver.has_background:
        return ""
    return task.say("auto.report_too")


def _units_left(task: ActiveTask) -> int:
    """How many units are left. The codebook's steps count only when nothing else is."""
    left = task.store.count_units(IN_PROGRESS, PENDING, STALE)
    steps = task.store.count_open_steps()
    if left > steps:
        return left - steps
    return left
