"""Choose the quotes that stand for a theme and a stance.

Code knows what a record is about only from its labels. So it picks a record only where that is short, is shown whole,
and has this label and no other. From any other record, only a model's own quote for that label is taken.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from heapq import nlargest
from itertools import chain

from voc_hooks.analysis.counting import MIXED
from voc_hooks.analysis.evidence.matching import Wanted
from voc_hooks.analysis.evidence.sentences import passages, width_of
from voc_hooks.analysis.evidence.sources import Found
from voc_hooks.analysis.evidence.typical import Typical, Usage, terms_of
from voc_hooks.material.kinds import REPLY
from voc_hooks.material.masking import MASK
from voc_hooks.material.nameless import nameless
from voc_hooks.report.basis.corpus import VOICE, Citation, kind_of
from voc_hooks.report.basis.totals import BASE, Tally, Totals
from voc_hooks.store.material import AUTHOR
from voc_hooks.store.records import Record

_SHORTEST = 6  # Chinese characters. Less says too little.
_LONGEST = 100  # A longer record speaks of many things.
_PASSAGE = 40
_LOOKED_AT = 400
_TYPICAL = 0.5  # Of the best score.


def cite(totals: Totals, theme: Tally, quote: str, stance: str | None = None) -> Citation | None:
    """Where the quote is among the theme's records of that stance, or among what was quoted from its pictures."""
    wanted = Wanted(as_stored(quote))
    voices = [theme.selection, replace(theme.selection, voice=AUTHOR)]
    likely = [replace(selection, texts=(quote,)) for selection in voices]
    for record in chain.from_iterable(map(totals.store.records, (*likely, *voices))):
        is_of_stance = (
            stance is None or record.stances[theme.name] in (stance, MIXED) or stance == MIXED
        )
        if (
            is_of_stance
            and record.kind != REPLY
            and (words := wanted.excerpt(record.text)) is not None
        ):
            return as_citation(totals, record, theme.name, words)
    pictured = (
        each for each in theme.citations if not each.record and stance in (None, each.stance)
    )
    return next((each for each in pictured if wanted.excerpt(each.found.words) is not None), None)


def as_stored(quote: str) -> str:
    """The digest masks addresses, and the stored texts do not. So a mask counts as an omission."""
    return nameless(quote).replace(MASK, "…")


def as_citation(totals: Totals, record: Record, theme: str, words: str | None = None) -> Citation:
    return Citation(
        totals.unit[record.unit],
        Found(words or record.text, record.ref),
        record,
        theme,
        record.stances.get(theme),
    )


class Examples:
    def __init__(self, totals: Totals) -> None:
        self._totals = totals
        self._ranked = cache(self._rank)

    def of(self, theme: Tally, most: int, stance: str | None = None) -> list[Citation]:
        """From several units, where that costs little."""
        best = self._ranked(theme, stance)[: 2 * most]
        first_of_unit = {citation.unit: citation for citation in reversed(best)}
        return sorted(best, key=lambda citation: first_of_unit[citation.unit] is not citation)[
            :most
        ]

    def guesses(self, theme: Tally, most: int, stance: str) -> list[str]:
        """Passages of doubtful records that seem to be about the theme: for a model to choose from, never to show."""
        records = self._records(theme, stance)
        typical = self._typical(theme, records)
        parts = [part for record in records for part in passages(record.text, _PASSAGE)]
        named = terms_of(f"{theme.name} {theme.definition}")
        fitting = (
            part
            for part in parts
            if _SHORTEST <= width_of(part) <= _PASSAGE and named & terms_of(part)
        )
        return nlargest(most, dict.fromkeys(fitting), key=typical.score)

    def _rank(self, theme: Tally, stance: str | None) -> list[Citation]:
        """The model's own choices first, and customers before authors."""
        chosen = [
            each for each in theme.citations if stance in (None, each.stance) and _still_holds(each)
        ]
        chosen.sort(
            key=lambda each: (
                not each.found.is_checked,
                -((each.record and each.record.likes) or 0),
            )
        )
        by_authors = [each for each in chosen if each.record and kind_of(each.record) != VOICE]
        distinct: dict[str, Citation] = {}
        for citation in chain(
            (each for each in chosen if each not in by_authors),
            self._picks(theme, stance),
            by_authors,
        ):
            distinct.setdefault(
                citation.record.text if citation.record else citation.found.words, citation
            )
        return list(distinct.values())

    def _picks(self, theme: Tally, stance: str | None) -> Iterator[Citation]:
        """The best liked of those that are typical, since an odd one may be mislabelled, or need its thread."""
        records = self._records(theme, stance)
        typical = self._typical(theme, records)
        sure = [
            record
            for record in records
            if len(record.labels) == 1 and width_of(record.text) <= _LONGEST
        ]
        scores = {record.row: typical.score(record.text) for record in sure}
        least = _TYPICAL * max(scores.values(), default=0)

        def merit(record: Record) -> tuple[object, ...]:
            is_readable = width_of(record.text) >= _SHORTEST and MASK not in record.text
            return is_readable, scores[record.row] >= least, record.likes or 0, scores[record.row]

        for record in sorted(sure, key=merit, reverse=True):
            yield as_citation(self._totals, record, theme.name)

    def _records(self, theme: Tally, stance: str | None) -> list[Record]:
        return list(
            self._totals.records(
                theme.selection.where("stance", stance) if stance else theme.selection, _LOOKED_AT
            )
        )

    def _typical(self, theme: Tally, records: list[Record]) -> Typical:
        return Typical(
            theme.name, theme.definition, Usage({record.text for record in records}), self._whole
        )

    @cached_property
    def _whole(self) -> Usage:
        return Usage({record.text for record in self._totals.records(BASE, 5 * _LOOKED_AT)})


def _still_holds(citation: Citation) -> bool:
    """A person may have corrected the record's stance since."""
    return not citation.record or citation.record.stances.get(citation.theme or "") in (
        citation.stance,
        MIXED,
    )
