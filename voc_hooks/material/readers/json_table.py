"""JSON records as a table, and the lists of records inside them as further tables."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from voc_hooks.material.readers import limits
from voc_hooks.material.readers.cells import clean, clean_row, text_of
from voc_hooks.material.readers.parts import PARENT_ROW, Table
from voc_hooks.material.readers.spool import Spool

_SENTENCE = re.compile(r"[，。！？]|[\u4e00-\u9fff]{9}|\w \w+ \w")
_RUN = "text"  # Chat apps keep a formatted message as runs, each with its words under this key.


class JsonTable:
    """Gathers records into a table with a column for each field that any of them has."""

    def __init__(
        self, sheet: str | None, parent: "JsonTable | None" = None, title: str = ""
    ) -> None:
        self._sheet = sheet
        self._parent = parent
        self._title = title
        self._columns = {PARENT_ROW: 0} if parent else {}
        self._plain_keys: list[str] = []
        self._spool = Spool()
        self._nested: dict[str, JsonTable] = {}
        self._count = 0

    def add(self, number: int, record: Any, parent_row: int | None = None) -> None:
        if not isinstance(record, dict):
            record = {"": record}
        # Nearly every row of an export has the keys of the one before, and nothing nested.
        if list(record) == self._plain_keys:
            cells = _flat_cells(record.values())
            if cells is not None:
                if any(cells):
                    self._spool.add(number, cells)
                return
            self._plain_keys = []
        self._add_flattened(number, record, parent_row)

    def add_next(self, record: Any, parent_row: int | None = None) -> None:
        """Add a record that has no number of its own in the file."""
        self._count += 1
        self.add(self._count, record, parent_row)

    def _add_flattened(self, number: int, record: dict[str, Any], parent_row: int | None) -> None:
        flat: dict[str, str] = {}
        has_nested = self._flatten(record, "", flat, number)
        for name in flat:
            self._columns.setdefault(name, len(self._columns))
        limits.check_columns(len(self._columns) + len(self._nested))
        if not self._plain_keys and list(record) == list(self._columns):
            self._plain_keys = list(record)
        if has_nested or any(flat.values()):
            flat[PARENT_ROW] = str(parent_row or "")
            self._spool.add(number, [flat.get(name, "") for name in self._columns])

    def _flatten(
        self, record: dict[str, Any], prefix: str, flat: dict[str, str], number: int
    ) -> bool:
        """Put the record's cells into `flat`, and say whether it gave a nested table any row."""
        has_nested = False
        for key, value in record.items():
            name = prefix + key.strip()
            if isinstance(value, dict):
                has_nested |= self._flatten(value, name + ".", flat, number)
            elif not isinstance(value, list):
                flat[name] = text_of(value)
            elif key == _RUN and _is_in_runs(value):
                flat[name] = clean(_text_in(value))
            elif any(isinstance(item, dict) for item in _leaves(value)):
                if not _repeats_text(value, record):
                    self._nest(name or "items", value, number)
                    has_nested = True
            elif value:
                flat[name] = _joined(list(filter(None, map(text_of, _leaves(value)))))
        return has_nested

    def _nest(self, name: str, items: list[Any], number: int) -> None:
        """Add a list of records to the nested table of this name."""
        if name not in self._nested:
            self._nested[name] = JsonTable(f"{self._sheet}.{name}" if self._sheet else name, self)
        nested = self._nested[name]
        for item in _leaves(items):
            nested.add_next(item, number)

    def tables(self) -> Iterator[Table]:
        """This table, and then those nested in it."""
        if not len(self._spool):
            return
        header = list(self._columns) or [""]
        yield Table(
            self._sheet,
            header,
            rows=self._spool.rows(len(header)),
            title=self._title,
            is_nested=self._parent is not None,
            parent_sheet=self._parent._sheet if self._parent else None,
            nested=list(self._nested),
        )
        for nested in self._nested.values():
            yield from nested.tables()


def _is_in_runs(items: list[Any]) -> bool:
    """Whether a list is one formatted text, cut into runs."""
    return any(isinstance(item, dict) and "type" in item and _RUN in item for item in items)


def _text_in(value: Any) -> str:
    """The runs, at any depth, as one text."""
    if isinstance(value, list):
        return "".join(map(_text_in, value))
    if isinstance(value, dict):
        runs = [item for key, item in value.items() if key == _RUN or isinstance(item, list)]
        return _text_in(runs)
    return value if isinstance(value, str) else ""


def _repeats_text(items: list[Any], record: dict[str, Any]) -> bool:
    """Whether the items are only the record's own text again, as runs."""
    is_typed = all(isinstance(item, dict) and "type" in item for item in items)
    return is_typed and bool(record.get(_RUN)) and _text_in(items) == _text_in(record[_RUN])


def _joined(texts: list[str]) -> str:
    """A list's items in one cell: sentences a line each, and anything else with commas."""
    if any(map(_SENTENCE.search, texts)):
        return "\n".join(texts)
    return ", ".join(texts)


def _flat_cells(values: Collection[Any]) -> list[str] | None:
    """The values as cells, or None if there is a list or an object among them."""
    try:
        return clean_row(values)
    except TypeError:  # Not all are texts, though whole numbers are read as texts.
        kinds = set(map(type, values))
    if dict in kinds or list in kinds:
        return None
    return list(map(text_of, values))


def _leaves(items: list[Any]) -> Iterator[Any]:
    """The items of a list, and of the lists in it."""
    for item in items:
        if isinstance(item, list):
            yield from _leaves(item)
        else:
            yield item
