"""The records that a person has checked or corrected, and what each says of the labels."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from voc_hooks.analysis.coding.checked_rows import checked_rows, model_labels
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.in_force import ByTheme, without_fillers
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.figures.open_stances import Likeness
from voc_hooks.analysis.figures.posterior import (
    Confusion,
)
from voc_hooks.store.label import Label, themes_in
from voc_hooks.store.records import RecordStore, Selection
from voc_hooks.store.task_rows import PERSON, RESERVED
from voc_hooks.task.active import ActiveTask

Labels = tuple[Label, ...]
KindOf = Callable[[Labels], int]


@dataclass(frozen=True)
class SeenRecord:
    """A record that a person has checked or corrected."""

    in_force: Labels
    model: Labels
    truth: Labels | None = None  # Only a row that was drawn at random and checked has one.
    untested: frozenset[str] = frozenset()
    taught: frozenset[str] = frozenset()
    drawn_at: int = 0
    no_stance: frozenset[str] = frozenset()  # The themes whose stance the person left empty.

    def can_test(self, themes: set[str] | None) -> bool:
        """Whether it measures today's labels of these themes. None means all themes."""
        return self.truth is not None and not self.untested_of(themes)

    def untested_of(self, themes: set[str] | None) -> frozenset[str]:
        if themes is None:
            return self.untested
        return self.untested & themes


def seen_records(task: ActiveTask, store: RecordStore) -> dict[int, SeenRecord]:
    """The customers' coded records that a person has checked or corrected, by their rows."""
    by_id = {row.record: row for row in checked_rows(task)}
    corrected = set(task.labels.records_saved_by(PERSON)) - by_id.keys()
    by_model = model_labels(task, Themes(task), corrected) if corrected else {}
    seen = {}
    for record in store.records(Selection(ids=(*by_id, *corrected))):
        if not record.labels:
            continue
        in_force = tuple(record.labels)
        row = by_id.get(record.id)
        if row is None:
            seen[record.row] = SeenRecord(in_force, _as_counted(by_model.get(record.id, {})))
        else:
            # A row that the person emptied is `other` or `noise`, as the labels in force say.
            truth = _as_counted(row.truth) or in_force
            model = _as_counted(row.model)
            taught = frozenset(row.taught)
            seen[record.row] = SeenRecord(
                in_force, model, truth, row.untested, taught, row.drawn_at, row.no_stance
            )
    return seen


def _as_counted(labels: ByTheme) -> Labels:
    return tuple(without_fillers(labels).values())


def add_checked(
    confusion: Confusion, seen: SeenRecord, kind_of: KindOf, *, does_count: bool
) -> None:
    """Count a record whose labels are a person's. A stance that they left empty proves nothing."""
    truth = seen.truth or ()
    in_force = kind_of(seen.in_force)
    is_open = len(_kinds_by_stance(truth, seen.no_stance, kind_of)) > 1
    if not does_count:
        if is_open:
            confusion.unchecked[in_force] += 1
        else:
            confusion.known[in_force] += 1
        return
    by_model = kind_of(seen.model)
    of_model = _kinds_by_stance(seen.model, themes_in(seen.model), kind_of)
    like = Likeness(by_model, len(of_model) > 1, _kinds_by_stance(truth, themes_in(truth), kind_of))
    if is_open:
        confusion.stances.open[like] += 1
        return
    confusion.known[in_force] += 1
    confusion.tested[by_model][kind_of(truth)] += 1
    if len(like.kinds) > 1:
        confusion.stances.judged[like][kind_of(truth)] += 1


def _kinds_by_stance(labels: Labels, themes: Collection[str], kind_of: KindOf) -> tuple[int, ...]:
    """The kinds that a record could be of, if these themes of it had any other stance."""
    kept = [label for label in labels if label.theme not in themes or label.theme in RESERVED]
    varied = [label for label in labels if label not in kept]
    kinds = {kind_of(labels)}
    for stance in STANCES if varied else ():
        kinds.add(kind_of((*kept, *(label._replace(stance=stance) for label in varied))))
    return tuple(sorted(kinds))
