"""Bring the labels in force to the material's records, so that they can be counted.

Records with equal labels share one numbered set, and each record gets its set's number.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.in_force import (
    AS_NOISE,
    MIXED,
    NEUTRAL,
    ByTheme,
    labels_in_force,
    one_a_theme,
    without_fillers,
)
from voc_hooks.analysis.coding.stored_sample import stored_sample
from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.analysis.facets.attributes import bring_answers, outdate_answers
from voc_hooks.analysis.waves.stamping import bring_waves
from voc_hooks.material.kinds import BODY, NOTE, TITLE
from voc_hooks.record import Record
from voc_hooks.store.label import Label
from voc_hooks.store.material import AUTHOR, CUSTOMER
from voc_hooks.store.records import FIRST_IN_BASE, NOISE_SETS, UNCODED, AttributeGate, RecordStore
from voc_hooks.store.task_rows import NOISE
from voc_hooks.task import spam
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.confirmed import confirmed_layouts

__all__ = ["MIXED", "STANCES", "bring_labels", "counting", "gate_of", "labels_of_notes"]

STANCES = ("negative", "request", "question", NEUTRAL, MIXED, "positive")


@contextmanager
def counting(task: ActiveTask, *, with_held_back: bool = False) -> Iterator[RecordStore]:
    """Give the records with their labels up to date. Within the block, no rescan changes them.

    Attributes that are held back are left out. Never ask for them to write a file or to a model.
    """
    store = RecordStore(task.material)
    store.gate = AttributeGate(is_open=True) if with_held_back else gate_of(task)
    if _stamp(task) != task.material.setting("labels") or store.unlabelled_units():
        bring_labels(task)
    bring_answers(task)
    bring_waves(task)
    with task.material.snapshot():
        sample = stored_sample(task)
        store.is_by_record = sample is not None and sample.cap is None and store.has_regulars()
        yield store


def gate_of(task: ActiveTask) -> AttributeGate:
    """Give the gate that lets through what is harmless, and what has been confirmed."""
    return AttributeGate(frozenset(confirmed_layouts(task)))


def bring_labels(task: ActiveTask) -> None:
    """Label the records of the units that were saved or packed since this was last done."""
    material = task.material
    store = RecordStore(material)
    with material:
        stamp = _stamp(task)
        # In material with no comments, the notes themselves are the customers' records.
        do_notes_speak = not store.has_comments()
        did_notes_speak = bool(material.setting("notes_speak"))
        units = _outdated_units(task, store)
        if do_notes_speak != did_notes_speak:
            units = set(material.packs())
        if material.setting("has_spam"):
            store.bring_back_spam()
        if material.setting("labels") or task.labels.last_save():
            _label_units(task, store, units, do_notes_speak=do_notes_speak)
        if do_notes_speak:
            store.set_voice_of_notes(CUSTOMER)
        elif did_notes_speak:
            store.set_voice_of_notes(AUTHOR)
        _set_spam_aside(task, store)
        if store.unlabelled_units():
            store.mark_regulars()
            outdate_answers(task)
        store.mark_labelled()
        material.set_setting("notes_speak", "yes" if do_notes_speak else None)
        material.set_setting("labels", stamp)


def _set_spam_aside(task: ActiveTask, store: RecordStore) -> None:
    ids = spam.ids_aside(task)
    if ids:
        store.set_aside(ids)
    task.material.set_setting("has_spam", "yes" if ids else None)


def _stamp(task: ActiveTask) -> str:
    """All that the labels in force depend on."""
    return json.dumps([task.labels.last_save(), _basis(task)])


def _basis(task: ActiveTask) -> list[object]:
    """What can change the labels in force of any record, with no new save."""
    themes = task.labels.themes()
    merges = {theme.name: theme.merged_into for theme in themes if theme.merged_into}
    splits = {theme.name: theme.parts for theme in themes if theme.is_retired}
    basis: list[object] = [task.row.lineage, merges, splits, spam.checksum(task)]
    subjects = Subjects(task)
    if subjects.has_column or subjects.renamings():
        basis.append([subjects.has_column, subjects.renamings()])
    return basis


def _outdated_units(task: ActiveTask, store: RecordStore) -> set[str]:
    known = task.material.setting("labels")
    if known is None:
        return store.unlabelled_units() | task.labels.units_saved_after(0)
    last_save, basis, *_ = json.loads(known)
    if basis != _basis(task):
        return set(task.material.packs())
    return store.unlabelled_units() | task.labels.units_saved_after(last_save)


def _label_units(
    task: ActiveTask, store: RecordStore, units: Iterable[str], *, do_notes_speak: bool
) -> None:
    themes = Themes(task)
    sets = _LabelSets(store)
    for unit_id in units:
        records = task.material.records(unit_id)
        labels = labels_in_force(task, themes, (record.id for record in records), unit_id)
        if do_notes_speak:
            labels |= labels_of_notes(records, labels, themes)
        store.set_labels({each.row: sets.number(labels.get(each.id, {})) for each in records})


def labels_of_notes(
    records: list[Record], labels: dict[int, ByTheme], themes: Themes
) -> dict[int, ByTheme]:
    """A note counts as one record, its longest text, with the themes of all its texts."""
    notes = [record for record in records if record.kind == NOTE]

    def note_of(record: Record) -> tuple[str, int] | None:
        """Where a unit has several notes, a text belongs to that of its row."""
        return (record.path, record.number) if len(notes) > 1 else None

    of_other_texts: dict[object, list[Label]] = defaultdict(list)
    for record in records:
        if record.kind in (TITLE, BODY):
            of_other_texts[note_of(record)] += labels.get(record.id, {}).values()
    found = {}
    for note in notes:
        others = one_a_theme(of_other_texts[note_of(note)], themes)
        found[note.id] = without_fillers(others | labels.get(note.id, {}))
    return found


class _LabelSets:
    """Gives each set of labels its number, and stores those that are new."""

    def __init__(self, store: RecordStore) -> None:
        self._store = store
        self._numbers = store.label_sets() | {(): UNCODED}

    def number(self, labels: ByTheme) -> int:
        if AS_NOISE in labels:
            shared: tuple[Label, ...] = (Label(NOISE, None, labels[AS_NOISE].by),)
        else:
            shared = tuple(sorted(own._replace(record=0) for own in labels.values()))
        if shared not in self._numbers:
            number = FIRST_IN_BASE + len(self._numbers)
            if AS_NOISE in labels:
                number = NOISE_SETS[labels[AS_NOISE].by]
            self._store.add_label_set(number, shared)
            self._numbers[shared] = number
        return self._numbers[shared]
