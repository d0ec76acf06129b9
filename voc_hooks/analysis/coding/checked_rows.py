"""The rows that were drawn at random and checked, and the themes for which each of them counts.

A row that taught a theme cannot test it. It still measures the labels from before the lesson, so
it stops counting only when the model has changed those, or for records that were coded since.
"""

from collections.abc import Collection
from dataclasses import dataclass

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.in_force import (
    TAKEN_AWAY,
    ByTheme,
    as_labels,
    one_a_theme,
    passed_on,
    stances_of,
)
from voc_hooks.analysis.coding.reviews import Review, reviews_of
from voc_hooks.analysis.counting import labels_of_notes
from voc_hooks.store.task_rows import MODEL, PERSON, RESERVED
from voc_hooks.task.active import ActiveTask

_RECORDS_AT_ONCE = 500


@dataclass(frozen=True)
class CheckedRow:
    record: int
    model: ByTheme  # The model's latest labels.
    truth: ByTheme  # What the person made of the row.
    untested: frozenset[str]  # The themes for which it does not count, under today's names.
    taught: dict[str, int]  # When it first taught each theme, under today's names.
    drawn_at: int  # It could not have been a record that was first coded after this.
    no_stance: frozenset[str]  # The themes whose stance the person did not judge.


def checked_rows(task: ActiveTask) -> list[CheckedRow]:
    """List the checked rows that the model has labelled, in the order of their ids."""
    reviews = {record: review for record, review in reviews_of(task).items() if review.checked_at}
    if not reviews:
        return []
    themes = Themes(task)
    by_model = model_labels(task, themes, reviews)
    by_person = task.labels.labels_by(PERSON, by_model)
    of_rows = themes.subjects.of_rows(by_model)
    lessons = _Lessons(task, themes)
    rows = []
    for record, model in sorted(by_model.items()):
        said = as_labels(record, reviews[record].labels, PERSON)
        # A subject that the person took away must not come back to the label that they left bare.
        said += [
            own for own in by_person.get(record, ()) if own.subject and own.stance == TAKEN_AWAY
        ]
        words = passed_on(one_a_theme(said, themes), model, themes, of_rows.get(record, ""))
        truth = {about: label for about, label in words.items() if label.stance != TAKEN_AWAY}
        taught = lessons.taught_by(reviews[record])
        untested = lessons.untested(taught, reviews[record].checked_at)
        drawn_at = reviews[record].drawn_at or reviews[record].checked_at
        no_stance = frozenset(map(themes.current_name, reviews[record].no_stance))
        rows.append(CheckedRow(record, model, truth, untested, taught, drawn_at, no_stance))
    return rows


class LaterRecords:
    """The records that were first coded after some time, such as a lesson or a draw."""

    def __init__(self, task: ActiveTask) -> None:
        self._task = task
        self._after: dict[int, tuple[int, ...]] = {}

    def after(self, at: int) -> tuple[int, ...]:
        if at not in self._after:
            self._after[at] = tuple(self._task.labels.first_labelled_after(MODEL, at))
        return self._after[at]


def model_labels(task: ActiveTask, themes: Themes, records: Collection[int]) -> dict[int, ByTheme]:
    """The model's labels alone, for those of the records that are in the material and have any."""
    places = task.material.units_of(records)
    labels = _latest_labels(task, themes, places)
    if not task.material.setting("notes_speak"):
        return labels
    # A note that counts as a record has the themes of its title and its body too.
    for unit_id in {unit_id for unit_id, _ref in places.values()}:
        of_unit = task.material.records(unit_id)
        own = _latest_labels(task, themes, [record.id for record in of_unit])
        for note, joined in labels_of_notes(of_unit, own, themes).items():
            if note in places and joined:
                labels[note] = joined
    return labels


def _latest_labels(
    task: ActiveTask, themes: Themes, records: Collection[int]
) -> dict[int, ByTheme]:
    saved = task.labels.labels_by(MODEL, records)
    of_rows = themes.subjects.of_rows(saved)
    return {
        record: one_a_theme(labels, themes, of_rows.get(record, ""))
        for record, labels in saved.items()
    }


class _Lessons:
    """Works out what a row's teaching has cost it. Most rows have taught the same."""

    def __init__(self, task: ActiveTask, themes: Themes) -> None:
        self._task = task
        self._themes = themes
        self._every_theme = {themes.current_name(theme.name) for theme in task.labels.themes()}
        self._changed: dict[tuple[int, frozenset[str]], set[str]] = {}

    def taught_by(self, review: Review) -> dict[str, int]:
        """When a row first taught each theme, through any merges and splits since."""
        taught: dict[str, int] = {}
        for name, at in sorted(review.taught.items(), key=lambda lesson: -lesson[1]):
            taught.update(dict.fromkeys(self._reached_by(name), at))
        if review.used_at:
            taught.update(dict.fromkeys(self._every_theme, review.used_at))
        return taught

    def untested(self, taught: dict[str, int], checked_at: int) -> frozenset[str]:
        untested: set[str] = set()
        for at in set(taught.values()):
            names = {name for name in taught if taught[name] == at}
            lesson = (at, frozenset(names))
            if lesson not in self._changed:
                self._changed[lesson] = self._changed_since(at, names)
            untested |= self._changed[lesson]
        for theme in self._themes.current():
            # The person could not give a theme that a worker came up with later.
            if checked_at < theme.asked_from and theme.name not in taught:
                untested.add(theme.name)
        return frozenset(untested)

    def _reached_by(self, name: str) -> set[str]:
        """The themes that a lesson on one may change. `noise` and `other` give way to any."""
        if name in RESERVED:
            return self._every_theme
        return self._themes.family(name)

    def _changed_since(self, at: int, names: set[str]) -> set[str]:
        """Those of the themes whose labels from before that time the model has since changed."""
        labels = self._task.labels
        changed: set[str] = set()
        again = labels.labelled_again_after(MODEL, at)
        for start in range(0, len(again), _RECORDS_AT_ONCE):
            records = again[start : start + _RECORDS_AT_ONCE]
            earlier = labels.labels_by(MODEL, records, before=at)
            latest = labels.labels_by(MODEL, records)
            for record in records:
                before = stances_of(one_a_theme(earlier.get(record, ()), self._themes))
                after = stances_of(one_a_theme(latest.get(record, ()), self._themes))
                changed.update(about.theme for about, _stance in before.items() ^ after.items())
            if names <= changed:
                break
        return (names & changed) - set(RESERVED)
