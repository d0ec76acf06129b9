"""Keep a task to one side, whole, and make it the active one in a single step.

A task is several files in two folders. The moves are written down before the first is made, so
whoever opens the project next finishes them after a kill. They only rename, so they need no room.
"""

import json
import os
import shutil
import zlib
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from voc_hooks.locations import DERIVED, OUTPUTS, STATE
from voc_hooks.lock import locked
from voc_hooks.store import database, disk
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.tasks import TaskStore
from voc_hooks.task import project as names
from voc_hooks.task import versions
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports import JSON_FILES, PATHS
from voc_hooks.task.naming import file_name
from voc_hooks.task.project import Project
from voc_hooks.to_json import to_json

Moves = list[tuple[str, str]]  # Each is a source and a target, as paths from the project.

# The database leaves first and comes back last, so that no one writes to half a task.
_PARTS = (
    names.DATABASE,
    *PATHS,
    names.MATERIAL,
    DERIVED,
    names.DRAFTS,
    names.KEPT,
    names.UPGRADE_NOTICE,
    names.ALIAS_KEY,
)
# These quote notes, and git may track the place that they would move to. They are written anew.
_NOT_MOVED = (names.HANDOFF, names.STATE_MARKDOWN)
_DATABASES = (os.path.basename(names.DATABASE), os.path.basename(names.MATERIAL))
_SCRATCH = ".tmp"


class Shelf(Project):
    """The project as it looks to a task that is not in place, so that it can be opened there."""

    def __init__(self, project: Project, folder: str) -> None:
        super().__init__(*project.checkouts)
        self.project = project
        self.folder = folder

    def place_of(self, part: str) -> str:
        """Where one of the task's files or folders is, as a path from the project."""
        return f"{self.folder}/{os.path.basename(part)}"

    def path(self, relative: str) -> str:
        if relative == STATE:
            return self.project.path(self.folder)
        if relative.startswith((STATE, OUTPUTS)):
            for part in _PARTS:
                if relative == part or relative.startswith(f"{part}/"):
                    return self.project.path(self.place_of(part) + relative.removeprefix(part))
        return self.project.path(relative)

    def ignore_private_files(self) -> None:
        self.project.ignore_private_files()

    def require_known_format(self) -> None:
        """Refuse a task that a newer release has set aside."""
        findings = versions.findings_files(self.project, self.place_of(names.FINDINGS))
        versions.require_known_format(self.project, [*map(self.place_of, JSON_FILES), *findings])
        if os.path.exists(self.path(names.DATABASE)):
            TaskStore(self.path(names.DATABASE)).close()
        if os.path.exists(self.path(names.MATERIAL)):
            MaterialStore(self.path(names.MATERIAL)).close()


class ScratchShelf(Shelf):
    """Where a new task is made. It has a folder in each of our two, which may be on two disks."""

    def __init__(self, project: Project, root: str) -> None:
        name = f"new-{zlib.crc32(root.encode()):08x}{_SCRATCH}"
        super().__init__(project, f"{STATE}/{name}")
        self._outputs = f"{OUTPUTS}/.{name}"

    def place_of(self, part: str) -> str:
        if part.startswith(OUTPUTS):
            return f"{self._outputs}/{os.path.basename(part)}"
        return super().place_of(part)

    def begin(self) -> None:
        disk.write(self.project.path(f"{self.folder}/.gitignore"), "*\n")

    def remove_half_made_task(self) -> None:
        """Delete what a killed run left, if it got as far as the task's database.

        One that was killed earlier, while it read the files, is carried on.
        """
        if os.path.exists(self.path(names.DATABASE)):
            self.remove()

    def remove(self) -> None:
        """Delete it, and those of our folders that were made only to hold it."""
        for folder in (self._outputs, self.folder):
            path = Path(self.project.path(folder))
            if not path.exists():
                continue
            shutil.rmtree(path, ignore_errors=True)
            with suppress(OSError):  # They go only where they are empty.
                path.parent.rmdir()
                path.parent.parent.rmdir()


