"""themes.json: the codebook."""

import json

from voc_hooks.store.subjects import store_subjects, stored_subjects, subject_of
from voc_hooks.store.task_rows import PROPOSED, Theme
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_file, json_list
from voc_hooks.task.exports.reading import Json, Reading
from voc_hooks.task.exports.writing import keep, write_known
from voc_hooks.task.project import THEMES
from voc_hooks.to_json import to_json

_COLUMNS = {
    "theme": "name",
    "definition": "definition",
    "code": "code",
    "group": "group_name",
    "mergedInto": "merged_into",
    "since": "since",
    "origin": "origin",
    "definedAt": "defined_at",
    "askedFrom": "asked_from",
    "retired": "is_retired",
}


def write(task: ActiveTask) -> bool:
    write_known(task, THEMES, _text(task))
    return True


def read(reading: Reading) -> None:
    """Take the file in. Where it lacks a theme or a subject of ours, ours goes to kept/ first."""
    task = reading.task
    with reading.opened(THEMES) as document:
        if not document:
            return
        themes = [theme_of(entry) for entry in document["themes"]]
        ours = {theme.name for theme in task.labels.themes()}
        theirs = {theme.name for theme in themes}
        subjects = [subject_of(entry) for entry in document.get("subjects", [])]
        our_subjects = {subject.name for subject in stored_subjects(task.store)}
        if ours - theirs or our_subjects - {subject.name for subject in subjects}:
            keep(task, THEMES, _text(task))
        task.labels.replace_themes(themes)
        store_subjects(task.store, subjects)
        task.store.set_listing("closed", to_json(document.get("closed", False)))


def entry_of(theme: Theme) -> Json:
    entry = {field: getattr(theme, column) for field, column in _COLUMNS.items()}
    entry["retired"] = bool(theme.is_retired)
    entry["parts"] = json.loads(theme.parts)
    examples = json.loads(theme.examples)
    if examples:
        entry["examples"] = examples
    return entry


def theme_of(entry: Json) -> Theme:
    """The theme that an entry describes. Only its name, definition and `since` are required."""
    theme = Theme(name=entry["theme"], definition=entry["definition"], since=entry["since"])
    theme.origin = PROPOSED
    for field, column in _COLUMNS.items():
        if field in entry:
            setattr(theme, column, entry[field])
    theme.parts = to_json(entry.get("parts", []))
    theme.examples = to_json([_example(each) for each in entry.get("examples", [])])
    return theme


def _example(entry: Json) -> Json:
    """An example as it is stored. One that is damaged fails here, while the file is being read."""
    record = int(entry["id"], 16)
    return {"id": f"{record:015x}", "text": str(entry["text"]), "counts": bool(entry["counts"])}


def _text(task: ActiveTask) -> str:
    themes = json_list(to_json(entry_of(theme)) for theme in task.labels.themes())
    fields = {"closed": task.store.listing("closed", "false"), "themes": themes}
    subjects = stored_subjects(task.store)
    if subjects:
        fields["subjects"] = json_list(to_json(subject.entry()) for subject in subjects)
    return json_file(task, fields)
