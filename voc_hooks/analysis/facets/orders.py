"""Which facets a unit asks, and what its reader is told about them."""

from voc_hooks.material.packs.extracts import extract_of
from voc_hooks.store.facets import Facet, all_facets, current_facets
from voc_hooks.store.task_rows import FACET, SAMPLE, Unit
from voc_hooks.task.active import ActiveTask


def facets_asked(task: ActiveTask, unit: Unit) -> list[Facet]:
    """A first reading asks every facet. A facet's own unit asks those that it was made for."""
    if unit.kind in ("", SAMPLE):
        return current_facets(task.store)
    if unit.kind == FACET:
        ids = facet_ids(unit)
        return [facet for facet in all_facets(task.store) if facet.id in ids]
    return []


def facet_ids(unit: Unit) -> list[int]:
    """The ids of the facets that a facet's unit was made for."""
    return [int(each) for each in extract_of(unit).into]


def orders_of_own_unit(task: ActiveTask, facets: list[Facet]) -> list[str]:
    """The lines that a facet's unit opens with."""
    return [task.say("facets.orders"), *_questions(task, facets)]


def orders_beside_labels(task: ActiveTask, unit: Unit) -> str | None:
    """What the reader of a first reading is to answer as well, if the task has facets."""
    facets = facets_asked(task, unit)
    if unit.kind == FACET or not facets:
        return None
    return "\n".join([task.say("facets.orders_beside_labels"), *_questions(task, facets)])


def example_line(facet: Facet) -> str:
    values = list(facet.values)
    return f"{facet.name}: 1-3,9 {values[0]}, 5 {values[-1]}, rest ?"


def _questions(task: ActiveTask, facets: list[Facet]) -> list[str]:
    """Each facet with its values, and then how the answers are written."""
    lines = []
    for facet in facets:
        lines.append(f"[{facet.name}] {facet.question}".strip())
        for value, definition in facet.values.items():
            lines.append(f"- {value}: {definition}" if definition else f"- {value}")
    lines.append(task.say("facets.how_to_answer"))
    lines += map(example_line, facets)
    return lines
