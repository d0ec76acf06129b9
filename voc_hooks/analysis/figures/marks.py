"""The one test by which a table marks a share as higher or lower than chance explains.

A gap must pass twice. Among people, each counted once, it must pass an exact test, so that no one
writer makes it. Among records it must pass the test of `chance`, so that no one note makes it.
Both allow for the number of comparisons. benchmarks/table_marks.py checks this by simulation.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from math import exp, lgamma
from typing import Generic, Literal, NamedTuple, TypeVar

from voc_hooks.analysis.figures.chance import FALSE_ALARMS, Contrast, matters, needed_score

Mark = Literal["higher", "lower"]
Place = TypeVar("Place", bound=Hashable)

LEAST_PEOPLE = 10  # Each side of a comparison needs so many.

_LEAST_HITS = 5  # With fewer on both sides together, a comparison only weakens the others.
_MOST_NAMED = 3  # Near misses fill up a table's marks to so many.
_MOST_TRIED = 10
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
    # Gaps that would pass as a table's only comparison, the surest first. They are no findings.
    near_misses: dict[Place, Gap] = field(default_factory=dict)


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
    near_misses = _near_misses(tested, marks, clustered)
    return Marking(marks, compared, lacks_clusters, near_misses)


def _near_misses(
    gaps: Mapping[Place, Gap],
    marks: Mapping[Place, Mark],
    clustered: Callable[[Place], Clustered | None],
) -> dict[Place, Gap]:
    """Find the surest unmarked gaps of a table with few marks, one for each topic that has none."""
    topics = {gaps[place].topic for place in marks}
    if len(topics) >= _MOST_NAMED:
        return {}
    chances = {
        place: _chance_of(gap)
        for place, gap in gaps.items()
        if gap.topic not in topics and matters(gap.inside.share, gap.outside.share)
    }

    def order(place: Place) -> tuple[float, float]:
        return chances[place], -gaps[place].inside.share

    found = {}
    for place in sorted(chances, key=order)[:_MOST_TRIED]:
        gap = gaps[place]
        if chances[place] > FALSE_ALARMS or len(topics) == _MOST_NAMED:
            break
        if gap.topic not in topics and _holds_alone(gap, clustered(place)):
            found[place] = gap
            topics.add(gap.topic)
    return found


def _holds_alone(gap: Gap, records: Clustered | None) -> bool:
    """Whether a gap is more than one note's story, with no allowance for other comparisons."""
    if records is None:
        return True
    contrast = Contrast(records.inside, records.both)
    needed = needed_score(1)
    if not contrast.can_reach(needed):
        return False
    sign = 1 if gap.inside.share > gap.outside.share else -1
    return sign * contrast.score(records.hits_inside, records.hits) >= needed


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
