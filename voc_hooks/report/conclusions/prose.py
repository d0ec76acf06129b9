"""The one door for a model's words. Whatever a model wrote and a report shows comes through here.

Stored text cannot be sent back, and the material may have changed since it was checked. So a
sentence with a number or a quote that has no source is left out, and no mark shows where it stood.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, cached_property

from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.analysis.evidence.amounts import Role
from voc_hooks.analysis.evidence.placeholders import means_every_subject, narrowed
from voc_hooks.analysis.held_back import HELD_BACK
from voc_hooks.analysis.query import Query
from voc_hooks.errors import VocError
from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.report.conclusions.audit import Audit, Auditor, Scope
from voc_hooks.report.conclusions.editing import Edit, edited, edited_by_sentence
from voc_hooks.report.conclusions.figures import CitedFigures
from voc_hooks.report.conclusions.filter_words import FilterWords
from voc_hooks.report.conclusions.quoting import CheckedQuote
from voc_hooks.report.conclusions.tables import CountedTable, counted_table
from voc_hooks.schema.conclusions import CitedTable, Conclusion
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

_MARKUP = re.compile(r"^\s*(?:#+ .*|(?:[-*>]|\d+[.、)])(?:\s|$))|<!--.*?-->", re.MULTILINE)
_NOTHING = re.compile(r"(?:暂?无|没有|none|n/?a|-)[。.]?$", re.IGNORECASE)
_EMPTY_BRACKETS = re.compile(r"\s*[(（\[【][\s,，、]*[)）\]】]")
_BRIEF_SECTIONS = ("concerns", None, "topics", "credibility", "keywords")


@dataclass(frozen=True)
class ShownTable:
    """A table that the model placed. Its title is empty where that may no longer stand."""

    counted: CountedTable
    title: str
    about: str  # Its theme, stance and filters, in words.
    chart: str | None


@dataclass(frozen=True)
class ShownFinding:
    """One of the model's findings. A text is empty where none of its sentences may stand."""

    theme: Tally  # With all its stances, among the records that the finding's filter keeps.
    stance: str
    segment: str  # The filter, in words.
    claim: str
    against: str
    action: str
    subject: str = ""
    about: str = ""  # Its subject and its second theme, in words.
    is_of_every_subject: bool = False  # Though its claim names one.
    table: ShownTable | None = None


