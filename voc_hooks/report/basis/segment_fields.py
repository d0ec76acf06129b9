"""The fields by which a report divides its records, besides theme, month and note.

Each value of a field is an option. The options of all fields are numbered in one run, so that a
record's values, however many columns it has, are one tuple of numbers.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from voc_hooks.record import Record
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import EVERY_RECORD, Totals
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.records import Field, Value
from voc_hooks.store.records.categories import Categories

Options = tuple[int, ...]

_MOST_VALUES = 200
# A column's values must repeat so often on average. Rarer ones are no categories, and might
# point to someone.
_LEAST_REPEATS = 3


@dataclass(frozen=True, eq=False)
class SegmentField:
    field: Field
    name: str
    # All three have the values in the same order: numbers by value, then texts by size.
    sizes: dict[Any, int]
    labels: dict[Any, str]
    options: dict[Any, int]
    first_option: int

    @property
    def is_source(self) -> bool:
        """Whether it says where a record was found, and not what the record is like."""
        return self.field in ("file", "keyword")


class SegmentFields:
    def __init__(
        self, material: MaterialStore, totals: Totals, words: Phrasing, waves: dict[str, str]
    ) -> None:
        """`waves` has the label of each wave, by its name, the earliest first."""
        self.all: list[SegmentField] = []
        self.by_field: dict[Field, SegmentField] = {}
        self._totals = totals
        self._words = words
        self._keywords = {unit.id: unit.keyword for unit in totals.units}
        self._option_count = 0
        self._repeats: set[Field] = set()  # The columns that only repeat a field of every record.
        self._options = lru_cache(maxsize=1_000)(self._find_options)
        self._attributes = _AttributeSets(Categories(material, totals.store.gate))
        self._add_waves(waves)
        self._add_field("rating")
        self._add_field("question")
        self._add_keywords()
        for attribute, sizes in self._attributes.sizes.items():
            is_category = sum(sizes.values()) >= _LEAST_REPEATS * len(sizes)
            if is_category and not self.only_names_notes(sizes):
                self._add_column(attribute, sizes)
        self._add_field("file")
        self._option_of_category = [
            self._option(category.attribute, category.value)
            for category in self._attributes.categories
        ]

    @property
    def columns_of_few_values(self) -> set[Field]:
        """The columns that are among the fields, and those that have one value for everyone."""
        constant = {column for column, sizes in self._attributes.sizes.items() if len(sizes) == 1}
        return self.by_field.keys() | constant | self._repeats

    def options_of(self, record: Record) -> Options:
        keyword = self._keywords[record.unit]
        return self._options(
            record.attributes, record.rating, record.question, keyword, record.path, record.wave
        )

    def _find_options(
        self,
        attributes: int | None,
        rating: Value,
        question: str | None,
        keyword: str,
        path: str,
        wave: str,
    ) -> Options:
        found = [
            self._option("wave", wave),
            self._option("rating", rating),
            self._option("question", question),
            self._option("keyword", keyword),
            *[self._option_of_category[place] for place in self._attributes.of(attributes)],
            self._option("file", path),
        ]
        return tuple([option for option in found if option is not None])

    def _option(self, field: Field, value: Value) -> int | None:
        if field not in self.by_field:
            return None
        return self.by_field[field].options.get(value)

    def only_names_notes(self, values: Iterable[Value]) -> bool:
        """Whether a column holds the notes' ids. A report shows notes by their titles instead."""
        if not self._totals.has_notes:
            return False
        unit_ids = {unit.id.casefold() for unit in self._totals.units}
        return all(str(value).casefold() in unit_ids for value in values)

    def _add_field(self, field: str) -> None:
        """Add one of the fields that every record has."""
        by_value = self._totals.store.sizes(EVERY_RECORD.having(field), field)
        sizes = {value: size for (value,), size in by_value.items()}
        self._add(field, self._words.say(f"page.field_{field}"), sizes)

    def _add_column(self, attribute: int, sizes: dict[Any, int]) -> None:
        """Add a column, so that no two fields have one name, as 评分 and the rating would."""
        name = self._words.text(self._attributes.names[attribute])
        for other in self.all:
            if isinstance(other.field, int) or other.name.casefold() != name.casefold():
                continue
            if sorted(other.sizes.values()) == sorted(sizes.values()):
                self._repeats.add(attribute)
                return
            name = self._words.say("column_own", name=name)
        self._add(attribute, name, sizes)

    def _add_waves(self, waves: dict[str, str]) -> None:
        """Add the waves in their own order, where several have records."""
        if len(waves) < 2:
            return
        found = self._totals.store.sizes(EVERY_RECORD, "wave")
        sizes = {name: found[name,] for name in waves if (name,) in found}
        if len(sizes) > 1:
            labels = {name: self._words.text(waves[name]) for name in sizes}
            self._add_in_order("wave", self._words.say("waves.field"), sizes, labels)

    def _add_keywords(self) -> None:
        sizes: Counter[str] = Counter()
        for unit in self._totals.units:
            if unit.keyword and unit.voices:
                sizes[unit.keyword] += unit.voices
        self._add("keyword", self._words.say("page.field_keyword"), sizes)

    def _add(self, field: Field, name: str, sizes: dict[Any, int]) -> None:
        """Add a field, unless it has one value or too many."""
        if not 2 <= len(sizes) <= _MOST_VALUES:
            return
        numbers = sorted(value for value in sizes if not isinstance(value, str))
        texts = sorted(value for value in sizes if isinstance(value, str))
        texts.sort(key=lambda value: -sizes[value])
        values = [*numbers, *texts]
        masked = self._words.cited if field == "file" else self._words.text
        labels = {value: masked(str(value)) for value in values}
        self._add_in_order(field, name, sizes, labels)

    def _add_in_order(
        self, field: Field, name: str, sizes: dict[Any, int], labels: dict[Any, str]
    ) -> None:
        values = list(labels)
        segment_field = SegmentField(
            field=field,
            name=name,
            sizes={value: sizes[value] for value in values},
            labels=labels,
            options={value: option for option, value in enumerate(values, self._option_count)},
            first_option=self._option_count,
        )
        self._option_count += len(values)
        self.all.append(segment_field)
        self.by_field[field] = segment_field


class _AttributeSets:
    """The categories of every set of attributes, read once, and the size of each category."""

    def __init__(self, stored: Categories) -> None:
        self.categories = stored.listed(_MOST_VALUES)
        self.names = {category.attribute: category.name for category in self.categories}
        # Sets that differ only in other columns share one tuple.
        distinct: dict[tuple[int, ...], tuple[int, ...]] = {}
        self._sets = {
            number: distinct.setdefault(places, places)
            for number, places in stored.of_sets(self.categories)
        }
        counts: Counter[int] = Counter()
        for number, records in stored.set_sizes():
            counts.update(self.of(number) * records)
        # The customers' records, by attribute and then by value.
        self.sizes: dict[int, dict[Value, int]] = defaultdict(dict)
        for place, size in sorted(counts.items()):
            category = self.categories[place]
            self.sizes[category.attribute][category.value] = size

    def of(self, number: int | None) -> tuple[int, ...]:
        """Give the positions in `categories` of what a set holds."""
        return self._sets.get(number or 0, ())
