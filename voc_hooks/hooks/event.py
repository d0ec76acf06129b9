"""One run of a hook: the host's payload, and the project, task and meter that it concerns."""

from __future__ import annotations

import os

from voc_hooks import fastjson
from voc_hooks.budget.limits import current_gateway
from voc_hooks.budget.metering import Metering
from voc_hooks.budget.transcript import agent_transcript
from voc_hooks.context import Context
from voc_hooks.hooks.answer import Answer
from voc_hooks.messages import default_language, say
from voc_hooks.settings import Settings
from voc_hooks.store.meters import MeterStore
from voc_hooks.task.project import MOVES, find_project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask

SHELLS = ("Bash", "PowerShell")
AGENT_TOOLS = ("Agent", "Task")
OWN_TOOLS = "mcp__plugin_voc_context__"
GUARD_EVENTS = ("PreToolUse", "PostToolUse", "UserPromptSubmit")  # These can keep something out.


class Event:
    def __init__(self, payload: Json) -> None:
        self.payload = payload
        self.name = self.text("hook_event_name")
        self.answer = Answer(self.name)
        self.cwd = self.text("cwd") or os.getcwd()
        self.tool = self.text("tool_name")
        self.call_id = self.text("tool_use_id") or os.urandom(8).hex()
        arguments = payload.get("tool_input")
        self.arguments: Json = arguments if isinstance(arguments, dict) else {}
        # The host's summariser has an id but no type, and what befalls it befalls the session.
        is_summariser = self.name in ("StopFailure", "SubagentStop") and not self.text("agent_type")
        self.context = Context(
            self.text("session_id") or "unknown", None if is_summariser else self.text("agent_id")
        )
        self.project = find_project(self.cwd)
        self.settings = Settings(self.project.root)
        self.task_failure: Exception | None = None  # Why the project's task could not be opened.
        self.task = self._open_task() if self.settings.mode != "off" else None
        self.reader = "agent" if self.context.agent else "session"  # As `steps` has them.
        if self.task:
            self.task.reader = self.reader
        self._meters: MeterStore | None = None

    def text(self, field: str) -> str:
        value = self.payload.get(field)
        return value if isinstance(value, str) else ""

    def path(self, given: object) -> str:
        return os.path.join(self.cwd, os.path.expanduser(str(given or "")))

    def member(self) -> Member | None:
        """Set once the context has joined a task that still has work in it. Any other session is an ordinary one."""
        if self.task is None:
            return None
        member = self.task.store.member(self.context.key)
        return member if member and self.task.has_work() else None

    def is_driving(self) -> bool:
        """Whether this is the main context of the session that runs auto mode."""
        if not (self.task and self.task.row.driver) or self.context.agent:
            return False
        from voc_hooks.session.auto import drives

        return drives(self.task, self.context)

    @property
    def language(self) -> str:
        return self.task.language if self.task else self.settings.language or default_language()

    def say(self, key: str, /, **values: object) -> str:
        return say(self.language, key, **values)

    def pass_on_notices(self) -> None:
        """For the hooks of a main context whose output the user sees."""
        gateway = current_gateway()
        if self.context.agent or not self.meters.notices(self.project.root, gateway):
            return
        with self.meters:  # Of parallel hooks, one tells.
            for notice in (notices := self.meters.notices(self.project.root, gateway)):
                self.meters.withdraw(notice.project, notice.key)
        self.answer.for_user += [
            self.say(each.key, **fastjson.loads(each.details.encode())) for each in notices
        ]

    def refuse(self, reason: str) -> None:
        if self.settings.mode == "warn":
            self.answer.for_user.append(self.say("guard.would_refuse", reason=reason))
        else:
            self.answer.refusal = reason

    @property
    def meters(self) -> MeterStore:
        self._meters = self._meters or MeterStore()
        return self._meters

    def metering(self) -> Metering:
        facts = self._whereabouts(self.context)
        if model := self.text("model"):
            facts["model"] = model
        window = self.payload.get("context_window")
        if isinstance(window, dict) and isinstance(size := window.get("context_window_size"), int):
            facts["host_window"] = size
        metering = Metering(self.meters, self.context.key, self.settings, **facts)
        if self.name == "UserPromptSubmit":  # Its payload names no model, so hooks/model.js does.
            model = os.environ.get("HOOK_NEXT_MODEL", "")
            metering.expect(model, os.environ.get("HOOK_NEXT_WINDOW", ""))
        return metering

    def metering_of(self, agent: Context) -> Metering:
        return Metering(self.meters, agent.key, self.settings, **self._whereabouts(agent))

    def _whereabouts(self, context: Context) -> Json:
        facts: Json = {"project": self.project.root, "gateway": current_gateway()}
        if transcript := self.text("transcript_path"):
            facts["transcript"] = (
                agent_transcript(transcript, context.agent) if context.agent else transcript
            )
        return facts

    def _open_task(self) -> ActiveTask | None:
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
