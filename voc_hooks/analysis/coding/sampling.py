"""Code a random sample in place of everything, and later the rest.

The sample is every record up to a rank. So a larger one holds the smaller, and late material joins
at the same rate. People are drawn with all their records, since a share of people asks whether any
record of a person has a theme.
"""

from dataclasses import dataclass, field, replace
from statistics import median

from voc_hooks.analysis.coding.stored_sample import StoredSample, store_sample, stored_sample
from voc_hooks.analysis.counting import counting
from voc_hooks.material.kinds import HEADING, REPLY
from voc_hooks.material.packs.extracts import Extract, add_extracts, extract_of, remove_extracts
from voc_hooks.material.packs.focus import set_focus
from voc_hooks.store.draws import RANKS, Drawn, Draws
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

SEED = 1
# So few records, coded outside the sample or uncoded in it, shift no share that matters.
_HARMLESS_STRAYS = 0.02
# Where most people have more records, as in interviews, a sample would hold too few people.
_MOST_OF_A_USUAL_PERSON = 20
_PART_OF_ONE_PERSON = 0.1
_BUSY_PEOPLE = 0.01
_FEWEST_BUSY = 5


@dataclass
class Sample:
    drawn: int
    total: int
    is_random: bool  # What is coded is the sample: all of it, and nothing else.
    rate: float = 1.0  # The chance of being drawn.
    cap: int | None = None  # The most records that are read of one person, in a draw by person.
    # For each person who has more, the rows of those that no draw reaches.
    past_the_cap: dict[int, list[int]] = field(default_factory=dict)
    uncoded: int = 0  # Of the records that were drawn.


def sample_of(task: ActiveTask) -> Sample | None:
    """The task's sample, if it has one. Call it while counting."""
    sample = stored_sample(task)
    if sample is None:
        return None
    draws = Draws(task.material)
    skipped = task.store.unit_ids(SKIPPED)
    tally = draws.tally(SEED, sample.last_rank, skipped, sample.cap)
    is_random = tally.strays <= _HARMLESS_STRAYS * tally.drawn
    past_the_cap = {}
    if sample.cap:
        past_the_cap = draws.past_the_cap(SEED, skipped, sample.cap)
    rate = (sample.last_rank + 1) / RANKS
    return Sample(
        tally.drawn, tally.total, is_random, rate, sample.cap, past_the_cap, tally.uncoded
    )


def set_sample(task: ActiveTask, size: int) -> None:
    """Code only so many records from now on. 0, or as many as there are, means all of them."""
    stored = stored_sample(task)
    if stored and stored.size == size:
        return
    sample = _draw(task, size, stored)
    with task:
        remove_extracts(task, [unit for unit in _extracts(task) if unit.status not in FINISHED])
        store_sample(task, sample)
        if sample:
            keep_sampling(task)
        else:
            _take_up_the_rest(task)
        task.changed("units")


def keep_sampling(task: ActiveTask) -> None:
    """Defer the units that are still to do, and have what is drawn from them read instead."""
    sample = stored_sample(task)
    if sample is None:
        return
    with counting(task):
        skipped = task.store.unit_ids(SKIPPED)
        draws = Draws(task.material)
        if sample.cap:  # Late material may have given everyone more records.
            cap = cap_for(draws.records_a_person(skipped), sample.size, sample)
            sample = replace(sample, cap=cap)
        drawn = draws.lowest(SEED, skipped, up_to=sample.last_rank, cap=sample.cap)
    with task:
        store_sample(task, sample)
        waiting = [unit for unit in task.store.units() if _can_wait(task, unit)]
        for unit in waiting:
            unit.status = DEFERRED
            set_focus(task, unit, None)
        task.store.put_units(waiting)
        unread = _still_to_read(task, drawn)
        if unread:
            add_extracts(task, Extract(SAMPLE, [task.say("sampling.intro")]), unread)
        task.changed("units")


def _draw(task: ActiveTask, size: int, earlier: StoredSample | None) -> StoredSample | None:
    """A sample of about this size. There is none where it would hold every record."""
    if not size:
        return None
    with counting(task):
        draws = Draws(task.material)
        skipped = task.store.unit_ids(SKIPPED)
        sizes = draws.records_a_person(skipped)
        if sum(sizes) <= size:
            return None
        cap = None
        if _is_by_person(sizes, earlier):
            cap = cap_for(sizes, size, earlier)
        drawn = draws.lowest(SEED, skipped, size, cap=cap)
        last_rank = drawn[-1].rank
        if draws.tally(SEED, last_rank, skipped, cap).drawn == sum(sizes):
            return None
    return StoredSample(size, last_rank, cap)


def _is_by_person(sizes: list[int], earlier: StoredSample | None) -> bool:
    """Whether to draw people. An extended sample goes on as it began, to keep its records."""
    if earlier:
        return earlier.cap is not None
    return median(sizes) <= _MOST_OF_A_USUAL_PERSON


def cap_for(sizes: list[int], size: int, earlier: StoredSample | None = None) -> int:
    """The most records to read of one person, given how many each has, the busiest first.

    It cuts short only the few busiest people, and only those who would fill much of the sample.
    It never falls, so that what was drawn stays drawn.
    """
    busiest = max(_FEWEST_BUSY, int(len(sizes) * _BUSY_PEOPLE))
    caps = [_MOST_OF_A_USUAL_PERSON, int(size * _PART_OF_ONE_PERSON)]
    if busiest < len(sizes):
        caps.append(sizes[busiest])
    if earlier and earlier.cap:
        caps.append(earlier.cap)
    return max(caps)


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
