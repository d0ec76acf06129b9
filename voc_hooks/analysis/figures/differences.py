"""The themes that rise or fall, and the segments in which they differ, as far as chance cannot explain it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from voc_hooks.analysis.figures.chance import Contrast, needed_score
from voc_hooks.store.records import CLUSTERS, Field, RecordStore, Selection
from voc_hooks.store.task_rows import RESERVED

_BASE = Selection().base()
_LEAST_RECORDS = 10  # Of a theme or a stance that is worth a comparison.
_NEARLY_ALL = 0.8  # A stance with more of its theme than this says nothing that the theme does not.
_RECENT_MONTHS = (6, 3)


class Subject(NamedTuple):
    theme: str
    stance: str | None = None


@dataclass(frozen=True)
class Difference:
    subject: Subject
    field: Field
    value: Any  # The segment, or the first month of the later period.
    score: float  # Above 0 where the subject is commoner there than in the rest.


@dataclass(frozen=True)
class Comparison:
    differences: list[Difference]  # The surest first.
    made: int  # How many comparisons.
    has_enough_clusters: bool  # With fewer, nothing could have been named.


class Table:
    """The base by the values of one field, in records by cluster. None stands for the records that lack it."""

    def __init__(self, cells: Iterable[Sequence[Any]], labels: Iterable[Sequence[Any]]) -> None:
        self.sizes: dict[Any, Counter[int]] = defaultdict(Counter)
        self.hits: dict[Subject, dict[Any, Counter[int]]] = defaultdict(
            lambda: defaultdict(Counter)
        )
        for size, cluster, value in cells:
            self.sizes[value][cluster] += size
        for size, cluster, value, theme, stance in labels:
            self.hits[Subject(theme, stance)][value][cluster] = size
        for subject, own in list(self.hits.items()):
            for value, sizes in own.items():
                self.hits[Subject(subject.theme)][value].update(sizes)

    def subjects(self) -> list[Subject]:
        sizes = {
            subject: sum(map(Counter.total, hits.values())) for subject, hits in self.hits.items()
        }
        return [
            subject
            for subject, size in sizes.items()
            if size >= _LEAST_RECORDS and subject.theme not in RESERVED
            if subject.stance is None or size <= _NEARLY_ALL * sizes[Subject(subject.theme)]
        ]


class Differences:
    def __init__(self, store: RecordStore, units: Sequence[str], *, are_notes: bool) -> None:
        """`units` are those that have records in the base. Beyond a hundred, several share a cluster."""
        unrelated = store.batches() if are_notes or len(units) > 1 else set(units)
        self._store = store
        self._clusters = {
            unit: n % CLUSTERS
            for n, unit in enumerate(unit for unit in units if unit not in unrelated)
        }
        self._by_month = self._table("month")

    def over_time(self) -> Comparison:
        return over_time(self._by_month)

    def between(self, fields: dict[Field, Collection[Any]]) -> Comparison:
        return between(
            self._by_month,
            ((field, values, self._table(field)) for field, values in fields.items()),
        )

    def _table(self, field: Field) -> Table:
        cells = list(self._store.clustered(_BASE, self._clusters, field))
        return Table(cells, self._store.clustered(_BASE, self._clusters, field, "theme", "stance"))


def between(every: Table, fields: Iterable[tuple[Field, Collection[Any], Table]]) -> Comparison:
    """Each given value against the other records that have its field. `every` holds each record once."""
    subjects = every.subjects()
    sizes, hits = (
        _added(every.sizes.values()),
        {each: _added(every.hits[each].values()) for each in subjects},
    )
    scores: list[Difference] = []
    contrasts: list[Contrast] = []
    for field, values, table in fields:
        known = sizes - table.sizes[None]
        parts = {value: Contrast(table.sizes[value], known) for value in values}
        parts = {value: contrast for value, contrast in parts.items() if contrast.is_large_enough}
        contrasts += parts.values()
        for subject in subjects:
            own = table.hits[subject]
            both = hits[subject] - own[None]
            scores += [
                Difference(subject, field, value, parts[value].score(own[value], both))
                for value in parts
            ]
    return _surest(scores, contrasts)


def over_time(table: Table) -> Comparison:
    """Later months against all before them: the later half of the records, the last six months and the last three."""
    months = sorted(filter(None, table.sizes))

    def since(first: str, by_month: dict[Any, Counter[int]]) -> Counter[int]:
        return _added(by_month[month] for month in months if month >= first)

    dated = since("", table.sizes)
    periods = {
        first: Contrast(since(first, table.sizes), dated) for first in sorted(_turns(months, table))
    }
    periods = {first: contrast for first, contrast in periods.items() if contrast.is_large_enough}
    scores = []
    for subject in table.subjects() if periods else ():
        hits, last = table.hits[subject], max(periods)
        both, lately = since("", hits), since(last, hits).total() / since(last, table.sizes).total()
        for first, contrast in periods.items():
            later = since(first, hits)
            score, before = (
                contrast.score(later, both),
                (both.total() - later.total()) / contrast.rest,
            )
            is_over = (lately > before) != (score > 0)  # A peak that has passed is no rise.
            scores.append(Difference(subject, "month", first, 0 if is_over else score))
    return _surest(scores, periods.values())


def months_between(first: str, last: str) -> list[str]:
    """With both, and with those that have no records."""
    start, end = (12 * int(month[:4]) + int(month[5:7]) - 1 for month in (first, last))
    return [f"{number // 12:04}-{number % 12 + 1:02}" for number in range(start, end + 1)]


def _turns(months: list[str], table: Table) -> Iterator[str]:
    """The first month of each later period."""
    if len(months) > 1:
        *before, total = accumulate(table.sizes[month].total() for month in months)
        yield min(zip(before, months[1:], strict=True), key=lambda pair: abs(2 * pair[0] - total))[
            1
        ]
        calendar = months_between(months[0], months[-1])
        yield from (calendar[-count] for count in _RECENT_MONTHS if 2 * count <= len(calendar))


def _surest(scores: list[Difference], contrasts: Iterable[Contrast]) -> Comparison:
    """One for each theme and field, and another where a second stance goes the other way."""
    needed = needed_score(len(scores))
    named: dict[tuple[str, Field], list[Difference]] = defaultdict(list)
    for found in sorted(
        (each for each in scores if abs(each.score) >= needed), key=lambda each: -abs(each.score)
    ):
        known = named[found.subject.theme, found.field]
        if all(_is_apart(found, each) for each in known):
            known.append(found)
    differences = sorted(
        (each for own in named.values() for each in own), key=lambda each: -abs(each.score)
    )
    return Comparison(
        differences, len(scores), any(contrast.can_reach(needed) for contrast in contrasts)
    )


def _is_apart(one: Difference, other: Difference) -> bool:
    stances = {one.subject.stance, other.subject.stance} - {None}
    return len(stances) == 2 and one.field == "month" and (one.score > 0) != (other.score > 0)


def _added(parts: Iterable[Counter[int]]) -> Counter[int]:
    total: Counter[int] = Counter()
    for part in parts:
        total.update(part)
    return total
