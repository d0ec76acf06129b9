"""SessionStart and SessionEnd."""

from __future__ import annotations

import os
import time

from voc_hooks import fastjson
from voc_hooks.budget.causes import CURED_BY_CLEARING
from voc_hooks.budget.levels import HANDOFF
from voc_hooks.locations import data_dir
from voc_hooks.settings import OPTION_PREFIX, options_path
from voc_hooks.store import disk
from voc_hooks.store.sessions import SessionStore
from voc_hooks.store.task_rows import SUSPENDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask

_DAY = 24 * 3600
_KEPT_DAYS = 30


def start(event: Event) -> None:
    """Brief a session that begins, or one that has just been compacted."""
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
    """Set up a new session, and give it either an earlier one's handoff or the task's."""
    is_restored = False
    try:
        _share_with_commands()
        with event.metering():
            sessions = SessionStore(event.meters)
            event.meters.prune(time.time() - _KEPT_DAYS * _DAY)
            sessions.prune()
            sessions.note_start(event.session().id, event.context.pid)
        if event.text("source") in ("startup", "clear"):
            from voc_hooks.hooks.restoring import offer_earlier

            is_restored = offer_earlier(event)
    finally:  # On a full disk the lines above fail, and the task can still be read.
        if not is_restored:
            _brief_on_task(event)


def _brief_on_task(event: Event) -> None:
    """Tell the model where the task stands, and the user too if there is work to go on with."""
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
    """Save what the session had, and let go of what it held."""
    with event.metering() as metering:
        used_tokens = metering.meter.use().tokens
        is_full = metering.level() >= HANDOFF
        if metering.gauge.failure.suspect:
            from voc_hooks.budget.lessons import learn_from_giving_up

            learn_from_giving_up(metering.meter)
        session = event.session()
        SessionStore(event.meters).note_end(session.id)
    member = event.member()
    if metering.gauge.failure.cause in CURED_BY_CLEARING:
        from voc_hooks.hooks.levels import save_after_error

        save_after_error(event, metering.gauge, used_tokens)
    elif member is None and (is_full or session.has_handoff()):
        # At the last Stop, the transcript may not yet have shown that the session is full.
        from voc_hooks.hooks import handoffs

        handoffs.write(event, used_tokens)
    if event.task:
        _release_units(event, event.task, member)
    if event.settings.rollover:
        from voc_hooks.hooks import rollover

        rollover.call_off(event)
    if event.task and event.task.row.driver == event.context.session:
        from voc_hooks.hooks.auto_mode import suspend

        suspend(event, event.task)


def _release_units(event: Event, task: ActiveTask, member: Member | None) -> None:
    """Release the units of the session and of its agents."""
    holders = []
    for holder in task.store.holders():
        session = holder.context.partition("/")[0]
        if session == event.context.session:
            holders.append(holder)
    if not holders:
        return
    from voc_hooks.session import claims

    with task:
        claims.release(task, holders)
        # An interrupted turn had no Stop, so the handoff may lack its last reads.
        if member and member.unit_id:
            task.changed()


def _take_over_from_cleared(task: ActiveTask, pid: int) -> None:
    """Do what the SessionEnd before a /clear should have done, since it may run out of time."""
    from voc_hooks.session import claims

    driver = task.store.member(task.row.driver or "")
    if driver and driver.pid == pid:
        from voc_hooks.session import auto

        auto.set_driver(task, SUSPENDED)
    claims.release(task, [holder for holder in task.store.holders() if holder.pid == pid])


def _share_with_commands() -> None:
    """Pass on the plugin's options and its data folder, which the host gives to hooks alone."""
    from voc_hooks.wording import quoted

    options = {name: value for name, value in os.environ.items() if name.startswith(OPTION_PREFIX)}
    text = fastjson.dumps(options)
    shared_before = disk.read(options_path()) or "{}"
    if text != shared_before and "CLAUDE_PLUGIN_ROOT" in os.environ:
        disk.write(options_path(), text)
    exports = os.environ.get("CLAUDE_ENV_FILE")
    if exports and disk.rehearsal is None:
        with open(exports, "a", encoding="utf-8") as file:
            file.write(f"export VOC_DATA={quoted(data_dir())}\n")
