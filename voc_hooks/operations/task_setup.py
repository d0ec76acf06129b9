"""Make a folder the project's task: go on with the active one, bring one back, or start one.

Another task is made or brought up to date to one side. The active task gives way to it only when
it is complete, so a failure or a kill leaves the active one where it was.
"""

import os
import shutil
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from voc_hooks.analysis.bill import estimated_bill
from voc_hooks.analysis.coding.sampling import set_sample
from voc_hooks.analysis.waves.deliveries import name_wave
from voc_hooks.errors import VocError
from voc_hooks.locations import DERIVED, OUTPUTS, STATE
from voc_hooks.material.corrections import Corrections
from voc_hooks.material.layout import Layout
from voc_hooks.material.reading.shapes import CHOICE, SENTENCES, SHORT
from voc_hooks.material.scan import Scan
from voc_hooks.material.survey import Survey
from voc_hooks.operations import refresh
from voc_hooks.operations.caller import Caller
from voc_hooks.session import claims
from voc_hooks.store import disk, migrations
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.task_rows import Task
from voc_hooks.store.tasks import TaskStore
from voc_hooks.task import project as names
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.lost_state import state_from_outputs
from voc_hooks.task.folders import MaterialFolder, PresentFile, ShelvedTask
from voc_hooks.task.git import keep_secrets_out
from voc_hooks.task.opening import open_task
from voc_hooks.task.shelf import ScratchShelf, Shelf, is_moving, pack_up, put_in_place, set_aside
from voc_hooks.wording import listing

LONGEST_NAME = 200


@dataclass
class Wishes:
    """What the user asked of one `prepare`."""

    root: str  # As they gave it.
    settings: dict[str, Any]  # New values for the task's row.
    include: tuple[str, ...]
    sure: bool
    new: bool
    sample: int | None
    wave: str | None


