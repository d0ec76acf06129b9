"""Make the units in which the records that lack an answer are read."""

from collections import Counter, defaultdict
from typing import NamedTuple

from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.facets.answers import answers_in_force
from voc_hooks.analysis.facets.orders import facet_ids, orders_of_own_unit
from voc_hooks.material.packs.extracts import (
    Extract,
    MadeUnit,
    extract_of,
    free_names,
    make_extracts,
    remove_extracts,
    store_extracts,
)
from voc_hooks.session import drafts
from voc_hooks.store.draws import Drawn
from voc_hooks.store.facets import Facet, current_facets
from voc_hooks.store.records import Selection
from voc_hooks.store.task_rows import COMPLETED, FACET, FINISHED, PENDING, SKIPPED, Unit
from voc_hooks.task.active import ActiveTask

# A record that workers have passed over so often is left until the user asks again.
_MOST_TRIES = 2


class Asked(NamedTuple):
    records: int
    units: list[Unit]


class _Circumstances(NamedTuple):
    """What a plan rests on."""

    survey: str | None
    facets: list[Facet]
    units: set[str]
    outdated: set[str]


class _Plan(NamedTuple):
    circumstances: _Circumstances
    records: int
    made: list[MadeUnit]


def ask(task: ActiveTask, *, insists: bool = False) -> Asked:
    """Have the base read for the answers that it lacks, with all facets in one reading.

    Units that nobody has begun are made anew. With `insists`, no record is given up on.
    """
    # A large base takes longer to pack than a hook waits, so that is done before the lock is taken.
    plan = _plan(task, insists=insists)
    with task:
        if plan.circumstances != _circumstances(task):
            plan = _plan(task, insists=insists)
        return _carry_out(task, plan)


def ask_what_is_left(task: ActiveTask) -> None:
    """Once every unit is done, have the records read that a worker gave no answer."""
    if not current_facets(task.store) or task.upcoming() is not None:
        return
    plan = _plan(task, insists=False)
    with task:
        if task.upcoming() is not None:
            return
        if plan.circumstances != _circumstances(task):
            plan = _plan(task, insists=False)
        _carry_out(task, plan)


def has_pointless_units(task: ActiveTask) -> bool:
    """Whether an unfinished unit asks only facets that have been changed or removed."""
    facets = current_facets(task.store)
    return any(_is_pointless(unit, facets) for unit in _units(task))


def _circumstances(task: ActiveTask) -> _Circumstances:
    facets = current_facets(task.store)
    units = {unit.id for unit in _units(task)}
    return _Circumstances(task.row.survey, facets, units, set(_outdated_units(task, facets)))


def _plan(task: ActiveTask, *, insists: bool) -> _Plan:
    """Make the units that are needed, and store nothing."""
    circumstances = _circumstances(task)
    facets = circumstances.facets
    standing = [unit for unit in _units(task) if unit.id not in circumstances.outdated]
    settled = {facet.id: _settled(task, facet, standing, insists=insists) for facet in facets}
    # No new unit gets the name of an outdated one, which a worker may still save.
    names = free_names(task, FACET)
    made: list[MadeUnit] = []
    records = 0
    for ids, drawn in _unanswered(task, settled).items():
        orders = orders_of_own_unit(task, [facet for facet in facets if facet.id in ids])
        extract = Extract(FACET, orders, into=list(map(str, ids)))
        made += make_extracts(task, extract, drawn, names)
        records += len(drawn)
    return _Plan(circumstances, records, made)


def _carry_out(task: ActiveTask, plan: _Plan) -> Asked:
    outdated = [unit for unit in _units(task) if unit.id in plan.circumstances.outdated]
    units = store_extracts(task, plan.made) if plan.made else []
    for unit in outdated:
        drafts.remove(task, unit)
    remove_extracts(task, outdated)
    return Asked(plan.records, units)


def _is_pointless(unit: Unit, facets: list[Facet]) -> bool:
    current = {facet.id for facet in facets}
    return unit.status not in FINISHED and current.isdisjoint(facet_ids(unit))


def _outdated_units(task: ActiveTask, facets: list[Facet]) -> dict[str, Unit]:
    """The units that nobody has begun, and the unfinished ones that ask nothing current."""
    outdated = {}
    for unit in _units(task):
        is_untouched = unit.status == PENDING and task.labels.coding(unit.id) is None
        if is_untouched or _is_pointless(unit, facets):
            outdated[unit.id] = unit
    return outdated


def _unanswered(
    task: ActiveTask, settled: dict[int, set[int]]
) -> dict[tuple[int, ...], list[Drawn]]:
    """The records of the base that are to be read, by the ids of the facets that they lack."""
    if not settled:
        return {}
    grouped = defaultdict(list)
    with counting(task) as store:
        for record in store.records(Selection().base()):
            lacking = tuple(facet for facet, records in settled.items() if record.id not in records)
            if record.id and lacking:
                grouped[lacking].append(Drawn(record.id, record.unit, record.ref))
    return grouped


def _settled(task: ActiveTask, facet: Facet, units: list[Unit], *, insists: bool) -> set[int]:
    """The records that have an answer, are being read for one, or are given up on."""
    settled = set(answers_in_force(task, facet))
    tries: Counter[int] = Counter()
    for unit in units:
        if facet.id not in facet_ids(unit):
            continue
        records = [record for group in extract_of(unit).ids().values() for record in group]
        if unit.status == COMPLETED:
            tries.update(records)
        elif unit.status == SKIPPED:
            tries.update(records * _MOST_TRIES)
        else:
            settled.update(records)
    if not insists:
        settled.update(record for record, count in tries.items() if count >= _MOST_TRIES)
    return settled


def _units(task: ActiveTask) -> list[Unit]:
    return [unit for unit in task.store.extracts() if unit.kind == FACET]
