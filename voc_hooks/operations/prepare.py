"""Make a folder the project's task, or bring its task up to date."""

import json
import os
import shutil
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any

from voc_hooks.analysis.bill import estimated_bill
from voc_hooks.analysis.coding.sampling import set_sample
from voc_hooks.errors import VocError
from voc_hooks.guard.paths import DERIVED, OUTPUTS, STATE, is_never_material, within
from voc_hooks.material.corrections import Corrections
from voc_hooks.material.ingest.shapes import CHOICE, SENTENCES, SHORT
from voc_hooks.material.layout import Layout
from voc_hooks.material.permissions.denied import permitted_scan
from voc_hooks.material.permissions.deny_rules import DenyRules
from voc_hooks.material.scan import Scan
from voc_hooks.material.survey import Survey
from voc_hooks.messages import language_of
from voc_hooks.operations import refresh
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.overview import changes_reply
from voc_hooks.operations.preparing import Preparing, project_lock
from voc_hooks.operations.reply import Reply
from voc_hooks.redaction import redact
from voc_hooks.session import claims
from voc_hooks.store import database, disk, migrations
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.task_rows import Task
from voc_hooks.store.tasks import TaskStore
from voc_hooks.task import project as names
from voc_hooks.task import shelf
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.reading import state_from_outputs
from voc_hooks.task.git import keep_secrets_out
from voc_hooks.wording import clip, listing

_EXAMPLE_PRICES = {"en": 3, "zh": 20}  # Dollars and yuan, for a million input tokens.
_LARGE_BILL = 1_000_000
_OFFERED_SAMPLE = 2_000
# A folder within both of these is prepared in moments, so other callers may as well queue.
_QUICK_BYTES = 250_000
_QUICK_FILES = 200


def prepare(
    caller: Caller,
    root: str,
    name: str,
    question: str | None = None,
    group_by: str | None = None,
    *,
    include: Sequence[str] = (),
    sure: bool = False,
    new: bool = False,
    sample: int | None = None,
) -> Reply:
    """What is None stays as it was. `sure` says that the folder is material, though it looks like code.

    `new` starts another task, though the folder has one. `sample` is how many records to code, and 0 all of them.
    """
    if sample is not None and sample < 0:
        raise VocError("sampling.bad_size")
    if not (name := clip(redact(name), 200)):
        raise VocError("prepare.empty_task_name")
    settings: dict[str, Any] = {"name": name, "language": language_of(name)}
    settings |= {} if question is None else {"question": " ".join(redact(question).split())}
    settings |= {} if group_by is None else {"group_by": group_by.strip() or None}
    caller.speak(settings["language"])
    folder = _check_folder(caller, root)
    with project_lock(caller.project):
        caller.let_go()  # Another task may have become the active one during the wait.
        found = permitted_scan(
            folder, caller.project, DenyRules.gather(caller.project.root, caller.context)
        )
        preparation = _Preparation(caller, found, root, settings)
        included = tuple(_inside(caller, folder, each) for each in include)
        with _announced(caller, found, name):
            changes = preparation.run(included, sure=sure, new=new)
            migrations.after_reading(caller.task())
            if sample is not None:
                set_sample(caller.task(), sample)
    task = caller.task()
    if caller.context:
        with task:
            claims.join(task, caller.context)
    if ignored := keep_secrets_out(caller.project):
        preparation.news.append(task.say("prepare.ignored", files=", ".join(ignored)))
    bill = estimated_bill(task, caller.settings.worker_tokens)
    reply = changes_reply(task, changes.stale, [*preparation.news, *_cost_lines(task, bill)])
    reply.data["estimatedBill"] = bill
    return reply


@contextmanager
def _announced(caller: Caller, found: Scan, name: str) -> Iterator[None]:
    """Let other callers see a long `prepare`. The host lets the model go on after two minutes."""
    size = sum(file.size for file in found.material)
    if size <= _QUICK_BYTES and len(found.material) <= _QUICK_FILES:
        yield
        return
    preparing = Preparing(name, caller.project.relative(found.folder), caller.language)
    show = caller.progress

    def note_and_show(stage: str, done: int, total: int) -> None:
        preparing.note(caller.project, stage, done, total)
        show(stage, done, total)

    caller.is_preparing = True
    caller.progress = note_and_show
    try:
        caller.progress("comparing", 0, 0)
        yield
    finally:
        caller.is_preparing = False
        caller.progress = show


def _cost_lines(task: ActiveTask, bill: int) -> Iterator[str]:
    if sample := json.loads(task.store.listing("sample", "null")):
        yield task.say("sampling.chosen", count=sample["size"])
    if bill:
        price = _EXAMPLE_PRICES[task.language]
        yield task.say("sampling.bill", tokens=bill, price=price, cost=bill * price / 1_000_000)
    if (
        bill > _LARGE_BILL
        and not sample
        and sum(task.material.ref_counts().values()) > 2 * _OFFERED_SAMPLE
    ):
        yield task.say("sampling.offer", count=_OFFERED_SAMPLE)


