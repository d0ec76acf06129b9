"""When a session's own handoff is written.

Until a session is full, nothing is written: its transcript holds all that is needed, and whichever
session comes next reads it.
"""

from __future__ import annotations

import os

from voc_hooks.store.sessions import SessionStore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.keeping import Handoff
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.sessions import Session

_STEP_TOKENS = 8_000  # In the middle of a turn, a handoff is written again after this much growth.
_BACKLOG_BYTES = 1_000_000
_MID_TURN_EVENTS = ("PreToolUse", "PostToolUse", "PostToolUseFailure")


def handoff_of(event: Event, session: Session) -> Handoff:
    from voc_hooks.handoff.keeping import Handoff

    return Handoff(session, event.settings.language)


def write(event: Event, used_tokens: int) -> Handoff:
    handoff = handoff_of(event, event.session())
    if event.name not in _MID_TURN_EVENTS:
        handoff.look_at_files()
    last_answer = event.text("last_assistant_message") if event.name == "Stop" else ""
    handoff.write(last_answer)
    SessionStore(event.meters).note_saved(event.context.session, used_tokens)
    return handoff


def write_if_grown(event: Event, used_tokens: int) -> None:
    saved_tokens = event.session().saved_tokens or 0
    if abs(used_tokens - saved_tokens) >= _STEP_TOKENS:
        write(event, used_tokens)


def write_if_kept(event: Event, used_tokens: int) -> None:
    """Bring a handoff up to date, if there is one, at the end of a turn or of the session."""
    session = event.session()
    if session.saved_tokens is not None:
        write(event, used_tokens)
    elif event.name == "Stop":
        _read_backlog(event, session)


def _read_backlog(event: Event, session: Session) -> None:
    """Read ahead in a transcript that pictures have made large long before the context is full."""
    if not os.path.isfile(session.transcript):
        return
    size = os.path.getsize(session.transcript)
    if size - session.read_bytes > _BACKLOG_BYTES:
        handoff_of(event, session).save_story()
        SessionStore(event.meters).note_read(session.id, size)
