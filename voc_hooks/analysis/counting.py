"""Bring the labels in force to the records, so that they can be counted."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from voc_hooks.material.kinds import BODY, NOTE, TITLE
from voc_hooks.record import Record
from voc_hooks.store.label import Label
from voc_hooks.store.material import AUTHOR, CUSTOMER
from voc_hooks.store.records import FIRST_IN_BASE, NOISE_SETS, UNCODED, RecordStore
from voc_hooks.store.task_rows import NOISE, OTHER, RESERVED
from voc_hooks.task.active import ActiveTask

MIXED = "mixed"  # The stance of a record that has two within one theme.
STANCES = ("negative", "request", "question", "neutral", MIXED, "positive")


@contextmanager
def counting(task: ActiveTask) -> Iterator[RecordStore]:
    """Within the block, no rescan changes a count."""
    store = RecordStore(task.material)
    if _stamp(task) != task.material.setting("labels") or store.unlabelled_units():
        bring_labels(task)
    with task.material.snapshot():
        yield store


def bring_labels(task: ActiveTask) -> None:
    """Only to the units that were saved or packed since it was last done."""
    material, store = task.material, RecordStore(task.material)
    with material:
        stamp, known = _stamp(task), material.setting("labels")
        (last_save, *basis), (_, *new_basis) = json.loads(known or "[0]"), json.loads(stamp)
        do_notes_speak = not store.has_comments()
        is_anew = (known and basis != new_basis) or do_notes_speak != bool(
            material.setting("notes_speak")
        )
        units = (
            set(material.packs())
            if is_anew
            else store.unlabelled_units() | task.labels.units_saved_after(last_save)
        )
        sets = _Sets(store)
        for unit_id in units if known or task.labels.last_save() else ():
            records = material.records(unit_id)
            labels = _labels_of(task, records, do_notes_speak)
            store.set_labels(
                {record.row: sets.number(labels.get(record.id, [])) for record in records}
            )
        if do_notes_speak or is_anew:
            store.set_voice_of_notes(CUSTOMER if do_notes_speak else AUTHOR)
        if store.unlabelled_units():
            store.mark_regulars()
        store.mark_labelled()
        material.set_setting("notes_speak", "yes" if do_notes_speak else None)
        material.set_setting("labels", stamp)


def _stamp(task: ActiveTask) -> str:
    merges = {theme.name: theme.merged_into for theme in task.labels.themes() if theme.merged_into}
    return json.dumps([task.labels.last_save(), task.row.lineage, merges])


def _labels_of(
    task: ActiveTask, records: list[Record], do_notes_speak: bool
) -> dict[int, list[Label]]:
    """In material with no comments, each note is one customer's record: its longest text, with all its themes."""
    labels: dict[int, list[Label]] = defaultdict(list)
    for record, theme, stance, by in task.labels.in_force(each.id for each in records):
        labels[record].append(Label(theme, stance, by))
    notes = [each for each in records if each.kind == NOTE] if do_notes_speak else []
    parts: dict[object, list[Label]] = defaultdict(list)
    for part in (each for each in records if notes and each.kind in (TITLE, BODY)):
        parts[(part.path, part.number) if len(notes) > 1 else None] += labels[part.id]
    for note in notes:
        own = {label.theme for label in labels[note.id]}
        others = parts[(note.path, note.number) if len(notes) > 1 else None]
        labels[note.id] += [label for label in others if label.theme not in own]
    return labels


class _Sets:
    def __init__(self, store: RecordStore) -> None:
        self._store = store
        self._numbers = store.label_sets() | {(): UNCODED}
        self._given: dict[tuple[Label, ...], int] = {}

    def number(self, given: list[Label]) -> int:
        if (key := tuple(given)) not in self._given:
            labels = settled(given)
            if labels not in self._numbers:
                is_noise = labels[0].theme == NOISE
                self._numbers[labels] = (
                    NOISE_SETS[labels[0].by] if is_noise else FIRST_IN_BASE + len(self._numbers)
                )
                self._store.add_label_set(self._numbers[labels], labels)
            self._given[key] = self._numbers[labels]
        return self._given[key]


def settled(given: list[Label]) -> tuple[Label, ...]:
    """One label a theme. `other` and `noise` hold only where nothing more is said of the record."""
    labels: dict[str, Label] = {}
    for label in given:
        known = labels.setdefault(label.theme, label)
        if known.stance != label.stance:
            labels[label.theme] = known._replace(stance=MIXED)
    if real := [label for label in labels.values() if label.theme not in RESERVED]:
        return tuple(sorted(real))
    return (
        (labels[OTHER],)
        if OTHER in labels
        else (labels[NOISE]._replace(stance=None),)
        if labels
        else ()
    )
