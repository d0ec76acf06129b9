"""Keep spam aside when a new reading gives it other ids, whether or not it has been coded.

Labels follow by what a unit's save kept of each record. Spam may be in no save, so its steps keep
the same signs themselves.
"""

from collections import defaultdict
from collections.abc import Collection

from voc_hooks.material.layout import Layout
from voc_hooks.material.packs.covering import Covering
from voc_hooks.material.packs.left_out import find_successors
from voc_hooks.material.packs.same_rows import rows_still_there
from voc_hooks.record import Origin
from voc_hooks.store.task_rows import Covered
from voc_hooks.task import spam
from voc_hooks.task.active import ActiveTask


def present_rows(task: ActiveTask, ids: Collection[int]) -> dict[int, Covered]:
    """Give the signs of those of these records that the material has now, by their ids."""
    covering = Covering(task)
    rows = {}
    for unit_id in {unit_id for unit_id, _ in task.material.units_of(ids).values()}:
        for record in covering.records_of(unit_id):
            if record.id in ids:
                rows[record.id] = covering.row_of(record)
    return rows


class SpamFollowing:
    """Make it before the packs are built, `follow` after, and `store` in the task's transaction."""

    def __init__(self, task: ActiveTask, layout: Layout) -> None:
        self._task = task
        self._layout = layout
        self._known = spam.signs(task)
        self._ids_before = task.material.record_ids() if self._known else set()
        self._heirs: dict[int, set[int]] = defaultdict(set)  # By the old id.
        self._rows: dict[int, Covered] = {}
        self._at_place: dict[str, list[Covered]] = defaultdict(list)
        # These two have only the records whose ids are new.
        self._new_by_mark: dict[str, list[Covered]] = defaultdict(list)
        self._new_by_origin: dict[Origin, list[int]] = defaultdict(list)

    def follow(self, heirs_of_saved: dict[int, int]) -> None:
        """Find where each record is now, by the surest sign first."""
        if not self._known:
            return
        self._rows = present_rows(self._task, self._known.keys())
        for old in heirs_of_saved.keys() & self._known.keys():
            self._heirs[old].add(heirs_of_saved[old])
        if self._lost():
            self._look_at_material()
            self._match_by_place(needs_same_text=True)
            self._match_repeats()
            self._match_by_place(needs_same_text=False)
            self._match_by_row()
            self._match_by_text()
        self._rows |= present_rows(self._task, set().union(*self._heirs.values()))

    def store(self) -> None:
        spam.pass_on(self._task, self._heirs, self._rows)

    def _lost(self) -> list[Covered]:
        return [
            row
            for record, row in self._known.items()
            if record not in self._rows and record not in self._heirs
        ]

    def _look_at_material(self) -> None:
        covering = Covering(self._task)
        places = {row.place for row in self._lost()}
        for unit_id in self._layout.units:
            for record in covering.records_of(unit_id):
                row = covering.row_of(record)
                if row.place in places:
                    self._at_place[row.place].append(row)
                if record.id in self._ids_before:
                    continue
                self._new_by_origin[record.source].append(record.id)
                # A clone has no earlier reading, so a lookalike would pass for a new record.
                if self._ids_before:
                    for mark in (row.mark, *(record.formerly or "").split()):
                        self._new_by_mark[mark].append(row)

    def _match_by_place(self, *, needs_same_text: bool) -> None:
        """What stands in the same place of an unchanged file is the same record."""
        for old in self._lost():
            rows = self._at_place[old.place]
            if needs_same_text:
                rows = [row for row in rows if row.mark == old.mark]
            else:
                rows = [row for row in rows if row.record not in self._ids_before]
            if rows:
                self._heirs[old.record].update(row.record for row in rows)

    def _match_repeats(self) -> None:
        """Where a record turns out to repeat another, that one counts in its place."""
        for successor in find_successors(self._task, self._layout, self._lost()):
            if not successor.is_edited:
                self._heirs[successor.old.record].add(successor.record)

    def _match_by_row(self) -> None:
        """Where a row's words are split or joined anew, every new part stays aside."""
        origins = rows_still_there(self._task.material, self._layout, self._lost())
        for old, origin in origins.items():
            if self._new_by_origin[origin]:
                self._heirs[old].update(self._new_by_origin[origin])

    def _match_by_text(self) -> None:
        """In a file that has changed, take the first new record that has the same words."""
        taken: set[int] = set().union(*self._heirs.values())
        for old in self._lost():
            for row in self._new_by_mark[old.mark]:
                if row.path == old.path and row.record not in taken:
                    self._heirs[old.record].add(row.record)
                    taken.add(row.record)
                    break
