"""How often each hashtag is used, and each keyword or brand that the model names."""

from collections import Counter, defaultdict
from typing import Any
from urllib.parse import urlencode

from voc_hooks.analysis.terms import hashtags_in, listed_tags, mentions
from voc_hooks.report.basis.corpus import NOTE, ReadUnit, kind_of
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Totals
from voc_hooks.report.conclusions.prose import Prose
from voc_hooks.report.model.links import Links
from voc_hooks.store.material import AUTHOR, CUSTOMER
from voc_hooks.store.records import Selection

Json = dict[str, Any]

_MOST_TAGS = 200


def counted_terms(
    given: dict[str, list[str]], totals: Totals, prose: Prose, links: Links
) -> list[Json]:
    """Among all of the customers' records, coded or not. One that nobody used says so with a 0."""
    terms = [
        list(dict.fromkeys([term, *aliases]))
        for term, aliases in given.items()
        if mentions([term]).texts
    ]
    texts, rows = [mentions(names).texts for names in terms], []
    counts = (totals.store.mentions(voice, texts) for voice in (CUSTOMER, AUTHOR))
    for names, own, by_authors in zip(terms, *counts, strict=True):
        name, *aliases = shown = list(map(prose.term, names))
        figures = own._asdict() | {"byAuthors": by_authors.records}
        rows.append(
            {"term": name, "aliases": aliases, **figures, "filter": links.to(mentions(shown))}
        )
    return sorted(rows, key=lambda row: (-row["people"], -row["byAuthors"]))


def counted_hashtags(totals: Totals, words: Phrasing) -> list[Json]:
    """The notes that carry each, in their words or their column of tags, and the customers' records that use it."""
    notes: dict[str, set[ReadUnit]] = defaultdict(set)
    records: Counter[str] = Counter()
    for unit in totals.units:
        for tag in listed_tags(words.text(unit.about.get("tags", ""))):
            notes[tag].add(unit)
    for record in totals.store.records(Selection(texts=("#", "＃"), voice=None)):
        tags = hashtags_in(words.text(record.text))
        if record.voice == CUSTOMER:
            records.update(tags)
        for tag in tags if record.kind == NOTE or kind_of(record) == NOTE else ():
            notes[tag].add(totals.unit[record.unit])
    ranked = sorted({*notes, *records}, key=lambda tag: (-len(notes[tag]), -records[tag], tag))
    return [
        {
            "tag": tag,
            "notes": len(notes[tag]),
            "likes": sum(unit.about.get("likes") or 0 for unit in notes[tag]),
            "records": records[tag],
            "filter": urlencode({"tag": tag}),
        }
        for tag in ranked[:_MOST_TAGS]
    ]
