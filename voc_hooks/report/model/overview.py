"""The themes, trends and segments as exhibits, for the formats that draw nothing else."""

from collections import Counter
from dataclasses import replace

from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.month_words import months_text
from voc_hooks.report.basis.share_words import are_comparable, bare_share, headline_shares
from voc_hooks.report.basis.totals import Tally
from voc_hooks.report.basis.view_words import group_text, views_text
from voc_hooks.report.model.bases import with_n
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.differences import Period, Segment, Trend
from voc_hooks.report.model.driver_sentences import default_drivers
from voc_hooks.report.model.exhibit import (
    Cell,
    Chart,
    Column,
    Exhibit,
    ExhibitRow,
    ExhibitSection,
    Mark,
    careful_share,
)
from voc_hooks.report.model.share_charts import ShareCharts, with_whole
from voc_hooks.report.model.shares import Share

_MOST_MAIN = 2  # Of the trends, and of the segments.
_ROOM_FOR_TWO_NAMES = 60  # In bytes, by which a Chinese character counts for more than a letter.


def overview(contents: Contents) -> list[ExhibitSection]:
    """Give the sections "themes", "trends" and "segments", where they have anything to show."""
    maker = _Overview(contents)
    trends = contents.differences.trends
    segments = contents.differences.segments
    exhibits = {"themes": maker.themes()}
    if trends:
        exhibits["trends"] = [maker.trend(each) for each in trends.named]
    if segments:
        # That complaints go with low ratings is no news, and the drivers say it better.
        rating = contents.segment_fields.by_field.get("rating")
        of_rating = [each for each in segments.named if rating and each.field == rating.name]
        named = [each for each in segments.named if each not in of_rating]
        drivers = default_drivers(contents)
        if not (drivers and drivers.found.drivers):
            named += of_rating
        exhibits["segments"] = [maker.segment(each) for each in named]
    sections = []
    for key, own in exhibits.items():
        title = contents.words.say(f"charts.{key}")
        if own:
            sections.append(ExhibitSection(key, title, title, own, chosen=own[:_MOST_MAIN]))
    return sections


