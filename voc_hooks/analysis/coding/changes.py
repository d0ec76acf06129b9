"""The changes that people ask for, each kept with what it takes to undo it."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.labels import homes_of, save_labels
from voc_hooks.material.packs.extracts import extract_of, remove_extracts
from voc_hooks.store.facets import set_current
from voc_hooks.store.labels import LabelsByRecord
from voc_hooks.store.subjects import store_subjects, stored_subjects, subject_of
from voc_hooks.store.task_rows import FINISHED, MODEL
from voc_hooks.task import spam
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.themes import entry_of, theme_of
from voc_hooks.task.value_groups import ValueGroup, keep_value_groups
from voc_hooks.task.waves import restore_waves
from voc_hooks.to_json import to_json

_KEPT = 200

ThemeEntries = dict[str, dict[str, Any]]  # By name, as themes.json has them.


@dataclass
class Change:
    at: int
    words: str  # What it was, as its maker was told.
    saves: list[int] = field(default_factory=list)
    # The next three hold what it changed, as that was before. A theme that is None was new.
    themes: dict[str, dict[str, Any] | None] = field(default_factory=dict)
    closed: bool | None = None
    reviews: dict[str, Any] = field(default_factory=dict)
    subjects: dict[str, dict[str, Any] | None] = field(default_factory=dict)  # As `themes`.
    has_units: bool = False
    value_groups: list[dict[str, Any]] | None = None  # As they were, if it changed them.
    facets: list[int] | None = None  # The ids of those that were current, if it changed that.
    has_spam: bool = False  # Whether it set records aside, or brought them back.
    waves: list[dict[str, Any]] | None = None  # As they were, if it named or joined the latest.

    def is_empty(self) -> bool:
        return self == Change(self.at, self.words)


class Undone(NamedTuple):
    words: str
    moved_on: int  # Records that keep their labels, since the model has coded them again.
    has_changed_facets: bool


@contextmanager
def recorded(task: ActiveTask, words: str) -> Iterator[Change]:
    """A transaction that can be undone. It notes the codebook, and the caller adds its saves."""
    with task:
        change = Change(task.labels.now(), words)
        before = _theme_entries(task)
        was_closed = Themes(task).is_closed
        subjects_before = _subject_entries(task)
        yield change
        change.subjects = _changed(subjects_before, _subject_entries(task))
        change.themes = _changed(before, _theme_entries(task))
        if Themes(task).is_closed != was_closed:
            change.closed = was_closed
        if not change.is_empty():
            _store(task, [*_log(task), change])


@contextmanager
def continued(task: ActiveTask, change: Change) -> Iterator[None]:
    """A further transaction of a recorded change, for work that had to count its labels first.

    One undo takes back both.
    """
    with task:
        before = _theme_entries(task)
        yield
        change.themes = _changed(before, _theme_entries(task)) | change.themes
        if not change.is_empty():
            others = [each for each in _log(task) if each.at != change.at]
            _store(task, sorted([*others, change], key=lambda each: each.at))


def add_saves(task: ActiveTask, at: int, saves: list[int]) -> None:
    """Add saves to the change whose time is `at`, so that they are undone with it."""
    log = _log(task)
    for change in log:
        if change.at == at:
            change.saves += saves
            _store(task, log)


def undo_last(task: ActiveTask) -> Undone | None:
    """Take back the last change. Returns None where there is none."""
    with task:
        log = _log(task)
        if not log:
            return None
        change = log.pop()
        moved_on = _restore_labels(task, change)
        waiting = [unit for unit in task.store.extracts() if unit.status not in FINISHED]
        remove_extracts(task, [unit for unit in waiting if extract_of(unit).change == change.at])
        _restore_themes(task, change)
        _restore_subjects(task, change)
        if change.value_groups is not None:
            keep_value_groups(task, [ValueGroup(**entry) for entry in change.value_groups])
        if change.facets is not None:
            set_current(task.store, change.facets)
        if change.waves is not None:
            restore_waves(task, change.waves)
        if change.has_spam:
            spam.drop_step(task, change.at)
        reviews = json.loads(task.store.listing("reviews", "{}"))
        task.store.set_listing("reviews", to_json(reviews | change.reviews))
        _store(task, log)
        return Undone(change.words, len(moved_on), change.facets is not None)


def _restore_labels(task: ActiveTask, change: Change) -> set[int]:
    """Save again the labels from before a change. Returns the records that have moved on."""
    restored: dict[str, LabelsByRecord] = defaultdict(dict)  # By maker.
    moved_on = set()
    for save_id in reversed(change.saves):
        save = task.labels.save(save_id)
        if save is None:
            continue
        given = task.labels.labels_of_save(save.id)
        earlier = task.labels.labels_by(save.maker, given, before=save.id)
        now = task.labels.labels_by(save.maker, given) | restored[save.maker]
        for record, labels in given.items():
            if save.maker == MODEL and now.get(record, set()) != labels:
                moved_on.add(record)
            else:
                restored[save.maker][record] = earlier.get(record, set())
    for maker, by_record in restored.items():
        every_label = [label for own in by_record.values() for label in own]
        save_labels(task, maker, homes_of(task, by_record), every_label)
    return moved_on


def _restore_themes(task: ActiveTask, change: Change) -> None:
    """Put the codebook back. A theme that the change brought stays while any label has it."""
    brought = []
    for name, entry in change.themes.items():
        if entry:
            task.labels.put_theme(theme_of(entry))
        else:
            brought.append(name)
    if brought:
        for name in set(brought) - task.labels.names_in_use():
            task.labels.remove_theme(name)
    if change.closed is not None:
        task.store.set_listing("closed", to_json(change.closed))
    task.store.outdate("themes")


def _restore_subjects(task: ActiveTask, change: Change) -> None:
    """Put the subjects back. One that the change brought stays while any label has it."""
    if not change.subjects:
        return
    entries = _subject_entries(task)
    in_use = task.labels.subjects_in_use()
    for name, entry in change.subjects.items():
        if entry:
            entries[name] = entry | {"definedAt": task.labels.now()}
        elif name not in in_use:
            entries.pop(name, None)
    store_subjects(task.store, map(subject_of, entries.values()))


def _changed(before: ThemeEntries, after: ThemeEntries) -> dict[str, dict[str, Any] | None]:
    """The entries that differ, as they were before."""
    changed = {}
    for name in [*before, *after]:
        if _meaning(before.get(name, {})) != _meaning(after.get(name, {})):
            changed[name] = before.get(name)
    return changed


def _subject_entries(task: ActiveTask) -> ThemeEntries:
    return {subject.name: subject.entry() for subject in stored_subjects(task.store)}


def _theme_entries(task: ActiveTask) -> ThemeEntries:
    return {theme.name: entry_of(theme) for theme in task.labels.themes()}


def _meaning(entry: dict[str, Any]) -> dict[str, Any]:
    """A theme's entry without its time, since one that was only stored again has not changed."""
    return {name: value for name, value in entry.items() if name != "definedAt"}


def _log(task: ActiveTask) -> list[Change]:
    return [Change(**entry) for entry in json.loads(task.store.listing("changes"))]


def _store(task: ActiveTask, log: list[Change]) -> None:
    task.store.set_listing("changes", to_json([asdict(change) for change in log[-_KEPT:]]))
    task.changed("changes")
