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
from voc_hooks.report.basis.share_words import share_text
from voc_hooks.report.model.changes import WaveComparison
from voc_hooks.report.model.evidence import ShownQuote
from voc_hooks.report.model.findings import KeyFinding, UnitSize
from voc_hooks.report.model.report import Report
from voc_hooks.report.model.sample import SampleSection
from voc_hooks.report.model.terms import Hashtag, Term
from voc_hooks.report.model.themes import RankedTheme, ThemeSize
from voc_hooks.report.model.units import Remark, UnitBrief
from voc_hooks.report.render.chart_view import ChartView, length
from voc_hooks.report.render.difference_view import DifferenceView
from voc_hooks.report.render.exhibit_view import ExhibitView
from voc_hooks.report.render.links import PageFilters
from voc_hooks.report.render.measure import text_width
from voc_hooks.report.render.scales import share_axis
from voc_hooks.report.render.sentences import sentence_ends
from voc_hooks.report.render.wave_lines import changes_value
from voc_hooks.report.render.wording import Wording

_LONGEST_HEADING = 50  # In ems. A longer claim is headed by its first sentence.

Values = dict[str, Any]


class TemplateView:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._wording = Wording(report)
        self.filters = PageFilters(report)
        self._exhibits = ExhibitView(self._wording, self.filters)
        self._charts = ChartView(self._wording, self.filters)
        self._differences = DifferenceView(self._wording, self._charts)

    def values(self) -> Values:
        report = self._report
        themes = _with_lengths([self._theme(theme) for theme in report.themes])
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
            "findings": _with_lengths([self._finding(finding) for finding in report.findings]),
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
            "trends": self._differences.trends(report.trends),
            "segments": self._differences.segments(report.segments),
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
        heading = finding.claim
        if text_width(heading, 1) > _LONGEST_HEADING:
            heading = sentence_ends(heading)[0].rstrip()
        return {
            "theme": finding.theme,
            "group": finding.group,
            "stance": finding.stance,
            "subject": finding.subject,
            "segment": finding.segment,
            "claim": finding.claim,
            "heading": heading,
            "detail": finding.claim[len(heading) :].strip(),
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
            values["chart"] = self._charts.chart(theme.detail.chart)
            values["byUnit"] = self._charts.count_bars(theme.detail.by_unit)
            values["byDate"] = self._charts.count_bars(theme.detail.by_month)
            values["byKeyword"] = self._charts.count_bars(theme.detail.by_keyword)
            values["inUnits"] = self._charts.breakdown(theme.detail.by_unit)
            values["inKeywords"] = self._charts.breakdown(theme.detail.by_keyword)
        return values

    def _figures(self, size: ThemeSize | UnitSize) -> Values:
        if isinstance(size, UnitSize):
            uncounted = {"records": 0, "people": 0, "units": 0, "likes": 0, "share": ""}
            return {
                **uncounted,
                "weight": 0,
                "fraction": 0,
                "filter": self.filters.of(size.selection),
            }
        count = size.figure.count
        return {
            "records": count.records,
            "people": count.people,
            "units": size.units,
            "likes": count.likes,
            "share": share_text(size.figure),
            "fraction": size.figure.share or 0,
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
            "byDate": self._charts.count_bars(sample.by_month),
            "months": self._charts.count_columns(sample.by_month, self._wording.say("undated")),
            "byKeyword": self._charts.count_bars(sample.by_keyword),
            "plantedCount": sample.planted_count,
            "planted": [asdict(planted) for planted in sample.planted_examples],
            "burstCount": sample.burst_count,
            "bursts": [asdict(burst) for burst in sample.burst_examples],
            "thinCount": sample.thin_count,
            "thin": [asdict(unit) for unit in sample.thin_examples],
        }


def _with_lengths(sized: list[Values]) -> list[Values]:
    """Give each theme or finding the length of its bar, on an axis that they all share."""
    axis = share_axis(each["fraction"] for each in sized)
    return [{**each, "length": length(each["fraction"], axis)} for each in sized]


def _hashtag(hashtag: Hashtag) -> Values:
    return {**asdict(hashtag), "filter": urlencode({"tag": hashtag.tag})}


def _groups(themes: list[Values]) -> list[Values]:
    """Gather the themes under the codebook's groups, each group where its first theme stood."""
    groups = defaultdict(list)
    for theme in themes:
        groups[theme["group"]].append(theme)
    return [{"group": name, "members": members} for name, members in groups.items()]
