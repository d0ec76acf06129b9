"""One row of a table, and the record that its cells make."""

from voc_hooks.material.digests import identity_of
from voc_hooks.material.kinds import EMPTY, RECORD, REPLY
from voc_hooks.material.nameless import former_marks, nameless
from voc_hooks.material.reading import dates, values
from voc_hooks.material.reading.apply.cell_rules import RowVerdict
from voc_hooks.material.reading.apply.frame import Frame, NamedCells
from voc_hooks.material.reading.apply.identities import (
    IN_A_COPY,
    IN_ONE_UNIT,
    Clues,
    is_telling,
    name_by_content,
    sign_by_clues,
)
from voc_hooks.material.reading.apply.row_identity import identify
from voc_hooks.material.reading.apply.row_voice import is_hosts_row
from voc_hooks.material.reading.people import masked_writer, person_of
from voc_hooks.material.reading.shapes import is_cut_from, is_markup
from voc_hooks.record import Record
from voc_hooks.store.material import AUTHOR, mark_of

_PICTURE = '{"picture": true}'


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
        elif frame.may_have_hosts and is_hosts_row(frame, named, self.verdict):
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
        identify(self, record)
        if record.kind != REPLY or not frame.is_chat:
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
        if columns.has_answers or not record.text:
            return record
        lines = [cell for cell in first if not is_markup(cell)]
        if len(lines) > 1 and is_cut_from(lines[0], lines[1]):
            del lines[0]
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

    def date_of(self, index: int) -> str | None:
        """The day on which the words in this column were written."""
        if index != self.frame.columns.later_text or not self.named.later_date:
            return self.date()
        return dates.date(self.named.later_date, self.frame.columns.month_first, self.frame.zone)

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
