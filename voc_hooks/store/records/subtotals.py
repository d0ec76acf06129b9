"""Counts that can be added to each other, so that one pass over the records gives many figures."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple


class Count(NamedTuple):
    records: int = 0
    people: int = 0
    likes: int = 0


class Subtotal:
    """The count of some records. It keeps their regulars, who count once in any sum."""

    __slots__ = ("likes", "records", "regulars")

    def __init__(self, records: int = 0, likes: int = 0, regulars: Iterable[int] = ()) -> None:
        """`regulars` has the writer of each record that is by a regular."""
        self.records = records
        self.likes = likes
        self.regulars = array("q", regulars)

    def add(self, other: "Subtotal") -> None:
        """Add the count of other records, none of which is among these."""
        self.records += other.records
        self.likes += other.likes
        self.regulars += other.regulars

    def count(self) -> Count:
        other_people = self.records - len(self.regulars)
        return Count(self.records, len(set(self.regulars)) + other_people, self.likes)
