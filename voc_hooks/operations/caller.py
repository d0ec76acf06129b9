"""Who is calling an operation: from which project, and from which context, if from any."""

import json
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cached_property
from typing import Self

from voc_hooks import steps
from voc_hooks.budget.levels import Budget
from voc_hooks.budget.metering import Metering
from voc_hooks.context import Context
from voc_hooks.errors import VocError
from voc_hooks.messages import default_language, say
from voc_hooks.operations.preparing import Preparing, under_way
from voc_hooks.settings import OPTION_PREFIX, Settings, options_path
from voc_hooks.store import database, disk
from voc_hooks.store.meters import Call, MeterStore
from voc_hooks.store.sqlite_version import require_usable_sqlite
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.opening import open_task
from voc_hooks.task.project import MATERIAL, find_project

_ANNOUNCED_SECONDS = 3600  # A permission prompt can stand between the announcement and the command.
_WAIT_SECONDS = 100  # For a lock. The host ends a shell command after 120.


class Caller:
    """With no context it is a person at a terminal, who claims and meters nothing."""

    def __init__(
        self, cwd: str, context: Context | None = None, session_project: str | None = None
    ) -> None:
        database.wait_seconds = _WAIT_SECONDS
        self.cwd = cwd
        self.context = context
        self.project = find_project(cwd, session_project)
        self.settings = Settings(self.project.root)
        self.language = self.settings.language or default_language()
        self.reader = steps.SHELL
        self.wants_json = False  # Then `data` is shown with the message, which need not repeat it.
        self.call_id: str | None = None  # Of the tool call that is running this.
        self.progress: Callable[[str, int, int], None] = lambda stage, done, total: None
        self.is_preparing = False
        self._task: ActiveTask | None = None
        self._chosen_language = self.settings.language

    @classmethod
    def from_shell(cls) -> Self:
        """A subagent's shell has its parent's session id, so the context is the one that PreToolUse announced."""
        load_plugin_options()
        if not (session := os.environ.get("CLAUDE_CODE_SESSION_ID")):
            return cls(os.getcwd())
        with closing(MeterStore()) as meters:
            calls = meters.calls(session, time.time() - _ANNOUNCED_SECONDS)
            context = Context.from_key(calls[0].context if calls else session)
            gauge = meters.gauge(context.key)
        caller = cls(os.getcwd(), context, gauge.project if gauge else None)
        if calls:
            caller.take_call(calls[0])
        return caller

    @classmethod
    def from_tool_call(cls, call_id: str) -> Self:
        """A call that no hook announced, from another MCP client say, is like one from a terminal."""
        with closing(MeterStore()) as meters:
            call = meters.call(call_id)
            gauge = meters.gauge(call.context) if call else None
        if call is None or gauge is None:
            return cls(os.environ.get("CLAUDE_PROJECT_DIR") or os.getcwd())
        caller = cls(gauge.project, Context.from_key(call.context), gauge.project)
        caller.take_call(call)
        caller.reader = steps.AGENT if "/" in call.context else steps.SESSION
        return caller

    def take_call(self, call: Call) -> None:
        self.call_id = call.id
        if self.context:
            self.context.pid = call.pid

    def __enter__(self) -> Self:
        require_usable_sqlite()
        return self

    def __exit__(self, *_: object) -> None:
        self.let_go()
        if "meters" in vars(self):
            self.meters.close()

    def find_task(self) -> ActiveTask | None:
        if self._task is None and (task := open_task(self.project, self.settings, check=True)):
            self.adopt(task)
            if os.path.exists(self.project.path(MATERIAL)):
                task.material.check()
            with suppress(
                OSError, sqlite3.OperationalError
            ):  # A task that cannot be written can still be read.
                task.render()
        return self._task

    def adopt(self, task: ActiveTask) -> ActiveTask:
        self._task, task.reader = task, self.reader
        self.language = task.language = self._chosen_language or task.language
        return task

    def speak(self, language: str) -> None:
        """Use this language from now on, unless a setting says otherwise."""
        self.language = self._chosen_language = self.settings.language or language

    def others_prepare(self) -> Preparing | None:
        """A long `prepare` that someone else is running in this project."""
        preparing = None if self.is_preparing else under_way(self.project)
        if preparing and self._task is None:
            self.language = self._chosen_language or preparing.language
        return preparing

    def require_no_prepare(self) -> None:
        """An operation that has opened the task goes on with it. Others would wait for minutes."""
        if self._task is None and (preparing := self.others_prepare()):
            raise preparing.refusal(self.language)

    def task(self) -> ActiveTask:
        self.require_no_prepare()
        if task := self.find_task():
            return task
        raise self.no_task()

    def no_task(self) -> VocError:
        if preparing := self.others_prepare():
            return preparing.refusal(self.language)
        prepare = steps.step(self.language, self.reader, "prepare", root="FOLDER", task="NAME")
        way_in = (
            self.say("guard.hand_back")
            if self.reader == steps.AGENT
            else self.say("workflow.start", step=prepare)
        )
        return VocError("workflow.no_task", way_in=way_in)

    def let_go(self) -> None:
        """Close the task, so that the next `find_task` opens whichever is active then."""
        if self._task:
            self._task.close()
        self._task = None

    def say(self, key: str, /, **values: object) -> str:
        return say(self.language, key, **values)

    def resolve(self, given: str) -> str:
        """A path as the caller means it: from their folder, or from the project, as our own answers give paths."""
        near = os.path.normpath(os.path.join(self.cwd, os.path.expanduser(given)))
        return (
            near
            if os.path.lexists(near) or not os.path.lexists(far := self.project.path(given))
            else far
        )

    @cached_property
    def meters(self) -> MeterStore:
        return MeterStore()

    def metering(self) -> Metering | None:
        """None where no hook has metered this caller."""
        if (
            self.context is None
            or self.settings.mode == "off"
            or self.meters.gauge(self.context.key) is None
        ):
            return None
        return Metering(self.meters, self.context.key, self.settings)

    def budget(self) -> Budget | None:
        if metering := self.metering():
            with metering:
                return metering.budget()
        return None

    def takes_images(self) -> bool:
        budget = self.budget()
        return budget.takes_images if budget else self.settings.images is not False

    def used_tokens(self) -> int | None:
        if metering := self.metering():
            with metering:
                return metering.meter.use().tokens
        return None


def load_plugin_options() -> None:
    with suppress(OSError, ValueError, AttributeError):
        for name, value in json.loads(disk.read(options_path()) or "{}").items():
            if name.startswith(OPTION_PREFIX):
                os.environ.setdefault(name, str(value))
