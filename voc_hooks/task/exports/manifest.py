"""file-manifest.json and grouping.json, which say what the material is and how it was last grouped."""

import json
import os
from contextlib import suppress

from voc_hooks.errors import VocError
from voc_hooks.guard.paths import fold
from voc_hooks.store.task_rows import PENDING, File, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_file, json_list, unit_layout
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
    task, store, statuses = reading.task, reading.task.store, reading.statuses
    prefix, known = (
        "" if task.row.root == "." else f"{task.row.root}/",
        {unit.id: unit for unit in store.units()},
    )
    with reading.opened(
        GROUPING if os.path.exists(task.project.path(GROUPING)) else SAMPLE_UNITS
    ) as grouping:
        entries = {entry["unitId"]: entry for entry in grouping.get("units", [])}
        for unit_id in statuses:  # Where outputs/ was not copied.
            entries.setdefault(
                unit_id, json.loads(f"{{{known[unit_id].layout}}}") if unit_id in known else {}
            )
        units = [
            _unit(unit_id, position, statuses.get(unit_id, PENDING), entry, prefix)
            for position, (unit_id, entry) in enumerate(entries.items())
        ]
        for name in filter(grouping.__contains__, ("unassigned", "batches")):
            store.set_listing(name, json_list(map(to_json, grouping[name])))
    files: list[File] = []
    with (
        suppress(VocError),
        reading.opened(MANIFEST) as manifest,
    ):  # The next command makes it again.
        files = [
            _file(entry, prefix) for entry in manifest.get("files", []) if "container" not in entry
        ]
        store.set_listing("manifest", json_list(map(to_json, manifest.get("files", []))))
    reading.replaced_units = known
    store.replace_layout(units, files)


def grouping_json(task: ActiveTask) -> str:
    """Our own record of the units, which no edit of sample-units.json touches."""
    row, store = task.row, task.store
    units = (
        f'{{\n      "unitId": {to_json(unit_id)},\n{layout}\n    }}'
        for unit_id, _, layout in store.unit_layouts()
    )
    facts = {
        "taskName": row.name,
        "rootDir": row.root,
        "language": row.language,
        "groupBy": row.group_by,
    }
    fields = {name: to_json(value) for name, value in facts.items()} | {"units": json_list(units)}
    return json_file(
        task,
        fields | {name: store.listing(name) for name in ("unassigned", "corrections", "batches")},
    )


def _unit(unit_id: str, position: int, status: str, entry: Json, prefix: str) -> Unit:
    fields = {name: value for name, value in entry.items() if name not in ("unitId", "status")}
    return Unit(
        id=unit_id,
        position=position,
        status=status,
        summary_name=os.path.basename(entry.get("summaryPath", "")) or f"{file_name(unit_id)}.md",
        folder=(entry.get("folder") or "").removeprefix(prefix) or None,
        tokens=entry.get("estimatedTokens", 0),
        pages=entry.get("pageCount", 0),
        needs_pack=True,
        kind=entry.get("extract", {}).get("kind", ""),
        fingerprint=entry.get("fingerprint", ""),
        layout=unit_layout(fields or {"files": []}),
    )


def _file(entry: Json, prefix: str) -> File:
    path = entry["path"].removeprefix(prefix)
    return File(
        path=path, folded=fold(path), unit_id=entry.get("unitId"), role=entry.get("role", "shared")
    )
