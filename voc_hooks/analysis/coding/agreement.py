"""How far the model's labels agree with a person's, on the checked rows of a random sample."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from voc_hooks.analysis.coding.checked_rows import CheckedRow, LaterRecords, checked_rows
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.in_force import ByTheme
from voc_hooks.analysis.figures.intervals import is_lopsided
from voc_hooks.store.label import themes_in
from voc_hooks.store.task_rows import RESERVED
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

    records: int = 0  # The checked rows that count for any theme.
    outdated: int = 0  # The checked rows that do not count for every theme.
    outdated_themes: list[str] = field(default_factory=list)  # Those of the codebook.
    # By theme: how many of `records` do not count for it.
    left_out: Counter[str] = field(default_factory=Counter)
    both: int = 0
    with_stance: int = 0  # Those of `both` whose stance the person judged.
    same_stance: int = 0
    # Of the pairs that both have: those in which either names a subject, and both the same ones.
    with_subject: int = 0
    same_subject: int = 0
    # By theme: the records that only the model gave it, and those that only the person did.
    extra: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    missed: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    # By theme and record: the stances that the person gave where the model missed the theme.
    missed_stances: dict[tuple[str, int], StanceOfEach] = field(default_factory=dict)
    # By theme: the records that both gave it.
    shared: dict[str, dict[int, Shared]] = field(default_factory=lambda: defaultdict(dict))

    @property
    def by_model(self) -> int:
        return self.both + sum(map(len, self.extra.values()))

    @property
    def by_person(self) -> int:
        return self.both + sum(map(len, self.missed.values()))

    def rows_for(self, theme: str) -> int:
        """How many checked rows count for a theme."""
        return self.records - self.left_out[theme]

    def errors(self, theme: str) -> tuple[int, int]:
        """How often the model gave a theme wrongly, and how often it missed it."""
        return len(self.extra.get(theme, ())), len(self.missed.get(theme, ()))

    def has_errors(self, theme: str) -> bool:
        """Whether the model was ever wrong about a theme, if only about its stance."""
        is_same = [each.is_same for each in self.shared.get(theme, {}).values()]
        return any(self.errors(theme)) or not all(is_same)

    def bias(self, theme: str) -> str | None:
        """`over` or `under`, where a theme's errors fall on one side by more than chance."""
        extra, missed = self.errors(theme)
        if is_lopsided(extra, missed):
            return "over"
        if is_lopsided(missed, extra):
            return "under"
        return None

    def add(self, record: int, model: ByTheme, truth: ByTheme, no_stance: frozenset[str]) -> None:
        """Count one checked row."""
        self.records += 1
        by_model = set(themes_in(model.values()))
        by_person = set(themes_in(truth.values()))
        for theme in (by_model | by_person) - set(RESERVED):
            if theme not in by_person:
                self.extra[theme].append(record)
            elif theme not in by_model:
                self.missed[theme].append(record)
                self.missed_stances[theme, record] = _by_subject(truth, theme)
            else:
                shared = Shared(_by_subject(model, theme), _by_subject(truth, theme))
                self.shared[theme][record] = shared
                self._add_common(*shared)
                if theme not in no_stance:
                    self.with_stance += 1
                    self.same_stance += shared.is_same

    def _add_common(self, model: StanceOfEach, truth: StanceOfEach) -> None:
        """Count a theme that both gave."""
        self.both += 1
        if any(model) or any(truth):
            self.with_subject += 1
            self.same_subject += model.keys() == truth.keys()


def _by_subject(labels: ByTheme, theme: str) -> StanceOfEach:
    return {about.subject: label.stance for about, label in labels.items() if about.theme == theme}


def agreement(task: ActiveTask) -> Agreement:
    """Compare the model's latest labels with the checked rows, on the themes that each can test."""
    tally = Agreement()
    later = LaterRecords(task)
    rows = [_for_all_records(row, later) for row in checked_rows(task)]
    if not rows:
        return tally
    codebook = [theme.name for theme in Themes(task).current()]
    untested = frozenset().union(*(row.untested for row in rows))
    tally.outdated_themes = [name for name in codebook if name in untested]
    for row in rows:
        if not row.untested.isdisjoint(codebook):
            tally.outdated += 1
            if row.untested.issuperset(codebook):
                continue
        tally.left_out.update(row.untested)
        tally.add(row.record, _tested(row.model, row), _tested(row.truth, row), row.no_stance)
    return tally


def _for_all_records(row: CheckedRow, later: LaterRecords) -> CheckedRow:
    """These figures speak for every label, also for those that were made by what a row taught."""
    outgrown = {theme for theme, at in row.taught.items() if later.after(at)}
    return replace(row, untested=row.untested | outgrown)


def _tested(labels: ByTheme, row: CheckedRow) -> ByTheme:
    return {about: label for about, label in labels.items() if about.theme not in row.untested}
