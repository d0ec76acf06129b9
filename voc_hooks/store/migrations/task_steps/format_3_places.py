"""Follow the records that format 2 saved, which have no place, when their words are read anew.

Their order still tells them. In a file of the same size, a run of lost records after a known one
is the run of new records after that one, if it is as long.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    from voc_hooks.record import Record
    from voc_hooks.store.task_rows import Covered
    from voc_hooks.task.active import ActiveTask

Item = TypeVar("Item")


class _InFile(NamedTuple):
    path: str
    record: int


class _Anchor(NamedTuple):
    """A saved ref that is still known. A file's start is the ref 0 of no unit."""

    path: str
    unit_id: str = ""
    ref: int = 0


def pairs_without_places(
    task: ActiveTask, lost: list[Covered], newcomers: Collection[int], heirs: Mapping[int, int]
) -> list[tuple[Covered, int]]:
    """Each lost record that has no place, with the id that it has now, where that can be told.

    `heirs` gives the new ids of the records that were followed in another way.
    """
    if all(row.place for row in lost):
        return []
    unchanged = unchanged_files(task)
    unplaced = {row.record: row for row in lost if not row.place and row.path in unchanged}
    matcher = _Matcher(unplaced, newcomers, heirs)
    saved = {unit.id: task.labels.covered(unit.id) for unit in task.store.units()}
    records = {unit_id: task.material.records(unit_id) for unit_id in task.material.packs()}

    # A note's records stay in its unit, in the order of its threads.
    for unit_id in {row.unit_id for row in unplaced.values()}:
        matcher.match(saved.get(unit_id, []), records.get(unit_id, []))
    # A row with new words may go to another batch, but batches follow the order of their file.
    every_row = [row for rows in saved.values() for row in rows]
    every_record = [record for own in records.values() for record in own]
    every_record.sort(key=lambda record: (record.sheet or "", record.number))
    matcher.match(every_row, every_record)
    # A pack kept equal texts together, wherever they stood in the file.
    matcher.match(
        _folded(every_row, lambda row: (row.path, row.mark)),
        _folded(every_record, lambda record: (record.path, record.text)),
    )
    return matcher.pairs


def _folded(items: list[Item], sameness: Callable[[Item], Hashable]) -> list[Item]:
    """The items with those that are the same moved up to the first of them."""
    groups = defaultdict(list)
    for item in items:
        groups[sameness(item)].append(item)
    return [item for group in groups.values() for item in group]


class _Matcher:
    def __init__(
        self, lost: dict[int, Covered], newcomers: Collection[int], heirs: Mapping[int, int]
    ) -> None:
        self.pairs: list[tuple[Covered, int]] = []
        self._lost = dict(lost)
        self._newcomers = set(newcomers)
        self._heirs = dict(heirs)

    def match(self, saved: list[Covered], records: list[Record]) -> None:
        """Pair the runs of lost rows and of new records, given in what should be one order."""
        before = []
        anchors = {}
        for row in saved:
            record = self._heirs.get(row.record, row.record)
            before.append(_InFile(row.path, record))
            anchors[record] = _Anchor(row.path, row.unit_id, row.ref)
        now = [_InFile(record.path, record.id) for record in records]
        new_runs = _runs(now, self._newcomers, anchors)
        for anchor, old_run in _runs(before, self._lost, anchors).items():
            if len(old_run) != len(new_runs[anchor]):
                continue
            for old, new in zip(old_run, new_runs[anchor], strict=True):
                self.pairs.append((self._lost.pop(old), new))
                self._newcomers.remove(new)
                self._heirs[old] = new


def _runs(
    records: Iterable[_InFile], unmatched: Collection[int], anchors: Mapping[int, _Anchor]
) -> dict[_Anchor, list[int]]:
    """The unmatched ids, by the last ref before them. A ref stands where its first record does."""
    runs = defaultdict(list)
    last: dict[str, _Anchor] = {}
    seen = set()
    for path, record in records:
        if record in unmatched:
            runs[last.get(path, _Anchor(path))].append(record)
        elif record in anchors and anchors[record] not in seen:
            seen.add(anchors[record])
            last[path] = anchors[record]
    return runs


def unchanged_files(task: ActiveTask) -> set[str]:
    """The files that have the same size as when they were saved.

    The manifest of format 2 tells only a file's size: a clone has other times.
    """
    manifest = json.loads(task.store.listing("manifest"))
    sizes = {entry["path"]: entry["size"] for entry in manifest}
    sources = task.material.sources()
    return {each.path for each in sources if sizes.get(task.raw_path(each.path)) == each.size}
