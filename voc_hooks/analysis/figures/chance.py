"""Judge whether two shares differ by more than chance, and by more than one note's own story.

The comments under one note resemble each other, so evidence is counted by cluster. A cluster is a
note, or a few of them. benchmarks/false_alarms.py checks these tests by simulation.
"""

from collections import Counter
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

FALSE_ALARMS = 0.05  # This is the rate for all the comparisons of one list together.
LEAST_RECORDS = 30  # Each side of a comparison needs so many.

# The correlation that the weights assume within a note, so that one weighs as 20 records at most.
_LIKENESS = 0.05
# The same within each side of a note, so that a side counts as 100 records at most.
_DRIFT = 0.01
_FEW_CLUSTERS = 50
# An excess of fewer records than this is too far from the normal curve.
_LEAST_EXCESS = 5
_LEAST_GAP = 0.01
_LEAST_RATIO = 1.2


def needed_score(comparisons: float) -> float:
    """Give the z-score that one of so many comparisons must reach: two-sided, after Bonferroni."""
    allowance = min(FALSE_ALARMS / (comparisons or 1), 1)
    return NormalDist().inv_cdf(1 - allowance / 2)


def weight_of_cluster(size: int) -> float:
    """Give what each record of a cluster weighs as evidence. In a large one, that is little."""
    return 1 / (1 + (size - 1) * _LIKENESS)


def matters(share: float, other: float) -> bool:
    """Whether a gap is worth naming. Among a million records even a trifle is more than chance."""
    low = min(share, other)
    high = max(share, other)
    if high - low < _LEAST_GAP:
        return False
    differs_in_having = high >= _LEAST_RATIO * low
    differs_in_lacking = 1 - low >= _LEAST_RATIO * (1 - high)  # As with 90% against 95%.
    return differs_in_having or differs_in_lacking


class _Stratum(NamedTuple):
    """What one cluster with records on both sides says for a difference."""

    evidence: float
    variance: float


class Contrast:
    """One part of the base against the rest. Every counter holds records by cluster."""

    def __init__(self, inside: Counter[int], both: Counter[int]) -> None:
        """`inside` has the part's records, and `both` has those of the part and of the rest."""
        self._inside = inside
        self._both = both
        self.size = inside.total()
        self.rest = both.total() - self.size
        self._weights = {cluster: weight_of_cluster(size) for cluster, size in sorted(both.items())}
        # Where clusters are few, those that have records on both sides are also tested within.
        self._divided = []
        if len(both) <= _FEW_CLUSTERS:
            self._divided = [each for each, size in inside.items() if 0 < size < both[each]]

    @property
    def is_large_enough(self) -> bool:
        return min(self.size, self.rest) >= LEAST_RECORDS

    def can_reach(self, score: float) -> bool:
        """Whether it has enough clusters for any theme to get this score."""
        can_across = len(self._both) > score**2  # That test gives at most the root of their number.
        can_within = len(self._divided) > 1  # That test leaves one cluster out.
        return can_across or can_within

    def score(self, hits_inside: Counter[int], hits: Counter[int]) -> float:
        """Give the z-score of a theme, from its records in the part and on both sides.

        It is above 0 where the theme is commoner inside, and 0 for a gap too small to matter.
        """
        share_inside = hits_inside.total() / self.size
        share_outside = (hits.total() - hits_inside.total()) / self.rest
        if not matters(share_inside, share_outside):
            return 0
        sign = 1 if share_inside > share_outside else -1
        across = sign * self._across_clusters(hits_inside, hits)
        within = self._within_clusters(hits_inside, hits, sign)
        return sign * max(0, across, within)

    def _across_clusters(self, hits_inside: Counter[int], hits: Counter[int]) -> float:
        """Run the score test with a clustered variance.

        The result is at most the square root of the number of clusters.
        """
        whole = self._weighted(self._both)
        part_inside = self._weighted(self._inside) / whole
        share = self._weighted(hits) / whole

        evidence = 0.0
        clustered_variance = 0.0
        scatter = 0.0  # Of the theme, from one cluster to the next.
        spread_between = 0.0  # Of being inside, between the clusters.
        spread_within = 0.0  # Of being inside, within each cluster.
        for cluster, weight in self._weights.items():
            size = self._both[cluster]
            inside = self._inside.get(cluster, 0)
            excess = weight * (hits.get(cluster, 0) - share * size)
            excess_inside = weight * (hits_inside.get(cluster, 0) - share * inside)
            own_evidence = excess_inside - part_inside * excess
            evidence += own_evidence
            clustered_variance += own_evidence**2
            scatter += excess**2
            spread_between += weight * size * (inside / size - part_inside) ** 2
            spread_within += weight**2 * inside * (1 - inside / size)

        # A rare theme that a few notes happen to lack shows no scatter there. So the variance that
        # the scatter of all clusters would give is the floor.
        floor = spread_between * scatter / whole + spread_within * share * (1 - share)
        variance = max(clustered_variance, floor)
        if not variance:
            return 0
        return evidence / sqrt(variance)

    def _weighted(self, counts: Counter[int]) -> float:
        return sum(weight * counts.get(cluster, 0) for cluster, weight in self._weights.items())

    def _within_clusters(self, hits_inside: Counter[int], hits: Counter[int], sign: int) -> float:
        """Test within a few clusters that have both sides, such as five products over two years.

        This is the Mantel-Haenszel test. It leaves out the cluster that speaks most for the
        difference, and widens the variance where the others disagree.
        """
        strata = []
        for cluster in self._divided:
            inside = self._inside[cluster]
            outside = self._both[cluster] - inside
            hits_outside = hits[cluster] - hits_inside[cluster]
            gap = hits_inside[cluster] / inside - hits_outside / outside
            share = hits[cluster] / self._both[cluster]
            weight = 1 / (1 / inside + 1 / outside + 2 * _DRIFT)
            if 0 < share < 1:
                strata.append(_Stratum(sign * weight * gap, weight * share * (1 - share)))
        strata = sorted(strata)[:-1]

        evidence = sum(each.evidence for each in strata)
        variance = sum(each.variance for each in strata)
        if evidence < _LEAST_EXCESS:
            return 0
        disagreement = 0.0
        for each in strata:
            expected = each.variance * evidence / variance
            disagreement += (each.evidence - expected) ** 2 / each.variance
        widening = max(1, disagreement / max(len(strata) - 1, 1))
        return evidence / sqrt(variance * widening)
