"""When a session's own handoff is written.

Until a session is full, nothing is written: its transcript holds all that is needed, and whichever
session comes next reads it.
"""

from __future__ import annotations

from voc_hooks.store.sessions import SessionStore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.keeping import Handoff
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.sessions import Session

_STEP_TOKENS = 8_000  # In the middle of a turn, a handoff is written again after this much growth.
_MID_TURN_EVENTS = ("PreToolUse", "PostToolUse", "PostToolUseFailure")


def handoff_of(event: Event, session: Session) -> Handoff:
    from voc_hooks.handoff.keeping import Handoff

    return Handoff(session, event.settings.language)


def write(event: Event, used_tokens: int) -> Handoff:
    """Write this session's handoff, and note how full the context was."""
    handoff = handoff_of(event, event.session())
    if event.name not in _MID_TURN_EVENTS:
        handoff.look_at_files()
    last_answer = event.text("last_assistant_message") if event.name == "Stop" else ""
    handoff.write(last_answer)
    SessionStore(event.meters).note_saved(event.context.session, used_tokens)
    return handoff


def write_if_grown(event: Event, used_tokens: int) -> None:
    """Write the handoff again if the context's size has changed much since the last time."""
    saved_tokens = event.session().saved_tokens or 0
    if abs(used_tokens - saved_tokens) >= _STEP_TOKENS:
        write(event, used_tokens)


def read_ahead(event: Event, session: Session) -> None:
    """Read a transcript that pictures have made large long before the context is full."""
    size = session.transcript_bytes()
    handoff_of(event, session).save_story()
    SessionStore(event.meters).note_read(session.id, size)
