"""Choose the fields whose segments a report compares, and account for those that it does not."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from voc_hooks.analysis.figures.chance import LEAST_RECORDS
from voc_hooks.material.reading.names import is_counter, suggests
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.segment_fields import SegmentField, SegmentFields
from voc_hooks.report.basis.totals import BASE, EVERY_RECORD, Totals
from voc_hooks.store.facets import current_facets
from voc_hooks.store.records.categories import Categories
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.waves import waves_of
from voc_hooks.wording import listing

# Each field takes a pass over the records, so a small study can afford more of them.
_FIELDS_AT_ANY_SIZE = 12
_MOST_FIELDS = 60
_RECORDS_IN_ALL_PASSES = 120_000
# A column of very many values is one of categories only if its large ones hold this share.
_LEAST_IN_LARGE_VALUES = 0.25


@dataclass(frozen=True)
class NotCompared:
    """The names of the fields that were left out, by the reason."""

    counters: list[str]
    too_small: list[str]  # They have fewer than two values that are large enough.
    no_room: list[str]
    # Of the fields that were compared, the number of values that were too small.
    small_values: dict[str, int]

    def sentences(self, say: Callable[..., str]) -> Iterator[str]:
        """Say what was not compared, and why."""
        small_values = [
            say("trends.values_of", count=count, field=name)
            for name, count in self.small_values.items()
        ]
        by_reason = {
            "small_values": small_values,
            "too_small": self.too_small,
            "counters": self.counters,
            "no_room": self.no_room,
        }
        for reason, names in by_reason.items():
            if names:
                listed = listing(names, room=300, say=say)
                yield say(f"trends.{reason}", names=listed, least=LEAST_RECORDS)


class ComparedFields:
    def __init__(
        self, task: ActiveTask, totals: Totals, words: Phrasing, fields: SegmentFields
    ) -> None:
        self._material = task.material
        self._totals = totals
        self._words = words
        self._fields = fields
        # Such records are no group of customers, so a report names no difference of theirs.
        self.cannot_tell = words.say("facets.cannot_tell")
        self.are_months_waves = repeats_the_waves(task, totals, "month")

        counters = []
        too_small = []
        comparable = []
        for field in [*fields.all, *self._columns_of_many_values()]:
            if field.field == "wave":
                continue  # Waves have a section of their own.
            if _repeats_the_rating(field, fields.by_field.get("rating")):
                continue
            if field.field == "file" and repeats_the_waves(task, totals, "file"):
                continue
            if _is_counter(field):
                counters.append(field.name)
            elif len(compared_values(field)) < 2:
                too_small.append(field.name)
            else:
                comparable.append(field)
        facets = {words.text(facet.name) for facet in current_facets(task.store)}
        comparable.sort(key=lambda field: _rank(field, facets))

        room = _room(totals.base.count.records)
        self.all = comparable[:room]
        no_room = [field.name for field in comparable[room:]]
        small_values = {field.name: self._small_values(field) for field in self.all}
        small_values = {name: count for name, count in small_values.items() if count}
        self.left_out = NotCompared(counters, too_small, no_room, small_values)

    def _small_values(self, field: SegmentField) -> int:
        values = len(field.sizes)
        if not field.options:
            by_value = self._totals.store.sizes(EVERY_RECORD, field.field)
            values = len(by_value.keys() - {(None,)})
        return values - len(compared_values(field))

    def _columns_of_many_values(self) -> Iterator[SegmentField]:
        """Give the columns that are no filters, such as cities, with only their large values."""
        store = self._totals.store
        numbers = store.attribute_names()
        few_values = self._fields.columns_of_few_values
        names = {numbers[name]: name for name in store.visible_attributes()}
        attributes = [number for number in names if number not in few_values]
        if not attributes:
            return
        large = Categories(self._material, store.gate).large_values(attributes, LEAST_RECORDS)
        for attribute in attributes:
            sizes = large.get(attribute, {})
            if sizes and self._fields.only_names_notes(sizes):
                continue
            if sum(sizes.values()) < _LEAST_IN_LARGE_VALUES * self._totals.grand.counted.records:
                sizes = {}
            yield SegmentField(
                field=attribute,
                name=self._words.text(names[attribute]),
                sizes=sizes,
                labels={value: self._words.text(str(value)) for value in sizes},
                options={},
                first_option=0,
            )


def repeats_the_waves(task: ActiveTask, totals: Totals, field: str) -> bool:
    """Whether each wave is just one value of a field, so that comparing those says nothing new."""
    if len(waves_of(task)) < 2:
        return False
    pairs = totals.store.sizes(BASE, "wave", field)
    waves = {wave for wave, _ in pairs}
    values = {value for _, value in pairs}
    return 1 < len(pairs) == len(waves) == len(values)


def compared_values(field: SegmentField) -> list[Any]:
    """List the values that have enough records to be compared, the largest first."""
    largest = sorted(field.sizes, key=lambda value: -field.sizes[value])
    return [value for value in largest if field.sizes[value] >= LEAST_RECORDS]


def _room(records: int) -> int:
    affordable = _RECORDS_IN_ALL_PASSES // max(records, 1)
    return min(max(affordable, _FIELDS_AT_ANY_SIZE), _MOST_FIELDS)


def _repeats_the_rating(field: SegmentField, rating: SegmentField | None) -> bool:
    """Whether it is the rating's own column, which is also kept under its name for queries."""
    if rating is None or not isinstance(field.field, int):
        return False
    if field.sizes == rating.sizes:
        return True
    has_same_sizes = sorted(field.sizes.values()) == sorted(rating.sizes.values())
    return has_same_sizes and suggests(field.name, "rating")


def _is_counter(field: SegmentField) -> bool:
    return isinstance(field.field, int) and _has_only_numbers(field) and is_counter(field.name)


def _has_only_numbers(field: SegmentField) -> bool:
    return not any(isinstance(value, str) for value in field.sizes)


def _rank(field: SegmentField, facets: set[str]) -> tuple[int, int]:
    """Rank by what a field is, and then by the records that its large values hold."""
    if field.field == "file":
        kind = 3
    elif isinstance(field.field, str) or field.name in facets:
        kind = 0
    elif any(suggests(field.name, word) for word in ("place", "about_someone", "subject")):
        kind = 1
    elif _has_only_numbers(field):
        kind = 4
    else:
        kind = 2
    return kind, -sum(field.sizes[value] for value in compared_values(field))
