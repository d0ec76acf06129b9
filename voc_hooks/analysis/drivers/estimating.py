"""Choose the terms that the responses can bear, fit them, and say what is short."""

from collections import defaultdict
from math import ceil

import numpy as np

from voc_hooks.analysis.drivers.observations import LabelsOfSet, Observations
from voc_hooks.analysis.drivers.rated import KnownSubjects, with_rated_subjects
from voc_hooks.analysis.drivers.regression import FitRows, Integers, fit
from voc_hooks.analysis.drivers.results import (
    LEAST_PEOPLE,
    LEAST_PEOPLE_OF_TERM,
    Driver,
    DriverFindings,
    DriverTerm,
    Shortage,
)
from voc_hooks.store.task_rows import RESERVED

_MOST_TERMS = 150
_RESPONSES_PER_TERM = 5
_LEAST_UNUSUAL = 10  # So many responses must differ from the commonest outcome.
_OF_OTHER_SUBJECTS = ""  # In place of a theme. Such terms are held equal, and not reported.


def estimate(
    observed: Observations,
    labels_of: LabelsOfSet,
    subjects: KnownSubjects | None = None,
    *,
    is_rating: bool = False,
) -> DriverFindings:
    """Find the drivers of some responses, or else why there are too few."""
    if subjects:
        observed = with_rated_subjects(observed, labels_of, subjects)

    found = DriverFindings(
        int(observed.size.sum()), observed.people(slice(None)), observed.left_out
    )
    if subjects:
        by_rated = observed.responses_by_rated()
        found.unplaced = by_rated.pop("", 0)
        found.rated = [name for name, _ in by_rated.most_common()]
    if not found.responses:
        found.shortage = Shortage("people", LEAST_PEOPLE)
        return found
    found.mean = observed.mean()
    found.is_yes_or_no = bool(np.isin(observed.outcome, (0, 1)).all())
    if is_rating and observed.has_two_scales():
        found.shortage = Shortage("scales")
        return found

    found.has_subjects = subjects is not None
    terms = _Terms(observed, labels_of)
    common = terms.common(found.responses)
    found.shortage = _shortage(observed, found, terms, common)
    if found.shortage is None:
        _add_effects(found, observed, terms, common)
    return found


