"""What happens when a context crosses a level. A jump does the work of the levels it skips."""

from __future__ import annotations

from voc_hooks.budget.causes import BYTES, OVERFLOW
from voc_hooks.budget.describing import size_in_words
from voc_hooks.budget.levels import HANDOFF, LEVEL_NAMES, NOTICE
from voc_hooks.task.project import HANDOFF as HANDOFF_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.metering import Metering
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.gauges import Gauge
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask

_EVENTS_THAT_REACH_THE_MODEL = ("PostToolUse", "PostToolUseFailure", "UserPromptSubmit")


def cross(event: Event, metering: Metering, level: int) -> None:
    """Act on a level, and note it in the gauge so that it acts only once."""
    task = event.task
    member = event.member()
    if task is None or member is None:
        if level < HANDOFF or event.context.agent:
            return  # Should it join a task later, this level is still to be acted on.
        _cross_with_no_task(event, metering)
    elif member.unit_id or not event.is_driving():
        _cross_in_task(event, task, member, metering, level)
    elif level >= HANDOFF:
        _cross_as_driver(event, task, metering)
    metering.gauge.level = level


def save_progress(event: Event, reason: str, used_tokens: int) -> str | None:
    """Write whichever handoff is this context's to write, and return its language."""
    member = event.member()
    if event.task and member:
        from voc_hooks.session.checkpoints import record_checkpoint

        with event.task.store:  # One commit for the checkpoint and its files.
            record_checkpoint(event.task, reason, member.unit_id, used_tokens)
        return event.task.language
    if event.context.agent:
        return None
    from voc_hooks.hooks import handoffs

    return handoffs.write(event, used_tokens).language


def save_after_error(event: Event, gauge: Gauge, used_tokens: int) -> str | None:
    """Save the progress after a refused request, and return the handoff's language."""
    reason = "overflow" if gauge.failure.cause in (OVERFLOW, BYTES) else "stop"
    return save_progress(event, reason, used_tokens)


def no_room(event: Event, metering: Metering) -> str:
    """The message that says why even a fresh context would have no room."""
    details = metering.budget().no_room_details(metering.meter.use(), event.language)
    return event.say("levels.no_room", **details)


def _cross_with_no_task(event: Event, metering: Metering) -> None:
    """Write the session's own handoff. The first time, also say that the session is full."""
    from voc_hooks.hooks import handoffs

    use = metering.meter.use()
    handoff = handoffs.write(event, use.tokens)
    if metering.gauge.level >= HANDOFF:  # The user has been told.
        return
    if metering.budget().leaves_no_room(use):
        _tell_user(event, no_room(event, metering))
        return
    _tell_user(
        event, handoff.say("levels.session_saved", size=_size_in_words(handoff.language, metering))
    )
    if event.settings.rollover and event.name in _EVENTS_THAT_REACH_THE_MODEL:
        from voc_hooks.hooks import rollover

        if rollover.is_possible(event):
            event.answer.for_model.append(handoff.say("story.wind_up"))


def _cross_as_driver(event: Event, task: ActiveTask, metering: Metering) -> None:
    """Save the progress of a full session that only hands out units, and have it start no more."""
    save_progress(event, "budget", metering.meter.use().tokens)
    size = _size_in_words(task.language, metering)
    _tell_both(event, task.say("auto.full"), task.say("auto.full_user", size=size))


def _cross_in_task(
    event: Event, task: ActiveTask, member: Member, metering: Metering, level: int
) -> None:
    """Warn a member. From the handoff level on, also save its progress and say how to go on."""
    size = _size_in_words(task.language, metering)
    for_model = task.say(f"levels.{LEVEL_NAMES[level]}_model", size=size)
    for_user = task.say(f"levels.{LEVEL_NAMES[level]}_user", size=size)
    if level == NOTICE:
        _tell_both(event, for_model, for_user)
        return
    from voc_hooks.task.situation import save_step

    use = metering.meter.use()
    save_progress(event, "budget", use.tokens)
    if member.unit_id:
        for_model += task.say("levels.save", step=save_step(task, task.unit(member.unit_id)))
    if metering.budget().leaves_no_room(use):
        for_user = no_room(event, metering)
        for_model += for_user
    elif event.context.agent:
        for_model += task.say("levels.then_hand_back")
    else:
        for_model += task.say("levels.then_clear")
        for_user += task.say("levels.how_to_go_on", handoff=HANDOFF_FILE)
    _tell_both(event, for_model, for_user)


def _size_in_words(language: str, metering: Metering) -> str:
    is_estimate = metering.gauge.size.estimated
    return size_in_words(metering.budget(), metering.meter.use(), language, is_estimate=is_estimate)


def _tell_both(event: Event, for_model: str, for_user: str) -> None:
    """Give each line to its reader, where this event's output reaches them."""
    if event.name in _EVENTS_THAT_REACH_THE_MODEL:
        event.answer.for_model.append(for_model)
    if not event.context.agent:
        _tell_user(event, for_user)


def _tell_user(event: Event, line: str) -> None:
    event.answer.for_user.append(line)
    if event.settings.notify:
        event.answer.notification = line
