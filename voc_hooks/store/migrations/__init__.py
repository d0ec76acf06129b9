"""All that is known about older formats: the steps that bring what a release stored up to date.

To change a table or a public file:

1. Change today's code, and the table in store/schemas. A new database is made from that alone.
2. Add a step file to this folder, named after the format that it leads to: `format_3_labels.py`.
3. Name it below, under that format. An entry is an SQL file, or `module.function`.
4. If today's format has been released, the step leads to a new one. Raise `FORMAT_VERSION` in
   task/project.py, and `VERSION` in store/tasks.py and store/material.py: a step runs only for a
   file of a lower number. Then store a fixture with `python -m tests.durability.make_fixture`.

There are three kinds of step:

- A database step is SQL, or `function(connection)`. It runs once, in the transaction that opens an
  older file. `format_1_*.sql` are the tables that the first steps start from.
- A file step is `function(name, document)`. It changes the JSON of an older public file in place,
  as that is read back. `name` is the file's path in the project, as task/project.py has it.
- A task step is `function(task)`, for what needs the opened task and its material. It runs in the
  first command after an older database or file was met, before or after the user's files are read
  again. It may run twice, after a kill or a pull, so it must leave alone what is up to date.

Hooks import this package only when they meet an older database or file. They run the first two
kinds, so those may import only the standard library, `store` and `task`. A task step that needs
more goes in the folder `task_steps`, which may import any layer.
"""

from __future__ import annotations

import os
from importlib import import_module

from voc_hooks.store.schemas import run_script

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from typing import Any

    from voc_hooks.task.active import ActiveTask
    from voc_hooks.task.project import Project

Steps = dict[int, list[str]]  # By the format that they lead to, in the order in which they run.

TASK_DATABASE: Steps = {
    2: ["format_2_task.sql"],
    3: [
        "format_3_findings.upgrade_task",
        "format_3_codings.sql",
        "format_3_privacy.outdate_state",
        "format_3_labels.sql",
        "format_3_subjects_task.sql",
        "format_3_waves_task.sql",
        "format_3_examples.sql",
    ],
}

MATERIAL_DATABASE: Steps = {
    2: ["format_2_material.sql"],
    3: [
        "format_3_findings.upgrade_material",
        "format_3_coded_index.sql",
        "format_3_packs.sql",
        "format_3_repeats.sql",
        "format_3_waves_material.sql",
        "format_3_held_back.sql",
        "format_3_facets.sql",
        "format_3_subjects_material.sql",
        "format_3_links.sql",
    ],
}

# This database is no part of a task, and counts its own versions.
METERS_DATABASE: Steps = {
    2: ["meters_2.sql"],
    3: ["meters_3.sql"],
    4: ["meters_4.sql"],
}

FILES: Steps = {
    3: [
        "format_3_findings.upgrade_file",
        "format_3_labels.add_empty_fields",
    ],
}

BEFORE_READING: Steps = {
    2: ["task_steps.format_2_figures.note_figures"],
    3: [
        "task_steps.format_3_roles.keep_roles",
        "task_steps.format_3_hidden_sheets.include_coded",
    ],
}

AFTER_READING: Steps = {
    2: ["task_steps.format_2_figures.compare_figures"],
    3: [
        # This comes first, as it needs the counts that the conclusions were from.
        "task_steps.format_3_conclusions.cite_figures",
        "task_steps.format_3_borrowed.take_back",
        "format_3_labels.name_parts",
        "format_3_labels.keep_workbook_rows",
    ],
}

_DATABASES = {"task": TASK_DATABASE, "material": MATERIAL_DATABASE, "meters": METERS_DATABASE}

# This listing holds the oldest format that was met, for as long as task steps are due.
_DUE = "older_format"


def upgrade_database(connection: sqlite3.Connection, schema: str, version: int) -> None:
    """Bring the tables of a database at `version` up to date, within the caller's transaction."""
    for step in _since(version, _DATABASES[schema]):
        if step.endswith(".sql"):
            run_script(connection, os.path.join(os.path.dirname(__file__), step))
        else:
            _call(step, connection)
    if schema == "task":
        connection.execute("INSERT OR IGNORE INTO listings VALUES (?, ?)", (_DUE, str(version)))


def upgrade_file(task: ActiveTask, name: str, document: dict[str, Any]) -> None:
    """Bring the JSON of an older public file up to date, as it is read back into `task`."""
    version = document["formatVersion"]
    for step in _since(version, FILES):
        _call(step, name, document)
    known = _oldest_format(task)
    if known is None or version < known:
        task.store.set_listing(_DUE, str(version))


def finish_read_back(task: ActiveTask) -> None:
    """Take in what older public files held in other places than today's do."""
    _call("format_3_privacy.take_notes_from_state", task)


def make_private(project: Project) -> None:
    """Close what an earlier release left open, in a project that has its .gitignore."""
    _call("format_3_privacy.make_private", project)


def is_due(task: ActiveTask) -> bool:
    """Whether the task has met an older format, and its task steps have yet to run."""
    return _oldest_format(task) is not None


def before_reading(task: ActiveTask) -> None:
    """Run the task steps that come before the user's files are read again, if any are due."""
    version = _oldest_format(task)
    if version is None:
        return
    for step in _since(version, BEFORE_READING):
        _call(step, task)


def after_reading(task: ActiveTask) -> None:
    """Run the last task steps, if any are due, and write the public files in today's format."""
    version = _oldest_format(task)
    if version is None:
        return
    for step in _since(version, AFTER_READING):
        _call(step, task)
    _call("task_steps.public_files.write_all", task)
    with task.store:
        task.store.set_listing(_DUE, "")


def _oldest_format(task: ActiveTask) -> int | None:
    stored = task.store.listing(_DUE, "")
    if not stored:
        return None
    return int(stored)


def _since(version: int, steps: Steps) -> list[str]:
    due = []
    for target, names in steps.items():
        if target > version:
            due += names
    return due


def _call(step: str, *arguments: object) -> None:
    """Call a step. It is imported only now, so that a hook never loads a task step."""
    module, function = step.rsplit(".", 1)
    getattr(import_module(f"{__name__}.{module}"), function)(*arguments)
