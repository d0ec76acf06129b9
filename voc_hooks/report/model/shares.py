"""A theme's share of the whole, of each month and of each segment."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from voc_hooks.analysis.figures.chance import LEAST_RECORDS
from voc_hooks.analysis.figures.differences import months_between
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.compared_fields import ComparedFields
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.segment_fields import SegmentFields
from voc_hooks.report.basis.totals import BASE, Tally, Totals
from voc_hooks.report.conclusions.prose import Prose
from voc_hooks.store.label import themes_in
from voc_hooks.store.records import Condition, Count, Field, Selection, Subtotal
from voc_hooks.task.active import ActiveTask

CHART_MONTHS = 60

# A month is a peak where its share is this many times the theme's share of the whole.
_PEAK = 1.5
_LEAST_IN_A_PEAK = 10


@dataclass(frozen=True)
class Share:
    """A theme within one month or one segment, which `label` names."""

    label: str
    figure: Figure

    @property
    def is_thin(self) -> bool:
        """Whether the base is so small that any share might come of it by chance."""
        return self.figure.base.records < LEAST_RECORDS


@dataclass(frozen=True)
class OneNotePeak:
    """The note that holds most of the records of a chart's top month."""

    unit: str
    records: int


@dataclass(frozen=True)
class MonthChart:
    months: list[Share]
    top: Share  # It sets the scale.
    peak: OneNotePeak | None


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

    def chart(self, theme: Tally) -> MonthChart | None:
        """Give the theme's last months, or None where there is nothing to draw."""
        if len(self.months) < 2 or not theme.count.records:
            return None
        labels = {month: month for month in self.months[-CHART_MONTHS:]}
        months = self.by_value(theme, "month", labels)
        held = [month for month in months if month.figure.count.people and month.figure.share]
        if not held:
            return None
        solid = [month for month in held if not month.is_thin]
        top = max(solid or held, key=lambda month: month.figure.share or 0)
        return MonthChart(months, top, self._one_note_peak(theme, top))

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
        if not self._totals.has_notes or top.is_thin or records < _LEAST_IN_A_PEAK:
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
        counts = _BaseByField(whole={}, themes=defaultdict(dict))
        groups = self._totals.store.label_groups(BASE, field)
        for value, of_value in groupby(groups, key=lambda group: group.value):
            whole = Subtotal()
            themes: dict[str, Subtotal] = defaultdict(Subtotal)
            for group in of_value:
                whole.add(group.subtotal)
                for theme in themes_in(group.labels):
                    themes[theme].add(group.subtotal)
            counts.whole[value] = whole.count()
            for theme, subtotal in themes.items():
                counts.themes[theme][value] = subtotal.count()
        return counts


def calendar(months: Iterable[str | None]) -> list[str]:
    """List every month from the first of these to the last, with the empty ones between."""
    dated = sorted(month for month in months if month)
    if not dated:
        return []
    return months_between(dated[0], dated[-1])
