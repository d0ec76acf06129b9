"""The report as a Word file: the answer and findings, the comparisons, the themes, the method."""

from datetime import datetime
from typing import Any

from voc_hooks.material.line_breaks import parted
from voc_hooks.report.model.evidence import ShownQuote
from voc_hooks.report.model.exhibit import Exhibit
from voc_hooks.report.model.findings import KeyFinding
from voc_hooks.report.model.method import MethodTopic
from voc_hooks.report.model.repeats import ShortSection
from voc_hooks.report.model.report import Report
from voc_hooks.report.render.measure import text_width
from voc_hooks.report.render.office.package import saved, xml_safe
from voc_hooks.report.render.sentences import sentences_of, split_claim
from voc_hooks.report.render.word.appendix import theme_table
from voc_hooks.report.render.word.body import Body
from voc_hooks.report.render.word.credits import credit, quote_sources
from voc_hooks.report.render.word.footers import clear_the_margins, number_the_pages
from voc_hooks.report.render.word.paragraphs import Paragraphs, Styled, Words
from voc_hooks.report.render.word.styles import Style, StyleSheet, sample_table_style
from voc_hooks.report.render.word.template import keep_only_the_design, opened
from voc_hooks.report.render.wording import Wording

_FEWEST_TO_LIST = 3  # Fewer findings are seen at a glance as they are.
_EXHIBITS_OF_A_LONG_REPORT = 10
_LONGEST_IN_A_BOX = 130  # In ems.
_MOST_SENTENCES_IN_A_LEAD = 2  # More are easier to read as a list.


def word(report: Report, template: bytes | None = None) -> bytes:
    document = opened(template)
    table_style = sample_table_style(document)
    keep_only_the_design(document)
    clear_the_margins(document.sections[0])
    wording = Wording(report)
    paragraphs = Paragraphs(StyleSheet(document, table_style), report.language)
    body = Body(document, paragraphs, wording.say)
    _Outline(report, wording, body).write()
    body.finish()
    number_the_pages(document, paragraphs)
    _set_properties(document.core_properties, report)
    return saved(document)


def _set_properties(properties: Any, report: Report) -> None:
    properties.title = xml_safe(report.name)
    properties.last_modified_by = ""
    properties.created = datetime.fromisoformat(report.date)
    properties.modified = properties.created


def _is_long(report: Report) -> bool:
    in_sections = sum(len(section.exhibits) for section in report.short_sections)
    return len(report.findings) + in_sections >= _EXHIBITS_OF_A_LONG_REPORT


