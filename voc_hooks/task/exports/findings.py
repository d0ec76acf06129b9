"""A unit's findings, the records that it had, and the history of their labels."""

import os
from collections import defaultdict

from voc_hooks.store.task_rows import (
    FINISHED,
    RESERVED,
    Coding,
    Covered,
    Finding,
    Save,
    Theme,
    Unit,
)
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_file, json_list
from voc_hooks.task.exports.reading import Json, Reading
from voc_hooks.task.exports.writing import keep, write_known
from voc_hooks.task.project import FINDINGS
from voc_hooks.to_json import to_json

Labels = dict[int, frozenset[tuple[str, str]]]

_FINDING = {
    "theme": "theme",
    "stance": "stance",
    "refs": "refs",
    "quote": "quote",
    "picture": "picture",
    "rest": "is_rest",
}


def write(task: ActiveTask, unit_id: str) -> bool:
    if (unit := task.store.unit(unit_id)) and (text := _text(task, unit)):
        write_known(task, findings_path(unit), text)
    return True


def read(reading: Reading) -> None:
    task, listed = reading.task, {unit.id for unit in reading.task.store.units()}
    for unit in reading.units():
        with reading.opened(findings_path(unit)) as saved:
            _read_unit(reading, unit, saved if unit.id in listed else {})
    known = {theme.name.casefold() for theme in task.labels.themes()} | set(RESERVED)
    for (
        name,
        _,
    ) in task.labels.theme_uses():  # A merge in git may have kept only one side's themes.json.
        if name.casefold() not in known:
            task.store.put(Theme(name=name, definition="", since=0))
    task.labels.list_gaps()


def findings_path(unit: Unit) -> str:
    return f"{FINDINGS}/{unit.summary_name.removesuffix('.md')}.json"


def _text(task: ActiveTask, unit: Unit) -> str | None:
    if (coding := task.labels.coding(unit.id)) is None:
        return None
    findings, covered = task.labels.findings(unit.id), task.labels.covered(unit.id)
    records: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for each in covered:
        records[each.path][each.ref].append(each.record)
    fields = {
        "unitId": unit.id,
        "status": unit.status,
        "sequence": coding.sequence,
        "final": bool(coding.is_final),
    }
    lists = {
        "findings": [_finding_entry(each) for each in findings if not each.is_replaced],
        "replaced": [_finding_entry(each) for each in findings if each.is_replaced],
        "records": [
            {"file": path, "ids": {ref: _ids(ids) for ref, ids in refs.items()}}
            for path, refs in records.items()
        ],
        "saves": [_save_entry(save, labels) for save, labels in task.labels.history(unit.id)],
    }
    return json_file(
        task,
        {name: to_json(value) for name, value in (fields | {"pictures": coding.pictures}).items()}
        | {name: json_list(map(to_json, entries)) for name, entries in lists.items()}
        | {"unread": coding.unread or "null"}
        | {"marks": to_json({each.ref: each.mark for each in covered})},
    )


def _finding_entry(finding: Finding) -> Json:
    entry = {
        name: value for name, column in _FINDING.items() if (value := getattr(finding, column))
    }
    return entry | {"quoted": _ids([finding.record])} if finding.record else entry


def _save_entry(save: Save, labels: Labels) -> Json:
    records = defaultdict(list)
    for record, own in labels.items():
        for label in own:
            records[label].append(record)
    entries = [
        {"theme": theme, "stance": stance, "ids": _ids(ids)}
        for (theme, stance), ids in sorted(records.items())
    ]
    return {"at": save.id, "by": save.maker, "labels": entries}


def _ids(records: list[int]) -> str:
    return " ".join(f"{record:015x}" for record in records)


def _read_unit(reading: Reading, unit: Unit, saved: Json) -> None:
    task = reading.task
    if unit.id in reading.saved and not saved:  # Only the file is lost.
        task.store.outdate(f"findings:{unit.id}")
        return
    if "status" in saved:  # After a merge in git, the state may not know of it.
        reading.saved.add(unit.id)
        is_news = saved["status"] in FINISHED and unit.status not in FINISHED
        if is_news and os.path.exists(task.project.path(task.summary_path(unit))):
            task.store.set_status(unit.id, saved["status"])
            task.store.outdate("state", "units")
    theirs = {save["at"] for save in saved.get("saves", [])}
    if any(save.id not in theirs for save, _ in task.labels.history(unit.id)):
        keep(task, findings_path(unit), _text(task, unit) or "")
        reading.overruled.add(unit.id)
    task.labels.forget_unit(unit.id)
    if unit.id in reading.saved:
        _restore(task, unit.id, saved)
    if reading.statuses.get(unit.id) in FINISHED or unit.id not in reading.statuses:
        task.store.release(unit.id)


def _restore(task: ActiveTask, unit_id: str, saved: Json) -> None:
    coding = Coding(unit_id=unit_id, sequence=saved["sequence"], is_final=saved["final"])
    coding.pictures, coding.unread = (
        saved.get("pictures", ""),
        saved["unread"] and to_json(saved["unread"]),
    )
    task.store.put(coding)
    for name in ("replaced", "findings"):
        for entry in saved.get(name, []):
            columns = {column: entry[field] for field, column in _FINDING.items() if field in entry}
            columns["record"] = int(entry.get("quoted", "0"), 16) or None
            task.store.put(Finding(unit_id=unit_id, is_replaced=name == "replaced", **columns))
    task.labels.cover(
        Covered(
            unit_id=unit_id,
            record=int(record, 16),
            ref=int(ref),
            mark=saved["marks"][ref],
            path=entry["file"],
        )
        for entry in saved.get("records", [])
        for ref, ids in entry["ids"].items()
        for record in ids.split()
    )
    for save in saved.get("saves", []):
        labels: Labels = defaultdict(frozenset)
        for entry in save["labels"]:
            for record in entry["ids"].split():
                labels[int(record, 16)] |= {(entry["theme"], entry["stance"])}
        task.labels.add_labels(unit_id, save["by"], labels, save["at"])
