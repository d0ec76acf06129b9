"""The trends and the segments that a report names. `analysis.figures` does the testing."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, TypeVar

from voc_hooks.analysis.bursts import Burst, ids_of
from voc_hooks.analysis.figures.chance import matters
from voc_hooks.analysis.figures.differences import Comparison, Difference, Differences
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.alike_fields import AlikeFields
from voc_hooks.report.basis.compared_fields import NotCompared, compared_values
from voc_hooks.report.basis.segment_fields import SegmentField
from voc_hooks.report.basis.totals import BASE, Tally, Totals
from voc_hooks.report.conclusions.prose import Prose
from voc_hooks.report.model.segment_bars import drawn_values
from voc_hooks.report.model.shares import CHART_MONTHS, MonthChart, Share, Shares
from voc_hooks.store.records import Count, Field

# Why nothing could be named: no difference passed, or the data could not have shown one.
WhyNone = Literal["none", "few_notes", "few_records"]
_Named = TypeVar("_Named")

_MOST_NAMED = 8


@dataclass(frozen=True)
class Period:
    first_month: str
    last_month: str
    figure: Figure


@dataclass(frozen=True)
class Trend:
    theme: str
    stance: str | None
    direction: Literal["rising", "falling"]
    before: Period
    after: Period
    chart: MonthChart | None


@dataclass(frozen=True)
class TrendSection:
    named: list[Trend]
    left_out: int  # Further differences passed the test, and there is no room for them.
    why_none: WhyNone
    undated: int
    charts_start: str | None  # The first month of the charts, where they lack earlier ones.
    to_watch: list[Trend]  # These fell short of the test, and are no findings.
    in_bursts: int  # The records of the base that the test left out.


@dataclass(frozen=True)
class Segment:
    theme: str
    stance: str | None
    direction: Literal["higher", "lower"]
    field: str
    own: Share
    whole: Figure
    bars: list[Share]  # `own` is among them.


@dataclass(frozen=True)
class SegmentSection:
    named: list[Segment]
    left_out: int
    why_none: WhyNone
    fields: list[str]
    not_compared: NotCompared
    in_bursts: int


class NamedDifferences:
    def __init__(self, totals: Totals, prose: Prose, shares: Shares, bursts: list[Burst]) -> None:
        self._burst_ids = ids_of(bursts)
        self._totals = totals
        self._prose = prose
        self._shares = shares
        self._themes = {theme.name: theme for theme in totals.themes}
        self._segment_fields = {
            segment_field.field: segment_field for segment_field in shares.compared.all
        }

    @cached_property
    def trends(self) -> TrendSection | None:
        """The themes that rise, then those that fall. It takes two months to have a section."""
        months = self._shares.months
        if not self._themes or len(months) < 2:
            return None
        if self._shares.compared.are_months_waves:
            return None  # The section on waves has made these very comparisons.
        tested = self._tests.over_time()
        named, left_out = _first_that_hold(tested.differences, self._trend)
        to_watch, _ = _first_that_hold(tested.to_watch, self._trend)
        undated = self._shares.counts_by(BASE, "month").get(None, Count())
        return TrendSection(
            named=sorted(named, key=lambda trend: trend.direction != "rising"),
            left_out=left_out,
            why_none=_why_none(tested),
            undated=undated.records,
            charts_start=months[-CHART_MONTHS] if len(months) > CHART_MONTHS else None,
            to_watch=to_watch,
            in_bursts=self._in_bursts,
        )

    @cached_property
    def segments(self) -> SegmentSection | None:
        """The segments in which a theme is commoner or rarer than in the rest."""
        if not self._themes or not self._segment_fields:
            return None
        values = {
            field: compared_values(segment_field)
            for field, segment_field in self._segment_fields.items()
        }
        tested = self._tests.between(dict(values))
        named, left_out = self._distinct_segments(_fields_in_turn(tested.differences))
        fields = [segment_field.name for segment_field in self._segment_fields.values()]
        not_compared = self._shares.compared.left_out
        return SegmentSection(
            named, left_out, _why_none(tested), fields, not_compared, self._in_bursts
        )

    def _distinct_segments(self, differences: list[Difference]) -> tuple[list[Segment], int]:
        """Name a theme under only one of several fields that say the same."""
        alike = AlikeFields(self._totals.store)
        named_under: dict[str, list[SegmentField]] = defaultdict(list)

        def describe(found: Difference) -> Segment | None:
            field = self._segment_fields[found.field]
            earlier = named_under[found.subject.theme]
            if any(alike.say_the_same(field, other) for other in earlier):
                return None
            segment = self._segment(found)
            if segment:
                earlier.append(field)
            return segment

        return _first_that_hold(differences, describe)

    @cached_property
    def _in_bursts(self) -> int:
        if not self._burst_ids:
            return 0
        return self._totals.store.size(replace(BASE, ids=self._burst_ids))

    @cached_property
    def _tests(self) -> Differences:
        totals = self._totals
        units = [unit.id for unit in totals.units if unit in totals.base.by_unit]
        return Differences(totals.store, units, are_notes=totals.has_notes, without=self._burst_ids)

    def _trend(self, found: Difference) -> Trend | None:
        theme = self._subject(found)
        if self._misses_a_wave(theme):
            return None
        months = self._shares.months
        turn = months.index(found.value)
        before = self._period(theme, months[0], months[turn - 1])
        after = self._period(theme, months[turn], months[-1])
        earlier = before.figure.labelled_share or 0
        if not _holds_for_people(found, after.figure.labelled_share or 0, earlier):
            return None
        if _is_undone(found, after.figure, before.figure):
            return None
        return Trend(
            theme=self._prose.name(theme.name),
            stance=theme.stance,
            direction="rising" if found.score > 0 else "falling",
            before=before,
            after=after,
            chart=self._shares.chart(theme, turn=found.value),
        )

    def _period(self, theme: Tally, first: str, last: str) -> Period:
        return Period(first, last, self._shares.of_period(theme, first, last))

    def _segment(self, found: Difference) -> Segment | None:
        theme = self._subject(found)
        if self._misses_a_wave(theme):
            return None
        if found.value == self._shares.compared.cannot_tell:
            return None
        segment_field = self._segment_fields[found.field]
        shares = self._shares.by_value(theme, segment_field.field, segment_field.labels)
        share_of = dict(zip(segment_field.labels, shares, strict=True))
        own = share_of[found.value]
        others = [value for value in compared_values(segment_field) if value != found.value]
        rest = _pooled_share([share_of[value].figure for value in others])
        if not _holds_for_people(found, own.figure.labelled_share or 0, rest):
            return None
        if _is_undone(found, own.figure, self._totals.figure(theme)):
            return None
        return Segment(
            theme=self._prose.name(theme.name),
            stance=theme.stance,
            direction="higher" if found.score > 0 else "lower",
            field=segment_field.name,
            own=own,
            whole=self._totals.figure(theme),
            bars=self._bars(theme, segment_field, share_of, found.value),
        )

    def _bars(
        self, theme: Tally, field: SegmentField, shares: dict[Any, Share], named: Any
    ) -> list[Share]:
        """Give a bar to each value that matters, and a last one to all the others together."""
        drawn = drawn_values(field, shares, named)
        bars = [shares[value] for value in drawn]
        values = self._shares.counts_by(BASE, field.field).keys() - {None}
        others = len(values - set(drawn))
        if others:
            bars.append(self._shares.of_the_rest(theme, field.field, drawn, others))
        return bars

    def _misses_a_wave(self, theme: Tally) -> bool:
        """Whether a wave was not read for it, so that it would differ for that reason alone."""
        return bool(self._shares.counter.asking.waves_not_asked(theme.name))

    def _subject(self, found: Difference) -> Tally:
        return self._themes[found.subject.theme].holding(found.subject.stance)


def _first_that_hold(
    differences: list[Difference], describe: Callable[[Difference], _Named | None]
) -> tuple[list[_Named], int]:
    """Describe differences until the section is full. Return those, and how many are left."""
    named = []
    for number, difference in enumerate(differences, 1):
        described = describe(difference)
        if described is not None:
            named.append(described)
        if len(named) == _MOST_NAMED:
            return named, len(differences) - number
    return named, 0


def _why_none(tested: Comparison) -> WhyNone:
    if tested.has_enough_clusters:
        return "none"
    if tested.made:
        return "few_notes"
    return "few_records"


def _fields_in_turn(differences: list[Difference]) -> list[Difference]:
    """Put each field's surest difference first, then each field's second, and so on.

    Nearly every theme differs by rating, so that one field would otherwise fill the section.
    """
    seen: Counter[Field] = Counter()
    turns = {}
    for difference in differences:
        turns[difference] = seen[difference.field]
        seen[difference.field] += 1
    return sorted(differences, key=lambda difference: turns[difference])


def _pooled_share(figures: list[Figure]) -> float:
    people = sum(figure.count.people for figure in figures)
    base = sum(figure.base.people for figure in figures)
    return people / max(base, 1)


def _is_undone(found: Difference, own: Figure, other: Figure) -> bool:
    """Whether two corrected shares go against the difference that was found in the labels."""
    if not (own.is_corrected and other.is_corrected):
        return False
    return ((own.share or 0) > (other.share or 0)) != (found.score > 0)


def _holds_for_people(found: Difference, share: float, other: float) -> bool:
    """Check a difference again in people, since the test counts records and a few write many."""
    goes_the_same_way = (share > other) == (found.score > 0)
    return goes_the_same_way and matters(share, other)
