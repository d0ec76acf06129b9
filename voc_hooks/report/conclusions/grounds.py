"""Where a quantity or a quote in a model's words comes from: code, the material, the user, or nowhere."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice

from voc_hooks.analysis.evidence.checks import locate
from voc_hooks.analysis.evidence.echoes import is_echo, is_same
from voc_hooks.analysis.evidence.exemptions import is_threshold
from voc_hooks.analysis.evidence.matching import Wanted
from voc_hooks.analysis.evidence.numerals import spellings
from voc_hooks.analysis.evidence.quantities import SHARE, TALLIES, Quantity, quantities_in
from voc_hooks.analysis.evidence.quotes import Quote
from voc_hooks.analysis.evidence.sentences import Sentence, sentence_around
from voc_hooks.analysis.evidence.sources import Found
from voc_hooks.analysis.evidence.surroundings import PACK_REF, is_short
from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.basis.examples import as_stored
from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.report.conclusions.figures import OF_THE_SAMPLE, Figures, Known
from voc_hooks.store.task_rows import USER
from voc_hooks.task.active import ActiveTask

_MOST_TEXTS = 5_000  # Of those that hold the same digits.
_MOST_SENTENCES = 50
_MOST_EXAMPLES = 400
_INLINE_WIDTH = 60
_PACK_LINE = re.compile(PACK_REF)


@dataclass(frozen=True)
class Scope:
    """What a text speaks of."""

    theme: Tally | None = None
    unit: ReadUnit | None = None
    is_conclusion: bool = False
    others: tuple[Tally, ...] = ()  # The themes that it may mean where it names none.


@dataclass(frozen=True)
class Said:
    words: str  # The material's own.
    is_checked: bool = True


class Grounds:
    def __init__(
        self, task: ActiveTask, totals: Totals, figures: Figures, mask: Callable[[str], str]
    ) -> None:
        self._task = task
        self._totals = totals
        self._figures = figures
        self.mask = mask
        self._in_material = lru_cache(maxsize=1_000)(self._search)
        self._said_anywhere = lru_cache(maxsize=1_000)(self._search_quote)
        self._texts_of = lru_cache(maxsize=1)(self._best_liked)
        self._in_pack = lru_cache(maxsize=2)(self._read_pack)

    def holds(self, quantity: Quantity, sentence: str, scope: Scope) -> bool:
        if any(is_echo(quantity, each) or _is_given(quantity, each) for each in self._of_the_user):
            return True
        known = list(self._known(quantity, sentence, scope))
        if any(each.holds(quantity, sentence) for each in known):
            return True
        if quantity.pair and quantity.pair[0] > 1:  # 3 of 12 notes
            for measure in OF_THE_SAMPLE:
                if set(quantity.pair) <= set().union(*(each.counts[measure] for each in known)):
                    return True
        written = self._in_pack(scope.unit) if scope.unit else self._written(quantity)
        return any(is_echo(quantity, each) for each in written)

    def said(self, quote: Quote, scope: Scope) -> Said | None:
        """With the rest of its sentence, where that may turn its meaning."""
        if self._is_a_known_name(quote.text):
            return Said(quote.text)
        if not scope.unit:
            return self._said_anywhere(quote.text)
        if not (found := locate(scope.unit.source, quote)):
            return None
        texts = scope.unit.source.texts
        return self._fairest(
            found.words, chain([texts.get(found.ref or 0, "")], texts.values())
        ) or Said(found.words, found.is_checked)

    def pictured(self, quote: str) -> Said | None:
        """Among what workers quoted from pictures."""
        wanted = Wanted(quote)
        found = ((wanted.excerpt(each.words), each) for each in self._without_records)
        return next((Said(words, each.is_checked) for words, each in found if words), None)

    def example(self, quote: str, theme: Tally | None) -> Said | None:
        """A definition's example. One that is not found only loses its marks, so the search is brief."""
        is_said = theme and any(quote in text for text in self._texts_of(theme))
        return Said(quote) if is_said or self._is_a_known_name(quote) else None

    def _search_quote(self, quote: str) -> Said | None:
        store, quote = self._totals.store, as_stored(quote)
        said = self._fairest(quote, store.evidence_texts(quote)) or self._fairest(
            quote, store.evidence_texts()
        )
        return said or self.pictured(quote)

    @cached_property
    def _without_records(self) -> list[Found]:
        return [
            each.found for unit in self._totals.units for each in unit.citations if not each.record
        ]

    def _best_liked(self, theme: Tally) -> list[str]:
        return [record.text for record in self._totals.records(theme.selection, _MOST_EXAMPLES)]

    def _fairest(self, quote: str, texts: Iterator[str]) -> Said | None:
        wanted, first = Wanted(quote), None
        found = ((words, text) for text in texts if (words := wanted.excerpt(text)) is not None)
        for words, text in islice(found, _MOST_SENTENCES):
            sentence = sentence_around(words, text, self.mask) or Sentence("", words, "")
            if not sentence.may_be_turned(by_its_clause=is_short(words)):
                return Said(words if self.mask(text) == text else sentence.marked)
            first = first or Said(sentence.within(_INLINE_WIDTH).text)
        return first

    def _is_a_known_name(self, words: str) -> bool:
        """A theme's name, or the user's own words."""
        is_a_theme = self._figures.theme(words.strip(",.，。")) and not _counts(words)
        return bool(is_a_theme or any(map(Wanted(words).excerpt, self._users_texts)))

    def _known(self, quantity: Quantity, sentence: str, scope: Scope) -> Iterator[Known]:
        """A vague figure fits many themes, so it counts only for one that is named."""
        figures = self._figures
        if quantity.measure not in (*TALLIES, "", "points", "year"):
            return
        named = figures.named_in(f"{quantity.before} {quantity.after}") or figures.named_in(
            sentence
        )
        if scope.unit:
            yield figures.of_unit(scope.unit, named)
            return
        yield figures.of_sample()
        if scope.theme:
            yield figures.of_theme(scope.theme)
        for theme in named or (() if quantity.is_rough else scope.others):
            if theme is not scope.theme:
                yield figures.of_theme(theme)
        meant = {theme.name for theme in (scope.theme, *named) if theme}
        for each in figures.comparisons() if scope.is_conclusion else ():
            if each.theme in meant or not (meant or quantity.is_rough):
                yield each.known

    def numbered_names(self, scope: Scope) -> list[str]:
        """Such as the theme "Plan 2" or the segment "18-24", whose numbers are no quantities."""
        segments = (
            (each.segment for each in self._figures.comparisons()) if scope.is_conclusion else ()
        )
        return [
            *self._numbered_themes,
            *(name for name in segments if not name.isdecimal() and quantities_in(name)),
        ]

    @cached_property
    def _numbered_themes(self) -> list[str]:
        """The longest comes first."""
        names = (
            theme.name
            for theme in self._totals.themes
            if quantities_in(theme.name) and not _counts(theme.name)
        )
        return sorted(names, key=len, reverse=True)

    @cached_property
    def _users_texts(self) -> list[str]:
        task = self._task
        themes = (theme for theme in task.labels.themes() if theme.origin == USER)
        own = [
            text for theme in themes for text in (theme.name, theme.definition, theme.group_name)
        ]
        return [
            task.row.name,
            task.row.question or "",
            *(note.text for note in task.store.notes()),
            *own,
        ]

    @cached_property
    def _of_the_user(self) -> list[Quantity]:
        return [quantity for text in self._users_texts for quantity in quantities_in(text)]

    def _written(self, quantity: Quantity) -> Iterator[Quantity]:
        value = round(100 * quantity.value, 2) if quantity.measure == SHARE else quantity.value
        number = quantity.words[: quantity.end - quantity.start]
        for spelling in dict.fromkeys([quantity.words, number, *spellings(value)]):
            yield from self._in_material(spelling)

    def _search(self, spelling: str) -> list[Quantity]:
        texts = (text for _, _, text in self._task.material.search(spelling, None))
        return [quantity for text in islice(texts, _MOST_TEXTS) for quantity in quantities_in(text)]

    def _read_pack(self, unit: ReadUnit) -> list[Quantity]:
        """All that its worker was shown. A line's likes are figures, and its ref is none."""
        lines = self._task.material.page_texts(unit.id).split("\n")
        lines += [
            unit.source.picture_text(number) or ""
            for number in range(1, len(unit.source.pictures) + 1)
        ]
        texts = (
            line[match.end(1) :] if (match := _PACK_LINE.match(line)) else line for line in lines
        )
        return [quantity for text in texts for quantity in quantities_in(text.replace("|", "\n"))]


def _counts(name: str) -> bool:
    return not all(is_threshold(quantity, "") for quantity in quantities_in(name))


def _is_given(ours: Quantity, users: Quantity) -> bool:
    """The user's "sales fell 18%" does not make "18% complain" true."""
    counts_them = users.is_headcount or (users.measure in TALLIES and users.measure != SHARE)
    return is_same(ours, users) and (counts_them or not ours.is_headcount)
