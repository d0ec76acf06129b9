"""One row of a table, and the record that its cells make."""

from operator import itemgetter
from typing import NamedTuple

from voc_hooks.material.digests import identity_of
from voc_hooks.material.kinds import EMPTY, RECORD, REPLY
from voc_hooks.material.nameless import former_marks, nameless
from voc_hooks.material.reading import dates, values
from voc_hooks.material.reading.apply.attributes import AttributeSets
from voc_hooks.material.reading.apply.cell_rules import CellRules, RowVerdict
from voc_hooks.material.reading.apply.identities import (
    IN_A_COPY,
    IN_ONE_UNIT,
    LONG_ID,
    Clues,
    is_telling,
    name_by_content,
    name_by_export,
    sign_by_clues,
    sign_by_export,
)
from voc_hooks.material.reading.apply.lasting import lasting_columns, scrape_times
from voc_hooks.material.reading.apply.speakers import Speakers
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.names import is_question, suggests
from voc_hooks.material.reading.people import is_rounded, masked_writer, person_of
from voc_hooks.material.reading.readings import TableReading
from voc_hooks.material.reading.shapes import FLAG, is_markup
from voc_hooks.record import Record
from voc_hooks.store.material import AUTHOR, mark_of

_NO_PARENT = ("", "0", "-1")
_PICTURE = '{"picture": true}'


class NamedCells(NamedTuple):
    """A row's cells by their meanings. One that the table lacks is empty."""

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
        self,
        path: str,
        sheet: str | None,
        columns: Columns,
        attributes: AttributeSets,
        speakers: Speakers,
    ) -> None:
        self.path = path
        self.sheet = sheet
        self.columns = columns
        self.attributes = attributes
        self.speakers = speakers
        at = columns.at
        # Each row is given an empty last cell, which stands for every meaning that it lacks.
        self.pick = itemgetter(*(at.get(meaning, -1) for meaning in NamedCells._fields))
        self.kept = columns.kept
        self.lasting = lasting_columns(columns)
        self.is_scraped = bool(scrape_times(columns))
        self.names_of_words = "|".join(columns.name(index).lower() for index in columns.words)
        self.is_chat = _is_chat(columns)
        self.may_have_hosts = self.is_chat or columns.is_hosts or speakers.are_corrected
        self.may_have_replies = bool(columns.has_nested or columns.replies or columns.beside)
        # The question of each column of answers.
        self.questions: dict[int, str] = {}
        if columns.has_answers:
            for index in columns.words:
                self.questions[index] = columns.name(index)
                attributes.add_question(columns.name(index))
        self.is_questionnaire = any(map(is_question, self.questions.values()))
        # A table of comments may repeat its note on every row.
        self.notes_seen: set[tuple[str | None, str, str]] = set()
        self.last_parent: Record | None = None
        self.zone = dates.CHINA
        # These are set only where a reading says something of rows, or of what makes a repeat.
        self.rules: CellRules | None = None
        self.repeat: list[str] | None = None

    def follow(self, reading: TableReading, rules: CellRules) -> None:
        """Take what the table's reading says beyond the roles of its columns."""
        self.zone = reading.zone
        self.repeat = reading.repeat
        if rules.judges_rows:
            self.rules = rules
            self.may_have_hosts = True


