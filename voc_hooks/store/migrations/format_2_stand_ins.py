"""Find the records that take the labels of format 1's stand-ins.

Format 1 gave records no id. So each ref of a saved unit has a stand-in, with an id below zero,
until the files are read again. A stand-in is known only by the mark of its text.
"""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from voc_hooks.store.material import UnitRecord, mark_of
from voc_hooks.store.task_rows import MODEL, Covered

if TYPE_CHECKING:
    from voc_hooks.task.active import ActiveTask


class StandIns:
    """The stand-ins among the saved records that a new reading no longer has."""

    def __init__(self, task: ActiveTask, missing: list[Covered]) -> None:
        self._task = task
        self._by_mark: dict[str, list[Covered]] = defaultdict(list)
        self._followed: set[int] = set()
        stand_ins = [old for old in missing if self.is_one(old)]
        for old in stand_ins:
            self._by_mark[old.mark].append(old)
        self._labelled = set(task.labels.labels_by(MODEL, [old.record for old in stand_ins]))

    @staticmethod
    def is_one(old: Covered) -> bool:
        return old.record < 0

    def forebear(self, record: UnitRecord, row: Covered, *, may_move: bool) -> Covered | None:
        """The stand-in whose labels a record takes. With `may_move`, it may be another unit's."""
        former = []
        for mark in (record.formerly or "").split():
            former += self._by_mark.get(mark, [])
        with_labels = [old for old in former if old.record in self._labelled]
        candidates = self._by_mark.get(row.mark) or with_labels or former
        own = [old for old in candidates if old.unit_id == row.unit_id]
        if own:
            forebear = next((old for old in own if old.ref == row.ref), own[0])
        elif candidates and may_move:
            forebear = candidates[0]
        else:
            return None
        self._followed.update(old.record for old in (forebear, *former))
        return forebear

    def is_accounted_for(self, old: Covered) -> bool:
        """Whether a stand-in has found its records, or stood for a heading or a wordless row."""
        if not self.is_one(old):
            return False
        if old.record in self._followed or old.mark == mark_of(""):
            return True
        return old.ref in self._task.material.texts(old.unit_id)
