"""How typical a text is of a theme, by the words that its records have and others lack."""

import math
import re
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from heapq import nlargest

_TERM = re.compile(r"\b([a-z]{3,6})|(?=([\u4e00-\u9fff]{2}))")
_STICKER = re.compile(r"\[[^\[\]]{1,10}\]")
_TERMS_SCORED = 3  # A text is judged by so many of its terms, so that length alone wins nothing.
_IN_THE_NAME = 1.0
_IN_THE_DEFINITION = 0.25


@lru_cache(maxsize=1_000)
def terms_of(text: str) -> frozenset[str]:
    """The stems of English words, and pairs of Chinese characters."""
    return frozenset(word or pair for word, pair in _TERM.findall(_STICKER.sub(" ", text).lower()))


class Usage:
    """The share of some texts that have each term."""

    def __init__(self, texts: Collection[str]) -> None:
        self.size = len(texts)
        self.counts = Counter(term for text in texts for term in terms_of(text))

    def share(self, term: str) -> float:
        """The share of the texts that have a term, smoothed so that it is never 0."""
        return (self.counts[term] + 0.5) / (self.size + 1)


class Typical:
    """Scores texts for one theme. `own` is of its records, and `whole` of all."""

    def __init__(self, name: str, definition: str, own: Usage, whole: Usage) -> None:
        self._weights: dict[str, float] = {}
        for term, count in own.counts.items():
            if count > 1:
                lift = math.log(own.share(term) / whole.share(term))
                self._weights[term] = own.share(term) * max(0.0, lift)
        heaviest = max(self._weights.values(), default=0) or 1
        self._favour(name, _IN_THE_NAME * heaviest, whole)
        self._favour(definition, _IN_THE_DEFINITION * heaviest, whole)

    def score(self, text: str) -> float:
        """Add up the weights of the text's heaviest terms. A higher score is more typical."""
        return sum(nlargest(_TERMS_SCORED, (self._weights.get(term, 0) for term in terms_of(text))))

    def _favour(self, words: str, weight: float, whole: Usage) -> None:
        """Add weight to the terms of these words, and less where every text has them."""
        for term in terms_of(words):
            rarity = 1 - whole.share(term)
            self._weights[term] = self._weights.get(term, 0) + weight * rarity
