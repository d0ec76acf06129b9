"""findings/<unit>.json: a unit's findings, the records that it had, and its saves of labels."""

import os
from collections import defaultdict

from voc_hooks.store.label import Label
from voc_hooks.store.labels import NO_LABEL, LabelsByRecord
from voc_hooks.store.subjects import Subject, store_subjects, stored_subjects
from voc_hooks.store.task_rows import (
    FINISHED,
    RESERVED,
    Coding,
    Covered,
    Save,
    SavedFinding,
    Theme,
    Unit,
)
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_file, json_list
from voc_hooks.task.exports.reading import Json, Reading
from voc_hooks.task.exports.writing import keep, write_known
from voc_hooks.task.project import FINDINGS
from voc_hooks.to_json import to_json

# The column of each field of a finding. A field that is empty is left out of the file.
_FINDING_COLUMNS = {
    "theme": "theme",
    "stance": "stance",
    "subject": "subject",
    "refs": "refs",
    "quote": "quote",
    "picture": "picture",
    "rest": "is_rest",
}


def write(task: ActiveTask, unit_id: str) -> bool:
    unit = task.store.unit(unit_id)
    if unit and task.labels.coding(unit_id):
        write_known(task, findings_path(unit), _text(task, unit))
    return True


def read(reading: Reading) -> None:
    """Take in each unit's file, and add any theme that its findings name and the codebook lacks."""
    task = reading.task
    listed = {unit.id for unit in task.store.units()}
    for unit in reading.units():
        with reading.opened(findings_path(unit)) as document:
            _read_unit(reading, unit, document if unit.id in listed else {})
    # A merge in git may have kept only one side's themes.json.
    known = {theme.name.casefold() for theme in task.labels.themes()}.union(RESERVED)
    for name in task.labels.themes_of_findings():
        if name.casefold() not in known:
            task.store.put(Theme(name=name, definition="", since=0))
    _add_missing_subjects(task)
    task.labels.list_gaps()


def findings_path(unit: Unit) -> str:
    return f"{FINDINGS}/{unit.summary_name.removesuffix('.md')}.json"


# Writing


def _text(task: ActiveTask, unit: Unit) -> str:
    coding = task.labels.coding(unit.id) or Coding(unit_id=unit.id)
    findings = task.labels.findings(unit.id)
    covered = task.labels.covered(unit.id)
    current = [_finding_entry(each) for each in findings if not each.is_replaced]
    replaced = [_finding_entry(each) for each in findings if each.is_replaced]
    saves = [_save_entry(task, save) for save in task.labels.saves(unit.id)]
    fields = {
        "unitId": to_json(unit.id),
        "status": to_json(unit.status),
        "sequence": to_json(coding.sequence),
        "final": to_json(bool(coding.is_final)),
        "pictures": to_json(coding.pictures),
        "findings": json_list(map(to_json, current)),
        "replaced": json_list(map(to_json, replaced)),
        "records": json_list(map(to_json, _record_entries(covered))),
        "saves": json_list(map(to_json, saves)),
        "unread": coding.unread or "null",
        "marks": to_json({row.ref: row.mark for row in covered}),
    }
    return json_file(task, fields)


def _finding_entry(finding: SavedFinding) -> Json:
    entry = {}
    for name, column in _FINDING_COLUMNS.items():
        if getattr(finding, column):
            entry[name] = getattr(finding, column)
    if finding.record:
        entry["quoted"] = _as_text([finding.record])
    return entry


def _record_entries(covered: list[Covered]) -> list[Json]:
    """An entry for each file, with the ids and the places of each ref's records."""
    by_file: dict[str, dict[int, list[Covered]]] = defaultdict(lambda: defaultdict(list))
    for row in covered:
        by_file[row.path][row.ref].append(row)
    entries = []
    for path, by_ref in by_file.items():
        ids = {ref: _as_text([row.record for row in rows]) for ref, rows in by_ref.items()}
        places = {ref: " ".join(row.place for row in rows) for ref, rows in by_ref.items()}
        entries.append({"file": path, "ids": ids, "places": places})
    return entries


def _save_entry(task: ActiveTask, save: Save) -> Json:
    """A save, with an entry for each label that lists the records which were given it."""
    records: dict[Label, list[int]] = defaultdict(list)
    for record, labels in task.labels.labels_of_save(save.id).items():
        for label in labels or [Label(NO_LABEL, "", save.maker)]:
            records[label._replace(record=0)].append(record)
    entries = []
    for label in sorted(records):
        entry = {"theme": label.theme, "stance": label.stance, "ids": _as_text(records[label])}
        if label.subject:
            entry["subject"] = label.subject
        entries.append(entry)
    return {"at": save.id, "by": save.maker, "labels": entries}


