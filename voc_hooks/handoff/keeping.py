"""One session's handoff: its story in the data folder, and its page in the project."""

from __future__ import annotations

import os

from voc_hooks.handoff import files, reading
from voc_hooks.handoff import story as stories
from voc_hooks.handoff.fitting import size_of
from voc_hooks.handoff.page import HandoffPage
from voc_hooks.handoff.tidying import tidy
from voc_hooks.locations import data_dir
from voc_hooks.messages import default_language, language_of, say
from voc_hooks.store import disk
from voc_hooks.task.git import is_tracked
from voc_hooks.task.project import HANDOFF, HANDOFFS, SESSION_HANDOFF, Project
from voc_hooks.wording import clip, timestamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.story import Story
    from voc_hooks.store.sessions import Session

_FILE_BYTES = 56_000  # The host gives no more than 25,000 tokens in one Read.
_BRIEFING_BYTES = 9_000  # It cuts a hook's context at 10,000 characters.
_KEPT_PAGES = 30
_KEPT_STORIES = 300


class Handoff:
    """Making one reads what the session's transcript has gained. Nothing is written until asked."""

    def __init__(self, session: Session, language: str | None = None) -> None:
        self._session = session
        self._project = Project(session.project)
        self.path = f"{HANDOFFS}/{_file_name(session.id)}.md"
        known = stories.load(_story_path(session.id)) or self._first_story()
        known.carries_on = known.carries_on or bool(session.carries_on)
        self.story = reading.caught_up(known, session.transcript, self._first_story)
        tidy(self.story)
        checkout = files.checkout_in_use(self.story, session.project)
        if checkout:
            self.story.branch = files.branch_of(checkout)
        self.language = language or _language_of(self.story)

    def look_at_files(self) -> None:
        """Note the files that the session's commands have changed.

        It may have to start git, so it is not for the middle of a turn.
        """
        files.note_changes_by_commands(self.story, self._project.root)

    def save_story(self) -> None:
        path = _story_path(self._session.id)
        is_new = not os.path.exists(path)
        stories.save(self.story, path)
        if is_new:
            disk.keep_newest(os.path.dirname(path), _KEPT_STORIES)

    def write(self, last_answer: str = "") -> None:
        """Write the session's own page, and the copy that the project keeps of the latest one.

        The Stop hook is told the last answer before the transcript has it.
        """
        project = self._project
        self.save_story()
        if last_answer and self.story.is_unanswered:
            self.story.note_answer(stories.Passage(last_answer, self._session.id, line=0))
            tidy(self.story)
        text = self._file_text()
        is_new = not os.path.exists(project.path(self.path))
        project.ignore_private_files()
        disk.write(project.path(self.path), text, private=True)
        if is_new:
            disk.keep_newest(project.path(HANDOFFS), _KEPT_PAGES)
        latest = SESSION_HANDOFF if project.has_task() else HANDOFF
        if not is_tracked(project, latest):
            disk.write(project.path(latest), text, private=True)

    def briefing(self, opening_key: str, room: int = _BRIEFING_BYTES) -> str:
        """The most needed part, for the model."""
        opening = self.say(opening_key)
        closing = self.say("story.more_in_file")
        page = HandoffPage(self.story, self._project, self.language, names_lines=False)
        body = page.render(room - size_of(opening + closing))
        if not page.is_cut:
            closing = self.say("story.all_in_file")
        return f"{opening}\n\n{body}\n\n{closing}"

    def say(self, key: str, **values: object) -> str:
        """A message about this handoff, which may name its path and its topic."""
        return say(self.language, key, handoff=self.path, topic=self._topic(), **values)

    def _topic(self) -> str:
        """A few words by which the user knows the session."""
        requests = self.story.as_it_stands().requests
        goals = [request for request in requests if request.is_goal] or requests
        return clip(goals[0].text, 60) if goals else ""

    def _file_text(self) -> str:
        opening = self.say("story.file_opening", at=timestamp())
        closing = self.say("story.transcript", transcript=self._session.transcript)
        if self._session.follows:
            earlier = f"{HANDOFFS}/{_file_name(self._session.follows)}.md"
            closing += "\n" + self.say("story.earlier_handoff", earlier=earlier)
        page = HandoffPage(self.story, self._project, self.language, names_lines=True)
        body = page.render(_FILE_BYTES)
        return f"{opening}\n\n{body}\n\n{closing}\n"

    def _first_story(self) -> Story:
        """The story before any row is read: what the session before handed on, or an empty one."""
        session = self._session
        earlier = stories.load(_story_path(session.follows)) if session.follows else None
        story = earlier.handed_to(session.id) if earlier else stories.Story(session.id)
        story.carries_on = bool(session.carries_on)
        return story


def _story_path(session_id: str) -> str:
    return os.path.join(data_dir(), "handoffs", f"{_file_name(session_id)}.json")


def _file_name(session_id: str) -> str:
    return "".join(character for character in session_id if character.isalnum() or character == "-")


def _language_of(story: Story) -> str:
    """Chinese if any of the story's goals is in Chinese, or else the default language.

    Only goals count, since a later request may be a paste in any language.
    """
    for request in story.requests:
        if request.is_goal and language_of(request.text[:200]) == "zh":
            return "zh"
    return default_language()
