"""Write the public files, and know each by its content, so that none that someone else changed is written over.

It happens under the write lock, so the last file written is the newest. A file stays listed as outdated until it has
been written, so the next operation finishes what a kill cut short.
"""

from __future__ import annotations

import os

from voc_hooks.store import disk
from voc_hooks.task.exports import EXPORTS
from voc_hooks.task.exports.versions import stamp_of
from voc_hooks.task.project import KEPT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from voc_hooks.store.tasks import TaskStore
    from voc_hooks.task.active import ActiveTask
    from voc_hooks.task.project import Project


def export(name: str) -> Any:
    return __import__(f"voc_hooks.task.exports.{name}", fromlist=["write"])


def render(task: ActiveTask) -> None:
    with task.store:
        task.reload()
        if "state" in task.store.outdated():  # Every change outdates it, and may show in these too.
            task.store.outdate("handoff", "notes")
        order = list(EXPORTS)
        for outdated in sorted(
            task.store.outdated(), key=lambda name: -order.index(name.partition(":")[0])
        ):
            name, _, unit_id = outdated.partition(":")
            if export(name).write(task, *filter(None, [unit_id])):
                task.store.mark_rendered(outdated)


def write_plain(task: ActiveTask, relative: str, content: str | bytes) -> None:
    disk.write(task.project.path(relative), content, under_lock=True)


def write_private(task: ActiveTask, relative: str, text: str) -> None:
    """For a file beside the state that may quote a prompt or a command."""
    task.project.ignore_private_files()
    disk.write(task.project.path(relative), text, under_lock=True, private=True)


def write_known(task: ActiveTask, relative: str, text: str) -> None:
    """For a file that is read back. A kill may have left it written already, though not noted."""
    is_foreign = task.store.written(relative) and is_changed(task.project, task.store, relative)
    if is_foreign and (theirs := disk.read(task.project.path(relative))) and theirs != text:
        keep(task, relative, theirs)
    write_plain(task, relative, text)
    task.store.note_written(relative, stamp_of(task.project.path(relative)), checksum(text))


def keep(task: ActiveTask, relative: str, text: str) -> None:
    """A version that has to give way."""
    stem, suffix = os.path.splitext(os.path.basename(relative))
    path = task.project.path(f"{KEPT}/{stem}.{checksum(text):08x}{suffix}")
    task.project.ignore_private_outputs()
    disk.write(path, text, under_lock=True, private=True)


def kept_files(project: Project) -> list[str]:
    folder = project.path(KEPT)
    return (
        sorted(name for name in os.listdir(folder) if name[0] != ".")
        if os.path.isdir(folder)
        else []
    )


def is_changed(project: Project, store: TaskStore, relative: str) -> bool:
    """Whether it is there, and holds something else than was last written or read."""
    stamp, known = stamp_of(project.path(relative)), store.written(relative)
    if not stamp or (known and known[0] == stamp):
        return False
    return not known or known[1] != checksum(disk.read(project.path(relative)) or "")


def checksum(text: str) -> int:
    """The same in a clone with other line ends."""
    from zlib import crc32

    return crc32(text.replace("\r\n", "\n").encode("utf-8", "replace"))
