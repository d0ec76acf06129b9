"""Find the records that take the labels of format 1's stand-ins, as the files are read again.

A stand-in is known only by its unit, its ref and the mark of its text. Many people write the same
short text, so the text alone never carries a label into another unit.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from voc_hooks.material.packs.covering import pictures_mark
from voc_hooks.record import Record
from voc_hooks.spans import numbers_in
from voc_hooks.store.material import mark_of
from voc_hooks.store.migrations.task_steps.format_3_places import unchanged_files
from voc_hooks.store.task_rows import COMPLETED, FINISHED, MODEL, Covered

if TYPE_CHECKING:
    from voc_hooks.task.active import ActiveTask

_UNIQUE_TEXT_BYTES = 42  # Two people do not write so long a text by chance.


class StandIns:
    """The stand-ins among the saved records that a new reading no longer has."""

    def __init__(self, task: ActiveTask, missing: list[Covered]) -> None:
        self._task = task
        self._by_mark: dict[str, list[Covered]] = defaultdict(list)
        self._followed: set[int] = set()
        self._holdings: dict[str, _Holdings] = {}
        self._texts: dict[str, dict[int, str]] = {}
        stand_ins = [old for old in missing if self.is_one(old)]
        self._stand_ins = stand_ins
        for old in stand_ins:
            self._by_mark[old.mark].append(old)
        self._labelled = set(task.labels.labels_by(MODEL, [old.record for old in stand_ins]))

    @staticmethod
    def is_one(old: Covered) -> bool:
        """Whether a saved record is a stand-in. Only those have an id below zero."""
        return old.record < 0

    def forebear(self, record: Record, row: Covered, *, may_move: bool) -> Covered | None:
        """The stand-in whose labels a record takes. With `may_move`, it may be another unit's."""
        candidates = list(self._by_mark.get(row.mark, []))
        former = []
        for mark in (record.formerly or "").split():
            former += self._by_mark.get(mark, [])
        # One record may have been several texts in format 1, of which only one was labelled.
        candidates += sorted(former, key=lambda old: old.record not in self._labelled)

        fitting = [old for old in candidates if old.unit_id == row.unit_id]
        if not fitting and may_move:
            fitting = [old for old in candidates if self._has_moved(old, record, row)]
        if not fitting:
            return None
        self._followed.update(old.record for old in fitting)
        for old in fitting:
            if old.ref == row.ref and old.mark == row.mark:
                return old
        return fitting[0]

    def reworded(
        self, now: list[tuple[Record, Covered]], forebears: dict[int, Covered]
    ) -> list[tuple[Covered, Covered]]:
        """Each stand-in whose text no record has any more, with the records that it stood for.

        Their order tells them. In unchanged files, a run of lost texts after a known one is the run
        of new texts after that one, if it is as long. `forebears` are those known, by record.
        """
        if all(map(self.is_accounted_for, self._stand_ins)):
            return []
        unchanged = unchanged_files(self._task)
        now = [(record, row) for record, row in now if row.path in unchanged]
        units = self._units_of(unchanged)
        olds = [old for old in self._stand_ins if old.unit_id in units]
        positions = {unit_id: position for position, unit_id in enumerate(units)}
        olds.sort(key=lambda old: (positions[old.unit_id], old.ref))
        known = dict(forebears)
        pairs = []
        for unit_id in {old.unit_id for old in olds if not self.is_accounted_for(old)}:
            own = [old for old in olds if old.unit_id == unit_id]
            pairs += self._pair_runs(own, [row for _, row in now if row.unit_id == unit_id], known)
        # A row with new words may go to another batch, but batches follow the order of their file.
        for path in {row.path for _, row in now if row.record not in known}:
            holders = {
                unit for unit, held in units.items() if self._task.raw_path(path) in held.paths()
            }
            in_file = [(record, row) for record, row in now if row.path == path]
            in_file.sort(key=lambda pair: (pair[0].sheet or "", pair[0].number))
            own = [old for old in olds if old.unit_id in holders]
            pairs += self._pair_runs(own, [row for _, row in in_file], known)
        return pairs

    def _units_of(self, unchanged: set[str]) -> dict[str, _Holdings]:
        """The units that were completed on files that are still the same, in their order."""
        paths = {self._task.raw_path(path) for path in unchanged}
        units = {}
        for unit in self._task.store.units():
            held = _Holdings(self._task, unit.id)
            if unit.status == COMPLETED and held.paths() <= paths:
                units[unit.id] = held
        return units

    def _pair_runs(
        self, olds: list[Covered], rows: list[Covered], known: dict[int, Covered]
    ) -> list[tuple[Covered, Covered]]:
        """Pair the runs of equal length, and add what is paired to `known`."""
        anchors = {old.mark for old in known.values()}
        old_runs = _runs(
            (old, old.mark) if old.mark in anchors else (old, None)
            for old in olds
            if old.mark in anchors or not self.is_accounted_for(old)
        )
        new_runs = _runs(
            (row, known[row.record].mark) if row.record in known else (row, None) for row in rows
        )
        pairs = []
        for anchor, old_run in old_runs.items():
            if len(old_run) != len(new_runs[anchor]):
                continue
            for same_olds, same_rows in zip(
                old_run.values(), new_runs[anchor].values(), strict=True
            ):
                self._followed.update(old.record for old in same_olds)
                by_unit = {old.unit_id: old for old in same_olds}
                for row in same_rows:
                    known[row.record] = by_unit.get(row.unit_id, same_olds[0])
                    pairs.append((known[row.record], row))
        return pairs

    def is_accounted_for(self, old: Covered) -> bool:
        """Whether a stand-in has found its records, or stood for a heading or a wordless row."""
        if not self.is_one(old):
            return False
        if old.record in self._followed or old.mark == mark_of(""):
            return True
        return old.ref in self._texts_of(old.unit_id)

    def _has_moved(self, old: Covered, record: Record, row: Covered) -> bool:
        """Whether a record of another unit is one that was read under this stand-in."""
        if old.unit_id not in self._holdings:
            self._holdings[old.unit_id] = _Holdings(self._task, old.unit_id)
        if self._holdings[old.unit_id].has(self._task.raw_path(record.path), record.number):
            return True
        if old.ref in self._texts_of(old.unit_id):
            return False
        text = self._texts_of(row.unit_id)[row.ref]
        return len(text.encode("utf-8", "replace")) >= _UNIQUE_TEXT_BYTES

    def _texts_of(self, unit_id: str) -> dict[int, str]:
        if unit_id not in self._texts:
            self._texts[unit_id] = self._task.material.texts(unit_id)
        return self._texts[unit_id]


