"""A facet, as the task's database keeps it.

Its answers are stored as labels, under makers of their own, with the value in place of a theme. So
they are saved, written to the findings files, followed and undone just as labels are, and no count
of themes meets them.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from voc_hooks.store.tasks import TaskStore
from voc_hooks.to_json import to_json

# The answer that every facet allows. It is shown in the task's language.
CANNOT_TELL = "?"


@dataclass
class Facet:
    """One way of asking. Asking with other values makes a new facet, and retires the old one."""

    id: int  # The time in microseconds when it was asked.
    name: str
    question: str
    values: dict[str, str]  # Each value's definition.
    retired: bool = False

    def maker(self, by: str) -> str:
        """The maker under which the model's answers, or a person's, are stored."""
        return f"facet:{self.id}:{by}"


def all_facets(store: TaskStore) -> list[Facet]:
    """Every facet that was asked. `undo` may bring a retired one back, with its answers."""
    return [Facet(**entry) for entry in json.loads(store.listing("facets"))]


def current_facets(store: TaskStore) -> list[Facet]:
    return [facet for facet in all_facets(store) if not facet.retired]


def makers_for(store: TaskStore, by: str) -> list[str]:
    """Every maker under which the model's, or a person's, labels and answers are stored."""
    return [by, *(facet.maker(by) for facet in all_facets(store))]


def put_facets(store: TaskStore, facets: Iterable[Facet]) -> None:
    store.set_listing("facets", to_json([asdict(facet) for facet in facets]))


def set_current(store: TaskStore, ids: Iterable[int]) -> None:
    """Make just these facets current, and retire the others."""
    current = set(ids)
    facets = all_facets(store)
    for facet in facets:
        facet.retired = facet.id not in current
    put_facets(store, facets)
    store.outdate("facets")