class _Terms:
    """The terms of every row. Rows with the same labels and rated subjects share a pattern."""

    def __init__(self, observed: Observations, labels_of: LabelsOfSet) -> None:
        rated = [source.rated for source in observed.sources]
        kinds = {subjects: number for number, subjects in enumerate(dict.fromkeys(rated))}
        kind_of_row = np.array([kinds[subjects] for subjects in rated])[observed.source]
        keys, self.pattern = np.unique(
            observed.coding * len(kinds) + kind_of_row, return_inverse=True
        )
        self.pattern_count = len(keys)

        self.patterns_of: dict[DriverTerm, list[int]] = defaultdict(list)
        subjects_of_kind = list(kinds)
        for pattern, key in enumerate(keys.tolist()):
            coding, kind = divmod(key, len(kinds))
            for term in _terms_of(observed.codings[coding], labels_of, subjects_of_kind[kind]):
                self.patterns_of[term].append(pattern)

        sizes = np.bincount(self.pattern, observed.size)
        self.themes = sorted(term for term in self.patterns_of if term.theme != _OF_OTHER_SUBJECTS)
        self.responses = {term: int(sizes[self.patterns_of[term]].sum()) for term in self.themes}
        self._observed = observed

    def common(self, responses: int) -> list[DriverTerm]:
        """List the terms that enough people have and enough lack, the commonest first."""
        most = min(_MOST_TERMS, responses // _RESPONSES_PER_TERM)
        common: list[DriverTerm] = []
        for term in sorted(self.themes, key=lambda term: -self.responses[term]):
            if len(common) == most or self.responses[term] < LEAST_PEOPLE_OF_TERM:
                break
            is_lacked = responses - self.responses[term] >= LEAST_PEOPLE_OF_TERM
            if is_lacked and self.people(term) >= LEAST_PEOPLE_OF_TERM:
                common.append(term)
        return common

    def people(self, term: DriverTerm) -> int:
        has_term = np.zeros(self.pattern_count, dtype=bool)
        has_term[self.patterns_of[term]] = True
        rows: Integers = np.flatnonzero(has_term[self.pattern])
        return self._observed.people(rows)


def _terms_of(
    sets: tuple[int, ...], labels_of: LabelsOfSet, rated: frozenset[str]
) -> set[DriverTerm]:
    terms = set()
    for number in sets:
        for label in labels_of(number):
            if label.theme in RESERVED:
                continue
            is_of_another = label.subject and label.subject not in rated
            theme = _OF_OTHER_SUBJECTS if is_of_another else label.theme
            terms.add(DriverTerm(theme, label.stance or "neutral"))
    return terms


def _shortage(
    observed: Observations, found: DriverFindings, terms: _Terms, common: list[DriverTerm]
) -> Shortage | None:
    """Say what there is too little of. Of several things, name the one that needs the most."""
    values = np.unique(observed.outcome, return_inverse=True)[1]
    unusual = found.responses - int(np.bincount(values, observed.size).max())
    shortages = []
    if found.people < LEAST_PEOPLE:
        shortages.append(_short_of("people", found, found.people, LEAST_PEOPLE))
    if unusual < _LEAST_UNUSUAL:
        shortages.append(_short_of("variation", found, unusual, _LEAST_UNUSUAL))
    if not common:
        # A term is as scarce as the smaller of its two sides: those with it, and those without.
        sides = [
            min(terms.people(term), found.responses - terms.responses[term])
            for term in terms.themes
        ]
        shortages.append(_short_of("terms", found, max(sides, default=0), LEAST_PEOPLE_OF_TERM))
    return max(shortages, key=lambda shortage: shortage.needed or 0, default=None)


def _short_of(reason: str, found: DriverFindings, have: int, need: int) -> Shortage:
    if not have:
        return Shortage(reason)
    return Shortage(reason, 10 * ceil(found.responses * need / have / 10))


def _add_effects(
    found: DriverFindings, observed: Observations, terms: _Terms, common: list[DriverTerm]
) -> None:
    # Terms that always go together are one column, since nothing tells their effects apart.
    together: dict[bytes, list[DriverTerm]] = defaultdict(list)
    for term in common:
        together[np.array(terms.patterns_of[term]).tobytes()].append(term)
    reported = list(together.values())

    # The rest are held equal too. Rare ones share a column for each stance.
    held_equal: dict[object, list[DriverTerm]] = defaultdict(list)
    for term in sorted(terms.patterns_of.keys() - set(common)):
        if term.theme == _OF_OTHER_SUBJECTS:
            found.has_other_subjects = True
            held_equal[term].append(term)
        elif found.responses - terms.responses[term] < LEAST_PEOPLE_OF_TERM:
            found.inseparable.append(term)
            held_equal[term].append(term)
        else:
            found.rare.append(term)
            held_equal[term.stance].append(term)

    columns = [*reported, *held_equal.values()]
    patterns = np.zeros((terms.pattern_count, len(columns)), dtype=bool, order="F")
    for column, its_terms in enumerate(columns):
        for term in its_terms:
            patterns[terms.patterns_of[term], column] = True
    groups = observed.baselines()
    fitted = fit(
        FitRows(patterns, terms.pattern, groups, observed.person, observed.size, observed.outcome)
    )

    found.baselines = int(groups.max()) + 1
    found.is_against_average = fitted.is_against_average
    for its_terms, effect in zip(reported, fitted.effects, strict=False):
        if effect is None:
            found.inseparable += its_terms
        else:
            responses = terms.responses[its_terms[0]]
            driver = Driver(tuple(its_terms), responses, effect.value, effect.low, effect.high)
            found.drivers.append(driver)
    found.drivers.sort(key=lambda driver: driver.effect * driver.responses)
