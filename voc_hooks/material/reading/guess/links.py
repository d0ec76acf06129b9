"""Guess what files tell of each other: a key that two tables share, and a common interviewer."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.names import plain_name, suggests
from voc_hooks.material.reading.readings import Json
from voc_hooks.material.reading.shapes import CHOICE, CODE, INSTANT, NUMBER, SHORT
from voc_hooks.store.material import AUTHOR

# Of a column's values, only those with the lowest hashes are kept, and at most so many.
_KEPT_HASHES = 200
_SEVERAL = 3
_MOST_TABLES = 200
_HIGHEST_SERIAL = 10_000


@dataclass(frozen=True)
class _KeyColumn:
    """A column that might be a shared key."""

    table: tuple[str, str | None]  # Its file's path, and its sheet.
    has_records: bool
    name: str
    marks: frozenset[int]  # Hashes of its values.
    is_unique: bool
    is_serial: bool
    is_key: bool  # It is its table's key already.


def candidates(columns: Columns, sample: list[list[str]]) -> Iterator[Json]:
    """The columns that might be a shared key, each with hashes of its values."""
    if not columns.words or columns.has_answers:
        return
    key = columns.at.get("key")
    if key is None:
        roles = columns.roles()
        indexes = [index for index, role in enumerate(roles) if _may_be_key(columns, index, role)]
    else:
        indexes = [key]
    for index in indexes:
        shape = columns.shapes[index]
        values = {row[index] for row in sample if row[index]}
        marks = sorted(zlib.crc32(value.encode("utf-8", "replace")) for value in values)
        yield {
            "name": columns.name(index),
            "marks": marks[:_KEPT_HASHES],
            "is_unique": shape.distinct == shape.filled,
            "is_serial": shape.kind == NUMBER and shape.high < _HIGHEST_SERIAL,
            "is_key": index == key,
        }


def inferences(facts: dict[str, Json]) -> list[Json]:
    """Entries for `FileReading`, from the facts of each file by its path."""
    return [*_shared_keys(facts), *_hosts(facts)]


def _may_be_key(columns: Columns, index: int, role: str) -> bool:
    name = columns.header[index]
    shape = columns.shapes[index]
    if role not in ("id", "private", "attribute") or index in columns.shown:
        return False
    if shape.distinct < 2 or suggests(name, "person"):
        return False
    if shape.kind in (NUMBER, SHORT, CHOICE):
        return suggests(name, "identifier")
    return shape.kind in (CODE, INSTANT)


def _shared_keys(facts: dict[str, Json]) -> Iterator[Json]:
    """A column that is unique in one table and repeats in another links notes to comments."""
    found = _all_candidates(facts)
    of_notes = [each for each in found if each.is_unique]
    of_comments = [each for each in found if not each.is_unique and each.has_records]
    linked: dict[tuple[str, str | None], Json] = {}
    for unique in of_notes:
        for repeating in of_comments:
            if not _look_like_one_key(unique, repeating):
                continue
            if not unique.is_key or unique.has_records:
                linked.setdefault(unique.table, {"link": unique.name, "hasNotes": True})
            if not repeating.is_key:
                linked.setdefault(repeating.table, {"link": repeating.name, "hasNotes": False})
    for (path, sheet), link in linked.items():
        yield {"for": path, "sheet": sheet} | link


def _all_candidates(facts: dict[str, Json]) -> list[_KeyColumn]:
    tables = [(path, table) for path, file in facts.items() for table in file.get("links", [])]
    if len(tables) > _MOST_TABLES:
        return []
    found = []
    for path, table in tables:
        for column in table["candidates"]:
            fields = column | {"marks": frozenset(column["marks"])}
            found.append(_KeyColumn((path, table["sheet"]), table["hasRecords"], **fields))
    return found


def _look_like_one_key(unique: _KeyColumn, repeating: _KeyColumn) -> bool:
    """Whether the values of a repeating column, such as comments' note ids, are in a unique one."""
    if unique.table == repeating.table:
        return False
    # Any two lists of small numbers overlap, so those need names that agree.
    if unique.is_serial and not plain_name(repeating.name).endswith(plain_name(unique.name)):
        return False
    # Two tables that each have their key are grouped together already. A table of one row is no
    # evidence that it lists the notes.
    if unique.is_key and repeating.is_key and len(unique.marks) < 2:
        return False
    shared = len(unique.marks & repeating.marks)
    if shared == 0:
        return False
    if len(unique.marks) < _KEPT_HASHES:
        return shared >= len(repeating.marks) / 2
    # Only the lowest hashes were kept, so compare within that range. It may hold few of the
    # other's, but several equal hashes do not come about by chance.
    highest = max(unique.marks)
    comparable = sum(mark <= highest for mark in repeating.marks)
    return shared >= _SEVERAL or shared >= comparable / 2


def _hosts(facts: dict[str, Json]) -> Iterator[Json]:
    """Someone who talks with different people in most of the files is likely their interviewer."""
    talks = {
        path: file["speakers"]
        for path, file in facts.items()
        if file.get("isTalk") and not file["isPart"] and len(file.get("speakers", ())) > 1
    }
    companies: dict[str, set[frozenset[str]]] = defaultdict(set)
    files: Counter[str] = Counter()
    for speakers in talks.values():
        marks = {speaker["mark"] for speaker in speakers if speaker["isNamed"]}
        for mark in marks:
            companies[mark].add(frozenset(marks - {mark}))
            files[mark] += 1
    hosts = set()
    for mark, others in companies.items():
        meets_different_people = len(others) > 1 and not frozenset.intersection(*others)
        if meets_different_people and 2 * files[mark] > len(talks):
            hosts.add(mark)
    for path, speakers in talks.items():
        present = sorted(hosts & {speaker["mark"] for speaker in speakers})
        if present:
            yield {"for": path, "likelyVoices": dict.fromkeys(present, AUTHOR)}
