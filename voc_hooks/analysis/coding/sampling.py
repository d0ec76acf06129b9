"""Code a random sample in place of everything, and later the rest.

The sample is every record up to a rank. So a larger one holds the smaller, and late material joins
at the same rate.
"""

import json
from dataclasses import dataclass

from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.intervals import interval_text
from voc_hooks.material.kinds import HEADING, REPLY
from voc_hooks.material.packs.extracts import Extract, add_extracts, extract_of, remove_extracts
from voc_hooks.material.packs.focus import set_focus
from voc_hooks.store.draws import Drawn, Draws
from voc_hooks.store.task_rows import (
    COMPLETED,
    DEFERRED,
    FINISHED,
    MODEL,
    PENDING,
    SAMPLE,
    SKIPPED,
    STALE,
    Unit,
)
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import percent

SEED = 1
# So few records, coded outside the sample or uncoded in it, shift no share that matters.
_HARMLESS_STRAYS = 0.02


@dataclass
class Sample:
    drawn: int
    total: int
    is_random: bool  # What is coded is the sample: all of it, and nothing else.

    def share(self, count: int, of: int) -> str:
        """A percentage, with its interval where the sample allows one."""
        if self.is_random and of:
            return f"{percent(count, of)} ({interval_text(count, of)})"
        return percent(count, of)


def sample_of(task: ActiveTask) -> Sample | None:
    """The task's sample, if it has one. Call it while counting."""
    sample = _stored(task)
    if sample is None:
        return None
    tally = Draws(task.material).tally(SEED, sample["lastRank"], task.store.unit_ids(SKIPPED))
    is_random = tally.strays <= _HARMLESS_STRAYS * tally.drawn
    return Sample(tally.drawn, tally.total, is_random)


def set_sample(task: ActiveTask, size: int) -> None:
    """Code only so many records from now on. 0, or as many as there are, means all of them."""
    stored = _stored(task)
    if stored and stored["size"] == size:
        return
    sample = _draw(task, size)
    with task:
        remove_extracts(task, [unit for unit in _extracts(task) if unit.status not in FINISHED])
        task.store.set_listing("sample", json.dumps(sample))
        if sample:
            keep_sampling(task)
        else:
            _take_up_the_rest(task)
        task.changed("units")


def keep_sampling(task: ActiveTask) -> None:
    """Defer the units that are still to do, and have what is drawn from them read instead."""
    sample = _stored(task)
    if sample is None:
        return
    with counting(task):
        skipped = task.store.unit_ids(SKIPPED)
        drawn = Draws(task.material).lowest(SEED, skipped, up_to=sample["lastRank"])
    with task:
        waiting = [unit for unit in task.store.units() if _can_wait(task, unit)]
        for unit in waiting:
            unit.status = DEFERRED
            set_focus(task, unit, None)
        task.store.put_units(waiting)
        unread = _still_to_read(task, drawn)
        if unread:
            add_extracts(task, Extract(SAMPLE, [task.say("sampling.intro")]), unread)
        task.changed("units")


def _draw(task: ActiveTask, size: int) -> dict[str, int] | None:
    """A sample of this size, as it is stored. There is none where it would hold every record."""
    if not size:
        return None
    with counting(task):
        drawn = Draws(task.material).lowest(SEED, task.store.unit_ids(SKIPPED), size + 1)
    if len(drawn) <= size:
        return None
    return {"size": size, "lastRank": drawn[size - 1].rank}


def _can_wait(task: ActiveTask, unit: Unit) -> bool:
    """Whether a unit is still to do, and nobody is in the middle of it."""
    if unit.kind or unit.status in (*FINISHED, DEFERRED):
        return False
    return unit.status in (PENDING, STALE) or not task.store.holder(unit.id)


def _still_to_read(task: ActiveTask, drawn: list[Drawn]) -> list[Drawn]:
    """Those records of deferred units that have no label, and are in no unit of the sample."""
    known = set(task.labels.labels_by(MODEL, (record.id for record in drawn)))
    for unit in _extracts(task):
        for ids in extract_of(unit).ids().values():
            known.update(ids)
    deferred = set(task.store.unit_ids(DEFERRED))
    return [record for record in drawn if record.id not in known and record.unit in deferred]


def _take_up_the_rest(task: ActiveTask) -> None:
    """Make the deferred units due. One with pictures is read whole, since no sample shows those."""
    units = [unit for unit in task.store.units() if unit.status == DEFERRED]
    for unit in units:
        unit.status = PENDING
        if task.labels.coding(unit.id) and not task.store.paths_of(unit.id, "image"):
            _focus_on_uncoded(task, unit)
    task.store.put_units(units)


def _focus_on_uncoded(task: ActiveTask, unit: Unit) -> None:
    """Leave only a unit's uncoded refs to be read, and complete it if there are none."""
    records = [each for each in task.material.records(unit.id) if each.kind not in (HEADING, REPLY)]
    coded = task.labels.labels_by(MODEL, (record.id for record in records))
    left = {record.ref for record in records if record.id not in coded}
    set_focus(task, unit, left if coded else None)
    if not left:
        unit.status = COMPLETED


def _extracts(task: ActiveTask) -> list[Unit]:
    return [unit for unit in task.store.extracts() if unit.kind == SAMPLE]


def _stored(task: ActiveTask) -> dict[str, int] | None:
    sample: dict[str, int] | None = json.loads(task.store.listing("sample", "null"))
    return sample
