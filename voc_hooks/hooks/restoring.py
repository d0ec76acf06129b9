"""When a session is given a handoff: an earlier session's, or after a compaction its own."""

from __future__ import annotations

import time

from voc_hooks.hooks import handoffs
from voc_hooks.store.sessions import SessionStore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.keeping import Handoff
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.sessions import Session

_OFFERED_SECONDS = 14 * 24 * 3600
_ABANDONED_SECONDS = 8 * 3600
_SESSIONS_TRIED = 6
_BYTES_AFTER_COMPACTION = 6_000  # The host's own summary comes with it.


def offer_earlier(event: Event) -> bool:
    """Give a new session an earlier one's handoff, or point to it. Returns whether it was given."""
    candidates = (
        _cleared_sessions(event) if event.text("source") == "clear" else _ended_sessions(event)
    )
    for earlier in candidates:
        handoff = handoffs.handoff_of(event, earlier)
        if handoff.story.is_worth_keeping():
            return _hand_over(event, earlier, handoff)
    return False


def restore_after_compaction(event: Event, used_tokens: int) -> None:
    """Put the user's own words beside the summary, since a summary loses instructions."""
    handoff = handoffs.write(event, used_tokens)
    if handoff.story.requests:
        briefing = handoff.briefing("story.after_compaction", _BYTES_AFTER_COMPACTION)
        event.answer.for_model.append(briefing)
        event.answer.for_user.append(handoff.say("story.restored"))


def take_up(event: Event, session: Session) -> None:
    """Give the handoff that a line only pointed to, if the user's first prompt says to go on."""
    from voc_hooks.go_on import begins_with_go_on

    if not begins_with_go_on(event.text("prompt")):
        return
    sessions = SessionStore(event.meters)
    sessions.note_carrying_on(session.id)
    earlier = sessions.session(session.follows or "")
    if earlier is None or (event.task and event.task.upcoming()):
        return  # The word may be meant for the task. The model has both, and judges.
    handoff = handoffs.handoff_of(event, earlier)
    event.answer.for_model.append(handoff.briefing("story.after_continue"))
    event.answer.for_user.append(handoff.say("story.restored"))


def _hand_over(event: Event, earlier: Session, handoff: Handoff) -> bool:
    """Restore a session that was cleared to go on, or point to any other.

    Returns whether it was restored.
    """
    was_in_task = _was_in_task(event, earlier)
    if was_in_task and len(handoff.story.as_it_stands().requests) < 2:
        return False  # The task's own handoff has the question.
    is_restored = not was_in_task and _was_cleared_to_go_on(event, earlier, handoff)
    handoff.look_at_files()
    if is_restored:  # This comes first, since it is of use even if no file can be written.
        event.answer.for_model.append(handoff.briefing("story.after_clear"))
        event.answer.for_user.append(handoff.say("story.restored_after_clear"))
    SessionStore(event.meters).note_following(event.context.session, earlier.id, is_restored)
    handoff.write()
    if was_in_task:
        event.answer.for_model.append(handoff.say("story.pointer_in_task"))
    elif not is_restored:
        event.answer.for_model.append(handoff.say("story.pointer_model"))
        event.answer.for_user.append(handoff.say("story.pointer_user"))
    return is_restored


def _was_cleared_to_go_on(event: Event, session: Session, handoff: Handoff) -> bool:
    """Whether the /clear was to make room. A second one in a row asks for a clean start."""
    gauge = event.meters.gauge(session.id)
    if event.text("source") != "clear" or gauge is None:
        return False
    if session.has_handoff():
        return True
    return handoff.story.carries_on and gauge.turn > 0


def _was_in_task(event: Event, session: Session) -> bool:
    task = event.task
    if task is None or task.store.member(session.id) is None:
        return False
    return task.upcoming() is not None or task.row.driver is not None


def _cleared_sessions(event: Event) -> list[Session]:
    """The session that this process has just left, and then the one which that followed."""
    sessions = SessionStore(event.meters)
    cleared = sessions.latest_of_process(event.context.pid, event.context.session)
    if cleared is None:
        return []
    if cleared.pid is None and cleared.project != event.project.root:  # It is another process's.
        return []
    sessions.note_end(cleared.id)
    before = sessions.session(cleared.follows or "")
    return [cleared, before] if before else [cleared]


def _ended_sessions(event: Event) -> list[Session]:
    """The project's latest sessions that were closed or killed. Another terminal's is neither."""
    ended = []
    for session in SessionStore(event.meters).latest_in(event.project.root, _SESSIONS_TRIED):
        gauge = event.meters.gauge(session.id)
        if gauge is None or session.id == event.context.session:
            continue
        is_recent = time.time() - gauge.seen_at < _OFFERED_SECONDS
        if is_recent and _is_over(event, session, gauge.seen_at):
            ended.append(session)
    return ended


def _is_over(event: Event, session: Session, seen_at: float) -> bool:
    """Whether it was closed or killed. After a reboot, a killed host's id may be in use again."""
    from voc_hooks.processes import seems_alive

    if session.has_ended or time.time() - seen_at > _ABANDONED_SECONDS:
        return True
    # Our own process ran it, and has moved on to this session.
    if session.pid is not None and session.pid == event.context.pid:
        return True
    return not seems_alive(session.pid, seen_at)
