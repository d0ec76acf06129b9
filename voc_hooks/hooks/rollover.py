"""Have a full session cleared between two turns, so that its work goes on with nothing typed."""

from __future__ import annotations

import os

from voc_hooks.budget import transcript
from voc_hooks.guard.paths import STATE
from voc_hooks.store import disk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.hooks.event import Event

FIRST_WITH_MODULES = (2, 1, 287)


def ask_for(event: Event, prompt: str) -> None:
    """hooks/rollover.js clears the session when it finds this file, and submits the prompt in it."""
    disk.write(_path(event), prompt)


def call_off(event: Event) -> None:
    disk.remove(_path(event))


def is_possible(event: Event) -> bool:
    """Only a JavaScript module can clear a session, and older hosts load none."""
    for row in transcript.rows_backwards(event.text("transcript_path")):
        if "version" in row:
            numbers = [int(part) for part in str(row["version"]).split(".") if part.isdecimal()]
            return tuple(numbers) >= FIRST_WITH_MODULES
    return False


def _path(event: Event) -> str:
    root = os.environ.get("CLAUDE_PROJECT_DIR") or event.project.root
    return os.path.join(root, STATE, f"rollover-{os.path.basename(event.context.session)}.tmp")
