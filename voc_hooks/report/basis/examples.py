"""Choose the quotes that stand for a theme and a stance.

Code knows what a record is about only from its labels. So it picks a record only where that is
short, is shown whole, and has this label and no other. From any other record, only a model's own
quote for that label is taken.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from heapq import nlargest
from itertools import chain

from voc_hooks.analysis.coding.subjects import spelling_key
from voc_hooks.analysis.counting import MIXED
from voc_hooks.analysis.evidence.matching import Wanted
from voc_hooks.analysis.evidence.sentences import passages, width_of
from voc_hooks.analysis.evidence.sources import FoundQuote
from voc_hooks.analysis.evidence.typical import Typical, Usage, terms_of
from voc_hooks.material.kinds import REPLY
from voc_hooks.material.masking import MASK
from voc_hooks.material.nameless import nameless
from voc_hooks.report.basis.corpus import VOICE, Citation, kind_of
from voc_hooks.report.basis.totals import BASE, Tally, Totals
from voc_hooks.store.label import Label
from voc_hooks.store.material import AUTHOR
from voc_hooks.store.records import Record

# These are widths in Chinese characters. A shorter record says too little, and a longer one
# speaks of many things.
_SHORTEST = 6
_LONGEST = 100
_PASSAGE = 40
# So many of the best-liked records are looked at: of a theme's stance, and of the whole base.
_LOOKED_AT = 400
_LOOKED_AT_IN_ALL = 2_000
# A record is typical where it has this share of the best score.
_TYPICAL = 0.5
# So many quotes of a theme's stance are ranked. Where the model chose them all, we pick none.
_RANKED = 6


def cite(totals: Totals, theme: Tally, quote: str, stance: str | None = None) -> Citation | None:
    """Find a quote among the theme's records of that stance, or among its pictures' quotes."""
    wanted = Wanted(as_stored(quote))
    for record in _records_to_search(totals, theme, quote):
        labels = [each for each in theme.labels_of(record) if _may_stand_for(each.stance, stance)]
        if record.kind == REPLY or not labels:
            continue
        words = wanted.excerpt(record.text)
        if words is not None:
            label = max(labels, key=lambda each: each.stance == stance)
            return as_citation(totals, record, label, words)
    for citation in theme.citations:
        if citation.record or stance not in (None, citation.stance):
            continue
        if wanted.excerpt(citation.found.words) is not None:
            return citation
    return None


def as_stored(quote: str) -> str:
    """Make a mask an omission, since the digest masks addresses and the stored texts do not."""
    return nameless(quote).replace(MASK, "…")


def as_citation(totals: Totals, record: Record, label: Label, words: str | None = None) -> Citation:
    """Cite some words of a record, or all of them, for one of its labels."""
    return Citation(
        unit=totals.unit[record.unit],
        found=FoundQuote(words or record.text, record.ref),
        record=record,
        theme=label.theme,
        stance=label.stance,
        subject=label.subject,
    )


class Examples:
    def __init__(self, totals: Totals) -> None:
        self._totals = totals
        self._ranked = cache(self._rank)

    def of(self, theme: Tally, most: int, stance: str | None = None) -> list[Citation]:
        """Give the best quotes. One that is nearly as good goes first if it is of another unit."""
        firsts = []
        repeats = []
        units = set()
        for citation in self._ranked(theme, stance)[: 2 * most]:
            if citation.unit in units:
                repeats.append(citation)
            else:
                firsts.append(citation)
                units.add(citation.unit)
        return [*firsts, *repeats][:most]

    def guesses(self, theme: Tally, most: int, stance: str) -> list[str]:
        """Find passages that seem to be about the theme. A model may choose one; never show it."""
        records = self._records(theme, stance)
        # Code cannot tell which passage is about the subject that has this stance.
        records = [each for each in records if each.stances[theme.name] == stance]
        of_the_theme = terms_of(f"{theme.name} {theme.definition}")
        fitting = []
        for record in records:
            for passage in passages(record.text, _PASSAGE):
                if _SHORTEST <= width_of(passage) <= _PASSAGE and of_the_theme & terms_of(passage):
                    fitting.append(passage)
        return nlargest(most, dict.fromkeys(fitting), key=self._typical(theme, records).score)

    def _rank(self, theme: Tally, stance: str | None) -> list[Citation]:
        """Rank the model's choices of customers' words, then our picks, then authors' words."""
        chosen = [each for each in theme.citations if stance in (None, each.stance)]
        chosen = [each for each in chosen if _shows_its_subject(each)]
        chosen = sorted(filter(_still_holds, chosen), key=_checked_and_best_liked_first)
        of_customers = [each for each in chosen if not _is_an_authors(each)]
        of_authors = [each for each in chosen if _is_an_authors(each)]
        by_text: dict[str, Citation] = {}
        for citation in chain(of_customers, self._picks(theme, stance), of_authors):
            by_text.setdefault(citation.whole_text, citation)
            if len(by_text) == _RANKED:
                break
        return list(by_text.values())

    def _picks(self, theme: Tally, stance: str | None) -> Iterator[Citation]:
        """Give the best liked of the typical records. An odd one may be labelled wrongly."""
        records = self._records(theme, stance)
        typical = self._typical(theme, records)
        sure = [record for record in records if _is_about_one_thing(record)]
        scores = {record.row: typical.score(record.text) for record in sure}
        least = _TYPICAL * max(scores.values(), default=0)

        def merit(record: Record) -> tuple[bool, bool, int, float]:
            is_readable = width_of(record.text) >= _SHORTEST and MASK not in record.text
            score = scores[record.row]
            return is_readable, score >= least, record.likes or 0, score

        for record in sorted(sure, key=merit, reverse=True):
            yield as_citation(self._totals, record, record.labels[0])

    def _records(self, theme: Tally, stance: str | None) -> list[Record]:
        selection = theme.selection
        if stance:
            selection = selection.where("stance", stance)
        return list(self._totals.records(selection, _LOOKED_AT))

    def _typical(self, theme: Tally, records: list[Record]) -> Typical:
        own = Usage({record.text for record in records})
        return Typical(theme.name, theme.definition, own, self._usage_of_all)

    @cached_property
    def _usage_of_all(self) -> Usage:
        return Usage({record.text for record in self._totals.records(BASE, _LOOKED_AT_IN_ALL)})


