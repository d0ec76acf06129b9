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
        self.is_person = context is None  # Only a person may see a column that is held back.
        self._task: ActiveTask | None = None
        self._chosen_language = self.settings.language

    @classmethod
    def from_shell(cls) -> Self:
        """The caller of a command.

        A subagent's shell has its parent's session id, so only PreToolUse can tell the context.
        """
        load_plugin_options()
        session = os.environ.get("CLAUDE_CODE_SESSION_ID")
        if not session:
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
        """The caller of a tool. One that no hook has announced is like a person at a terminal."""
        with closing(MeterStore()) as meters:
            call = meters.call(call_id)
            gauge = meters.gauge(call.context) if call else None
        if call is None or gauge is None:
            caller = cls(os.environ.get("CLAUDE_PROJECT_DIR") or os.getcwd())
            caller.is_person = False  # Only models call tools.
            return caller
        caller = cls(gauge.project, Context.from_key(call.context), gauge.project)
        caller.take_call(call)
        caller.reader = steps.AGENT if "/" in call.context else steps.SESSION
        return caller

    @property
    def is_worker(self) -> bool:
        """Whether the caller is a subagent, and not a main session or a person."""
        return bool(self.context and self.context.agent)

    def take_call(self, call: Call) -> None:
        """Take the tool call's id, and give the context the host's process id that came with it."""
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
        """The project's task, which is opened and checked once, or None where it has none."""
        if self._task:
            return self._task
        task = open_task(self.project, self.settings, check=True)
        if task is None:
            return None
        self.adopt(task)
        if os.path.exists(self.project.path(MATERIAL)):
            task.material.check()
        # A task that cannot be written can still be read.
        with suppress(OSError, sqlite3.OperationalError):
            task.render()
        return task

    def adopt(self, task: ActiveTask) -> ActiveTask:
        """Work on this task from now on, and speak its language unless another was chosen."""
        self._task = task
        task.reader = self.reader
        task.language = self._chosen_language or task.language
        self.language = task.language
        return task

    def speak(self, language: str) -> None:
        """Use this language from now on, unless a setting says otherwise."""
        self.language = self.settings.language or language
        self._chosen_language = self.language

    def others_prepare(self) -> Preparing | None:
        """A long `prepare` that someone else is running in this project."""
        if self.is_preparing:
            return None
        preparing = under_way(self.project)
        if preparing and self._task is None:
            self.language = self._chosen_language or preparing.language
        return preparing

    def require_no_prepare(self) -> None:
        """Refuse at once, and not after minutes of waiting, while a long `prepare` runs."""
        if self._task:  # An operation that has opened the task goes on with it.
            return
        preparing = self.others_prepare()
        if preparing:
            raise preparing.refusal(self.language)

    def task(self) -> ActiveTask:
        """The project's task. Where there is none, the operation is refused."""
        self.require_no_prepare()
        task = self.find_task()
        if task is None:
            raise self.no_task()
        return task

    def no_task(self) -> VocError:
        """The refusal for a project with no task, which says how this caller can get one."""
        preparing = self.others_prepare()
        if preparing:
            return preparing.refusal(self.language)
        if self.reader == steps.AGENT:
            return VocError("workflow.no_task", way_in=self.say("guard.hand_back"))
        prepare = steps.step(self.language, self.reader, "prepare", root="FOLDER", task="NAME")
        return VocError("workflow.no_task", way_in=self.say("workflow.start", step=prepare))

    def let_go(self) -> None:
        """Close the task, so that the next `find_task` opens whichever is active then."""
        if self._task:
            self._task.close()
        self._task = None

    def say(self, key: str, /, **values: object) -> str:
        return say(self.language, key, **values)

    def resolve(self, given: str) -> str:
        """A path from the caller's folder, or else from the project, as our answers give them."""
        from_here = os.path.normpath(os.path.join(self.cwd, os.path.expanduser(given)))
        from_project = self.project.path(given)
        if not os.path.lexists(from_here) and os.path.lexists(from_project):
            return from_project
        return from_here

    @cached_property
    def meters(self) -> MeterStore:
        return MeterStore()

    def metering(self) -> Metering | None:
        """The caller's meter, or None where no hook has metered it."""
        if self.context is None or self.settings.mode == "off":
            return None
        if self.meters.gauge(self.context.key) is None:
            return None
        return Metering(self.meters, self.context.key, self.settings)

    def budget(self) -> Budget | None:
        metering = self.metering()
        if metering is None:
            return None
        with metering:
            return metering.budget()

    def takes_images(self) -> bool:
        """Whether the model can see pictures. With no meter, only a setting says that it cannot."""
        budget = self.budget()
        if budget:
            return budget.takes_images
        return self.settings.images is not False

    def used_tokens(self) -> int | None:
        metering = self.metering()
        if metering is None:
            return None
        with metering:
            return metering.meter.use().tokens


def load_plugin_options() -> None:
    """Put the plugin's options into the environment. The host gives them only to hooks."""
    with suppress(OSError, ValueError, AttributeError):
        for name, value in json.loads(disk.read(options_path()) or "{}").items():
            if name.startswith(OPTION_PREFIX):
                os.environ.setdefault(name, str(value))
