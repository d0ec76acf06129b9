"""When a session's own handoff is written, and when the next session is given it.

Until a session is full, nothing is written: its transcript holds all that is needed, and whichever
session comes next reads it.
"""

from __future__ import annotations

import os
import time

from voc_hooks.context import seems_alive
from voc_hooks.store.sessions import Session, SessionStore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.keeping import Handoff
    from voc_hooks.hooks.event import Event

_STEP_TOKENS = 8_000  # In the middle of a turn, a handoff is written again after this much growth.
_BACKLOG_BYTES = 1_000_000
_OFFERED_SECONDS = 14 * 24 * 3600
_ABANDONED_SECONDS = 8 * 3600
_SESSIONS_TRIED = 6
_BYTES_AFTER_COMPACTION = 6_000  # The host's own summary comes with it.


def own_session(event: Event) -> Session:
    """A plugin that was installed in the middle of a session has not seen it start."""
    sessions = SessionStore(event.meters)
    transcript = event.text("transcript_path")
    session = sessions.session(event.context.session)
    if session is None:
        session = Session(id=event.context.session, pid=event.context.pid, started_at=time.time())
    elif session.transcript == transcript and session.project == event.project.root:
        return session
    session.project = event.project.root
    session.transcript = transcript
    sessions.put(session)
    return session


# Writing.


def write(event: Event, used_tokens: int) -> Handoff:
    handoff = _open(event, own_session(event))
    if event.name not in ("PreToolUse", "PostToolUse", "PostToolUseFailure"):
        handoff.look_at_files()
    handoff.write(last_answer=event.text("last_assistant_message") if event.name == "Stop" else "")
    SessionStore(event.meters).note_saved(event.context.session, used_tokens)
    return handoff


def write_if_grown(event: Event, used_tokens: int) -> None:
    saved_tokens = own_session(event).saved_tokens or 0
    if abs(used_tokens - saved_tokens) >= _STEP_TOKENS:
        write(event, used_tokens)


def write_if_kept(event: Event, used_tokens: int) -> None:
    """At the end of a turn or of the session, a handoff that exists is brought up to date."""
    session = own_session(event)
    if session.saved_tokens is not None:
        write(event, used_tokens)
    elif event.name == "Stop":
        _read_backlog(event, session)


def _read_backlog(event: Event, session: Session) -> None:
    """Pictures make a transcript large long before the context is full."""
    size = os.path.getsize(session.transcript) if os.path.isfile(session.transcript) else 0
    if size - session.read_bytes > _BACKLOG_BYTES:
        _open(event, session).save_story()
        SessionStore(event.meters).note_read(session.id, size)


# Giving it to the next session.


def begin(event: Event) -> bool:
    """At SessionStart. Returns whether the session was given the whole of an earlier one's work."""
    source = event.text("source")
    session = own_session(event)
    session.pid = event.context.pid
    session.started_at = time.time()
    session.has_ended = False
    SessionStore(event.meters).put(session)
    if source not in ("startup", "clear"):
        return False
    candidates = _cleared(event) if source == "clear" else _ended(event)
    for earlier in candidates:
        handoff = _open(event, earlier)
        if handoff.story.is_worth_keeping():
            return _hand_over(event, earlier, handoff)
    return False


def restore_after_compaction(event: Event, used_tokens: int) -> None:
    """A summary loses instructions, so the user's own words are put beside it."""
    handoff = write(event, used_tokens)
    if handoff.story.requests:
        briefing = handoff.briefing("story.after_compaction", _BYTES_AFTER_COMPACTION)
        event.answer.for_model.append(briefing)
        event.answer.for_user.append(handoff.say("story.restored"))


def take_up(event: Event, session: Session) -> None:
    """The user's first prompt says to go on, after a line that only pointed to the handoff."""
    sessions = SessionStore(event.meters)
    sessions.note_carrying_on(session.id)
    earlier = sessions.session(session.follows or "")
    if earlier is None or (event.task and event.task.upcoming()):
        return  # The word may be meant for the task. The model has both, and judges.
    handoff = _open(event, earlier)
    event.answer.for_model.append(handoff.briefing("story.after_continue"))
    event.answer.for_user.append(handoff.say("story.restored"))


def _hand_over(event: Event, earlier: Session, handoff: Handoff) -> bool:
    """Only a session that was cleared in order to go on is restored unasked."""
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
    """A second /clear, with nothing typed between, says that the user wants a clean start."""
    gauge = event.meters.gauge(session.id)
    if event.text("source") != "clear" or gauge is None:
        return False
    if session.saved_tokens is not None:
        return True
    return handoff.story.carries_on and gauge.turn > 0


def _was_in_task(event: Event, session: Session) -> bool:
    task = event.task
    if task is None or task.store.member(session.id) is None:
        return False
    return task.upcoming() is not None or task.row.driver is not None


def _cleared(event: Event) -> list[Session]:
    """The session that this process has just left. If that did nothing, the one that it followed."""
    sessions = SessionStore(event.meters)
    cleared = sessions.latest_of_process(event.context.pid, event.context.session)
    if cleared is None or (cleared.pid is None and cleared.project != event.project.root):
        return []
    sessions.note_end(cleared.id)
    before = sessions.session(cleared.follows or "")
    return [cleared, before] if before else [cleared]


def _ended(event: Event) -> list[Session]:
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
    """After a reboot or in a new container, a killed host's process id may be in use again."""
    if session.has_ended or time.time() - seen_at > _ABANDONED_SECONDS:
        return True
    if session.pid is not None and session.pid == event.context.pid:
        return True
    return not seems_alive(session.pid, seen_at)


def _open(event: Event, session: Session) -> Handoff:
    from voc_hooks.handoff.keeping import Handoff

    return Handoff(session, event.settings.language)
