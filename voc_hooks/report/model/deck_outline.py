"""Choose the slides of a report's deck, their order and their words."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol

from voc_hooks.report.basis.month_words import month_text
from voc_hooks.report.basis.share_words import Say, bare_share
from voc_hooks.report.model.deck import (
    CoverSlide,
    DeckSlide,
    DividerSlide,
    ExhibitSlide,
    FindingSlide,
    KeyNumber,
    ListSlide,
    NumberedLine,
    SlideQuote,
    SummarySlide,
)
from voc_hooks.report.model.evidence import ShownQuote, speaker_of
from voc_hooks.report.model.exhibit import LEAST_FOR_A_SHARE, Exhibit
from voc_hooks.report.model.findings import KeyFinding, UnitSize
from voc_hooks.report.model.leading_rows import for_one_slide
from voc_hooks.report.model.repeats import ShortSection
from voc_hooks.report.model.report import Report
from voc_hooks.report.model.shares import MonthChart
from voc_hooks.wording import percent

_MOST_QUESTIONS = 6
_FEW_QUESTIONS = 2
_LEAST_BEHIND_A_DIVIDER = 3
_LEAST_ACTIONS = 2
_FIRST_SECTIONS = ("drivers", "brands", "waves", "themes")  # Those nearest to a decision.


class DeckWords(Protocol):
    """The sentences that all formats share."""

    @property
    def say(self) -> Say: ...

    def finding_size(self, finding: KeyFinding) -> str: ...

    def leading_sizes(self, finding: KeyFinding) -> list[str]: ...

    def peak(self, chart: MonthChart) -> str: ...

    def against(self, finding: KeyFinding) -> list[str]: ...


def deck_outline(report: Report, words: DeckWords) -> list[DeckSlide]:
    return list(_DeckOutline(report, words).slides())


class _DeckOutline:
    def __init__(self, report: Report, words: DeckWords) -> None:
        self._report = report
        self._words = words
        self._say = words.say
        self._findings = list(enumerate(report.findings, 1))

    def slides(self) -> Iterator[DeckSlide]:
        yield self._cover()
        yield self._summary()
        for number, finding in self._findings:
            yield self._finding(number, finding)
            if finding.table_apart:
                yield self._exhibit(finding.table_apart, [])
        yield from self._next_steps()
        yield from self._backup()
        yield self._method()

    def _cover(self) -> CoverSlide:
        report = self._report
        byline = self._say("slides.byline", date=report.date)
        notes = [report.name, self._note("question", report.question), *report.notices]
        return CoverSlide(report.name, report.question, byline, notes)

    def _summary(self) -> DeckSlide:
        report = self._report
        title = self._say("slides.summary")
        if not report.findings and not report.answer:
            return ListSlide(title, [self._say("no_findings"), *report.notices])
        lines = [NumberedLine(str(number), finding.claim) for number, finding in self._findings]
        notes = [self._note("question", report.question), self._note("answer", report.answer)]
        notes += [f"{line.number}. {line.text}" for line in lines]
        return SummarySlide(title, report.answer, lines, report.notices, notes, lists_claims=True)

    def _finding(self, number: int, finding: KeyFinding) -> FindingSlide:
        cautions = [*finding.cautions, *self._peaks(finding.chart)]
        notes = [
            finding.claim,
            self._note("size", self._words.finding_size(finding)),
            finding.effect,
            self._note("quote", self._with_source(finding.quote)),
            self._note("against", " ".join(self._words.against(finding))),
            self._note("against", self._with_source(finding.counter_quote)),
            self._note("caution", " ".join(cautions)),
            self._note("action", finding.action),
        ]
        shows_likes = finding.quote is not None and bool(finding.quote.row.likes)
        if not shows_likes:
            cautions = [each for each in cautions if each not in finding.cautions_on_likes]
        sizes = self._words.leading_sizes(finding)
        if finding.part:  # A second share under the large figure would seem to contradict it.
            sizes = sizes[:1]
        return FindingSlide(
            title=finding.claim,
            topic=f"{self._say('slides.finding', number=number)} · {self._topic(finding)}",
            stance=finding.stance,
            figure=_large_figure(finding),
            sizes=sizes,
            effect=finding.effect,
            chart=finding.chart,
            quote=self._quote(finding.quote),
            action=finding.action,
            cautions=cautions,
            notes=notes,
        )

    def _topic(self, finding: KeyFinding) -> str:
        if not finding.stances:
            return finding.theme
        stance = self._say(f"stance_{finding.stance}")
        return f"{stance} · {finding.theme}"

    def _quote(self, quote: ShownQuote | None) -> SlideQuote | None:
        if quote is None:
            return None
        row = quote.row
        about = [speaker_of(quote, self._say)]
        if row.date:
            about.append(month_text(row.date, self._say))
        if row.likes:
            about.append(self._say("size_likes", count=row.likes))
        return SlideQuote(quote.words.text, self._say("slides.said_by", who=" · ".join(about)))

    def _backup(self) -> Iterator[DeckSlide]:
        """Give the sections' slides. A divider parts their charts from the findings."""
        sections = sorted(self._report.short_sections, key=_place_of)
        with_charts = [section.title for section in sections if section.exhibits]
        charts = sum(len(section.exhibits) for section in sections)
        if charts >= _LEAST_BEHIND_A_DIVIDER and self._findings:
            yield DividerSlide(self._say("slides.backup"), " · ".join(with_charts))
        for section in sections:
            yield from self._section(section)

    def _section(self, section: ShortSection) -> Iterator[DeckSlide]:
        """Give each exhibit a slide. The section's sentences stand beside the first."""
        if not section.exhibits and section.lead:
            yield ListSlide(section.title, section.lead)
        lead = section.lead
        for exhibit in section.exhibits:
            yield self._exhibit(exhibit, lead)
            lead = []

    def _exhibit(self, exhibit: Exhibit, lead: list[str]) -> ExhibitSlide:
        title = exhibit.headline or exhibit.title
        remarks = [each for each in (*lead, exhibit.takeaway, *self._peaks(exhibit)) if each]
        return ExhibitSlide(title, for_one_slide(exhibit, self._say), remarks, [title, *remarks])

    def _peaks(self, exhibit: Exhibit | None) -> list[str]:
        """Warn where the exhibit shows a month whose peak is mostly one note."""
        if exhibit is None:
            return []
        report = self._report
        charts = [theme.detail.chart for theme in report.themes if theme.detail]
        if report.trends:
            charts += [trend.chart for trend in report.trends.named]
        shown = [cell.selection for row in exhibit.rows for cell in row.cells]
        warnings = [
            self._words.peak(chart)
            for chart in charts
            if chart and chart.peak and chart.top.figure.selection in shown
        ]
        return list(dict.fromkeys(warnings))

    def _next_steps(self) -> Iterator[DeckSlide]:
        """Gather the actions and the conclusions' own questions, on one slide if those are few.

        Findings that merely stand in for conclusions have stock actions, which are not repeated.
        """
        questions = [each.text for each in self._report.questions if not each.unit]
        actions = [
            NumberedLine(str(number), finding.action, finding.theme)
            for number, finding in self._findings
            if finding.action and self._report.answer
        ]
        if len(actions) >= _LEAST_ACTIONS:
            title = self._say("slides.actions")
            notes = [f"{line.number}. {line.text}" for line in actions]
            slide = SummarySlide(title, "", actions, [], notes, lists_actions=True)
            if len(questions) <= _FEW_QUESTIONS:
                yield replace(slide, notes=[*notes, *questions], questions=questions)
                return
            yield slide
        if questions:
            shown = questions[:_MOST_QUESTIONS]
            lines = [NumberedLine(str(number), text) for number, text in enumerate(shown, 1)]
            yield SummarySlide(self._say("slides.questions"), "", lines, [], questions)

    def _method(self) -> ListSlide:
        report = self._report
        say = self._say
        base = report.totals.base
        counts = {}
        if report.totals.records != base.records:
            counts["records"] = report.totals.records
        counts["base"] = base.records
        if report.has_repeat_writers:
            counts["people"] = base.people
        counts["themes"] = len(report.themes)
        counts["subjects"] = len(report.subjects)
        if report.changes:
            counts["waves"] = len(report.changes.waves)
        numbers = [
            KeyNumber(count, say(f"slides.tile_{name}"))
            for name, count in counts.items()
            if count > 1
        ]
        notes = [*report.method, self._note("gaps", " ".join(report.gaps))]
        return ListSlide(say("slides.method"), report.brief_method, notes, numbers)

    def _with_source(self, quote: ShownQuote | None) -> str:
        if quote is None:
            return ""
        return self._say("slides.note_quote", text=quote.words.text, source=quote.row.source)

    def _note(self, label: str, text: str) -> str:
        if not text:
            return ""
        return self._say("slides.note", label=self._say(label), text=text)


def _place_of(section: ShortSection) -> int:
    if section.key in _FIRST_SECTIONS:
        return _FIRST_SECTIONS.index(section.key)
    return len(_FIRST_SECTIONS)


def _large_figure(finding: KeyFinding) -> str:
    if isinstance(finding.size, UnitSize):
        return f"{finding.size.records:,}"
    if finding.part:
        return percent(finding.part.cells[0].value or 0, 1)
    figure = finding.size.figure
    if finding.of_subject and finding.leads_with_subject:
        figure = finding.of_subject
    if not figure.count.records or figure.base.people < LEAST_FOR_A_SHARE:
        return ""
    return bare_share(figure)
