"""What the user must know of a task: what it has lost, and which private files git tracks."""

import json
from collections import Counter
from collections.abc import Callable, Iterator

from voc_hooks.store import disk
from voc_hooks.store.task_rows import PERSON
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
    """The warnings that `status` and `prepare` give."""
    gone = gone_material(task)
    if gone:
        yield gone
    edited = _edited_since_corrected(task)
    if edited:
        yield task.say("standing.edited", count=len(edited), ids=listing(edited, room=200))
    kept = kept_files(task.project)
    if kept:
        yield task.say("standing.kept", folder=KEPT, files=listing(kept, room=150))
    notice = upgrade_notice(task)
    if notice:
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


def add_to_notice(task: ActiveTask, line: str) -> None:
    """Leave word of an upgrade, below any that the user has not yet deleted."""
    path = task.project.path(UPGRADE_NOTICE)
    earlier = disk.read(path) or ""
    if line not in earlier:
        disk.write(path, f"{earlier}{line}\n")


def gone_material(task: ActiveTask, shown: Callable[[str], str] = str) -> str | None:
    """The line about saved records that have left the folder, if any. `shown` masks a path."""
    gone = Counter(json.loads(task.store.listing("gone", "{}")))
    if not gone:
        return None
    files = [f"{shown(path)} ({count:,})" for path, count in gone.most_common()]
    return task.say("standing.gone", count=sum(gone.values()), files=listing(files, room=200))


def _edited_since_corrected(task: ActiveTask) -> list[str]:
    """The ids of records whose earlier words a person corrected, until they label the new ones."""
    edited = json.loads(task.store.listing("edited", "[]"))
    if not edited:
        return []
    corrected = task.labels.labels_by(PERSON, edited)
    return [f"{record:015x}" for record in edited if record not in corrected]
