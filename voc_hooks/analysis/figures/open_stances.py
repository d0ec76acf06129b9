"""What to make of checked rows that give a theme and leave its stance empty.

Such a row shows that the theme is there, so dropping it would make the theme seem rarer. Its
stance is taken to fall as it does in the like rows whose stance the person did judge.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_SEED = 2
_JEFFREYS = 0.5

Numbers = NDArray[np.float64]


class Likeness(NamedTuple):
    """What like rows have in common. The kinds are those of the module `posterior`."""

    by_model: int
    has_model_stance: bool  # It has none where the model missed the theme.
    kinds: tuple[int, ...]  # Those that the row could be of, by its stance.


@dataclass
class OpenStances:
    """The checked rows whose kind depends on their stance. Each table is of the open ones."""

    open: Counter[Likeness] = field(default_factory=Counter)
    judged: dict[Likeness, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))

    @property
    def judged_rows(self) -> int:
        return sum(by_kind.total() for by_kind in self.judged.values())

    def expected(self, kinds: int) -> Numbers:
        """Share the open rows out in a table of the model's kind by the true kind."""
        table = np.zeros((kinds, kinds))
        for like, rows in self.open.items():
            weights = self._judged_like(like) + _JEFFREYS * self._first_guess(like)
            table[like.by_model, like.kinds] += rows * weights / weights.sum()
        return table

    def drawn(self, draws: int) -> Numbers:
        """Draw many such tables, which differ the more as fewer stances were judged."""
        random = np.random.RandomState(_SEED)
        tables = np.zeros((draws, 3, 3))
        for like, rows in sorted(self.open.items()):
            chances = random.dirichlet(self._judged_like(like) + _JEFFREYS, draws)
            ends = chances.cumsum(axis=1)[:, np.newaxis, :-1]
            places = (random.random_sample((draws, rows, 1)) > ends).sum(axis=2)
            for place, kind in enumerate(like.kinds):
                tables[:, like.by_model, kind] += (places == place).sum(axis=1)
        return tables

    def _judged_like(self, like: Likeness) -> Numbers:
        by_kind = self.judged.get(like, Counter())
        return np.array([by_kind[kind] for kind in like.kinds], dtype=float)

    def _first_guess(self, like: Likeness) -> Numbers:
        """The chance of each kind before any like row is seen: the model's, or else the usual."""
        if like.has_model_stance and like.by_model in like.kinds:
            return np.array([kind == like.by_model for kind in like.kinds], dtype=float)
        of_all = sum(self.judged.values(), Counter[int]())
        weights = np.array([of_all[kind] + _JEFFREYS for kind in like.kinds])
        chances: Numbers = weights / weights.sum()
        return chances
