"""How a theme's corrected share divides among its stances.

All the stances are estimated together, and each stance's share is its part of the theme's. So none
is above the theme, and the records' shares add up to it. A record that praises one subject and
blames another holds two stances, so records are sorted by the whole set of stances that they hold.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from math import hypot

import numpy as np

from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.figures.estimate import Estimate
from voc_hooks.analysis.figures.intervals import wilson
from voc_hooks.analysis.figures.people_share import share_of_people
from voc_hooks.analysis.figures.posterior import Confusion, expected_records
from voc_hooks.store.records import Count, Subtotal

Stances = frozenset[str]


def _every_set() -> list[Stances]:
    sets: list[Stances] = []
    for size in range(len(STANCES) + 1):
        sets += map(frozenset, combinations(STANCES, size))
    return sets


# The kinds of this module's `Confusion`. A record that lacks the theme holds the empty set.
KINDS = {stances: kind for kind, stances in enumerate(_every_set())}
EVERY_STANCE = frozenset(STANCES)


class StanceSplit:
    """Each method speaks of the theme's records, or people, that hold any of the given stances."""

    def __init__(
        self, labelled: Mapping[Stances, Subtotal], confusion: Confusion, writers: Counter[int]
    ) -> None:
        """`labelled` has the theme's records by their stances, and `writers` counts its people."""
        self._labelled = labelled
        self._expected = expected_records(confusion)
        self._writers = writers

    def count(self, stances: Stances) -> Count:
        return count_holding(self._labelled, stances)

    def of_records(self, stances: Stances) -> float:
        """Give their corrected part of the theme's records."""
        return self._part(float(self._expected.totals[self._kinds_with(stances)].sum()))

    def of_people(self, stances: Stances) -> float:
        """Give their corrected part of the theme's people.

        One person may hold several stances, so the parts may add up to more than the whole. They
        cannot add up to less, since everybody holds at least one.
        """
        if stances == EVERY_STANCE:
            return 1.0
        singles = {stance: self._people_alone(frozenset([stance])) for stance in STANCES}
        covered = min(1.0, sum(singles.values()))
        if not covered or not stances:
            return 0.0
        parts = [singles[stance] / covered for stance in STANCES if stance in stances]
        together = self._people_alone(stances) / covered
        return min(max(together, *parts), sum(parts), 1.0)

    def _people_alone(self, stances: Stances) -> float:
        """Estimate their part of the people, with no regard to the other stances."""
        count = self.count(stances)
        if not count.records:
            return 0.0
        counted = self._kinds_with(stances)
        rest = [kind for kind in self._kinds_with(EVERY_STANCE) if kind not in counted]
        wrongly_given = self._expected.moves[np.ix_(counted, rest)].sum()
        missed = self._expected.moves[np.ix_(rest, counted)].sum()
        cancelling = self._part(float(min(wrongly_given, missed)))
        part = self.of_records(stances)
        of_records = Estimate(part, part, part)
        theme = self.count(EVERY_STANCE)
        return share_of_people(of_records, count, theme, self._writers, cancelling).share

    def _kinds_with(self, stances: Stances) -> list[int]:
        """Only the sets that some record holds get a part, since no table shows the others."""
        return sorted(KINDS[held] for held in self._labelled if held & stances)

    def _part(self, records: float) -> float:
        of_theme = float(self._expected.totals[self._kinds_with(EVERY_STANCE)].sum())
        if not of_theme:
            return 0.0
        return records / of_theme


def count_holding(labelled: Mapping[Stances, Subtotal], stances: Stances) -> Count:
    """Count the records that are labelled with any of these stances."""
    subtotal = Subtotal()
    for held, own in labelled.items():
        if held & stances:
            subtotal.add(own)
    return subtotal.count()


def under_theme(own: Estimate, theme: Estimate, part: float) -> Estimate:
    """Give a stance its part of the theme's share. Its own interval is kept under the theme's."""
    share = theme.share * part
    low = min(own.low, theme.low, share)
    high = max(min(own.high, theme.high), share)
    return Estimate(share, low, high)


def labelled_part(theme: Estimate, count: int, of_theme: int, unknown: int) -> Estimate:
    """Give an unchecked stance or subject as much of its theme's share as the labels do.

    The labelled records are not quite those that truly have the theme, so the interval takes
    their split for a sample's. It lets the `unknown` records, to which nobody gave a stance, have
    any. It cannot allow for a split that the model gets wrong.
    """
    if not of_theme:
        return Estimate(0.0, 0.0, theme.high)
    part = count / of_theme
    least_part, _ = wilson(max(count - unknown, 0), of_theme)
    _, most_part = wilson(min(count + unknown, of_theme), of_theme)
    share = theme.share * part
    below = hypot((theme.share - theme.low) * part, theme.share * (part - least_part))
    above = hypot((theme.high - theme.share) * part, theme.share * (most_part - part))
    return Estimate(share, max(0.0, share - below), min(theme.high, share + above))
