"""Find the themes that rise, fall or differ between segments by more than chance explains.

The comparisons of one list share its 5% of false alarms, and not equally: a whole theme gets more
than one of its stances, and the later half more than the last months. That is Bonferroni's rule
with weights, none of which looks at how often a theme occurs in a period or a segment.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from voc_hooks.analysis.figures.chance import Contrast, needed_score, weight_of_cluster
from voc_hooks.analysis.figures.cluster_table import (
    ByCluster,
    ClusterTable,
    Topic,
    added,
    clusters_of_units,
    table_of,
)
from voc_hooks.store.records import Field, RecordStore, Selection

_MOST_TO_WATCH = 3
_RECENT_MONTHS = (6, 3)
_WEIGHT_OF_A_WHOLE_THEME = 4
_WEIGHT_OF_THE_LATER_HALF = 4
# To be worth watching, a trend may be this many times likelier to come of chance than one that is
# named. However few the comparisons are, chance must give it no more than one time in ten.
_LENIENCE = 30
_LEAST_SCORE_TO_WATCH = 1.645


@dataclass(frozen=True)
class Difference:
    subject: Topic
    field: Field
    value: Any  # The segment, or the first month of the later period.
    score: float  # Above 0 where the topic is commoner there than in the rest.
    weight: int = 1  # Its part of the false alarms that the list may raise.


@dataclass(frozen=True)
class Comparison:
    differences: list[Difference]  # The surest come first.
    made: int  # How many comparisons were made.
    has_enough_clusters: bool  # With fewer, nothing could have been named.
    to_watch: list[Difference]  # These fell short of the test. The surest come first.


@dataclass(frozen=True)
class Segments:
    """The values of one field that are to be compared, and the base by that field."""

    field: Field
    values: Collection[Any]
    table: ClusterTable


class Differences:
    """Runs the comparisons on the records of a store."""

    def __init__(
        self,
        store: RecordStore,
        units: Sequence[str],
        *,
        are_notes: bool,
        without: tuple[int, ...] = (),
    ) -> None:
        """`units` have records in the base. The records with the ids `without` are not tested."""
        self._store = store
        self._without = without
        self._clusters = clusters_of_units(store, units, are_notes=are_notes)
        self._by_month = self._table("month")

    def over_time(self) -> Comparison:
        return over_time(self._by_month)

    def between(self, fields: dict[Field, Collection[Any]]) -> Comparison:
        # The tables are made one at a time, since each may be large.
        segments = (Segments(field, values, self._table(field)) for field, values in fields.items())
        return between(self._by_month, segments)

    def _table(self, field: Field) -> ClusterTable:
        table = table_of(self._store, self._clusters, field)
        if self._without:
            left_out = Selection(is_base=True, ids=self._without)
            table.remove(table_of(self._store, self._clusters, field, left_out))
        return table


def between(whole: ClusterTable, fields: Iterable[Segments]) -> Comparison:
    """Compare each given value with the other records that have a value in its field.

    `whole` is any table that holds each record once, as that by month does.
    """
    all_sizes = added(whole.sizes.values())
    all_hits = {topic: added(whole.hits[topic].values()) for topic in whole.topics()}
    candidates = []
    every_contrast: list[Contrast] = []
    for segments in fields:
        table = segments.table
        sizes = {value: table.sizes[value] for value in segments.values}
        contrasts = _large_contrasts(sizes, all_sizes - table.sizes[None])
        every_contrast += contrasts.values()
        for topic, hits in all_hits.items():
            by_value = table.hits[topic]
            with_a_value = hits - by_value[None]
            for value, contrast in contrasts.items():
                score = contrast.score(by_value[value], with_a_value)
                candidates.append(Difference(topic, segments.field, value, score, _weight(topic)))
    return _surest(candidates, every_contrast)


def over_time(table: ClusterTable) -> Comparison:
    """Compare later months with all before them.

    The later periods are the later half of the evidence, the last six months and the last three.
    """
    turns = _turning_months(table)
    sizes = {first: _since(first, table.sizes) for first in sorted(turns)}
    periods = _large_contrasts(sizes, _dated(table.sizes))
    candidates = []
    if periods:
        for topic in table.topics():
            candidates += _trends(table, topic, periods, halfway=turns[0])
    return _surest(candidates, periods.values())


def months_between(first: str, last: str) -> list[str]:
    """List the calendar's months from one to another, with both of them."""
    numbers = range(_month_number(first), _month_number(last) + 1)
    return [f"{number // 12:04}-{number % 12 + 1:02}" for number in numbers]


def _month_number(month: str) -> int:
    return 12 * int(month[:4]) + int(month[5:7]) - 1


