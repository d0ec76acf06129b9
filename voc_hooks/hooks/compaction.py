"""Before and after the host compacts a context."""

from __future__ import annotations

import time

from voc_hooks.hooks import levels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event


def before(event: Event) -> None:
    """Never blocks: a compaction that follows an overflow is the session's only way out."""
    with event.metering() as metering:
        if event.text("trigger") == "auto" and metering.gauge.gateway:
            from voc_hooks.budget.lessons import learn_from_compaction

            learn_from_compaction(metering.meter)
        used = metering.meter.use().tokens
    task, member = event.task, event.member()
    if task is None or member is None:
        return
    from voc_hooks.session import claims
    from voc_hooks.task.exports.handoff import briefing

    with task.store, task:  # One commit for the checkpoint and its files.
        member = claims.join(task, event.context)
        is_idle = member.progress_at_compaction == task.row.progress
        member.idle_compactions = member.idle_compactions + 1 if is_idle else 1
        member.progress_at_compaction = task.row.progress
        task.store.put(member)
        levels.save_progress(event, "compact", used)
    event.answer.for_model += [task.say("handoff.keep"), briefing(task, member.unit_id)]


def after(event: Event) -> None:
    with event.metering() as metering:
        metering.meter.reset(time.time())
        if event.task and (member := event.member()) and member.is_thrashing(event.task.row):
            no_room = metering.budget().leaves_no_room(metering.meter.use())
            event.answer.for_user.append(
                levels.no_room(event, metering) if no_room else event.say("levels.thrashing")
            )
            event.answer.for_model.append(event.say("levels.thrashing_model"))
        used = metering.meter.use().tokens
    if event.member() is None and not event.context.agent:
        from voc_hooks.hooks.handoffs import restore_after_compaction

        restore_after_compaction(event, used)
