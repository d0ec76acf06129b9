"""Gather the responses that can be fitted, in a few bytes each, and count those that cannot."""

import json
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from voc_hooks.analysis.drivers.outcomes import as_number
from voc_hooks.analysis.drivers.regression import Floats, Integers
from voc_hooks.analysis.drivers.results import LeftOut
from voc_hooks.store.label import Label
from voc_hooks.store.records import FIRST_IN_BASE, UNCODED
from voc_hooks.store.records.responses import Responses
from voc_hooks.store.task_rows import RESERVED

LabelsOfSet = Callable[[int], tuple[Label, ...]]

_LEAST_IN_GROUP = 5  # Smaller groups share one baseline.
# Files that explain more of the outcome's variance were sorted by it, as 好评.csv and 差评.csv are.
_SORTED_BY_OUTCOME = 0.5
_LEAST_TO_SHOW_A_SCALE = 30
_STARS = 5


class ResponseSource(NamedTuple):
    """Where a response is from, and what was rated."""

    path: str
    unit: str
    products: str
    rated: frozenset[str] = frozenset()  # Its subjects, in a task that has some.

    @property
    def product_names(self) -> list[str]:
        return [str(name) for name in json.loads(self.products) if name is not None]


@dataclass(frozen=True)
class Observations:
    """Each row stands for some responses that are alike. One person's rows follow each other."""

    codings: list[tuple[int, ...]]  # Each has the sets of labels of one response's records.
    sources: list[ResponseSource]
    coding: Integers  # This and the next four have a value for each row.
    source: Integers
    person: Integers
    size: Floats
    outcome: Floats
    left_out: LeftOut

    def only(self, sources: list[int]) -> "Observations":
        """Keep the responses of some sources."""
        is_kept = np.isin(self.source, sources)
        columns = (self.coding, self.source, self.person)
        coding, source, person = (column[is_kept] for column in columns)
        size = self.size[is_kept]
        outcome = self.outcome[is_kept]
        return Observations(
            self.codings, self.sources, coding, source, person, size, outcome, self.left_out
        )

    def people(self, rows: Integers | slice) -> int:
        """Count the people who wrote some rows."""
        is_first_of_person = np.diff(self.person[rows], prepend=-1) != 0
        return int(self.size[rows][is_first_of_person].sum())

    def mean(self) -> float:
        return float(np.average(self.outcome, weights=self.size))

    def baselines(self) -> Integers:
        """Give each row's group: its product, and its file and note unless those are sorted."""
        groups = self._groups(self.sources)
        by_product = self._groups([(source.products, source.rated) for source in self.sources])
        if self._variance_within(groups) < _SORTED_BY_OUTCOME * self._variance_within(by_product):
            return by_product
        return groups

    def has_two_scales(self) -> bool:
        """Whether one file rates up to five, and another higher."""
        files = self._numbered([source.path for source in self.sources])
        sizes = np.bincount(files, self.size)
        highest = np.zeros(len(sizes))
        np.maximum.at(highest, files, self.outcome)
        tops = highest[sizes >= _LEAST_TO_SHOW_A_SCALE]
        return bool((tops == _STARS).any() and (tops > _STARS + 2).any())

    def subjects_by_source(self, labels_of: LabelsOfSet) -> dict[int, Counter[str]]:
        """Count how often each subject is named in each source. "" is for labels with none."""
        named: dict[int, Counter[str]] = defaultdict(Counter)
        for source, coding, size in zip(self.source, self.coding, self.size, strict=True):
            for number in self.codings[coding]:
                for label in labels_of(number):
                    if label.theme not in RESERVED:
                        named[int(source)][label.subject] += int(size)
        return named

    def responses_by_rated(self) -> Counter[str]:
        """Count the responses that rate each subject. "" is for those that rate no known one."""
        sizes = np.bincount(self.source, self.size, minlength=len(self.sources))
        counts: Counter[str] = Counter()
        for source, size in zip(self.sources, sizes, strict=True):
            for subject in sorted(source.rated) or [""]:
                counts[subject] += int(size)
        return +counts

    def _numbered(self, keys: Iterable[object]) -> Integers:
        """Give each row the number of its source's key."""
        numbers: dict[object, int] = {}
        of_sources = [numbers.setdefault(key, len(numbers)) for key in keys]
        return np.array(of_sources, dtype=np.int64)[self.source]

    def _groups(self, keys: Iterable[object]) -> Integers:
        groups = self._numbered(keys)
        is_small = np.bincount(groups, self.size) < _LEAST_IN_GROUP
        groups[is_small[groups]] = -1
        return np.unique(groups, return_inverse=True)[1]

    def _variance_within(self, groups: Integers) -> float:
        means = np.bincount(groups, self.size * self.outcome) / np.bincount(groups, self.size)
        squares = self.size @ (self.outcome - means[groups]) ** 2
        return float(squares / max(self.size.sum() - len(means), 1))


def gather(responses: Iterable[Responses]) -> Observations:
    """Keep the responses that have the outcome, are wholly coded, and are not only noise."""
    codings: dict[tuple[int, ...], int] = {}
    sources: dict[tuple[str, str, str], int] = {}
    coding = array("q")
    source = array("q")
    person = array("q")
    size = array("d")
    outcome = array("d")
    left_out = LeftOut()
    people = 0
    last_regular = None
    for each in responses:
        sets = _sets(each.label_sets)
        value = as_number(each.outcome)
        if value is None:
            left_out.no_outcome += each.size
        elif UNCODED in sets:
            # What its uncoded answer speaks of would be put down to its other answers.
            left_out.uncoded += each.size
        elif sets[-1] < FIRST_IN_BASE:
            left_out.noise += each.size
        else:
            if each.regular is None or each.regular != last_regular:
                people += 1
            last_regular = each.regular
            coding.append(codings.setdefault(sets, len(codings)))
            source.append(sources.setdefault((each.path, each.unit, each.products), len(sources)))
            person.append(people)
            size.append(each.size)
            outcome.append(value)
    return Observations(
        codings=list(codings),
        sources=[ResponseSource(*each) for each in sources],
        coding=np.asarray(coding),
        source=np.asarray(source),
        person=np.asarray(person),
        size=np.asarray(size),
        outcome=np.asarray(outcome),
        left_out=left_out,
    )


@lru_cache(maxsize=4_096)
def _sets(listed: str) -> tuple[int, ...]:
    return tuple(sorted({int(number) for number in listed.split(",")}))
