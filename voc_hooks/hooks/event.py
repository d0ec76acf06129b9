"""One run of a hook: the host's payload, and the project, task and meter that it concerns."""

from __future__ import annotations

import os

from voc_hooks import fastjson
from voc_hooks.context import Context
from voc_hooks.hooks.answer import Answer
from voc_hooks.settings import Settings
from voc_hooks.task.project import MOVES, find_project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.metering import Metering
    from voc_hooks.fastjson import Json
    from voc_hooks.store.meters import MeterStore
    from voc_hooks.store.sessions import Session
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask

GUARD_EVENTS = ("PreToolUse", "PostToolUse", "UserPromptSubmit")  # These can keep something out.


class Event:
    def __init__(self, payload: Json) -> None:
        self.payload = payload
        self.name = self.text("hook_event_name")
        self.answer = Answer(self.name)
        self.cwd = self.text("cwd") or os.getcwd()
        self.tool = self.text("tool_name")
        self.call_id = self.text("tool_use_id") or os.urandom(8).hex()
        self.arguments = self._object("tool_input")
        self.context = self._context()
        self.reader = "agent" if self.context.agent else "session"  # As `steps` has them.
        self.project = find_project(self.cwd)
        self.settings = Settings(self.project.root)
        self.task_failure: Exception | None = None  # Why the project's task could not be opened.
        self.task = self._open_task()
        if self.task:
            self.task.reader = self.reader
        self._meters: MeterStore | None = None

    # The payload.

    def text(self, field: str) -> str:
        """A field of the payload, or "" where it is missing or is no string."""
        value = self.payload.get(field)
        return value if isinstance(value, str) else ""

    def path(self, given: object) -> str:
        """The absolute form of a path that the model or the user gave."""
        return os.path.join(self.cwd, os.path.expanduser(str(given or "")))

    def file_path(self) -> str:
        """The file that the call reads or writes."""
        return self.path(self.arguments.get("file_path"))

    def command(self) -> str:
        """The shell command that the call runs."""
        return str(self.arguments.get("command") or "")

    # The task.

    def member(self) -> Member | None:
        """The context as a member of a task that still has work. Any other is an ordinary one."""
        if self.task is None:
            return None
        member = self.task.store.member(self.context.key)
        if member and self.task.has_work():
            return member
        return None

    def is_driving(self) -> bool:
        """Whether this is the main context of the session that runs auto mode."""
        if self.task is None or not self.task.row.driver or self.context.agent:
            return False
        from voc_hooks.session.auto import drives

        return drives(self.task, self.context)

    # What is said. Most hooks say nothing, so the messages are loaded late.

    @property
    def language(self) -> str:
        from voc_hooks.messages import default_language

        if self.task:
            return self.task.language
        return self.settings.language or default_language()

    def say(self, key: str, /, **values: object) -> str:
        from voc_hooks.messages import say

        return say(self.language, key, **values)

    def refuse(self, reason: str) -> None:
        """Refuse the call, or in the mode `warn` only tell the user that it would be refused."""
        if self.settings.mode == "warn":
            self.answer.for_user.append(self.say("guard.would_refuse", reason=reason))
        else:
            self.answer.refusal = reason

    def pass_on_notices(self) -> None:
        """Tell the user what was posted by hooks whose output they do not see."""
        from voc_hooks.budget.limits import current_gateway

        gateway = current_gateway()
        if self.context.agent or not self.meters.notices(self.project.root, gateway):
            return
        with self.meters:  # They are read again under the lock, so that only one hook tells them.
            notices = self.meters.notices(self.project.root, gateway)
            for notice in notices:
                self.meters.withdraw(notice.project, notice.key)
        for notice in notices:
            values = fastjson.loads(notice.details.encode())
            self.answer.for_user.append(self.say(notice.key, **values))

    # The data folder's database. The check of a command needs none of it, so it is loaded late.

    @property
    def meters(self) -> MeterStore:
        if self._meters is None:
            from voc_hooks.store.meters import MeterStore

            self._meters = MeterStore()
        return self._meters

    def session(self) -> Session:
        """The record of this session, which is made now if there is none."""
        from voc_hooks.store.sessions import SessionStore

        sessions = SessionStore(self.meters)
        return sessions.note_seen(self.context, self.project.root, self.text("transcript_path"))

    def metering(self) -> Metering:
        """A look at this context, with what the payload says of its model."""
        facts: Json = {}
        if self.text("model"):
            facts["model"] = self.text("model")
        window = self._object("context_window").get("context_window_size")
        if isinstance(window, int):
            facts["host_window"] = window
        metering = self.metering_of(self.context, **facts)
        if self.name == "UserPromptSubmit":  # Its payload names no model, so hooks/model.js does.
            model = os.environ.get("HOOK_NEXT_MODEL", "")
            metering.expect(model, os.environ.get("HOOK_NEXT_WINDOW", ""))
        return metering

    def metering_of(self, context: Context, **facts: object) -> Metering:
        """A look at any context of this session."""
        from voc_hooks.budget.limits import current_gateway
        from voc_hooks.budget.metering import Metering

        facts["project"] = self.project.root
        facts["gateway"] = current_gateway()
        transcript = self.text("transcript_path")
        if transcript and context.agent:
            from voc_hooks.budget.agent_files import agent_transcript

            facts["transcript"] = agent_transcript(transcript, context.agent)
        elif transcript:
            facts["transcript"] = transcript
        return Metering(self.meters, context.key, self.settings, **facts)

    def _object(self, field: str) -> Json:
        value = self.payload.get(field)
        return value if isinstance(value, dict) else {}

    def _context(self) -> Context:
        """The session, or the subagent of it, that the event is about."""
        session = self.text("session_id") or "unknown"
        # The host's summariser has an id but no type, and what befalls it befalls the session.
        if self.name in ("StopFailure", "SubagentStop") and not self.text("agent_type"):
            return Context(session)
        return Context(session, self.text("agent_id"))

    def _open_task(self) -> ActiveTask | None:
        """The project's task, if it has one. A failure to open it is kept in `task_failure`."""
        if self.settings.mode == "off":
            return None
        if not self.project.has_task() and not os.path.exists(self.project.path(MOVES)):
            return None
        from voc_hooks.task.opening import open_task

        try:
            return open_task(self.project, self.settings, may_peek=self.name in GUARD_EVENTS)
        except Exception as error:  # The safety net must outlast a task that cannot be opened.
            from voc_hooks.log import log_crash

            log_crash(self.name)
            self.task_failure = error
            return None
