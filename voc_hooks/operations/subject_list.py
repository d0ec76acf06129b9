"""Take in the user's list of subjects, and show the task's."""

import os

from voc_hooks.analysis.coding import subject_file
from voc_hooks.analysis.coding.changes import Change
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.corrections import prepare_subject_merge
from voc_hooks.analysis.coding.subject_orders import subject_line
from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.analysis.coding.tables import sheets_of
from voc_hooks.budget.fitting import lines_within
from voc_hooks.errors import VocError
from voc_hooks.material.packs.extracts import outdate_waiting_packs
from voc_hooks.material.readers.decoding import decode
from voc_hooks.operations.caller import Caller
from voc_hooks.schema.findings import SubjectEntry
from voc_hooks.store.subjects import COLUMN
from voc_hooks.store.task_rows import MODEL, USER
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import listing

_TEXT_FILES = (".json", ".jsonl", ".txt")
_FILES = (*_TEXT_FILES, ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_SHOWN_TOKENS = 1_500
_MOST_ENTRIES = 200


def names_a_file(given: str) -> bool:
    """Whether a model has given a file's path, and not the subjects themselves."""
    return "\n" not in given and "|" not in given and given.lower().endswith(_FILES)


def subjects_in(caller: Caller, task: ActiveTask, given: str) -> list[SubjectEntry]:
    """Read a file of subjects, which is a table, JSON or lines."""
    path = caller.resolve(given)
    if not os.path.isfile(path):
        raise VocError("workflow.missing_file", path=given)
    if not path.lower().endswith(_TEXT_FILES):
        return subject_file.from_sheets(sheets_of(path, given, task.language), given)
    with open(path, "rb") as file:
        return subject_file.from_text(decode(file.read()) or "", given)


def take_subjects(
    task: ActiveTask, entries: list[SubjectEntry], change: Change, *, is_whole: bool
) -> list[str]:
    """Add or change the user's subjects, as part of a change. Returns notes for the user."""
    themes = Themes(task)
    subjects = themes.subjects
    before = {subject.name for subject in subjects.current()}
    added = []
    for entry in entries:
        joining = {subjects.current_name(word) for word in (entry.subject, *entry.aliases)}
        if len(joining & before) > 1:
            change.saves += prepare_subject_merge(task, themes, joining)
        aliases = entry.aliases
        is_own = entry.own
        if is_whole:
            is_own = bool(entry.own)
        else:
            aliases = [*subjects.own_aliases(entry.subject), *aliases]
        subject = subjects.define(entry.subject, aliases, entry.code, origin=USER, is_own=is_own)
        if not {subject.name, *entry.aliases} & before:
            added.append(subject.name)
    notes = _remove_unlisted(task, subjects, entries) if is_whole else []
    outdate_waiting_packs(task)
    task.row.is_concluded = False
    if added and task.labels.last_save(MODEL):
        notes.append(task.say("subjects.apply", subjects=listing(added)))
    return notes


def subject_lines(task: ActiveTask) -> list[str]:
    """The task's subjects, for the answer that shows the codebook."""
    subjects = Subjects(task)
    current = subjects.current()
    if not current:
        return []
    lines = []
    for subject in current:
        own = task.say("subjects.own") if subject.is_own else ""
        lines.append(subject_line(subjects, subject) + own)
    shown = list(lines_within(lines, _SHOWN_TOKENS))
    if len(shown) < len(lines):
        shown.append(task.say("subjects.not_listed", count=len(lines) - len(shown)))
    return [task.say("subjects.known"), *shown]


def subject_entries(task: ActiveTask) -> list[dict[str, object]]:
    """The task's subjects, for a reply's JSON."""
    subjects = Subjects(task)
    return [
        {
            "subject": subject.name,
            "code": subject.code,
            "aliases": subjects.aliases_of(subject),
            "own": subject.is_own,
        }
        for subject in subjects.current()[:_MOST_ENTRIES]
    ]


def _remove_unlisted(
    task: ActiveTask, subjects: Subjects, entries: list[SubjectEntry]
) -> list[str]:
    """Remove the subjects that a new list lacks. One in use stays, so that no count vanishes."""
    listed = {subjects.current_name(entry.subject) for entry in entries}
    used = {subjects.current_name(name) for name in task.labels.subjects_in_use()}
    kept = []
    for subject in subjects.current():
        if subject.name in listed or subject.origin == COLUMN:
            continue
        if subject.name in used or subjects.aliases_of(subject) != subject.aliases:
            kept.append(subject.name)
        else:
            subjects.remove(subject)
    if kept:
        return [task.say("subjects.kept", subjects=listing(kept))]
    return []
