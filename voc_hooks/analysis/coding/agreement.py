"""How far the model's labels agree with a person's, on the rows of a random sample that the person has checked."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.corrections import Stances, stances_of
from voc_hooks.analysis.coding.reviews import reviews_of
from voc_hooks.analysis.figures.intervals import is_lopsided
from voc_hooks.store.label import Label
from voc_hooks.store.task_rows import MODEL, RESERVED
from voc_hooks.task.active import ActiveTask


@dataclass
class Agreement:
    """It counts pairs of a record and a theme. `noise` and `other` are no themes."""

    records: int = 0
    outdated: int = 0  # Checked rows that no longer vouch for the labels.
    both: int = 0
    same_stance: int = 0
    extra: dict[str, list[int]] = field(
        default_factory=lambda: defaultdict(list)
    )  # By theme: only the model's.
    missed: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))

    @property
    def by_model(self) -> int:
        return self.both + sum(map(len, self.extra.values()))

    @property
    def by_person(self) -> int:
        return self.both + sum(map(len, self.missed.values()))

    def errors(self, theme: str) -> tuple[int, int]:
        return len(self.extra.get(theme, ())), len(self.missed.get(theme, ()))

    def bias(self, theme: str) -> str | None:
        """`over` or `under`, where its errors fall on one side by more than chance."""
        extra, missed = self.errors(theme)
        return (
            "over"
            if is_lopsided(extra, missed)
            else "under"
            if is_lopsided(missed, extra)
            else None
        )


def agreement(task: ActiveTask) -> Agreement:
    checked = {record: review for record, review in reviews_of(task).items() if review.checked_at}
    found, themes = Agreement(), Themes(task)
    if not checked:
        return found
    last_save, by_model = task.labels.last_save(MODEL), task.labels.labels_by(MODEL, checked)
    for record in sorted(checked.keys() & by_model.keys() & task.material.units_of(checked).keys()):
        if 0 < checked[record].used_at < last_save:
            found.outdated += 1
            continue
        truth, model = (
            _themes(each, themes) for each in (checked[record].labels.items(), by_model[record])
        )
        found.records += 1
        found.both += len(shared := truth.keys() & model.keys())
        found.same_stance += sum(truth[theme] == model[theme] for theme in shared)
        for own, others, errors in ((model, truth, found.extra), (truth, model, found.missed)):
            for theme in own.keys() - others.keys():
                errors[theme].append(record)
    return found


def _themes(labels: Iterable[tuple[str, str]], themes: Themes) -> Stances:
    current = stances_of(
        Label(themes.current_name(theme), stance, MODEL) for theme, stance in labels
    )
    return {theme: stance for theme, stance in current.items() if theme not in RESERVED}
