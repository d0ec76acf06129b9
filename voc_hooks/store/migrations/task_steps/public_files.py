"""The last step of every upgrade."""

import os

from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports import JSON_FILES


def write_all(task: ActiveTask) -> None:
    """Write the task's JSON files again, so that a clone meets one format only."""
    with task:
        for path, export in JSON_FILES.items():
            if os.path.exists(task.project.path(path)):
                task.store.outdate(export)
        for unit_id in task.labels.codings():
            task.store.outdate(f"findings:{unit_id}")
        task.changed()
