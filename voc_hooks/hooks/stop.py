"""The end of a turn: Stop, SubagentStop, and StopFailure when the API ended it."""

from __future__ import annotations

from voc_hooks.context import WORKER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask

_UNITS_PER_SESSION = 3
_IDLE_PROMPTS = 2


class TurnEnd:
    """How a context stands when its turn ends."""

    used_tokens: int
    is_full: bool
    has_just_filled: bool  # Crossing the level has saved the progress, and told the user to clear.
    clearing_helps: bool


def stop(event: Event) -> None:
    """End a main context's turn: as auto mode's driver, as a task's member, or with no task."""
    task = event.task
    running = 0
    if task:
        from voc_hooks.hooks.background import sweep

        running = sweep(event, task)
    event.pass_on_notices()
    member = event.member()
    if task and event.is_driving():
        from voc_hooks.hooks import auto_mode

        auto_mode.at_stop(event, task, running)
    elif task and member:
        _stop_in_task(event, task, member)
    else:
        _stop_with_no_task(event)
    if task and task.row.outage:
        # The host does not wait for a worker's StopFailure, so that hook may have paused the run
        # just now. It holds the meters' lock until its notice is posted.
        with event.meters:
            event.pass_on_notices()


def agent_stop(event: Event) -> None:
    """Have a subagent save what it has read of its unit, or else free the unit."""
    task = event.task
    member = event.member()
    if task is None or member is None or not event.context.agent or not member.unit_id:
        return
    _ask_for_summary(event, task, member)
    if not event.answer.refusal:
        from voc_hooks.hooks.agent_end import free_units

        free_units(event, task, [member])


def failure(event: Event) -> None:
    """Learn from the error, and save the progress.

    The host neither waits for this hook nor reads its output, so the next prompt tells the user.
    """
    from voc_hooks.budget.causes import CURED_BY_CLEARING

    error = f"{event.text('error_details')}\n{event.text('last_assistant_message')}"
    with event.metering() as metering:
        metering.learn(error, kind=event.text("error"))
        used_tokens = metering.meter.use().tokens
    request_failure = metering.gauge.failure
    member = event.member()
    if member or request_failure.cause in CURED_BY_CLEARING or request_failure.suspect:
        from voc_hooks.hooks.levels import save_after_error

        save_after_error(event, metering.gauge, used_tokens)
    is_ours = member is not None or event.text("agent_type") == WORKER
    if event.task and event.context.agent and is_ours:
        from voc_hooks.hooks.agent_end import settle_end

        settle_end(event, event.task, event.context)


def _end_turn(event: Event) -> TurnEnd:
    """Act on a level that the context has crossed, and say how it stands then."""
    from voc_hooks.budget.levels import HANDOFF
    from voc_hooks.hooks.watching import act_on_use

    turn = TurnEnd()
    with event.metering() as metering:
        use = metering.meter.use()
        budget = metering.budget()
        level_before = metering.gauge.level
        act_on_use(event, metering, budget, use)
        turn.used_tokens = use.tokens
        turn.is_full = metering.gauge.level >= HANDOFF
        turn.has_just_filled = turn.is_full and metering.gauge.level > level_before
        turn.clearing_helps = not budget.leaves_no_room(use)
    return turn


def _stop_with_no_task(event: Event) -> None:
    """Have a full session cleared where that is on, or else keep its handoff up to date."""
    turn = _end_turn(event)
    if event.settings.rollover and turn.is_full and turn.clearing_helps:
        from voc_hooks.hooks import handoffs, rollover

        rollover.carry_on(event, handoffs.write(event, turn.used_tokens))
        return
    if turn.has_just_filled:
        return
    session = event.session()
    if session.has_handoff():
        from voc_hooks.hooks import handoffs

        handoffs.write(event, turn.used_tokens)
    elif session.has_backlog():
        from voc_hooks.hooks import handoffs

        handoffs.read_ahead(event, session)


def _stop_in_task(event: Event, task: ActiveTask, member: Member) -> None:
    """Write a checkpoint, ask for any summary that is missing, and suggest /clear if it is due."""
    from voc_hooks.session.checkpoints import record_checkpoint

    turn = _end_turn(event)
    if not turn.has_just_filled:
        with task.store:  # One commit for the checkpoint and its files.
            record_checkpoint(task, "stop", member.unit_id, turn.used_tokens)
    _ask_for_summary(event, task, member)
    turn_goes_on = bool(event.answer.refusal)
    if turn.clearing_helps and not turn_goes_on and not turn.has_just_filled:
        _suggest_clearing(event, task, member)


def _ask_for_summary(event: Event, task: ActiveTask, member: Member) -> None:
    """Keep the turn from ending, once for each unit, while what was read of it is not saved."""
    unit_id = member.unit_id
    if not unit_id or member.asked_for == unit_id:
        return
    if event.text("permission_mode") == "plan" or event.payload.get("stop_hook_active"):
        return
    from voc_hooks.session import claims

    if not claims.has_unsaved_reads(task, unit_id):
        return
    from voc_hooks.task.situation import save_step

    with task:
        member = claims.join(task, event.context)
        member.asked_for = unit_id
        task.store.put(member)
    step = save_step(task, task.unit(unit_id))
    event.refuse(task.say("levels.summary_wanted", unit=unit_id, step=step))


def _suggest_clearing(event: Event, task: ActiveTask, member: Member) -> None:
    """Suggest /clear after several units in one session, or after prompts that brought nothing."""
    if member.done_this_turn and member.units_done >= _UNITS_PER_SESSION:
        event.answer.for_user.append(task.say("levels.many_units", count=member.units_done))
    elif member.idle_prompts >= _IDLE_PROMPTS and member.progress_seen == task.row.progress:
        event.answer.for_user.append(task.say("levels.no_progress", count=member.idle_prompts))
