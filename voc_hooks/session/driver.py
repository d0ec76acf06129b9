"""The session that drives auto mode: what it does when its turn ends, and who may take over."""

from __future__ import annotations

from voc_hooks.budget.levels import HANDOFF
from voc_hooks.session import auto, claims
from voc_hooks.session.checkpoints import record_checkpoint
from voc_hooks.session.loads import WORKERS_AT_ONCE
from voc_hooks.store.task_rows import ANY_MEMBER, SUSPENDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.levels import Budget, Use
    from voc_hooks.context import Context
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask

WAIT = "wait"  # Each worker wakes the session when it ends.
GO_ON = "go_on"
GO_ON_ALONE = "go_on_alone"  # The last turn got nothing done.
ROLL_OVER = "roll_over"
PAUSED = "paused"  # A worker's failure paused the run while this turn was ending.
# These end the run.
FINISHED = "finished"
UNCONCLUDED = "unconcluded"
NO_PROGRESS = "no_progress"
NO_ROOM = "no_room"

_IDLE_STOPS = 3
_FAILURES_IN_A_ROW = 3


def end_turn(task: ActiveTask, context: Context, running: int, budget: Budget, use: Use) -> str:
    """Write a checkpoint, and return the run's next step. `running` workers are still at work."""
    with task:
        if task.row.driver == SUSPENDED:
            return PAUSED
        task.row.driver = context.session
        record_checkpoint(task, "stop", None, use.tokens)
        step = WAIT if running else _next_step(task, context, budget, use)
        if step in (FINISHED, UNCONCLUDED, NO_PROGRESS, NO_ROOM):
            auto.set_driver(task, None)
        return step


def may_resume(task: ActiveTask, context: Context, *, is_new_session: bool) -> bool:
    """Whether this session's "continue" is meant for the run, and no other session drives it."""
    if not auto.has_work(task):
        return False
    if task.row.driver == context.session:
        return True
    is_about_the_task = is_new_session or task.store.member(context.key) is not None
    return is_about_the_task and not _has_live_driver(task)


def resume(task: ActiveTask, context: Context, stopped: list[Member]) -> None:
    """Make this session the driver, and free the units of workers that are gone.

    `stopped` are this session's workers that the user has stopped. Another session's are all gone.
    """
    gone = stopped
    if task.row.driver != context.session:
        prefix = f"{task.row.driver}/"
        gone = [holder for holder in task.store.holders() if holder.context.startswith(prefix)]
    claims.release(task, gone)
    auto.start(task, context)


def was_interrupted(task: ActiveTask, context: Context, interrupted_at: float) -> bool:
    """Whether this session drives the run, and the user has pressed Esc since it began to."""
    return task.row.driver == context.session and interrupted_at > task.row.driven_since


def replacements(task: ActiveTask, ended: list[str]) -> int:
    """How many workers to start for those contexts. Only one that saved a unit is replaced."""
    workers = map(task.store.member, ended)
    useful = [worker for worker in workers if worker and worker.units_done]
    if not useful or not _has_free_work(task):
        return 0
    if not task.store.holders():  # The first has gone ahead alone.
        return WORKERS_AT_ONCE
    return len(useful)


def _has_free_work(task: ActiveTask) -> bool:
    """Whether a unit is free, or only the report is left."""
    if task.upcoming():
        return claims.first_free_unit(task) is not None
    return auto.has_work(task)


def _has_live_driver(task: ActiveTask) -> bool:
    """Whether a session that still seems to be running drives the run."""
    if not task.row.driver or task.row.driver == ANY_MEMBER:
        return False
    from voc_hooks.processes import seems_alive

    driver = task.store.member(task.row.driver)
    return driver is not None and seems_alive(driver.pid, driver.seen_at)


def _next_step(task: ActiveTask, context: Context, budget: Budget, use: Use) -> str:
    """What the run does next, now that the turn has ended and no worker is running."""
    if task.upcoming() is None and task.row.is_concluded:
        return FINISHED
    if task.upcoming() and task.row.failures_in_a_row >= _FAILURES_IN_A_ROW:
        return NO_PROGRESS
    idle_stops = _count_idle_stop(task, context)
    # Only the report was left, and a whole turn has not written it.
    if idle_stops and task.upcoming() is None:
        return UNCONCLUDED
    if idle_stops >= _IDLE_STOPS:
        return NO_PROGRESS
    if budget.level(use) < HANDOFF:
        return GO_ON_ALONE if idle_stops else GO_ON
    return NO_ROOM if budget.leaves_no_room(use) else ROLL_OVER


def _count_idle_stop(task: ActiveTask, context: Context) -> int:
    """Count this turn's end, and return how many in a row have now come with nothing done."""
    member = claims.join(task, context)
    activity = task.row.progress + task.row.activity
    if activity == member.activity_at_stop:
        member.idle_stops += 1
    else:
        member.idle_stops = 0
    member.activity_at_stop = activity
    task.store.put(member)
    auto.leave_unit(task, member)
    return member.idle_stops