def _large_contrasts(parts: dict[Any, ByCluster], whole: ByCluster) -> dict[Any, Contrast]:
    """Set each part against the rest of the whole, where both sides have enough records."""
    contrasts = {name: Contrast(sizes, whole) for name, sizes in parts.items()}
    return {name: contrast for name, contrast in contrasts.items() if contrast.is_large_enough}


def _trends(
    table: ClusterTable, topic: Topic, periods: dict[str, Contrast], halfway: str
) -> list[Difference]:
    """Score one topic in each later period, which is known by its first month."""
    hits = table.hits[topic]
    dated = _dated(hits)
    latest = max(periods)
    share_lately = _since(latest, hits).total() / periods[latest].size
    trends = []
    for first, contrast in periods.items():
        later = _since(first, hits)
        score = contrast.score(later, dated)
        share_before = (dated.total() - later.total()) / contrast.rest
        if (share_lately > share_before) != (score > 0):
            score = 0  # A peak that has passed is no rise, and a dip that has passed is no fall.
        weight = _weight(topic)
        if first == halfway:
            weight *= _WEIGHT_OF_THE_LATER_HALF
        trends.append(Difference(topic, "month", first, score, weight))
    return trends


def _weight(topic: Topic) -> int:
    return 1 if topic.stance else _WEIGHT_OF_A_WHOLE_THEME


def _since(first: str, by_month: dict[Any, ByCluster]) -> ByCluster:
    """Add up the counts of the month `first` and of all later ones."""
    return added(counts for month, counts in by_month.items() if month and month >= first)


def _dated(by_month: dict[Any, ByCluster]) -> ByCluster:
    """Add up the counts of all months, without the records that have no date."""
    return added(counts for month, counts in by_month.items() if month)


def _turning_months(table: ClusterTable) -> list[str]:
    """Give the first month of each later period, and of the later half first.

    It is the evidence that is halved. Half of the records may be those of two large notes.
    """
    weights = {cluster: weight_of_cluster(size) for cluster, size in _dated(table.sizes).items()}
    evidence = {
        month: sum(weights[cluster] * size for cluster, size in counts.items())
        for month, counts in table.sizes.items()
        if month and counts
    }
    months = sorted(evidence)
    if len(months) < 2:
        return []

    def imbalance(first: str) -> float:
        """How far a cut before this month is from halving the evidence."""
        before = sum(size for month, size in evidence.items() if month < first)
        return abs(2 * before - sum(evidence.values()))

    first_months = [min(months[1:], key=imbalance)]
    calendar = months_between(months[0], months[-1])
    for count in _RECENT_MONTHS:
        if 2 * count <= len(calendar):  # At least as many months must come before them.
            first_months.append(calendar[-count])
    return first_months


def _surest(candidates: list[Difference], contrasts: Iterable[Contrast]) -> Comparison:
    """Sort the candidates into those that are more than chance, and those worth watching."""
    total = sum(each.weight for each in candidates)
    weights = {each.weight for each in candidates}
    needed = {weight: needed_score(total / weight) for weight in weights}
    needed_to_watch = {weight: needed_score(total / weight / _LENIENCE) for weight in weights}
    promising = [each for each in candidates if abs(each.score) >= _LEAST_SCORE_TO_WATCH]
    promising.sort(key=lambda each: -abs(each.score))

    named = _one_a_theme(each for each in promising if abs(each.score) >= needed[each.weight])
    named_themes = {each.subject.theme for each in named}
    others = [each for each in promising if each.subject.theme not in named_themes]
    to_watch = _one_a_theme(
        each for each in others if abs(each.score) >= needed_to_watch[each.weight]
    )
    lowest = min(needed.values(), default=needed_score(1))
    has_enough_clusters = any(contrast.can_reach(lowest) for contrast in contrasts)
    return Comparison(named, len(candidates), has_enough_clusters, to_watch[:_MOST_TO_WATCH])


def _one_a_theme(differences: Iterable[Difference]) -> list[Difference]:
    """Keep the first difference of each theme and field.

    A second is kept where another stance of the theme goes the other way over time.
    """
    kept = []
    by_theme_and_field: dict[tuple[str, Field], list[Difference]] = defaultdict(list)
    for difference in differences:
        surer = by_theme_and_field[difference.subject.theme, difference.field]
        if all(_are_opposite_trends(difference, other) for other in surer):
            surer.append(difference)
            kept.append(difference)
    return kept


def _are_opposite_trends(one: Difference, other: Difference) -> bool:
    """Whether one stance of a theme rises and another falls."""
    stances = {one.subject.stance, other.subject.stance} - {None}
    if one.field != "month" or len(stances) < 2:
        return False
    return (one.score > 0) != (other.score > 0)
