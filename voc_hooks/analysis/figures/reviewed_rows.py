"""Which of the records that a person has seen belong to a share, and which of them count for it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from voc_hooks.analysis.coding.checked_rows import LaterRecords
from voc_hooks.analysis.figures.label_match import (
    LabelConditions,
    label_conditions,
    values_of,
    without_labels,
)
from voc_hooks.analysis.figures.posterior import (
    Confusion,
)
from voc_hooks.analysis.figures.seen_records import (
    Labels,
    SeenRecord,
    add_checked,
    seen_records,
)
from voc_hooks.store.records import ALSO, Count, RecordStore, Selection
from voc_hooks.store.task_rows import NOISE, RESERVED
from voc_hooks.task.active import ActiveTask

# So few records that a review could not have drawn shift no share that matters.
_HARMLESS_LATER = 0.05


class ReviewedRows:
    def __init__(self, task: ActiveTask, store: RecordStore) -> None:
        self.seen = seen_records(task, store)
        self._store = store
        self._rows: dict[Selection, set[int]] = {}
        self._coded: dict[Selection, int] = {}
        self._writers: dict[Selection, Counter[int]] = {}
        self._later = LaterRecords(task)
        self._outgrown: dict[tuple[Selection, int], bool] = {}

    def add_seen(
        self,
        confusion: Confusion,
        selection: Selection,
        within: Selection,
        kind_of: Callable[[int, Labels], int],
    ) -> None:
        """Enter what a person has seen, where all the records still stand as unchecked."""
        themes = themes_tested(selection)
        records = without_labels(within)
        for row in self.rows_of(within):
            seen = self.seen[row]
            in_force = kind_of(row, seen.in_force)
            by_model = kind_of(row, seen.model)
            confusion.unchecked[in_force] -= 1
            if seen.truth is None and seen.model:
                # A person chose this record, so it stays among those that the model labelled.
                confusion.unchecked[by_model] += 1
                confusion.mended[by_model][in_force] += 1
                continue
            does_count = self.does_count(seen, themes, records)
            add_checked(confusion, seen, partial(kind_of, row), does_count=does_count)

    def writers_of(self, within: Selection, of: Count) -> Counter[int]:
        """Count a base's people by how many of its records they wrote."""
        if within not in self._writers:
            regulars = self._store.coded_by_regular(within)
            writers = Counter(regulars.values())
            writers[1] += of.people - len(regulars)
            self._writers[within] = writers
        return self._writers[within]

    def does_count(self, seen: SeenRecord, themes: set[str] | None, records: Selection) -> bool:
        """Whether a row measures these themes' labels on these records. None means all themes."""
        return seen.can_test(themes) and not self._has_outgrown(records, seen.drawn_at)

    def _has_outgrown(self, records: Selection, at: int) -> bool:
        """Whether more than a few of the records were first coded after a review was drawn.

        It could not have drawn those, and the model may err otherwise on them: they may speak of
        other things, or have been coded by what the review taught.
        """
        later = self._later.after(at)
        if not later:
            return False
        if (records, at) not in self._outgrown:
            size = self._store.size(replace(records, ids=later))
            self._outgrown[records, at] = size > _HARMLESS_LATER * self.coded_size(records)
        return self._outgrown[records, at]

    def rows_of(self, selection: Selection) -> set[int]:
        """The rows that a person has seen, of those that the selection has with any labels."""
        records = without_labels(selection)
        if records not in self._rows:
            self._rows[records] = set(self._store.rows_among(records, list(self.seen)))
        return self._rows[records]

    def coded_size(self, selection: Selection) -> int:
        """How many coded records the selection has with any labels, noise included."""
        records = without_labels(selection)
        if records not in self._coded:
            in_base = self._store.size(replace(records, is_base=True))
            self._coded[records] = in_base + self._store.size(records.where("theme", NOISE))
        return self._coded[records]


def themes_tested(selection: Selection) -> set[str] | None:
    """The themes on whose labels a share rests, or None if it rests on all of them."""
    conditions = label_conditions(selection)
    if not any(each.field == "theme" and not each.is_negated for each in conditions):
        return None
    names = _values(conditions, "theme") | _values(conditions, ALSO)
    if not names.isdisjoint(RESERVED):
        return None
    return names


def _values(conditions: LabelConditions, name: str) -> set[str]:
    return {str(value) for each in conditions if each.field == name for value in values_of(each)}
