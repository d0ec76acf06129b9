"""The project's active task, opened. Every operation starts here."""

from __future__ import annotations

import os

from voc_hooks.errors import VocError
from voc_hooks.locations import STATE
from voc_hooks.messages import say
from voc_hooks.store.task_rows import COMPLETED, IN_PROGRESS, PENDING, SKIPPED, STALE
from voc_hooks.task.project import MATERIAL, SUMMARIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.guard.gate import Gate
    from voc_hooks.settings import Settings
    from voc_hooks.store.labels import LabelStore
    from voc_hooks.store.material import MaterialStore
    from voc_hooks.store.task_rows import Task, Unit
    from voc_hooks.store.tasks import TaskStore
    from voc_hooks.task.project import Project

_COUNTED = (IN_PROGRESS, PENDING, STALE, COMPLETED, SKIPPED)  # All but those outside a sample.


class ActiveTask:
    """`with task:` is one transaction, after which the public files are brought up to date."""

    def __init__(self, project: Project, store: TaskStore, row: Task, settings: Settings) -> None:
        self.project = project
        self.store = store
        self.row = row
        self.language = settings.language or row.language
        self.worker_tokens = settings.worker_tokens
        self.reader = "shell"  # Who is being answered, as `steps` has it.
        self._depth = 0
        self._material: MaterialStore | None = None

    def __enter__(self) -> ActiveTask:
        self.store.__enter__()
        if not self._depth:
            self.reload()
        self._depth += 1
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._depth -= 1
        self.store.__exit__(error)
        if not self._depth and not error:
            self.render()

    @property
    def material(self) -> MaterialStore:
        if self._material is None:
            self._material = self._open_material()
        return self._material

    def _open_material(self) -> MaterialStore:
        from voc_hooks.store.material import MaterialStore

        path = self.project.path(MATERIAL)
        if os.path.exists(path):
            return MaterialStore(path, create=False, may_peek=self.store.may_peek)
        with self.store:  # So that it is not made in the middle of a switch of task.
            return MaterialStore(path)

    @property
    def labels(self) -> LabelStore:
        from voc_hooks.store.labels import LabelStore

        return LabelStore(self.store)

    def reload(self) -> None:
        self.row = self.store.task() or self.row

    def close(self) -> None:
        self.store.close()
        if self._material:
            self._material.close()

    def changed(self, *public_files: str) -> None:
        """Save the task's row under a new revision, and outdate the state and these exports."""
        self.row.revision += 1
        self.store.put(self.row)
        self.store.outdate("state", *public_files)

    def render(self) -> None:
        """Write the public files that are outdated, also those that a kill left so."""
        if self.store.outdated():
            from voc_hooks.task.exports.writing import render

            render(self)

    def say(self, key: str, /, **values: object) -> str:
        return say(self.language, key, **values)

    def step(self, name: str, argument: str = "", /, **options: str | int) -> str:
        from voc_hooks.steps import step

        return step(self.language, self.reader, name, argument, **options)

    def gate(self, context: str) -> Gate:
        from voc_hooks.guard.gate import Gate

        return Gate(self.store, self.row, self.project.checkouts, context)

    def unit(self, unit_id: str) -> Unit:
        """The unit with this id. An unknown id is refused, with some that are known."""
        unit = self.store.unit(unit_id)
        if unit:
            return unit
        from unicodedata import normalize

        from voc_hooks.wording import clip, listing

        # A name from a Mac's disk may be decomposed, and a model writes it in the ordinary way.
        for known_id in self.store.unit_ids(*_COUNTED):
            if normalize("NFC", known_id) == normalize("NFC", unit_id):
                return self.unit(known_id)
        _, total = self.progress()
        known = listing(self.store.unit_ids(*_COUNTED, limit=8), total)
        raise VocError("workflow.unknown_unit", unit=clip(unit_id, 80), known=known)

    def has_work(self) -> bool:
        statuses = (IN_PROGRESS, PENDING, STALE)
        return any(self.store.unit_ids(status, limit=1) for status in statuses)

    def upcoming(self) -> Unit | None:
        """The unit that work would go on with."""
        ids = self.store.unit_ids(IN_PROGRESS, STALE, PENDING, limit=1)
        if not ids:
            return None
        return self.store.unit(ids[0])

    def progress(self) -> tuple[int, int]:
        """How many units are completed, and how many there are.

        The codebook's steps come and go, so they are not counted.
        """
        completed = self.store.count_units(COMPLETED)
        others = self.store.count_units(PENDING, IN_PROGRESS, SKIPPED, STALE)
        return completed, completed + others - self.store.count_open_steps()

    def raw_path(self, relative: str) -> str:
        """A file of the task's folder, as a path from the project."""
        if relative.startswith("/"):  # It is one that we derived, such as a tile.
            return STATE + relative
        if self.row.root == ".":
            return relative
        return f"{self.row.root}/{relative}"

    def summary_path(self, unit: Unit) -> str:
        return f"{SUMMARIES}/{unit.summary_name}"
