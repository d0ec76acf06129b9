"""Find what the exports repeat, across the whole task, and give every other record an id of its own."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import combinations, groupby
from typing import Any, NamedTuple

from voc_hooks.material.ingest.identities import is_telling
from voc_hooks.material.items import ANYWHERE, IN_A_COPY, NEVER, identity_of
from voc_hooks.material.layout import File, Original, Repeats, Slices
from voc_hooks.store.material import MaterialStore

_ENOUGH_SHARED = 5  # Distinct texts. Two files may have fewer in common by chance.
_MOST_COPIES = 30  # Of one row. What more files than that have is a stock phrase.


class _Row(NamedTuple):
    item: int
    file: File
    scope: str  # Its unit, or "" where it has yet to be batched.
    certainty: int
    likes: int | None
    text: str


def find_repeats(
    store: MaterialStore, placed: Iterable[tuple[str, Slices]], seniority: Callable[[File], Any]
) -> Repeats:
    """`placed` gives each unit's slices. Of several copies, the one in the file of least `seniority` is kept."""
    alike = list(store.lookalikes())
    wanted = {row[1] for row in alike}
    places: dict[int, tuple[File, str]] = {}
    sizes: Counter[File] = Counter()
    for unit, slices in placed if alike else ():
        for (file, _), items in slices.items():
            sizes[file] += len(items.ids)
            places.update(dict.fromkeys(wanted.intersection(items.ids), (file, unit)))
    groups: dict[int, list[_Row]] = {}
    for identity, rows in groupby(alike, lambda row: row[0]):
        group = [
            _Row(
                item,
                places[item][0],
                places[item][1] if own_key is None else own_key,
                certainty,
                likes,
                text,
            )
            for _, item, certainty, likes, own_key, text in rows
            if item in places
        ]
        groups[identity] = sorted(group, key=lambda row: (seniority(row.file), row.file.path))
    copies, repeats = _Copies(groups.values(), sizes), Repeats()
    for identity, group in groups.items():
        _settle(identity, group, copies, repeats)
    return repeats


class _Copies:
    """Which files are so alike that a row in both, with nothing to tell who wrote it, is one record."""

    def __init__(self, groups: Iterable[list[_Row]], sizes: Counter[File]) -> None:
        self._sizes = sizes
        self._shared: dict[frozenset[File], Counter[str]] = defaultdict(Counter)
        for group in groups:
            for rows in _by_scope(group):
                if len(rows) <= _MOST_COPIES:
                    for one, other in combinations(rows, 2):
                        self._shared[frozenset((one.file, other.file))][one.text] += 1
        self._verdicts: dict[frozenset[File], tuple[bool, bool]] = {}

    def have_in_common(self, one: _Row, other: _Row) -> bool:
        if len(pair := frozenset((one.file, other.file))) == 1:
            return False
        if pair not in self._verdicts:
            shared = self._shared[pair]
            is_most = 2 * shared.total() > min(self._sizes[file] for file in pair)
            telling = sum(map(is_telling, shared))
            is_copy = is_most and (len(shared) >= _ENOUGH_SHARED or telling > 1)
            self._verdicts[pair] = is_copy, telling >= _ENOUGH_SHARED
        is_copy, overlap = self._verdicts[pair]
        return is_copy or (overlap and is_telling(one.text))


def _by_scope(group: list[_Row]) -> Iterable[list[_Row]]:
    scopes = defaultdict(list)
    for row in group:
        scopes["" if row.certainty == ANYWHERE else row.scope].append(row)
    return scopes.values()


def _settle(identity: int, group: list[_Row], copies: _Copies, repeats: Repeats) -> None:
    kept: dict[_Row, list[_Row]] = {}
    for rows in _by_scope(group):
        originals: list[_Row] = []
        for row in rows:
            candidates = originals[:_MOST_COPIES] if row.certainty != NEVER else []
            same = (
                each
                for each in candidates
                if row.certainty > IN_A_COPY or copies.have_in_common(each, row)
            )
            if original := next(same, None):
                kept[original].append(row)
                repeats.rows.add(row.item)
            else:
                originals.append(row)
                kept[row] = []
    # Where several records look alike, none keeps the plain id: it might be another's in a clone.
    in_scope = Counter(row.scope for row in kept)
    for row, again in kept.items():
        mark = f"{identity} {row.scope}" + (f" {row.file.path}" if in_scope[row.scope] > 1 else "")
        likes = max((each.likes for each in (row, *again) if each.likes is not None), default=None)
        repeats.originals[row.item] = Original(
            identity_of(mark) if len(kept) > 1 else identity, likes, bool(again)
        )
