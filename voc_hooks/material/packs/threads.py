"""Fold a unit's records by their texts, and put replies under their parents."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from voc_hooks.material.kinds import AUTHORS_COMMENT, BODY, EMPTY, FACT, NOTE, RECORD, REPLY, TITLE
from voc_hooks.record import Record
from voc_hooks.store.refs import Ref

# A variant begins with one of these digits where the words are no customer's. Variants are
# stored with the refs, so their spelling must not change.
_VOICE_DIGITS = {TITLE: 1, BODY: 1, AUTHORS_COMMENT: 1, REPLY: 2}


@dataclass(slots=True, eq=False)
class SharedRef(Ref):
    """A ref with the records that share it. The first of them decides where it is shown."""

    records: list[Record] = field(default_factory=list)
    replies_to: "SharedRef | None" = None
    missing_replies: int = 0


class Threads:
    """A unit's records, sorted into its notes' figures, its rows of figures and its refs."""

    def __init__(
        self,
        records: Iterable[Record],
        note_authors: Collection[tuple[str, int]],
        question_ids: Mapping[str | None, int],
    ) -> None:
        """`note_authors` are needed where the user's grouping parts notes from their comments."""
        # The figures of each note by its own key. Under None is the note that the unit is.
        self.notes: dict[str | None, dict[str, Any]] = {}
        self.facts: list[Record] = []
        self.notes_repeated = 0
        self.comments = 0
        self._question_ids = question_ids
        self._authors: set[int] = set()
        self._note_texts: dict[tuple[str | None, str], Record] = {}
        self._others: list[Record] = []
        self._reply_counts: Counter[str | None] = Counter()
        for record in records:
            self._take(record)
        self._find_authors_comments(note_authors)
        self.refs = self._fold()

    @property
    def about(self) -> dict[str, Any]:
        """The figures of the note that the unit is."""
        return self.notes.get(None, {})

    def main_texts(self) -> list[Record]:
        """The longest text of each note. In material with no comments, it is the note's record."""
        longest = {}
        for record in sorted(self._note_texts.values(), key=lambda record: len(record.text)):
            longest[record.own_key] = record
        return list(longest.values())

    def _take(self, record: Record) -> None:
        kind = record.kind
        if kind == NOTE:
            self._take_note(record)
        elif kind == FACT:
            if record.text:
                self.facts.append(record)
        elif kind in (TITLE, BODY):
            # Each format spaces a note's text in its own way.
            unspaced = "".join(record.text.split())
            self._note_texts.setdefault((record.own_key, unspaced), record)
        else:
            if kind in (RECORD, EMPTY) or (kind == REPLY and record.export_id is not None):
                self.comments += 1
            if record.parent:
                self._reply_counts[record.parent] += 1
            if kind != EMPTY:
                self._others.append(record)

    def _take_note(self, note: Record) -> None:
        if note.own_key in self.notes:
            self.notes_repeated += 1
        # A later row is a later look at the same note.
        self.notes.setdefault(note.own_key, {}).update(json.loads(str(note.extra)))
        if note.person and note.own_key is None:
            self._authors.add(note.person)

    def _find_authors_comments(self, note_authors: Collection[tuple[str, int]]) -> None:
        for record in self._others:
            if record.kind != RECORD:
                continue
            note = record.own_key or record.key
            if record.person in self._authors or (note, record.person) in note_authors:
                record.kind = AUTHORS_COMMENT

    def _fold(self) -> list[SharedRef]:
        """One ref for each text and variant, in the order in which the pack shows them."""
        refs: dict[tuple[str, str], SharedRef] = {}
        parents: dict[str | None, SharedRef] = {}
        for record in (*self._note_texts.values(), *self._others):
            variant = self._variant(record)
            ref = refs.get((record.text, variant))
            if ref is None:
                ref = refs[record.text, variant] = SharedRef(record.text, variant)
            ref.records.append(record)
            if record.export_id in self._reply_counts:
                parents[record.export_id] = ref
            if record.replies:
                found = self._reply_counts[record.export_id]
                ref.missing_replies += max(0, record.replies - found)
        ordered = list(refs.values())
        # The answers to one question go together, so that the question is shown once.
        ordered.sort(key=lambda ref: self._question_ids.get(ref.records[0].question, 0))
        if parents:
            return list(_threaded(ordered, parents))
        return ordered

    def _variant(self, record: Record) -> str:
        voice = _VOICE_DIGITS.get(record.kind, 0)
        if not voice and record.rating is None and record.question is None:
            return ""
        return f"{voice} {record.rating} {self._question_ids.get(record.question)}"


def _threaded(refs: list[SharedRef], parents: dict[str | None, SharedRef]) -> Iterator[SharedRef]:
    """Each ref, followed by the replies to it. `parents` are by the export's id."""
    replies: dict[SharedRef, list[SharedRef]] = defaultdict(list)
    for ref in refs:
        ref.replies_to = parents.get(ref.records[0].parent)
        if ref.replies_to:
            replies[ref.replies_to].append(ref)
    shown: set[SharedRef] = set()
    # Folding can make two replies each other's parent, so replies are starting points too.
    for start in sorted(refs, key=lambda ref: ref.replies_to is not None):
        if start in shown:
            continue
        start.replies_to = None
        waiting = [start]
        while waiting:
            ref = waiting.pop()
            if ref not in shown:
                shown.add(ref)
                waiting += reversed(replies.get(ref, ()))
                yield ref
