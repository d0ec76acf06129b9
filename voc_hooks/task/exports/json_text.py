"""Lay out a public JSON file from values that are JSON already.

SQLite builds the long ones far faster than Python does.
"""

from __future__ import annotations

from voc_hooks import fastjson
from voc_hooks.task.project import FORMAT_VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from voc_hooks.fastjson import Json
    from voc_hooks.task.active import ActiveTask


def json_file(task: ActiveTask, fields: dict[str, str]) -> str:
    """A file with these fields, after the format and the task's revision."""
    fields = {"formatVersion": str(FORMAT_VERSION), "revision": str(task.row.revision), **fields}
    body = ",\n".join(f'  "{name}": {value}' for name, value in fields.items())
    return f"{{\n{body}\n}}\n"


def json_list(items: Iterable[str], indent: int = 2) -> str:
    """One item to a line, so that a person can edit the list and git can compare it."""
    margin = "\n" + " " * indent
    body = f",{margin}  ".join(items)
    if not body:
        return "[]"
    return f"[{margin}  {body}{margin}]"


def unit_layout(fields: Json) -> str:
    """A unit's fields as the lines of its entry in sample-units.json, without the braces."""
    return ",\n".join(f'      "{name}": {_unit_field(value)}' for name, value in fields.items())


def _unit_field(value: object) -> str:
    if isinstance(value, list):
        return json_list(map(fastjson.dumps, value), indent=6)
    return fastjson.dumps(value)


def unit_entry(*lines: str) -> str:
    """A unit's entry, from what `unit_layout` has made."""
    body = ",\n".join(lines)
    return f"{{\n{body}\n    }}"
