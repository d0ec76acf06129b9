"""Put a report's numbers into words. Every format says them in the same way through this."""

from dataclasses import replace

from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.month_words import month_text, months_text
from voc_hooks.report.basis.phrasing import Catalogue
from voc_hooks.report.basis.share_words import (
    bare_share,
    compared_texts,
    interval_of,
    share_in_brackets,
    share_text,
    uncorrected,
)
from voc_hooks.report.model.differences import (
    Period,
    Segment,
    SegmentSection,
    Trend,
    TrendSection,
)
from voc_hooks.report.model.exhibit import CellKind
from voc_hooks.report.model.findings import KeyFinding, UnitSize
from voc_hooks.report.model.report import Report
from voc_hooks.report.model.shares import MonthChart
from voc_hooks.report.model.themes import ThemeSize
from voc_hooks.report.render import cell_text
from voc_hooks.store.records import ALSO
from voc_hooks.wording import listing


class Wording:
    def __init__(self, report: Report) -> None:
        self.say = Catalogue(
            report.language, has_notes=report.has_notes, is_by_record=report.is_by_record
        ).say
        self._report = report

    def byline(self) -> str:
        """Give the line under the title: the date, and how much was read."""
        report = self._report
        totals = report.totals
        if not report.has_parts:
            return self.say("byline_records", date=report.date, records=totals.records)
        return self.say("byline", date=report.date, units=totals.units, records=totals.records)

    def share(self, figure: Figure) -> str:
        """Give the share of a month or a segment, or a dash where its base is empty."""
        if not figure.base.people:
            return "–"
        return share_text(figure)

    def out_of(self, figure: Figure) -> str:
        """For example: "12 of 40 people". Beside a corrected share, it is named a count."""
        key = "page.of_people" if self._report.knows_people else "page.of_records"
        counts = self.say(key, count=figure.count.people, of=figure.base.people)
        if figure.is_corrected:
            return self.say("shares.labelled", count=counts)
        return counts

    def month_detail(self, figure: Figure) -> str:
        """Give what follows a month's share in brackets: "12/40", after any interval."""
        if not figure.base.people:
            return ""
        counts = f"{figure.count.people:,}/{figure.base.people:,}"
        parts = [interval_of(figure), counts]
        if figure.is_corrected:
            labelled = self.say("shares.labelled", count=counts)
            parts = [self.say("shares.corrected"), interval_of(figure), labelled]
        return self.say("shares.comma").join(part for part in parts if part)

    def as_labelled(self, figures: list[Figure], form: str) -> str:
        """Say once that some shares are as labelled, in the form for a chart, list or key."""
        left = uncorrected(figure.making for figure in figures if figure.base.people)
        if left == "none":
            return ""
        return self.say(f"shares.{form}_{left}")

    def themes_note(self) -> str:
        themes = self._report.themes
        if not any(theme.size.figure.is_corrected for theme in themes):
            return self.say("themes_note")
        sentences = [self.say("shares.themes_note")]
        left = [theme.name for theme in themes if theme.size.figure.is_as_labelled]
        if left:
            sentences.append(self.say("shares.themes_as_labelled", themes=listing(left, room=300)))
        return " ".join(sentences)

    def size(self, size: ThemeSize) -> str:
        """For example: "4 of 9 people (44%) · 5 of 10 records · 2 of 3 notes · 97 likes"."""
        parts = self._people_and_records(size)
        if size.units and self._report.has_parts:
            parts.append(self.say("size_units", count=size.units, of=size.of_units))
        if size.figure.count.likes:
            parts.append(self.say("size_likes", count=size.figure.count.likes))
        return " · ".join(parts)

    def brief_size(self, size: ThemeSize) -> str:
        """For example: "4 of 9 people (44%)"."""
        return self._people_and_records(size)[0]

    def leading_sizes(self, finding: KeyFinding) -> list[str]:
        """Size a finding on the one base of its chart. The bar that stands out comes first."""
        if isinstance(finding.size, UnitSize):
            return [self.finding_size(finding)]
        about = finding.about
        size = self.brief_size(finding.size)
        if finding.of_subject and finding.leads_with_subject:
            size = self.brief_size(replace(finding.size, figure=finding.of_subject))
            size = self.say("charts.size_of_subject", subject=finding.subject, size=size)
            if all(each.field != ALSO for each in finding.of_subject.selection.conditions):
                about = ""
        elif len(self._report.subjects) > 1 and not finding.subject and not finding.part:
            size = self.say("slides.note", label=self.say("charts.all_subjects"), text=size)
        elif finding.part and not about and not finding.segment:
            size = self.say("slides.note", label=self.say("charts.overall"), text=size)
        if finding.segment:
            size = self.say("size_within", segment=finding.segment, size=size)
        if about:
            size = self.say("cited.size_about", about=about[0].upper() + about[1:], size=size)
        if finding.part is None:
            return [size]
        cell = finding.part.cells[0]
        share = cell_text.value_text(cell, CellKind.SHARE)
        detail = cell_text.detail_text(cell, CellKind.SHARE, self.say)
        part = self.say("slides.with_detail", figure=share, detail=detail)
        return [self.say("slides.note", label=finding.part.label, text=part), size]

    def finding_size(self, finding: KeyFinding) -> str:
        if isinstance(finding.size, UnitSize):
            return self.say("size_unit", unit=finding.theme, count=finding.size.records)
        size = self.size(finding.size)
        if finding.of_subject:
            own = finding.of_subject
            share = self.share(own)
            of_its_own = self.say(
                "brands.of_own_base", share=share, base=own.base.people, subject=finding.subject
            )
            parts = [of_its_own, size] if finding.leads_with_subject else [size, of_its_own]
            size = " · ".join(parts)
        if finding.segment:
            size = self.say("size_within", segment=finding.segment, size=size)
        if finding.about:
            about = finding.about[0].upper() + finding.about[1:]
            size = self.say("cited.size_about", about=about, size=size)
        return size

    def against(self, finding: KeyFinding) -> list[str]:
        """Give the sentences that speak against a finding. There may be none."""
        sentences = []
        if finding.objection:
            sentences.append(finding.objection)
        for stance, figure in finding.opposed.items():
            people = self._people(figure.count.people)
            sentences.append(self.say(f"against_{stance}", count=people))
        if finding.can_be_opposed and not sentences and not finding.counter_quote:
            sentences.append(self.say("against_none"))
        return sentences

    def stance(self, stance: str) -> str:
        return self.say(f"stance_{stance}")

    def title(self, about: Trend | Segment) -> str:
        """For example: "Price", or "Price (Negative)"."""
        if about.stance is None:
            return about.theme
        return self.say("page.with_stance", theme=about.theme, stance=self.stance(about.stance))

    def period(self, period: Period) -> str:
        return months_text(period.first_month, period.last_month, self.say)

    def trend(self, trend: Trend) -> str:
        before, after = compared_texts(trend.before.figure, trend.after.figure, self.say)
        return self.say(
            f"page.is_{trend.direction}",
            theme=self.title(trend),
            before=before,
            after=after,
            early=self.period(trend.before),
            late=self.period(trend.after),
        )

    def to_watch(self, trend: Trend) -> str:
        """Give the two shares of a trend that fell short of the test, and claim no direction."""
        before, after = compared_texts(trend.before.figure, trend.after.figure, self.say)
        return self.say(
            "trends.watched",
            theme=self.title(trend),
            before=before,
            after=after,
            early=self.period(trend.before),
            late=self.period(trend.after),
        )

    def trends_verdict(self, trends: TrendSection) -> str:
        """Say why no trend is named, or nothing where one is."""
        if trends.named:
            return ""
        return self.say(f"page.trends_{trends.why_none}")

    def trends_note(self, trends: TrendSection) -> str:
        sentences = [self.say("page.trends_note")]
        periods = [each for trend in trends.named for each in (trend.before, trend.after)]
        if periods and all(period.figure.is_as_labelled for period in periods):
            sentences.append(self.say("shares.key_all"))
        if trends.in_bursts:
            sentences.append(self.say("trends.without_bursts", count=trends.in_bursts))
        if trends.undated:
            sentences.append(self.say("page.undated", count=trends.undated))
        if trends.charts_start:
            sentences.append(
                self.say("page.months_left_out", first=month_text(trends.charts_start, self.say))
            )
        return self._with_more(" ".join(sentences), trends.left_out)

    def peak(self, chart: MonthChart) -> str:
        """Say that the chart's peak is mostly one note, or nothing where it is not."""
        if chart.peak is None:
            return ""
        return self.say(
            "page.peak_of_one_note",
            month=chart.top.label,
            unit=chart.peak.unit,
            count=chart.peak.records,
            of=chart.top.figure.count.records,
        )

    def segment(self, segment: Segment) -> str:
        if segment.own.figure.is_corrected or segment.whole.is_corrected:
            return self._reviewed_segment(segment)
        return self.say(
            f"page.is_{segment.direction}",
            theme=self.title(segment),
            field=segment.field,
            value=segment.own.label,
            share=self.share(segment.own.figure),
            size=self.out_of(segment.own.figure),
            whole=share_text(segment.whole),
        )

    def _reviewed_segment(self, segment: Segment) -> str:
        own, whole = compared_texts(segment.own.figure, segment.whole, self.say)
        return self.say(
            f"shares.segment_{segment.direction}",
            theme=self.title(segment),
            field=segment.field,
            value=segment.own.label,
            own=own,
            whole=whole,
        )

    def segments_verdict(self, segments: SegmentSection) -> str:
        """Say why no segment is named, or nothing where one is."""
        if segments.named:
            return ""
        return self.say(f"page.segments_{segments.why_none}")

    def segments_note(self, segments: SegmentSection) -> str:
        sentences = [self.say("page.segments_note", fields=" · ".join(segments.fields))]
        if segments.named and all(each.own.figure.is_as_labelled for each in segments.named):
            sentences.append(self.say("shares.key_all"))
        if segments.in_bursts:
            sentences.append(self.say("trends.without_bursts", count=segments.in_bursts))
        return self._with_more(" ".join(sentences), segments.left_out)

    def _people_and_records(self, size: ThemeSize) -> list[str]:
        own = size.figure.count
        base = size.figure.base
        if not own.records:
            return [self._why_uncounted(size)]
        if size.figure.is_corrected:
            return self._corrected_size(size.figure)
        share = share_in_brackets(size.figure, self.say)
        if not self._report.knows_people:
            records = self._at_least(f"{own.records:,}")
            return [self.say("size_only_records", count=records, of=base.records, share=share)]
        people = self._at_least(f"{own.people:,}")
        parts = [self.say("size_people", count=people, of=base.people, share=share)]
        return [*parts, *self._records_if_more(size.figure)]

    def _records_if_more(self, figure: Figure) -> list[str]:
        """Give the records beside the people, unless each person wrote one."""
        if not self._report.knows_people or figure.base.records == figure.base.people:
            return []
        return [self.say("size_records", count=figure.count.records, of=figure.base.records)]

    def _corrected_size(self, figure: Figure) -> list[str]:
        """Give the share first and apart, since the counts do not give it."""
        knows_people = self._report.knows_people
        key = "shares.size_people" if knows_people else "shares.size_records"
        share = self.say(key, share=bare_share(figure), interval=interval_of(figure))
        return [share, self.out_of(figure), *self._records_if_more(figure)]

    def _why_uncounted(self, size: ThemeSize) -> str:
        if size.stance:
            return self.say("size_nobody")
        if size.is_pictured:
            return self.say("size_pictures")
        return self.say("size_authors")

    def _people(self, count: int) -> str:
        key = "people" if self._report.knows_people else "unit_records"
        return self._at_least(self.say(key, count=count))

    def _at_least(self, count: str) -> str:
        """While any record is uncoded, a theme may be larger than its count."""
        if self._report.awaiting:
            return self.say("at_least", count=count)
        return count

    def _with_more(self, note: str, left_out: int) -> str:
        if not left_out:
            return note
        return f"{note} {self.say('page.more', count=left_out)}"
