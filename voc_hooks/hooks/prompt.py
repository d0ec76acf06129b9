"""UserPromptSubmit: a new turn begins."""

from __future__ import annotations

from voc_hooks.budget.causes import OUTAGE
from voc_hooks.handoff.speech import begins_with_go_on, says_only_go_on
from voc_hooks.hooks import handoffs
from voc_hooks.hooks.watching import act_on_level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event


def submit(event: Event) -> None:
    prompt = event.text("prompt")
    is_typed = "<task-notification>" not in prompt[:2_000]  # Else a background agent has finished.
    if is_typed and event.task and "@" in prompt:
        from voc_hooks.hooks.other_ways import refuses_closed_mention

        if refuses_closed_mention(event, prompt):
            return
    session = handoffs.own_session(event)
    # Where other work was restored, "continue" means that work, and must not start auto mode.
    is_at_other_work = session.carries_on and event.member() is None
    says_go_on = says_only_go_on(prompt) and not is_at_other_work
    if event.settings.rollover:
        from voc_hooks.hooks import rollover

        rollover.call_off(event)
    if event.task and event.task.row.driver is not None:
        from voc_hooks.hooks import auto_mode

        with (
            event.meters,
            event.task.store,
        ):  # One commit. Every hook takes these locks in this order.
            auto_mode.at_prompt(event, event.task, is_typed=is_typed, says_go_on=says_go_on)
            _begin_turn(event, is_typed=is_typed, says_go_on=says_go_on)
    else:
        _begin_turn(event, is_typed=is_typed, says_go_on=says_go_on)
    if not is_typed:
        event.pass_on_notices()
        return
    with event.metering() as metering:
        gauge = metering.gauge
        event.meters.drop_reservations(
            event.context.key
        )  # Of calls that the user turned down or interrupted.
        event.meters.end_calls(event.context.key)
        event.pass_on_notices()
        if gauge.cause in (None, OUTAGE):
            act_on_level(event, metering)
        else:
            from voc_hooks.hooks.last_error import tell_of_last_error

            tell_of_last_error(event, metering)
        is_first_prompt = gauge.turn == 0
        gauge.begin_turn()
    if is_first_prompt and session.follows and not session.carries_on and begins_with_go_on(prompt):
        handoffs.take_up(event, session)
    if "@" in prompt:
        from voc_hooks.hooks.other_ways import check_mentions

        check_mentions(event, prompt)


def _begin_turn(event: Event, *, is_typed: bool, says_go_on: bool) -> None:
    task = event.task
    if not is_typed or task is None or task.store.member(event.context.key) is None:
        return
    from voc_hooks.session import claims

    with task:
        member = claims.join(task, event.context)
        idle_so_far = member.idle_prompts if member.progress_seen == task.row.progress else 0
        member.idle_prompts = idle_so_far + 1 if says_go_on else 0
        member.progress_seen, member.done_this_turn = task.row.progress, False
        task.store.put(member)
