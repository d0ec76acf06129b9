"""The report as a workbook: its figures, and the rows from which anyone can count them again."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.share_words import share_text
from voc_hooks.report.model.exhibit import ExhibitSection
from voc_hooks.report.model.findings import KeyFinding
from voc_hooks.report.model.report import Report
from voc_hooks.report.model.shares import ShareTable
from voc_hooks.report.model.themes import RankedTheme
from voc_hooks.report.model.units import UnitBrief
from voc_hooks.report.render import sheets
from voc_hooks.report.render.columns import columns_named
from voc_hooks.report.render.evidence_sheet import evidence_sheet
from voc_hooks.report.render.exhibit_sheet import exhibit_sheet
from voc_hooks.report.render.sheets import Bold, Cells, OutputSheet, Percentage, SheetColumn
from voc_hooks.report.render.wording import Wording
from voc_hooks.store.records import Count

_OF_A_SHARE = ("people", "base_people", "share", "records", "base")
_MAKING_WIDTH = 16
_INDENT = "    "


class _PlacedShare(NamedTuple):
    place: Cells  # The cells that say whose share it is.
    figure: Figure


def workbook(report: Report) -> bytes:
    book = _ReportSheets(report)
    figures = [*book.comparisons(), book.months(), book.segments(), book.terms(), book.hashtags()]
    filled = [sheet for sheet in figures if sheet.most_rows]
    details = [book.units(), evidence_sheet(report), book.method()]
    return sheets.write([book.overview(), book.themes(), *filled, *details])


class _ReportSheets:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._wording = Wording(report)
        self._say = self._wording.say

    def overview(self) -> OutputSheet:
        return self._sheet_of_text("overview", [*self._conclusions(), *self._differences()])

    def method(self) -> OutputSheet:
        return self._sheet_of_text("method", list(self._accounts()))

    def themes(self) -> OutputSheet:
        stances = [self._wording.stance(stance) for stance in STANCES]
        columns = [
            *self._columns("theme", "definition", "people", "records", "units", "likes"),
            *(SheetColumn(stance) for stance in stances),
            *self._columns("by_authors", "flags", "group", "share"),
            *(SheetColumn(self._say("column_people_of", stance=stance)) for stance in stances),
        ]
        themes = self._report.themes
        rows = [self._theme_row(theme) for theme in themes]
        return self._sheet_of_shares("themes", columns, rows, [each.size.figure for each in themes])

    def units(self) -> OutputSheet:
        columns = [
            *self._columns("name", "date", "keyword"),
            *self._columns("records", "collected", "declared", "brief"),
            *self._columns("likes", "collects", "engagement", "ideas", "promotion", "unit"),
        ]
        return self._sheet("units", columns, map(self._unit_row, self._report.units.all))

    def months(self) -> OutputSheet:
        shares = list(_placed_shares(self._report.by_month))
        return self._share_sheet("months", ("theme", "month"), shares)

    def segments(self) -> OutputSheet:
        shares = [
            _PlacedShare([table.field, *share.place], share.figure)
            for table in self._report.by_segment
            for share in _placed_shares(table)
        ]
        return self._share_sheet("segments", ("field", "theme", "segment"), shares)

    def terms(self) -> OutputSheet:
        columns = self._columns("term", "aliases", "people", "records", "likes", "by_authors")
        rows = []
        for term in self._report.terms:
            count = term.figure.count
            names = [term.name, " | ".join(term.aliases)]
            rows.append([*names, count.people, count.records, count.likes, term.by_authors])
        return self._sheet("terms", columns, rows)

    def hashtags(self) -> OutputSheet:
        columns = self._columns("tag", "notes", "note_likes", "records")
        rows = [[each.tag, each.notes, each.likes, each.records] for each in self._report.hashtags]
        if not self._report.has_notes:
            columns = self._columns("tag", "records")
            rows = [[each.tag, each.records] for each in self._report.hashtags]
        return self._sheet("hashtags", columns, rows)

    def comparisons(self) -> list[OutputSheet]:
        """Give each section a sheet, after one for the tables that stand under findings."""
        sections = self._report.comparisons
        exhibits = [finding.exhibit for finding in self._report.findings if finding.exhibit]
        if exhibits:
            title = self._say("cited.of_findings")
            sections = [ExhibitSection("findings", title, title, exhibits), *sections]
        return [exhibit_sheet(section, self._say) for section in sections]

    def _sheet_of_text(self, name: str, rows: list[Cells]) -> OutputSheet:
        title = self._say(f"sheet_{name}")
        columns = self._columns("item", "value")
        return OutputSheet(title, columns, rows, len(rows), wraps=True, has_filter=False)

    def _share_sheet(
        self, name: str, places: tuple[str, ...], shares: list[_PlacedShare]
    ) -> OutputSheet:
        columns = self._columns(*places, *_OF_A_SHARE)
        rows: list[Cells] = [[*share.place, *_share_cells(share.figure)] for share in shares]
        return self._sheet_of_shares(name, columns, rows, [share.figure for share in shares])

    def _sheet_of_shares(
        self, name: str, columns: list[SheetColumn], rows: list[Cells], figures: list[Figure]
    ) -> OutputSheet:
        """After a review, add how each row's share was made. A row may be sorted or filtered."""
        if not any(figure.is_corrected or figure.is_as_labelled for figure in figures):
            return self._sheet(name, columns, rows)
        headings = [self._say(f"shares.column_{part}") for part in ("making", "low", "high")]
        added = [SheetColumn(heading, _MAKING_WIDTH) for heading in headings]
        longer = [
            [*row, *self._making_cells(figure)] for row, figure in zip(rows, figures, strict=True)
        ]
        return self._sheet(name, [*columns, *added], longer)

    def _making_cells(self, figure: Figure) -> Cells:
        if figure.share is None:
            return []
        making = self._say("shares.corrected" if figure.is_corrected else "shares.as_labelled")
        if figure.estimate is None:
            return [making]
        return [making, Percentage(figure.estimate.low), Percentage(figure.estimate.high)]

    def _conclusions(self) -> Iterator[Cells]:
        report = self._report
        say = self._say
        yield [say("task"), report.name]
        if report.question:
            yield [say("question"), report.question]
        if report.answer:
            yield [say("answer"), report.answer]
        for number, finding in enumerate(report.findings, 1):
            yield [Bold(f"{say('finding')} {number}"), Bold(finding.claim, wraps=True)]
            yield from self._under_finding(finding)
        for notice in report.notices:
            yield [say("notice"), notice]

    def _under_finding(self, finding: KeyFinding) -> Iterator[Cells]:
        quote = ""
        if finding.quote:
            quote = f"“{finding.quote.words.text}” — {finding.quote.row.source}"
        lines = {
            "size": self._wording.finding_size(finding),
            "quote": quote,
            "against": " ".join(self._wording.against(finding)),
            "caution": " ".join(finding.cautions),
            "action": finding.action,
        }
        for name, line in lines.items():
            if line:
                yield [_INDENT + self._say(name), line]

    def _differences(self) -> Iterator[Cells]:
        wording = self._wording
        trends = self._report.trends
        if trends:
            lines = [wording.trend(trend) for trend in trends.named]
            for line in lines or [wording.trends_verdict(trends)]:
                yield [self._say("page.trends"), line]
        segments = self._report.segments
        if segments:
            lines = [wording.segment(segment) for segment in segments.named]
            for line in lines or [wording.segments_verdict(segments)]:
                yield [self._say("page.segments"), line]

    def _accounts(self) -> Iterator[Cells]:
        for name, total in self._report.sample.totals.items():
            yield [self._say(f"total_{name}"), total]
        for line in self._report.method:
            yield [self._say("method"), line]
        for line in self._report.gaps:
            yield [self._say("gaps"), line]

    def _theme_row(self, theme: RankedTheme) -> Cells:
        count = theme.size.figure.count
        by_stance = dict.fromkeys(STANCES, Count())
        by_stance.update({stance: figure.count for stance, figure in theme.stances.items()})
        cautions = theme.cautions
        if self._report.awaiting:
            cautions = [self._say("themes_at_least"), *cautions]
        return [
            theme.name,
            theme.definition,
            count.people,
            count.records,
            theme.size.units,
            count.likes,
            *(side.records for side in by_stance.values()),
            theme.by_authors,
            " ".join(cautions),
            theme.group,
            share_text(theme.size.figure),
            *(side.people for side in by_stance.values()),
        ]

    def _unit_row(self, unit: UnitBrief) -> Cells:
        return [
            unit.name,
            unit.date,
            unit.keyword,
            unit.records,
            unit.collected,
            unit.declared,
            unit.brief,
            unit.likes,
            unit.collects,
            unit.engagement,
            unit.ideas,
            unit.promotion,
            unit.id,
        ]

    def _sheet(self, name: str, columns: list[SheetColumn], rows: Iterable[Cells]) -> OutputSheet:
        listed = list(rows)
        return OutputSheet(self._say(f"sheet_{name}"), columns, listed, len(listed))

    def _columns(self, *names: str) -> list[SheetColumn]:
        return columns_named(self._wording, *names)


def _placed_shares(table: ShareTable) -> Iterator[_PlacedShare]:
    for theme, shares in table.themes.items():
        for share in shares:
            yield _PlacedShare([theme, share.label], share.figure)


def _share_cells(figure: Figure) -> Cells:
    own = figure.count
    base = figure.base
    fraction = None if figure.share is None else Percentage(figure.share)
    return [own.people, base.people, fraction, own.records, base.records]
