"""Find the user's templates for a report, and remember those that the user names."""

import json
import os
from collections.abc import Sequence
from pathlib import PurePath

from voc_hooks.errors import VocError
from voc_hooks.guard.paths import within
from voc_hooks.material.permissions.denied import Matcher
from voc_hooks.material.permissions.deny_rules import DenyRules
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import stored_corrections
from voc_hooks.operations.standing_templates import (
    FORMATS,
    LISTING,
    project_templates,
    remembered_templates,
    templates_line,
)
from voc_hooks.report.model.report import Report
from voc_hooks.report.render.formats import OwnFile, TemplateFault, render

# Given in place of a file, these words forget the task's templates for these formats.
_FORGETTING = {
    "default": set(FORMATS.values()),
    **{f"default:{suffix[1:]}": {kind} for suffix, kind in FORMATS.items()},
}
_OLD_SUFFIXES = (".ppt", ".pot", ".dps", ".dpt", ".doc", ".dot", ".wps", ".wpt")
_JINJA_SUFFIXES = (".j2", ".jinja", ".jinja2")


class OwnTemplates:
    """The templates of one report. A named one comes first, then the task's, then the project's."""

    def __init__(self, caller: Caller, named: Sequence[str]) -> None:
        self._caller = caller
        self._task = caller.task()
        self._is_changing = bool(named)
        self._named = [self._portable(name) for name in named if name not in _FORGETTING]
        self._forgotten = {kind for name in named for kind in _FORGETTING.get(name, ())}
        self._files: dict[str, OwnFile] = {}  # By their format.
        self._faults: list[TemplateFault] = []
        self._left_out: list[str] = []

        self._standing = project_templates(self._task) | self._remembered()
        paths = dict(self._standing)
        for path in self._named:
            suffix = _suffix_of(path)
            if suffix in FORMATS:
                paths[FORMATS[suffix]] = path
            elif suffix in _OLD_SUFFIXES:
                self._faults.append(TemplateFault(path, VocError("word.old_format")))
            else:
                self._faults.append(TemplateFault(path, VocError("word.wrong_suffix")))
        for kind, path in paths.items():
            self._load(kind, path)

    @property
    def has_refused_one(self) -> bool:
        """Whether a template that was named for this very report could not be used."""
        return any(fault.path in self._named for fault in self._faults)

    def leave_out_of_material(self) -> None:
        """See to it that the next scan takes no named template for customers' words."""
        task = self._task
        folder = task.project.path(task.row.root)
        inside = {}
        for path in self._named:
            place = within(self._absolute(path), folder)
            is_template = _suffix_of(path) in (*FORMATS, *_OLD_SUFFIXES)
            if place and is_template and os.path.isfile(self._absolute(path)):
                inside[place] = path
        if not inside:
            return
        with task:
            corrections = stored_corrections(task)
            self._left_out = [inside[each] for each in inside if each not in corrections.templates]
            corrections.templates.update(inside)
            task.store.set_listing("corrections", corrections.to_json())
            task.changed()

    def render(self, report: Report) -> dict[str, bytes]:
        """Make the report's files. A named template that is refused gives way to the one before."""
        rendered = render(report, self._files)
        self._drop(rendered.faults)
        refused = {fault.path for fault in self._faults}
        earlier = {
            kind: path
            for kind, path in self._standing.items()
            if kind not in self._files and path not in refused
        }
        if earlier:
            for kind, path in earlier.items():
                self._load(kind, path)
            rendered = render(report, self._files)
            self._drop(rendered.faults)
        return rendered.files

    def remember(self) -> None:
        """Keep the named templates for later reports, but for those with which rendering failed."""
        if not self._is_changing:
            return
        with self._task as task:
            remembered = self._remembered()
            for kind, file in self._files.items():
                if file.path in self._named:
                    remembered[kind] = file.path
            task.store.set_listing(LISTING, json.dumps(remembered, ensure_ascii=False))
            task.changed()

    def news(self) -> list[str]:
        """Say what became of the templates."""
        say = self._task.say
        lines = [say("word.left_out", path=path) for path in self._left_out]
        for fault in self._faults:
            cause = fault.cause.message(self._task.language)
            lines.append(say("word.unusable", path=fault.path, cause=cause))
        paths = {kind: file.path for kind, file in self._files.items()}
        if self._is_changing or self._faults:
            lines.append(templates_line(self._task, paths))
        if any(path in self._named for path in paths.values()):
            lines.append(say("word.remembered"))
        return lines

    def _load(self, kind: str, path: str) -> None:
        try:
            self._files[kind] = OwnFile(path, self._read(path))
        except VocError as cause:
            self._faults.append(TemplateFault(path, cause))

    def _drop(self, faults: list[TemplateFault]) -> None:
        """Note the templates with which rendering failed, and use them no more."""
        self._faults += faults
        unusable = {fault.path for fault in faults}
        self._files = {
            kind: file for kind, file in self._files.items() if file.path not in unusable
        }

    def _remembered(self) -> dict[str, str]:
        stored = remembered_templates(self._task)
        return {kind: path for kind, path in stored.items() if kind not in self._forgotten}

    def _read(self, path: str) -> bytes:
        absolute = self._absolute(path)
        # A template's words reach the report, which would be a way round a deny rule.
        rules = DenyRules.gather(self._caller.project.root, self._caller.context)
        if rules.lists and Matcher(rules.lists, rules.added).denies(absolute):
            raise VocError("word.denied")
        if not os.path.isfile(absolute):
            raise VocError("word.missing")
        try:
            with open(absolute, "rb") as file:
                content = file.read()
        except OSError as error:
            raise VocError("word.no_access") from error
        if not content.strip():
            raise VocError("word.empty")
        return content

    def _portable(self, name: str) -> str:
        """Give a path that holds in a clone too, and that does not show the user's account."""
        path = self._caller.resolve(name)
        in_project = within(path, self._caller.project.root)
        if in_project:
            return in_project
        at_home = within(path, os.path.expanduser("~"))
        if at_home:
            return f"~/{at_home}"
        return path

    def _absolute(self, path: str) -> str:
        return self._caller.project.path(os.path.expanduser(path))


def _suffix_of(path: str) -> str:
    """Give the suffix that tells a template's format: `.html` for `mine.html.j2` too."""
    name = PurePath(path.lower())
    if name.suffix in _JINJA_SUFFIXES:
        return PurePath(name.stem).suffix
    return name.suffix
