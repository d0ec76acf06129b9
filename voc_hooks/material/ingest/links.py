"""What files tell of each other: a key that two tables share, and an interviewer who is in every conversation."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from voc_hooks.material.ingest.columns import Columns
from voc_hooks.material.ingest.names import plain_name, suggests
from voc_hooks.material.ingest.readings import Json
from voc_hooks.material.ingest.shapes import CHOICE, CODE, INSTANT, NUMBER, SHORT
from voc_hooks.store.material import AUTHOR

_SKETCH = 200  # Values of a column.
_MOST_TABLES = 200


@dataclass(frozen=True)
class _Candidate:
    path: str
    sheet: str | None
    name: str
    marks: frozenset[int]
    is_unique: bool
    is_serial: bool
    is_key: bool


def candidates(columns: Columns, sample: list[list[str]]) -> Iterator[Json]:
    """The columns that might be such a key, each with hashes of its values."""
    roles, key = columns.roles(), columns.at.get("key")
    for index, shape in enumerate(
        columns.shapes if columns.words and not columns.has_answers else ()
    ):
        is_named = suggests(columns.header[index], "identifier") and shape.kind in (
            NUMBER,
            SHORT,
            CHOICE,
        )
        is_free = (
            key is None
            and roles[index] in ("id", "private", "attribute")
            and index not in columns.shown
        )
        if index == key or (
            is_free and (is_named or shape.kind in (CODE, INSTANT)) and _may_be_key(columns, index)
        ):
            values = list(dict.fromkeys(row[index] for row in sample if row[index]))
            yield {
                "name": columns.name(index),
                "marks": sorted(zlib.crc32(value.encode("utf-8", "replace")) for value in values)[
                    :_SKETCH
                ],
                "is_unique": shape.distinct == shape.filled,
                "is_serial": shape.kind == NUMBER and shape.high < 10_000,
                "is_key": index == key,
            }


def inferences(facts: dict[str, Json]) -> list[Json]:
    """Entries for `Reading`, from the facts of each file by its path."""
    return [*_shared_keys(facts), *_hosts(facts)]


def _may_be_key(columns: Columns, index: int) -> bool:
    return not suggests(columns.header[index], "person") and columns.shapes[index].distinct > 1


def _shared_keys(facts: dict[str, Json]) -> Iterator[Json]:
    tables = [(path, table) for path, file in facts.items() for table in file.get("links", [])]
    found = [
        _Candidate(path, table["sheet"], **each | {"marks": frozenset(each["marks"])})
        for path, table in (tables if len(tables) <= _MOST_TABLES else ())
        for each in table["candidates"]
    ]
    with_records = {(path, table["sheet"]) for path, table in tables if table["hasRecords"]}
    linked: dict[tuple[str, str | None], Json] = {}
    for one in (each for each in found if each.is_unique):
        for many in (
            each for each in found if not each.is_unique and (each.path, each.sheet) in with_records
        ):
            if _are_one_key(one, many):
                if not one.is_key or (one.path, one.sheet) in with_records:
                    linked.setdefault((one.path, one.sheet), {"link": one.name, "hasNotes": True})
                if not many.is_key:
                    linked.setdefault(
                        (many.path, many.sheet), {"link": many.name, "hasNotes": False}
                    )
    for (path, sheet), link in linked.items():
        yield {"for": path, "sheet": sheet} | link


def _are_one_key(one: _Candidate, many: _Candidate) -> bool:
    """Any two lists of small numbers overlap, so those need names that agree."""
    names = plain_name(one.name), plain_name(many.name)
    if (one.path, one.sheet) == (many.path, many.sheet) or (
        one.is_serial and not names[1].endswith(names[0])
    ):
        return False
    if one.is_key and many.is_key and len(one.marks) < 2:
        return False
    is_cut = len(one.marks) == _SKETCH
    ceiling = max(one.marks) if is_cut else 1 << 32
    shared, comparable = len(one.marks & many.marks), sum(mark <= ceiling for mark in many.marks)
    return shared > 0 and (2 * shared >= comparable or (is_cut and shared > 2))


def _hosts(facts: dict[str, Json]) -> Iterator[Json]:
    """Someone who talks with other people in most of the files."""
    talks = {
        path: file["speakers"]
        for path, file in facts.items()
        if file.get("isTalk") and len(file.get("speakers", ())) > 1
    }
    companies: dict[str, set[frozenset[str]]] = defaultdict(set)
    files: Counter[str] = Counter()
    for speakers in talks.values():
        marks = {each["mark"] for each in speakers if each["isNamed"]}
        for mark in marks:
            companies[mark].add(frozenset(marks - {mark}))
            files[mark] += 1
    hosts = {
        mark
        for mark, others in companies.items()
        if len(others) > 1 and 2 * files[mark] > len(talks) and not frozenset.intersection(*others)
    }
    for path, speakers in talks.items():
        if own := sorted(hosts & {each["mark"] for each in speakers}):
            yield {"for": path, "likelyVoices": dict.fromkeys(own, AUTHOR)}
