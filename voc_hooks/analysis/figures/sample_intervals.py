"""The 95% intervals of a sample's shares, which allow for its being drawn by person."""

from collections.abc import Mapping

from voc_hooks.analysis.coding.sampling import Sample
from voc_hooks.analysis.figures.intervals import wilson
from voc_hooks.store.records import Count, RecordStore, Selection

# A small sample may have met none of the busy people who are all for a theme, or all against it.
# So the spread is judged as if it had met so many of each, as Agresti and Coull do for one count.
_IMAGINED_PEOPLE = 2


class SampleIntervals:
    """In each method, `base` is the count of `within`, and `count` is of a part of that."""

    def __init__(self, store: RecordStore, sample: Sample) -> None:
        self._store = store
        self._sample = sample
        self._by_regular: dict[Selection, dict[int, int]] = {}
        self._past_the_cap: dict[Selection, int] = {}

    def of_people(self, count: Count, within: Selection, base: Count) -> tuple[float, float]:
        """Give Wilson's interval. A person who was read only in part may yet have the theme."""
        hits = min(count.people, base.people)
        read_in_part = 0
        if self._sample.past_the_cap:
            busy = self._sample.past_the_cap.keys()
            read_in_part = len(busy & self._records_by_regular(within).keys())
        low, _ = wilson(hits, base.people)
        _, high = wilson(min(hits + read_in_part, base.people), base.people)
        return low, high

    def of_records(
        self, selection: Selection, count: Count, within: Selection, base: Count
    ) -> tuple[float, float]:
        """Give Wilson's interval for as many independent records as the base is worth.

        Nothing is known of the records that no draw could reach, so they widen it either way.
        """
        hits = min(count.records, base.records)
        worth = float(base.records)
        if base.people < base.records:  # Where records were drawn one by one, these are equal.
            own = self._records_by_regular(selection)
            worth = _effective_size(own, hits, self._records_by_regular(within), base.records)
        low, high = wilson(hits * worth / base.records, worth)
        unreached = self._unreached(within.segment())
        unknown = unreached / (unreached + base.records / self._sample.rate)
        return low * (1 - unknown), min(1.0, high * (1 - unknown) + unknown)

    def _records_by_regular(self, selection: Selection) -> dict[int, int]:
        if selection not in self._by_regular:
            self._by_regular[selection] = self._store.coded_by_regular(selection)
        return self._by_regular[selection]

    def _unreached(self, segment: Selection) -> int:
        """Count a segment's records that lie past the cap of a very busy person."""
        if not self._sample.past_the_cap:
            return 0
        if segment not in self._past_the_cap:
            rows = [row for own in self._sample.past_the_cap.values() for row in own]
            self._past_the_cap[segment] = self._store.size_among(segment, rows)
        return self._past_the_cap[segment]


def _effective_size(
    hits_by_person: Mapping[int, int], hits: int, sizes: Mapping[int, int], records: int
) -> float:
    """How many independent records would tell as much as these, which come in people's bundles.

    The mappings hold only the regulars. Any other record is one person.
    """
    lone_records = max(0, records - sum(sizes.values()))
    lone_hits = min(lone_records, max(0, hits - sum(hits_by_person.values())))
    # This is the size of the bundle that the average record comes in.
    usual = (lone_records + sum(size**2 for size in sizes.values())) / records
    imagined = _IMAGINED_PEOPLE * usual
    all_records = records + 2 * imagined
    share = (hits + imagined) / all_records

    squares = lone_hits * (1 - share) ** 2 + (lone_records - lone_hits) * share**2
    squares += _IMAGINED_PEOPLE * usual**2 * ((1 - share) ** 2 + share**2)
    for person, size in sizes.items():
        squares += (hits_by_person.get(person, 0) - share * size) ** 2
    design_effect = squares / (all_records * share * (1 - share))
    return records / max(1.0, design_effect)
