"""Fold a unit's items into entries: one for each distinct text, with replies under their parents."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from voc_hooks.material.items import Item
from voc_hooks.material.kinds import BODY, EMPTY, FACT, NOTE, RECORD, REPLY, TITLE
from voc_hooks.material.layout import File

Placed = tuple[File, Item]


@dataclass(slots=True, eq=False)
class Entry:
    """The records that may be labelled as one. The first of them decides where it is shown."""

    file: File
    item: Item
    variant: str  # What sets it apart from other entries with its text: the voice, the rating or the question.
    parent: "Entry | None" = None
    records: list[Placed] = field(default_factory=list)
    missing_replies: int = 0
    ref: int = 0

    @property
    def likes(self) -> int:
        return sum(item.likes or 0 for _, item in self.records)


class Threads:
    def __init__(
        self, placed: Iterable[Placed], note_authors: Collection[tuple[str, int]] = ()
    ) -> None:
        """`note_authors` are needed where the user's grouping parts notes from their comments."""
        self.notes: dict[str | None, dict[str, Any]] = {}  # Under None, the note that the unit is.
        self.facts: list[Placed] = []
        self.notes_repeated = 0
        self.comments = 0
        self._note_authors = note_authors
        self._authors: set[int] = set()
        self._own: dict[tuple[str | None, str], Placed] = {}
        self._others: list[Placed] = []
        self._replies: Counter[str | None] = Counter()
        for file, item in placed:
            self._take(file, item)
        self.entries = self._fold()

    @property
    def about(self) -> dict[str, Any]:
        return self.notes.get(None, {})

    def is_authors(self, item: Item) -> bool:
        if item.kind != RECORD or item.person is None:
            return False
        return (
            item.person in self._authors
            or (item.own_key or item.key, item.person) in self._note_authors
        )

    def main_texts(self) -> list[Item]:
        """The longest of each note. In material with no comments, it is the note's record."""
        by_length = sorted(
            (item for _, item in self._own.values()), key=lambda item: len(item.text)
        )
        return list({item.own_key: item for item in by_length}.values())

    def _take(self, file: File, item: Item) -> None:
        if item.kind == NOTE:
            self.notes_repeated += item.own_key in self.notes
            # A later row is a later look at the same note.
            self.notes.setdefault(item.own_key, {}).update(json.loads(str(item.extra)))
            if item.person and item.own_key is None:
                self._authors.add(item.person)
        elif item.kind == FACT:
            if item.text:
                self.facts.append((file, item))
        elif item.kind in (TITLE, BODY):  # Each format spaces it in its own way.
            self._own.setdefault((item.own_key, "".join(item.text.split())), (file, item))
        else:
            self.comments += item.kind in (RECORD, EMPTY) or (
                item.kind == REPLY and item.record is not None
            )
            if item.parent:
                self._replies[item.parent] += 1
            if item.kind != EMPTY:
                self._others.append((file, item))

    def _fold(self) -> list[Entry]:
        entries: dict[tuple[str, str], Entry] = {}
        of_record: dict[str, Entry] = {}
        for file, item in (*self._own.values(), *self._others):
            key = item.text, self._variant(item)
            entry = entries.get(key) or entries.setdefault(key, Entry(file, item, key[1]))
            entry.records.append((file, item))
            if item.record in self._replies:
                of_record[str(item.record)] = entry
            if item.replies:
                entry.missing_replies += max(0, item.replies - self._replies[item.record])
        ordered = sorted(
            entries.values(), key=lambda entry: entry.item.question or 0
        )  # So that each question is given once.
        return list(_threaded(ordered, of_record)) if of_record else ordered

    def _variant(self, item: Item) -> str:
        is_authors = item.kind in (TITLE, BODY, REPLY) or self.is_authors(item)
        if not is_authors and item.rating is None and item.question is None:
            return ""
        return f"{2 if item.kind == REPLY else is_authors:d} {item.rating} {item.question}"


def _threaded(entries: list[Entry], of_record: dict[str, Entry]) -> Iterator[Entry]:
    replies: dict[Entry, list[Entry]] = defaultdict(list)
    for entry in entries:
        if parent := of_record.get(entry.item.parent or ""):
            entry.parent = parent
            replies[parent].append(entry)
    shown: set[Entry] = set()
    # Replies come second as starting points, for those that folding has made each other's parents.
    for start in sorted(entries, key=lambda entry: entry.parent is not None):
        if start not in shown:
            start.parent = None
        waiting = [start]
        while waiting:
            if (entry := waiting.pop()) not in shown:
                shown.add(entry)
                waiting += reversed(replies.get(entry, ()))
                yield entry
