"""A theme's share of the whole, of each month and of each segment."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from voc_hooks.analysis.figures.chance import LEAST_RECORDS
from voc_hooks.analysis.figures.differences import months_between
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.compared_fields import ComparedFields
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.segment_fields import SegmentFields
from voc_hooks.report.basis.share_words import bare_share
from voc_hooks.report.basis.totals import BASE, EVERY_RECORD, Tally, Totals
from voc_hooks.report.conclusions.prose import Prose
from voc_hooks.report.model.periods import Months, readable_periods
from voc_hooks.store.records import Condition, Count, Field, Selection, Subtotal, ValueSpan
from voc_hooks.task.active import ActiveTask

CHART_MONTHS = 60

# A month is a peak where its share is this many times the theme's share of the whole.
_PEAK = 1.5
_LEAST_IN_A_PEAK = 10


@dataclass(frozen=True)
class Share:
    """A theme within one period or one segment, which `label` names."""

    label: str
    figure: Figure
    _: KW_ONLY
    is_rest: bool = False  # It joins all that have no bar.

    @property
    def is_thin(self) -> bool:
        """Whether the base is so small that any share might come of it by chance."""
        return self.figure.base.people < LEAST_RECORDS


@dataclass(frozen=True)
class PeriodShare(Share):
    """A theme within one month, or within several that are too thin to stand alone."""

    first: str
    last: str


@dataclass(frozen=True)
class OneNotePeak:
    """The note that holds most of the records of a chart's top month."""

    unit: str
    records: int


@dataclass(frozen=True)
class MonthChart:
    months: list[PeriodShare]  # None is thin, though one may be empty.
    top: PeriodShare
    peak: OneNotePeak | None
    whole: Figure  # The theme's share of the whole base.
    # These sentences say that months were joined, and why none reaches the whole's share.
    notes: list[str]


@dataclass(frozen=True)
class ShareTable:
    """Every theme by every value of one field."""

    field: str
    themes: dict[str, list[Share]]


class _BaseByField(NamedTuple):
    """The base, counted by the values of one field."""

    whole: dict[Any, Count]
    themes: dict[str, dict[Any, Count]]


