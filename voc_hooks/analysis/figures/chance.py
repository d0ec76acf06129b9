"""Whether a difference between two shares is more than chance, and more than one note's own story.

The comments under one note resemble each other, so evidence is counted by cluster, which is a note or a few of them.
"""

from collections import Counter
from math import sqrt
from statistics import NormalDist

FALSE_ALARMS = 0.05  # Of all the comparisons in one list together.
LEAST_RECORDS = 30  # On either side.

_LIKENESS = (
    0.05  # Assumed within a note, for the weights alone: a note weighs as 20 records at most.
)
_DRIFT = 0.01  # Assumed within each side of a note: a side counts as 100 records at most.
_FEW_CLUSTERS = 50
_LEAST_EXCESS = 5  # Records. Below that, a count is too far from the normal curve.
_LEAST_GAP = 0.01
_LEAST_RATIO = 1.2


def needed_score(comparisons: int) -> float:
    """Two-sided, after Bonferroni."""
    return NormalDist().inv_cdf(1 - FALSE_ALARMS / (2 * max(comparisons, 1)))


def matters(share: float, other: float) -> bool:
    """Among a million records even a trifle is more than chance."""
    low, high = sorted((share, other))
    return high - low >= _LEAST_GAP and (
        high >= _LEAST_RATIO * low or 1 - low >= _LEAST_RATIO * (1 - high)
    )


class Contrast:
    """One part of the base against the rest. Every counter has records by cluster."""

    def __init__(self, inside: Counter[int], both: Counter[int]) -> None:
        self._inside, self._both = inside, both
        self.size, self.rest = inside.total(), both.total() - inside.total()
        self._weights = {
            cluster: 1 / (1 + (size - 1) * _LIKENESS) for cluster, size in both.items()
        }
        divided = [cluster for cluster, size in inside.items() if 0 < size < both[cluster]]
        self._divided = divided if len(both) <= _FEW_CLUSTERS else []

    @property
    def is_large_enough(self) -> bool:
        return min(self.size, self.rest) >= LEAST_RECORDS

    def can_reach(self, score: float) -> bool:
        return len(self._both) > score**2 or len(self._divided) > 1

    def score(self, inside: Counter[int], both: Counter[int]) -> float:
        """Of the records that have a theme. Above 0 it is commoner inside; 0 is a gap too small to matter."""
        share, rest = inside.total() / self.size, (both.total() - inside.total()) / self.rest
        if not matters(share, rest):
            return 0
        sign = 1 if share > rest else -1
        return sign * max(
            0, sign * self._across_clusters(inside, both), self._within_clusters(inside, both, sign)
        )

    def _across_clusters(self, hits_inside: Counter[int], hits: Counter[int]) -> float:
        """The score test with a clustered variance. It is at most the root of the number of clusters."""
        weights = self._weights
        whole, part, with_theme = (
            sum(weight * sizes.get(cluster, 0) for cluster, weight in weights.items())
            for sizes in (self._both, self._inside, hits)
        )
        inner, share = part / whole, with_theme / whole
        total = clustered = scatter = between = within = 0.0
        for cluster, weight in weights.items():
            size, inside = self._both[cluster], self._inside.get(cluster, 0)
            excess = weight * (hits.get(cluster, 0) - share * size)
            evidence = weight * (hits_inside.get(cluster, 0) - share * inside) - inner * excess
            total += evidence
            clustered += evidence**2
            scatter += excess**2
            between += weight * size * (inside / size - inner) ** 2
            within += weight**2 * inside * (1 - inside / size)
        # A rare theme that a few notes happen to lack shows no scatter there, so the scatter of all is the floor.
        variance = max(clustered, between * scatter / whole + within * share * (1 - share))
        return total / sqrt(variance) if variance else 0

    def _within_clusters(self, hits_inside: Counter[int], hits: Counter[int], sign: int) -> float:
        """For a few clusters that each have both sides, such as five products with two years of reviews each.

        This is the Mantel-Haenszel test without the cluster that speaks most for it, widened where the rest disagree.
        """
        strata = []
        for cluster in self._divided:
            inside, outside = self._inside[cluster], self._both[cluster] - self._inside[cluster]
            share = hits[cluster] / self._both[cluster]
            gap = hits_inside[cluster] / inside - (hits[cluster] - hits_inside[cluster]) / outside
            weight = 1 / (1 / inside + 1 / outside + 2 * _DRIFT)
            if 0 < share < 1:
                strata.append((sign * weight * gap, weight * share * (1 - share)))
        strata = sorted(strata)[:-1]
        total, variance = sum(evidence for evidence, _ in strata), sum(own for _, own in strata)
        if total < _LEAST_EXCESS:
            return 0
        scatter = sum((evidence - own * total / variance) ** 2 / own for evidence, own in strata)
        return total / sqrt(variance * max(1, scatter / max(len(strata) - 1, 1)))
