"""What the user must know of a task: what it has lost, and which private files git tracks."""

import json
from collections.abc import Callable, Iterator

from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.writing import kept_files
from voc_hooks.task.git import is_tracked
from voc_hooks.task.project import HANDOFF, KEPT, NOTES, SESSION_HANDOFF, STATE_MARKDOWN
from voc_hooks.wording import listing

_PRIVATE = (HANDOFF, STATE_MARKDOWN, SESSION_HANDOFF, NOTES)


def losses(task: ActiveTask) -> Iterator[str]:
    if line := gone_material(task):
        yield line
    if kept := kept_files(task.project):
        yield task.say("standing.kept", folder=KEPT, files=listing(kept, room=150))
    tracked = [path for path in _PRIVATE if is_tracked(task.project, path)]
    if tracked:
        yield task.say("standing.tracked", paths=" ".join(tracked))


def gone_material(task: ActiveTask, shown: Callable[[str], str] = str) -> str | None:
    """`shown` masks a path."""
    if not (gone := json.loads(task.store.listing("gone", "{}"))):
        return None
    files = [
        f"{shown(path)} ({count:,})"
        for path, count in sorted(gone.items(), key=lambda each: -each[1])
    ]
    return task.say("standing.gone", count=sum(gone.values()), files=listing(files, room=200))
