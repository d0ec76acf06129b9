"""Write the public files, and never over a change that someone else has made to one.

It happens under the write lock, so the last file written is the newest. A file stays listed as
outdated until it has been written, so the next operation finishes what a kill cut short.
"""

from __future__ import annotations

import os

from voc_hooks.store import disk
from voc_hooks.task.exports import EXPORTS
from voc_hooks.task.project import KEPT
from voc_hooks.task.versions import stamp_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voc_hooks.store.tasks import TaskStore
    from voc_hooks.task.active import ActiveTask
    from voc_hooks.task.project import Project


def export(name: str) -> Any:
    """The module of one of `EXPORTS`. Only those that are needed are imported."""
    return __import__(f"voc_hooks.task.exports.{name}", fromlist=["write"])


def render(task: ActiveTask) -> None:
    """Write every public file that is outdated."""
    with task.store:
        task.reload()
        if "state" in task.store.outdated():  # Every change outdates it, and may show in these too.
            task.store.outdate("handoff", "notes")
        for outdated in sorted(task.store.outdated(), key=_place_in_exports, reverse=True):
            name, _, unit_id = outdated.partition(":")
            arguments = [unit_id] if unit_id else []
            if export(name).write(task, *arguments):
                task.store.mark_rendered(outdated)


def _place_in_exports(outdated: str) -> int:
    return list(EXPORTS).index(outdated.partition(":")[0])


def write_plain(task: ActiveTask, relative: str, content: str | bytes) -> None:
    disk.write(task.project.path(relative), content, under_lock=True)


def write_private(task: ActiveTask, relative: str, text: str) -> None:
    """Write a file beside the state that may quote a prompt or a command."""
    task.project.ignore_private_files()
    disk.write(task.project.path(relative), text, under_lock=True, private=True)


def write_known(task: ActiveTask, relative: str, text: str) -> None:
    """Write a file that is read back, and note its content so that a later change shows."""
    if task.store.stamp(relative) is not None:
        keep_if_changed(task, relative, text)
    write_plain(task, relative, text)
    task.store.note_written(relative, stamp_of(task.project.path(relative)), checksum(text))


def keep_if_changed(task: ActiveTask, relative: str, incoming: str) -> None:
    """Keep what someone else has put in a file that is about to be replaced."""
    if not is_changed(task.project, task.store, relative):
        return
    theirs = disk.read(task.project.path(relative))
    if theirs and theirs != incoming:  # A kill may have left ours written, though not noted.
        keep(task, relative, theirs)


def keep(task: ActiveTask, relative: str, text: str) -> None:
    """Put a version of a file that has to give way into kept/."""
    stem, suffix = os.path.splitext(os.path.basename(relative))
    path = task.project.path(f"{KEPT}/{stem}.{checksum(text):08x}{suffix}")
    task.project.ignore_private_outputs()
    disk.write(path, text, under_lock=True, private=True)


def kept_files(project: Project) -> list[str]:
    folder = project.path(KEPT)
    if not os.path.isdir(folder):
        return []
    return sorted(name for name in os.listdir(folder) if not name.startswith("."))


def is_changed(project: Project, store: TaskStore, relative: str) -> bool:
    """Whether a file is there, and holds something else than was last written or read."""
    stamp = stamp_of(project.path(relative))
    if not stamp or stamp == store.stamp(relative):
        return False
    return store.checksum(relative) != checksum(disk.read(project.path(relative)) or "")


def checksum(text: str) -> int:
    """A checksum that is the same in a clone with other line ends."""
    from zlib import crc32

    return crc32(text.replace("\r\n", "\n").encode("utf-8", "replace"))
