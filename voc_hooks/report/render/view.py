"""The values that a template gets, made from the report.

Users' templates rely on these names, so add to them and change none. docs/report.md lists them,
and tests/report/test_templates.py holds them.
"""

from collections import defaultdict
from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.material.line_breaks import parted
from voc_hooks.report.basis.corpus import VOICE
from voc_hooks.report.basis.share_words import are_comparable, bare_share, share_text, uncorrected
from voc_hooks.report.model.breakdowns import Bar
from voc_hooks.report.model.changes import WaveComparison
from voc_hooks.report.model.differences import Segment, SegmentSection, Trend, TrendSection
from voc_hooks.report.model.evidence import ShownQuote
from voc_hooks.report.model.findings import KeyFinding, UnitSize
from voc_hooks.report.model.report import Report
from voc_hooks.report.model.sample import SampleSection
from voc_hooks.report.model.shares import MonthChart, Share
from voc_hooks.report.model.terms import Hashtag, Term
from voc_hooks.report.model.themes import RankedTheme, ThemeSize
from voc_hooks.report.model.units import Remark, UnitBrief
from voc_hooks.report.render.exhibit_view import ExhibitView
from voc_hooks.report.render.links import PageFilters
from voc_hooks.report.render.wave_lines import changes_value
from voc_hooks.report.render.wording import Wording
from voc_hooks.wording import percent

Values = dict[str, Any]


