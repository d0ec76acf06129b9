"""The quotes that a report shows, each under an id by which the page can lead to its record."""

from dataclasses import dataclass, replace

from voc_hooks.report.basis.corpus import VOICE, Citation, kind_of
from voc_hooks.report.basis.examples import as_citation
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.quotes import QuotedWords, Quotes
from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.basis.totals import Totals
from voc_hooks.report.conclusions.prose import Prose
from voc_hooks.store.label import Label
from voc_hooks.store.records import Record

# The table has this many rows at most, besides those that are quoted.
_TABLE_ROWS = 3_000


@dataclass(frozen=True)
class EvidenceRow:
    """One record under one theme and subject, or words that were read from a picture."""

    id: str
    theme: str
    stance: str
    subject: str
    text: str
    likes: int
    date: str | None
    unit: str
    source: str
    href: str | None


@dataclass(frozen=True)
class ShownQuote:
    words: QuotedWords
    row: EvidenceRow
    kind: str  # Whose words they are: see `corpus.kind_of`.
    is_listed: bool  # Whether its record is in the page's list. A picture's words are not.
    rating: str = ""  # The one that its writer gave.


def speaker_of(quote: ShownQuote, say: Say) -> str:
    """Say whose words these are, and of what: for example "Customer, on Nimbus"."""
    who = say("word.customer")
    if not quote.words.is_checked:
        who = say("picture_unchecked")
    elif not quote.is_listed:
        who = say("word.in_a_picture")
    elif quote.kind in ("author", "note"):
        who = say(f"kind_{quote.kind}")
    if quote.row.subject:
        return say("word.on_subject", who=who, subject=quote.row.subject)
    return who


@dataclass(frozen=True)
class EvidenceTable:
    rows: list[EvidenceRow]
    is_whole: bool


class Evidence:
    def __init__(self, totals: Totals, words: Phrasing, prose: Prose, quotes: Quotes) -> None:
        self.quoted: dict[str, Record] = {}  # By the id of the quote.
        self._totals = totals
        self._words = words
        self._prose = prose
        self._quotes = quotes
        self._rows: dict[object, EvidenceRow] = {}

    def quote(self, citation: Citation, length: int) -> ShownQuote:
        """Make a quote of about `length` Chinese characters, and note that its record is quoted."""
        row = self._row(citation)
        words = self._quotes.for_client(citation, length)
        if citation.record is None:
            return ShownQuote(words, row, VOICE, is_listed=False)
        self.quoted[row.id] = citation.record
        rating = self._rating(citation.record)
        return ShownQuote(words, row, kind_of(citation.record), is_listed=True, rating=rating)

    def first_quote(self, citations: list[Citation], length: int) -> ShownQuote | None:
        if not citations:
            return None
        return self.quote(citations[0], length)

    def table(self) -> EvidenceTable:
        """List each theme's records. Where they are too many, each theme has its best liked."""
        themes = self._totals.themes
        total = sum(theme.count.records for theme in themes)
        is_whole = total <= _TABLE_ROWS
        for theme in themes:
            most = theme.count.records
            if not is_whole:
                most = _TABLE_ROWS * theme.count.records // total
            for record in self._totals.records(theme.selection, most):
                for label in theme.labels_of(record):
                    self._row(as_citation(self._totals, record, label))
        ranks = {self._prose.name(theme.name): rank for rank, theme in enumerate(themes)}
        rows = list(self._rows.values())
        rows.sort(key=lambda row: (ranks.get(row.theme, len(ranks)), -row.likes))
        return EvidenceTable(rows, is_whole)

    def _rating(self, record: Record) -> str:
        if record.rating is None:
            return ""
        if isinstance(record.rating, str):
            return self._words.text(record.rating)
        return f"{record.rating:g}"

    def _row(self, citation: Citation) -> EvidenceRow:
        """Find the citation's row, or make it. A record has one row for each of its labels."""
        theme = self._theme_of(citation)
        label = replace(citation, theme=theme).label
        key: object = (citation.unit, citation.found.words, theme)
        if citation.record:
            key = (citation.record.row, theme, label)
        if key not in self._rows:
            self._rows[key] = self._new_row(citation, theme, label)
        return self._rows[key]

    def _theme_of(self, citation: Citation) -> str:
        """A summary's quote names no theme, so it takes the first one that its record has."""
        if citation.theme or citation.record is None:
            return citation.theme or ""
        for name in citation.record.stances:
            if self._prose.theme(name):
                return name
        return ""

    def _new_row(self, citation: Citation, theme: str, label: Label | None) -> EvidenceRow:
        record = citation.record
        stance = citation.stance
        subject = citation.subject
        likes = 0
        date = None
        if record:
            stance = label.stance if label else None
            subject = label.subject if label else ""
            likes = record.likes or 0
            date = record.date
        source = self._words.source(citation)
        return EvidenceRow(
            id=f"e{len(self._rows) + 1}",
            theme=self._prose.name(theme),
            stance=stance or "",
            subject=self._prose.subject(subject),
            text=self._words.text(citation.whole_text),
            likes=likes,
            date=date,
            unit=self._words.name(citation.unit),
            source=source.text,
            href=source.href,
        )
