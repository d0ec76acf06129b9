"""The one test by which a table marks a share as higher or lower than chance explains.

A gap must pass twice. Among people, each counted once, it must pass an exact test, so that no one
writer makes it. Among records it must pass the test of `chance`, so that no one note makes it.
Both allow for the number of comparisons. benchmarks/table_marks.py checks this by simulation.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from math import exp, lgamma
from typing import Generic, Literal, NamedTuple, TypeVar

from voc_hooks.analysis.figures.chance import FALSE_ALARMS, Contrast, matters, needed_score

Mark = Literal["higher", "lower"]
Place = TypeVar("Place", bound=Hashable)

LEAST_PEOPLE = 10  # Each side of a comparison needs so many.

_LEAST_HITS = 5  # With fewer on both sides together, a comparison only weakens the others.
_NEGLIGIBLE = 1e-9


class Side(NamedTuple):
    """So many people of so many."""

    hits: int
    size: int

    @property
    def share(self) -> float:
        return self.hits / self.size


class Gap(NamedTuple):
    """One group's share, and that of those with whom it is compared."""

    topic: Hashable  # What is counted. Two gaps of one topic with their sides swapped are one.
    inside: Side
    outside: Side


class Clustered(NamedTuple):
    """The records behind a gap, by cluster."""

    inside: Counter[int]
    both: Counter[int]
    hits_inside: Counter[int]
    hits: Counter[int]


@dataclass(frozen=True)
class Marking(Generic[Place]):
    marks: dict[Place, Mark]
    compared: int  # How many comparisons had enough people.
    # Whether some gap is clear among people, and there are too few notes to tell it from theirs.
    lacks_clusters: bool = False


def judge(
    gaps: Mapping[Place, Gap], clustered: Callable[[Place], Clustered | None]
) -> Marking[Place]:
    """Mark the gaps of one table, so that one of pure chance has a mark once in twenty at most.

    `clustered` is asked only for the gaps that pass among people. It gives None where the clusters
    are themselves what is compared.
    """
    tested = {place: gap for place, gap in gaps.items() if _is_large_enough(gap)}
    compared = len({(gap.topic, frozenset([gap.inside, gap.outside])) for gap in tested.values()})
    needed = needed_score(compared)
    marks: dict[Place, Mark] = {}
    lacks_clusters = False
    for place, gap in tested.items():
        if not matters(gap.inside.share, gap.outside.share):
            continue
        if _chance_of(gap) > FALSE_ALARMS / compared:
            continue
        sign = 1 if gap.inside.share > gap.outside.share else -1
        records = clustered(place)
        if records is not None:
            contrast = Contrast(records.inside, records.both)
            if not contrast.can_reach(needed):
                lacks_clusters = True
                continue
            if sign * contrast.score(records.hits_inside, records.hits) < needed:
                continue
        marks[place] = "higher" if sign > 0 else "lower"
    return Marking(marks, compared, lacks_clusters)


def _is_large_enough(gap: Gap) -> bool:
    has_people = min(gap.inside.size, gap.outside.size) >= LEAST_PEOPLE
    return has_people and gap.inside.hits + gap.outside.hits >= _LEAST_HITS


def _chance_of(gap: Gap) -> float:
    """Give the two-sided mid-p value of Fisher's exact test, which holds for rare themes too."""
    high, low = sorted([gap.inside, gap.outside], key=lambda side: -side.share)
    hits = high.hits + low.hits
    all_ways = _log_ways(high.size + low.size, hits)
    tail = 0.0
    for count in range(high.hits, min(hits, high.size) + 1):
        chance = exp(_log_ways(high.size, count) + _log_ways(low.size, hits - count) - all_ways)
        tail += chance / 2 if count == high.hits else chance
        if chance <= tail * _NEGLIGIBLE:
            break
    return 2 * tail


def _log_ways(size: int, chosen: int) -> float:
    return lgamma(size + 1) - lgamma(chosen + 1) - lgamma(size - chosen + 1)
