"""Keep the hidden sheets that a task has coded. Earlier formats read them, and today's does not."""

import json
from collections import defaultdict

from voc_hooks.errors import VocError
from voc_hooks.material.corrections import Corrections, sheet_address
from voc_hooks.material.readers.failures import as_unreadable
from voc_hooks.material.readers.workbook import hidden_sheets
from voc_hooks.store.task_rows import COMPLETED, STALE
from voc_hooks.task.active import ActiveTask

_WORKBOOKS = (".xlsx", ".xlsm", ".xltx", ".xls", ".xlsb", ".ods", ".et", ".csv")


def include_coded(task: ActiveTask) -> None:
    """Note each such sheet as if the user had included it."""
    corrections = Corrections.from_json(task.store.listing("corrections"))
    before = len(corrections.included)
    root = task.raw_path("x").removesuffix("x")
    for path, sheets in _coded_sheets(task).items():
        for sheet in _those_hidden(task.project.path(path), sheets):
            corrections.included.add(sheet_address(path.removeprefix(root), sheet))
    if len(corrections.included) > before:
        with task.store:
            task.store.set_listing("corrections", corrections.to_json())


def _coded_sheets(task: ActiveTask) -> dict[str, set[str]]:
    """By file, the sheets that may have labels or a summary."""
    saved = task.labels.codings()
    units = task.store.units()
    # A sample or a draft codes records of units that are themselves untouched.
    has_borrowed = any(unit.kind and unit.id in saved for unit in units)
    sheets = defaultdict(set)
    for unit in units:
        if has_borrowed or unit.id in saved or unit.status in (COMPLETED, STALE):
            for part in json.loads(f"{{{unit.layout}}}").get("rows", []):
                if part.get("sheet") and part["file"].lower().endswith(_WORKBOOKS):
                    sheets[part["file"]].add(part["sheet"])
    return sheets


def _those_hidden(path: str, sheets: set[str]) -> set[str]:
    try:
        with as_unreadable(), open(path, "rb") as file:
            return sheets & hidden_sheets(file)
    except VocError:
        # It is away, or inside an archive. To include a sheet that is not hidden changes nothing.
        return sheets