def _runs(texts: Iterable[tuple[Covered, str | None]]) -> dict[str, dict[str, list[Covered]]]:
    """The unknown texts by their marks, under the last known text before each first appears.

    A known text comes with the mark that it had in format 1, and an unknown one with None.
    """
    runs: dict[str, dict[str, list[Covered]]] = defaultdict(dict)
    first_after: dict[str, str] = {}
    passed = set()
    last = ""
    for row, anchor in texts:
        if anchor is None:
            run = runs[first_after.setdefault(row.mark, last)]
            run.setdefault(row.mark, []).append(row)
        elif anchor not in passed:
            passed.add(anchor)
            last = anchor
    return runs


def mark_pictures(task: ActiveTask, missing: list[Covered]) -> None:
    """Give a finished unit the mark of its pictures, which format 1 did not keep.

    Without it, the unit would be read again whenever this release words one of its texts anew.
    """
    unit_ids = {old.unit_id for old in missing if StandIns.is_one(old)}
    if not unit_ids:
        return
    read_then: dict[str | None, set[str]] = defaultdict(set)
    for entry in json.loads(task.store.listing("manifest")):
        if entry.get("disposition") == "unit":
            read_then[entry.get("unitId")].add(entry["path"])
    for unit_id in unit_ids:
        unit = task.store.unit(unit_id)
        coding = task.labels.coding(unit_id)
        pack = task.material.pack(unit_id)
        if unit is None or coding is None or pack is None or unit.status not in FINISHED:
            continue
        paths = {task.raw_path(picture["path"]) for picture in json.loads(pack.about)["pictures"]}
        if paths <= read_then[unit_id]:
            coding.pictures = pictures_mark(task, unit_id)
            task.store.put(coding)


class _Holdings:
    """The files, rows and paragraphs that a unit had when it was saved."""

    def __init__(self, task: ActiveTask, unit_id: str) -> None:
        unit = task.store.unit(unit_id)
        entry = json.loads(f"{{{unit.layout}}}") if unit else {}
        self._files = set(entry.get("files", []))
        self._numbers: dict[str, set[int]] = defaultdict(set)
        for part in entry.get("rows", []):
            self._numbers[part["file"]].update(numbers_in(part["rows"]))
        for part in entry.get("sections", []):
            self._numbers[part["file"]].update(numbers_in(part["paragraphs"]))

    def paths(self) -> set[str]:
        return self._files | self._numbers.keys()

    def has(self, path: str, number: int) -> bool:
        if path in self._numbers:
            return number in self._numbers[path]
        return path in self._files
