"""What the user must know of a task: what it has lost, and which private files git tracks."""

import json
from collections.abc import Callable, Iterator

from voc_hooks.store import disk
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.writing import kept_files
from voc_hooks.task.git import is_tracked
from voc_hooks.task.project import (
    HANDOFF,
    KEPT,
    NOTES,
    SESSION_HANDOFF,
    STATE_MARKDOWN,
    UPGRADE_NOTICE,
)
from voc_hooks.wording import listing

_PRIVATE = (HANDOFF, STATE_MARKDOWN, SESSION_HANDOFF, NOTES)


def losses(task: ActiveTask) -> Iterator[str]:
    if line := gone_material(task):
        yield line
    if kept := kept_files(task.project):
        yield task.say("standing.kept", folder=KEPT, files=listing(kept, room=150))
    if notice := upgrade_notice(task):
        yield notice
    tracked = [path for path in _PRIVATE if is_tracked(task.project, path)]
    if tracked:
        yield task.say("standing.tracked", paths=" ".join(tracked))


def upgrade_notice(task: ActiveTask) -> str | None:
    """What an upgrade had to tell the user, until they delete its file."""
    notice = disk.read(task.project.path(UPGRADE_NOTICE))
    if not notice:
        return None
    return task.say("standing.upgrade_notice", notice=notice.strip(), path=UPGRADE_NOTICE)


def gone_material(task: ActiveTask, shown: Callable[[str], str] = str) -> str | None:
    """`shown` masks a path."""
    if not (gone := json.loads(task.store.listing("gone", "{}"))):
        return None
    files = [
        f"{shown(path)} ({count:,})"
        for path, count in sorted(gone.items(), key=lambda each: -each[1])
    ]
    return task.say("standing.gone", count=sum(gone.values()), files=listing(files, room=200))
