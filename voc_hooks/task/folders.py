"""Tell which tasks belong to a folder of material, though it may have been renamed."""

import json
import os
from dataclasses import dataclass
from typing import Any, NamedTuple

from voc_hooks.store import disk
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.project import MANIFEST, SET_ASIDE, STATE_JSON, Project
from voc_hooks.task.shelf import Shelf
from voc_hooks.wording import timestamp

_LEAST_SHARE_FOUND = 0.5  # Of a task's files, for a folder to count as its renamed one.


class PresentFile(NamedTuple):
    path: str
    size: int
    modified: int  # In nanoseconds.


class ShelvedTask(NamedTuple):
    name: str
    shelf: Shelf


@dataclass
class MaterialFolder:
    project: Project
    root: str  # As a path from the project.
    files: list[PresentFile]

    def is_at(self, root: str) -> bool:
        """Whether `root` leads to this folder, perhaps through a link."""
        if root == self.root:
            return True
        path = self.project.path(root)
        return os.path.exists(path) and os.path.samefile(path, self.project.path(self.root))

    def is_that_of(self, task: ActiveTask) -> bool:
        if self.is_at(task.row.root):
            return True
        return self._was_renamed_from(task.row.root, json.loads(task.store.listing("manifest")))

    def shelved_tasks(self) -> list[ShelvedTask]:
        """Its tasks that are set aside, the latest first."""
        tasks = []
        for shelf in _shelves(self.project):
            try:
                state = json.loads(disk.read(shelf.path(STATE_JSON)) or "")
                manifest = json.loads(disk.read(shelf.path(MANIFEST)) or "{}").get("files", [])
                root = state["rootDir"]
                if self.is_at(root) or self._was_renamed_from(root, manifest):
                    tasks.append(ShelvedTask(state["taskName"], shelf))
            except (ValueError, KeyError, TypeError):  # It holds no task that can be read.
                continue
        return tasks

    def _was_renamed_from(self, root: str, manifest: list[dict[str, Any]]) -> bool:
        """Whether `root` has gone, and most of its files are here: by size, and name or time."""
        if os.path.exists(self.project.path(root)):
            return False
        by_name = {(file.size, os.path.basename(file.path)) for file in self.files}
        by_time = {(file.size, timestamp(file.modified / 1e9)) for file in self.files}
        listed = 0
        present = 0
        for entry in manifest:
            if "container" in entry or entry.get("disposition") == "skipped":
                continue
            listed += 1
            has_its_name = (entry["size"], os.path.basename(entry["path"])) in by_name
            has_its_time = (entry["size"], entry["modifiedAt"]) in by_time
            if has_its_name or has_its_time:
                present += 1
        return present > 0 and present >= _LEAST_SHARE_FOUND * listed


def _shelves(project: Project) -> list[Shelf]:
    """All the project's shelves, the latest first."""
    if not os.path.isdir(project.path(SET_ASIDE)):
        return []
    folders = sorted(f"{SET_ASIDE}/{name}" for name in os.listdir(project.path(SET_ASIDE)))
    folders.sort(key=lambda folder: -os.path.getmtime(project.path(folder)))
    return [Shelf(project, folder) for folder in folders]
