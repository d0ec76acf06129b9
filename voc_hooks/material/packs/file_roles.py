"""The role of each file, which tells the guard who may Read it."""

import os
from collections.abc import Iterator

from voc_hooks.guard.gate import is_small_text
from voc_hooks.guard.paths import fold
from voc_hooks.material.layout import Layout, PlacedFile
from voc_hooks.material.readers.failures import NO_ONES_WORDS
from voc_hooks.store import task_rows

_PLAIN_TABLES = (".csv", ".tsv", ".json", ".jsonl")


def roles_of(layout: Layout, folder: str) -> dict[PlacedFile, str]:
    """The role of every file of a layout. `folder` is where the material lies."""
    feeding_units = {file for unit in layout.units.values() for file, _ in unit.slices}
    roles = {}
    for file in layout.files:
        if file.unit:
            roles[file] = _role_in_unit(file)
        elif file not in feeding_units and _may_be_open(file, folder):
            roles[file] = "open"
        else:
            roles[file] = "shared"
    return roles


def guarded_files(file: PlacedFile, role: str) -> Iterator[task_rows.File]:
    """The guard's rows for a file, and for the copies that are read in its place."""
    disk = file.source.disk
    yield task_rows.File(path=disk, folded=fold(disk), unit_id=file.unit, role=role)
    if role != "original":
        return
    for view in file.views:
        yield task_rows.File(
            path=view, folded=fold(view), unit_id=file.unit, role="image", origin=disk
        )


def is_plain_text(file: PlacedFile) -> bool:
    """Whether Read can show the file. A conversation is not shown, since it names its speakers."""
    if file.source.disk != file.path or "isTalk" in file.facts:
        return False
    return file.type in ("text", "code") or file.path.lower().endswith(_PLAIN_TABLES)


def _role_in_unit(file: PlacedFile) -> str:
    if not file.is_read:
        return "unit"
    if "image" in file.facts:
        return "original" if file.facts["image"]["views"] else "image"
    if is_plain_text(file):
        return "text"
    return "unit"


def _may_be_open(file: PlacedFile, folder: str) -> bool:
    """Whether it is a small text of the user's own, such as a brief."""
    if file.source.disk != file.path or not file.source.digest:
        return False
    if "isTalk" in file.facts or file.reason == NO_ONES_WORDS:
        return False
    return file.disposition != "duplicate" and is_small_text(os.path.join(folder, file.path))
