"""Make the units in which the records that lack an answer are read."""

from collections import Counter, defaultdict
from typing import NamedTuple

from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.facets.answers import answers_in_force
from voc_hooks.analysis.facets.orders import facet_ids, orders_of_own_unit
from voc_hooks.material.packs.extracts import Extract, add_extracts, extract_of, remove_extracts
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


def ask(task: ActiveTask, *, insists: bool = False) -> Asked:
    """Have the base read for the answers that it lacks, with all facets in one reading.

    Units that nobody has begun are made anew. With `insists`, no record is given up on.
    """
    with task:
        facets = current_facets(task.store)
        outdated = _outdated_units(task, facets)
        standing = [unit for unit in _units(task) if unit.id not in outdated]
        settled = {facet.id: _settled(task, facet, standing, insists=insists) for facet in facets}
        units = []
        records = 0
        for ids, drawn in _unanswered(task, settled).items():
            orders = orders_of_own_unit(task, [facet for facet in facets if facet.id in ids])
            units += add_extracts(task, Extract(FACET, orders, into=list(map(str, ids))), drawn)
            records += len(drawn)
        # These go last, so that no new unit gets the name of one that a worker may still save.
        for unit in outdated.values():
            drafts.remove(task, unit)
        remove_extracts(task, list(outdated.values()))
        return Asked(records, units)


def ask_what_is_left(task: ActiveTask) -> None:
    """Once every unit is done, have the records read that a worker gave no answer."""
    if not current_facets(task.store):
        return
    with task:
        if task.upcoming() is None:
            ask(task)


def _outdated_units(task: ActiveTask, facets: list[Facet]) -> dict[str, Unit]:
    """The units that nobody has begun, and the unfinished ones that ask nothing current."""
    current = {facet.id for facet in facets}
    outdated = {}
    for unit in _units(task):
        is_untouched = unit.status == PENDING and task.labels.coding(unit.id) is None
        is_pointless = unit.status not in FINISHED and current.isdisjoint(facet_ids(unit))
        if is_untouched or is_pointless:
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
