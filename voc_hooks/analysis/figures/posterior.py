"""What a share really is, given how the checked rows stand to the model's labels.

Each coded record is of one of three kinds: it is counted in the share, it is in the rest of the
share's base, or it is outside the base, as noise is. The checked rows tell what the records of each
labelled kind really are. That is "true among those labelled" and "true among those not", each with
a beta posterior, which the third kind makes a Dirichlet.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voc_hooks.analysis.figures.estimate import Estimate
from voc_hooks.analysis.figures.open_stances import OpenStances

COUNTED = 0
REST = 1
OUTSIDE = 2

_DRAWS = 2_000
_SEED = 1
_JEFFREYS = 0.5
_LEAVING_THE_BASE = 0.1  # This prior is light, since that error hardly moves a share.

Numbers = NDArray[np.float64]


def _by_kind() -> list[int]:
    return [0, 0, 0]


def _by_two_kinds() -> list[list[int]]:
    return [_by_kind(), _by_kind(), _by_kind()]


@dataclass
class Confusion:
    """Counts of records by kind. A table has the model's kind first, and then the person's."""

    unchecked: list[int] = field(default_factory=_by_kind)  # By the model's labels.
    known: list[int] = field(default_factory=_by_kind)  # By the person's, in checked rows.
    tested: list[list[int]] = field(default_factory=_by_two_kinds)  # The checked rows that count.
    # The unchecked records that a person has corrected. The errors are at least so many.
    mended: list[list[int]] = field(default_factory=_by_two_kinds)
    # A checked row whose stance was left open is in none of the counts above.
    stances: OpenStances = field(default_factory=OpenStances)

    @classmethod
    def of_kinds(cls, unchecked: list[int]) -> "Confusion":
        """Start one with any number of kinds. `true_share` takes only the usual three."""
        kinds = len(unchecked)
        tested = [[0] * kinds for _ in unchecked]
        mended = [[0] * kinds for _ in unchecked]
        return cls(unchecked, known=[0] * kinds, tested=tested, mended=mended)


class Expected(NamedTuple):
    moves: Numbers  # The unchecked records, by their labelled kind and then by their real one.
    totals: Numbers  # All the records, by their real kind.


def expected_records(confusion: Confusion) -> Expected:
    """Estimate how many records are really of each kind."""
    open_rows = confusion.stances.expected(len(confusion.unchecked))
    moves = _expected_moves(confusion, open_rows)
    return Expected(moves, _totals(confusion, moves, open_rows))


def true_share(confusion: Confusion) -> Estimate | None:
    """Estimate the share among the coded records. There is none where no base is left."""
    totals = expected_records(confusion).totals
    if not totals[COUNTED] + totals[REST]:
        return None
    share = float(totals[COUNTED] / (totals[COUNTED] + totals[REST]))
    open_rows = confusion.stances.drawn(_DRAWS)
    drawn = _totals(confusion, _drawn_moves(confusion, open_rows, share), open_rows)
    shares = drawn[:, COUNTED] / np.maximum(drawn[:, COUNTED] + drawn[:, REST], 1)
    low, high = np.quantile(shares, [0.025, 0.975])
    return Estimate(share, min(float(low), share), max(float(high), share))


def cancelling_errors(confusion: Confusion) -> float:
    """The share of the base that is wrongly counted, as far as missed records make up for it."""
    moves, totals = expected_records(confusion)
    errors = min(moves[COUNTED, REST], moves[REST, COUNTED])
    return float(errors / (totals[COUNTED] + totals[REST]))


def _expected_moves(confusion: Confusion, open_rows: Numbers) -> Numbers:
    """How many unchecked records of each labelled kind are really of each kind.

    Its prior is half a row in which the model is right. So only errors that were seen move the
    share, and a rare theme does not grow merely because few of its records were checked.
    """
    rows = np.array(confusion.tested) + open_rows + _JEFFREYS * np.eye(len(confusion.unchecked))
    rates = rows / rows.sum(axis=1, keepdims=True)
    moves: Numbers = rates * np.array(confusion.unchecked)[:, np.newaxis]
    return moves


def _drawn_moves(confusion: Confusion, open_rows: Numbers, share: float) -> Numbers:
    """Draw many such tables. Here the prior allows for errors that no checked row has shown."""
    # NumPy promises that this generator gives the same numbers in every version.
    random = np.random.RandomState(_SEED)
    part = min(max(share, 0.01), 0.99)
    priors = [
        [_JEFFREYS, _JEFFREYS, _LEAVING_THE_BASE],
        [_JEFFREYS, _JEFFREYS, _LEAVING_THE_BASE],
        [_JEFFREYS * part, _JEFFREYS * (1 - part), _JEFFREYS],
    ]
    moves = np.zeros((_DRAWS, 3, 3))
    for kind, size in enumerate(confusion.unchecked):
        weights = (np.add(confusion.tested[kind], priors[kind]) + open_rows[:, kind]).T
        counted = random.binomial(size, random.beta(weights[0], weights[1] + weights[2], _DRAWS))
        rest = random.binomial(size - counted, random.beta(weights[1], weights[2], _DRAWS))
        moves[:, kind] = np.stack([counted, rest, size - counted - rest], axis=1)
    return moves


def _totals(confusion: Confusion, moves: Numbers, open_rows: Numbers) -> Numbers:
    """How many records are really of each kind, by one table of moves or by each of many."""
    errors = np.maximum(moves, confusion.mended) * (1 - np.eye(len(confusion.unchecked)))
    left = np.maximum(np.array(confusion.unchecked) - errors.sum(axis=-1), 0)
    checked = np.array(confusion.known) + open_rows.sum(axis=-2)
    totals: Numbers = checked + left + errors.sum(axis=-2)
    return totals
