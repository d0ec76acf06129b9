"""Choose the exhibit that best proves each finding."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.totals import EVERY_RECORD
from voc_hooks.report.conclusions.prose import ShownFinding
from voc_hooks.report.model.changes import WaveComparison
from voc_hooks.report.model.cited_tables import short_exhibit
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.exhibit import (
    Chart,
    Exhibit,
    ExhibitRow,
    Mark,
)
from voc_hooks.report.model.finding_views import FindingViews
from voc_hooks.report.model.leading_rows import for_one_slide, leading_rows

_MOST_BARS = 8


@dataclass(frozen=True)
class FindingExhibits:
    chart: Exhibit | None = None
    part: ExhibitRow | None = None  # The bar that stands out, where that is a part of the finding.
    table_apart: Exhibit | None = None  # The model's table, where that cannot be the chart.


class FindingCharts:
    """Gives the findings their charts in turn, and remembers which kinds it has used."""

    def __init__(self, contents: Contents, changes: WaveComparison | None) -> None:
        self._contents = contents
        self._changes = changes
        self._used: Counter[str] = Counter()

    def of(self, shown: ShownFinding, lead: Figure) -> FindingExhibits:
        """Chart a finding on the base of `lead`. One in which no record is counted gets nothing."""
        if not lead.count.records:
            return FindingExhibits()
        views = FindingViews(self._contents, shown, lead)
        if shown.table is None:
            chart = self._own_chart(shown, views)
            return FindingExhibits(chart, views.part_in(chart))
        table = views.in_table(shown.table)
        if table:
            return FindingExhibits(
                for_one_slide(table, self._contents.words.say), views.part_in(table)
            )
        chart = self._own_chart(shown, views)
        apart = short_exhibit(self._contents, shown.table)
        return FindingExhibits(chart, views.part_in(chart), apart)

    def _own_chart(self, shown: ShownFinding, views: FindingViews) -> Exhibit:
        exhibit = views.across_subjects() or views.across_segment()
        exhibit = exhibit or self._over_time(shown, views) or self._least_used(shown, views)
        exhibit = replace(exhibit, headline=exhibit.headline or views.headline())
        if exhibit.chart is Chart.LINES:
            return exhibit
        wholes = sum(row.is_whole for row in exhibit.rows)
        return leading_rows(exhibit, _MOST_BARS + wholes, self._contents.words.say)

    def _over_time(self, shown: ShownFinding, views: FindingViews) -> Exhibit | None:
        """Show the waves or the months, where a change in them is more than chance."""
        if shown.theme.segment != EVERY_RECORD:
            return None
        if self._changes:
            for row in [*self._changes.themes, *self._changes.complaints]:
                is_own = row.key == shown.theme.name and _is_of(shown, row.stance)
                if is_own and row.latest and row.latest.mark:
                    marks = {self._changes.waves[-1].label: row.latest.mark}
                    return views.divided_by("wave", marks if row.stance else {})
        trends = self._contents.differences.trends
        for trend in trends.named if trends else []:
            if trend.theme == views.theme and _is_of(shown, trend.stance):
                return views.by_month()
        return None

    def _least_used(self, shown: ShownFinding, views: FindingViews) -> Exhibit:
        """Take the first of the views that suit it and have been seen least often."""
        if views.is_within_subject:  # It has no rival, so its people are compared by theme.
            return views.within_subject()
        choices: dict[str, Callable[[], Exhibit]] = {}
        if views.is_mostly_of_subjects():
            choices["by subject"] = views.by_subject
        choices[f"among {shown.stance}"] = views.among_themes
        segments = self._contents.differences.segments
        fields = {each.name: each.field for each in self._contents.segment_fields.all}
        if segments and shown.theme.segment == EVERY_RECORD:
            for segment in segments.named:
                is_own = segment.theme == views.theme and _is_of(shown, segment.stance)
                if is_own and segment.field in fields:
                    field = fields[segment.field]
                    marks = {segment.own.label: Mark(segment.direction)} if segment.stance else {}
                    choices[f"by {field}"] = partial(views.divided_by, field, marks)
        if len(shown.theme.sides) > 1 and "by subject" not in choices:
            choices["stances"] = views.by_stance
        kind = min(choices, key=lambda kind: self._used[kind])
        self._used[kind] += 1
        return choices[kind]()


def _is_of(shown: ShownFinding, stance: str | None) -> bool:
    """Whether a difference in this stance, or with None in the whole theme, is the finding's."""
    return (stance or shown.theme.leading_stance) == shown.stance
