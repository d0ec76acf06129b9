"""How often each hashtag is used, and each keyword or brand that the model names."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.analysis.terms import hashtags_in, listed_tags, mentions
from voc_hooks.material import kinds
from voc_hooks.report.basis.corpus import NOTE, ReadUnit, kind_of
from voc_hooks.report.model.contents import Contents
from voc_hooks.store.material import AUTHOR, CUSTOMER
from voc_hooks.store.records import Selection

_MOST_TAGS = 200
_WITH_A_HASH = Selection(texts=("#", "＃"), voice=None)


@dataclass(frozen=True)
class Term:
    name: str
    aliases: list[str]
    figure: Figure
    by_authors: int


@dataclass(frozen=True)
class Hashtag:
    tag: str
    notes: int  # The notes that carry it, in their words or in their column of tags.
    likes: int  # Of those notes.
    records: int  # The customers' records that use it.


def counted_terms(contents: Contents, given: dict[str, list[str]]) -> list[Term]:
    """Count each term in all the customers' records, coded or not. An unused one has a 0."""
    spellings = [
        list(dict.fromkeys([term, *aliases]))
        for term, aliases in given.items()
        if mentions([term]).texts
    ]
    searches = [mentions(names).texts for names in spellings]
    totals = contents.totals
    of_customers = totals.store.mentions(CUSTOMER, searches)
    of_authors = totals.store.mentions(AUTHOR, searches)
    terms = []
    for names, count, by_authors in zip(spellings, of_customers, of_authors, strict=True):
        shown = [contents.prose.term(name) for name in names]
        # The page links to these words, so the figure has them as they are shown.
        figure = contents.shares.counter.from_counts(mentions(shown), count, totals.base.count)
        terms.append(Term(shown[0], shown[1:], figure, by_authors.records))
    return sorted(terms, key=lambda term: (-term.figure.count.people, -term.by_authors))


def counted_hashtags(contents: Contents) -> list[Hashtag]:
    """List the hashtags, those of the most notes first."""
    totals = contents.totals
    notes: dict[str, set[ReadUnit]] = defaultdict(set)
    records: Counter[str] = Counter()
    for unit in totals.units:
        for tag in listed_tags(contents.words.text(unit.about.get("tags", ""))):
            notes[tag].add(unit)
    for record in totals.store.records(_WITH_A_HASH):
        tags = hashtags_in(contents.words.text(record.text))
        if record.voice == CUSTOMER:
            records.update(tags)
        if record.kind == kinds.NOTE or kind_of(record) == NOTE:
            for tag in tags:
                notes[tag].add(totals.unit[record.unit])
    ranked = sorted({*notes, *records}, key=lambda tag: (-len(notes[tag]), -records[tag], tag))
    return [
        Hashtag(
            tag=tag,
            notes=len(notes[tag]),
            likes=sum(unit.about.get("likes") or 0 for unit in notes[tag]),
            records=records[tag],
        )
        for tag in ranked[:_MOST_TAGS]
    ]