class Prose:
    """Every method returns text that is masked, filled in and ready to show."""

    def __init__(self, task: ActiveTask, totals: Totals, words: Phrasing) -> None:
        self.auditor = Auditor(task, totals, words)
        self._left_out: list[str] = []  # The sentences of conclusions and definitions.
        self._left_out_of_summaries = 0
        self._waiting: list[str] = []  # The sentences that cite a column which is held back.
        self.definition = cache(self._definition)
        self.name = cache(self._name)  # Of a theme, or of a group of themes.
        self.subject = cache(self._subject)
        self.filter_words = FilterWords(totals, words, self.name, self.subject)
        self._task = task
        self._words = words
        self._lines = cache(self._checked_lines)
        self._names_shown: Counter[str] = Counter()

    def theme(self, name: str) -> Tally | None:
        """Find the theme that a model means by this name."""
        return self.auditor.figures.theme(name)

    def term(self, term: str) -> str:
        """Show a keyword or a brand from the conclusions' `terms`."""
        return self._label(term, Scope(Role.CRITERION))

    def statement(self, text: str) -> str:
        """Show the answer, or an open question."""
        return self._conclusion(text, Scope())

    def finding(self, given: Conclusion) -> ShownFinding | None:
        """Show a finding. It gives None where its theme, or all that its filter kept, has gone."""
        figures = self.auditor.figures
        try:
            theme = figures.of_finding(given)
        except VocError as fault:
            self._leave_out(given.claim, fault)
            return None
        scope = scope_of(figures, given, theme)
        assert scope.finding
        subjects = [each for each in theme.segment.conditions if each.field == "subject"]
        names_one = figures.subjects.unfiltered(given.claim, figures.filters_of(given))
        return ShownFinding(
            theme=theme,
            stance=given.stance or theme.leading_stance,
            segment=self.filter_words.segment(scope.finding, theme.segment),
            claim=self._conclusion(given.claim, scope),
            against=self._conclusion(given.against, scope),
            action=self._conclusion(given.action, replace(scope, role=Role.PROPOSAL)),
            subject=" · ".join(map(self.filter_words.values, subjects)),
            about=self.filter_words.about(theme.segment),
            is_of_every_subject=bool(names_one) and not subjects,
            table=self.table(given.table, scope.finding) if given.table else None,
        )

    def table(self, given: CitedTable, finding: Query | None = None) -> ShownTable | None:
        """Count a table and show its title. It gives None where the table cannot be counted now."""
        try:
            counted = counted_table(self.auditor.figures, given, finding)
        except VocError as fault:
            self._leave_out(given.title, fault)
            return None
        return ShownTable(
            counted=counted,
            title=self._conclusion(given.title, scope_of_title(counted.query)),
            about=self.filter_words.query(counted.query, counted.counts.whole.selection),
            chart=given.chart,
        )

    def brief(self, unit: ReadUnit, length: int, least: int = 1) -> str:
        """Show what a summary says of the concerns, and of more until it has `least` characters."""
        lines: list[str] = []
        for section in _BRIEF_SECTIONS:
            if sum(map(len, lines)) < least:
                lines += self.lines(unit, section, length)
        return clip(" ".join(lines), length)

    def lines(self, unit: ReadUnit, section: str | None, length: int = 400) -> list[str]:
        """Show a section of a unit's summary as plain lines."""
        if not unit.summary.get(section):
            return []
        return [clip(line, length) for line in self._lines(unit, section)]

    def omissions(self) -> list[str]:
        """Say what was left out so far. This is for the model, and is in none of the files."""
        lines = []
        if self._left_out:
            listed = self._listed(self._left_out)
            lines.append(self._task.say("sources.left_out", sentences=listed))
        if self._left_out_of_summaries:
            count = self._left_out_of_summaries
            lines.append(self._task.say("sources.left_out_of_summaries", count=count))
        return lines

    def waiting_for_columns(self) -> list[str]:
        """Say which sentences were left out only since a column of theirs is held back."""
        if not self._waiting:
            return []
        return [self._task.say("sources.waiting", sentences=self._listed(self._waiting))]

    def _listed(self, sentences: list[str]) -> str:
        quoted = [f"“{clip(each, 80)}”" for each in dict.fromkeys(sentences)]
        return self._words.text(listing(quoted, room=400))

    def _checked_lines(self, unit: ReadUnit, section: str | None) -> list[str]:
        text = unit.summary[section].replace("**", "").replace("`", "")
        role = Role.PROPOSAL if section == "topics" else Role.STATEMENT
        audit = self.auditor.audit(text, Scope(role, source=unit.source))
        result = edited_by_sentence(audit.text, self._edits(audit))
        self._left_out_of_summaries += len(result.left_out)
        plain = _MARKUP.sub("", self._words.sentences(result.text))
        lines = (line.strip() for line in plain.split("\n"))
        return [line for line in lines if line and not _NOTHING.match(line)]

    def _conclusion(self, text: str, scope: Scope) -> str:
        """Show a text of the conclusions, without the sentences that may no longer stand.

        A price or a duration was checked when it was saved, and no label can make it false.
        """
        audit = self.auditor.audit(text, scope)
        figures = [each for each in audit.unsourced if each.is_figure or not each.measure]
        return self._sentences(replace(audit, unsourced=figures))

    def _definition(self, theme: Tally) -> str:
        if self.auditor.is_the_users(theme.definition):
            return self._words.text(theme.definition)
        return self._sentences(self.auditor.audit(theme.definition, Scope(Role.CRITERION, theme)))

    def _sentences(self, audit: Audit) -> str:
        """Show an audited text, and note the sentences that are left out of it."""
        result = edited_by_sentence(audit.text, self._edits(audit))
        held_back = [
            audit.text[each.start : each.end]
            for each in audit.placeholders
            if each.fault and each.fault.key == HELD_BACK
        ]
        for sentence in result.left_out:
            if any(placeholder in sentence for placeholder in held_back):
                self._waiting.append(sentence)
            else:
                self._left_out.append(sentence)
        return self._words.sentences(result.text)

    def _name(self, name: str) -> str:
        """Show a theme's or a group's name, with a number if another is already shown so.

        Two names that differ only in what is left out must not become one.
        """
        shown = self._label(name, Scope(Role.CRITERION, self.theme(name)))
        self._names_shown[shown] += 1
        if self._names_shown[shown] == 1:
            return shown
        return f"{shown} ({self._names_shown[shown]})"

    def _label(self, name: str, scope: Scope) -> str:
        """Show a name or a term.

        A name cannot be left out, so it loses only the words that have no source.
        """
        if not name or self.auditor.is_the_users(name):
            return self._words.text(name)
        audit = self.auditor.audit(name, scope)
        edits = self._edits(audit)
        shown = edited(audit.text, edits)
        if any(edit.words is None for edit in edits):
            shown = " ".join(_EMPTY_BRACKETS.sub("", shown).split())
        return self._words.prose(shown) or self._task.say("sources.unnamed")

    def _subject(self, name: str) -> str:
        """Show a subject's name. One that a worker proposed is a model's words, and is checked."""
        if name in self._proposed_subjects:
            return self._label(name, Scope(Role.CRITERION))
        return self._words.text(name)

    @cached_property
    def _proposed_subjects(self) -> set[str]:
        return {subject.name for subject in Subjects(self._task).proposals()}

    def _leave_out(self, text: str, fault: VocError) -> None:
        left_out = self._waiting if fault.key == HELD_BACK else self._left_out
        left_out.append(text)

    def _edits(self, audit: Audit) -> list[Edit]:
        """List what must change in an audited text: placeholders, unsourced numbers and quotes."""
        edits = [Edit(each.start, each.end, each.figure) for each in audit.placeholders]
        for quantity in audit.unsourced:
            edits.append(Edit(quantity.start, quantity.start + len(quantity.words), None))
        for quote in audit.quotes:
            edits.append(Edit(quote.start, quote.end, self._in_place_of(quote, audit.text)))
        return edits

    def _in_place_of(self, quote: CheckedQuote, text: str) -> str | None:
        """What to show for a quote: the material's words, a bare term, or None to leave it out."""
        if quote.said:
            words = f"“{' '.join(quote.said.words.split())}”"
            if quote.said.is_checked:
                return words
            return f"{words} ({self._words.say('picture_unchecked')})"
        if not quote.is_term:
            return None
        if text.startswith(("“", "「"), quote.end):  # With no marks, the two would run together.
            return f"{quote.words}、"
        return quote.words


def scope_of(figures: CitedFigures, finding: Conclusion, theme: Tally) -> Scope:
    """A finding's placeholders count its theme and its stance, within its subject and filter."""
    asked = Query(theme=theme.name, stance=finding.stance or theme.leading_stance)
    filters = figures.filters_of(finding)
    return Scope(finding=narrowed(asked, filters), is_of_every_subject=means_every_subject(filters))


def scope_of_title(asked: Query) -> Scope:
    """A title's placeholders count its table's records."""
    return Scope(finding=replace(asked, by=None))
