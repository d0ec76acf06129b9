"""Code a random sample in place of everything, and later the rest.

The sample is every record up to a rank. So a larger one holds the smaller, and late material joins at the same rate.
"""

import json
from dataclasses import dataclass

from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.intervals import interval_text
from voc_hooks.material.kinds import HEADING, REPLY
from voc_hooks.material.packs.extracts import Extract, add_extracts, extract_of, remove_extracts
from voc_hooks.material.packs.focus import set_focus
from voc_hooks.store.draws import Draws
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
_STRAYS = (
    0.02  # So few records, coded outside the sample or uncoded in it, shift no share that matters.
)


@dataclass
class Sample:
    drawn: int
    total: int
    is_random: bool  # What is coded is the sample: all of it, and nothing else.

    def share(self, count: int, of: int) -> str:
        return (
            f"{percent(count, of)} ({interval_text(count, of)})"
            if self.is_random and of
            else percent(count, of)
        )


def sample_of(task: ActiveTask) -> Sample | None:
    """Call it while counting."""
    if (rank := _last_rank(task)) is None:
        return None
    tally = Draws(task.material).tally(SEED, rank, task.store.unit_ids(SKIPPED))
    drawn = sum(count for (is_drawn, _), count in tally.items() if is_drawn)
    strays = sum(count for (is_drawn, is_coded), count in tally.items() if is_drawn != is_coded)
    return Sample(drawn, sum(tally.values()), strays <= _STRAYS * drawn)


def set_sample(task: ActiveTask, size: int) -> None:
    """0, or as many as there are, means all of them."""
    if (
        size
        and (stored := json.loads(task.store.listing("sample", "null")))
        and stored["size"] == size
    ):
        return
    with counting(task):
        drawn = (
            Draws(task.material).lowest(SEED, task.store.unit_ids(SKIPPED), size + 1)
            if size
            else []
        )
    sample = {"size": size, "lastRank": drawn[size - 1].rank} if len(drawn) > size else None
    with task:
        remove_extracts(task, [unit for unit in _extracts(task) if unit.status not in FINISHED])
        task.store.set_listing("sample", json.dumps(sample))
        if sample:
            keep_sampling(task)
        else:
            _take_up_the_rest(task)
        task.changed("units")


def keep_sampling(task: ActiveTask) -> None:
    """Units that are still to do wait, and what is drawn from them is read in their place."""
    if (rank := _last_rank(task)) is None:
        return
    with counting(task):
        drawn = Draws(task.material).lowest(SEED, task.store.unit_ids(SKIPPED), up_to=rank)
    with task:
        waiting = [unit for unit in task.store.units() if not unit.kind and _can_wait(task, unit)]
        for unit in waiting:
            unit.status = DEFERRED
            set_focus(task, unit, None)
        task.store.put_units(waiting)
        known = set(task.labels.labels_by(MODEL, (record.id for record in drawn)))
        known.update(
            each
            for unit in _extracts(task)
            for ids in extract_of(unit).ids().values()
            for each in ids
        )
        deferred = set(task.store.unit_ids(DEFERRED))
        if new := [
            record for record in drawn if record.id not in known and record.unit in deferred
        ]:
            add_extracts(task, Extract(SAMPLE, [task.say("sampling.intro")]), new)
        task.changed("units")


def _can_wait(task: ActiveTask, unit: Unit) -> bool:
    return unit.status in (PENDING, STALE) or (
        unit.status not in (*FINISHED, DEFERRED) and not task.store.holder(unit.id)
    )


def _take_up_the_rest(task: ActiveTask) -> None:
    """A unit with pictures is read whole, since no sample shows those."""
    units = [unit for unit in task.store.units() if unit.status == DEFERRED]
    for unit in units:
        unit.status = PENDING
        if task.labels.coding(unit.id) and not task.store.paths_of(unit.id, "image"):
            records = [
                each for each in task.material.records(unit.id) if each.kind not in (HEADING, REPLY)
            ]
            coded = task.labels.labels_by(MODEL, (record.id for record in records))
            left = {record.ref for record in records if record.id not in coded}
            set_focus(task, unit, left if coded else None)
            unit.status = PENDING if left else COMPLETED
    task.store.put_units(units)


def _extracts(task: ActiveTask) -> list[Unit]:
    return [unit for unit in task.store.extracts() if unit.kind == SAMPLE]


def _last_rank(task: ActiveTask) -> int | None:
    sample = json.loads(task.store.listing("sample", "null"))
    return int(sample["lastRank"]) if sample else None