def pack_up(task: ActiveTask) -> None:
    """Make a task ready to be moved, and close it."""
    task.render()
    with task.store:
        for holder in task.store.holders():
            task.store.release(str(holder.unit_id))
        task.store.outdate("handoff")
    task.close()


def set_aside(task: ActiveTask, successor: Shelf | None = None) -> str:
    """Move the active task to a new shelf, and give that folder. The task is closed.

    A successor takes its place. Either both happen, or neither does.
    """
    pack_up(task)
    shelf = Shelf(task.project, _free_folder(task))
    out = [(part, shelf.place_of(part)) for part in _PARTS]
    if successor:
        _move(task.project, out, _moves_in(successor))
    else:
        _move(task.project, out, None)
    return shelf.folder


def put_in_place(shelf: Shelf) -> None:
    """Make a shelf's task the active one, in a project that has none."""
    _move(shelf.project, _moves_in(shelf), None)


def undisturbed(project: Project) -> AbstractContextManager[None]:
    """One process at a time moves a task or rebuilds it."""
    if disk.rehearsal is not None:
        return nullcontext()
    project.ignore_private_files()
    return locked(Path(project.path(names.RECOVERY_LOCK)), database.wait_seconds)


def is_moving(project: Project) -> bool:
    return os.path.exists(project.path(names.MOVES))


def finish_moves(project: Project) -> None:
    """Make the moves that are written down and not yet made. Call it `undisturbed`."""
    if disk.rehearsal is not None:
        return
    while is_moving(project):
        moves = json.loads(disk.read(project.path(names.MOVES)) or "")
        _make_moves(project, [move for move in moves if set(move) & set(_PARTS)])
        # Once the successor begins to arrive, the first moves must not be made again.
        if os.path.exists(project.path(names.NEXT_MOVES)):
            disk.replace(project.path(names.NEXT_MOVES), project.path(names.MOVES))
        else:
            os.remove(project.path(names.MOVES))


def _free_folder(task: ActiveTask) -> str:
    plain = f"{names.SET_ASIDE}/{file_name(task.row.name)}"
    folder = plain
    number = 1
    while os.path.exists(task.project.path(folder)):
        number += 1
        folder = f"{plain}-{number}"
    return folder


def _moves_in(shelf: Shelf) -> Moves:
    return [(shelf.place_of(part), part) for part in reversed(_PARTS)]


def _move(project: Project, moves: Moves, next_moves: Moves | None) -> None:
    """Write the moves down, and make them. `next_moves` follow once those are all made."""
    with undisturbed(project):
        project.ignore_private_outputs()
        disk.remove(project.path(names.NEXT_MOVES))  # A kill may have left it.
        if next_moves:
            disk.write(project.path(names.NEXT_MOVES), to_json(next_moves))
        disk.write(project.path(names.MOVES), to_json(moves))  # From here on, it will happen.
        finish_moves(project)


def _make_moves(project: Project, moves: Moves) -> None:
    """Move each part that is still at its source, and remove the shelf that this empties."""
    for source, target in moves:
        if source in _NOT_MOVED or target in _NOT_MOVED:
            disk.remove(project.path(source))
        elif os.path.exists(project.path(source)):
            os.makedirs(os.path.dirname(project.path(target)), exist_ok=True)
            _merge(project.path(source), project.path(target))
    emptied = {os.path.dirname(source) for source, _ in moves if source not in _PARTS}
    for folder in emptied:
        with suppress(OSError):  # The user may have put something of their own there.
            if folder.endswith(_SCRATCH):
                disk.remove(project.path(f"{folder}/.gitignore"))
            os.rmdir(project.path(folder))


def _merge(source: str, target: str) -> None:
    """Move a file, or a folder into one that may be there already."""
    if os.path.isdir(source) and os.path.isdir(target):
        for name in os.listdir(source):
            _merge(os.path.join(source, name), os.path.join(target, name))
        os.rmdir(source)
    elif os.path.basename(source) in _DATABASES:
        database.move(source, target)
    else:
        disk.replace(source, target)
