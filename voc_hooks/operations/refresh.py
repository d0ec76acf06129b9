"""Bring a task up to date with its folder, and with the user's edits of sample-units.json."""

import json
import os
import zlib
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from voc_hooks.analysis.answers import ask_anew
from voc_hooks.errors import VocError
from voc_hooks.fingerprint import own_fingerprint
from voc_hooks.locations import STATE
from voc_hooks.material.permissions.deny_rules import DenyRules
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.preparing import project_lock
from voc_hooks.store import migrations
from voc_hooks.store.batches import Batches
from voc_hooks.store.picture_texts import PictureTexts
from voc_hooks.store.task_rows import DEFERRED, PENDING
from voc_hooks.store.unit_layouts import UnitLayouts
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports import EXPORTS, manifest, units
from voc_hooks.task.project import GROUPING, SAMPLE_UNITS

if TYPE_CHECKING:
    from voc_hooks.material.corrections import Corrections
    from voc_hooks.material.layout import Layout
    from voc_hooks.material.scan import Scan
    from voc_hooks.material.survey import Survey


@dataclass
class Refreshed:
    """What a refresh did."""

    stale: list[str] = field(default_factory=list)  # Finished units whose material has changed.
    happened: bool = False
    has_arrivals: bool = False  # Whether new records were given a wave.


def current_task(caller: Caller) -> ActiveTask:
    """The task, once it has taken in any hand edit, and has its packs."""
    task = caller.task()
    _write_lost_files(task)
    migrations.before_reading(task)
    if _must_refresh(caller, task):
        refresh(caller)
    elif migrations.is_due(task) or _is_from_other_code(task):
        with suppress(VocError):
            refresh(caller)
    migrations.after_reading(task)
    return task


def task_with_packs(caller: Caller) -> ActiveTask:
    """The current task, or the task as it stands where it cannot be refreshed.

    A broken edit of sample-units.json must not cost a summary or an answer, while the packs are
    there. Nor must a `prepare` that is under way, which lets only an open task be used.
    """
    caller.find_task()
    try:
        return current_task(caller)
    except VocError:
        if not caller.task().material.setting("survey"):
            raise
        return caller.task()


def refresh(caller: Caller, *, rebatch: bool = False) -> Refreshed:
    """Scan the task's folder again, and take in what has changed."""
    with one_at_a_time(caller):
        task = caller.task()
        task.reload()
        return update(caller, task, scan_again(caller), {}, rebatch=rebatch)


def scan_again(caller: Caller) -> "Scan":
    """The files in the task's folder that the deny rules let it read."""
    from voc_hooks.material.permissions.denied import permitted_scan

    task = caller.task()
    rules = _rules(caller)
    if _have_rules_changed(rules, task):
        _retire_denied_packs(task, rules)
    folder = task.project.path(task.row.root)
    if not os.path.isdir(folder):
        raise VocError("prepare.missing_folder", path=task.row.root)
    return permitted_scan(folder, task.project, rules)


def one_at_a_time(caller: Caller) -> AbstractContextManager[None]:
    """Give the project's lock, or refuse at once while a long `prepare` holds it."""
    caller.require_no_prepare()
    return project_lock(caller.project)


