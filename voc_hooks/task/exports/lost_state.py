"""Write the state again where outputs/ was kept and .claude/ was not."""

import json
import os
from typing import Any

from voc_hooks.store import disk
from voc_hooks.task import versions
from voc_hooks.task.exports import JSON_FILES
from voc_hooks.task.exports.reading import faults_of
from voc_hooks.task.exports.state import STATUS_FIELDS
from voc_hooks.task.project import (
    CONCLUSIONS,
    FORMAT_VERSION,
    GROUPING,
    SAMPLE_UNITS,
    STATE_JSON,
    Project,
)

_ALSO_IN_GROUPING = ("taskName", "rootDir", "language", "groupBy", "corrections")


def state_from_outputs(project: Project) -> None:
    """Write as much of the state as the outputs tell, if there are any."""
    if not os.path.exists(project.path(GROUPING)):
        return
    versions.require_known_format(project, [*JSON_FILES, *versions.findings_files(project)])
    with faults_of(GROUPING):
        grouping = _document(project, GROUPING)
        state = {name: grouping[name] for name in _ALSO_IN_GROUPING}
        summary_paths = {entry["unitId"]: entry["summaryPath"] for entry in grouping["units"]}
    with faults_of(SAMPLE_UNITS):
        layout = _document(project, SAMPLE_UNITS)
        for status, field in STATUS_FIELDS.items():
            state[field] = [unit for unit in _units_with(layout, status) if unit in summary_paths]
        state["revision"] = layout.get("revision", 0)
    with faults_of(CONCLUSIONS):
        state["question"] = _document(project, CONCLUSIONS).get("question")
    state["summaries"] = {}
    for unit_id, path in summary_paths.items():
        if os.path.exists(project.path(path)):
            state["summaries"][unit_id] = path
    state["formatVersion"] = FORMAT_VERSION
    disk.write(project.path(STATE_JSON), json.dumps(state, ensure_ascii=False))


def _document(project: Project, name: str) -> Any:
    return json.loads(disk.read(project.path(name)) or "{}")


def _units_with(layout: dict[str, Any], status: str) -> list[str]:
    return [entry["unitId"] for entry in layout.get("units", []) if entry.get("status") == status]
