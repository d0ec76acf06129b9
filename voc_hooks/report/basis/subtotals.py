"""The base and each theme by the values of one field, in a form in which values can be added up."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from voc_hooks.store.label import Label, sides_in, themes_in
from voc_hooks.store.records import Field, LabelGroup, RecordStore, Selection, Subtotal
from voc_hooks.store.task_rows import NOISE

ByValue = dict[Any, Subtotal]


class BaseSubtotals:
    def __init__(self) -> None:
        self.whole: ByValue = {}
        self.themes: dict[str, ByValue] = defaultdict(dict)

    def add(self, group: LabelGroup) -> None:
        _add_to(self.whole, group.value, group.subtotal)
        for theme in themes_in(group.labels):
            _add_to(self.themes[theme], group.value, group.subtotal)

    def regrouped(self, new_values: Mapping[Any, Any]) -> "BaseSubtotals":
        """Add them up by a field that follows from this one, as a keyword does from a unit."""
        wider = BaseSubtotals()
        for value, subtotal in self.whole.items():
            _add_to(wider.whole, new_values[value], subtotal)
        for theme, by_value in self.themes.items():
            for value, subtotal in by_value.items():
                _add_to(wider.themes[theme], new_values[value], subtotal)
        return wider


def subtotals_of(store: RecordStore, field: Field) -> BaseSubtotals:
    subtotals = BaseSubtotals()
    for group in store.label_groups(Selection().base(), field):
        subtotals.add(group)
    return subtotals


class UnitCounts:
    """The customers' records by the ids of their units and by their labels, from one pass."""

    def __init__(self, store: RecordStore) -> None:
        self.voices: Counter[str] = Counter()  # With noise, and with what is not coded.
        self.base = BaseSubtotals()
        # The records of each theme and stance.
        self.sides: dict[tuple[str, str | None], Counter[str]] = defaultdict(Counter)
        # The records that have the same labels, in whichever unit.
        self.by_labels: dict[tuple[Label, ...], LabelGroup] = {}
        for group in store.label_groups(Selection(), "unit"):
            self._add_to_its_labels(group)
            records = group.subtotal.records
            self.voices[group.value] += records
            if not group.labels or is_noise(group):
                continue
            self.base.add(group)
            for side in sides_in(group.labels):
                self.sides[side][group.value] += records

    def _add_to_its_labels(self, group: LabelGroup) -> None:
        known = self.by_labels.get(group.labels)
        if known is None:
            known = group._replace(value=None, subtotal=Subtotal())
        elif group.rank > known.rank:
            known = known._replace(best_liked=group.best_liked, rank=group.rank)
        known.subtotal.add(group.subtotal)
        self.by_labels[group.labels] = known


def is_noise(group: LabelGroup) -> bool:
    """Noise stands alone in a record's labels."""
    return bool(group.labels) and group.labels[0].theme == NOISE


def _add_to(table: ByValue, value: Any, subtotal: Subtotal) -> None:
    if value not in table:
        table[value] = Subtotal()
    table[value].add(subtotal)
