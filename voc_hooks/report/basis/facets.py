"""The fields by which a report divides its records, besides theme, month and note."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import EVERY_RECORD, Totals
from voc_hooks.store.records import Field, Record

Places = tuple[
    tuple[int, ...], ...
]  # For each facet, the places of a record's values among its own.

_MOST_VALUES = 200
_LEAST_REPEATS = (
    3  # Of a column's values, on average. Rarer ones are no categories, and might point to someone.
)
_CHUNK = 5_000


@dataclass(frozen=True, eq=False)
class Facet:
    field: Field
    name: str
    values: list[Any]  # Numbers in their own order, and anything else by size.
    sizes: dict[Any, int]
    labels: dict[Any, str]
    places: dict[Any, int]

    @property
    def is_source(self) -> bool:
        """Whether it says where a record was found, and not what the record is like."""
        return self.field in ("file", "keyword")


class Facets:
    def __init__(self, totals: Totals, words: Phrasing) -> None:
        store, variety = totals.store, totals.store.attribute_variety()
        self._totals = totals
        self._words = words
        names: dict[Field, str] = {
            own: words.say(f"page.field_{own}") for own in ("rating", "question", "keyword")
        }
        names |= {
            id_: words.text(name)
            for name, id_ in store.attribute_names().items()
            if variety[id_] <= _MOST_VALUES
        }
        names["file"] = words.say("page.field_file")
        self.all = [facet for field, name in names.items() if (facet := self._facet(field, name))]
        self.by_field = {facet.field: facet for facet in self.all}

    def of(self, records: Iterable[Record]) -> Iterator[tuple[Record, Places]]:
        remaining = iter(records)
        while chunk := list(islice(remaining, _CHUNK)):
            attributes = self._attributes(
                {record.attributes for record in chunk if record.attributes}
            )
            known: dict[object, Places] = {}
            for record in chunk:
                keyword = self._totals.unit[record.unit].about.get("keyword")
                if (
                    key := (record.attributes, record.rating, record.question, keyword, record.path)
                ) not in known:
                    own = {
                        "rating": record.rating,
                        "question": record.question,
                        "keyword": keyword,
                        "file": record.path,
                    }
                    values = attributes[record.attributes] | {
                        field: [value] for field, value in own.items()
                    }
                    known[key] = tuple(
                        tuple(
                            facet.places[each]
                            for each in values.get(facet.field, ())
                            if each in facet.places
                        )
                        for facet in self.all
                    )
                yield record, known[key]

    def _attributes(self, profiles: set[int]) -> dict[int | None, dict[Field, list[Any]]]:
        found: dict[int | None, dict[Field, list[Any]]] = defaultdict(dict)
        for profile, name, value in self._totals.store.attributes_of(profiles):
            found[profile].setdefault(name, []).append(value)
        return found

    def _facet(self, field: Field, name: str) -> Facet | None:
        found = {
            value: size for (value,), size in self._totals.store.sizes(EVERY_RECORD, field).items()
        }
        found.pop(None, 0)
        if not 2 <= len(found) <= _MOST_VALUES:
            return None
        if isinstance(field, int) and sum(found.values()) < _LEAST_REPEATS * len(found):
            return None
        values = sorted(
            found,
            key=lambda each: (1, -found[each], each) if isinstance(each, str) else (0, each, ""),
        )
        shown = self._words.path if field == "file" else self._words.text
        labels = {value: shown(str(value)) for value in values}
        places = {value: place for place, value in enumerate(values)}
        return Facet(field, name, values, found, labels, places)
