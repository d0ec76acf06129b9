"""Find what the exports repeat, across the whole task, and give every other record its own id."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Any, NamedTuple

from voc_hooks.material.digests import identity_of
from voc_hooks.material.layout import Original, PlacedFile, Repeats, Slices
from voc_hooks.material.reading.apply.identities import ANYWHERE, IN_A_COPY, NEVER, is_telling
from voc_hooks.record import Record
from voc_hooks.store.material import MaterialStore

_ENOUGH_SHARED = 5  # Distinct texts. Two files may have fewer in common by chance.
_MOST_COPIES = 30  # Of one row. What more files than that have is a stock phrase.


class _Lookalike(NamedTuple):
    """A record that has the same id as another."""

    item: int
    record: Record
    file: PlacedFile
    scope: str  # Its unit, or "" where it has yet to be batched.


class _Likeness(NamedTuple):
    """How much two files have in common."""

    is_copy: bool  # Most of the smaller one is in the other.
    overlaps: bool  # They share too many long texts for it to be chance.


def find_repeats(
    store: MaterialStore,
    placed: Iterable[tuple[str, Slices]],
    seniority: Callable[[PlacedFile], Any],
) -> Repeats:
    """Tell the repeats from the originals. `placed` gives each unit's slices.

    Of several copies, the one in the file of least `seniority` is the original.
    """
    repeats = Repeats()
    items = store.lookalikes()
    if not items:
        return repeats
    wanted = set(items)
    places: dict[int, tuple[PlacedFile, str]] = {}
    sizes: Counter[PlacedFile] = Counter()
    for unit_id, slices in placed:
        for (file, _), part in slices.items():
            sizes[file] += len(part.items)
            for item in wanted.intersection(part.items):
                places[item] = (file, unit_id)
    groups: dict[int, list[_Lookalike]] = defaultdict(list)
    for item, record in zip(items, store.items(items), strict=True):
        if item in places:
            file, unit_id = places[item]
            # The user's choice of a key column must not change what is a repeat.
            scope = unit_id if record.own_key is None else record.own_key
            groups[record.id].append(_Lookalike(item, record, file, scope))
    for group in groups.values():
        group.sort(key=lambda each: (seniority(each.file), each.file.path))
    copies = _Copies(groups.values(), sizes)
    for group in groups.values():
        _settle(group, copies, repeats)
    return repeats


class _Copies:
    """Knows which files are so alike that a row in both, by no known writer, is one record."""

    def __init__(self, groups: Iterable[list[_Lookalike]], sizes: Counter[PlacedFile]) -> None:
        self._sizes = sizes
        # The texts that each pair of files has in common.
        self._shared: dict[frozenset[PlacedFile], Counter[str]] = defaultdict(Counter)
        self._likeness: dict[frozenset[PlacedFile], _Likeness] = {}
        for group in groups:
            for rows in _by_scope(group):
                if len(rows) > _MOST_COPIES:
                    continue
                for one, other in combinations(rows, 2):
                    self._shared[frozenset((one.file, other.file))][one.record.text] += 1

    def are_one_record(self, one: _Lookalike, other: _Lookalike) -> bool:
        if one.file is other.file:
            return False
        pair = frozenset((one.file, other.file))
        if pair not in self._likeness:
            self._likeness[pair] = self._compare(pair)
        likeness = self._likeness[pair]
        return likeness.is_copy or (likeness.overlaps and is_telling(one.record.text))

    def _compare(self, pair: frozenset[PlacedFile]) -> _Likeness:
        shared = self._shared[pair]
        is_most = 2 * shared.total() > min(self._sizes[file] for file in pair)
        telling = sum(map(is_telling, shared))
        is_no_chance = len(shared) >= _ENOUGH_SHARED or telling > 1
        return _Likeness(is_copy=is_most and is_no_chance, overlaps=telling >= _ENOUGH_SHARED)


def _by_scope(group: list[_Lookalike]) -> Iterable[list[_Lookalike]]:
    """Split lookalikes into those that may be repeats of each other."""
    scopes = defaultdict(list)
    for row in group:
        scope = "" if row.record.certainty == ANYWHERE else row.scope
        scopes[scope].append(row)
    return scopes.values()


def _settle(group: list[_Lookalike], copies: _Copies, repeats: Repeats) -> None:
    """Add one group of lookalikes to `repeats`, each as an original or as a repeat."""
    originals: list[_Lookalike] = []
    repeats_of: dict[int, list[_Lookalike]] = defaultdict(list)
    for rows in _by_scope(group):
        kept: list[_Lookalike] = []
        for row in rows:
            original = _original_of(row, kept, copies)
            if original:
                repeats_of[original.item].append(row)
                repeats.rows.add(row.item)
            else:
                kept.append(row)
        originals += kept
    in_scope = Counter(row.scope for row in originals)
    for row in originals:
        record_id = row.record.id
        # Where several stay, none keeps the plain id, since it might be another's in a clone.
        if in_scope[row.scope] > 1:
            record_id = identity_of(f"{record_id} {row.scope} {row.file.path}")
        elif len(originals) > 1:
            record_id = identity_of(f"{record_id} {row.scope}")
        again = repeats_of[row.item]
        likes = [each.record.likes for each in (row, *again) if each.record.likes is not None]
        repeats.originals[row.item] = Original(record_id, max(likes, default=None), bool(again))


def _original_of(row: _Lookalike, kept: list[_Lookalike], copies: _Copies) -> _Lookalike | None:
    """The one of `kept` that this row repeats, if there is one."""
    if row.record.certainty == NEVER:
        return None
    for candidate in kept[:_MOST_COPIES]:
        if row.record.certainty != IN_A_COPY or copies.are_one_record(candidate, row):
            return candidate
    return None
