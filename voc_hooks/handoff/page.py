"""A story as Markdown, within a number of bytes.

The same page is written at two sizes: long for the file, and short for the start of a session.
"""

from __future__ import annotations

import os

from voc_hooks.handoff.fitting import fitted, need_of, share_out, size_of
from voc_hooks.handoff.story import REPLY, STATUS_HIDDEN
from voc_hooks.messages import say
from voc_hooks.wording import listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.story import Passage, Story
    from voc_hooks.task.project import Project

_OPTIONAL = ("earlier_answers", "background", "reruns")
_FILES_WEIGHT = 2
_LEAST_STEP = 100


class Chapter:
    """`name` is that of its heading. When room is short, `weight` is its share of it."""

    def __init__(self, name: str, passages: list[Passage], weight: int) -> None:
        self.name = name
        self.passages = passages
        self.weight = weight


class HandoffPage:
    def __init__(self, story: Story, project: Project, language: str, *, names_lines: bool) -> None:
        self._story = story.as_it_stands()
        self._project = project
        self._language = language
        self._names_lines = names_lines  # Whether each cut says where in the transcript it is.
        self.is_cut = False  # Whether the last rendering cut anything that the work needs.

    def render(self, room: int) -> str:
        """The page, within `room` bytes if it can be.

        Headings and quotation marks take room too, so it tries again with less until it fits.
        """
        room_for_words = room
        while True:
            text = self._render(room_for_words)
            excess = size_of(text) - room
            if excess <= 0 or room_for_words <= 0:
                return text
            step = max(excess, _LEAST_STEP)
            room_for_words = max(room_for_words - step, room_for_words // 2)

    def _chapters(self) -> list[Chapter]:
        """The chapters that have any passages. What the next session needs most comes first."""
        story = self._story
        reruns = [run for run in story.failures if run.remark == STATUS_HIDDEN]
        failures = [run for run in story.failures if run not in reruns]
        chapters = [
            Chapter("requests", story.requests, weight=20),
            Chapter("last_answer", story.answers[-1:], weight=4),
            Chapter("todos", story.todos, weight=3),
            Chapter("plan", story.plans, weight=3),
            Chapter("failures", failures, weight=2),
            Chapter("reruns", reruns, weight=1),
            Chapter("findings", story.findings, weight=2),
            Chapter("earlier_answers", story.answers[:-1], weight=1),
            Chapter("background", story.background, weight=1),
        ]
        return [chapter for chapter in chapters if chapter.passages]

    def _render(self, room: int) -> str:
        """The page, with `room` bytes shared among its chapters and its list of changed files."""
        self.is_cut = False
        chapters = self._chapters()
        needs = [sum(map(need_of, chapter.passages)) for chapter in chapters]
        weights = [chapter.weight for chapter in chapters]
        files = self._changed_files()
        files_need = sum(size_of(name) + len(", ") for name in files)
        shares = share_out([*needs, files_need], [*weights, _FILES_WEIGHT], room)
        files_room = shares.pop()
        parts = []
        for chapter, share in zip(chapters, shares, strict=True):
            parts.append(self._chapter(chapter, share))
        # The state follows the first chapter, which has the user's requests.
        parts.insert(1, self._state(files, files_room))
        return "\n\n".join(filter(None, parts))

    def _chapter(self, chapter: Chapter, room: int) -> str:
        """A chapter's heading and the passages that fit. A cut that matters sets `is_cut`."""
        shown = fitted(chapter.passages, room)
        left_out = len(chapter.passages) - len(shown)
        if chapter.name == "requests":
            left_out += self._story.dropped_requests
        lines = [f"## {self._say(chapter.name)}"]
        is_cut = bool(left_out) or any(passage.is_cut for passage in shown)
        if is_cut and chapter.name not in _OPTIONAL:
            self.is_cut = True
        if left_out:
            lines.append(self._say("left_out", count=left_out))
        session = shown[0].session if shown else ""
        for passage in shown:
            if chapter.name in ("requests", "background") and passage.session != session:
                lines.append(self._say("new_session"))
                session = passage.session
            lines.append(self._passage(chapter.name, passage))
        return "\n\n".join(lines)

    def _passage(self, chapter: str, passage: Passage) -> str:
        """One passage, as a todo's line or as a quotation.

        Every line of its words is quoted, so that none can pass for a heading of ours.
        """
        lines = []
        if chapter == "todos":
            is_inherited = passage.session != self._story.session
            status = self._say("inherited" if is_inherited else passage.remark)
            lines.append(f"- [{status}] {_one_line(passage.text)}")
        else:
            lines += self._introduction(chapter, passage)
            lines += [f"> {line}".rstrip() for line in passage.text.splitlines()]
        if passage.is_cut and self._names_lines:
            lines.append(self._say("cut", session=passage.session, line=passage.line))
        return "\n".join(lines)

    def _introduction(self, chapter: str, passage: Passage) -> list[str]:
        """The lines before a quotation, which say where it comes from or what it answers."""
        about = _one_line(passage.about)
        lines = []
        if chapter in ("failures", "reruns"):
            lines.append(self._say("command", about=about))
        elif chapter == "findings":
            lines.append(self._say("subagent", about=about))
        if passage.question:
            lines.append(self._say("reply", question=_one_line(passage.question)))
        elif passage.remark not in ("", REPLY):
            lines.append(self._say(passage.remark, about=about))
        if passage.is_stale:
            lines.append(self._say("edited_since"))
        return lines

    def _state(self, files: list[str], room: int) -> str:
        """The part on where the work stands: an unfinished turn, the branch and changed files."""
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
        """The changed files as the page names them, the latest first."""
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
