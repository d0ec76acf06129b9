"""How far the model's labels agree with a person's, on the checked rows of a random sample."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.in_force import (
    TAKEN_AWAY,
    ByTheme,
    as_labels,
    one_a_theme,
    passed_on,
)
from voc_hooks.analysis.coding.reviews import reviews_of
from voc_hooks.analysis.figures.intervals import is_lopsided
from voc_hooks.store.label import themes_in
from voc_hooks.store.task_rows import MODEL, PERSON, RESERVED
from voc_hooks.task.active import ActiveTask

StanceOfEach = dict[str, str | None]  # Within one theme, by subject.


class Shared(NamedTuple):
    """The stances of a theme that both the model and the person gave to a record."""

    model: StanceOfEach
    person: StanceOfEach

    @property
    def is_same(self) -> bool:
        """A wrong subject alone does not make the stance wrong."""
        if self.model.keys() == self.person.keys():
            return self.model == self.person
        return set(self.model.values()) == set(self.person.values())


@dataclass
class Agreement:
    """It counts pairs of a record and a theme. `noise` and `other` are no themes."""

    records: int = 0
    outdated: int = 0  # Checked rows that no longer vouch for the labels.
    both: int = 0
    same_stance: int = 0
    # Of the pairs that both have: those in which either names a subject, and both the same ones.
    with_subject: int = 0
    same_subject: int = 0
    # By theme: the records that only the model gave it, and those that only the person did.
    extra: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    missed: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    # By theme: the records that both gave it.
    shared: dict[str, dict[int, Shared]] = field(default_factory=lambda: defaultdict(dict))

    @property
    def by_model(self) -> int:
        return self.both + sum(map(len, self.extra.values()))

    @property
    def by_person(self) -> int:
        return self.both + sum(map(len, self.missed.values()))

    def errors(self, theme: str) -> tuple[int, int]:
        """How often the model gave a theme wrongly, and how often it missed it."""
        return len(self.extra.get(theme, ())), len(self.missed.get(theme, ()))

    def bias(self, theme: str) -> str | None:
        """`over` or `under`, where a theme's errors fall on one side by more than chance."""
        extra, missed = self.errors(theme)
        if is_lopsided(extra, missed):
            return "over"
        if is_lopsided(missed, extra):
            return "under"
        return None

    def add(self, record: int, model: ByTheme, truth: ByTheme) -> None:
        """Count one checked row."""
        self.records += 1
        by_model = set(themes_in(model.values()))
        by_person = set(themes_in(truth.values()))
        for theme in (by_model | by_person) - set(RESERVED):
            if theme not in by_person:
                self.extra[theme].append(record)
            elif theme not in by_model:
                self.missed[theme].append(record)
            else:
                shared = Shared(_by_subject(model, theme), _by_subject(truth, theme))
                self.shared[theme][record] = shared
                self._add_common(*shared)

    def _add_common(self, model: StanceOfEach, truth: StanceOfEach) -> None:
        """Count a theme that both gave."""
        self.both += 1
        self.same_stance += Shared(model, truth).is_same
        if any(model) or any(truth):
            self.with_subject += 1
            self.same_subject += model.keys() == truth.keys()


def _by_subject(labels: ByTheme, theme: str) -> StanceOfEach:
    return {about.subject: label.stance for about, label in labels.items() if about.theme == theme}


def agreement(task: ActiveTask) -> Agreement:
    """Compare the model's latest labels with every row that a person has checked."""
    tally = Agreement()
    checked = {record: review for record, review in reviews_of(task).items() if review.checked_at}
    if not checked:
        return tally
    themes = Themes(task)
    last_save = task.labels.last_save(MODEL)
    by_model = task.labels.labels_by(MODEL, task.material.units_of(checked))
    by_person = task.labels.labels_by(PERSON, by_model)
    of_rows = themes.subjects.of_rows(by_model)
    for record in sorted(by_model):
        review = checked[record]
        # The model has since coded by definitions that this row helped to rewrite.
        if any(0 < at < last_save for at in (review.used_at, *review.taught.values())):
            tally.outdated += 1
            continue
        of_row = of_rows.get(record, "")
        model = one_a_theme(by_model[record], themes, of_row)
        said = as_labels(record, review.labels, PERSON)
        # A subject that the person took away must not come back to the label that they left bare.
        said += [
            own for own in by_person.get(record, ()) if own.subject and own.stance == TAKEN_AWAY
        ]
        words = passed_on(one_a_theme(said, themes), model, themes, of_row)
        truth = {about: label for about, label in words.items() if label.stance != TAKEN_AWAY}
        tally.add(record, model, truth)
    return tally
