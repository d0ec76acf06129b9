"""sample-units.json, which the user may edit."""

from __future__ import annotations

import zlib

from voc_hooks import fastjson
from voc_hooks.task.exports.json_text import json_file, json_list, unit_entry
from voc_hooks.task.exports.writing import write_plain
from voc_hooks.task.project import SAMPLE_UNITS, SUMMARIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.task.active import ActiveTask
    from voc_hooks.task.exports.reading import Reading

_CHECKSUM = b'"checksum": "'


def write(task: ActiveTask) -> bool:
    """Write the file, unless the user has edited it. Then it waits until the edit is taken in."""
    task.store.list_summaries(SUMMARIES)
    data = _text(task).encode("utf-8", "replace")
    if hand_edit(task) is not None:
        return False
    write_plain(task, SAMPLE_UNITS, data.replace(_CHECKSUM, _CHECKSUM + _checksum_of(data), 1))
    task.row.units_checksum = None
    task.store.put(task.row)
    return True


def read(reading: Reading) -> None:
    """An edit of it needs the material, so the next command takes that in."""


def hand_edit(task: ActiveTask) -> bytes | None:
    """The bytes of sample-units.json, where they hold an edit that has not been taken in.

    The file carries its own checksum, so that this holds after a kill and in a clone.
    """
    try:
        with open(task.project.path(SAMPLE_UNITS), "rb") as file:
            data = file.read()
    except FileNotFoundError:
        return None
    head, field, rest = data.replace(b"\r\n", b"\n").partition(_CHECKSUM)
    stated = rest[:8]
    if stated == _checksum_of(head + field + rest[8:]):
        return None
    if task.row.units_checksum == zlib.crc32(data):
        return None  # It has been taken in, and the file has yet to be written again.
    return data


def _text(task: ActiveTask) -> str:
    """The file with its checksum left empty."""
    entries = []
    for unit_id, status, layout in task.store.unit_layouts():
        head = f'      "unitId": {fastjson.dumps(unit_id)},\n      "status": "{status}"'
        entries.append(unit_entry(head, layout))
    fields = {
        "checksum": '""',
        "units": json_list(entries),
        "unassigned": task.store.listing("unassigned"),
    }
    return json_file(task, fields)


def _checksum_of(data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data)
