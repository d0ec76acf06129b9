"""The sessions that hooks have seen: where each worked, whether it ended, and which came before."""

from __future__ import annotations

import os
import time

from voc_hooks.store.database import Part, Row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.context import Context

_BACKLOG_BYTES = 1_000_000


class Session(Row):
    TABLE = "sessions"

    id: str
    project: str
    transcript: str
    pid: int | None = None  # Of the host. A /clear keeps it, and nothing else links the two.
    started_at: float = 0
    has_ended: bool = False  # A session that was killed never says so.
    follows: str | None = None  # The session whose handoff this one was given or pointed to.
    carries_on: bool = False  # It goes on with that session's work.
    saved_tokens: int | None = None  # The context's size when its handoff was last written.
    read_bytes: int = 0  # How much of its transcript was read ahead, while it had no handoff.

    def transcript_bytes(self) -> int:
        return os.path.getsize(self.transcript) if os.path.isfile(self.transcript) else 0

    def has_handoff(self) -> bool:
        return self.saved_tokens is not None

    def has_backlog(self) -> bool:
        """Whether so much of the transcript is unread that its first handoff would be slow."""
        return self.transcript_bytes() - self.read_bytes > _BACKLOG_BYTES


class SessionStore(Part):
    """A part of the database in the data folder."""

    def session(self, session_id: str) -> Session | None:
        return self._first(Session, "id = ?", session_id)

    def note_seen(self, context: Context, project: str, transcript: str) -> Session:
        """The session's record, brought up to date.

        There may be none yet: a plugin that was installed in mid-session has not seen it start.
        """
        session = self.session(context.session)
        if session is None:
            session = Session(id=context.session, pid=context.pid, started_at=time.time())
        elif session.project == project and session.transcript == transcript:
            return session
        session.project = project
        session.transcript = transcript
        self.put(session)
        return session

    def latest_of_process(self, pid: int | None, other_than: str) -> Session | None:
        condition = "pid IS ? AND id != ? ORDER BY started_at DESC"
        return self._first(Session, condition, pid, other_than)

    def latest_in(self, project: str, count: int) -> list[Session]:
        """Those that no later session has carried on, the last one at work first."""
        condition = """
            project = ?
            AND id NOT IN (SELECT follows FROM sessions WHERE carries_on AND follows NOT NULL)
            ORDER BY (SELECT seen_at FROM gauges WHERE context = sessions.id) DESC
            LIMIT ?
        """
        return self._all(Session, condition, project, count)

    def note_start(self, session_id: str, pid: int | None) -> None:
        """Note that a session has started, or has been resumed in this process."""
        update = "UPDATE sessions SET pid = ?, started_at = ?, has_ended = 0 WHERE id = ?"
        self._run(update, pid, time.time(), session_id)

    def note_saved(self, session_id: str, tokens: int) -> None:
        self._run("UPDATE sessions SET saved_tokens = ? WHERE id = ?", tokens, session_id)

    def note_read(self, session_id: str, size: int) -> None:
        self._run("UPDATE sessions SET read_bytes = ? WHERE id = ?", size, session_id)

    def note_following(self, session_id: str, earlier_id: str, carries_on: bool) -> None:
        update = "UPDATE sessions SET follows = ?, carries_on = ? WHERE id = ?"
        self._run(update, earlier_id, carries_on, session_id)

    def note_carrying_on(self, session_id: str) -> None:
        self._run("UPDATE sessions SET carries_on = 1 WHERE id = ?", session_id)

    def note_end(self, session_id: str) -> None:
        self._run("UPDATE sessions SET has_ended = 1 WHERE id = ?", session_id)

    def prune(self) -> None:
        """A session is forgotten together with its meter."""
        self._run("DELETE FROM sessions WHERE id NOT IN (SELECT context FROM gauges)")
