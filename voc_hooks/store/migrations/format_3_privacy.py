"""Make private what formats 1 and 2 left open to git, and to the machine's other users.

They kept the task's notes in its state, which is committed. Now the notes have a private file.
"""

import json
import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from voc_hooks.locations import OUTPUTS, STATE
from voc_hooks.store import disk
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.notes import lacking, notes_in, notes_text
from voc_hooks.task.exports.reading import faults_of
from voc_hooks.task.project import FORMAT_VERSION, NOTES, SET_ASIDE, STATE_JSON, Project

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


def outdate_state(connection: sqlite3.Connection) -> None:
    """Have the state written again, without the notes that the database holds too."""
    connection.execute("INSERT OR IGNORE INTO outdated VALUES ('state')")


def take_notes_from_state(task: ActiveTask) -> None:
    """Add the notes of an older state to those that the task has."""
    with faults_of(STATE_JSON):
        state = json.loads(disk.read(task.project.path(STATE_JSON)) or "{}")
        theirs = notes_in(state)
    for note in lacking(task.store.notes(), theirs):
        task.store.put(note)
    if "notes" in state:
        task.store.outdate("state")


def make_private(project: Project) -> None:
    """Close the private files to other users, and take the notes out of set-aside states."""
    outputs = Path(project.path(OUTPUTS))
    if outputs.is_dir():
        project.ignore_private_outputs()
    shelves = list(Path(project.path(SET_ASIDE)).glob("*/"))
    for folder in (Path(project.path(STATE)), outputs, *shelves):
        for pattern in _PRIVATE:
            for path in folder.glob(pattern):
                disk.make_owner_only(str(path))
    for shelf in shelves:
        # A state that cannot be read is reported when its task is brought back.
        with suppress(ValueError, KeyError, TypeError):
            _move_notes_out_of_state(shelf)


def _move_notes_out_of_state(shelf: Path) -> None:
    """Move the notes of a set-aside task from its state into a private file beside it."""
    state_path = str(shelf / os.path.basename(STATE_JSON))
    state = json.loads(disk.read(state_path) or "")
    if not state["notes"] or state["formatVersion"] > FORMAT_VERSION:
        return
    before = shelf.stat()
    text = notes_text(state["taskName"], state["rootDir"], notes_in(state))
    disk.write(str(shelf / os.path.basename(NOTES)), text, private=True)
    del state["notes"]
    disk.write(state_path, json.dumps(state, ensure_ascii=False, indent=2) + "\n")
    # The folder's time tells which task was set aside last.
    os.utime(shelf, ns=(before.st_atime_ns, before.st_mtime_ns))
