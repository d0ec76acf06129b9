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
from voc_hooks.report.render.formats import OwnFile, TemplateFault

PROJECT_TEMPLATES = ".claude/voc-templates"
FORGET = "default"  # Given in place of a file, it forgets the task's templates.

_LISTING = "templates"
# The format that a template is for, by its suffix.
_FORMATS = {
    ".md": "md",
    ".html": "html",
    ".htm": "html",
    ".pptx": "pptx",
    ".potx": "pptx",
    ".docx": "docx",
    ".dotx": "docx",
}
_OLD_SUFFIXES = (".ppt", ".pot", ".dps", ".dpt", ".doc", ".dot", ".wps", ".wpt")
_JINJA_SUFFIXES = (".j2", ".jinja", ".jinja2")


class OwnTemplates:
    """The templates of one report. A named one comes first, then the task's, then the project's."""

    def __init__(self, caller: Caller, named: Sequence[str]) -> None:
        self._caller = caller
        self._task = caller.task()
        self._forgets = FORGET in named
        self._named = [self._portable(name) for name in named if name != FORGET]
        self.files: dict[str, OwnFile] = {}  # By their format.
        self.faults: list[TemplateFault] = []
        self._left_out: list[str] = []

        paths = self._of_the_project() | self._remembered()
        for path in self._named:
            suffix = _suffix_of(path)
            if suffix in _FORMATS:
                paths[_FORMATS[suffix]] = path
            elif suffix in _OLD_SUFFIXES:
                self.faults.append(TemplateFault(path, VocError("word.old_format")))
            else:
                self.faults.append(TemplateFault(path, VocError("word.wrong_suffix")))
        for kind, path in paths.items():
            try:
                self.files[kind] = OwnFile(path, self._read(path))
            except VocError as cause:
                self.faults.append(TemplateFault(path, cause))

    @property
    def has_refused_one(self) -> bool:
        """Whether a template that was named for this very report could not be used."""
        return any(fault.path in self._named for fault in self.faults)

    def leave_out_of_material(self) -> None:
        """See to it that the next scan takes no named template for customers' words."""
        task = self._task
        folder = task.project.path(task.row.root)
        inside = {}
        for path in self._named:
            place = within(self._absolute(path), folder)
            is_template = _suffix_of(path) in (*_FORMATS, *_OLD_SUFFIXES)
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

    def remember(self, faults: list[TemplateFault]) -> None:
        """Keep the named templates for later reports, but for those with which rendering failed."""
        self.faults += faults
        if not self._named and not self._forgets:
            return
        unusable = {fault.path for fault in self.faults}
        with self._task as task:
            remembered = self._remembered()
            for kind, file in self.files.items():
                if file.path in self._named and file.path not in unusable:
                    remembered[kind] = file.path
            task.store.set_listing(_LISTING, json.dumps(remembered, ensure_ascii=False))
            task.changed()

    def news(self) -> list[str]:
        """Say what became of the templates."""
        say = self._task.say
        unusable = {fault.path for fault in self.faults}
        lines = []
        used = [file.path for file in self.files.values() if file.path in self._named]
        used = [path for path in used if path not in unusable]
        if used:
            lines.append(say("word.remembered", paths=", ".join(used)))
        for path in self._left_out:
            lines.append(say("word.left_out", path=path))
        for fault in self.faults:
            cause = fault.cause.message(self._task.language)
            lines.append(say("word.unusable", path=fault.path, cause=cause))
        return lines

    def _of_the_project(self) -> dict[str, str]:
        paths: dict[str, str] = {}
        for suffix, kind in _FORMATS.items():
            path = f"{PROJECT_TEMPLATES}/report{suffix}"
            if os.path.isfile(self._absolute(path)):
                paths.setdefault(kind, path)
        return paths

    def _remembered(self) -> dict[str, str]:
        if self._forgets:
            return {}
        return dict(json.loads(self._task.store.listing(_LISTING, "{}")))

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
