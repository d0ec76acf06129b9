"""Take back the labels that format 2 gave to records that nobody had read.

As it upgraded a task of format 1, it gave a ref's labels to the same text in other units too,
wherever an export repeated the row or the unit was new. It made one save for each unit, one right
after the other, and those saves are still in the history.
"""

import json
import os
from collections import defaultdict

from voc_hooks.material.packs.focus import set_focus
from voc_hooks.spans import numbers_in
from voc_hooks.store.database import Part
from voc_hooks.store.migrations.task_steps.format_2_figures import leave_word, records_by_theme
from voc_hooks.store.task_rows import COMPLETED, MODEL, PENDING, STALE, Covered, Save
from voc_hooks.task.active import ActiveTask

# A save's id is a time in microseconds.
_EARLIEST_TIME = 10**15  # Format 3 gives smaller ids to the saves of stand-ins.
_LONGEST_PAUSE = 5_000_000  # Between two saves of one upgrade.


def take_back(task: ActiveTask) -> None:
    """Remove such labels, have their records read, and leave word of the figures that moved."""
    history = _History(task.store)
    with task:
        borrowed = _borrowed_records(task, history)
        if not borrowed:
            return
        before = records_by_theme(task)
        for save_id, records in borrowed.items():
            history.remove(save_id, [covered.record for covered in records])
            _leave_to_read(task, history, records)
        task.row.lineage = os.urandom(8).hex()  # All that was counted is out of date.
        after = records_by_theme(task)
        if after != before:
            task.row.is_concluded = False
            leave_word(task, "standing.labels_taken_back", before, after)
        task.changed("units")


def _borrowed_records(task: ActiveTask, history: "_History") -> dict[int, list[Covered]]:
    """By save, the records that got labels for a text which its own unit kept."""
    read_units = history.units_with_stand_ins()
    saves = history.saves_of_upgrade()
    kept_marks: set[str] = set()
    for save in saves:
        if save.unit_id in read_units:
            kept_marks.update(covered.mark for covered in history.covered_by(save))

    borrowed = defaultdict(list)
    for save in saves:
        if save.unit_id in read_units:
            continue
        # The command that made the upgrade may also have saved a unit that was really read.
        named_refs = history.refs_in_findings(save.unit_id)
        for covered in history.covered_by(save):
            if covered.mark in kept_marks and covered.ref not in named_refs:
                borrowed[save.id].append(covered)
    return borrowed


def _leave_to_read(task: ActiveTask, history: "_History", records: list[Covered]) -> None:
    """Make those of a unit's records due again that the model has not labelled since."""
    unread = [covered for covered in records if not history.is_labelled(covered.record)]
    if not unread:
        return
    unit = task.unit(unread[0].unit_id)
    task.labels.uncover(unread)
    refs = {covered.ref for covered in unread}
    if not task.store.has_summary(unit.id):
        set_focus(task, unit, None)
        if unit.status == COMPLETED:
            unit.status = PENDING
    elif unit.status == COMPLETED:
        set_focus(task, unit, refs)
        unit.status = STALE
    elif unit.focus:
        set_focus(task, unit, refs.union(numbers_in(unit.focus)))
    task.store.put_units([unit])
    task.store.forget_reads(unit.id, pages_only=True)
    task.store.outdate(f"findings:{unit.id}")


class _History(Part):
    """Queries on the saves of labels that only this step needs."""

    def units_with_stand_ins(self) -> set[str]:
        query = "SELECT unit_id FROM saves WHERE id IN (SELECT save FROM labels WHERE record < 0)"
        return set(self._values(query))

    def saves_of_upgrade(self) -> list[Save]:
        """The saves by which format 2 passed the stand-ins' labels on to records."""
        last = self._value("SELECT max(save) FROM labels WHERE record < 0")
        if last is None or last < _EARLIEST_TIME:
            return []
        saves: dict[str, Save] = {}
        previous = None
        for save in self._all(Save, "id > ? AND maker = ? ORDER BY id", last, MODEL):
            if save.unit_id in saves or (previous and save.id - previous.id > _LONGEST_PAUSE):
                break
            saves[save.unit_id] = save
            previous = save
        return list(saves.values())

    def covered_by(self, save: Save) -> list[Covered]:
        condition = "unit_id = ? AND record IN (SELECT record FROM labels WHERE save = ?)"
        return self._all(Covered, condition, save.unit_id, save.id)

    def refs_in_findings(self, unit_id: str) -> set[int]:
        refs: set[int] = set()
        for spans in self._values("SELECT refs FROM findings WHERE unit_id = ?", unit_id):
            refs.update(numbers_in(spans))
        return refs

    def is_labelled(self, record: int) -> bool:
        query = "SELECT 1 FROM labels WHERE record = ? AND maker = ?"
        return bool(self._value(query, record, MODEL))

    def remove(self, save_id: int, records: list[int]) -> None:
        among = "record IN (SELECT value FROM json_each(?))"
        self._run(f"DELETE FROM labels WHERE save = ? AND {among}", save_id, json.dumps(records))
        self._run("DELETE FROM saves WHERE id = ? AND id NOT IN (SELECT save FROM labels)", save_id)
