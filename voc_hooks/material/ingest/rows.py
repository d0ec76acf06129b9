"""One row of a table, and the records that its cells make."""

from collections import Counter
from operator import itemgetter
from typing import Any, NamedTuple

from voc_hooks.material.ingest import dates, values
from voc_hooks.material.ingest.columns import Columns
from voc_hooks.material.ingest.identities import identify, is_telling
from voc_hooks.material.ingest.names import suggests
from voc_hooks.material.ingest.profiles import Profiles
from voc_hooks.material.ingest.shapes import FLAG, PROSE_BYTES, has_words, is_markup
from voc_hooks.material.ingest.speakers import Speakers
from voc_hooks.material.items import (
    IN_A_COPY,
    IN_ONE_UNIT,
    Item,
    former_marks,
    is_rounded,
    nameless,
    person_of,
)
from voc_hooks.material.kinds import EMPTY, RECORD, REPLY
from voc_hooks.store.material import AUTHOR

LONGEST_MARK = 40  # Characters. A longer cell is words, whatever the rest of its column holds.
_NO_PARENT = ("", "0", "-1")
_PICTURE = '{"picture": true}'


class Known(NamedTuple):
    """A row's cells by their meanings."""

    key: str
    other_key: str
    record: str
    id: str
    serial: str
    parent: str
    person: str
    name: str
    side: str
    text: str
    title: str
    body: str
    likes: str
    note_likes: str
    collects: str
    declared: str
    replies: str
    date: str
    keyword: str
    tags: str
    picture: str
    rating: str


class Frame:
    """What the rows of one table have in common."""

    def __init__(
        self, sheet: str | None, columns: Columns, profiles: Profiles, speakers: Speakers
    ) -> None:
        self.sheet, self.columns, self.profiles, self.speakers = sheet, columns, profiles, speakers
        at = columns.at
        self.pick = itemgetter(*(at.get(meaning, -1) for meaning in Known._fields))
        self.kept = columns.kept
        self.is_chat = "side" in at or any(
            suggests(columns.header[at[meaning]], "speaker")
            for meaning in ("person", "name")
            if meaning in at
        )
        self.is_plain = "text" in at and not at.keys() & {"title", "body"}
        attributes = (*columns.shown, *columns.unshown)
        shapes = columns.shapes
        short = [
            index
            for index in attributes
            if shapes[index].is_wordy and shapes[index].size < PROSE_BYTES
        ]
        # The columns that may hold words further down, each with the longest cell that is none.
        self.mark_lengths = [
            *((index, LONGEST_MARK) for index in short),
            *((index, 0) for index in columns.unseen),
        ]
        self.has_hosts = self.is_chat or columns.is_hosts or speakers.are_corrected
        self.questions = {
            index: profiles.name_id(columns.name(index))
            for index in columns.words
            if columns.has_answers
        }
        self.notes: set[tuple[str | None, str, str]] = (
            set()
        )  # A table of comments may repeat its note on every row.
        self.respondents: Counter[int] = Counter()
        self.last_parent: Item | None = None