class _Preparation:
    def __init__(self, caller: Caller, found: Scan, given: str, settings: dict[str, Any]) -> None:
        self.news: list[str] = []
        self._caller = caller
        self._project = caller.project
        self._found = found
        self._given = given
        self._root = caller.project.relative(found.folder)
        self._settings = settings

    def run(self, include: tuple[str, ...], *, sure: bool, new: bool) -> refresh.Changes:
        caller, found = self._caller, self._found
        if not found.material and found.denied:
            raise VocError(
                "prepare.denied_folder", path=self._given, files=listing(found.denied, room=200)
            )
        if not found.material:
            raise VocError("prepare.empty_folder", path=self._given, skipped=len(found.files))
        if caller.find_task() is None:
            state_from_outputs(self._project)
        files = [(file.path, file.size, file.modified) for file in found.material]
        current, name = caller.find_task(), self._settings["name"]
        shelves = shelf.find_shelves(self._project, self._root, files)
        if current:
            manifest = (
                []
                if current.row.root == self._root
                else json.loads(current.store.listing("manifest"))
            )
            current = (
                current
                if shelf.is_folder_of(self._project, current.row.root, manifest, self._root, files)
                else None
            )
        named = next((path for path, known in shelves.items() if known == name), None)
        if new or not (current or shelves):
            if not (sure or current or shelves) and (code := found.code_files()):
                raise VocError(
                    "prepare.code_repository",
                    path=self._given,
                    code=code,
                    count=len(found.material),
                )
            return self._start(Corrections(set(include)))
        if not current or (named and current.row.name != name):
            shelf.require_known_format(self._project, earlier := named or next(iter(shelves)))
            self._make_way()
            shelf.bring_back(self._project, earlier)
            self.news.append(caller.say("prepare.brought_back"))
        task = caller.task()
        if not shelf.is_same_folder(self._project, task.row.root, self._root):
            self.news.append(
                caller.say("prepare.folder_renamed", old=task.row.root, new=self._root)
            )
            self._settings["root"] = self._root
        return refresh.update(caller, task, found, self._settings, include)

    def _start(self, corrections: Corrections) -> refresh.Changes:
        """The folder is read to one side, so that the active task gives way only to one that has units."""
        project = self._project
        stage = project.path(f"{STATE}/new-{zlib.crc32(self._root.encode()):08x}.tmp")
        try:
            disk.write(os.path.join(stage, ".gitignore"), "*\n")
            with closing(MaterialStore(os.path.join(stage, "material.db"))) as store:
                survey = Survey.take(
                    store,
                    self._found,
                    stage,
                    self._settings.get("group_by"),
                    corrections,
                    self._caller.progress,
                )
                self._caller.progress("grouping", 0, 0)
                layout = survey.layout(store, corrections)
            self._require_units(layout)
        except Exception:
            _remove_stage(stage)
            raise
        self._make_way()
        project.ignore_private_files()
        shutil.rmtree(project.path(DERIVED), ignore_errors=True)
        database.move(os.path.join(stage, "material.db"), project.path(names.MATERIAL))
        if os.path.exists(derived := os.path.join(stage, os.path.basename(DERIVED))):
            disk.replace(derived, project.path(DERIVED))
        _remove_stage(stage)
        # The row is stored together with the units, so a kill before that leaves no task.
        row, store_of_task = (
            Task(root=self._root, **self._settings),
            TaskStore(project.path(names.DATABASE)),
        )
        task = self._caller.adopt(ActiveTask(project, store_of_task, row, self._caller.settings))
        return refresh.publish(self._caller, task, survey, layout, corrections, self._settings)

    def _require_units(self, layout: Layout) -> None:
        tables = (table for file in layout.files for table in file.facts.get("tables", []))
        can_be_corrected = any(
            each["shape"]["kind"] in (SHORT, SENTENCES, CHOICE) and not each["sure"]
            for table in tables
            for each in table["roles"]
        )
        if not layout.units and not can_be_corrected:
            say = self._caller.say
            reasons = [
                f"{file.path} ({say(file.reason, **file.details)})"
                for file in layout.files
                if file.reason
            ]
            raise VocError("prepare.no_units", path=self._given, reasons=listing(reasons, room=600))

    def _make_way(self) -> None:
        caller = self._caller
        if current := caller.find_task():
            self.news.append(
                caller.say(
                    "prepare.set_aside", name=current.row.name, shelf=shelf.set_aside(current)
                )
            )
            caller.let_go()
        elif os.path.exists(
            handoff := self._project.path(names.HANDOFF)
        ):  # Of a session that had no task.
            os.replace(handoff, self._project.path(names.SESSION_HANDOFF))


def _check_folder(caller: Caller, root: str) -> str:
    folder = caller.resolve(root)
    if not root.strip() or not os.path.exists(folder):
        raise VocError("prepare.missing_folder", path=root)
    if not os.path.isdir(folder):
        raise VocError("prepare.not_a_folder", path=root)
    real, project = os.path.realpath(folder), os.path.realpath(caller.project.root)
    if within(os.path.realpath(os.path.expanduser("~")), real) is not None:
        raise VocError("prepare.home_folder", path=root)
    inside = within(real, project)
    is_own = any(map(is_never_material, (inside or os.path.basename(real)).split("/")))
    if is_own or f"{inside}/".startswith(f"{OUTPUTS}/"):
        raise VocError("prepare.own_folder", path=root)
    # Through a link to the project, the same folder must not get a path that leaves it.
    return (
        caller.project.path(inside)
        if inside is not None and within(folder, caller.project.root) is None
        else folder
    )


def _inside(caller: Caller, folder: str, given: str) -> str:
    """A path within the folder; or, where it is none, a key."""
    return within(caller.resolve(given), folder) or given


def _remove_stage(stage: str) -> None:
    shutil.rmtree(stage, ignore_errors=True)
    with suppress(OSError):  # They go only where they are empty.
        os.rmdir(os.path.dirname(stage))
        os.rmdir(os.path.dirname(os.path.dirname(stage)))
