"""Turn the findings of format 1, which name refs, into labels on records.

Format 1 gave records no id. So each ref of a saved unit gets a stand-in, with an id below zero,
which holds the ref's labels until the files are read again: see
task_steps/format_2_stand_ins.py.

Format 2 did this in its first command and not as it opened a task, so its files and databases may
still hold such findings.
"""

import json
import sqlite3
import zlib
from collections import defaultdict
from hashlib import blake2b
from typing import Any

from voc_hooks.spans import numbers_in
from voc_hooks.task.project import FINDINGS


def stand_in(unit_id: str, ref: int | str) -> int:
    """The id that stands for all the records of one ref."""
    name = f"{unit_id} {ref}".encode("utf-8", "replace")
    return -int(blake2b(name, digest_size=6).hexdigest(), 16) - 1


def upgrade_material(connection: sqlite3.Connection) -> None:
    """Give format 1's records their stand-ins, so that they count while the folder is missing."""
    connection.create_function("stand_in", 2, stand_in)
    connection.execute("UPDATE records SET id = stand_in(unit, ref) WHERE id IS NULL")


def upgrade_task(connection: sqlite3.Connection) -> None:
    """Cover and label the stand-ins of each unit that still has marks in place of records."""
    query = """
        SELECT unit_id, sequence, marks, layout, root
        FROM codings JOIN units ON units.id = unit_id, task
        WHERE marks != '{}'
    """
    for unit_id, sequence, marks, layout, root in connection.execute(query).fetchall():
        path = _only_file(layout, root) or unit_id
        for ref, mark in json.loads(marks).items():
            covered = (unit_id, stand_in(unit_id, ref), int(ref), mark, path)
            connection.execute("REPLACE INTO covered VALUES (?, ?, ?, ?, ?)", covered)
        _save_labels(connection, unit_id, _save_id(unit_id, sequence))


def upgrade_file(name: str, document: dict[str, Any]) -> None:
    """Do the same in a unit's findings file. It names no file, so the unit's id stands for one."""
    if not name.startswith(f"{FINDINGS}/") or document.get("records") or not document["marks"]:
        return
    unit_id = document["unitId"]
    ids = {ref: f"{stand_in(unit_id, ref):x}" for ref in document["marks"]}
    document["records"] = [{"file": unit_id, "ids": ids}]

    labelled = defaultdict(list)
    for finding in document["findings"]:
        for ref in numbers_in(finding.get("refs", "")):
            labelled[finding["theme"], finding["stance"]].append(f"{stand_in(unit_id, ref):x}")
    labels = []
    for (theme, stance), records in labelled.items():
        labels.append({"theme": theme, "stance": stance, "ids": " ".join(records)})
    if labels:
        save_id = _save_id(unit_id, document["sequence"])
        document["saves"] = [{"at": save_id, "by": "model", "labels": labels}]


def _save_labels(connection: sqlite3.Connection, unit_id: str, save_id: int) -> None:
    query = "SELECT theme, stance, refs FROM findings WHERE unit_id = ?"
    labels = []
    for theme, stance, refs in connection.execute(query, (unit_id,)):
        for ref in numbers_in(refs):
            labels.append((save_id, stand_in(unit_id, ref), theme, stance))
    if labels:
        connection.execute("REPLACE INTO saves VALUES (?, ?, 'model')", (save_id, unit_id))
        connection.executemany("REPLACE INTO labels VALUES (?, ?, ?, ?, 'model')", labels)


def _save_id(unit_id: str, sequence: int) -> int:
    """An id that is the same in every clone, and is below the times that later saves have."""
    return (sequence << 32) + zlib.crc32(unit_id.encode("utf-8", "replace"))


def _only_file(layout: str, root: str) -> str | None:
    """The file that all of a unit's refs are from, if there is only one."""
    entry = json.loads(f"{{{layout}}}")
    paths: set[str] = set(entry["files"])
    for part in entry.get("rows", []) + entry.get("sections", []):
        paths.add(part["file"])
    if len(paths) != 1:
        return None
    return paths.pop().removeprefix(f"{root}/")
