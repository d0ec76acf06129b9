"""Say whose words a quote is, in a client's terms, and where it can be found."""

from voc_hooks.report.basis.month_words import month_text
from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.model.evidence import ShownQuote, speaker_of
from voc_hooks.report.model.findings import KeyFinding
from voc_hooks.wording import clip

_LONGEST_UNIT_NAME = 40


def credit(quote: ShownQuote, say: Say, *, names_unit: bool) -> str:
    """For example "— Customer, on Nimbus · rating: 2 · March 2026"."""
    row = quote.row
    parts = [speaker_of(quote, say)]
    if quote.rating:
        parts.append(say("word.rating", rating=quote.rating))
    if names_unit:
        parts.append(say("titled", title=clip(row.unit, _LONGEST_UNIT_NAME)))
    if row.date:
        parts.append(month_text(row.date, say))
    return say("word.source", source=" · ".join(parts))


def quote_sources(findings: list[KeyFinding], say: Say) -> list[str]:
    """Give a sentence for each finding that has quotes, with their files and rows."""
    sentences = []
    for number, finding in enumerate(findings, 1):
        places = []
        if finding.quote:
            places.append(finding.quote.row.source)
        if finding.counter_quote:
            places.append(say("word.counter_source", source=finding.counter_quote.row.source))
        if places:
            sources = say("word.between_sources").join(places)
            sentences.append(say("word.sources_of_finding", number=number, sources=sources))
    return sentences
