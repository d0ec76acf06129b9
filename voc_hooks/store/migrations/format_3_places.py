"""Follow the records that format 2 saved, which have no place, when their words are read anew.

Their order still tells them. In a file of the same size, a run of lost records between two known
ones is the run of new records between the same two, if it is as long.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from voc_hooks.store.task_rows import Covered
    from voc_hooks.task.active import ActiveTask

Runs = dict[tuple[str, int], list[int]]  # Ids, by their file and the last known ref before them.


def pairs_without_places(
    task: ActiveTask, lost: list[Covered], newcomers: Collection[int], heirs: Mapping[int, int]
) -> list[tuple[Covered, int]]:
    """Each lost record that has no place, with the id that it has now, where that can be told.

    `heirs` gives the new ids of the records that were followed in another way.
    """
    unplaced = {row.record: row for row in lost if not row.place}
    if not unplaced:
        return []
    unchanged = _unchanged_files(task)
    pairs: list[tuple[Covered, int]] = []
    for unit_id in {row.unit_id for row in unplaced.values()}:
        covered = task.labels.covered(unit_id)
        before = [(row.path, heirs.get(row.record, row.record)) for row in covered]
        records = [each for each in task.material.records(unit_id) if each.kind != "heading"]
        now = [(record.path, record.id) for record in records]
        # The records of one ref are stored in no order, so the ref stands for them all.
        refs = {heirs.get(row.record, row.record): row.ref for row in covered}
        new_runs = _runs(now, newcomers, refs)
        for (path, anchor), old_run in _runs(before, unplaced, refs).items():
            new_run = new_runs.get((path, anchor), [])
            if path in unchanged and len(old_run) == len(new_run):
                pairs += zip([unplaced[old] for old in old_run], new_run, strict=True)
    return pairs


def _runs(
    records: Iterable[tuple[str, int]], unmatched: Collection[int], refs: Mapping[int, int]
) -> Runs:
    runs: Runs = defaultdict(list)
    anchor = 0
    for path, record in records:
        if record in unmatched:
            runs[path, anchor].append(record)
        else:
            anchor = refs.get(record, anchor)
    return runs


def _unchanged_files(task: ActiveTask) -> set[str]:
    """The manifest of format 2 tells only a file's size: a clone has other times."""
    manifest = json.loads(task.store.listing("manifest"))
    sizes = {entry["path"]: entry["size"] for entry in manifest}
    sources = task.material.sources()
    return {each.path for each in sources if sizes.get(task.raw_path(each.path)) == each.size}
