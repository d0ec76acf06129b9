"""Find the reviews that were edited between two exports. The later version is the record."""

from collections.abc import Iterable

from voc_hooks.material.grouping.copies import Candidate, Copies, by_file
from voc_hooks.material.kinds import REPLY
from voc_hooks.material.reading.apply.identities import AS_TOLD

# What one file says in a slot: the records of one row, and of any repeats of that row.
Version = list[Candidate]


def find_edits(slots: Iterable[list[Candidate]], copies: Copies) -> dict[int, int]:
    """The item of each outdated record, with the item that takes its place.

    Each of `slots` has the records that share one.
    """
    changed = [versions for versions in map(_versions, slots) if versions]
    if not changed:
        return {}
    files = copies.in_order({version[0].file for versions in changed for version in versions})
    ranks = {file: rank for rank, file in enumerate(files)}
    outdated = {}
    for versions in changed:
        versions.sort(key=lambda version: (version[0].record.date or "", ranks[version[0].file]))
        latest = versions.pop()
        successors = {row.record.question: row.item for row in reversed(latest)}
        for version in versions:
            if _said(version) != _said(latest) and _is_edit(version[0], latest[0], copies):
                for row in version:
                    outdated[row.item] = successors.get(row.record.question, latest[0].item)
    return outdated


def _versions(slot: list[Candidate]) -> list[Version]:
    """The version that each file has, or none where they agree or cannot be told."""
    versions = list(by_file(slot).values())
    if len(set(map(_said, versions))) == 1:
        return []
    # Where one file has several, the slot is a thread's, or a person wrote twice on one day.
    if not all(map(_is_one_row, versions)):
        return []
    return versions


def _is_one_row(version: Version) -> bool:
    rows: dict[tuple[str | None, int], Version] = {}
    for row in version:
        rows.setdefault((row.record.sheet, row.record.number), []).append(row)
    writers = {row.record.writer for row in version}
    return len(writers) == 1 and len(set(map(_said, rows.values()))) == 1


def _said(version: Version) -> frozenset[object]:
    """What an edit may change. A reply that the company has added since is no edit."""
    records = [row.record for row in version if row.record.kind != REPLY]
    return frozenset((each.question, each.text, each.rating) for each in records)


def _is_edit(earlier: Candidate, later: Candidate, copies: Copies) -> bool:
    old = earlier.record
    new = later.record
    if new.certainty == AS_TOLD:
        return True
    if old.writer != new.writer:
        return False
    has_long_id = new.sign is None
    if has_long_id and new.writer:
        # App stores give a review the date of its last edit.
        return old.date == new.date or new.rating is not None
    return old.date == new.date and copies.are_exports_of_the_same(earlier.file, later.file)