class TaskSetup:
    """One run of `prepare`, under the project's lock."""

    def __init__(self, caller: Caller, found: Scan, wishes: Wishes) -> None:
        self.news: list[str] = []
        self.stale: list[str] = []  # The finished units whose material has changed.
        self.bill = 0
        self._caller = caller
        self._project = caller.project
        self._found = found
        self._wishes = wishes
        files = [PresentFile(file.path, file.size, file.modified) for file in found.material]
        self._folder = MaterialFolder(caller.project, caller.project.relative(found.folder), files)

    def run(self) -> None:
        """Go on with the active task, bring back an earlier one, or start one."""
        active = self._active_task_of_folder()
        ScratchShelf(self._project, self._folder.root).remove_half_made_task()
        shelved = self._folder.shelved_tasks()
        name = self._wishes.settings["name"]
        namesakes = [each for each in shelved if each.name == name]
        if not active and not shelved:
            self._require_no_code()
            self._start()
        elif self._wishes.new:
            self._choose_free_name(active, shelved)
            self._start()
        elif active and active.row.name == name:
            self._update(active)
        elif namesakes:
            self._bring_back(namesakes[0].shelf)
        elif active:
            self._update(active)  # It takes the new name.
        else:
            self._bring_back(shelved[0].shelf)

    def _active_task_of_folder(self) -> ActiveTask | None:
        if self._caller.find_task() is None:
            state_from_outputs(self._project)
        task = self._caller.find_task()
        if task and self._folder.is_that_of(task):
            return task
        return None

    def _require_no_code(self) -> None:
        """Refuse a folder that looks like code, unless the user is sure that it is material."""
        if self._wishes.sure:
            return
        code = self._found.code_files()
        if code:
            count = len(self._found.material)
            path = self._wishes.root
            raise VocError("prepare.code_repository", path=path, code=code, count=count)

    def _choose_free_name(self, active: ActiveTask | None, shelved: list[ShelvedTask]) -> None:
        """A task is brought back by its name, so a new one must not take that of an earlier one."""
        taken = {each.name for each in shelved}
        if active:
            taken.add(active.row.name)
        wanted = self._wishes.settings["name"]
        name = wanted
        number = 1
        while name in taken:
            number += 1
            name = f"{wanted[: LONGEST_NAME - 10]} {number}"
        if name != wanted:
            self._wishes.settings["name"] = name
            self.news.append(self._caller.say("prepare.name_taken", taken=wanted, name=name))

    def _update(self, task: ActiveTask) -> None:
        """Bring a task up to date with the folder, which may have been renamed."""
        settings = self._wishes.settings
        root = self._folder.root
        if not self._folder.is_at(task.row.root):
            self.news.append(task.say("prepare.folder_renamed", old=task.row.root, new=root))
            settings["root"] = root
        wave = self._wishes.wave
        changes = refresh.update(
            self._caller, task, self._found, settings, self._wishes.include, wave=wave
        )
        self.stale = changes.stale
        if not changes.happened:
            self.news.append(task.say("prepare.nothing_new"))
        if wave and not changes.has_arrivals:
            self.news.append(name_wave(task, wave))
        migrations.after_reading(task)
        self._complete(task)

    def _bring_back(self, shelf: Shelf) -> None:
        """Update a task that was set aside, on its shelf, and then make it the active one."""
        shelf.require_known_format()
        self._caller.let_go()
        self.news.append(self._caller.say("prepare.brought_back"))
        try:
            task = open_task(shelf, self._caller.settings, check=True)
            if task is None:
                raise self._caller.no_task()
            self._update(self._caller.adopt(task))
            pack_up(task)
        except VocError as error:
            self._caller.let_go()
            # The user is told to correct one of the task's own files, at its usual place.
            if str(error.details.get("path")).startswith((STATE, OUTPUTS)):
                self._make_active(shelf)
            raise
        self._make_active(shelf)

    def _start(self) -> None:
        """Make a new task on a scratch shelf, and then make it the active one."""
        self._caller.let_go()
        shelf = ScratchShelf(self._project, self._folder.root)
        try:
            shelf.begin()
            task = self._make_task(shelf)
            if self._wishes.wave:
                self.news.append(name_wave(task, self._wishes.wave))
            self._complete(task)
            pack_up(task)
            self._make_active(shelf)
        except Exception:
            self._caller.let_go()
            if not is_moving(self._project):  # Else the next command finishes the moves.
                shelf.remove()
            raise

    def _make_task(self, shelf: ScratchShelf) -> ActiveTask:
        """Read and group the folder, and build a new task with its packs on the shelf."""
        caller = self._caller
        settings = self._wishes.settings
        corrections = Corrections(set(self._wishes.include))
        with closing(MaterialStore(shelf.path(names.MATERIAL))) as store:
            survey = Survey.take(
                store,
                self._found,
                shelf.path(STATE),
                settings.get("group_by"),
                corrections,
                settings["language"],
                caller.progress,
            )
            caller.progress("grouping", 0, 0)
            layout = survey.layout(store, corrections)
        self._require_units(layout)

        row = Task(root=self._folder.root, **settings)
        task = ActiveTask(shelf, TaskStore(shelf.path(names.DATABASE)), row, caller.settings)
        shelf.ignore_private_outputs()
        refresh.publish(caller, caller.adopt(task), survey, layout, corrections, settings)
        return task

    def _require_units(self, layout: Layout) -> None:
        """Refuse a folder that gives no unit, unless correcting a column may yet give some."""
        if layout.units or _may_be_misread(layout):
            return
        reasons = []
        for file in layout.files:
            reason = file.reason
            if reason == "accounts.shared":  # With no units, its rows are in no packs.
                reason = "accounts.nothing_new"
            if reason:
                reasons.append(f"{file.path} ({self._caller.say(reason, **file.details)})")
        path = self._wishes.root
        raise VocError("prepare.no_units", path=path, reasons=listing(reasons, room=600))

    def _complete(self, task: ActiveTask) -> None:
        """Do the rest that has to be written, so that nothing can fail after a switch."""
        if self._wishes.sample is not None:
            set_sample(task, self._wishes.sample)
        if self._caller.context:
            with task:
                claims.join(task, self._caller.context)
        ignored = keep_secrets_out(self._project)
        if ignored:
            self.news.append(task.say("prepare.ignored", files=", ".join(ignored)))
        self.bill = estimated_bill(task, self._caller.settings.worker_tokens)

    def _make_active(self, shelf: Shelf) -> None:
        """Put the shelf's task in place, and set aside any task that was active."""
        caller = self._caller
        caller.let_go()
        active = caller.find_task()
        if active is None:
            _clear_place(shelf)
            put_in_place(shelf)
            return
        folder = set_aside(active, successor=shelf)
        self.news.insert(0, caller.say("prepare.set_aside", name=active.row.name, shelf=folder))
        caller.let_go()


def _clear_place(shelf: Shelf) -> None:
    """Deal with what a project without a task may hold where the shelf's files are to go."""
    project = shelf.project
    shutil.rmtree(project.path(DERIVED), ignore_errors=True)
    if os.path.exists(project.path(names.HANDOFF)):  # It is that of a session.
        os.replace(project.path(names.HANDOFF), project.path(names.SESSION_HANDOFF))
    # One that outlived its task may hold an edit, which the next command takes in.
    if isinstance(shelf, ScratchShelf) and os.path.exists(project.path(names.SAMPLE_UNITS)):
        disk.remove(shelf.path(names.SAMPLE_UNITS))
        with closing(TaskStore(shelf.path(names.DATABASE))) as store:
            store.outdate("units")


def _may_be_misread(layout: Layout) -> bool:
    """Whether a file may turn out to hold words, once its encoding or a role is corrected."""
    for file in layout.files:
        if file.reason == "unreadable.encoding":
            return True
        for table in file.facts.get("tables", []):
            for column in table["roles"]:
                if column["shape"]["kind"] in (SHORT, SENTENCES, CHOICE):
                    return True
    return False
