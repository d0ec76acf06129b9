"""file-manifest.json and grouping.json: what the material is, and how it was last grouped."""

import json
import os
from contextlib import suppress

from voc_hooks.errors import VocError
from voc_hooks.guard.paths import fold
from voc_hooks.store.task_rows import PENDING, File, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_file, json_list, unit_entry, unit_layout
from voc_hooks.task.exports.reading import Json, Reading
from voc_hooks.task.exports.writing import write_known
from voc_hooks.task.naming import file_name
from voc_hooks.task.project import GROUPING, MANIFEST, SAMPLE_UNITS
from voc_hooks.to_json import to_json


def write(task: ActiveTask) -> bool:
    write_known(task, MANIFEST, json_file(task, {"files": task.store.listing("manifest")}))
    write_known(task, GROUPING, grouping_json(task))
    return True


def read(reading: Reading) -> None:
    """Replace the database's units and files by those that the two files list."""
    store = reading.task.store
    reading.replaced_units = {unit.id: unit for unit in store.units()}
    units = _read_units(reading)
    files: list[File] = []
    with suppress(VocError):  # The next command makes a damaged manifest again.
        files = _read_files(reading)
    store.replace_layout(units, files)


def grouping_json(task: ActiveTask) -> str:
    """Our own record of the units, which no edit of sample-units.json touches."""
    entries = []
    for unit_id, _, layout in task.store.unit_layouts():
        entries.append(unit_entry(f'      "unitId": {to_json(unit_id)}', layout))
    fields = {
        "taskName": to_json(task.row.name),
        "rootDir": to_json(task.row.root),
        "language": to_json(task.row.language),
        "groupBy": to_json(task.row.group_by),
        "units": json_list(entries),
        "unassigned": task.store.listing("unassigned"),
        "corrections": task.store.listing("corrections"),
        "batches": task.store.listing("batches"),
        "aliases": task.store.listing("aliases"),
    }
    return json_file(task, fields)


def _read_units(reading: Reading) -> list[Unit]:
    """Make the units of grouping.json, or else of sample-units.json, and of the state.

    It also stores the file's lists of batches, of aliases and of what is unassigned.
    """
    task = reading.task
    source = GROUPING if os.path.exists(task.project.path(GROUPING)) else SAMPLE_UNITS
    with reading.opened(source) as grouping:
        entries = {entry["unitId"]: entry for entry in grouping.get("units", [])}
        for unit_id in reading.statuses:
            if unit_id not in entries:  # The state was copied, and outputs/ was not.
                entries[unit_id] = _known_entry(reading, unit_id)
        units = []
        for position, (unit_id, entry) in enumerate(entries.items()):
            unit = _unit(task, unit_id, entry)
            unit.position = position
            unit.status = reading.statuses.get(unit_id, PENDING)
            units.append(unit)
        for name in ("unassigned", "batches", "aliases"):
            if name in grouping:
                task.store.set_listing(name, json_list(map(to_json, grouping[name])))
    return units


def _known_entry(reading: Reading, unit_id: str) -> Json:
    """A unit's entry as the database had it, or an empty one."""
    unit = reading.replaced_units.get(unit_id)
    if unit is None:
        return {}
    entry: Json = json.loads(unit_entry(unit.layout))
    return entry


def _unit(task: ActiveTask, unit_id: str, entry: Json) -> Unit:
    fields = {name: value for name, value in entry.items() if name not in ("unitId", "status")}
    summary_name = os.path.basename(entry.get("summaryPath", ""))
    folder = _within_root(task, entry.get("folder") or "")
    return Unit(
        id=unit_id,
        summary_name=summary_name or f"{file_name(unit_id)}.md",
        folder=folder or None,
        tokens=entry.get("estimatedTokens", 0),
        pages=entry.get("pageCount", 0),
        needs_pack=True,
        kind=entry.get("extract", {}).get("kind", ""),
        fingerprint=entry.get("fingerprint", ""),
        layout=unit_layout(fields or {"files": []}),
    )


def _read_files(reading: Reading) -> list[File]:
    """Make the rows by which the guard knows each file, and store the manifest's listing."""
    task = reading.task
    files = []
    with reading.opened(MANIFEST) as manifest:
        entries = manifest.get("files", [])
        for entry in entries:
            if "container" in entry:  # It is inside another file, so the guard never meets it.
                continue
            path = _within_root(task, entry["path"])
            role = entry.get("role", "shared")
            files.append(File(path=path, folded=fold(path), unit_id=entry.get("unitId"), role=role))
        task.store.set_listing("manifest", json_list(map(to_json, entries)))
    return files


def _within_root(task: ActiveTask, path: str) -> str:
    """Turn a path from the project into one from the task's folder."""
    return path.removeprefix(task.raw_path(""))