class TableRow:
    """One row, read by the roles of its table's columns."""

    __slots__ = (
        "cells",
        "frame",
        "group",
        "key",
        "key_above",
        "named",
        "number",
        "outer_id",
        "outer_person",
        "verdict",
    )

    def __init__(self, frame: Frame, number: int, cells: list[str]) -> None:
        self.frame = frame
        self.number = number
        self.cells = [*cells, ""]
        self.named = NamedCells._make(frame.pick(self.cells))
        self.key: str | None = None
        self.key_above = ""  # The cell of the key that it goes on under, where it has none itself.
        self.group: str | None = None  # Its cell in the column that the user groups by.
        self.outer_id: str | None = None  # The export's id of the row that it is nested in.
        self.outer_person: int | None = None  # Whose that row is, where this is a part of it.
        self.verdict: RowVerdict | None = None

    def bare_record(self, kind: str, words: str) -> Record:
        """A record of this row that has only its words and its key."""
        text = nameless(words)
        record = Record(kind, text, self.frame.sheet, self.number, key=self.key)
        record.formerly = former_marks(text, words)
        return record

    def record(self, words: str) -> Record:
        """The row as one record with these words."""
        frame = self.frame
        named = self.named
        record = Record(RECORD, nameless(words), frame.sheet, self.number)
        if not (record.text or named.picture):
            record.kind = EMPTY
        elif frame.may_have_hosts and self._is_hosts():
            record.kind = REPLY
        record.key = self.key
        record.person = person_of(named.person, named.name)
        record.writer = record.person or masked_writer(named.person, named.name)
        record.date = self.date()
        record.likes = values.likes(named.likes)
        record.replies = values.count(named.replies)
        record.attributes = self.attribute_set()
        if named.rating:
            record.rating = values.rating(named.rating)
        if named.picture:
            record.extra = _PICTURE
        if frame.is_chat:
            record.time = dates.time_of_day(named.date)
        if record.text != words or frame.columns.former_prose is not None:
            record.formerly = self.former_marks(record.text, words)
        self._identify(record)
        record.person = record.person or self.outer_person
        return record

    def comment(self, cells: dict[str, str], rest: str, *, about: str) -> Record:
        """One of several comments in the row, from its cells by their meanings.

        `rest` is what else goes into its id, and `about` is what else its copies share.
        """
        user_id = cells.get("person", "")
        name = cells.get("name", "")
        when = cells.get("date", "")
        kind = REPLY if self.frame.speakers.given(user_id, name) == AUTHOR else RECORD
        # Its id is made from its words before they are masked.
        record = Record(kind, cells["text"], self.frame.sheet, self.number, key=self.key)
        record.person = person_of(user_id, name)
        record.likes = values.likes(cells.get("likes", ""))
        record.date = dates.date(when, self.frame.columns.month_first, self.frame.zone)
        record.writer = record.person or masked_writer(user_id, name)
        name_by_content(record, when, rest)
        sign_by_clues(record, Clues(record.text, when, about=about))
        # The row's other comments may have the same writer and date.
        record.slot = None
        # Exporters list a note's best comments again among its others.
        if record.certainty == IN_A_COPY and is_telling(record.text):
            record.certainty = IN_ONE_UNIT
        record.text = nameless(record.text)
        record.formerly = former_marks(record.text, cells["text"])
        return record

    def attribute_set(self) -> int | None:
        """The number of the row's set of attributes, of which its key is one."""
        cells = self.cells
        if self.key_above:
            cells = list(cells)
            cells[self.frame.columns.at["key"]] = self.key_above
        return self.frame.attributes.number_of(cells)

    def own_record(self, first: list[str]) -> Record:
        """The row as one record, of the `first` cells and the other columns of words.

        Stored tasks know it by a text that has those columns' names, so its id is made from that.
        """
        columns = self.frame.columns
        if len(first) == 1 and not columns.prose:
            # Nearly every row is so, and joining would take longer.
            return self.record("" if is_markup(first[0]) else first[0])
        with_names = self._joined(first, columns.prose)
        record = self.record(with_names)
        if not columns.prose or columns.has_answers or not record.text:
            return record
        lines = [cell for cell in first if not is_markup(cell)]
        lines += [self.cells[index] for index in columns.prose]
        words = "\n".join(filter(None, lines))
        if words != with_names:
            earlier = [mark_of(record.text), self.former_marks(record.text, with_names)]
            record.formerly = " ".join(filter(None, earlier))
            record.text = nameless(words)
        return record

    def stand_in(self) -> int:
        """A number for someone who is known only by their row. An equal row is someone else."""
        return identity_of(f"{self.frame.path} {self.frame.sheet} {self.number}")

    def date(self) -> str | None:
        if not self.named.date:
            return None
        return dates.date(self.named.date, self.frame.columns.month_first, self.frame.zone)

    def all_words(self) -> str:
        """Every word in the row, as format 1 joined them."""
        named = self.named
        return self._joined([named.title, named.body, named.text], self.frame.columns.prose)

    def former_marks(self, text: str, words: str) -> str | None:
        """The marks of the texts that format 1 made of these words, and of their whole row."""
        prose = self.frame.columns.former_prose
        if prose is None:
            return former_marks(text, words)
        whole_row = self._joined([self.named.title, self.named.body, self.named.text], prose)
        return former_marks(text, words, whole_row)

    def labelled(self, indexes: list[int]) -> list[str]:
        """The filled cells of these columns, each as `name: value`."""
        lines = []
        for index in indexes:
            name = self.frame.columns.header[index]
            cell = self.cells[index]
            if cell:
                lines.append(f"{name}: {cell}" if name else cell)
        return lines

    def _joined(self, first: list[str], prose: list[int]) -> str:
        """The `first` cells, then the other columns of words."""
        at = self.frame.columns.at
        if len(prose) == 1 and "text" not in at and "body" not in at:
            # The only column of words needs no name.
            parts = [*first, self.cells[prose[0]]]
        else:
            parts = first + self.labelled(prose)
        return "\n".join([part for part in parts if part and not is_markup(part)])

    def _identify(self, record: Record) -> None:
        """Set the record's id, the export's id for it, and that of its parent."""
        named = self.named
        export_id = named.record or named.id
        if named.parent not in _NO_PARENT and named.parent != export_id:
            record.parent = named.parent
        else:
            record.parent = self.outer_id
        if export_id and is_rounded(export_id):
            # Many rows share a rounded id, so it tells nothing.
            export_id = ""
            record.parent = None
        if export_id:
            record.export_id = export_id
            rest = "" if self.key else f"{record.person} {record.date}"
            name_by_export(record, export_id, rest)
        else:
            rest = "" if record.person else self._cells_in(self.frame.kept)
            name_by_content(record, named.date, rest)
        self._sign(record, export_id)
        if not export_id and self.frame.may_have_replies:
            # Its replies need something to name it by, which is the same in each copy of it.
            record.export_id = f"~{record.sign or record.id}"

    def _sign(self, record: Record, export_id: str) -> None:
        """Set what the record's copies and versions are known by."""
        frame = self.frame
        if len(export_id) >= LONG_ID:
            sign_by_export(record, export_id, frame.names_of_words)
            return
        about = "" if record.person else self._cells_in(frame.lasting)
        if frame.columns.has_answers and not record.writer:
            # Respondents who give the same answers differ in their numbers or their details.
            about += self._cells_in(frame.columns.private + frame.columns.of("serial"))
        clues = Clues(
            words=self._cells_in(frame.columns.words) if frame.questions else record.text,
            when=self.named.date,
            short_id=export_id,
            about=about,
            source=frame.names_of_words,
            is_scraped=frame.is_scraped,
        )
        sign_by_clues(record, clues)

    def _cells_in(self, indexes: list[int]) -> str:
        return "|".join([self.cells[index] for index in indexes])

    def _is_hosts(self) -> bool:
        """Whether the company or the interviewer wrote this row."""
        frame = self.frame
        named = self.named
        if self.verdict and self.verdict.is_reply is not None:
            return self.verdict.is_reply
        given = frame.speakers.given(named.name, named.person)
        if given:
            return given == AUTHOR
        if frame.columns.is_hosts:
            return True
        if not frame.is_chat:
            return False
        if named.side:
            return self._voice_of_side() == AUTHOR
        return frame.speakers.named(named.name or named.person).voice == AUTHOR

    def _voice_of_side(self) -> str:
        """The voice that a column such as `role` or `is_sender` gives."""
        columns = self.frame.columns
        speakers = self.frame.speakers
        index = columns.at["side"]
        side = self.named.side
        if columns.shapes[index].kind != FLAG:
            return speakers.named(side, is_side=True).voice
        name = columns.name(index)
        is_set = side.lower() in ("1", "true")
        is_host = is_set != suggests(name, "customers_side")
        return speakers.named(f"{name} {side}", is_host=is_host, is_side=True).voice


def _is_chat(columns: Columns) -> bool:
    """Whether each row is a turn in a conversation."""
    if "side" in columns.at:
        return True
    writers = [columns.at[meaning] for meaning in ("person", "name") if meaning in columns.at]
    return any(suggests(columns.header[index], "speaker") for index in writers)
