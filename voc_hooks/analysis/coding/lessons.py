"""What the checked rows of a review teach about each theme on which the model erred."""

from dataclasses import dataclass, field
from typing import NamedTuple

from voc_hooks.analysis.coding.agreement import Agreement, Shared
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.examples import ThemeExample, as_stored, examples_of
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.evidence.bearing import Bearing, ThemePassage
from voc_hooks.store.task_rows import Theme
from voc_hooks.task.active import ActiveTask

EXTRA = "extra"
MISSED = "missed"
STANCE = "stance"
RIGHT = "right"  # Both gave the theme. Beside the errors, it shows where the border runs.

_LOOKED_AT = 12  # Of each kind, for one theme.
_LEAST_LEAD = 2  # One error more on one side is no pattern.
_FEWEST_STANCES = 3
_MANY_STANCES = 0.25  # Of the rows in which both gave the theme.


class Case(NamedTuple):
    record: int
    passage: ThemePassage
    shared: Shared | None = None  # The stances, where the person gave the theme.


@dataclass
class ThemeLesson:
    theme: Theme
    sizes: dict[str, int]  # How many checked rows there are of each kind.
    cases: dict[str, list[Case]] = field(default_factory=dict)  # Some of each, the sure ones first.

    @property
    def errors(self) -> int:
        """How often the theme itself was wrong, whatever its stance."""
        return self.sizes[EXTRA] + self.sizes[MISSED]

    @property
    def side(self) -> str | None:
        """`EXTRA` or `MISSED`, where that error is at least twice as common as the other."""
        for side, other in ((EXTRA, MISSED), (MISSED, EXTRA)):
            lead = self.sizes[side] - self.sizes[other]
            if lead >= max(_LEAST_LEAD, self.sizes[other]):
                return side
        return None

    @property
    def has_wrong_stances(self) -> bool:
        """Whether its stance is wrong so often that the definition should say how to judge it."""
        wrong = self.sizes[STANCE]
        return wrong >= max(_FEWEST_STANCES, _MANY_STANCES * (wrong + self.sizes[RIGHT]))

    @property
    def needs_rewriting(self) -> bool:
        return self.side is not None or self.has_wrong_stances


def lessons_of(task: ActiveTask, tally: Agreement) -> list[ThemeLesson]:
    """A lesson for each theme that has any error, the worst first."""
    themes = Themes(task)
    lessons = []
    with counting(task) as store:
        bearing = Bearing(task, store, themes)
        for name in sorted({*tally.extra, *tally.missed, *tally.shared}):
            theme = themes.get(name)
            rows = _rows_by_kind(tally, name)
            if theme is None or not (rows[EXTRA] or rows[MISSED] or rows[STANCE]):
                continue
            lesson = ThemeLesson(theme, {kind: len(own) for kind, own in rows.items()})
            for kind, own in rows.items():
                lesson.cases[kind] = _cases(task, bearing, theme, own)
            lessons.append(lesson)
    lessons.sort(key=lambda lesson: (lesson.errors, lesson.sizes[STANCE]), reverse=True)
    return lessons


def keep_examples(task: ActiveTask, lessons: list[ThemeLesson]) -> None:
    """Give each theme examples from the rows that it was wrong on, ahead of those that it had.

    Call it within the task's transaction.
    """
    themes = Themes(task)
    for lesson in lessons:
        theme = themes.get(lesson.theme.name)
        if theme is None:
            continue
        examples = as_stored([*_border(lesson), *themes.examples(theme)])
        if examples != as_stored(examples_of(theme)):
            theme.examples = examples
            themes.put(theme)


def _rows_by_kind(tally: Agreement, name: str) -> dict[str, dict[int, Shared | None]]:
    shared = tally.shared.get(name, {})
    return {
        EXTRA: dict.fromkeys(tally.extra.get(name, ())),
        MISSED: {
            record: Shared(model={}, person=tally.missed_stances[name, record])
            for record in tally.missed.get(name, ())
        },
        STANCE: {record: each for record, each in shared.items() if not each.is_same},
        RIGHT: {record: each for record, each in shared.items() if each.is_same},
    }


def _cases(
    task: ActiveTask, bearing: Bearing, theme: Theme, rows: dict[int, Shared | None]
) -> list[Case]:
    cases = []
    for record, place in task.material.units_of(list(rows)[:_LOOKED_AT]).items():
        text = task.material.text(*place)
        if text:
            cases.append(Case(record, bearing.passage(theme, record, text), rows[record]))
    cases.sort(key=lambda case: case.passage.is_sure, reverse=True)
    return cases


def _border(lesson: ThemeLesson) -> list[ThemeExample]:
    """The examples that a lesson gives. A long record is none, unless its passage is known."""
    examples = []
    for kind in (EXTRA, MISSED):
        sure = [case for case in lesson.cases[kind] if case.passage.is_sure]
        if kind != lesson.side:  # Errors with no pattern may be the person's own slips.
            sure = sure[:1]
        examples += [ThemeExample(case.record, case.passage.text, kind == MISSED) for case in sure]
    # A worker who is shown only what does not count would stop giving the theme.
    if examples and not any(example.counts for example in examples):
        rights = [case for case in lesson.cases[RIGHT] if case.passage.is_sure]
        if rights:
            examples.insert(1, ThemeExample(rights[0].record, rights[0].passage.text, counts=True))
    return examples