class TemplateView:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._wording = Wording(report)
        self.filters = PageFilters(report)
        self._exhibits = ExhibitView(self._wording, self.filters)

    def values(self) -> Values:
        report = self._report
        themes = [self._theme(theme) for theme in report.themes]
        units = {unit.key: self._unit(unit) for unit in report.units.all}
        progress = {"completed": report.completed_units, "awaiting": report.awaiting}
        return {
            "say": self._wording.say,
            "name": report.name,
            "question": report.question,
            "language": report.language,
            "date": report.date,
            "byline": self._wording.byline(),
            "notices": report.notices,
            "answer": report.answer,
            "findings": [self._finding(finding) for finding in report.findings],
            "comparisons": [self._exhibits.section(each) for each in report.comparisons],
            "totals": report.totals.by_public_name() | progress,
            "knowsPeople": report.knows_people,
            "hasNotes": report.has_notes,
            "hasParts": report.has_parts,
            "hasRepeatWriters": report.has_repeat_writers,
            "everyStance": STANCES,
            "sample": self._sample(report.sample),
            "themes": themes,
            "themesNote": self._wording.themes_note(),
            "isCorrected": any(theme.size.figure.is_corrected for theme in report.themes),
            "themeGroups": _groups(themes),
            "trends": self._trends(report.trends),
            "segments": self._segments(report.segments),
            "changes": self._changes(report.changes),
            "terms": [self._term(term) for term in report.terms],
            "hashtags": [_hashtag(hashtag) for hashtag in report.hashtags],
            "units": list(units.values()),
            "notes": [units[unit.key] for unit in report.units.most_engaging],
            "ideas": [self._remark(remark) for remark in report.units.ideas],
            "promotion": [self._remark(remark) for remark in report.units.promotion],
            "questions": [asdict(question) for question in report.questions],
            "method": report.method,
            "gaps": report.gaps,
        }

    def evidence(self) -> Values:
        """Make the value `evidence`. It takes time, and only users' own templates use it."""
        table = self._report.records.by_theme()
        return {"rows": [dict(vars(row)) for row in table.rows], "isWhole": table.is_whole}

    def _finding(self, finding: KeyFinding) -> Values:
        return {
            "theme": finding.theme,
            "group": finding.group,
            "stance": finding.stance,
            "subject": finding.subject,
            "segment": finding.segment,
            "claim": finding.claim,
            **self._figures(finding.size),
            "size": self._wording.finding_size(finding),
            "stances": self._stances(finding.stances),
            "quote": self._quote(finding.quote),
            "against": self._wording.against(finding),
            "counterQuote": self._quote(finding.counter_quote),
            "flags": finding.cautions,
            "action": finding.action,
            "exhibit": self._exhibits.exhibit(finding.exhibit) if finding.exhibit else None,
        }

    def _theme(self, theme: RankedTheme) -> Values:
        values = {
            "rank": theme.rank,
            "theme": theme.name,
            "group": theme.group,
            "definition": theme.definition,
            **self._figures(theme.size),
            "size": self._wording.size(theme.size),
            "stances": self._stances(theme.stances),
            "byAuthors": theme.by_authors,
            "flags": theme.cautions,
            "isDetailed": theme.detail is not None,
        }
        if theme.detail:
            values["quotes"] = [self._quote(quote) for quote in theme.detail.quotes]
            values["chart"] = self._chart(theme.detail.chart)
            values["byUnit"] = [self._bar(bar) for bar in theme.detail.by_unit]
            values["byDate"] = [self._bar(bar) for bar in theme.detail.by_month]
            values["byKeyword"] = [self._bar(bar) for bar in theme.detail.by_keyword]
        return values

    def _figures(self, size: ThemeSize | UnitSize) -> Values:
        if isinstance(size, UnitSize):
            uncounted = {"records": 0, "people": 0, "units": 0, "likes": 0, "share": ""}
            return {**uncounted, "weight": 0, "filter": self.filters.of(size.selection)}
        count = size.figure.count
        return {
            "records": count.records,
            "people": count.people,
            "units": size.units,
            "likes": count.likes,
            "share": share_text(size.figure),
            # A bar is as long as the people whom its share stands for.
            "weight": (size.figure.share or 0) * size.figure.base.people,
            "filter": self.filters.of(size.figure.selection),
        }

    def _stances(self, stances: dict[str, Figure]) -> list[Values]:
        return [
            {
                "stance": stance,
                "count": figure.count.records,
                "people": figure.count.people,
                "filter": self.filters.of(figure.selection),
            }
            for stance, figure in stances.items()
        ]

    def _quote(self, quote: ShownQuote | None) -> Values | None:
        if quote is None:
            return None
        say = self._wording.say
        return {
            **vars(quote.row),
            "text": parted(quote.words.text),
            "before": quote.words.before,
            "marked": parted(quote.words.marked),
            "after": quote.words.after,
            "unchecked": "" if quote.words.is_checked else say("picture_unchecked"),
            "isListed": quote.is_listed,
            "voice": "" if quote.kind == VOICE else say(f"kind_{quote.kind}"),
        }

    def _bar(self, bar: Bar) -> Values:
        values = {
            "label": bar.label,
            "count": bar.records,
            "share": percent(bar.records, bar.of),
            "filter": self.filters.of(bar.selection) if bar.selection else None,
        }
        if bar.is_rest:  # Templates ask whether this is defined.
            values["isRest"] = True
        return values

    def _share(self, label: str, figure: Figure) -> Values:
        return {
            "label": label,
            "records": figure.count.records,
            "people": figure.count.people,
            "base": figure.base.records,
            "basePeople": figure.base.people,
            "fraction": figure.share,
            "share": self._wording.share(figure),
            "making": figure.making,
            "size": self._wording.out_of(figure),
            "filter": self.filters.of(figure.selection),
        }

    def _chart(self, chart: MonthChart | None) -> Values | None:
        if chart is None:
            return None
        figures = [month.figure for month in chart.months]
        return {
            **self._as_labelled(figures),
            "months": [self._month(month) for month in chart.months],
            "top": self._month(chart.top),
            "caution": self._wording.peak(chart),
        }

    def _month(self, month: Share) -> Values:
        figure = month.figure
        return {
            **self._share(month.label, figure),
            "isThin": month.is_thin,
            "bareShare": bare_share(figure) if figure.base.people else "–",
            "detail": self._wording.month_detail(figure),
        }

    def _as_labelled(self, figures: list[Figure]) -> Values:
        """Give what a chart says of its shares that are as labelled. Only a mix has stripes."""
        makings = [figure.making for figure in figures if figure.base.people]
        return {
            "hasStripes": uncorrected(makings) == "some",
            "chartKey": self._wording.as_labelled(figures, "chart"),
            "listKey": self._wording.as_labelled(figures, "list"),
        }

    def _trends(self, trends: TrendSection | None) -> Values | None:
        if trends is None:
            return None
        return {
            "named": [self._trend(trend) for trend in trends.named],
            "verdict": self._wording.trends_verdict(trends),
            "note": self._wording.trends_note(trends),
            "toWatch": [
                {**self._trend(trend), "text": self._wording.to_watch(trend)}
                for trend in trends.to_watch
            ],
        }

    def _trend(self, trend: Trend) -> Values:
        wording = self._wording
        return {
            "theme": trend.theme,
            "stance": trend.stance,
            "title": wording.title(trend),
            "direction": trend.direction,
            "text": wording.trend(trend),
            "before": self._share(wording.period(trend.before), trend.before.figure),
            "after": self._share(wording.period(trend.after), trend.after.figure),
            "isComparable": are_comparable(trend.before.figure, trend.after.figure),
            "turn": trend.after.first_month,
            "chart": self._chart(trend.chart),
        }

    def _segments(self, segments: SegmentSection | None) -> Values | None:
        if segments is None:
            return None
        return {
            "named": [self._segment(segment) for segment in segments.named],
            "verdict": self._wording.segments_verdict(segments),
            "note": self._wording.segments_note(segments),
        }

    def _segment(self, segment: Segment) -> Values:
        wording = self._wording
        return {
            "theme": segment.theme,
            "stance": segment.stance,
            "title": wording.title(segment),
            "field": segment.field,
            "value": segment.own.label,
            "share": wording.share(segment.own.figure),
            "size": wording.out_of(segment.own.figure),
            "direction": segment.direction,
            "text": wording.segment(segment),
            **self._as_labelled([bar.figure for bar in segment.bars]),
            "bars": [
                {**self._share(bar.label, bar.figure), "isNamed": bar is segment.own}
                for bar in segment.bars
            ],
        }

    def _changes(self, changes: WaveComparison | None) -> Values | None:
        if changes is None:
            return None
        return changes_value(changes, self._wording.say)

    def _term(self, term: Term) -> Values:
        return {
            "term": term.name,
            "aliases": term.aliases,
            "records": term.figure.count.records,
            "people": term.figure.count.people,
            "likes": term.figure.count.likes,
            "byAuthors": term.by_authors,
            "filter": self.filters.of(term.figure.selection),
        }

    def _unit(self, unit: UnitBrief) -> Values:
        return {
            "id": unit.id,
            "name": unit.name,
            "rank": unit.rank,
            "status": unit.status,
            "date": unit.date,
            "keyword": unit.keyword,
            "records": unit.records,
            "collected": unit.collected,
            "declared": unit.declared,
            "likes": unit.likes,
            "collects": unit.collects,
            "engagement": unit.engagement,
            "isThin": unit.is_thin,
            "themes": [{"theme": name, "records": size} for name, size in unit.themes.items()],
            "brief": unit.brief,
            "ideas": unit.ideas,
            "promotion": unit.promotion,
            "quote": self._quote(unit.quote),
            "filter": self.filters.of(unit.selection),
        }

    def _remark(self, remark: Remark) -> Values:
        return {
            "text": remark.text,
            "unit": remark.unit.name,
            "others": remark.others,
            "filter": self.filters.of(remark.unit.selection),
        }

    def _sample(self, sample: SampleSection) -> Values:
        return {
            "totals": sample.totals,
            "period": tuple(sample.period) if sample.period else None,
            "files": sample.files,
            "pictures": sample.pictures,
            "declared": sample.declared,
            "byDate": [self._bar(bar) for bar in sample.by_month],
            "byKeyword": [self._bar(bar) for bar in sample.by_keyword],
            "plantedCount": sample.planted_count,
            "planted": [asdict(planted) for planted in sample.planted_examples],
            "burstCount": sample.burst_count,
            "bursts": [asdict(burst) for burst in sample.burst_examples],
            "thinCount": sample.thin_count,
            "thin": [asdict(unit) for unit in sample.thin_examples],
        }


def _hashtag(hashtag: Hashtag) -> Values:
    return {**asdict(hashtag), "filter": urlencode({"tag": hashtag.tag})}


def _groups(themes: list[Values]) -> list[Values]:
    """Gather the themes under the codebook's groups, each group where its first theme stood."""
    groups = defaultdict(list)
    for theme in themes:
        groups[theme["group"]].append(theme)
    return [{"group": name, "members": members} for name, members in groups.items()]
