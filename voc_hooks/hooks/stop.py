"""The end of a turn: Stop, SubagentStop, and StopFailure when the API ended it."""

from __future__ import annotations

from voc_hooks.budget import transcript
from voc_hooks.budget.causes import CURED_BY_CLEARING
from voc_hooks.budget.levels import HANDOFF
from voc_hooks.context import WORKER
from voc_hooks.hooks import agents
from voc_hooks.hooks.answer import MARK
from voc_hooks.hooks.watching import act_on_level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask

_UNITS_PER_SESSION = 3
_IDLE_PROMPTS = 2


def stop(event: Event) -> None:
    task, member = event.task, event.member()
    running = agents.sweep(event, task) if task else 0
    event.pass_on_notices()
    if task and event.is_driving():
        from voc_hooks.hooks import auto_mode

        auto_mode.at_stop(event, task, running)
        return
    with event.metering() as metering:
        use, level = metering.meter.use(), metering.gauge.level
        act_on_level(event, metering)
        just_saved = metering.gauge.level > level and metering.gauge.level >= HANDOFF
        clearing_helps = not metering.budget().leaves_no_room(use)
        is_full = metering.gauge.level >= HANDOFF
    if task is None or member is None:
        from voc_hooks.hooks import handoffs

        if event.settings.rollover and is_full and clearing_helps:
            _roll_over(event, use.tokens)
        elif not just_saved:
            handoffs.write_if_kept(event, use.tokens)
        return
    from voc_hooks.session.checkpoints import record_checkpoint

    if not just_saved:
        with task.store:  # One commit for the checkpoint and its files.
            record_checkpoint(task, "stop", member.unit_id, use.tokens)
    if not _ask_for_summary(event, task, member) and clearing_helps and not just_saved:
        _suggest_clearing(event, task, member)


def agent_stop(event: Event) -> None:
    task, member = event.task, event.member()
    if task and member and event.context.agent and not _ask_for_summary(event, task, member):
        agents.ended(event, task, [member])


def failure(event: Event) -> None:
    """The host neither waits for this hook nor reads its output. The next prompt finds the error in the transcript."""
    from voc_hooks.hooks.levels import checkpoint_reason, save_progress

    with event.metering() as metering:
        metering.learn(
            f"{event.text('error_details')}\n{event.text('last_assistant_message')}",
            kind=event.text("error"),
        )
        gauge, used = metering.gauge, metering.meter.use().tokens
    if gauge.cause in CURED_BY_CLEARING or gauge.suspect or event.member():
        save_progress(event, checkpoint_reason(gauge), used)
    if (
        event.task
        and event.context.agent
        and (event.member() or event.text("agent_type") == WORKER)
    ):
        agents.reckon(event, event.task, event.context)


def _roll_over(event: Event, used_tokens: int) -> None:
    """Not while work runs in the background, whose result the next session would never get."""
    from voc_hooks.hooks import handoffs, rollover

    handoff = handoffs.write(event, used_tokens)
    jobs = transcript.blocks_of(event.payload.get("background_tasks"))
    if any(job.get("status") == "running" for job in jobs):
        return
    # A session that is full before it has done anything would be cleared again and again.
    has_begun = handoff.story.has_worked or handoff.story.own_requests()
    if has_begun and rollover.is_possible(event):
        rollover.ask_for(event, MARK + handoff.say("story.go_on"))
        event.answer.for_user.append(handoff.say("story.rolling_over"))


def _ask_for_summary(event: Event, task: ActiveTask, member: Member) -> bool:
    unit_id = member.unit_id
    if not unit_id or member.asked_for == unit_id or event.text("permission_mode") == "plan":
        return False
    from voc_hooks.session import claims

    if event.payload.get("stop_hook_active") or not claims.has_unsaved_reads(task, unit_id):
        return False
    from voc_hooks.task.situation import save_step

    with task:
        member = claims.join(task, event.context)
        member.asked_for = unit_id
        task.store.put(member)
    event.refuse(
        task.say("levels.summary_wanted", unit=unit_id, step=save_step(task, task.unit(unit_id)))
    )
    return bool(event.answer.refusal)


def _suggest_clearing(event: Event, task: ActiveTask, member: Member) -> None:
    if member.done_this_turn and member.units_done >= _UNITS_PER_SESSION:
        event.answer.for_user.append(task.say("levels.many_units", count=member.units_done))
    elif member.idle_prompts >= _IDLE_PROMPTS and member.progress_seen == task.row.progress:
        event.answer.for_user.append(task.say("levels.no_progress", count=member.idle_prompts))
