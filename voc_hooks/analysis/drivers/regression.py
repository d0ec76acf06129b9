"""Least squares on terms that a response has or lacks, with a baseline for each group.

Ratings are bounded and skewed, and people write several. So an interval takes the larger of two
variances: the usual one, and a sandwich (HC3) that is summed by person. Its degrees of freedom
follow how many people an effect really rests on. benchmarks/drivers.py checks it by simulation.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

_ROWS_AT_ONCE = 4_096  # Only so many rows are ever spelt out with a number for each term.
_TINY = 1e-9
_LEAST_FREEDOM = 2


@dataclass(frozen=True)
class FitRows:
    """Each row stands for some responses that are alike. One person's rows follow each other."""

    patterns: NDArray[np.bool_]  # A row for each distinct set of terms, and a column for each term.
    pattern: Integers  # This and the rest have a value for each row.
    group: Integers  # The groups are numbered from 0, with no gaps.
    person: Integers  # Rows that stand for several people have a number of their own.
    size: Floats
    outcome: Floats

    def parts(self) -> Iterator[slice]:
        for start in range(0, len(self.size), _ROWS_AT_ONCE):
            yield slice(start, start + _ROWS_AT_ONCE)

    def terms(self, part: slice) -> Floats:
        return self.patterns[self.pattern[part]].astype(np.float64)


class Effect(NamedTuple):
    value: float
    low: float
    high: float
    robust_error: float
    usual_error: float


class Fit(NamedTuple):
    effects: list[Effect | None]  # None for a term that cannot be told from others, or its group.
    # Where every response has as many terms, none is without any. An effect is then the
    # distance from the average response.
    is_against_average: bool


class _Centred:
    """The rows less their groups' means, which is the same as a baseline for each group."""

    def __init__(self, design: FitRows) -> None:
        self._design = design
        self.group_sizes = np.bincount(design.group, design.size)
        sums = np.zeros((len(self.group_sizes), design.patterns.shape[1]))
        for term in range(sums.shape[1]):
            has_term = design.patterns[:, term][design.pattern]
            sums[:, term] = np.bincount(design.group, design.size * has_term)
        self.term_sizes = sums.sum(axis=0)
        self._means = sums / self.group_sizes[:, None]
        baselines = np.bincount(design.group, design.size * design.outcome) / self.group_sizes
        self.outcome = design.outcome - baselines[design.group]

    def terms(self, part: slice) -> Floats:
        terms = self._design.terms(part)
        terms -= self._means[self._design.group[part]]
        return terms


class _PersonSums:
    """Adds up rows by person, and then the squares of those sums."""

    def __init__(self, terms: int) -> None:
        self._squares = np.zeros(terms)
        # The last person of one part may go on in the next.
        self._last_person = -1
        self._last_sum = np.zeros(terms)

    def add(self, person: Integers, rows: Floats) -> None:
        people = np.concatenate([[self._last_person], person])
        starts = np.flatnonzero(np.diff(people, prepend=-2))
        sums = np.vstack([self._last_sum, rows])
        if len(starts) < len(people):
            sums = np.add.reduceat(sums, starts)
        self._squares += np.einsum("ij,ij->j", sums[:-1], sums[:-1])
        self._last_person = int(person[-1])
        self._last_sum = sums[-1]

    def squares(self) -> Floats:
        return self._squares + self._last_sum**2


def fit(design: FitRows) -> Fit:
    """Give each term's effect, with its 95% interval."""
    centred = _Centred(design)
    count = design.patterns.shape[1]
    products = np.zeros((count, count))
    with_outcome = np.zeros(count)
    for part in design.parts():
        terms = centred.terms(part)
        weighted = terms.T * design.size[part]
        products += weighted @ terms
        with_outcome += weighted @ centred.outcome[part]

    responses = design.size.sum()
    is_against_average = count > 1 and bool(np.abs(products.sum(axis=1)).max() < _TINY * responses)
    constrained = products
    if is_against_average:
        # This makes the effects, weighted by how often they occur, add up to nothing.
        constrained = products + np.outer(centred.term_sizes, centred.term_sizes) / responses

    strengths, directions = np.linalg.eigh(constrained)
    is_known = strengths > _TINY * responses
    inverse = (directions[:, is_known] / strengths[is_known]) @ directions[:, is_known].T
    is_inseparable = (directions[:, ~is_known] ** 2).sum(axis=1) > _TINY

    rank = int(is_known.sum()) - is_against_average
    freedom = responses - rank - len(centred.group_sizes)
    effects = _with_intervals(design, centred, inverse, inverse @ with_outcome, freedom)
    known = [None if is_inseparable[term] else effect for term, effect in enumerate(effects)]
    return Fit(known, is_against_average)


def _with_intervals(
    design: FitRows, centred: _Centred, inverse: Floats, values: Floats, freedom: float
) -> list[Effect]:
    errors = _PersonSums(len(values))
    weights = _PersonSums(len(values))
    all_weights = np.zeros(len(values))
    squared_residuals = 0.0
    for part in design.parts():
        terms = centred.terms(part)
        size = design.size[part]
        residual = centred.outcome[part] - terms @ values
        squared_residuals += float(size @ residual**2)

        influence = terms @ inverse  # How far each effect moves with this response's outcome.
        leverage = np.einsum("ij,ij->i", influence, terms)
        leverage += 1 / centred.group_sizes[design.group[part]]
        left_out = residual / np.maximum(1 - leverage, _TINY**0.5)
        # The root of its size makes a row's square count once for each of its people.
        root = np.sqrt(size)
        errors.add(design.person[part], influence * (left_out * root)[:, None])
        weight = influence**2
        weights.add(design.person[part], weight * root[:, None])
        all_weights += size @ weight

    robust = np.sqrt(errors.squares())
    usual = np.sqrt(all_weights * squared_residuals / max(freedom, 1))
    people = all_weights**2 / np.maximum(weights.squares(), np.finfo(float).tiny)
    effects = []
    for term, value in enumerate(values.tolist()):
        error = float(max(robust[term], usual[term]))
        margin = error * t_score(float(min(people[term] - 1, freedom)))
        low = value - margin
        high = value + margin
        effects.append(Effect(value, low, high, float(robust[term]), float(usual[term])))
    return effects


def t_score(freedom: float) -> float:
    """Give the 97.5th percentile of Student's t, by Fisher's expansion."""
    z = NormalDist().inv_cdf(0.975)
    corrections = [
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    ]
    freedom = max(freedom, _LEAST_FREEDOM)
    return z + sum(each / freedom**power for power, each in enumerate(corrections, 1))