def _records_to_search(totals: Totals, theme: Tally, quote: str) -> Iterator[Record]:
    """Give first the records that hold the quote to the letter, since SQL finds those quickly."""
    voices = [theme.selection, replace(theme.selection, voice=AUTHOR)]
    if not theme.selection.texts:
        for selection in voices:
            yield from totals.store.records(replace(selection, texts=(quote,)))
    for selection in voices:
        yield from totals.store.records(selection)


def _may_stand_for(held: str | None, wanted: str | None) -> bool:
    """A mixed record has words for either side, and any record has words for a mixed finding."""
    return wanted in (None, held, MIXED) or held == MIXED


def _still_holds(citation: Citation) -> bool:
    """Check the quote's stance against its record's, which a person may have corrected since."""
    if citation.record is None:
        return True
    label = citation.label
    return label is not None and label.stance in (citation.stance, MIXED)


def _shows_its_subject(citation: Citation) -> bool:
    """Where a record sets subjects against each other, a quote must name the one it stands for.

    Models often put a quote at the end of a line, after the label of the other subject.
    """
    if citation.record is None or not citation.subject:
        return True
    has_a_rival = any(
        label.subject not in ("", citation.subject) and label.stance != citation.stance
        for label in citation.record.labels
    )
    return not has_a_rival or spelling_key(citation.subject) in spelling_key(citation.found.words)


def _checked_and_best_liked_first(citation: Citation) -> tuple[bool, int]:
    likes = citation.record.likes if citation.record else None
    return not citation.found.is_checked, -(likes or 0)


def _is_an_authors(citation: Citation) -> bool:
    return citation.record is not None and kind_of(citation.record) != VOICE


def _is_about_one_thing(record: Record) -> bool:
    return len(record.labels) == 1 and width_of(record.text) <= _LONGEST
