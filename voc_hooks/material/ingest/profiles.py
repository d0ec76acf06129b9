"""Store the attributes of one file's rows. Rows that have all the same share a profile."""

from collections.abc import Sequence
from dataclasses import dataclass

from voc_hooks.material.ingest import values
from voc_hooks.material.ingest.columns import Columns
from voc_hooks.material.items import nameless
from voc_hooks.store.material import PROFILES_A_SOURCE, MaterialStore
from voc_hooks.store.records import FIELDS
from voc_hooks.wording import clip

_REMEMBERED = 20_000
_LONGEST_VALUE = 200


@dataclass(frozen=True)
class Attribute:
    index: int  # Of its column.
    name: int
    shown_as: int | None  # Its place among those that a pack shows.
    separator: str  # Between the options that were ticked.


class Profiles:
    def __init__(self, store: MaterialStore, source: int) -> None:
        self._store = store
        self._last = source * PROFILES_A_SOURCE
        self._attributes: list[Attribute] = []
        self._indexes: list[int] = []
        self._known: dict[tuple[str, ...], int | None] = {}
        self._waiting: list[tuple[int, int, object, int | None]] = []

    def begin_table(self, columns: Columns) -> None:
        self.flush()
        own_fields = [
            index for meaning, index in columns.at.items() if columns.name(index).lower() == meaning
        ]
        self._attributes = [
            Attribute(
                index,
                self.name_id(_field_name(columns.options.get(index) or columns.name(index))),
                index if index in columns.shown else None,
                columns.shapes[index].separator,
            )
            for index in (*columns.kept, *columns.unseen)
            if index not in own_fields or columns.name(index).lower() not in FIELDS
        ]
        self._indexes = [attribute.index for attribute in self._attributes]

    def name_id(self, name: str) -> int:
        return self._store.name_id(name)

    def of(self, cells: Sequence[str]) -> int | None:
        own = tuple(map(cells.__getitem__, self._indexes))
        if own not in self._known:
            if len(self._known) > _REMEMBERED:
                self.flush()
            self._known[own] = self._add(own) if any(own) else None
        return self._known[own]

    def flush(self) -> None:
        self._store.add_attributes(self._waiting)
        self._known, self._waiting = {}, []

    def _add(self, cells: tuple[str, ...]) -> int:
        self._last += 1
        for attribute, cell in zip(self._attributes, cells, strict=True):
            for part in filter(
                None,
                map(str.strip, cell.split(attribute.separator)) if attribute.separator else [cell],
            ):
                number = values.number(part)
                value = nameless(clip(part, _LONGEST_VALUE)) if number is None else number
                self._waiting.append((self._last, attribute.name, value, attribute.shown_as))
        return self._last


def _field_name(name: str) -> str:
    """A query's own fields keep their names."""
    return f"{name} (column)" if name.lower() in FIELDS else name
