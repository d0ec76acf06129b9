"""The base, counted by cluster, by topic and by the values of one field.

The comments under one note resemble each other, so a note is a cluster. Records that have no note
in common are spread over clusters of their own, by writer.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from voc_hooks.store.records import Field, RecordStore, Selection
from voc_hooks.store.task_rows import RESERVED

ByCluster = Counter[int]  # How many records each cluster has.

CLUSTERS = 100  # There are at most so many of notes, and as many of writers.

_BASE = Selection().base()
_MOST_KEPT_APART = 50_000  # Pairs of a value and a set of labels, so that memory is bounded.
_LEAST_RECORDS = 10  # A theme or a stance with fewer is not worth a comparison.
_NEARLY_ALL = 0.8  # A stance with more of its theme than this says nothing that the theme does not.


class Topic(NamedTuple):
    """A theme, or the part of it that holds one stance."""

    theme: str
    stance: str | None = None


class ClusterTable:
    """Records by a field's value and by cluster. The value None is for those that lack it."""

    def __init__(self) -> None:
        # All the records, by value.
        self.sizes: dict[Any, ByCluster] = defaultdict(Counter)
        # The records that have a topic, by topic and then by value.
        self.hits: dict[Topic, dict[Any, ByCluster]] = defaultdict(lambda: defaultdict(Counter))

    def add(self, clusters: list[int], value: Any, topics: Iterable[Topic]) -> None:
        """Add records that have the same value and topics. `clusters` has the cluster of each."""
        self.sizes[value].update(clusters)
        for topic in topics:
            self.hits[topic][value].update(clusters)

    def remove(self, part: "ClusterTable") -> None:
        """Take out some of its records, which are counted in a table of their own."""
        for value, counts in part.sizes.items():
            self.sizes[value] -= counts
        for topic, by_value in part.hits.items():
            for value, counts in by_value.items():
                self.hits[topic][value] -= counts

    def topics(self) -> list[Topic]:
        """List the topics that are worth a comparison."""
        sizes = {
            topic: sum(counts.total() for counts in by_value.values())
            for topic, by_value in self.hits.items()
        }
        worthwhile = []
        for topic, size in sizes.items():
            if size < _LEAST_RECORDS or topic.theme in RESERVED:
                continue
            if topic.stance is None or size <= _NEARLY_ALL * sizes[Topic(topic.theme)]:
                worthwhile.append(topic)
        return worthwhile


def topics_of(theme: str, stance: str | None) -> list[Topic]:
    """A label in the base counts for its theme, and for its stance within that theme."""
    return [Topic(theme), Topic(theme, stance)]


def clusters_of_units(
    store: RecordStore, units: Sequence[str], *, are_notes: bool
) -> dict[str, int]:
    """Give a cluster to each unit whose records belong together. Several may share one."""
    if len(units) <= 1 and not are_notes:
        return {}  # It is the whole material, so its records have nothing particular in common.
    batches = store.batches()
    related = [unit for unit in units if unit not in batches]
    return {unit: number % CLUSTERS for number, unit in enumerate(related)}


def table_of(
    store: RecordStore, clusters: dict[str, int], field: Field, among: Selection = _BASE
) -> ClusterTable:
    """Count the base by one field. A record of a unit with no cluster goes by its writer."""
    topics_by_set: dict[int, list[Topic]] = defaultdict(list)
    for labels, number in store.label_sets().items():
        topics = [topic for label in labels for topic in topics_of(label.theme, label.stance)]
        topics_by_set[number] = list(dict.fromkeys(topics))  # A theme may have several subjects.

    table = ClusterTable()
    for (value, label_set), of_records in _alike_records(store, clusters, field, among):
        table.add(of_records, value, topics_by_set[label_set])
    return table


def _alike_records(
    store: RecordStore, clusters: dict[str, int], field: Field, among: Selection
) -> Iterator[tuple[tuple[Any, int], list[int]]]:
    """Gather the records' clusters by value and set of labels, to be added together."""
    alike: dict[tuple[Any, int], list[int]] = defaultdict(list)
    for unit, writer, label_set, value in store.observations(among, field):
        cluster = clusters.get(unit)
        if cluster is None:
            cluster = CLUSTERS + writer % CLUSTERS
        alike[value, label_set].append(cluster)
        if len(alike) == _MOST_KEPT_APART:
            yield from alike.items()
            alike.clear()
    yield from alike.items()


def added(parts: Iterable[ByCluster]) -> ByCluster:
    total: ByCluster = Counter()
    for part in parts:
        total.update(part)
    return total
