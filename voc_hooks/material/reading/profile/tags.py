"""Tags, by which a correction can name a value that a profile does not show."""

from collections import Counter
from statistics import median
from typing import Any

from voc_hooks.material.reading.apply.cell_rules import mark_of_value
from voc_hooks.material.reading.people import person_of

Json = dict[str, Any]

MOST_CATEGORIES = 5
_TAG_LENGTH = 4
_ROWS_A_CATEGORY = 3
_BUSY_ROWS = 4
_TIMES_THE_USUAL = 3
_MOST_BUSY = 2


def tag_of(mark: str) -> str:
    """It comes from the value, so it is the same in every file and after every correction."""
    return f"#{mark[:_TAG_LENGTH]}"


def mark_behind(tag: str, tables: list[Json]) -> str | None:
    """The mark of the value that has this tag in one of these tables."""
    for table in tables:
        for tally in table.get("tallies", ()):
            for tagged in tally.get("tagged", ()):
                if tag_of(tagged["mark"]) == tag:
                    return str(tagged["mark"])
    return None


def tagged(value: str, count: int, said: str) -> Json:
    """What is kept of a hidden value. `said` is the text of one of its rows."""
    return {"mark": mark_of_value(value), "count": count, "said": said}


def are_categories(counts: Counter[str]) -> bool:
    return 1 < len(counts) <= MOST_CATEGORIES and counts.total() >= _ROWS_A_CATEGORY * len(counts)


def busiest_people(counts: Counter[str]) -> list[tuple[str, int]]:
    """Those who have far more rows than is usual, as the company or a word for anonymous has."""
    people = Counter({name: count for name, count in counts.items() if person_of("", name)})
    if not people:
        return []
    least = max(_BUSY_ROWS, _TIMES_THE_USUAL * median(people.values()))
    return [(name, count) for name, count in people.most_common(_MOST_BUSY) if count >= least]
