"""Have a full session cleared between two turns, so that its work goes on with nothing typed."""

from __future__ import annotations

import os

from voc_hooks.budget import transcript
from voc_hooks.hooks.answer import MARK
from voc_hooks.locations import STATE
from voc_hooks.store import disk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.keeping import Handoff
    from voc_hooks.hooks.event import Event

FIRST_WITH_MODULES = (2, 1, 287)


def carry_on(event: Event, handoff: Handoff) -> None:
    """Have a full session with no task cleared, so that the next goes on from its handoff."""
    jobs = transcript.blocks_of(event.payload.get("background_tasks"))
    if any(job.get("status") == "running" for job in jobs):
        return  # The next session would never get their results.
    # A session that is full before it has done anything would be cleared again and again.
    has_begun = handoff.story.has_worked or handoff.story.own_requests()
    if has_begun and is_possible(event):
        ask_for(event, MARK + handoff.say("story.go_on"))
        event.answer.for_user.append(handoff.say("story.rolling_over"))


def ask_for(event: Event, prompt: str) -> None:
    """Leave the file at which hooks/rollover.js clears the session, and submits this prompt."""
    disk.write(_path(event), prompt)


def call_off(event: Event) -> None:
    """Remove the file that `ask_for` left, so that the session is not cleared."""
    disk.remove(_path(event))


def is_possible(event: Event) -> bool:
    """Whether the host loads JavaScript modules, since only one of those can clear a session."""
    for row in transcript.rows_backwards(event.text("transcript_path")):
        if "version" in row:
            numbers = [int(part) for part in str(row["version"]).split(".") if part.isdecimal()]
            return tuple(numbers) >= FIRST_WITH_MODULES
    return False


def _path(event: Event) -> str:
    root = os.environ.get("CLAUDE_PROJECT_DIR") or event.project.root
    return os.path.join(root, STATE, f"rollover-{os.path.basename(event.context.session)}.tmp")
