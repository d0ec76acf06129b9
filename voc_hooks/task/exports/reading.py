"""Take the public files into the database: into an empty one, or after a pull, a checkout or an edit by hand.

The files win, so that one commit gives one report. What the database had and they lack is kept beside them.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from voc_hooks.errors import VocError
from voc_hooks.store import disk
from voc_hooks.store.task_rows import Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports import EXPORTS, JSON_FILES, versions, writing
from voc_hooks.task.project import (
    FINDINGS,
    FORMAT_VERSION,
    SAMPLE_UNITS,
)

Json = dict[str, Any]
_KNOWN_BY_CONTENT = {
    path: name for path, name in JSON_FILES.items() if path != SAMPLE_UNITS
}  # Which is for editing.


class Reading:
    """One pass over the files, within a transaction."""

    def __init__(self, task: ActiveTask) -> None:
        self.task = task
        self.statuses: dict[str, str] = {}  # As the state gives them.
        self.has_met_older_file = False
        self.saved: set[str] = set()
        self.overruled: set[str] = set()  # Units with a save that the files lack.
        self.replaced_units: dict[str, Unit] = {}  # As the database had them.

    def units(self) -> list[Unit]:
        """With those that only the database had."""
        return list(
            (self.replaced_units | {unit.id: unit for unit in self.task.store.units()}).values()
        )

    @contextmanager
    def opened(self, name: str) -> Iterator[Json]:
        """An empty object where there is no file."""
        path = self.task.project.path(name)
        stamp, text = versions.stamp_of(path), disk.read(path)
        with faults_of(name):
            yield {} if text is None else self._in_current_format(name, json.loads(text))
        if text is not None:
            self.task.store.note_written(name, stamp, writing.checksum(text))

    def _in_current_format(self, name: str, document: Json) -> Json:
        if document.get("formatVersion", FORMAT_VERSION) < FORMAT_VERSION:
            from voc_hooks.store import migrations

            self.has_met_older_file = True
            migrations.upgrade_file(self.task, name, document)
        return document


@contextmanager
def faults_of(name: str) -> Iterator[None]:
    """Whatever does not fit, within the block, is this file's fault."""
    try:
        yield
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cause = str(error) if isinstance(error, ValueError) else repr(error)
        raise VocError("workflow.damaged_file", path=name, cause=cause) from error


def read_back(task: ActiveTask) -> None:
    versions.require_known_format(
        task.project, [*JSON_FILES, *versions.findings_files(task.project)]
    )
    with task.store:
        reading = Reading(task)
        for name in EXPORTS:
            writing.export(name).read(reading)
        if reading.has_met_older_file:
            from voc_hooks.store import migrations

            migrations.finish_read_back(task)
        task.row.lineage, task.row.survey = os.urandom(8).hex(), None
        task.store.put(task.row)


def may_have_changed(task: ActiveTask) -> bool:
    return bool(_touched(task))


def take_in_changes(task: ActiveTask) -> None:
    """A changed file that cannot be read is kept beside ours, which is written again."""
    task.render()
    while True:
        try:
            with task.store:
                task.reload()
                touched = _touched(task)
                if any(writing.is_changed(task.project, task.store, path) for path in touched):
                    read_back(task)
                for path in touched:
                    text = disk.read(task.project.path(path)) or ""
                    task.store.note_written(
                        path, versions.stamp_of(task.project.path(path)), writing.checksum(text)
                    )
            break
        except VocError as error:
            if error.code == "damaged_file" and disk.rehearsal is not None:
                task.reload()
                return
            if error.code != "damaged_file" or not _write_again(task, str(error.details["path"])):
                raise
    task.render()


def _touched(task: ActiveTask) -> list[str]:
    stamps = task.store.stamps()
    paths = (*_KNOWN_BY_CONTENT, *versions.findings_files(task.project))
    return [
        path
        for path in paths
        if versions.stamp_of(task.project.path(path)) not in ("", stamps.get(path))
    ]


def _write_again(task: ActiveTask, path: str) -> bool:
    from voc_hooks.task.exports.findings import findings_path

    units = task.store.units() if path.startswith(FINDINGS) else []
    name = _KNOWN_BY_CONTENT.get(path) or next(
        (f"findings:{each.id}" for each in units if findings_path(each) == path), ""
    )
    if not name or (text := disk.read(task.project.path(path))) is None:
        return False
    with task.store:
        task.reload()
        writing.keep(task, path, text)
        disk.remove(task.project.path(path))
        task.store.outdate(name)
    task.render()
    return True
