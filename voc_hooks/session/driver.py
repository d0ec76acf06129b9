"""The session that drives auto mode: what it does when its turn ends, and who may take over from it."""

from __future__ import annotations

from voc_hooks.budget.levels import HANDOFF
from voc_hooks.context import seems_alive
from voc_hooks.session import auto, claims
from voc_hooks.session.checkpoints import record_checkpoint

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
# These end the run.
FINISHED = "finished"
UNCONCLUDED = "unconcluded"
NO_PROGRESS = "no_progress"
NO_ROOM = "no_room"

_IDLE_STOPS = 3
_FAILURES_IN_A_ROW = 3


def end_turn(task: ActiveTask, context: Context, running: int, budget: Budget, use: Use) -> str:
    """Returns the next step. `running` workers are still at work."""
    with task:
        task.row.driver = context.session
        record_checkpoint(task, "stop", None, use.tokens)
        step = WAIT if running else _next_step(task, context, budget, use)
        if step in (FINISHED, UNCONCLUDED, NO_PROGRESS, NO_ROOM):
            auto.set_driver(task, None)
        return step


def may_resume(task: ActiveTask, context: Context, *, is_new_session: bool) -> bool:
    """Whether this session's "continue" is meant for the run, and no other session drives it."""
    driver = task.row.driver
    last = task.store.member(driver) if driver else None
    is_free = driver in (auto.SUSPENDED, auto.ANY_MEMBER) or not (
        last and seems_alive(last.pid, last.seen_at)
    )
    is_about_the_task = is_new_session or task.store.member(context.key) is not None
    return auto.has_work(task) and (driver == context.session or (is_free and is_about_the_task))


def resume(task: ActiveTask, context: Context, stopped: list[Member]) -> None:
    """`stopped` are this session's workers that the user has stopped. Another session's are all gone."""
    driver = task.row.driver
    left_behind = [each for each in task.store.holders() if each.context.startswith(f"{driver}/")]
    claims.release(task, stopped if driver == context.session else left_behind)
    auto.start(task, context)


def suspend_if_interrupted(task: ActiveTask, context: Context, interrupted_at: float) -> bool:
    if task.row.driver != context.session or interrupted_at <= task.row.driven_since:
        return False
    auto.set_driver(task, auto.SUSPENDED)
    return True


def replacements(task: ActiveTask, ended: list[str]) -> int:
    """How many workers to start for those contexts. Only one that saved a unit is replaced."""
    workers = map(task.store.member, ended)
    count = sum(bool(worker and worker.units_done) for worker in workers)
    if count and not task.store.holders():  # The first has gone ahead alone.
        count = auto.WORKERS_AT_ONCE
    return (
        count
        if count and (claims.first_free_unit(task) if task.upcoming() else auto.has_work(task))
        else 0
    )


def _next_step(task: ActiveTask, context: Context, budget: Budget, use: Use) -> str:
    if task.upcoming() is None and task.row.is_concluded:
        return FINISHED
    if task.upcoming() and task.row.failures_in_a_row >= _FAILURES_IN_A_ROW:
        return NO_PROGRESS
    idle_stops = _count_idle_stop(task, context)
    if idle_stops and task.upcoming() is None:
        return UNCONCLUDED
    if idle_stops >= _IDLE_STOPS:
        return NO_PROGRESS
    if budget.level(use) < HANDOFF:
        return GO_ON_ALONE if idle_stops else GO_ON
    return NO_ROOM if budget.leaves_no_room(use) else ROLL_OVER


def _count_idle_stop(task: ActiveTask, context: Context) -> int:
    member, activity = claims.join(task, context), task.row.progress + task.row.activity
    member.idle_stops = member.idle_stops + 1 if activity == member.activity_at_stop else 0
    member.activity_at_stop = activity
    task.store.put(member)
    auto.leave_unit(task, member)
    return member.idle_stops
