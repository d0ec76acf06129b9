"""Where the records are in a JSON value."""

import re
from dataclasses import dataclass
from typing import Any

from voc_hooks.material.readers.cells import text_of

_CONTAINERS = {
    "data",
    "items",
    "list",
    "result",
    "results",
    "records",
    "rows",
    "response",
    "value",
    "数据",
}
_ENVELOPE = re.compile(
    r"code|msg|success|status|err|total|count|page|cursor|more|next|prev|token|time|date|version|offset|limit|size"
    r"|^(?:ok|message|meta|metadata)$|_at$|request|trace",
    re.IGNORECASE,
)


@dataclass
class RecordList:
    name: str | None  # Only where a file has several lists.
    items: list[Any]
    title: str = ""


def find_lists(value: Any) -> list[RecordList]:
    if not isinstance(value, dict):
        return [RecordList(None, value if isinstance(value, list) else [value])]
    if (records := _transposed(value) or _keyed(value)) is not None:
        return [RecordList(None, records)]
    inner = {key: item for key, item in value.items() if _holds_records(key, item, len(value))}
    beside = {
        key: item
        for key, item in value.items()
        if key not in inner and not _ENVELOPE.search(key) and item
    }
    is_record = any(isinstance(item, dict | list) for item in beside.values()) or (
        beside and not any(key.lower() in _CONTAINERS for key in inner)
    )
    if not inner or is_record:  # Such as a note with its comments, which become a nested table.
        return [RecordList(None, [value])]
    notes = [f"{key}: {text_of(item)}" for key, item in beside.items()]
    lists = []
    for key, item in inner.items():
        for found in find_lists(item):
            name = ".".join(filter(None, (key, found.name))) if len(inner) > 1 else found.name
            lists.append(
                RecordList(name, found.items, "\n".join(filter(None, (*notes, found.title))))
            )
    return lists


def _holds_records(key: str, value: object, siblings: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    if key.lower() in _CONTAINERS or siblings == 1:
        return True
    if isinstance(value, list):
        return any(isinstance(item, dict) for item in value)
    return any(_holds_records(name, item, siblings) for name, item in value.items())


def _transposed(value: dict[str, Any]) -> list[Any] | None:
    """What pandas writes: by default a map from row number to cell for each column, or else "columns" and "data"."""
    names, rows = value.get("columns"), value.get("data")
    if (
        isinstance(names, list)
        and isinstance(rows, list)
        and all(isinstance(row, list) for row in rows)
    ):
        return [dict(zip(map(str, names), row, strict=True)) for row in rows]
    first = next(iter(value.values()), None)
    if not isinstance(first, dict) or not all(key.isdigit() for key in first):
        return None
    if any(isinstance(cell, dict) for cell in first.values()):
        return None
    if not all(
        isinstance(column, dict) and column.keys() == first.keys() for column in value.values()
    ):
        return None
    return [{name: column[row] for name, column in value.items()} for row in first]


def _keyed(value: dict[str, Any]) -> list[Any] | None:
    """An object whose keys are ids, each with a record or a list of records."""
    if not value or not all(isinstance(item, dict | list) for item in value.values()):
        return None
    pairs = [
        (key, each)
        for key, item in value.items()
        for each in (item if isinstance(item, list) else [item])
    ]
    shapes = [each.keys() for _, each in pairs if isinstance(each, dict)]
    has_ids = all(any(map(str.isdigit, key)) for key in value)
    are_alike = (
        len(value) > 1
        and len(shapes) == len(pairs) > 1
        and all(len(shape & shapes[0]) * 3 >= len(shape | shapes[0]) * 2 for shape in shapes)
    )
    if not has_ids and not are_alike:
        return None
    name = next(
        (name for name in ("id", "key") if all(name not in each for each in shapes)), "#key"
    )
    return [{name: key, **(each if isinstance(each, dict) else {"": each})} for key, each in pairs]
