"""The templates that a task's reports use when none is named, and the words that list them."""

import json
import os

from voc_hooks.task.active import ActiveTask

PROJECT_TEMPLATES = ".claude/voc-templates"
LISTING = "templates"
# The format that a template is for, by its suffix.
FORMATS = {
    ".pptx": "pptx",
    ".potx": "pptx",
    ".docx": "docx",
    ".dotx": "docx",
    ".html": "html",
    ".htm": "html",
    ".md": "md",
}


def project_templates(task: ActiveTask) -> dict[str, str]:
    """The paths of the templates for every task of the project, by their format."""
    paths: dict[str, str] = {}
    for suffix, kind in FORMATS.items():
        path = f"{PROJECT_TEMPLATES}/report{suffix}"
        if os.path.isfile(task.project.path(path)):
            paths.setdefault(kind, path)
    return paths


def remembered_templates(task: ActiveTask) -> dict[str, str]:
    """The paths of the task's own templates, by their format. They come before the project's."""
    return dict(json.loads(task.store.listing(LISTING, "{}")))


def templates_line(task: ActiveTask, paths: dict[str, str]) -> str:
    """Say which template each kind of file uses."""
    built_in = task.say("word.built_in")
    by_kind = {kind: paths.get(kind, built_in) for kind in FORMATS.values()}
    return task.say("word.in_use", **by_kind)
