"""Take the public files into the database: an empty one, or after a pull or an edit by hand.

The files win, so that one commit gives one report. What the database had and they lack goes to
kept/.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from voc_hooks.errors import VocError
from voc_hooks.store import disk
from voc_hooks.store.task_rows import Unit
from voc_hooks.task import versions
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports import EXPORTS, JSON_FILES, writing
from voc_hooks.task.project import (
    FINDINGS,
    FORMAT_VERSION,
    SAMPLE_UNITS,
)

Json = dict[str, Any]
# A change to these is taken in at once. An edit of sample-units.json waits for the material.
_WATCHED = {path: name for path, name in JSON_FILES.items() if path != SAMPLE_UNITS}


class Reading:
    """One pass over the files, within a transaction."""

    def __init__(self, task: ActiveTask) -> None:
        self.task = task
        self.has_met_older_file = False
        self.statuses: dict[str, str] = {}  # Of the units, as the state gives them.
        self.saved: set[str] = set()  # The units that have been saved, by what the files say.
        self.overruled: set[str] = set()  # Units with a save that the files lack.
        self.replaced_units: dict[str, Unit] = {}  # As the database had them.

    def units(self) -> list[Unit]:
        """The units of the files, and those that only the database had."""
        listed = {unit.id: unit for unit in self.task.store.units()}
        return list((self.replaced_units | listed).values())

    @contextmanager
    def opened(self, name: str) -> Iterator[Json]:
        """Give a file's JSON in today's format, or an empty object where there is no file."""
        path = self.task.project.path(name)
        stamp = versions.stamp_of(path)
        text = disk.read(path)
        with faults_of(name):
            if text is None:
                yield {}
                return
            yield self._in_current_format(name, json.loads(text))
        self.task.store.note_written(name, stamp, writing.checksum(text))

    def _in_current_format(self, name: str, document: Json) -> Json:
        if document.get("formatVersion", FORMAT_VERSION) < FORMAT_VERSION:
            from voc_hooks.store import migrations

            self.has_met_older_file = True
            migrations.upgrade_file(self.task, name, document)
        return document


@contextmanager
def faults_of(name: str) -> Iterator[None]:
    """Report whatever does not fit, within the block, as damage to this file."""
    try:
        yield
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cause = str(error) if isinstance(error, ValueError) else repr(error)
        raise VocError("workflow.damaged_file", path=name, cause=cause) from error


def read_back(task: ActiveTask) -> None:
    """Replace what the database holds by what the public files say."""
    findings = versions.findings_files(task.project)
    versions.require_known_format(task.project, [*JSON_FILES, *findings])
    with task.store:
        reading = Reading(task)
        for name in EXPORTS:
            writing.export(name).read(reading)
        if reading.has_met_older_file:
            from voc_hooks.store import migrations

            migrations.finish_read_back(task)
        task.row.lineage = os.urandom(8).hex()
        task.row.survey = None
        task.store.put(task.row)


def touched_files(task: ActiveTask) -> list[str]:
    """The files whose size or time is not as it was. Their content may still be the same."""
    known = task.store.stamps()
    touched = []
    for path in (*_WATCHED, *versions.findings_files(task.project)):
        stamp = versions.stamp_of(task.project.path(path))
        if stamp and stamp != known.get(path):
            touched.append(path)
    return touched


def take_in_changes(task: ActiveTask) -> None:
    """Read back the files if one has changed. One that cannot be read is kept and written again."""
    task.render()
    while True:
        try:
            _read_back_if_changed(task)
            break
        except VocError as error:
            if error.code != "damaged_file":
                raise
            if disk.rehearsal is not None:
                task.reload()
                return
            if not _write_again(task, str(error.details["path"])):
                raise
    task.render()


def _read_back_if_changed(task: ActiveTask) -> None:
    """Read all the files back if one has new content, and note each touched file as seen."""
    with task.store:
        task.reload()
        touched = touched_files(task)
        if any(writing.is_changed(task.project, task.store, name) for name in touched):
            read_back(task)
        for name in touched:
            path = task.project.path(name)
            checksum = writing.checksum(disk.read(path) or "")
            task.store.note_written(name, versions.stamp_of(path), checksum)


def _write_again(task: ActiveTask, path: str) -> bool:
    """Replace a damaged file from the database, and tell whether that could be done."""
    export = _export_of(task, path)
    text = disk.read(task.project.path(path))
    if export is None or text is None:
        return False
    with task.store:
        task.reload()
        writing.keep(task, path, text)
        disk.remove(task.project.path(path))
        task.store.outdate(export)
    task.render()
    return True


def _export_of(task: ActiveTask, path: str) -> str | None:
    """The name by which a file is outdated."""
    if not path.startswith(FINDINGS):
        return _WATCHED.get(path)
    for unit in task.store.units():
        if writing.export("findings").findings_path(unit) == path:
            return f"findings:{unit.id}"
    return None