class Shares:
    """Makes the figures of themes. One query for each field serves all the themes."""

    def __init__(
        self,
        task: ActiveTask,
        totals: Totals,
        words: Phrasing,
        prose: Prose,
        segment_fields: SegmentFields,
    ) -> None:
        self.counter = totals.counter
        self._totals = totals
        self._words = words
        self._prose = prose
        self.counts_by = cache(self._counts_by)
        self._base_by = cache(self._count_base_by)
        self._subtotals_by = cache(totals.subtotals_by)
        self._periods = cache(self._find_periods)
        self.months = calendar(self.counts_by(BASE, "month"))
        self.compared = ComparedFields(task, totals, words, segment_fields)

    def of_period(self, theme: Tally, first: str, last: str) -> Figure:
        conditions = (*theme.selection.conditions, Condition("month", first, last))
        return self.counter.figure(replace(theme.selection, conditions=conditions))

    def by_value(self, theme: Tally, field: Field, labels: dict[Any, str]) -> list[Share]:
        """Give the theme's share of each value's own base, for the values in `labels`."""
        counts = self.theme_counts_by(theme, field)
        bases = self.counts_by(BASE, field)
        shares = []
        for value, label in labels.items():
            selection = theme.selection.where(field, value)
            count = counts.get(value, Count())
            base = bases.get(value, Count())
            shares.append(Share(label, self.counter.from_counts(selection, count, base)))
        return shares

    def theme_counts_by(self, theme: Tally, field: Field) -> dict[Any, Count]:
        if theme.stance:
            return self.counts_by(theme.selection, field)
        return self._base_by(field).themes[theme.name]

    def of_values(
        self, theme: Tally, field: Field, values: Iterable[Any], condition: Condition
    ) -> Figure:
        """Give a theme's share of several months or units together, which `condition` selects."""
        selection = theme.selection.narrowed(condition)
        if theme.stance or theme.segment != EVERY_RECORD:
            return self.counter.figure(selection)
        subtotals = self._subtotals_by(field)
        values = list(values)
        count = _sum_of(subtotals.themes[theme.name], values)
        return self.counter.from_counts(selection, count, _sum_of(subtotals.whole, values))

    def of_the_rest(self, theme: Tally, field: Field, shown: list[Any], others: int) -> Share:
        """Give the theme's share of the records that have any other value in a field."""
        figure = self.counter.figure(theme.selection.narrowed(none_of(field, shown)))
        return Share(self._words.say("page.other_values", count=others), figure, is_rest=True)

    def chart(self, theme: Tally, turn: str | None = None) -> MonthChart | None:
        """Give the theme's last months, or None where they make fewer than two readable periods.

        No period holds both the month `turn` and the one before it.
        """
        if not theme.count.records:
            return None
        periods = [self._period_share(theme, months) for months in self._periods(turn)]
        filled = [period for period in periods if period.figure.base.people]
        held = [period for period in filled if period.figure.count.people and period.figure.share]
        if len(filled) < 2 or not held:
            return None
        top = max(held, key=lambda period: period.figure.share or 0)
        whole = self._totals.figure(theme)
        notes = []
        if any(period.first != period.last for period in filled):
            notes.append(self._words.say("page.months_joined", least=LEAST_RECORDS))
        if _is_visibly_below(top.figure, whole):
            why = self._why_all_are_lower(theme, filled, whole)
            notes.append(self._words.say(f"page.lower_{why}", whole=bare_share(whole)))
        return MonthChart(periods, top, self._one_note_peak(theme, top), whole, notes)

    def _find_periods(self, turn: str | None) -> list[Months]:
        subtotals = self._subtotals_by("month").whole
        counts = self.counts_by(BASE, "month")

        def people_in(months: Months) -> int:
            if len(months) == 1:
                return counts.get(months[0], Count()).people
            return _sum_of(subtotals, months).people

        months = self.months[-CHART_MONTHS:]
        if turn in months:
            cut = months.index(turn)
            sides = [months[:cut], months[cut:]]
            if all(people_in(side) >= LEAST_RECORDS for side in sides):
                before, after = [readable_periods(side, people_in, LEAST_RECORDS) for side in sides]
                return before + after
        return readable_periods(months, people_in, LEAST_RECORDS)

    def _period_share(self, theme: Tally, months: Months) -> PeriodShare:
        first = months[0]
        last = months[-1]
        if first == last and theme.segment == EVERY_RECORD:
            (own,) = self.by_value(theme, "month", {first: first})
            return PeriodShare(first, own.figure, first, last)
        label = first
        if first != last:
            label = self._words.say("page.from_to", first=first, last=last)
        figure = self.of_values(theme, "month", months, Condition("month", first, last))
        return PeriodShare(label, figure, first, last)

    def _why_all_are_lower(self, theme: Tally, periods: list[PeriodShare], whole: Figure) -> str:
        """Name the reason for which every period's share is below that of the whole."""
        highest = max(period.figure.labelled_share or 0 for period in periods)
        if highest >= (whole.labelled_share or 0):
            return "by_review"
        months = self.months[-CHART_MONTHS:]
        charted = self.of_values(theme, "month", months, Condition("month", months[0], months[-1]))
        if (charted.labelled_share or 0) > highest:
            return "by_regulars"
        return "by_uncharted"

    def month_table(self) -> ShareTable:
        labels = {month: month for month in self.months}
        return self._table(self._words.say("column_month"), "month", labels)

    def segment_tables(self) -> list[ShareTable]:
        return [self._table(each.name, each.field, each.labels) for each in self.compared.all]

    def _table(self, name: str, field: Field, labels: dict[Any, str]) -> ShareTable:
        themes = {
            self._prose.name(theme.name): self.by_value(theme, field, labels)
            for theme in self._totals.themes
        }
        return ShareTable(name, themes)

    def _one_note_peak(self, theme: Tally, top: Share) -> OneNotePeak | None:
        """Find out whether the top month is a peak that one note made."""
        records = top.figure.count.records
        if not self._totals.has_notes or records < _LEAST_IN_A_PEAK:
            return None
        if (top.figure.share or 0) < _PEAK * (self._totals.figure(theme).share or 0):
            return None
        by_unit = self._totals.sizes_by_unit(top.figure.selection)
        unit, size = by_unit.most_common(1)[0]
        if 2 * size <= records:
            return None
        return OneNotePeak(self._words.name(unit), size)

    def _counts_by(self, selection: Selection, field: Field) -> dict[Any, Count]:
        if selection == BASE:
            return self._base_by(field).whole
        groups = self._totals.store.groups(selection, field)
        return {group.values[0]: group.figures for group in groups}

    def _count_base_by(self, field: Field) -> _BaseByField:
        # Subtotals take room, so they are kept only for a field whose values are added up.
        find = self._subtotals_by if field == "month" else self._totals.subtotals_by
        subtotals = find(field)
        themes: dict[str, dict[Any, Count]] = defaultdict(dict)
        for theme, by_value in subtotals.themes.items():
            themes[theme] = _counts_of(by_value)
        return _BaseByField(_counts_of(subtotals.whole), themes)


def none_of(field: Field, values: list[Any]) -> Condition:
    """Give the condition that a field has a value, and that it is none of these."""
    first, *others = [ValueSpan(value, value) for value in values]
    return Condition(field, first.low, first.high, tuple(others), is_negated=True)


def _counts_of(subtotals: dict[Any, Subtotal]) -> dict[Any, Count]:
    return {value: subtotal.count() for value, subtotal in subtotals.items()}


def _sum_of(subtotals: dict[Any, Subtotal], values: Iterable[Any]) -> Count:
    """Add up some values' records. A person who is in several of them counts once."""
    total = Subtotal()
    for value in values:
        if value in subtotals:
            total.add(subtotals[value])
    return total.count()


def _is_visibly_below(one: Figure, other: Figure) -> bool:
    return (one.share or 0) < (other.share or 0) and bare_share(one) != bare_share(other)


def calendar(months: Iterable[str | None]) -> list[str]:
    """List every month from the first of these to the last, with the empty ones between."""
    dated = sorted(month for month in months if month)
    if not dated:
        return []
    return months_between(dated[0], dated[-1])
