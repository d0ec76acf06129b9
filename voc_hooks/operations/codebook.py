"""Show the codebook, load the client's, change themes, or have one drafted."""

import os

from voc_hooks.analysis.coding import changes, codebook_file, subject_file
from voc_hooks.analysis.coding.agreement import agreement
from voc_hooks.analysis.coding.codebook import LONGEST_DEFINITION, Themes, definition_length
from voc_hooks.analysis.coding.codebook_steps import add_draft
from voc_hooks.analysis.coding.reviews import note_teaching
from voc_hooks.analysis.coding.tables import sheets_of
from voc_hooks.context import WORKER
from voc_hooks.errors import VocError
from voc_hooks.material.packs.extracts import remove_extracts
from voc_hooks.material.readers.decoding import decode
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import current_task
from voc_hooks.operations.reply import NEXT, Reply, paragraphs
from voc_hooks.operations.subject_list import (
    subject_entries,
    subject_lines,
    subjects_in,
    take_subjects,
)
from voc_hooks.schema.findings import ThemeEntry
from voc_hooks.store.task_rows import DRAFT, USER, Theme
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json
from voc_hooks.wording import listing


def codebook(
    caller: Caller,
    file: str | None = None,
    *,
    themes: str | None = None,
    themes_file: str | None = None,
    closed: bool | None = None,
    subjects_file: str | None = None,
    subjects: str | None = None,
) -> Reply:
    """Show the codebook, after any change that is asked for.

    A `file` is the whole codebook. `themes`, as lines or JSON, are added to it or changed in it.
    So are those of `themes_file`, which may have any form that `file` may.
    `subjects_file` and `subjects` are the same for the subjects.
    """
    task = caller.task()
    whole = []
    if file is not None:
        whole = _entries_in(caller, task, file)
    changed = []
    if themes is not None:
        changed = codebook_file.from_text(themes, "themes")
    elif themes_file is not None:
        changed = _entries_in(caller, task, themes_file)
    listed = []
    if subjects_file is not None:
        listed = subjects_in(caller, task, subjects_file)
    elif subjects is not None:
        listed = subject_file.from_text(subjects, "subjects")
    if closed and not (whole or changed or Themes(task).current()):
        raise VocError("codebook.nothing_to_close")
    notes = []
    if whole or changed or listed or closed is not None:
        with changes.recorded(task, task.say("changes.codebook")) as change:
            notes += _change(task, whole, changed, closed, change)
            if listed:
                notes += take_subjects(task, listed, change, is_whole=subjects_file is not None)
    # A model that has just written the themes need not be told them.
    return _shown(task, notes, with_lines=not changed and not caller.wants_json)


def draft_codebook(caller: Caller) -> Reply:
    """Have the codebook drafted, for a user who wants to see it before anything is coded."""
    task = current_task(caller)
    unit = add_draft(task)
    if unit is None:
        raise VocError("codebook.too_little")
    key = "codebook.start_draft" if caller.context else "codebook.draft_added"
    return Reply(task.say(key, worker=WORKER, unit=unit.id), {"unitId": unit.id}, [NEXT])


def _entries_in(caller: Caller, task: ActiveTask, given: str) -> list[ThemeEntry]:
    """Read the themes of a client's codebook file, which is a table, JSON or lines."""
    path = caller.resolve(given)
    # A shell's `<(…)` gives a pipe, which is no regular file.
    if not os.path.exists(path) or os.path.isdir(path):
        raise VocError("workflow.missing_file", path=given)
    with open(path, "rb") as file:
        text = decode(file.read())
    is_json = path.lower().endswith((".json", ".jsonl"))
    if is_json or not os.path.isfile(path):
        return codebook_file.from_text(text or "", given)
    if text and codebook_file.is_lines_or_json(text):
        return codebook_file.from_text(text, given)
    return codebook_file.from_sheets(sheets_of(path, given, task.language), given)


