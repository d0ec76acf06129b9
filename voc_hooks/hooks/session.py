"""SessionStart and SessionEnd."""

from __future__ import annotations

import os
import time

from voc_hooks import fastjson
from voc_hooks.budget.causes import CURED_BY_CLEARING
from voc_hooks.budget.levels import HANDOFF
from voc_hooks.hooks import handoffs
from voc_hooks.locations import data_dir
from voc_hooks.settings import OPTION_PREFIX, options_path
from voc_hooks.store import disk
from voc_hooks.store.sessions import SessionStore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask

_DAY = 24 * 3600
_KEPT_DAYS = 30


def start(event: Event) -> None:
    source = event.text("source")
    if source == "clear" and event.task and event.context.pid:
        _take_over_from_cleared(event.task, event.context.pid)
    if source == "compact":
        from voc_hooks.hooks import compaction

        _brief_on_task(event)
        _share_with_commands()
        compaction.after(event)
    else:
        _begin(event)
    event.pass_on_notices()


def _begin(event: Event) -> None:
    is_restored = False
    try:
        _share_with_commands()
        with event.metering():
            event.meters.prune(time.time() - _KEPT_DAYS * _DAY)
            SessionStore(event.meters).prune()
        is_restored = handoffs.begin(event)
    finally:  # On a full disk the lines above fail, and the task can still be read.
        if not is_restored:
            _brief_on_task(event)


def _brief_on_task(event: Event) -> None:
    task = event.task
    if task is None:
        return
    from voc_hooks.task.exports.handoff import briefing
    from voc_hooks.task.situation import headline

    member = event.member()
    task.render()
    event.answer.for_model.append(briefing(task, member.unit_id if member else None))
    if event.text("source") != "compact" and task.upcoming():
        event.answer.for_user.append(event.say("handoff.welcome", headline=headline(task)))
    elif member and not event.context.agent:
        event.answer.for_user.append(event.say("handoff.restored", headline=headline(task)))


def end(event: Event) -> None:
    with event.metering() as metering:
        gauge, used = metering.gauge, metering.meter.use().tokens
        is_full = metering.budget().level(metering.meter.use()) >= HANDOFF
        if gauge.suspect:
            from voc_hooks.budget.lessons import learn_from_giving_up

            learn_from_giving_up(metering.meter)
        SessionStore(event.meters).note_end(handoffs.own_session(event).id)
    member = event.member()
    if gauge.cause in CURED_BY_CLEARING:
        from voc_hooks.hooks.levels import checkpoint_reason, save_progress

        save_progress(event, checkpoint_reason(gauge), used)
    elif member is None and is_full:  # At Stop, the transcript may not have shown that yet.
        handoffs.write(event, used)
    elif member is None:
        handoffs.write_if_kept(event, used)
    if event.task:
        _leave(event, event.task, member)
    if event.settings.rollover:
        from voc_hooks.hooks import rollover

        rollover.call_off(event)
    if event.task and event.task.row.driver == event.context.session:
        from voc_hooks.hooks.auto_mode import suspend

        suspend(event, event.task)


def _leave(event: Event, task: ActiveTask, member: Member | None) -> None:
    if own := [
        each
        for each in task.store.holders()
        if each.context.partition("/")[0] == event.context.session
    ]:
        from voc_hooks.session import claims

        with task:
            claims.release(task, own)
            if (
                member and member.unit_id
            ):  # An interrupted turn had no Stop, so the handoff may lack its last reads.
                task.changed()


def _take_over_from_cleared(task: ActiveTask, pid: int) -> None:
    """Should the SessionEnd before a /clear have run out of time."""
    from voc_hooks.session import claims

    if (driver := task.store.member(task.row.driver or "")) and driver.pid == pid:
        from voc_hooks.session import auto

        auto.set_driver(task, auto.SUSPENDED)
    claims.release(task, [holder for holder in task.store.holders() if holder.pid == pid])


def _share_with_commands() -> None:
    """The host gives the data folder and the plugin's options to hooks alone."""
    from voc_hooks.wording import quoted

    options = fastjson.dumps(
        {name: value for name, value in os.environ.items() if name.startswith(OPTION_PREFIX)}
    )
    if options != (disk.read(options_path()) or "{}") and "CLAUDE_PLUGIN_ROOT" in os.environ:
        disk.write(options_path(), options)
    if (exports := os.environ.get("CLAUDE_ENV_FILE")) and disk.rehearsal is None:
        with open(exports, "a", encoding="utf-8") as file:
            file.write(f"export VOC_DATA={quoted(data_dir())}\n")
