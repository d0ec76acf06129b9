"""Bring a task up to date with its folder, and with the user's edits of sample-units.json."""

import json
import os
import zlib
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from voc_hooks.analysis.answers import ask_anew
from voc_hooks.errors import VocError
from voc_hooks.guard.paths import STATE
from voc_hooks.material.permissions.deny_rules import DenyRules
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.preparing import project_lock
from voc_hooks.store import migrations
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports import EXPORTS, manifest, units
from voc_hooks.task.project import GROUPING, SAMPLE_UNITS

if TYPE_CHECKING:
    from voc_hooks.material.corrections import Corrections
    from voc_hooks.material.layout import Layout
    from voc_hooks.material.scan import Scan
    from voc_hooks.material.survey import Survey


@dataclass
class Changes:
    stale: list[str] = field(default_factory=list)
    happened: bool = False


def current_task(caller: Caller) -> ActiveTask:
    """The task, once it has taken in any hand edit, and has its packs."""
    task = caller.task()
    _write_lost_files(task)
    migrations.before_reading(task)
    has_packs = task.row.survey and task.row.survey == task.material.setting("survey")
    if not has_packs or units.hand_edit(task) is not None or _are_new(_rules(caller), task):
        refresh(caller)
    elif migrations.is_due(task):
        with suppress(VocError):
            refresh(caller)
    migrations.after_reading(task)
    return task


def task_with_packs(caller: Caller) -> ActiveTask:
    """A broken edit of sample-units.json must not cost a summary or an answer, while the packs are there.

    Nor must a `prepare` that is under way, which lets only an open task be used.
    """
    caller.find_task()
    try:
        return current_task(caller)
    except VocError:
        if not caller.task().material.setting("survey"):
            raise
        return caller.task()


def refresh(caller: Caller) -> Changes:
    from voc_hooks.material.permissions.denied import permitted_scan

    with one_at_a_time(caller):
        task = caller.task()
        task.reload()
        if _are_new(rules := _rules(caller), task):
            _retire_denied_packs(task, rules)
        if not os.path.isdir(folder := task.project.path(task.row.root)):
            raise VocError("prepare.missing_folder", path=task.row.root)
        return update(caller, task, permitted_scan(folder, task.project, rules), {})


def one_at_a_time(caller: Caller) -> AbstractContextManager[None]:
    caller.require_no_prepare()
    return project_lock(caller.project)


def update(
    caller: Caller,
    task: ActiveTask,
    found: "Scan",
    settings: dict[str, Any],
    include: tuple[str, ...] = (),
) -> Changes:
    """`settings` are new values for the task's row."""
    from voc_hooks.material.corrections import Corrections
    from voc_hooks.material.survey import Survey

    migrations.before_reading(task)
    vars(task.row).update(settings)
    _restore_grouping(task)
    corrections = Corrections.from_json(task.store.listing("corrections"))
    survey = Survey.take(
        task.material,
        found,
        task.project.path(STATE),
        task.row.group_by,
        corrections,
        caller.progress,
    )
    corrections.included.update(include)
    if (edited := units.hand_edit(task)) is not None:
        from voc_hooks.material.grouping.hand_edits import take_edits

        try:
            take_edits(task, edited, corrections)
        except VocError:
            if not task.material.setting("survey"):  # A save needs the packs, whatever the edit.
                unedited = Corrections.from_json(task.store.listing("corrections"))
                publish(caller, task, survey, survey.layout(task.material, unedited), unedited, {})
            raise
        settings = settings | {"units_checksum": zlib.crc32(edited)}
    is_known = (
        task.row.survey == task.material.setting("survey") == _signature(task, survey, corrections)
    )
    if is_known and edited is None:
        if settings:
            with task:
                _apply(task, settings)
                task.changed()
        return Changes()
    caller.progress("grouping", 0, 0)
    return publish(
        caller, task, survey, survey.layout(task.material, corrections), corrections, settings
    )


def publish(
    caller: Caller,
    task: ActiveTask,
    survey: "Survey",
    layout: "Layout",
    corrections: "Corrections",
    settings: dict[str, Any],
) -> Changes:
    from voc_hooks.material.packs.publishing import Publisher

    publisher = Publisher(task, survey.found, layout, corrections.merged)
    signature = _signature(task, survey, corrections)
    with task.material:
        publisher.build(caller.progress)
        task.material.set_setting("survey", signature)
        task.material.set_setting("denied", survey.found.rules)
    caller.progress("saving", 0, 0)
    with task:
        _apply(task, settings | {"survey": signature})
        task.store.set_listing("corrections", corrections.to_json())
        stale = publisher.store()
    if task.store.listing("sample", "null") != "null":
        from voc_hooks.analysis.coding.sampling import keep_sampling

        keep_sampling(task)
    return Changes(stale, happened=True)


def _apply(task: ActiveTask, settings: dict[str, Any]) -> None:
    if (stored := task.store.task()) and settings.get(
        "question", stored.question
    ) != stored.question:
        ask_anew(task, stored.question or "", settings["question"])
    vars(task.row).update(settings)


def _write_lost_files(task: ActiveTask) -> None:
    """Deleting sample-units.json undoes an edit. Where grouping.json has gone, more may have gone with it."""

    def is_lost(name: str) -> bool:
        return not os.path.exists(task.project.path(name))

    lost = ["units"] if is_lost(SAMPLE_UNITS) else []
    if is_lost(GROUPING):
        summarised = (unit for unit in task.store.units() if task.store.has_summary(unit.id))
        lost += [name for name, paths in EXPORTS.items() if paths[0].endswith(".json")]
        lost += [f"findings:{unit_id}" for unit_id in task.labels.codings()]
        lost += [f"summary:{unit.id}" for unit in summarised if is_lost(task.summary_path(unit))]
    if lost:
        with task:
            task.changed(*lost)


def _restore_grouping(task: ActiveTask) -> None:
    """A new material.db has to be told the batches, and the units that a hand edit is compared with.

    So has one that was made before a pull, which may have brought other refs and other batches.
    """
    if (task.material.setting("lineage") or "") != task.row.lineage:
        with task.material:
            task.material.forget_packs()
            task.material.set_setting("lineage", task.row.lineage)
    if task.material.layout(0) is None:
        with task.material:
            task.material.restore_batches(json.loads(task.store.listing("batches")))
            task.material.add_layout(0, manifest.grouping_json(task))


def _rules(caller: Caller) -> DenyRules:
    return DenyRules.gather(
        caller.project.root, caller.context, caller.task().material.setting("denied")
    )


def _are_new(rules: DenyRules, task: ActiveTask) -> bool:
    return rules.to_json() != task.material.setting("denied")


def _retire_denied_packs(task: ActiveTask, rules: DenyRules) -> None:
    """Where a refresh fails, the old packs go on serving. They must not, once they hold a denied file."""
    from voc_hooks.material.permissions.denied import Matcher

    matcher, files = Matcher(rules.lists, rules.added), json.loads(task.store.listing("manifest"))
    read = (
        file["path"] for file in files if file.get("disposition") not in ("skipped", "unreadable")
    )
    if any(matcher.denies(task.project.path(path)) for path in read):
        with task.material:
            task.material.set_setting("survey", None)


def _signature(task: ActiveTask, survey: "Survey", corrections: "Corrections") -> str:
    from voc_hooks.fingerprint import own_fingerprint

    return survey.signature(
        own_fingerprint(),
        task.language,
        task.row.root,
        survey.found.rules,
        corrections.to_json(),
        sorted(task.material.recognised()),
    )
