"""The task's databases, its public files and its folder."""

import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from voc_hooks.doctor.databases import database_fault
from voc_hooks.doctor.result import Result, fault, ok, warning
from voc_hooks.doctor.setup import Setup, parse_object
from voc_hooks.errors import VocError
from voc_hooks.locations import OUTPUTS, STATE
from voc_hooks.store.database import Rehearsal
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.tasks import TaskStore
from voc_hooks.task import project as names
from voc_hooks.task import versions
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports import EXPORTS, JSON_FILES, units
from voc_hooks.task.opening import open_task
from voc_hooks.wording import listing

_ALWAYS_THERE = ("state", "handoff", "manifest", "units")


def check_task(setup: Setup) -> Iterator[Result]:
    """Whether the task's databases, public files and folder are sound."""
    if not setup.project.has_task():
        yield ok("doctor.no_task", folder=setup.project.root)
        return
    faults = list(_format_faults(setup))
    if faults:
        yield from faults
    else:
        yield from _look_inside(setup)


def _format_faults(setup: Setup) -> Iterator[Result]:
    """The faults of databases that are damaged, and of files that are in a newer format."""
    path = setup.project.path
    databases = (
        database_fault(Path(path(names.DATABASE)), TaskStore, "doctor.task_damaged"),
        database_fault(Path(path(names.MATERIAL)), MaterialStore, "doctor.material_damaged"),
    )
    yield from filter(None, databases)
    for name in JSON_FILES:
        if versions.stated(path(name)) > names.FORMAT_VERSION:
            yield fault("doctor.newer_format", path=name)


def _look_inside(setup: Setup) -> list[Result]:
    """Open a copy of the task, so that nothing is changed, and check its files."""
    with Rehearsal():
        try:
            task = open_task(setup.project, setup.settings)
        except VocError as error:
            return [fault("doctor.task_unopened", cause=error)]
        if task is None:
            return [ok("doctor.no_task", folder=setup.project.root)]
        problems = [*_folder_faults(task), *_lost_files(setup, task), *_edit_faults(task)]
        done, total = task.progress()
        return problems or [ok("doctor.task", name=task.row.name, done=done, total=total)]


def _folder_faults(task: ActiveTask) -> Iterator[Result]:
    if not os.path.isdir(task.project.path(task.row.root)):
        yield fault("doctor.no_material", path=task.row.root)
    for folder in map(task.project.path, (STATE, OUTPUTS)):
        if os.path.isdir(folder) and not os.access(folder, os.W_OK):
            yield fault("doctor.task_unwritable", folder=folder)


def _lost_files(setup: Setup, task: ActiveTask) -> Iterator[Result]:
    """The fault of public files that are lost, with the repair that writes them again."""
    export_of_path = {path: name for name in _ALWAYS_THERE for path in EXPORTS[name]}
    for unit in task.store.units():
        if task.store.summaries(unit.id):
            export_of_path[task.summary_path(unit)] = f"summary:{unit.id}"
    if task.store.notes():
        export_of_path[names.NOTES] = "notes"
    lost = [path for path in export_of_path if _is_lost(task, path)]
    if lost:
        repair = partial(_render, setup, {export_of_path[path] for path in lost})
        yield fault("doctor.files_lost", repair, names=listing(lost))


def _is_lost(task: ActiveTask, name: str) -> bool:
    """Whether a public file must be written again.

    A sample-units.json that does not parse is the user's edit, and is never written over.
    """
    path = Path(task.project.path(name))
    if name not in (names.STATE_JSON, names.MANIFEST):
        return not path.exists()
    try:
        return not parse_object(path)
    except (OSError, ValueError):
        return True


def _render(setup: Setup, outdated: set[str]) -> None:
    """Have the task write these exports again."""
    task = open_task(setup.project, setup.settings)
    if task:
        with closing(task), task:
            task.changed(*outdated)


def _edit_faults(task: ActiveTask) -> Iterator[Result]:
    """Try the user's edit of sample-units.json on the task's copy, and report a refusal."""
    edited = units.hand_edit(task)
    if edited is None:
        return
    try:
        from voc_hooks.material.corrections import Corrections
        from voc_hooks.material.grouping.hand_edits import take_edits

        take_edits(task, edited, Corrections.from_json(task.store.listing("corrections")))
    except VocError as error:
        yield fault("doctor.broken_edit", cause=error)
    except ImportError:
        yield warning("doctor.edit_unchecked", path=names.SAMPLE_UNITS)
