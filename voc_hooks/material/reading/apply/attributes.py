"""Store the attributes of one file's rows. Rows whose attributes are all equal share one set."""

from collections.abc import Sequence
from dataclasses import dataclass

from voc_hooks.material.nameless import nameless
from voc_hooks.material.reading import values
from voc_hooks.material.reading.columns import Columns
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.sources import ATTRIBUTE_SETS_A_SOURCE
from voc_hooks.store.subject_column import SUBJECT_PLACE
from voc_hooks.wording import clip

# These bounds are counted in cells, so that a wide table needs no more memory than a narrow one.
_REMEMBERED_CELLS = 100_000
_LONGEST_VALUE = 200
_HALF_WIDTH = str.maketrans("０１２３４５６７８９．－", "0123456789.-")

Value = str | float


@dataclass
class _Attribute:
    """One column of attributes."""

    name: int  # The id of its name.
    shown_as: int | None  # Its place among those that a pack shows.
    separator: str  # Between the options that were ticked.
    is_held_back: bool

    def values_in(self, cell: str) -> list[Value]:
        parts = [cell]
        if self.separator:
            parts = [part.strip() for part in cell.split(self.separator)]
        return [_value(part) for part in parts if part]


class AttributeSets:
    """Numbers the sets of attributes in one source, and stores them in batches."""

    def __init__(self, store: MaterialStore, source: int) -> None:
        self._store = store
        self._last_number = source * ATTRIBUTE_SETS_A_SOURCE
        self._attributes: list[_Attribute] = []
        self._indexes: list[int] = []
        self._layout = ""
        # The number of each set that is still to be stored, by its cells.
        self._waiting: dict[tuple[str, ...], int] = {}

    def begin_table(self, columns: Columns, layout: str) -> None:
        """Take the attributes of the rows that follow from these columns."""
        self.flush()
        self._layout = layout
        self._indexes = columns.stored
        self._attributes = []
        for index in self._indexes:
            name = self._store.attribute_id(columns.attribute_name(index))
            shown_as = index if index in columns.shown else None
            if index == columns.at.get("subject"):
                shown_as = SUBJECT_PLACE
            separator = columns.shapes[index].separator
            is_held_back = index in columns.held_back
            self._attributes.append(_Attribute(name, shown_as, separator, is_held_back))

    def add_question(self, question: str) -> None:
        """Store a question's name now, so that packs show the questions in the table's order."""
        self._store.name_id(question)

    def number_of(self, cells: Sequence[str]) -> int | None:
        """The number of the set of attributes that a row has, or None where it has none."""
        own = tuple(map(cells.__getitem__, self._indexes))
        number = self._waiting.get(own)
        if number is not None or not any(own):
            return number
        if len(self._waiting) * len(own) > _REMEMBERED_CELLS:
            self.flush()
        self._last_number += 1
        self._waiting[own] = self._last_number
        return self._last_number

    def flush(self) -> None:
        """Store the sets that are waiting. Those that a pack shows go in column by column."""
        unshown = []
        for position, attribute in enumerate(self._attributes):
            if attribute.is_held_back or attribute.shown_as is None:
                unshown.append((position, attribute))
            else:
                self._store_columns([(position, attribute)], shown_as=attribute.shown_as)
        # A B-tree fills far faster in order. Where two columns have one name and one value, the
        # one that is held back comes last, and so replaces the other.
        unshown.sort(key=lambda column: (column[1].name, column[1].is_held_back))
        self._store_columns(unshown)
        self._waiting = {}

    def _store_columns(
        self, attributes: list[tuple[int, _Attribute]], shown_as: int | None = None
    ) -> None:
        """Store some attributes of each waiting set. They are given by their position in a set."""
        columns = []
        for position, attribute in attributes:
            # Most cells come again, so each distinct one is read once.
            distinct = {cells[position] for cells in self._waiting}
            values_of = {cell: attribute.values_in(cell) for cell in distinct}
            layout = self._layout if attribute.is_held_back else None
            columns.append((position, attribute.name, layout, values_of))
        numbers = []
        names = []
        found = []
        held_by = []
        for cells, number in self._waiting.items():
            for position, name, layout, values_of in columns:
                for value in values_of[cells[position]]:
                    numbers.append(number)
                    names.append(name)
                    found.append(value)
                    held_by.append(layout)
        self._store.add_attributes(numbers, names, found, shown_as, held_by)


def _value(cell: str) -> Value:
    number = values.number(cell.translate(_HALF_WIDTH))
    if number is not None:
        return number
    return nameless(clip(cell, _LONGEST_VALUE))
