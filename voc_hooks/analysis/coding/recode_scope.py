"""Which records a recode must read: only those whose labels it may change."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.in_force import (
    AS_NOISE,
    ByTheme,
    about_now,
    labels_in_force,
    one_a_theme,
    stances_of,
)
from voc_hooks.analysis.coding.reviews import reviews_of
from voc_hooks.store.label import Label, themes_in
from voc_hooks.store.task_rows import MODEL, PERSON, RESERVED
from voc_hooks.task.active import ActiveTask

# A side with no more than this part of a theme's errors is not worth reading for.
_MINOR_PART = 0.25
_SIGNS = {
    "positive": "+",
    "negative": "-",
    "neutral": "=",
    "question": "?",
    "request": "!",
    "mixed": "~",
}


@dataclass(frozen=True)
class Sides:
    """Where a theme's wrong labels are to be looked for."""

    own: bool  # Among the records that have it.
    lacking: bool  # Among those that do not.


class RecodeScope:
    """What people have said of some themes, and what that leaves for the model to read."""

    def __init__(self, task: ActiveTask, themes: Themes, names: list[str]) -> None:
        self._task = task
        self._themes = themes
        self._names = names
        self._checked_at = {
            record: review.checked_at
            for record, review in reviews_of(task).items()
            if review.checked_at
        }

    def sides_after_review(self) -> dict[str, Sides]:
        """The sides to read for each theme. It is empty unless checked rows show errors in some."""
        if any(name in RESERVED for name in self._names):
            return {}
        of_own, missed = self._errors()
        if not any(of_own[name] or missed[name] for name in self._names):
            return {}
        in_use = set(map(self._themes.current_name, self._task.labels.names_in_use()))
        sides = {}
        for name in self._names:
            minor = _MINOR_PART * (of_own[name] + missed[name])
            if minor:
                sides[name] = Sides(own=of_own[name] > minor, lacking=missed[name] > minor)
            else:
                sides[name] = Sides(own=True, lacking=name not in in_use)
        return sides

    def open_records(self, records: Iterable[int], sides: dict[str, Sides]) -> set[int]:
        """The records that are on a side to be read, of a theme that no person has settled."""
        wanted = list(records)
        in_force = labels_in_force(self._task, self._themes, wanted)
        by_person = self._task.labels.labels_by(PERSON, wanted)
        first_uses = self._first_uses()
        found = set()
        for record, labels in in_force.items():
            has = themes_in(labels.values())
            settled = self._decided(by_person.get(record, set()), labels)
            # A checked row says nothing of a theme that came after it.
            checked_at = self._checked_at.get(record, 0)
            settled.update(name for name, time in first_uses.items() if time < checked_at)
            for name, side in sides.items():
                is_on_side = side.own if name in has else side.lacking
                if is_on_side and (name in RESERVED or name not in settled):
                    found.add(record)
        return found

    def labels_now(self, records: Iterable[int]) -> dict[int, list[str]]:
        """Each record's labels on the themes in question, as a worker would write them."""
        codes = {theme.name: theme.code for theme in self._themes.current()}
        written = {}
        for record, labels in labels_in_force(self._task, self._themes, records).items():
            own = []
            for about, stance in stances_of(labels).items():
                if about.theme in self._names:
                    subject = f"@{about.subject}" if about.subject else ""
                    own.append(f"{codes.get(about.theme, about.theme)}{_SIGNS[stance]}{subject}")
            written[record] = own
        return written

    def _errors(self) -> tuple[Counter[str], Counter[str]]:
        """By theme, the checked rows where the model's label was wrong, and where it had none."""
        by_model = self._task.labels.labels_by(MODEL, self._checked_at)
        of_rows = self._themes.subjects.of_rows(by_model)
        of_own: Counter[str] = Counter()
        missed: Counter[str] = Counter()
        for record, truth in labels_in_force(self._task, self._themes, by_model).items():
            model = one_a_theme(by_model[record], self._themes, of_rows.get(record, ""))
            differences = stances_of(model).items() ^ stances_of(truth).items()
            for name in {about.theme for about, _ in differences}:
                if name in themes_in(model.values()):
                    of_own[name] += 1
                else:
                    missed[name] += 1
        return of_own, missed

    def _decided(self, by_person: set[Label], in_force: ByTheme) -> set[str]:
        """The themes that a person gave or took away, with no label of the model's left on them."""
        if AS_NOISE in in_force and in_force[AS_NOISE].by == PERSON:
            return set(self._names)
        named = {about_now(label, self._themes).theme for label in by_person}
        return named - {label.theme for label in in_force.values() if label.by == MODEL}

    def _first_uses(self) -> dict[str, int]:
        """When each theme was first given to a record, in microseconds."""
        if not self._checked_at:
            return {}
        times: dict[str, int] = {}
        for saved_name, time in self._task.labels.first_uses().items():
            name = self._themes.current_name(saved_name)
            times[name] = min(time, times.get(name, time))
        return times
