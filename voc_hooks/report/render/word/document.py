"""The report as a Word file: the answer and findings, the comparisons, the themes, the method."""

from datetime import datetime
from typing import Any

from voc_hooks.material.line_breaks import parted
from voc_hooks.report.basis.corpus import VOICE
from voc_hooks.report.model.evidence import ShownQuote
from voc_hooks.report.model.findings import KeyFinding
from voc_hooks.report.model.repeats import ShortSection
from voc_hooks.report.model.report import Report
from voc_hooks.report.render.office.package import saved, xml_safe
from voc_hooks.report.render.word.appendix import theme_table
from voc_hooks.report.render.word.body import Body
from voc_hooks.report.render.word.claims import split_claim
from voc_hooks.report.render.word.paragraphs import Paragraphs, Styled, Words
from voc_hooks.report.render.word.styles import Style, StyleSheet, sample_table_style
from voc_hooks.report.render.word.template import keep_only_the_design, opened
from voc_hooks.report.render.wording import Wording

_FEWEST_TO_LIST = 3  # Fewer findings are seen at a glance as they are.


def word(report: Report, template: bytes | None = None) -> bytes:
    document = opened(template)
    table_style = sample_table_style(document)
    keep_only_the_design(document)
    wording = Wording(report)
    paragraphs = Paragraphs(StyleSheet(document, table_style), report.language)
    body = Body(document, paragraphs, wording.say)
    _Outline(report, wording, body).write()
    body.finish()
    _set_properties(document.core_properties, report)
    return saved(document)


def _set_properties(properties: Any, report: Report) -> None:
    properties.title = xml_safe(report.name)
    properties.last_modified_by = ""
    properties.created = datetime.fromisoformat(report.date)
    properties.modified = properties.created


class _Outline:
    def __init__(self, report: Report, wording: Wording, body: Body) -> None:
        self._report = report
        self._wording = wording
        self._say = wording.say
        self._body = body

    def write(self) -> None:
        self._title()
        self._answer()
        self._findings()
        for section in self._report.short_sections:
            self._section(section)
        self._questions()
        self._method()
        self._appendix()

    def _title(self) -> None:
        report = self._report
        self._body.add(Style.TITLE, report.name)
        if report.question:
            self._body.add(Style.SUBTITLE, report.question)
        self._body.add(Style.NOTE, self._wording.byline())

    def _answer(self) -> None:
        report = self._report
        body = self._body
        lists_findings = len(report.findings) >= _FEWEST_TO_LIST
        if report.answer or lists_findings:
            body.add(Style.HEADING_1, self._say("word.summary"), keeps_with_next=True)
        if report.answer:
            body.add(Style.ANSWER, report.answer)
        if lists_findings:
            for finding in report.findings:
                body.add(Style.NUMBER, split_claim(finding.claim).heading)
        for notice in report.notices:
            body.add(Style.DETAIL, self._label("notice"), notice)

    def _findings(self) -> None:
        self._body.add_section(self._say("findings"))
        if not self._report.findings:
            self._body.add(Style.NORMAL, self._say("no_findings"))
        for number, finding in enumerate(self._report.findings, 1):
            self._finding(number, finding)

    def _finding(self, number: int, finding: KeyFinding) -> None:
        body = self._body
        claim = split_claim(finding.claim)
        heading = f"{number}. {claim.heading}"
        if body.numbers_itself(Style.HEADING_2):
            heading = claim.heading
        body.add(Style.HEADING_2, heading, keeps_with_next=True)
        if claim.below:
            body.add(Style.NORMAL, self._with_full_stop(claim.below), keeps_with_next=True)
        body.add(Style.DETAIL, *self._size(finding), keeps_with_next=True)
        if finding.cautions:
            cautions = self._sentences(finding.cautions)
            body.add(Style.DETAIL, self._label("caution"), cautions, keeps_with_next=True)
        # The action comes before the evidence, so that it is on the page of its claim.
        body.add(Style.CALLOUT, self._label("action"), finding.action)
        if finding.chart:
            body.add_exhibit(finding.chart)
        if finding.quote:
            body.add(Style.QUOTE, *self._quoted(finding.quote, "\n"))
        against: list[Words] = [self._sentences(self._wording.against(finding))]
        if finding.counter_quote:
            against += [
                self._say("word.between_sentences"),
                *self._quoted(finding.counter_quote, " "),
            ]
        if any(against):
            body.add(Style.DETAIL, self._label("against"), *against)
        if finding.table_apart:
            body.add_exhibit(finding.table_apart)

    def _size(self, finding: KeyFinding) -> list[Words]:
        size = " · ".join(self._wording.leading_sizes(finding))
        if not finding.stances:
            return [size]
        stance = self._wording.stance(finding.stance)
        theme = self._say("page.with_stance", theme=finding.theme, stance=stance)
        return [Styled(theme, Style.STRONG), f" · {size}"]

    def _quoted(self, quote: ShownQuote, before_source: str) -> list[Words]:
        about = [quote.row.subject, quote.row.source]
        if quote.kind != VOICE:
            about.append(self._say(f"kind_{quote.kind}"))
        source = self._say("word.source", source=" · ".join(filter(None, about)))
        return [f"“{parted(quote.words.text)}”", Styled(before_source + source, Style.ASIDE)]

    def _section(self, section: ShortSection) -> None:
        body = self._body
        body.add_section(section.title)
        if section.lead:
            lead = self._sentences(section.lead)
            body.add(Style.NORMAL, lead)
        for exhibit in section.exhibits:
            if exhibit.headline:
                body.add(Style.HEADING_2, exhibit.headline, keeps_with_next=True)
            body.add_exhibit(exhibit)
        if section.exhibits:
            self._listed(Style.HEADING_2, "word.also_found", section.also_found)
        else:
            for sentence in section.also_found:
                body.add(Style.BULLET, sentence)

    def _questions(self) -> None:
        self._listed(Style.HEADING_1, "questions", [each.text for each in self._report.questions])

    def _method(self) -> None:
        sections = [section for section in self._report.comparisons if section.method]
        of_sections = [self._sentences(section.method) for section in sections]
        self._listed(Style.HEADING_1, "method", [*self._report.method, *of_sections])
        self._listed(Style.HEADING_2, "gaps", self._report.gaps)

    def _appendix(self) -> None:
        if not self._report.themes:
            return
        self._body.add_section(self._say("word.appendix"))
        self._body.add_table(self._say("themes"), theme_table(self._report, self._wording))

    def _listed(self, style: Style, heading: str, sentences: list[str]) -> None:
        if sentences and style is Style.HEADING_1:
            self._body.add_section(self._say(heading))
        elif sentences:
            self._body.add(style, self._say(heading), keeps_with_next=True)
        for sentence in sentences:
            self._body.add(Style.BULLET, sentence)

    def _with_full_stop(self, text: str) -> str:
        if text[-1].isalnum() or text[-1] in "%)）":
            return self._say("word.sentence", text=text)
        return text

    def _label(self, key: str) -> Styled:
        return Styled(self._say("word.label", label=self._say(key)), Style.STRONG)

    def _sentences(self, sentences: list[str]) -> str:
        return self._say("word.between_sentences").join(sentences)
