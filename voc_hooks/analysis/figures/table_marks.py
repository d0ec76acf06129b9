"""Set each cell of a table against those with which it is compared, and have the gaps judged."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from voc_hooks.analysis.figures.cluster_table import CLUSTERS, ByCluster
from voc_hooks.analysis.figures.figure import Figure, FigureCounter
from voc_hooks.analysis.figures.marks import Clustered, Gap, Marking, Side, judge
from voc_hooks.analysis.figures.table_design import Design
from voc_hooks.analysis.query.axes import Axis
from voc_hooks.store.records import Selection, Value
from voc_hooks.store.task_rows import RESERVED

Place = tuple[Value, ...]  # A cell's value on each axis.


def values_of(axes: Sequence[Axis], stored: Sequence[Value]) -> Place:
    return tuple(axis.value(value) for axis, value in zip(axes, stored, strict=True))


def group_of(design: Design, place: Place) -> Place:
    """Give the values that decide a cell's base."""
    return tuple(place[position] for position in design.grouping)


class TableMarks:
    """Judges the cells of one table."""

    def __init__(
        self, counter: FigureCounter, selection: Selection, axes: Sequence[Axis], design: Design
    ) -> None:
        self._store = counter.store
        self._names_units = counter.fields.names_units
        self._cannot_tell = [counter.fields.cannot_tell(axis.field) for axis in axes]
        self._selection = selection
        self._axes = axes
        self._design = design
        self._peers: dict[Place, list[Place]] = defaultdict(list)  # By what they have in common.
        self._pooled: dict[Place, tuple[ByCluster, ByCluster]] = {}
        self._numbers: dict[str | int, int] = {}

    def verdict(
        self, figures: Mapping[Place, Figure], overall: Callable[[Place], Figure | None]
    ) -> Marking[Place]:
        """`overall` gives the wider figure of a cell, where the design has one."""
        tested = {place: each for place, each in figures.items() if self._is_tested(place, each)}
        gaps = {}
        if self._design.across is not None:
            gaps = self._gaps_to_peers(tested)
        elif self._design.overall:
            for place, figure in tested.items():
                wider = overall(place)
                if wider:
                    gaps[place] = _gap(place, _side(figure), _side(wider))
        return judge(gaps, self._clustered)

    def _is_tested(self, place: Place, figure: Figure) -> bool:
        """A missing value or "cannot tell" is no group to compare, and `other` is no theme."""
        if None in place or figure.share is None:
            return False
        if any(value == unknown for value, unknown in zip(place, self._cannot_tell, strict=True)):
            return False
        pairs = zip(self._axes, place, strict=True)
        return not any(axis.name == "theme" and value in RESERVED for axis, value in pairs)

    def _gaps_to_peers(self, figures: Mapping[Place, Figure]) -> dict[Place, Gap]:
        for place in figures:
            self._peers[self._topic(place)].append(place)
        gaps = {}
        for topic, places in self._peers.items():
            sides = {place: _side(figures[place]) for place in places}
            hits = sum(side.hits for side in sides.values())
            size = sum(side.size for side in sides.values())
            for place, side in sides.items():
                gaps[place] = _gap(topic, side, Side(hits, size))
        return gaps

    def _topic(self, place: Place) -> Place:
        """What a cell has in common with those with which it is compared."""
        across = self._design.across
        return tuple(value for position, value in enumerate(place) if position != across)

    def _clustered(self, place: Place) -> Clustered | None:
        if self._compares_units:
            return None
        inside = self._bases[group_of(self._design, place)]
        if self._design.across is None:
            both, hits = self._overall
            return Clustered(inside, both, self._hits[place], hits[place[-1:]])
        topic = self._topic(place)
        if topic not in self._pooled:
            both, pooled_hits = Counter[int](), Counter[int]()
            for peer in self._peers[topic]:
                both.update(self._bases[group_of(self._design, peer)])
                pooled_hits.update(self._hits[peer])
            self._pooled[topic] = (both, pooled_hits)
        both, pooled_hits = self._pooled[topic]
        return Clustered(inside, both, self._hits[place], pooled_hits)

    @property
    def _compares_units(self) -> bool:
        """Where notes are set against each other, a note's own story is the very question."""
        if self._design.across is None:
            return any(self._names_units(each.field) for each in self._selection.conditions)
        axis = self._axes[self._design.across]
        return self._names_units(axis.field) and not axis.bands

    @cached_property
    def _bases(self) -> dict[Place, ByCluster]:
        axes = [self._axes[position] for position in self._design.grouping]
        return self._by_cluster(self._design.base, axes)

    @cached_property
    def _hits(self) -> dict[Place, ByCluster]:
        return self._by_cluster(self._selection, self._axes)

    @cached_property
    def _overall(self) -> tuple[ByCluster, dict[Place, ByCluster]]:
        """The wider base, and its records by the last axis."""
        overall = self._design.overall
        assert overall
        base = self._by_cluster(overall.base, [])
        return base[()], self._by_cluster(overall.counted, self._axes[-1:])

    @cached_property
    def _loose_units(self) -> set[str]:
        """The units whose records have nothing particular in common, and go by their writers."""
        # Where each unit has a row of its own, each comparison is within one unit.
        if any(self._names_units(axis.field) and not axis.bands for axis in self._axes):
            return {unit for (unit,) in self._store.sizes(self._design.base, "unit")}
        overall = self._design.overall
        units = self._store.some_units(overall.base if overall else self._design.base)
        if len(units) == 1:
            return set(units)
        return self._store.batches()

    def _by_cluster(self, selection: Selection, axes: Sequence[Axis]) -> dict[Place, ByCluster]:
        keys = [axis.key for axis in axes]
        origins = self._store.origins(selection, keys, self._loose_units, CLUSTERS)
        for origin in sorted(set().union(*origins.values()) - self._numbers.keys(), key=str):
            self._numbers[origin] = len(self._numbers) % (2 * CLUSTERS)
        counted: dict[Place, ByCluster] = defaultdict(Counter)
        for stored, sizes in origins.items():
            by_cluster = counted[values_of(axes, stored)]
            for origin, size in sizes.items():
                by_cluster[self._numbers[origin]] += size
        return counted


def _side(figure: Figure) -> Side:
    return Side(figure.count.people, figure.base.people)


def _gap(topic: Place, inside: Side, both: Side) -> Gap:
    size = both.size - inside.size
    # Someone on both sides counts as inside, and may have the theme only outside.
    hits = min(both.hits - inside.hits, size)
    return Gap(topic, inside, Side(hits, size))