def _as_text(records: list[int]) -> str:
    return " ".join(f"{record:015x}" for record in records)


# Reading back


def _add_missing_subjects(task: ActiveTask) -> None:
    subjects = stored_subjects(task.store)
    known = {word for subject in subjects for word in (subject.name, *subject.aliases)}
    missing = sorted(task.labels.subjects_of_findings() - known)
    if missing:
        store_subjects(task.store, [*subjects, *(Subject(name, name) for name in missing)])


def _read_unit(reading: Reading, unit: Unit, document: Json) -> None:
    """Replace what the database has of a unit with what its file says."""
    task = reading.task
    if unit.id in reading.saved and not document:  # Only the file is lost.
        task.store.outdate(f"findings:{unit.id}")
        return
    if "status" in document:
        reading.saved.add(unit.id)
        _take_status(task, unit, document["status"])
    theirs = {save["at"] for save in document.get("saves", [])}
    ours = {save.id for save in task.labels.saves(unit.id)}
    if ours - theirs:
        keep(task, findings_path(unit), _text(task, unit))
        reading.overruled.add(unit.id)
    task.labels.forget_unit(unit.id)
    if unit.id in reading.saved:
        _restore(task, unit.id, document)
    if unit.id not in reading.statuses or reading.statuses[unit.id] in FINISHED:
        task.store.release(unit.id)


def _take_status(task: ActiveTask, unit: Unit, status: str) -> None:
    """Finish a unit whose own file says that it is finished, if its summary is there.

    After a merge in git, the state's file may not know that the unit was finished.
    """
    is_news = status in FINISHED and unit.status not in FINISHED
    if is_news and os.path.exists(task.project.path(task.summary_path(unit))):
        task.store.set_status(unit.id, status)
        task.store.outdate("state", "units")


def _restore(task: ActiveTask, unit_id: str, document: Json) -> None:
    """Store the coding, the findings, the records and the saves that a unit's file holds."""
    coding = Coding(unit_id=unit_id, sequence=document["sequence"], is_final=document["final"])
    coding.pictures = document.get("pictures", "")
    if document["unread"]:
        coding.unread = to_json(document["unread"])
    task.store.put(coding)
    for entry in document.get("replaced", []):
        task.store.put(_finding_of(unit_id, entry, is_replaced=True))
    for entry in document.get("findings", []):
        task.store.put(_finding_of(unit_id, entry, is_replaced=False))
    for entry in document.get("records", []):
        task.labels.cover(_covered_of(unit_id, entry, document["marks"]))
    for entry in document.get("saves", []):
        save = Save(id=entry["at"], unit_id=unit_id, maker=entry["by"])
        task.labels.add_save(save, _labels_of(entry))


def _finding_of(unit_id: str, entry: Json, *, is_replaced: bool) -> SavedFinding:
    columns = {column: entry[name] for name, column in _FINDING_COLUMNS.items() if name in entry}
    if "quoted" in entry:
        columns["record"] = int(entry["quoted"], 16)
    return SavedFinding(unit_id=unit_id, is_replaced=is_replaced, **columns)


def _covered_of(unit_id: str, entry: Json, marks: dict[str, str]) -> list[Covered]:
    """Turn one file's entry, as `_record_entries` wrote it, back into rows."""
    rows = []
    for ref, ids in entry["ids"].items():
        records = _as_ids(ids)
        places = dict(zip(records, entry["places"].get(ref, "").split(" "), strict=False))
        for record in records:
            row = Covered(unit_id=unit_id, record=record, ref=int(ref), mark=marks[ref])
            row.path = entry["file"]
            row.place = places.get(record, "")
            rows.append(row)
    return rows


def _labels_of(save: Json) -> LabelsByRecord:
    labels: LabelsByRecord = defaultdict(set)
    for entry in save["labels"]:
        subject = entry.get("subject", "")
        for record in _as_ids(entry["ids"]):
            labels[record].add(Label(entry["theme"], entry["stance"], save["by"], subject, record))
    return labels


def _as_ids(text: str) -> list[int]:
    return [int(record, 16) for record in text.split()]
