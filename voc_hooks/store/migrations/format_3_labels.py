"""What format 2 did not keep about splits and reviews, as far as it can still be told."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from voc_hooks.store.task_rows import RECODE
from voc_hooks.task.project import CHANGES, FINDINGS

if TYPE_CHECKING:
    from voc_hooks.task.active import ActiveTask


def add_empty_fields(name: str, document: dict[str, Any]) -> None:
    """Give an older file the fields that format 3 added, with nothing in them."""
    if name == CHANGES:
        document.setdefault("workbooks", {})
    elif name.startswith(FINDINGS):
        for entry in document.get("records", []):
            entry.setdefault("places", {})


def name_parts(task: ActiveTask) -> None:
    """Find the parts of each theme that was split, in the units that recoded it."""
    retired = [theme for theme in task.labels.themes() if theme.is_retired and theme.parts == "[]"]
    if not retired:
        return
    units = [unit for unit in task.store.extracts() if unit.kind == RECODE]
    recodes = [json.loads(f"{{{unit.layout}}}")["extract"] for unit in units]
    recodes.sort(key=lambda recode: recode["change"])
    with task:
        for theme in retired:
            for recode in recodes:
                parts = recode["into"]
                if theme.name in recode["themes"] and parts and theme.name not in parts:
                    theme.parts = json.dumps(parts, ensure_ascii=False)
            task.labels.put_theme(theme)
        task.store.outdate("themes")


def keep_workbook_rows(task: ActiveTask) -> None:
    """Format 2 kept one row for each reviewed record. Together they are its one workbook."""
    reviews = json.loads(task.store.listing("reviews", "{}"))
    if not reviews or json.loads(task.store.listing("workbooks", "{}")):
        return
    rows = {record: review["labels"] for record, review in reviews.items()}
    with task:
        task.store.set_listing("workbooks", json.dumps({"drawn-0": rows}, ensure_ascii=False))
        task.store.outdate("changes")
