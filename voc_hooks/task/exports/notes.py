"""The task's notes. They quote the user and failed commands, so their file stays out of git."""

from __future__ import annotations

import os

from voc_hooks import fastjson
from voc_hooks.store.task_rows import Note
from voc_hooks.task.exports.json_text import json_list
from voc_hooks.task.exports.writing import (
    checksum,
    is_changed,
    keep,
    keep_if_changed,
    write_private,
)
from voc_hooks.task.project import FORMAT_VERSION, NOTES
from voc_hooks.task.versions import stamp_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.task.active import ActiveTask
    from voc_hooks.task.exports.reading import Reading


def write(task: ActiveTask) -> bool:
    """Write the file where it lags behind the database. A task that never had a note has none."""
    path = task.project.path(NOTES)
    notes = task.store.notes()
    is_there = os.path.exists(path)
    if not notes and not is_there:
        return True
    text = notes_text(task.row.name, task.row.root, notes)
    if is_there and task.store.checksum(NOTES) == checksum(text):
        return True
    keep_if_changed(task, NOTES, text)
    write_private(task, NOTES, text)
    task.store.note_written(NOTES, stamp_of(path), checksum(text))
    return True


def read(reading: Reading) -> None:
    """Take in an edit of the file. Notes that it drops, or that are another task's, go to kept/."""
    task = reading.task
    notes = task.store.notes()
    is_edited = is_changed(task.project, task.store, NOTES)
    with reading.opened(NOTES) as document:
        if is_edited:
            edited = notes_in(document)
            if lacking(edited, notes):
                keep(task, NOTES, notes_text(task.row.name, task.row.root, notes))
            notes = edited
        if notes and document and _is_of_another_task(task, document):
            keep(task, NOTES, notes_text(document["taskName"], document["rootDir"], notes))
            notes = []
    task.store.replace_notes(notes)
    task.store.outdate("notes")


def notes_in(document: Json) -> list[Note]:
    return [Note(kind=note["kind"], text=note["text"]) for note in document.get("notes", [])]


def notes_text(task_name: str, root: str, notes: list[Note]) -> str:
    entries = (fastjson.dumps({"kind": note.kind, "text": note.text}) for note in notes)
    return (
        "{\n"
        f'  "formatVersion": {FORMAT_VERSION},\n'
        f'  "taskName": {fastjson.dumps(task_name)},\n'
        f'  "rootDir": {fastjson.dumps(root)},\n'
        f'  "notes": {json_list(entries)}\n'
        "}\n"
    )


def lacking(notes: list[Note], others: list[Note]) -> list[Note]:
    """Those of `others` that are not among `notes`."""
    known = {(note.kind, note.text) for note in notes}
    return [note for note in others if (note.kind, note.text) not in known]


def _is_of_another_task(task: ActiveTask, document: Json) -> bool:
    """Whether the notes' file belongs to another task than the active one.

    A pull may rename the task or its folder. Where both differ, it has brought another task.
    """
    name = document.get("taskName", task.row.name)
    root = document.get("rootDir", task.row.root)
    return bool(name != task.row.name and root != task.row.root)