def update(
    caller: Caller,
    task: ActiveTask,
    found: "Scan",
    settings: dict[str, Any],
    include: tuple[str, ...] = (),
    *,
    rebatch: bool = False,
    wave: str | None = None,
) -> Refreshed:
    """Bring the task in line with a scan of its folder, and group it again if anything changed.

    `settings` are new values for the task's row. `include` are paths that the user wants read
    although they would be left out. With `rebatch`, batches in which nothing has been done are
    made afresh. `wave` names the wave that any new records belong to.
    """
    from voc_hooks.analysis.figures.moves import note_before_update, tell_after_update
    from voc_hooks.analysis.waves.deliveries import begin_waves
    from voc_hooks.material.survey import Survey

    migrations.before_reading(task)
    begin_waves(task, is_named=wave is not None)
    # This is in memory only, so that the files are read under the new settings. They are stored
    # at the end, together with what follows from them.
    vars(task.row).update(settings)
    _restore_grouping(task)
    corrections = stored_corrections(task)
    corrections.included.update(include)
    corrections.templates.difference_update(include)
    state_folder = task.project.path(STATE)
    group_by = task.row.group_by
    if _has_packs(task) and _is_from_other_code(task):
        note_before_update(task)
    survey = Survey.take(
        task.material, found, state_folder, group_by, corrections, task.language, caller.progress
    )
    edited_units = units.hand_edit(task)
    if edited_units is not None:
        _take_hand_edit(caller, task, survey, edited_units, corrections)
        settings = settings | {"units_checksum": zlib.crc32(edited_units)}
    elif _is_up_to_date(task, survey, corrections):
        if settings:
            with task:
                _apply(task, settings)
                task.changed()
        return Refreshed()
    caller.progress("grouping", 0, 0)
    untouched = _untouched_units(task, corrections) if rebatch else set()
    layout = survey.layout(task.material, corrections, untouched)
    refreshed = publish(caller, task, survey, layout, corrections, settings, wave)
    tell_after_update(task)
    return refreshed


def stored_corrections(task: ActiveTask) -> "Corrections":
    from voc_hooks.material.corrections import Corrections

    return Corrections.from_json(task.store.listing("corrections"))


def publish(
    caller: Caller,
    task: ActiveTask,
    survey: "Survey",
    layout: "Layout",
    corrections: "Corrections",
    settings: dict[str, Any],
    wave: str | None = None,
) -> Refreshed:
    """Build the packs of a layout, make its units the task's, and keep up waves and any sample."""
    from voc_hooks.analysis.waves.deliveries import Delivery
    from voc_hooks.analysis.waves.stamping import outdate_waves
    from voc_hooks.material.packs.publishing import Publisher

    publisher = Publisher(task, survey.found, layout, corrections.merged)
    signature = _signature(task, survey, corrections)
    with task.material:
        publisher.build(caller.progress)
        task.material.set_setting("survey", signature)
        task.material.set_setting("packed_by", own_fingerprint())
        task.material.set_setting("denied", survey.found.rules)
        outdate_waves(task)
    caller.progress("saving", 0, 0)
    delivery = None
    if task.store.listing("waves") != "[]":
        delivery = Delivery(task, layout, wave)
    with task:
        _apply(task, settings | {"survey": signature})
        task.store.set_listing("corrections", corrections.to_json())
        stale = publisher.store()
        if delivery:
            delivery.store()
    if task.store.listing("sample", "null") != "null":
        from voc_hooks.analysis.coding.sampling import keep_sampling

        keep_sampling(task)
    return Refreshed(stale, happened=True, has_arrivals=bool(delivery and delivery.has_records))


def _apply(task: ActiveTask, settings: dict[str, Any]) -> None:
    """Put new settings into the task's row. A new question sets the old answers aside."""
    stored = task.store.task()
    if stored and "question" in settings and settings["question"] != stored.question:
        ask_anew(task, stored.question or "", settings["question"])
    vars(task.row).update(settings)


def _untouched_units(task: ActiveTask, corrections: "Corrections") -> set[str]:
    """The units in which nothing has been done, and on whose bounds nothing rests."""
    is_arranged_by_hand = corrections.merged or corrections.rows or corrections.files
    is_sample_begun = task.store.listing("sample", "null") != "null" and task.labels.last_save()
    if is_arranged_by_hand or is_sample_begun:
        return set()
    saved = {*task.labels.codings(), *task.labels.units_saved_after(0)}
    waiting = {unit.id for unit in task.store.units() if unit.status in (PENDING, DEFERRED)}
    return {unit_id for unit_id in waiting - saved if not task.store.has_summary(unit_id)}


def _is_up_to_date(task: ActiveTask, survey: "Survey", corrections: "Corrections") -> bool:
    """Whether the task's units were made from just these files, under just these corrections."""
    last_signature = task.row.survey
    return _has_packs(task) and last_signature == _signature(task, survey, corrections)


