"""Before and after the host compacts a context."""

from __future__ import annotations

import time

from voc_hooks.hooks import levels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.metering import Metering
    from voc_hooks.hooks.event import Event
    from voc_hooks.task.active import ActiveTask


def before(event: Event) -> None:
    """Save the progress. It never blocks: after an overflow, compacting is the only way out."""
    with event.metering() as metering:
        if event.text("trigger") == "auto" and metering.gauge.gateway:
            from voc_hooks.budget.lessons import learn_from_compaction

            learn_from_compaction(metering.meter)
        used_tokens = metering.meter.use().tokens
    if event.task and event.member():
        _save_and_brief(event, event.task, used_tokens)


def after(event: Event) -> None:
    """Start the meter again, and give back what the summary may have lost."""
    member = event.member()
    with event.metering() as metering:
        metering.meter.reset(time.time())
        if event.task and member and member.is_thrashing(event.task.row):
            _tell_of_thrashing(event, metering)
        used_tokens = metering.meter.use().tokens
    if member is None and not event.context.agent:
        from voc_hooks.hooks.restoring import restore_after_compaction

        restore_after_compaction(event, used_tokens)


def _save_and_brief(event: Event, task: ActiveTask, used_tokens: int) -> None:
    """Count the compaction, write a checkpoint, and tell the summariser what to keep."""
    from voc_hooks.session import claims
    from voc_hooks.task.exports.handoff import briefing

    with task.store, task:  # One commit for the checkpoint and its files.
        member = claims.join(task, event.context)
        # Only compactions in a row, with no progress between them, are counted.
        if member.progress_at_compaction != task.row.progress:
            member.idle_compactions = 0
        member.idle_compactions += 1
        member.progress_at_compaction = task.row.progress
        task.store.put(member)
        levels.save_progress(event, "compact", used_tokens)
    event.answer.for_model.append(task.say("handoff.keep"))
    event.answer.for_model.append(briefing(task, member.unit_id))


def _tell_of_thrashing(event: Event, metering: Metering) -> None:
    """Tell the user and the model that compactions keep coming, with no progress between."""
    if metering.budget().leaves_no_room(metering.meter.use()):
        event.answer.for_user.append(levels.no_room(event, metering))
    else:
        event.answer.for_user.append(event.say("levels.thrashing"))
    event.answer.for_model.append(event.say("levels.thrashing_model"))