def _split_for_a_box(text: str) -> list[str]:
    """Give a short text whole, and a long one as its sentences. Only the first is boxed."""
    if text_width(text, 1) <= _LONGEST_IN_A_BOX:
        return [text]
    return sentences_of(text)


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
        self._body.add_in_phrases(Style.TITLE, report.name)
        if report.question:
            self._body.add_in_phrases(Style.SUBTITLE, report.question)
        self._body.add(Style.NOTE, self._wording.byline())
        if _is_long(report):
            self._body.add_contents()

    def _answer(self) -> None:
        report = self._report
        body = self._body
        lists_findings = len(report.findings) >= _FEWEST_TO_LIST
        if report.answer or lists_findings:
            body.add_section(self._say("word.summary"))
        if report.answer:
            first, *rest = _split_for_a_box(report.answer)
            body.add(Style.ANSWER, first)
            if rest:
                body.add(Style.TEXT, self._sentences(rest))
        if lists_findings:
            for finding in report.findings:
                self._in_the_summary(finding)
        if len(report.questions) == 1:
            body.add(Style.TEXT, self._label("word.question"), report.questions[0].text)
        for notice in report.notices:
            body.add(Style.DETAIL, self._label("notice"), notice)

    def _in_the_summary(self, finding: KeyFinding) -> None:
        """List a claim. A long report's summary may be read alone, so it has the actions too."""
        words: list[Words] = [split_claim(finding.claim).heading]
        if self._report.answer and _is_long(self._report):
            label = self._label("action").text
            words.append(Styled(f"\n{label}{sentences_of(finding.action)[0]}", Style.SMALL))
        self._body.add(Style.SUMMARY, *words)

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
        # All down to the chart stays together, even if that leaves a gap. Alone on the next page,
        # a chart would seem to belong to the next finding.
        if claim.below:
            body.add(Style.TEXT, self._with_full_stop(claim.below), keeps_with_next=True)
        body.add(Style.DETAIL, *self._size(finding), keeps_with_next=True)
        if finding.effect:
            body.add(Style.DETAIL, finding.effect, keeps_with_next=True)
        if finding.chart:
            body.add_exhibit(finding.chart)
        # This file shows no likes.
        cautions = [each for each in finding.cautions if each not in finding.cautions_on_likes]
        if cautions:
            body.add(Style.DETAIL, self._label("caution"), self._sentences(cautions))
        if finding.quote:
            body.add(Style.QUOTE, *self._quoted(finding.quote, "\n"))
        self._counterpoint(finding)
        self._action(finding.action)
        if finding.table_apart:
            self._exhibit(finding.table_apart, [])

    def _counterpoint(self, finding: KeyFinding) -> None:
        words: list[Words] = []
        sentences = self._wording.against(finding)
        if sentences:
            words += [self._sentences(sentences), self._say("word.between_sentences")]
        if finding.counter_quote:
            words += self._quoted(finding.counter_quote, " ")
        if words:
            self._body.add(Style.DETAIL, self._label("against"), *words, keeps_with_next=True)

    def _action(self, action: str) -> None:
        first, *steps = _split_for_a_box(action)
        self._body.add(Style.CALLOUT, self._label("action"), first, keeps_with_next=bool(steps))
        if len(steps) == 1:
            self._body.add(Style.TEXT, steps[0])
        else:
            self._bullets(steps)

    def _size(self, finding: KeyFinding) -> list[Words]:
        size = " · ".join(self._wording.leading_sizes(finding))
        if not finding.stances:
            return [size]
        stance = self._wording.stance(finding.stance)
        theme = self._say("page.with_stance", theme=finding.theme, stance=stance)
        return [Styled(theme, Style.STRONG), f" · {size}"]

    def _quoted(self, quote: ShownQuote, before_source: str) -> list[Words]:
        source = credit(quote, self._say, names_unit=self._report.has_parts)
        return [f"“{parted(quote.words.text)}”", Styled(before_source + source, Style.ASIDE)]

    def _section(self, section: ShortSection) -> None:
        exhibits = section.exhibits
        also_found = section.also_found
        if not exhibits:  # Its first further difference is drawn, so that it is not a bare list.
            exhibits = also_found[:1]
            also_found = also_found[1:]
        self._body.add_section(section.title)
        lead = section.lead
        is_short = len(lead) <= _MOST_SENTENCES_IN_A_LEAD
        if exhibits:
            self._exhibit(exhibits[0], lead if is_short else [])
        if not (exhibits and is_short):
            self._commentary(lead)
        for exhibit in exhibits[1:]:
            self._exhibit(exhibit, [])
        self._list("word.also_found", [each.headline for each in also_found])

    def _list(self, title_key: str, sentences: list[str]) -> None:
        """Write a list under a heading. A single sentence is a paragraph with a label."""
        if len(sentences) == 1:
            self._body.add(Style.TEXT, self._label(title_key), self._with_full_stop(sentences[0]))
        elif sentences:
            self._body.add(Style.HEADING_2, self._say(title_key), keeps_with_next=True)
            self._bullets(sentences)

    def _exhibit(self, exhibit: Exhibit, lead: list[str]) -> None:
        commentary = self._sentences([each for each in (*lead, exhibit.takeaway) if each])
        self._body.add_exhibit(exhibit, exhibit.headline or exhibit.title, commentary)

    def _commentary(self, sentences: list[str]) -> None:
        if len(sentences) > _MOST_SENTENCES_IN_A_LEAD:
            self._bullets(sentences)
        elif sentences:
            self._body.add(Style.TEXT, self._sentences(sentences))

    def _questions(self) -> None:
        if len(self._report.questions) > 1:  # A single one closes the summary.
            self._body.add_section(self._say("questions"))
            self._bullets([question.text for question in self._report.questions])

    def _method(self) -> None:
        topics = list(self._report.method_topics)
        for section in self._report.comparisons:
            if section.method:
                topics.append(MethodTopic(section.title, section.method))
        self._body.add_section(self._say("method"))
        for topic in topics:
            label = Styled(self._say("word.label", label=topic.title), Style.STRONG)
            self._body.add(Style.TEXT, label, self._sentences(topic.sentences))
        sources = quote_sources(self._report.findings, self._say)
        if sources:
            self._body.add(Style.NOTE, self._label("word.sources"), self._sentences(sources))
        self._list("gaps", self._report.gaps)

    def _appendix(self) -> None:
        if not self._report.themes:
            return
        self._body.add_section(self._say("appendix"))
        self._body.add_table(self._say("word.all_themes"), theme_table(self._report, self._wording))

    def _bullets(self, sentences: list[str]) -> None:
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
