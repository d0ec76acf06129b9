"""Tell which subject a rating is of, since a complaint about a rival is none about the product."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from voc_hooks.analysis.drivers.observations import LabelsOfSet, Observations, ResponseSource
from voc_hooks.store.task_rows import RESERVED

# A source is of one subject if this share of its labels name that subject or none.
_MOSTLY = 2 / 3


class KnownSubjects(NamedTuple):
    own: frozenset[str]
    of_product: Callable[[str], str | None]  # Gives the subject that a product's name stands for.
    asked: frozenset[str] = frozenset()  # Those that a filter names.


class _SourceClues(NamedTuple):
    """What a source says of the subject that its responses rate."""

    in_its_row: frozenset[str]
    usual: frozenset[str]  # It is empty where the source has reviews of several subjects.
    goes_unnamed: bool  # Whether its writers mostly leave out the name of what they rate.


def with_rated_subjects(
    observed: Observations, labels_of: LabelsOfSet, known: KnownSubjects
) -> Observations:
    """Divide each source by what its responses rate, and keep those that a filter asks for."""
    named = observed.subjects_by_source(labels_of)
    clues = [_clues(source, named[number], known) for number, source in enumerate(observed.sources)]
    spoken_of = [_subjects_in(coding, labels_of) for coding in observed.codings]

    codings = len(observed.codings)
    pairs, pair_of_row = np.unique(observed.source * codings + observed.coding, return_inverse=True)
    numbers: dict[ResponseSource, int] = {}
    source_of_pair = []
    for pair in pairs.tolist():
        source, coding = divmod(pair, codings)
        rated = _rated(spoken_of[coding], clues[source])
        if known.asked:
            rated &= known.asked
        divided = observed.sources[source]._replace(rated=rated)
        source_of_pair.append(numbers.setdefault(divided, len(numbers)))

    source_of_row = np.array(source_of_pair, dtype=np.int64)[pair_of_row]
    observed = replace(observed, sources=list(numbers), source=source_of_row)
    if known.asked:
        return observed.only([number for each, number in numbers.items() if each.rated])
    return observed


def _rated(spoken_of: frozenset[str], clues: _SourceClues) -> frozenset[str]:
    """Give the subjects that one response rates. In `spoken_of`, "" is for labels with none."""
    if clues.in_its_row:
        return clues.in_its_row
    named = spoken_of - {""}
    if len(spoken_of) == 1 and named:
        return named
    if not named or named & clues.usual:
        return clues.usual
    # "It dies by noon, and my old Bolt never did" rates what it does not name.
    if "" in spoken_of and clues.goes_unnamed:
        return clues.usual
    # Of several subjects, nothing tells which is the rival, so none is left out.
    return named


def _clues(source: ResponseSource, named: Counter[str], known: KnownSubjects) -> _SourceClues:
    in_its_row = frozenset(filter(None, map(known.of_product, source.product_names)))
    commonest = max(named, key=lambda subject: named[subject], default="")
    if not commonest:
        return _SourceClues(in_its_row, known.own, goes_unnamed=True)
    usual = _with_its_kin(commonest, known.own)
    about_them = sum(named[subject] for subject in usual)
    if about_them + named[""] < _MOSTLY * named.total():
        usual = frozenset()
    return _SourceClues(in_its_row, usual, goes_unnamed=False)


def _subjects_in(coding: tuple[int, ...], labels_of: LabelsOfSet) -> frozenset[str]:
    labels = [label for number in coding for label in labels_of(number)]
    return frozenset(label.subject for label in labels if label.theme not in RESERVED)


def _with_its_kin(subject: str, own: frozenset[str]) -> frozenset[str]:
    """The client's own subjects are never each other's rivals."""
    return own if subject in own else frozenset([subject])
