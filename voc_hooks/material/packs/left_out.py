"""Know the saved records that are still in their files, and are left out as repeats or outdated.

That happens when a later export has an edited review, or when a reading finds more repeats.
"""

from typing import NamedTuple

from voc_hooks.material.layout import Layout
from voc_hooks.material.packs.covering import Covering
from voc_hooks.store.material import mark_of
from voc_hooks.store.task_rows import Covered
from voc_hooks.task.active import ActiveTask


class Successor(NamedTuple):
    """The record that counts in place of a saved one."""

    old: Covered
    record: int
    is_edited: bool  # It has other words, so the old one's labels may not hold for it.


def find_successors(task: ActiveTask, layout: Layout, lost: list[Covered]) -> list[Successor]:
    """The successors of those of the `lost` records that have one."""
    repeats = layout.repeats
    if not lost or not repeats.left_out:
        return []
    by_place = {(row.place, row.mark): row for row in lost}
    by_id = {row.record: row for row in lost}
    covering = Covering(task)
    paths = {file.source.id: file.path for file in layout.files}
    items = list(repeats.left_out)
    sources = task.material.sources_of(items)
    successors = {}
    for item, record in zip(items, task.material.items(items), strict=True):
        record.path = paths[sources[item]]
        row = by_place.get((covering.place_of(record), mark_of(record.text)))
        row = row or by_id.get(record.id)
        if row:
            original = repeats.originals[repeats.left_out[item]]
            successors[row.record] = Successor(row, original.id, item in repeats.edited)
    return list(successors.values())
