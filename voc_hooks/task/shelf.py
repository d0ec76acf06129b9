"""Set a task aside, whole, and bring it back.

A task is several files in two folders. The moves are written down before the first is made, so whoever opens the
project next finishes them after a kill.
"""

import json
import os
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any

from voc_hooks.guard.paths import DERIVED
from voc_hooks.lock import locked
from voc_hooks.store import database, disk
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.tasks import TaskStore
from voc_hooks.task import project as names
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports import JSON_FILES, PATHS, versions
from voc_hooks.task.naming import file_name
from voc_hooks.task.project import Project
from voc_hooks.to_json import to_json
from voc_hooks.wording import timestamp

# The database leaves first and comes back last, so that no one writes to half a task.
_PARTS = (
    names.DATABASE,
    *PATHS,
    names.MATERIAL,
    DERIVED,
    names.DRAFTS,
    names.KEPT,
    names.UPGRADE_NOTICE,
)
# These quote notes, and git may track the place that they would move to. They are written anew.
_NOT_MOVED = (names.HANDOFF, names.STATE_MARKDOWN)
_LEAST_SHARE_FOUND = 0.5


def set_aside(task: ActiveTask) -> str:
    """Returns the folder that now holds it. The task can no longer be used."""
    task.render()
    with task.store:
        for holder in task.store.holders():
            task.store.release(str(holder.unit_id))
        task.store.outdate("handoff")
    task.close()
    shelf = base = f"{names.SET_ASIDE}/{file_name(task.row.name)}"
    number = 1
    while os.path.exists(task.project.path(shelf)):
        number += 1
        shelf = f"{base}-{number}"
    _move(task.project, [(part, f"{shelf}/{os.path.basename(part)}") for part in _PARTS])
    return shelf


def bring_back(project: Project, shelf: str) -> None:
    _move(project, [(f"{shelf}/{os.path.basename(part)}", part) for part in reversed(_PARTS)])


def require_known_format(project: Project, shelf: str) -> None:
    def shelved(part: str) -> str:
        return f"{shelf}/{os.path.basename(part)}"

    findings = versions.findings_files(project, shelved(names.FINDINGS))
    versions.require_known_format(project, [*map(shelved, JSON_FILES), *findings])
    for kind, part in ((TaskStore, names.DATABASE), (MaterialStore, names.MATERIAL)):
        if os.path.exists(path := project.path(shelved(part))):
            kind(path).close()


def find_shelves(
    project: Project, root: str, files: Collection[tuple[str, int, int]]
) -> dict[str, str]:
    """The shelves that hold a task of this folder, the latest first, each with the task's name."""
    folder, found = project.path(names.SET_ASIDE), {}
    shelves = (
        [f"{names.SET_ASIDE}/{name}" for name in os.listdir(folder)]
        if os.path.isdir(folder)
        else []
    )
    for shelf in sorted(shelves, key=lambda shelf: (-os.path.getmtime(project.path(shelf)), shelf)):
        with suppress(ValueError, KeyError, TypeError):
            state, manifest = (
                disk.read(project.path(f"{shelf}/{os.path.basename(part)}"))
                for part in (names.STATE_JSON, names.MANIFEST)
            )
            facts, listed = json.loads(state or ""), json.loads(manifest or "{}").get("files", [])
            if is_folder_of(project, facts["rootDir"], listed, root, files):
                found[shelf] = facts["taskName"]
    return found


def is_folder_of(
    project: Project,
    known: str,
    manifest: list[dict[str, Any]],
    root: str,
    files: Collection[tuple[str, int, int]],
) -> bool:
    """Or was renamed from it. `files` are the path, size and time of each that is in `root`."""
    if os.path.exists(project.path(known)):
        return is_same_folder(project, known, root)
    present = {
        (size, mark)
        for path, size, at in files
        for mark in (os.path.basename(path), timestamp(at / 1e9))
    }
    listed = [
        each
        for each in manifest
        if "container" not in each and each.get("disposition") != "skipped"
    ]
    found = sum(
        bool(
            present
            & {(each["size"], os.path.basename(each["path"])), (each["size"], each["modifiedAt"])}
        )
        for each in listed
    )
    return known == root or (found > 0 and found >= _LEAST_SHARE_FOUND * len(listed))


def is_same_folder(project: Project, one: str, other: str) -> bool:
    paths = project.path(one), project.path(other)
    return one == other or (all(map(os.path.exists, paths)) and os.path.samefile(*paths))


def undisturbed(project: Project) -> AbstractContextManager[None]:
    """One process at a time moves a task or rebuilds it."""
    if disk.rehearsal is not None:
        return nullcontext()
    project.ignore_private_files()
    return locked(Path(project.path(names.RECOVERY_LOCK)), database.wait_seconds)


def finish_moves(project: Project) -> None:
    """Call it `undisturbed`."""
    if disk.rehearsal is not None or (text := disk.read(project.path(names.MOVES))) is None:
        return
    moves = [
        (source, target) for source, target in json.loads(text) if {source, target} & set(_PARTS)
    ]
    for source, target in moves:
        if source in _NOT_MOVED or target in _NOT_MOVED:
            disk.remove(project.path(source))
        elif os.path.exists(project.path(source)):
            os.makedirs(os.path.dirname(project.path(target)), exist_ok=True)
            _merge(project.path(source), project.path(target))
    for shelf in {os.path.dirname(source) for source, _ in moves if source not in _PARTS}:
        with suppress(OSError):  # The user may have put something of their own there.
            os.rmdir(project.path(shelf))
    os.remove(project.path(names.MOVES))


def _merge(source: str, target: str) -> None:
    if os.path.isdir(source) and os.path.isdir(target):
        for name in os.listdir(source):
            _merge(os.path.join(source, name), os.path.join(target, name))
        os.rmdir(source)
    elif os.path.basename(source) in map(os.path.basename, (names.DATABASE, names.MATERIAL)):
        database.move(source, target)
    else:
        disk.replace(source, target)


def _move(project: Project, moves: list[tuple[str, str]]) -> None:
    with undisturbed(project):
        project.ignore_private_outputs()
        disk.write(project.path(names.MOVES), to_json(moves))
        finish_moves(project)
