"""Where the records are in a JSON value."""

import re
from collections.abc import Iterator, Sequence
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
    r"code|msg|success|status|err|total|count|page|cursor|more|next|prev|token|time|date|version"
    r"|offset|limit|size|^(?:ok|message|meta|metadata)$|_at$|request|trace",
    re.IGNORECASE,
)


@dataclass
class JsonList:
    name: str | None  # Only where a file has several lists.
    items: list[Any]
    title: str = ""


def find_lists(value: Any) -> list[JsonList]:
    """The lists of records that a JSON value holds, however they are wrapped."""
    if isinstance(value, list):
        return [JsonList(None, value)]
    if not isinstance(value, dict):
        return [JsonList(None, [value])]
    records = _from_split_frame(value) or _from_columns(value) or _from_ids(value)
    if records is not None:
        return [JsonList(None, records)]
    inner = {}
    beside = {}
    for key, item in value.items():
        if _holds_records(key, item, len(value)):
            inner[key] = item
        elif item and not _ENVELOPE.search(key):
            beside[key] = item
    if _is_one_record(inner, beside):
        return [JsonList(None, [value])]
    return _inner_lists(inner, beside)


def named_lists(value: Any, names: Sequence[str]) -> list[JsonList]:
    """Those of the lists that the user has named which the value holds."""
    lists = [JsonList(name, list(items_under(value, name))) for name in names]
    return [found for found in lists if found.items]


def items_under(value: Any, path: str) -> Iterator[Any]:
    """The items of every list under a path such as `data.comments`. It may leave out keys."""
    if isinstance(value, list):
        for item in value:
            yield from items_under(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key != path:
                yield from items_under(item, path.removeprefix(f"{key}."))
            elif item and isinstance(item, dict | list):
                for found in find_lists(item):
                    yield from found.items


def _is_one_record(inner: dict[str, Any], beside: dict[str, Any]) -> bool:
    """Whether an object is a record itself, such as a note with its comments, and no wrapping."""
    if not inner or any(isinstance(item, dict | list) for item in beside.values()):
        return True
    has_container = any(key.lower() in _CONTAINERS for key in inner)
    return bool(beside) and not has_container


def _inner_lists(inner: dict[str, Any], beside: dict[str, Any]) -> list[JsonList]:
    """The lists under a wrapping's keys. What stands beside them becomes their title."""
    notes = [f"{key}: {text_of(item)}" for key, item in beside.items()]
    lists = []
    for key, item in inner.items():
        for found in find_lists(item):
            if len(inner) > 1:
                found.name = ".".join(filter(None, [key, found.name]))
            found.title = "\n".join(filter(None, [*notes, found.title]))
            lists.append(found)
    return lists


def _holds_records(key: str, value: object, siblings: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    if key.lower() in _CONTAINERS or siblings == 1:
        return True
    if isinstance(value, list):
        return any(isinstance(item, dict) for item in value)
    return any(_holds_records(name, item, siblings) for name, item in value.items())


def _from_split_frame(value: dict[str, Any]) -> list[Any] | None:
    """The records of what pandas writes as "columns" and "data"."""
    names = value.get("columns")
    rows = value.get("data")
    if not isinstance(names, list) or not isinstance(rows, list):
        return None
    if not all(isinstance(row, list) for row in rows):
        return None
    return [dict(zip(map(str, names), row, strict=True)) for row in rows]


def _from_columns(value: dict[str, Any]) -> list[Any] | None:
    """The records of what pandas writes by default: for each column, its cells by row number."""
    first = next(iter(value.values()), None)
    if not isinstance(first, dict) or not all(key.isdigit() for key in first):
        return None
    if any(isinstance(cell, dict) for cell in first.values()):
        return None
    for column in value.values():
        if not isinstance(column, dict) or column.keys() != first.keys():
            return None
    return [{name: column[row] for name, column in value.items()} for row in first]


def _from_ids(value: dict[str, Any]) -> list[Any] | None:
    """The records of an object whose keys are ids, each with a record or a list of records."""
    if not value or not all(isinstance(item, dict | list) for item in value.values()):
        return None
    groups = {key: item if isinstance(item, list) else [item] for key, item in value.items()}
    items = [item for group in groups.values() for item in group]
    has_ids = all(any(map(str.isdigit, key)) for key in groups)
    if not has_ids and not (len(groups) > 1 and _are_alike(items)):
        return None
    id_column = _free_name(items)
    records = []
    for key, group in groups.items():
        for item in group:
            fields = item if isinstance(item, dict) else {"": item}
            records.append({id_column: key, **fields})
    return records


def _are_alike(items: list[Any]) -> bool:
    """Whether they are several objects, each sharing two thirds of its keys with the first."""
    if len(items) < 2 or not all(isinstance(item, dict) for item in items):
        return False
    first = items[0].keys()
    return all(len(item.keys() & first) * 3 >= len(item.keys() | first) * 2 for item in items)


def _free_name(items: list[Any]) -> str:
    """A name for the column of ids that no record uses already."""
    for name in ("id", "key"):
        if not any(isinstance(item, dict) and name in item for item in items):
            return name
    return "#key"