class Row:
    __slots__ = ("cells", "frame", "group", "key", "known", "number", "outer_record")

    def __init__(self, frame: Frame, number: int, cells: list[str]) -> None:
        self.frame, self.number, self.cells = (
            frame,
            number,
            [*cells, ""],
        )  # The last is for a meaning that it lacks.
        self.known = tuple.__new__(Known, frame.pick(self.cells))
        self.group: str | None = None  # Its cell in the column that the user groups by.
        self.key: str | None = None
        self.outer_record: str | None = None  # Of the row that it is nested in.

    def item(self, kind: str, words: str, **fields: Any) -> Item:
        text = nameless(words)
        return Item(
            self.frame.sheet,
            self.number,
            kind,
            self.key,
            text,
            formerly=former_marks(text, words),
            **fields,
        )

    def record(self, *, with_own_words: bool) -> Item:
        """`with_own_words` takes the title and the body too, where they are no note's."""
        frame, known = self.frame, self.known
        columns = frame.columns
        words = self.words(columns.prose, with_own_words=with_own_words)
        text, person = nameless(words), person_of(known.person, known.name)
        record, rating = (
            known.record or known.id or None,
            values.rating(known.rating) if known.rating else None,
        )
        parent = (
            known.parent
            if known.parent not in _NO_PARENT and known.parent != record
            else self.outer_record
        )
        if record and is_rounded(record):
            record = parent = None
        date = dates.date(known.date, columns.month_first) if known.date else None
        if record:
            rest = "" if self.key else f"{person} {date}"
        else:
            rest = "" if person else "|".join([self.cells[index] for index in frame.kept])
        identity, certainty = identify(text, record, person, known.date, rating, rest)
        if not record and (columns.has_nested or columns.replies or columns.beside):
            record = str(identity)  # For its replies to name.
        kind = (
            EMPTY
            if not (text or known.picture)
            else REPLY
            if frame.has_hosts and self.is_hosts()
            else RECORD
        )
        formerly = self.former_marks(text, words) if text != words or columns.formerly else None
        return Item._make((
            frame.sheet, self.number, kind, self.key, text, record, parent, person, values.count(known.likes),
            values.count(known.replies), date, _PICTURE if known.picture else None, rating, None,
            frame.profiles.of(self.cells), None, identity, certainty, formerly,
            dates.time_of_day(known.date) if frame.is_chat else None,
        ))  # fmt: skip

    def date(self) -> str | None:
        return (
            dates.date(self.known.date, self.frame.columns.month_first) if self.known.date else None
        )

    def comment(self, cells: dict[str, str], rest: str) -> Item:
        """One of several in the row. Exporters list a note's best comments again among its others."""
        person, when = (
            person_of(cells.get("person", ""), cells.get("name", "")),
            cells.get("date", ""),
        )
        identity, certainty = identify(cells["text"], person=person, when=when, rest=rest)
        if certainty == IN_A_COPY and is_telling(cells["text"]):
            certainty = IN_ONE_UNIT
        is_hosts = (
            self.frame.speakers.given(cells.get("person", ""), cells.get("name", "")) == AUTHOR
        )
        return self.item(
            REPLY if is_hosts else RECORD,
            cells["text"],
            person=person,
            likes=values.count(cells.get("likes", "")),
            date=dates.date(when, self.frame.columns.month_first),
            identity=identity,
            certainty=certainty,
        )

    def words(self, prose: list[int], *, with_own_words: bool) -> str:
        known, columns = self.known, self.frame.columns
        strays = self.stray_words()
        if self.frame.is_plain and not (prose or strays):
            return "" if is_markup(known.text) else known.text
        parts = [known.title, known.body, known.text] if with_own_words else [known.text]
        if len(prose) == 1 and "text" not in columns.at and "body" not in columns.at:
            parts.append(self.cells[prose[0]])
        else:
            parts += self.labelled(prose)
        return "\n".join(
            [part for part in (*parts, *self.labelled(strays)) if part and not is_markup(part)]
        )

    def former_marks(self, text: str, words: str) -> str | None:
        others = (self.words(prose, with_own_words=True) for prose in self.frame.columns.formerly)
        return former_marks(text, words, *others)

    def stray_words(self) -> list[int]:
        cells = self.cells
        return [
            index
            for index, most in self.frame.mark_lengths
            if len(cells[index]) > most and has_words(cells[index])
        ]

    def labelled(self, indexes: list[int]) -> list[str]:
        header, cells = self.frame.columns.header, self.cells
        return [
            f"{header[index]}: {cells[index]}" if header[index] else cells[index]
            for index in indexes
            if cells[index]
        ]

    def is_hosts(self) -> bool:
        frame, known = self.frame, self.known
        if given := frame.speakers.given(known.name, known.person):
            return given == AUTHOR
        if frame.columns.is_hosts or not frame.is_chat:
            return frame.columns.is_hosts
        if not known.side:
            return frame.speakers.named(known.name or known.person).voice == AUTHOR
        index = frame.columns.at["side"]
        if frame.columns.shapes[index].kind != FLAG:
            return frame.speakers.named(known.side, is_side=True).voice == AUTHOR
        name = frame.columns.name(index)
        is_host = (known.side.lower() in ("1", "true")) != suggests(name, "customers_side")
        return (
            frame.speakers.named(f"{name} {known.side}", is_host=is_host, is_side=True).voice
            == AUTHOR
        )