def _must_refresh(caller: Caller, task: ActiveTask) -> bool:
    """Whether the packs are missing, or were made before a hand edit or under other deny rules."""
    if not _has_packs(task) or units.hand_edit(task) is not None:
        return True
    return _have_rules_changed(_rules(caller), task)


def _is_from_other_code(task: ActiveTask) -> bool:
    """Whether the plugin was updated since the packs were made, and may read the files better."""
    return task.material.setting("packed_by") != own_fingerprint()


def _has_packs(task: ActiveTask) -> bool:
    """Whether the material's database holds the packs that the task's units were made with."""
    return bool(task.row.survey) and task.row.survey == task.material.setting("survey")


def _take_hand_edit(
    caller: Caller, task: ActiveTask, survey: "Survey", edited: bytes, corrections: "Corrections"
) -> None:
    """Add the user's edit of sample-units.json to `corrections`. A broken edit is refused."""
    from voc_hooks.material.grouping.hand_edits import take_edits

    try:
        take_edits(task, edited, corrections)
    except VocError:
        # A save needs the packs, however broken the edit is.
        if not task.material.setting("survey"):
            unedited = stored_corrections(task)
            publish(caller, task, survey, survey.layout(task.material, unedited), unedited, {})
        raise


def _write_lost_files(task: ActiveTask) -> None:
    """Write deleted public files again. For sample-units.json, that undoes an edit."""

    def is_lost(name: str) -> bool:
        return not os.path.exists(task.project.path(name))

    lost = []
    if is_lost(SAMPLE_UNITS):
        lost.append("units")
    # Where grouping.json has gone, more may have gone with it.
    if is_lost(GROUPING):
        lost += [name for name, paths in EXPORTS.items() if paths[0].endswith(".json")]
        lost += [f"findings:{unit_id}" for unit_id in task.labels.codings()]
        for unit in task.store.units():
            if task.store.has_summary(unit.id) and is_lost(task.summary_path(unit)):
                lost.append(f"summary:{unit.id}")
    if lost:
        with task:
            task.changed(*lost)


def _restore_grouping(task: ActiveTask) -> None:
    """Tell a new material.db the batches, and the units that a hand edit is compared with.

    One that was made before a pull counts as new, as the pull may have brought other refs.
    """
    if (task.material.setting("lineage") or "") != task.row.lineage:
        with task.material:
            task.material.forget_packs()
            task.material.set_setting("lineage", task.row.lineage)
    layouts = UnitLayouts(task.material)
    if layouts.at(0) is None:
        with task.material:
            Batches(task.material).restore(json.loads(task.store.listing("batches")))
            layouts.add(0, manifest.grouping_json(task))


def _rules(caller: Caller) -> DenyRules:
    """The caller's deny rules, together with those that the packs were made under."""
    earlier = caller.task().material.setting("denied")
    return DenyRules.gather(caller.project.root, caller.context, earlier)


def _have_rules_changed(rules: DenyRules, task: ActiveTask) -> bool:
    return rules.to_json() != task.material.setting("denied")


def _retire_denied_packs(task: ActiveTask, rules: DenyRules) -> None:
    """Keep packs that hold a denied file from serving, as they would if the refresh failed."""
    from voc_hooks.material.permissions.denied import Matcher

    matcher = Matcher(rules.lists, rules.added)
    for file in json.loads(task.store.listing("manifest")):
        was_read = file.get("disposition") not in ("skipped", "unreadable")
        if was_read and matcher.denies(task.project.path(file["path"])):
            with task.material:
                task.material.set_setting("survey", None)
            return


def _signature(task: ActiveTask, survey: "Survey", corrections: "Corrections") -> str:
    """Sum up all that the packs depend on, so that a change in any of it shows."""
    return survey.signature(
        own_fingerprint(),
        task.language,
        task.row.root,
        survey.found.rules,
        corrections.changes(),
        sorted(PictureTexts(task.material).in_packs()),
    )
