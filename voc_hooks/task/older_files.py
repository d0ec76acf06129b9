"""Make private what an earlier release left open to git, and to the machine's other users."""

import json
import os
from contextlib import suppress
from pathlib import Path

from voc_hooks.guard.paths import OUTPUTS, STATE
from voc_hooks.store import disk
from voc_hooks.task import project as names
from voc_hooks.task.exports.notes import notes_in, notes_text
from voc_hooks.task.project import Project

_PRIVATE = (
    "*.db",
    "*.damaged",
    "*handoff.md",
    "voc-context-state.md",
    "spilled/*",
    "derived/withheld/*",
    "kept/*",
    "drafts/*",
)


def make_private(project: Project) -> None:
    """The active task's notes are left alone: they move when its state is next written."""
    outputs = Path(project.path(OUTPUTS))
    if outputs.is_dir():
        project.ignore_private_outputs()
    shelves = list(Path(project.path(names.SET_ASIDE)).glob("*/"))
    for folder in (Path(project.path(STATE)), outputs, *shelves):
        for pattern in _PRIVATE:
            for path in folder.glob(pattern):
                disk.make_owner_only(str(path))
    for shelf in shelves:
        # A state that cannot be read is reported when its task is brought back.
        with suppress(ValueError, KeyError, TypeError):
            _move_notes_out_of_state(shelf)


def _move_notes_out_of_state(shelf: Path) -> None:
    state_path = str(shelf / os.path.basename(names.STATE_JSON))
    state = json.loads(disk.read(state_path) or "")
    if not state["notes"] or state["formatVersion"] > names.FORMAT_VERSION:
        return
    before = shelf.stat()
    text = notes_text(state["taskName"], state["rootDir"], notes_in(state))
    disk.write(str(shelf / os.path.basename(names.NOTES)), text, private=True)
    del state["notes"]
    disk.write(state_path, json.dumps(state, ensure_ascii=False, indent=2) + "\n")
    # The folder's time tells which task was set aside last.
    os.utime(shelf, ns=(before.st_atime_ns, before.st_mtime_ns))
