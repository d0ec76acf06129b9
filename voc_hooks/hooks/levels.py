"""What happens when a context crosses a level. Each level acts once, and a jump does the work of those it skips."""

from __future__ import annotations

from voc_hooks.budget.causes import BYTES, OVERFLOW
from voc_hooks.budget.levels import HANDOFF, LEVEL_NAMES, NOTICE
from voc_hooks.task.project import HANDOFF as HANDOFF_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.metering import Metering
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.meters import Gauge
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask

_EVENTS_THAT_REACH_THE_MODEL = ("PostToolUse", "PostToolUseFailure", "UserPromptSubmit")


def cross(event: Event, metering: Metering, level: int) -> None:
    member = event.member()
    if event.task and member:
        _cross_in_task(event, event.task, member, metering, level)
    elif level >= HANDOFF and not event.context.agent:
        _cross_with_no_task(event, metering)
    else:
        return  # Should it join a task later, this level is still to be acted on.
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


def checkpoint_reason(gauge: Gauge) -> str:
    return "overflow" if gauge.cause in (OVERFLOW, BYTES) else "stop"


def no_room(event: Event, metering: Metering) -> str:
    return event.say(
        "levels.no_room", **metering.budget().no_room_details(metering.meter.use(), event.language)
    )


def _cross_with_no_task(event: Event, metering: Metering) -> None:
    from voc_hooks.hooks import handoffs

    use = metering.meter.use()
    handoff = handoffs.write(event, use.tokens)
    if metering.gauge.level >= HANDOFF:  # The user has been told.
        return
    if metering.budget().leaves_no_room(use):
        _tell_user(event, no_room(event, metering))
        return
    _tell_user(event, handoff.say("levels.session_saved", size=_size(handoff.language, metering)))
    if event.settings.rollover and event.name in _EVENTS_THAT_REACH_THE_MODEL:
        from voc_hooks.hooks import rollover

        if rollover.is_possible(event):
            event.answer.for_model.append(handoff.say("story.wind_up"))


def _cross_in_task(
    event: Event, task: ActiveTask, member: Member, metering: Metering, level: int
) -> None:
    use, name = metering.meter.use(), LEVEL_NAMES[level]
    size = _size(task.language, metering)
    for_model, for_user = (
        task.say(f"levels.{name}_model", size=size),
        task.say(f"levels.{name}_user", size=size),
    )
    if event.is_driving() and not member.unit_id:
        if level == NOTICE:
            return
        save_progress(event, "budget", use.tokens)
        for_model, for_user = task.say("auto.full"), task.say("auto.full_user", size=size)
    elif level > NOTICE:
        from voc_hooks.task.situation import save_step

        save_progress(event, "budget", use.tokens)
        if member.unit_id:
            for_model += task.say("levels.save", step=save_step(task, task.unit(member.unit_id)))
        if metering.budget().leaves_no_room(use):
            for_user = no_room(event, metering)
            for_model += for_user
        else:
            for_model += task.say(
                "levels.then_hand_back" if event.context.agent else "levels.then_clear"
            )
            for_user += task.say("levels.how_to_go_on", handoff=HANDOFF_FILE)
    if event.name in _EVENTS_THAT_REACH_THE_MODEL:
        event.answer.for_model.append(for_model)
    if not event.context.agent:
        _tell_user(event, for_user)


def _size(language: str, metering: Metering) -> str:
    return metering.budget().size(
        metering.meter.use(), language, is_estimate=metering.gauge.estimated
    )


def _tell_user(event: Event, line: str) -> None:
    event.answer.for_user.append(line)
    if event.settings.notify:
        event.answer.notification = line
