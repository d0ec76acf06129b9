"""Turn a corrected share of records into one of people, where people write several records.

That depends on how a theme bunches in people. At a bunching of 1 a person's records all have the
theme or all lack it, and at 0 each has it by itself. A review checks single records, so only the
labels show any bunching, and theirs may be the theme's or that of the model's errors. The share is
therefore worked out twice: for errors that fall on single records, and on whole people.
"""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from statistics import fmean

from voc_hooks.analysis.figures.estimate import Estimate
from voc_hooks.store.records import Count

_NO_GAP = 1e-9


def share_of_people(
    of_records: Estimate, count: Count, base: Count, writers: Counter[int], cancelling: float
) -> Estimate:
    """Give the mean of the two answers, with an interval that holds both.

    `writers` counts the base's people by their number of records. `cancelling` is the share of
    records that were given the theme wrongly and are made up for by as many that were missed.
    """
    labels = _Labels(count.records / base.records, count.people / base.people, writers, cancelling)
    answers = labels.people_at(of_records.share)
    possible = [*answers, *labels.people_at(of_records.low), *labels.people_at(of_records.high)]
    # A wrong record may or may not change its writer. Two standard deviations of that luck are at
    # most the square root of the number of such records.
    wrong = 2 * cancelling + abs(of_records.share - labels.of_records)
    luck = sqrt(wrong * base.records) / base.people
    return Estimate(fmean(answers), max(0.0, min(possible) - luck), min(1.0, max(possible) + luck))


@dataclass(frozen=True)
class _Labels:
    of_records: float
    of_people: float
    writers: Counter[int]
    cancelling: float

    def people_at(self, share: float) -> list[float]:
        """The share of people for each kind of error, if this is the true share of records."""
        if not 0 < share < 1:
            return [share]
        missed = min(1.0, (self.cancelling + max(share - self.of_records, 0)) / share)
        extra = min(1.0, (self.cancelling + max(self.of_records - share, 0)) / (1 - share))
        by_record = self._people(
            share,
            if_bunched=share * self._any(1 - missed) + (1 - share) * self._any(extra),
            if_apart=self._any(self.of_records),
        )
        by_person = self._people(
            share,
            if_bunched=self.of_records,
            if_apart=(1 - missed) * (1 - extra) * self._any(share)
            + (1 - missed) * extra
            + missed * extra * self._any(1 - share),
        )
        return [by_record, by_person]

    def _people(self, share: float, *, if_bunched: float, if_apart: float) -> float:
        """Find the bunching at which the labels would have the people that they have, and apply it.

        The two arguments are the labels' share of people at a bunching of 1, and at one of 0.
        """
        bunching = 0.5
        if if_apart - if_bunched > _NO_GAP:
            bunching = min(1.0, (if_apart - self.of_people) / (if_apart - if_bunched))
        people = bunching * share + (1 - bunching) * self._any(share)
        # Chance may spread a theme a little wider than no bunching does, as the labels then show.
        chance = max(0.0, self.of_people - self._any(self.of_records))
        return min(people, self._any(share) + chance, 1.0)

    def _any(self, chance: float) -> float:
        """The share of people with any of what each record has, by itself, with this chance."""
        without = sum(people * (1 - chance) ** records for records, people in self.writers.items())
        return 1 - without / self.writers.total()
