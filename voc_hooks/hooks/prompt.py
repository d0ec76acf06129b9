"""UserPromptSubmit: a new turn begins."""

from __future__ import annotations

import time

from voc_hooks.budget.causes import OUTAGE
from voc_hooks.hooks.watching import act_on_level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.sessions import Session
    from voc_hooks.task.active import ActiveTask


def submit(event: Event) -> None:
    """Begin a turn: check attached files, update the task and the meter, and give any handoff."""
    prompt = event.text("prompt")
    if "<task-notification>" in prompt[:2_000]:
        _take_notification(event)
        return
    if "@" in prompt:
        from voc_hooks.hooks.mentions import refuse_closed

        refuse_closed(event, prompt)
        if event.answer.refusal:
            return
    session = event.session()
    _call_off_rollover(event)
    if event.task:
        _begin_turn_in_task(event, event.task, session)
    turn = _begin_turn_on_meter(event)
    # A session that was only pointed to an earlier handoff may be given it at its first prompt.
    if turn == 1 and session.follows and not session.carries_on:
        from voc_hooks.hooks.restoring import take_up

        take_up(event, session)
    if "@" in prompt:
        from voc_hooks.hooks.mentions import admit

        admit(event, prompt)


def _take_notification(event: Event) -> None:
    """Handle a prompt in which the host says that an agent has ended in the background."""
    event.session()
    _call_off_rollover(event)
    if event.task and event.task.row.driver is not None:
        from voc_hooks.hooks import auto_mode

        with event.meters, event.task.store:  # Every hook takes these locks in this order.
            auto_mode.at_notification(event, event.task)
    event.pass_on_notices()


def _call_off_rollover(event: Event) -> None:
    if event.settings.rollover:
        from voc_hooks.hooks import rollover

        rollover.call_off(event)


def _begin_turn_in_task(event: Event, task: ActiveTask, session: Session) -> None:
    """Count the prompt for the task, and let it suspend or resume auto mode."""
    from voc_hooks.go_on import says_only_go_on

    # Where other work was restored, "continue" means that work, and must not start auto mode.
    is_at_other_work = session.carries_on and event.member() is None
    says_go_on = says_only_go_on(event.text("prompt")) and not is_at_other_work
    if task.row.driver is None:
        _count_prompt(event, task, says_go_on=says_go_on)
        return
    from voc_hooks.hooks import auto_mode

    with event.meters, task.store:  # Every hook takes these locks in this order.
        auto_mode.at_prompt(event, task, says_go_on=says_go_on)
        _count_prompt(event, task, says_go_on=says_go_on)


def _count_prompt(event: Event, task: ActiveTask, *, says_go_on: bool) -> None:
    """Let a member do another unit, and count how often "continue" has brought no progress."""
    if task.store.member(event.context.key) is None:
        return
    with task:
        member = task.store.member(event.context.key)  # It may have changed before the lock.
        if member is None:
            return
        if not says_go_on:
            member.idle_prompts = 0
        elif member.progress_seen == task.row.progress:
            member.idle_prompts += 1
        else:
            member.idle_prompts = 1
        member.progress_seen = task.row.progress
        member.done_this_turn = False
        member.pid = event.context.pid
        member.seen_at = time.time()
        task.store.put(member)


def _begin_turn_on_meter(event: Event) -> int:
    """Tell the user what is due, and start the turn's counts. Returns the turn's number."""
    with event.metering() as metering:
        # These are of calls that the user turned down or interrupted.
        event.meters.drop_reservations(event.context.key)
        event.meters.end_calls(event.context.key)
        event.pass_on_notices()
        if metering.gauge.failure.cause in (None, OUTAGE):
            act_on_level(event, metering)
        else:
            from voc_hooks.hooks.last_error import tell_of_last_error

            tell_of_last_error(event, metering)
        metering.gauge.begin_turn()
        return metering.gauge.turn
