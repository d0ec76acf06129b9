"""The story of a session: what it was asked, and how far it got.

It is kept between hooks with a bookmark, so that each reads only the transcript's new rows.
"""

from __future__ import annotations

from voc_hooks import fastjson
from voc_hooks.store import disk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json

# What may be remarked of a passage. Each but REPLY is also the name of a message in `story`.
REPLY = "reply"  # A request that answers the model's question.
MID_TURN = "mid_turn"  # A request that was typed while the model worked.
UNDELIVERED = "undelivered"  # Such a request, which the model was never given.
TURNED_DOWN = "turned_down"  # The user's reason for refusing a call.
BEFORE_A_CALL = "before_a_call"  # An answer after which the model went on working.
CUT_SHORT = "cut_short"  # Such an answer, which stayed the last of its turn.
STATUS_HIDDEN = "status_hidden"  # A failed command's rerun, whose exit status a pipe hid.
PENDING = "pending"  # A todo that is not begun.
IN_PROGRESS = "in_progress"  # A todo that is.

_VERSION = 1  # A story of another version is read again from the transcript.
_ASIDE_CHARACTERS = 160
_PASSAGE_LISTS = (
    *("requests", "queued", "background", "answers", "plans"),
    *("todos", "failures", "findings", "steps"),
)


class Passage:
    """Words from a transcript, and where they stand in it."""

    def __init__(self, text: str, session: str, line: int) -> None:
        self.text = text
        self.session = session
        self.line = line
        self.about = ""  # Where it comes from: a command, a subagent's job, or a todo's number.
        self.question = ""  # What the model had said, where this is a reply to it.
        self.remark = ""  # One of the remarks above.
        self.is_goal = False  # The first thing that the user asked of a session.
        self.is_stale = False  # A failure, after which files were edited.
        self.is_cut = False
        self.is_masked = False

    def copy(self) -> Passage:
        return _passage(vars(self))


class Bookmark:
    """How far one transcript has been read, and the calls whose results had not come by then."""

    def __init__(self) -> None:
        self.position = 0
        self.line = 0
        self.tail = ""  # The bytes before `position`, in hex. They tell when a file was replaced.
        self.calls: dict[str, Json] = {}


class Story:
    def __init__(self, session: str) -> None:
        self.session = session
        self.requests: list[Passage] = []
        self.queued: list[Passage] = []  # Typed in mid-turn, and not yet given to the model.
        self.background: list[Passage] = []  # Requests of earlier sessions, perhaps on other work.
        self.answers: list[Passage] = []  # The last words of each of the latest turns.
        self.plans: list[Passage] = []  # At most one.
        self.todos: list[Passage] = []  # `about` is a todo's id, and `remark` its status.
        self.failures: list[Passage] = []
        self.findings: list[Passage] = []
        self.steps: list[Passage] = []  # The latest calls of the last turn.
        self.changed: dict[str, str] = {}  # For each file's path, the session that last changed it.
        self.dropped_requests = 0
        self.folder = ""  # Where it worked last, which may be a worktree of the project.
        self.branch = ""
        self.is_unanswered = False  # The last turn was cut short.
        self.has_worked = False  # It has called a tool, so it was more than a chat.
        self.carries_on = False  # What it took over from earlier sessions is its own work.

        self.bookmarks: dict[str, Bookmark] = {}  # By path: the session's, and its subagents'.
        self.turns: dict[str, Json] = {}  # By the id of the row before a turn: where it begins.
        self.rewound: list[list[int]] = []  # The start and end of each part that was taken back.
        self.shell_times: list[list[float]] = []  # Not yet compared with the files' times.

    def passage(self, text: str, bookmark: Bookmark) -> Passage:
        """These words, as a passage of the row that was read last."""
        return Passage(text.strip(), self.session, bookmark.line)

    def note_change(self, path: str) -> None:
        """Note that a file was changed. The files stay in the order of their last change."""
        self.changed.pop(path, None)
        self.changed[path] = self.session

    def note_answer(self, answer: Passage) -> None:
        """Add an answer. It replaces a "let me look" earlier in the turn, but not a conclusion."""
        last = self.answers[-1] if self.answers else None
        if last and last.remark == BEFORE_A_CALL and len(last.text) < _ASIDE_CHARACTERS:
            self.answers.pop()
        self.answers.append(answer)
        self.is_unanswered = False

    def passages(self) -> list[Passage]:
        return [passage for name in _PASSAGE_LISTS for passage in getattr(self, name)]

    def own_requests(self) -> list[Passage]:
        return [request for request in self.requests if request.session == self.session]

    def is_worth_keeping(self) -> bool:
        """A greeting, or one question and its answer, leaves nothing to carry on."""
        if self.carries_on:
            return bool(self.requests)
        own_requests = self.own_requests()
        return len(own_requests) > 1 or (bool(own_requests) and self.has_worked)

    def as_it_stands(self) -> Story:
        """A copy of what holds now. Of work that this session left, only the requests remain."""
        copy = Story(self.session)
        for name in _PASSAGE_LISTS:
            setattr(copy, name, list(filter(self._holds, getattr(self, name))))
        copy.requests += copy.queued
        copy.queued = []
        abandoned = [request for request in self.requests if not self._holds(request)]
        copy.background = self.background + abandoned
        for path, session in self.changed.items():
            if self.carries_on or session == self.session:
                copy.changed[path] = session
        copy.branch = self.branch
        copy.is_unanswered = self.is_unanswered
        copy.dropped_requests = self.dropped_requests
        return copy

    def handed_to(self, session: str) -> Story:
        """The story with which the next session starts."""
        story = self.as_it_stands()
        story.session = session
        return story

    def _holds(self, passage: Passage) -> bool:
        """Whether a passage belongs to this session's work, its own or taken over."""
        return self.carries_on or passage.session == self.session


def save(story: Story, path: str) -> None:
    fields: Json = dict(vars(story), version=_VERSION)
    for name in _PASSAGE_LISTS:
        fields[name] = [vars(passage) for passage in fields[name]]
    fields["bookmarks"] = {file: vars(bookmark) for file, bookmark in story.bookmarks.items()}
    disk.write(path, fastjson.dumps(fields), private=True)


def load(path: str) -> Story | None:
    """The story in a file, or None for one that is missing or cannot be used."""
    try:
        with open(path, "rb") as file:
            fields = fastjson.loads(file.read())
    except (OSError, ValueError):
        return None
    if not isinstance(fields, dict) or fields.pop("version", None) != _VERSION:
        return None
    story = Story(fields["session"])
    vars(story).update(fields)
    for name in _PASSAGE_LISTS:
        setattr(story, name, [_passage(each) for each in fields[name]])
    story.bookmarks = {file: _bookmark(each) for file, each in fields["bookmarks"].items()}
    return story


def _passage(fields: Json) -> Passage:
    passage = Passage(fields["text"], fields["session"], fields["line"])
    vars(passage).update(fields)
    return passage


def _bookmark(fields: Json) -> Bookmark:
    bookmark = Bookmark()
    vars(bookmark).update(fields)
    return bookmark
