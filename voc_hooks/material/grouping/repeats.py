"""Find what the exports repeat, across the whole task, and give every other record its own id.

Equal rows have the same sign (see `reading.apply.identities`). A row that has enough clues is one
record with its equals. One that has too few is so only where the rows around it are repeated too:
beside it in its own file, or throughout two files.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from voc_hooks.material.digests import identity_of
from voc_hooks.material.grouping.copies import Candidate, Copies, by_file
from voc_hooks.material.grouping.edits import find_edits
from voc_hooks.material.layout import Original, PlacedFile, Repeats, Slices
from voc_hooks.material.reading.apply.identities import (
    ANYWHERE,
    AS_TOLD,
    IN_A_COPY,
    IN_ONE_FILE,
    NEVER,
)
from voc_hooks.store.material import MaterialStore

_MOST_TRIED = 30  # Of the people who wrote the same words under one thread's id.


def find_repeats(
    store: MaterialStore,
    placed: Iterable[tuple[str, Slices]],
    seniority: Callable[[PlacedFile], Any],
) -> Repeats:
    """Tell the repeats from the originals. `placed` gives each unit's slices.

    Of several copies, the one in the file of least `seniority` is the original.
    """
    rows = _candidates(store, placed)
    rows.sort(key=lambda row: (seniority(row.file), row.file.path, row.item))
    groups = _grouped(rows, _sign)
    # The item of each repeat, with that of an earlier copy.
    earlier = _sure_repeats(_grouped(rows, lambda row: (row.file, row.record.sheet, _sign(row))))
    earlier |= _repeats_beside(earlier, rows)
    repeated = [row for row in rows if row.item in earlier]
    copies = Copies(store, _without(groups, earlier), repeated)
    with_slots = [row for row in rows if row.record.slot]
    edited = find_edits(_grouped(with_slots, lambda row: row.record.slot), copies)
    for group in _without(groups, earlier | edited):
        if group[0].record.certainty in (IN_A_COPY, IN_ONE_FILE):
            earlier |= _repeats_in_copies(group, copies)
        else:
            earlier |= _sure_repeats([group])
    return _settled(rows, earlier, edited)


def are_apart(one: Candidate, other: Candidate) -> bool:
    """Whether two rows are known to be of different people or days."""
    first = one.record
    second = other.record
    if first.date and second.date and first.date != second.date:
        return True
    if not first.writer or not second.writer or first.writer == second.writer:
        return False
    # One export may give a person's id, and another only their name.
    return _columns_of_people(one.file) == _columns_of_people(other.file)


def _columns_of_people(file: PlacedFile) -> set[str]:
    names = set()
    for table in file.tables:
        people = {column["name"] for column in table["roles"] if column["role"] == "person"}
        names |= people.difference(table["roundedColumns"])
    return names


def _candidates(store: MaterialStore, placed: Iterable[tuple[str, Slices]]) -> list[Candidate]:
    """The records that share an id, a sign or a slot with another."""
    wanted = store.lookalikes()
    if not wanted:
        return []
    places: dict[int, tuple[PlacedFile, str]] = {}
    for unit_id, slices in placed:
        for (file, _), part in slices.items():
            for item in wanted.intersection(part.items):
                places[item] = (file, unit_id)
    rows = []
    for item, record in zip(places, store.items(list(places)), strict=True):
        file, unit_id = places[item]
        # The user's choice of a key column must not change what is a repeat.
        scope = unit_id if record.own_key is None else record.own_key
        rows.append(Candidate(item, record, file, scope))
    return rows


def _sign(row: Candidate) -> Hashable:
    """What a row has in common with those that may be repeats of it."""
    record = row.record
    if record.certainty in (None, NEVER):
        return row.item
    scope = "" if record.certainty in (ANYWHERE, AS_TOLD) else row.scope
    return record.sign or record.id, scope


def _grouped(rows: list[Candidate], key: Callable[[Candidate], Hashable]) -> list[list[Candidate]]:
    """The groups of two or more rows that have the same key."""
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return [group for group in groups.values() if len(group) > 1]


def _without(groups: list[list[Candidate]], items: dict[int, int]) -> list[list[Candidate]]:
    remaining = ([row for row in group if row.item not in items] for group in groups)
    return [group for group in remaining if len(group) > 1]


def _sure_repeats(groups: Iterable[list[Candidate]]) -> dict[int, int]:
    """The repeats among equal rows that have enough clues, each with its earlier copy."""
    earlier = {}
    for group in groups:
        if group[0].record.certainty == IN_A_COPY:
            continue
        kept: list[Candidate] = []
        exact: dict[Hashable, Candidate] = {}
        for row in group:
            who = (row.record.writer, row.record.date)
            original = exact.get(who) or _original_among(kept[:_MOST_TRIED], row)
            exact[who] = original or row
            if original:
                earlier[row.item] = original.item
            else:
                kept.append(row)
    return earlier


def _original_among(kept: list[Candidate], row: Candidate) -> Candidate | None:
    for candidate in kept:
        if row.record.certainty == AS_TOLD or not are_apart(candidate, row):
            return candidate
    return None


def _repeats_beside(sure: dict[int, int], rows: list[Candidate]) -> dict[int, int]:
    """The rows with few clues in a page that was scraped again.

    Such a row stands beside a repeat just as its equal stands beside the original.
    """
    vague = {row.item: row for row in rows if row.record.certainty == IN_A_COPY}
    earlier: dict[int, int] = {}
    for repeat, original in sure.items():
        for step in (1, -1):
            item = repeat + step
            twin = original + step
            while item in vague and twin in vague and item not in earlier:
                if vague[item].file is not vague[twin].file:
                    break
                if _sign(vague[item]) != _sign(vague[twin]):
                    break
                earlier[item] = twin
                item += step
                twin += step
    return earlier


def _repeats_in_copies(group: list[Candidate], copies: Copies) -> dict[int, int]:
    """Pair equal rows with few clues between two exports: two 好评 in each are two records."""
    earlier: dict[int, int] = {}
    files = by_file(group)
    passed: dict[PlacedFile, int] = {}
    for file, rows in files.items():
        for other in sorted(copies.of(rows[0]) & passed.keys(), key=passed.__getitem__):
            for row, twin in zip(rows, files[other], strict=False):
                earlier.setdefault(row.item, twin.item)
        passed[file] = len(passed)
    return earlier


def _settled(rows: list[Candidate], earlier: dict[int, int], edited: dict[int, int]) -> Repeats:
    """Give each row that is left out its original, and each that stays its id and its likes."""
    repeats = Repeats(edited=set(edited))
    links = earlier | edited
    likes: dict[int, int] = {}
    for row in rows:
        original = row.item
        while original in links:
            original = links[original]
        if original != row.item:
            repeats.left_out[row.item] = original
        if row.record.likes is not None:
            likes[original] = max(row.record.likes, likes.get(original, 0))
    copied = set(repeats.left_out.values())
    kept = [row for row in rows if row.item not in links]
    ids = _distinct_ids(kept)
    for row in kept:
        is_copied = row.item in copied
        if is_copied or row.item in ids:
            record_id = ids.get(row.item, row.record.id)
            repeats.originals[row.item] = Original(record_id, likes.get(row.item), is_copied)
    return repeats


def _distinct_ids(kept: list[Candidate]) -> dict[int, int]:
    """A new id for each record that shares its own with another, by its item."""
    ids = {}
    # Where several stay, none keeps the plain id, since it might be another's in a clone.
    for group in _grouped(kept, lambda row: row.record.id):
        in_scope = Counter(row.scope for row in group)
        in_file = Counter((row.scope, row.file) for row in group)
        seen: Counter[str] = Counter()
        for row in group:
            record = row.record
            name = f"{record.id} {row.scope}"
            if in_scope[row.scope] > 1:
                name += f" {row.file.path}"
            if in_file[row.scope, row.file] > 1:
                name += f" {record.writer} {record.date} {record.sign}"
                seen[name] += 1
                name += f" {seen[name]}"
            ids[row.item] = identity_of(name)
    return ids
