"""A story as Markdown, within a number of bytes.

The same page is written at two sizes: long for the file, and short for the start of a session.
"""

from __future__ import annotations

import os

from voc_hooks.handoff.fitting import fitted, need_of, share_out, size_of
from voc_hooks.messages import say
from voc_hooks.wording import listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.story import Passage, Story
    from voc_hooks.task.project import Project


class Section:
    """`name` is that of its heading. When room is short, `weight` is its share of it."""

    def __init__(self, name: str, passages: list[Passage], weight: int) -> None:
        self.name = name
        self.passages = passages
        self.weight = weight


class Page:
    def __init__(self, story: Story, project: Project, language: str) -> None:
        self._story = story.as_it_stands()
        self._project = project
        self._language = language
        self.is_cut = False  # Whether the last rendering left anything out.

    def render(self, room: int) -> str:
        """Headings and quotation marks take room too, so it tries again with less until it fits."""
        room_for_words = room
        while True:
            text = self._render(room_for_words)
            excess = size_of(text) - room
            if excess <= 0 or room_for_words <= 0:
                return text
            room_for_words -= min(max(excess, room // 50), room_for_words // 3 + 1)

    def _sections(self) -> list[Section]:
        """What the next session needs most comes first."""
        story = self._story
        sections = [
            Section("requests", story.requests, weight=14),
            Section("last_answer", story.answers[-1:], weight=4),
            Section("todos", story.todos, weight=3),
            Section("plan", story.plans, weight=3),
            Section("failures", story.failures, weight=2),
            Section("findings", story.findings, weight=2),
            Section("earlier_answers", story.answers[:-1], weight=1),
            Section("background", story.background, weight=1),
        ]
        return [section for section in sections if section.passages]

    def _render(self, room: int) -> str:
        self.is_cut = False
        sections = self._sections()
        needs = [sum(map(need_of, section.passages)) for section in sections]
        weights = [section.weight for section in sections]
        files = self._changed_files()
        files_need = sum(size_of(name) + len(", ") for name in files)
        *shares, files_room = share_out([*needs, files_need], [*weights, 2], room)
        parts = []
        for section, share in zip(sections, shares, strict=True):
            parts.append(self._section(section, share))
        parts.insert(1, self._state(files, files_room))
        return "\n\n".join(filter(None, parts))

    def _section(self, section: Section, room: int) -> str:
        shown = fitted(section.passages, room)
        left_out = len(section.passages) - len(shown)
        if section.name == "requests":
            left_out += self._story.dropped_requests
        lines = [f"## {self._say(section.name)}"]
        if left_out:
            self.is_cut = True
            lines.append(self._say("left_out", count=left_out))
        session = shown[0].session if shown else ""
        for passage in shown:
            if section.name in ("requests", "background") and passage.session != session:
                lines.append(self._say("new_session"))
                session = passage.session
            lines.append(self._passage(section.name, passage))
        return "\n\n".join(lines)

    def _passage(self, section: str, passage: Passage) -> str:
        """Every line of its words is quoted, so that none can pass for a heading of ours."""
        lines = []
        if section == "todos":
            lines.append(f"- [{self._say(passage.remark)}] {_one_line(passage.text)}")
        else:
            lines += self._introduction(section, passage)
            lines += [f"> {line}".rstrip() for line in passage.text.splitlines()]
        if passage.is_cut:
            self.is_cut = True
            lines.append(self._say("cut", session=passage.session, line=passage.line))
        return "\n".join(lines)

    def _introduction(self, section: str, passage: Passage) -> list[str]:
        about = _one_line(passage.about)
        lines = []
        if section in ("failures", "findings"):
            lines.append(self._say(f"from_{section}", about=about))
        if passage.remark:
            lines.append(self._say(passage.remark, about=about))
        return lines

    def _state(self, files: list[str], room: int) -> str:
        story = self._story
        lines = []
        if story.is_unanswered:
            lines.append(self._say("unanswered"))
        if story.is_unanswered and story.steps:
            steps = "; ".join(step.text for step in story.steps)
            lines.append(self._say("steps", steps=steps.replace(self._project.root + os.sep, "")))
        if story.branch:
            lines.append(self._say("branch", branch=story.branch))
        if files:
            shown = listing(files, room=room)
            self.is_cut = self.is_cut or shown != ", ".join(files)
            lines.append(self._say("changed", files=shown))
        if not lines:
            return ""
        return f"## {self._say('state')}\n\n" + "\n".join(f"- {line}" for line in lines)

    def _changed_files(self) -> list[str]:
        """The latest first."""
        names = []
        for path in reversed(self._story.changed):
            name = self._project.relative(path)
            if name.startswith("../"):
                name = path
            if not os.path.lexists(path):
                name = self._say("deleted", file=name)
            names.append(name)
        return names

    def _say(self, name: str, **values: object) -> str:
        return say(self._language, f"story.{name}", **values)


def _one_line(text: str) -> str:
    return " ".join(text.split())
