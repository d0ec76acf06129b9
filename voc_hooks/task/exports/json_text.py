"""Lay out a public JSON file, from values that are JSON already: SQLite builds the long ones far faster than Python."""

from __future__ import annotations

from voc_hooks import fastjson
from voc_hooks.task.project import FORMAT_VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from voc_hooks.fastjson import Json
    from voc_hooks.task.active import ActiveTask


def json_file(task: ActiveTask, fields: dict[str, str]) -> str:
    fields = {"formatVersion": str(FORMAT_VERSION), "revision": str(task.row.revision), **fields}
    return "{\n" + ",\n".join(f'  "{name}": {value}' for name, value in fields.items()) + "\n}\n"


def json_list(items: Iterable[str], indent: int = 2) -> str:
    """One item to a line, so that a person can edit the list and git can compare it."""
    margin = "\n" + " " * indent
    body = f",{margin}  ".join(items)
    return f"[{margin}  {body}{margin}]" if body else "[]"


def unit_layout(fields: Json) -> str:
    return ",\n".join(
        f'      "{name}": '
        + (
            json_list(map(fastjson.dumps, value), 6)
            if isinstance(value, list)
            else fastjson.dumps(value)
        )
        for name, value in fields.items()
    )