def _change(
    task: ActiveTask,
    whole: list[ThemeEntry],
    changed: list[ThemeEntry],
    closed: bool | None,
    change: changes.Change,
) -> list[str]:
    """Change the themes, as part of a change that can be undone. Returns notes for the user."""
    notes = []
    before = _definitions(task)
    if whole:
        notes += _remove_unlisted(task, whole)
        _define(task, whole, USER)
        notes += _codes_not_given(task, whole)
        draft = task.store.open_extract(DRAFT)
        if draft:
            remove_extracts(task, [draft])
    _define(task, changed, "")
    if closed is not None:
        task.store.set_listing("closed", to_json(closed))
    reworded = [name for name, text in _definitions(task).items() if before.get(name) != text]
    if reworded:
        change.reviews = note_teaching(task, reworded)
    if reworded and task.labels.last_save():
        notes += _how_to_apply(task, reworded)
    task.changed("themes")
    return notes


def _how_to_apply(task: ActiveTask, reworded: list[str]) -> list[str]:
    """Say how to recode. Where a review shows a theme's errors, not every record need be read."""
    tally = agreement(task)
    in_use = set(map(Themes(task).current_name, task.labels.names_in_use()))
    reviewed = [name for name in reworded if name in in_use and tally.has_errors(name)]
    others = [name for name in reworded if name not in reviewed]
    notes = []
    if reviewed:
        notes.append(task.say("codebook.apply_after_review", themes=listing(reviewed)))
    if others:
        notes.append(task.say("codebook.apply", themes=listing(others)))
    return notes


def _definitions(task: ActiveTask) -> dict[str, str]:
    return {theme.name: theme.definition for theme in Themes(task).current()}


def _define(task: ActiveTask, entries: list[ThemeEntry], origin: str) -> None:
    themes = Themes(task)
    themes.spoken_for = {entry.code.casefold() for entry in entries}
    for entry in entries:
        themes.define(entry.theme, entry.definition, entry.code, entry.group, origin)


def _remove_unlisted(task: ActiveTask, entries: list[ThemeEntry]) -> list[str]:
    """Remove the themes that a new codebook lacks. One in use stays, so that no label vanishes."""
    themes = Themes(task)
    listed = {entry.theme.casefold() for entry in entries}
    unlisted = [theme for theme in themes.current() if theme.name.casefold() not in listed]
    if not unlisted:
        return []
    used = {*task.labels.names_in_use(), *task.labels.themes_of_findings()}
    used.update(theme.name for theme in task.labels.themes() if theme.merged_into)
    used = {themes.current_name(name) for name in used}
    kept = [theme.name for theme in unlisted if theme.name in used]
    removed = [theme for theme in unlisted if theme.name not in used]
    for theme in removed:
        themes.remove(theme)
    notes = []
    if kept:
        notes.append(task.say("codebook.kept", themes=listing(kept)))
    if removed:
        names = [theme.name for theme in removed]
        notes.append(task.say("codebook.removed", themes=listing(names)))
    return notes


def _codes_not_given(task: ActiveTask, entries: list[ThemeEntry]) -> list[str]:
    """A note for each theme that could not have the code that it asked for."""
    themes = Themes(task)
    notes = []
    for entry in entries:
        theme = themes.named(entry.theme)
        if theme and entry.code and theme.code != entry.code:
            notes.append(task.say("codebook.other_code", theme=entry.theme, code=theme.code))
    return notes


def _shown(task: ActiveTask, notes: list[str], *, with_lines: bool) -> Reply:
    """Answer with the codebook as it is now, and the notes on what was changed."""
    themes = Themes(task)
    current = themes.current()
    heading = "codebook.is_closed" if themes.is_closed else "codebook.is_open"
    lines = [task.say(heading, count=len(current))]
    if with_lines:
        defined = dict(zip(themes.definition_lines(current), current, strict=True))
        for line in themes.lines(current):
            theme = defined.get(line)  # An example's line has none.
            lines.append(f"{line}|{theme.group_name}" if theme and theme.group_name else line)
        lines += subject_lines(task)
    lines += notes
    length = definition_length(current)
    if length < LONGEST_DEFINITION:
        lines.append(task.say("codebook.shortened", length=length))
    data: dict[str, object] = {
        "themes": [_entry(theme) for theme in current],
        "closed": themes.is_closed,
    }
    subjects = subject_entries(task)
    if subjects:
        data["subjects"] = subjects
    return Reply(paragraphs(*lines), data)


def _entry(theme: Theme) -> dict[str, str | None]:
    return {
        "theme": theme.name,
        "code": theme.code,
        "definition": theme.definition,
        "group": theme.group_name or None,
    }
