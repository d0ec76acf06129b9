"""Find the passage of a record that bears on a theme."""

import math
from collections import defaultdict
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.evidence.matching import Wanted
from voc_hooks.analysis.evidence.sentences import passages, width_of
from voc_hooks.analysis.evidence.typical import Typical, Usage, terms_of
from voc_hooks.analysis.mask import Mask
from voc_hooks.material.line_breaks import parted
from voc_hooks.store.label import themes_in
from voc_hooks.store.records import Record, RecordStore, Selection
from voc_hooks.store.task_rows import Theme
from voc_hooks.task.active import ActiveTask

_WIDTH = 40  # In Chinese characters. A record that is no wider is shown whole.
_LOOKED_AT = 300
_LOOKED_AT_IN_ALL = 1_000
_RUNNER_UP = 0.6  # A second passage is shown too if it scores this share of the first one's score.
_COMMON = 0.3  # A word that so many records have does not tell which passage is about a theme.

# A term weighs as many standard errors as the theme's records lead the others in using it.
_BEYOND_CHANCE = 3.0
_FEWEST = 4  # Among thousands of terms, some are in two or three of a theme's records by chance.
_IN_THE_DEFINITION = 5.0
_IN_THE_NAME = 8.0
_SURE = 5.0


class ThemePassage(NamedTuple):
    text: str  # It is masked, and on one line.
    strength: float  # Of its signs of the theme. A whole record and a quote leave no doubt.
    runner_up: str = ""  # Another passage of the record, which may be the one that matters.

    @property
    def is_sure(self) -> bool:
        return self.strength >= _SURE


class _Signs(NamedTuple):
    """The terms that point to a theme. Where a record has none, what is typical decides."""

    weights: dict[str, float]
    typical: Typical

    def strength(self, text: str) -> float:
        return sum(nlargest(2, (self.weights.get(term, 0) for term in terms_of(text))))

    def rank(self, text: str) -> tuple[float, float]:
        return self.strength(text), self.typical.score(text)


class Bearing:
    """Chooses passages for the themes of one task."""

    def __init__(self, task: ActiveTask, store: RecordStore, themes: Themes) -> None:
        self._task = task
        self._store = store
        self._themes = themes
        self._signs: dict[str, _Signs] = {}

    def passage(self, theme: Theme, record: int, text: str) -> ThemePassage:
        """A short record whole, else what the model quoted, else what is most typical."""
        text = Mask(()).text(text)
        if width_of(text) <= _WIDTH:
            return ThemePassage(_one_line(text), math.inf)
        candidates = [part for each in passages(text, _WIDTH) for part in _cut(each)]
        for quote in self._quotes[theme.name, record]:
            wanted = Wanted(quote)
            holders = [each for each in candidates if wanted.excerpt(each)]
            quoted = min(holders, key=len, default=wanted.excerpt(text))
            if quoted:
                return ThemePassage(_one_line(_cut(quoted)[0]), math.inf)
        return self._most_typical(theme, candidates or _cut(text))

    def _most_typical(self, theme: Theme, candidates: list[str]) -> ThemePassage:
        if theme.name not in self._signs:
            self._signs[theme.name] = self._signs_of(theme)
        signs = self._signs[theme.name]
        best, *rest = sorted(candidates, key=signs.rank, reverse=True)
        strength = signs.strength(best)
        for other in rest:
            # Neighbouring passages overlap by a clause, and would say the same twice.
            is_new = len(terms_of(other) & terms_of(best)) <= 2
            if is_new and signs.strength(other) >= max(_SURE, _RUNNER_UP * strength):
                return ThemePassage(_one_line(best), strength, _one_line(other))
        return ThemePassage(_one_line(best), strength)

    def _signs_of(self, theme: Theme) -> _Signs:
        selection = Selection().where("theme", theme.name)
        own = Usage({each.text for each in self._store.records(selection, limit=_LOOKED_AT)})
        others = [each for each in self._base if theme.name not in themes_in(each.labels)]
        rest = Usage({each.text for each in others})
        weights = {}
        for term, count in own.counts.items():
            lead = _lead(term, own, rest)
            if count >= _FEWEST and lead >= _BEYOND_CHANCE:
                weights[term] = min(lead, _IN_THE_DEFINITION)
        for term in self._own_words(theme):
            weights[term] = weights.get(term, 0) + _IN_THE_DEFINITION
        for term in terms_of(theme.name):
            weights[term] = weights.get(term, 0) + _IN_THE_NAME
        return _Signs(weights, Typical(theme.name, theme.definition, own, self._usage_of_all))

    def _own_words(self, theme: Theme) -> set[str]:
        """The terms of a theme's definition that no other theme has, and that are not common."""
        terms = set(terms_of(theme.definition))
        for other in self._themes.current():
            if other.name != theme.name:
                terms -= terms_of(f"{other.name} {other.definition}")
        usage = self._usage_of_all
        most = max(_FEWEST, _COMMON * usage.size)
        return {term for term in terms if usage.counts[term] <= most}

    @cached_property
    def _base(self) -> list[Record]:
        return list(self._store.records(Selection().base(), limit=_LOOKED_AT_IN_ALL))

    @cached_property
    def _usage_of_all(self) -> Usage:
        return Usage({record.text for record in self._base})

    @cached_property
    def _quotes(self) -> dict[tuple[str, int | None], list[str]]:
        """The model's quotes, by the current name of their theme and by their record."""
        quotes = defaultdict(list)
        for finding in self._task.labels.illustrated_findings():
            if finding.quote:
                theme = self._themes.current_name(finding.theme)
                quotes[theme, finding.record].append(finding.quote)
        return quotes


def _lead(term: str, own: Usage, rest: Usage) -> float:
    """By how many standard errors a term is commoner in a theme's records than in the rest."""
    if not rest.size:
        return 0.0
    pooled = (own.counts[term] + rest.counts[term] + 0.5) / (own.size + rest.size + 1)
    error = math.sqrt(pooled * (1 - pooled) * (1 / own.size + 1 / rest.size))
    return (own.counts[term] / own.size - rest.counts[term] / rest.size) / error


def _cut(passage: str) -> list[str]:
    """A passage, or overlapping pieces of one that runs on with too little punctuation."""
    width = width_of(passage)
    if width <= _WIDTH * 1.5:
        return [passage]
    length = len(passage) * _WIDTH // width
    step = length // 2
    return [passage[start : start + length] for start in range(0, len(passage) - step, step)]


def _one_line(text: str) -> str:
    # Some exports spell a line break out.
    return " ".join(parted(text.replace("\\n", "\n").strip()).split())
