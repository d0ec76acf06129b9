"""Tell whether two fields say the same, so that one finding is not named under both."""

from collections import Counter, defaultdict
from functools import cache
from typing import Any

from voc_hooks.material.reading.names import suggests
from voc_hooks.report.basis.segment_fields import SegmentField
from voc_hooks.report.basis.totals import BASE
from voc_hooks.store.records import RecordStore

# Knowing one field must spare this share of the wrong guesses at the other (Goodman and Kruskal's
# lambda).
_LEAST_ERRORS_SPARED = 0.8


class AlikeFields:
    def __init__(self, store: RecordStore) -> None:
        self._store = store
        self.say_the_same = cache(self._say_the_same)

    def _say_the_same(self, one: SegmentField, other: SegmentField) -> bool:
        """Whether both are ratings, or one gives the other away, as a city does its province."""
        if _is_rating(one) and _is_rating(other):
            return True
        sizes = self._store.sizes(BASE, one.field, other.field)
        pairs = {pair: size for pair, size in sizes.items() if None not in pair}
        if 2 * sum(pairs.values()) < sum(sizes.values()) - sizes.get((None, None), 0):
            return False  # They are mostly of different records.
        turned = {(second, first): size for (first, second), size in pairs.items()}
        return _first_tells_second(pairs) or _first_tells_second(turned)


def _is_rating(field: SegmentField) -> bool:
    return field.field == "rating" or suggests(field.name, "rating")


def _first_tells_second(pairs: dict[tuple[Any, ...], int]) -> bool:
    seconds: Counter[Any] = Counter()
    best_guess: dict[Any, int] = defaultdict(int)
    for (first, second), size in pairs.items():
        seconds[second] += size
        best_guess[first] = max(best_guess[first], size)
    errors_without = seconds.total() - max(seconds.values(), default=0)
    errors_with = seconds.total() - sum(best_guess.values())
    spared = errors_without - errors_with
    return spared > 0 and spared >= _LEAST_ERRORS_SPARED * errors_without
