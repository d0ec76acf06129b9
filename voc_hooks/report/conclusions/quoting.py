"""Find who said each quote in a model's words, and give it in the material's own wording."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice

from voc_hooks.analysis.evidence import speech
from voc_hooks.analysis.evidence.amounts import Amounts, Role
from voc_hooks.analysis.evidence.matching import Wanted
from voc_hooks.analysis.evidence.quantities import quantities_in
from voc_hooks.analysis.evidence.quotes import Quote
from voc_hooks.analysis.evidence.sentences import Sentence, sentence_around
from voc_hooks.analysis.evidence.sources import FoundQuote, UnitSource
from voc_hooks.analysis.evidence.surroundings import is_short
from voc_hooks.report.basis.examples import as_stored
from voc_hooks.report.basis.totals import Tally, Totals

_MOST_SENTENCES = 50
_MOST_EXAMPLES = 400
_INLINE_WIDTH = 60
_A_CLASS = re.compile(r"[类型式党派]|人群|群体| (?:segment|group|type)s?\b")


@dataclass(frozen=True)
class Said:
    words: str  # The material's own.
    is_checked: bool = True


@dataclass(frozen=True)
class CheckedQuote:
    start: int
    end: int
    words: str
    said: Said | None
    is_term: bool  # If no one said it, it is the writer's own term, and only loses its marks.
    is_a_class: bool  # As in: the “price-sensitive” segment. No reader takes that for a quote.


class QuoteSearch:
    def __init__(
        self,
        totals: Totals,
        amounts: Amounts,
        theme_named: Callable[[str], Tally | None],
        mask: Callable[[str], str],
    ) -> None:
        self._totals = totals
        self._amounts = amounts
        self._theme_named = theme_named
        self._mask = mask
        self._said_anywhere = lru_cache(maxsize=1_000)(self._search_everywhere)
        self._texts_of = lru_cache(maxsize=1)(self._best_liked)

    def checked(
        self, quote: Quote, text: str, role: Role, theme: Tally | None, source: UnitSource | None
    ) -> CheckedQuote | None:
        """Look for one quote of `text`. The wording that a proposal suggests gives None."""
        is_spoken = bool(quote.refs) or speech.is_attributed(text, quote.start, quote.end)
        is_proposed = role is Role.PROPOSAL or speech.is_proposed(text, quote.start)
        is_a_class = is_short(quote.text) and bool(_A_CLASS.match(text, quote.end))
        may_be_term = role is Role.CRITERION or is_short(quote.text)
        is_term = is_a_class or (may_be_term and not is_spoken)

        if is_proposed and not is_spoken:
            said = self._pictured(quote.text)
            if said is None:
                return None
        elif self._is_a_known_name(quote.text):
            said = Said(quote.text)
        elif is_term and role is Role.CRITERION:
            said = self._example(quote.text, theme)
        elif source:
            said = self._said_in_unit(quote, source)
        else:
            said = self._said_anywhere(quote.text)

        # With its marks gone, a number in a term would be the writer's own.
        if is_term and not said and self._amounts.unsourced(quote.text, role, source=source):
            is_term = False
            is_a_class = False
        return CheckedQuote(quote.start, quote.end, quote.text, said, is_term, is_a_class)

    def _is_a_known_name(self, words: str) -> bool:
        """Whether they are a theme's name, or the user's own words."""
        holds_a_figure = any(quantity.is_figure for quantity in quantities_in(words))
        if self._theme_named(words.strip(",.，。")) and not holds_a_figure:
            return True
        wanted = Wanted(words)
        return any(wanted.excerpt(text) for text in self._amounts.users_texts)

    def _example(self, quote: str, theme: Tally | None) -> Said | None:
        """Look for a definition's example among the theme's best liked records.

        One that is not found only loses its marks, so the search need not be thorough.
        """
        if theme and any(quote in text for text in self._texts_of(theme)):
            return Said(quote)
        return None

    def _best_liked(self, theme: Tally) -> list[str]:
        return [record.text for record in self._totals.records(theme.selection, _MOST_EXAMPLES)]

    def _said_in_unit(self, quote: Quote, source: UnitSource) -> Said | None:
        found = source.locate(quote)
        if found is None:
            return None
        own_text = source.texts.get(found.ref or 0, "")
        said = self._fairest(found.words, chain([own_text], source.texts.values()))
        return said or Said(found.words, found.is_checked)

    def _search_everywhere(self, quote: str) -> Said | None:
        """Look for a quote in all the records, and then in the pictures.

        The texts that hold it to the letter are quick to find, so they are tried first.
        """
        store = self._totals.store
        quote = as_stored(quote)
        said = self._fairest(quote, store.evidence_texts(quote))
        if said is None:
            said = self._fairest(quote, store.evidence_texts())
        return said or self._pictured(quote)

    def _pictured(self, quote: str) -> Said | None:
        """Look among what workers quoted from pictures."""
        wanted = Wanted(quote)
        for found in self._without_records:
            words = wanted.excerpt(found.words)
            if words:
                return Said(words, found.is_checked)
        return None

    @cached_property
    def _without_records(self) -> list[FoundQuote]:
        citations = chain.from_iterable(unit.citations for unit in self._totals.units)
        return [citation.found for citation in citations if not citation.record]

    def _fairest(self, quote: str, texts: Iterable[str]) -> Said | None:
        """Prefer a text that means the quote as it stands. Failing that, give a whole sentence."""
        whole_sentence = None
        for words, text in islice(_holding(quote, texts), _MOST_SENTENCES):
            sentence = sentence_around(words, text, self._mask) or Sentence("", words, "")
            context = sentence.own_clause() if is_short(words) else sentence
            if not context.may_be_turned():
                return Said(words if self._mask(text) == text else sentence.marked)
            if whole_sentence is None:
                whole_sentence = Said(sentence.within(_INLINE_WIDTH).text)
        return whole_sentence


def _holding(quote: str, texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Give the text's own words for the quote, and the text, for each text that holds it."""
    wanted = Wanted(quote)
    for text in texts:
        words = wanted.excerpt(text)
        if words is not None:
            yield words, text
