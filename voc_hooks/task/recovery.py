"""Open a task whose public files have changed, whose database is lost, or that was being moved."""

import os
import sqlite3

from voc_hooks.settings import Settings
from voc_hooks.store.task_rows import Task
from voc_hooks.store.tasks import TaskStore
from voc_hooks.task import versions
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports import JSON_FILES, reading
from voc_hooks.task.project import DATABASE, MATERIAL, MOVES, STATE_JSON, Project


def follow_files(task: ActiveTask, settings: Settings) -> None:
    """Take in what a pull, a checkout or an edit by hand has changed."""
    try:
        if task.store.may_peek and not task.store.is_free():
            return  # A later hook takes the changes in.
        if reading.touched_files(task):
            _require_known_format(task.project)
            reading.take_in_changes(task)
    except (OSError, sqlite3.OperationalError):  # A task that cannot be written can still be read.
        task.reload()
    except BaseException:
        task.close()
        raise
    task.language = settings.language or task.row.language


def recover(project: Project, settings: Settings) -> ActiveTask | None:
    """Finish any moves, and rebuild a database that holds no task from the public files."""
    from voc_hooks.task import shelf

    if not os.path.exists(project.path(MOVES)):
        versions.require_known_format(project, versions.findings_files(project))
        _require_known_format(project)
    with shelf.undisturbed(project):
        shelf.finish_moves(project)
        if not project.has_task():
            return None
        versions.require_known_format(project, JSON_FILES)
        store = TaskStore(project.path(DATABASE))
        try:
            if store.task() is None and os.path.exists(project.path(STATE_JSON)):
                reading.read_back(ActiveTask(project, store, Task(language="en"), settings))
            row = store.task()
        except BaseException:
            store.close()
            raise
    if row is None:
        store.close()
        return None
    return ActiveTask(project, store, row, settings)


def _require_known_format(project: Project) -> None:
    """Refuse a task of a newer release before anything is written."""
    from voc_hooks.store.material import MaterialStore

    versions.require_known_format(project, JSON_FILES)
    if os.path.exists(project.path(MATERIAL)):
        MaterialStore(project.path(MATERIAL), create=False).close()