class _Overview:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._say = contents.words.say
        self._charts = ShareCharts(contents)
        self._themes = [theme for theme in contents.totals.themes if theme.count.records]

    def themes(self) -> list[Exhibit]:
        if not self._themes:
            return []
        people: Counter[str] = Counter()
        for theme in self._themes:
            people.update({stance: side.count.people for stance, side in theme.sides.items()})
        stances = [stance for stance, _ in people.most_common() if stance in STANCES]
        if len(stances) < 2:
            return [self._by_share()]
        return [self._by_share(), self._by_stance(stances)]

    def trend(self, trend: Trend) -> Exhibit:
        what = views_text(trend.theme, trend.stance, self._say)
        periods = [Share(self._period(each), each.figure) for each in (trend.before, trend.after)]
        months = trend.chart.months if trend.chart else periods
        exhibit = self._charts.over_time(what, months, trend.stance)
        if exhibit.chart is Chart.LINES and are_comparable(trend.before.figure, trend.after.figure):
            exhibit = self._with_periods(exhibit, trend)
        before, after = headline_shares(trend.before.figure, trend.after.figure, self._say)
        chart_notes = trend.chart.notes if trend.chart else []
        note = self._say("charts.periods", early=periods[0].label, late=periods[1].label)
        return replace(
            exhibit,
            headline=self._say(f"charts.{trend.direction}", what=what, before=before, after=after),
            notes=[note, *chart_notes, *exhibit.notes],
        )

    def segment(self, segment: Segment) -> Exhibit:
        say = self._say
        what = views_text(segment.theme, segment.stance, say)
        rows = []
        for bar in segment.bars:
            is_own = bar == segment.own
            cell = careful_share(bar.figure, Mark(segment.direction) if is_own else None)
            rows.append(ExhibitRow(bar.label, [cell], stands_out=is_own, priority=cell.base or 0))
        title = say("charts.by", what=what, field=segment.field)
        base = self._charts.base(segment.field)
        exhibit = self._charts.bars(title, segment.field, rows, base, segment.stance)
        share, whole = headline_shares(segment.own.figure, segment.whole, say)
        where = group_text(segment.field, segment.own.label, say)
        headline = say(
            f"charts.{segment.direction}", what=what, share=share, whole=whole, where=where
        )
        exhibit = with_whole(exhibit, say("charts.overall"), segment.whole, stands_out=False)
        return replace(exhibit, headline=headline)

    def _with_periods(self, exhibit: Exhibit, trend: Trend) -> Exhibit:
        """Draw the two shares that the headline gives, as levels.

        The earlier one runs on to the end, as the mark against which the later months are read.
        """
        levels = [Column(self._say(f"charts.{key}"), is_level=True) for key in ("before", "after")]
        rows = []
        for row in exhibit.rows:
            later = careful_share(trend.after.figure)
            if row.label < trend.after.first_month:  # A label starts with its first month.
                later = Cell()
            rows.append(replace(row, cells=[*row.cells, careful_share(trend.before.figure), later]))
        return replace(exhibit, columns=[*exhibit.columns, *levels], rows=rows)

    def _by_share(self) -> Exhibit:
        say = self._say
        rows = [
            ExhibitRow(self._name(theme), [careful_share(self._figure(theme))])
            for theme in self._themes
        ]
        base = self._charts.base()
        exhibit = self._charts.bars(say("charts.by_share"), say("column_theme"), rows, base, None)
        notes = [*exhibit.notes, say("charts.several_themes")]
        return replace(exhibit, headline=self._largest_themes(), notes=notes)

    def _largest_themes(self) -> str:
        names = [self._name(theme) for theme in self._themes[:2]]
        shares = [bare_share(self._figure(theme)) for theme in self._themes[:2]]
        first = {"first": names[0], "share": shares[0]}
        if len(names) == 1:
            return self._say("charts.top_theme", **first)
        if not _fit_in_a_title(names) and shares[0] != shares[1]:
            return self._say("charts.top_theme", **first)
        return self._say("charts.top_themes", second=names[1], next=shares[1], **first)

    def _by_stance(self, commonest: list[str]) -> Exhibit:
        say = self._say
        sides = [stance for stance in ("positive", "negative") if stance in commonest]
        charted = {*sides, *commonest[:2]}
        stances = [stance for stance in STANCES if stance in commonest]
        columns = [
            Column(say(f"stance_{stance}"), is_charted=stance in charted, stance=stance)
            for stance in stances
        ]
        rows = []
        for theme in self._themes:
            cells = [careful_share(self._figure(theme.holding(stance))) for stance in stances]
            rows.append(ExhibitRow(self._name(theme), cells))
        leaders = [self._leader(stance) for stance in sides]
        if len(sides) < 2:
            leaders = [self._leader(commonest[0])]
        named = [self._name(leader) for leader in leaders]
        notes = [say("themes_at_least")] if self._contents.totals.awaiting else []
        exhibit = Exhibit(
            title=say("charts.by_stance"),
            row_heading=say("column_theme"),
            columns=columns,
            rows=[replace(row, priority=int(row.label in named)) for row in rows],
            chart=Chart.GROUPED_BARS,
            base=self._charts.base(),
            notes=[*notes, say("charts.several_stances")],
            headline=self._leading_views(leaders),
        )
        return with_n(exhibit, say)

    def _leading_views(self, leaders: list[Tally]) -> str:
        """Name the most praised theme and the most blamed, or the last where that is too long."""
        names = [self._name(leader) for leader in leaders]
        shares = [bare_share(self._figure(leader)) for leader in leaders]
        if len(leaders) == 2 and _fit_in_a_title(names):
            praised = {"praised": names[0], "praise": shares[0]}
            return self._say("charts.top_of_both", blamed=names[1], blame=shares[1], **praised)
        stance = self._say(f"stance_{leaders[-1].stance}")
        return self._say("charts.top_of_stance", stance=stance, theme=names[-1], share=shares[-1])

    def _leader(self, stance: str) -> Tally:
        sides = [theme.holding(stance) for theme in self._themes]
        return max(sides, key=lambda side: self._figure(side).share or 0)

    def _period(self, period: Period) -> str:
        return months_text(period.first_month, period.last_month, self._say)

    def _figure(self, theme: Tally) -> Figure:
        return self._contents.totals.figure(theme)

    def _name(self, theme: Tally) -> str:
        return self._contents.prose.name(theme.name)


def _fit_in_a_title(names: list[str]) -> bool:
    return len("".join(names).encode()) <= _ROOM_FOR_TWO_NAMES
