"""Go through one text of a model's: its quotes, its placeholders and its other numbers."""

import re
from dataclasses import dataclass

from voc_hooks.analysis.evidence import placeholders
from voc_hooks.analysis.evidence.amounts import Amounts, Role
from voc_hooks.analysis.evidence.quantities import Quantity
from voc_hooks.analysis.evidence.quotes import Quote, marked_in, quoted_in_summary
from voc_hooks.analysis.evidence.sources import UnitSource
from voc_hooks.analysis.query import Query
from voc_hooks.errors import VocError
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.report.conclusions.figures import CitedFigures
from voc_hooks.report.conclusions.quoting import CheckedQuote, QuoteSearch
from voc_hooks.report.conclusions.subject_names import said_of
from voc_hooks.task.active import ActiveTask

_A_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_OPEN_BRACKET = re.compile(r"[(（][^()（）。\n]*$")
_CLOSED_BRACKETS = re.compile(r" ?[(（]([^()（）]*)[)）]")
_SENTENCE_START = re.compile(r"(?:^|[.!?]\s)\s*$")


@dataclass(frozen=True)
class Scope:
    """What a text is, and what it speaks of."""

    role: Role = Role.STATEMENT
    theme: Tally | None = None  # Of a definition.
    finding: Query | None = None  # What a placeholder with no theme cites.
    is_of_every_subject: bool = False  # Whether that finding says that it means them all.
    source: UnitSource | None = None  # Of a unit's summary.

    @property
    def may_cite(self) -> bool:
        """Only conclusions have placeholders."""
        return self.source is None and self.role is not Role.CRITERION


@dataclass(frozen=True)
class CheckedPlaceholder:
    start: int
    end: int
    measure: str = ""
    figure: str | None = None  # In words. It is None where there is a fault.
    fault: VocError | None = None


@dataclass(frozen=True)
class Audit:
    text: str  # Masked. The places below are in this text.
    quotes: list[CheckedQuote]
    placeholders: list[CheckedPlaceholder]
    unsourced: list[Quantity]


class Auditor:
    def __init__(self, task: ActiveTask, totals: Totals, words: Phrasing) -> None:
        self.figures = CitedFigures(task, totals, words)
        self._mask = words.text
        self._at_least = words.say("at_least", count="")
        self._comma = words.say("shares.comma")
        self._amounts = Amounts(task, words.aliases.names())
        self._search = QuoteSearch(totals, self._amounts, self.figures.theme, words.text)

    def audit(self, text: str, scope: Scope) -> Audit:
        """Mask a text, look up its quotes and placeholders, and list its numbers with no source."""
        text = self._masked_between_quotes(text, scope)
        quotes = []
        quotes_as_written = []
        for quote in _quotes(text, scope):
            checked = self._search.checked(quote, text, scope.role, scope.theme, scope.source)
            if checked:
                quotes.append(checked)
                quotes_as_written.append(quote)
        cited = [
            self._placeholder(match, scope)
            for match in placeholders.BRACES.finditer(text)
            if not any(quote.start <= match.start() < quote.end for quote in quotes)
        ]
        unsourced = self._amounts.unsourced(text, scope.role, quotes_as_written, scope.source)
        filtered_by = _numbers_of_filters(text, scope)
        unsourced = [each for each in unsourced if each.is_figure or each.value not in filtered_by]
        return Audit(text, quotes, cited, unsourced)

    def is_the_users(self, text: str) -> bool:
        """Whether the user wrote it, in a codebook. It is then shown as it is."""
        return text in self._amounts.users_texts

    def _placeholder(self, match: re.Match[str], scope: Scope) -> CheckedPlaceholder:
        """Fill in one pair of braces, or note why that cannot be done."""
        start, end = match.span()
        try:
            placeholder = placeholders.parse(match[0])
            if not scope.may_cite:
                return CheckedPlaceholder(start, end)
            is_in_brackets = _leaves_a_bracket_open(match.string[:start])
            figure = self.figures.filled(placeholder, scope.finding, is_in_brackets=is_in_brackets)
            if is_in_brackets:  # Whatever a figure has in brackets of its own follows a comma.
                figure = _CLOSED_BRACKETS.sub(self._comma + r"\1", figure)
            if placeholder.theme or not scope.is_of_every_subject:
                before = placeholders.BRACES.sub(" ", match.string[:start])
                after = placeholders.BRACES.sub(" ", match.string[end:])
                self.figures.require_its_subject(placeholder, scope.finding, said_of(before, after))
        except VocError as fault:
            if scope.may_cite:
                return CheckedPlaceholder(start, end, fault=fault)
            return CheckedPlaceholder(start, end, figure=match[0])  # They are only braces.
        if "%" in figure and match.string.startswith(("%", "％"), end):
            end += 1  # The model wrote `{share}%`.
        figure = self._fitted(figure, match.string[:start])
        return CheckedPlaceholder(start, end, placeholder.measure, figure)

    def _fitted(self, figure: str, before: str) -> str:
        """Fit a count's "at least" into its sentence: once only, and with a capital to open it."""
        if before.rstrip().lower().endswith(self._at_least.strip()):
            return figure.removeprefix(self._at_least)
        if figure.startswith(self._at_least) and _SENTENCE_START.search(before):
            return figure.capitalize()
        return figure

    def _masked_between_quotes(self, text: str, scope: Scope) -> str:
        """Mask a text, but for its quotes and placeholders.

        Masking comes first, since a house number is no quantity. Quotes must still be found.
        """
        spans = [(quote.start, quote.end) for quote in _quotes(text, scope)]
        if scope.may_cite:
            spans += [match.span() for match in placeholders.BRACES.finditer(text)]
        masked = ""
        position = 0
        for start, end in sorted(spans):
            if start >= position:
                masked += self._mask(text[position:start]) + text[start:end]
                position = end
        return masked + self._mask(text[position:])


def _quotes(text: str, scope: Scope) -> list[Quote]:
    """Find the quotes of a text, in the way that its scope calls for.

    The marks of a filter, as in `{people; text="spf"}`, make no quote.
    """
    if scope.source:
        return quoted_in_summary(text)
    if scope.may_cite:
        text = placeholders.BRACES.sub(lambda match: re.sub("[\"'“”‘’]", "_", match[0]), text)
    return marked_in(text)


def _numbers_of_filters(text: str, scope: Scope) -> set[float]:
    """Collect the numbers in a text's placeholders and in its finding's filter.

    A text may repeat what it filters by: "aged 18 to 24" beside `age=18..24`.
    """
    filters = placeholders.BRACES.findall(text)
    if scope.finding:
        filters += scope.finding.where
    return {float(number) for each in filters for number in _A_NUMBER.findall(each)}


def _leaves_a_bracket_open(text: str) -> bool:
    """Brackets that were closed again, such as those in a theme's name, say nothing of it."""
    without_closed = _CLOSED_BRACKETS.sub("", placeholders.BRACES.sub(" ", text))
    return bool(_OPEN_BRACKET.search(without_closed))
