"""Carry a unit's progress over a rescan, so that only what no save has covered is left to do."""

from voc_hooks.material.packs.covering import pictures_mark
from voc_hooks.material.packs.focus import set_focus
from voc_hooks.material.packs.following import Standing
from voc_hooks.spans import numbers_in
from voc_hooks.store.task_rows import COMPLETED, FINISHED, PENDING, SKIPPED, STALE, Unit
from voc_hooks.task.active import ActiveTask

# In place of the fingerprint of a unit that lost its material before it was finished.
UNFINISHED = "unfinished"


def carry_progress(
    task: ActiveTask, old: Unit | None, unit: Unit, standing: Standing | None
) -> None:
    """Give `unit` its status and its focus.

    `old` is its row before the rescan. `standing` compares its records with those that were saved.
    """
    if not _save_still_holds(task, old, unit):
        standing = None
    if old is None or not old.fingerprint:
        unit.status = _status_when_new(old, standing)
    elif _is_untouched(task, old) and _was_coded_elsewhere(standing):
        unit.status = COMPLETED
    elif old.status in (*FINISHED, STALE) and _is_all_saved(standing):
        unit.status = COMPLETED if old.status == STALE else old.status
    elif old.fingerprint != unit.fingerprint or (standing and standing.has_new_voices):
        task.store.forget_reads(unit.id, pages_only=old.status not in FINISHED)
        unit.status = STALE if old.status in FINISHED else old.status
    else:
        unit.status = old.status
    if unit.status not in FINISHED:
        _carry_focus(task, old, unit, standing)


def _status_when_new(old: Unit | None, standing: Standing | None) -> str:
    if old and old.status != PENDING:
        return old.status
    if _was_coded_elsewhere(standing):
        return COMPLETED
    return PENDING


def _carry_focus(task: ActiveTask, old: Unit | None, unit: Unit, standing: Standing | None) -> None:
    """Narrow a unit that is partly coded to its late refs, and keep a focus that it had."""
    earlier = set(numbers_in(old.focus)) if old and old.focus else set()
    if standing and standing.is_coded:
        is_fresh = old is None or not old.fingerprint or _is_untouched(task, old)
        if earlier or unit.status == STALE or (is_fresh and unit.status == PENDING):
            present = task.material.texts(unit.id).keys()
            set_focus(task, unit, (standing.late | earlier) & present)
    elif old and earlier and old.fingerprint == unit.fingerprint:
        set_focus(task, unit, earlier)


def _save_still_holds(task: ActiveTask, old: Unit | None, unit: Unit) -> bool:
    """Whether the unit has a save that can be built on. New pictures need a reading of it all."""
    if old and old.status == SKIPPED and old.fingerprint == UNFINISHED:
        return False
    coding = task.labels.coding(unit.id)
    return coding is not None and coding.pictures == pictures_mark(task, unit.id)


def _is_untouched(task: ActiveTask, old: Unit) -> bool:
    return old.status == PENDING and not task.store.has_summary(old.id)


def _is_all_saved(standing: Standing | None) -> bool:
    return standing is not None and not standing.late and not standing.has_lost


def _was_coded_elsewhere(standing: Standing | None) -> bool:
    """Whether all its records have come from units in which they were saved."""
    return standing is not None and bool(standing.arrived) and _is_all_saved(standing)
