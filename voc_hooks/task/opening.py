"""Open the project's task, also where it was being moved, its database is lost, or its public files have changed."""

from __future__ import annotations

import os

from voc_hooks.store.tasks import TaskStore
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports import JSON_FILES, versions
from voc_hooks.task.project import DATABASE, MATERIAL, MOVES, STATE_JSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.settings import Settings
    from voc_hooks.task.project import Project


def open_task(
    project: Project, settings: Settings, *, check: bool = False, may_peek: bool = False
) -> ActiveTask | None:
    """`check` looks for damage, and at every public file. A hook has time only for the state.

    `may_peek` is for the guard, which has to refuse a closed file whoever holds the lock.
    """
    if not os.path.exists(project.path(MOVES)):
        if not project.has_task():
            return None
        versions.require_known_format(project, JSON_FILES)
        if os.path.exists(project.path(DATABASE)):
            store = TaskStore(project.path(DATABASE), create=False, may_peek=may_peek)
            if check:
                store.check()
            if row := store.task():
                task, known = ActiveTask(project, store, row, settings), store.written(STATE_JSON)
                if check or not known or known[0] != versions.stamp_of(project.path(STATE_JSON)):
                    _follow_files(task, settings)
                return task
            store.close()
        if not os.path.exists(project.path(STATE_JSON)) and not os.path.exists(project.path(MOVES)):
            return None
    return _recover(project, settings)


def _follow_files(task: ActiveTask, settings: Settings) -> None:
    import sqlite3

    from voc_hooks.task.exports import reading

    try:
        if task.store.may_peek and not task.store.is_free():
            return  # A later hook takes the changes in.
        if reading.may_have_changed(task):
            _require_known_material(task.project)
            reading.take_in_changes(task)
    except (OSError, sqlite3.OperationalError):  # A task that cannot be written can still be read.
        task.reload()
    except BaseException:
        task.close()
        raise
    task.language = settings.language or task.row.language


def _recover(project: Project, settings: Settings) -> ActiveTask | None:
    from voc_hooks.store.task_rows import Task
    from voc_hooks.task import shelf
    from voc_hooks.task.exports.reading import read_back

    if not os.path.exists(project.path(MOVES)):
        versions.require_known_format(project, versions.findings_files(project))
        _require_known_material(project)
    with shelf.undisturbed(project):
        shelf.finish_moves(project)
        if not project.has_task():
            return None
        versions.require_known_format(project, JSON_FILES)
        store = TaskStore(project.path(DATABASE))
        try:
            if store.task() is None and os.path.exists(project.path(STATE_JSON)):
                read_back(ActiveTask(project, store, Task(language="en"), settings))
            row = store.task()
        except BaseException:
            store.close()
            raise
    if row is None:
        store.close()
        return None
    return ActiveTask(project, store, row, settings)


def _require_known_material(project: Project) -> None:
    from voc_hooks.store.material import MaterialStore

    if os.path.exists(project.path(MATERIAL)):
        MaterialStore(project.path(MATERIAL), create=False).close()  # It refuses a newer format.
