"""Open the project's task.

Nearly always its database is in place and its public files are as they were written. What it takes
where they are not is in recovery.py, which a hook need not load.
"""

from __future__ import annotations

import os

from voc_hooks.store.tasks import TaskStore
from voc_hooks.task import versions
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.project import DATABASE, MOVES, STATE_JSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.settings import Settings
    from voc_hooks.task.project import Project


def open_task(
    project: Project, settings: Settings, *, check: bool = False, may_peek: bool = False
) -> ActiveTask | None:
    """Open the task, or give None where the project has none.

    `check` looks for damage, and at every public file. A hook has time only for the state.
    `may_peek` is for the guard, which has to refuse a closed file whoever holds the lock.
    """
    if not os.path.exists(project.path(MOVES)):
        task = _open_in_place(project, settings, check=check, may_peek=may_peek)
        if task:
            return task
        # A move may have begun meanwhile, and taken the state along.
        if not os.path.exists(project.path(STATE_JSON)) and not os.path.exists(project.path(MOVES)):
            return None
    from voc_hooks.task import recovery

    return recovery.recover(project, settings)


def _open_in_place(
    project: Project, settings: Settings, *, check: bool, may_peek: bool
) -> ActiveTask | None:
    """The task that the project's database holds, if there is one."""
    path = project.path(DATABASE)
    if not os.path.exists(path):
        return None
    if check:
        from voc_hooks.task.exports import JSON_FILES

        versions.require_known_format(project, JSON_FILES)
    else:
        versions.require_known_format(project, [STATE_JSON])

    store = TaskStore(path, create=False, may_peek=may_peek)
    if check:
        store.check()
    row = store.task()
    if row is None:
        store.close()
        return None

    task = ActiveTask(project, store, row, settings)
    if check or store.stamp(STATE_JSON) != versions.stamp_of(project.path(STATE_JSON)):
        from voc_hooks.task import recovery

        recovery.follow_files(task, settings)
    return task
