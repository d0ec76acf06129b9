"""What is worked out once for a table, so that each of its rows is quick to read."""

from operator import itemgetter
from typing import NamedTuple

from voc_hooks.material.reading import dates
from voc_hooks.material.reading.apply.attributes import AttributeSets
from voc_hooks.material.reading.apply.cell_rules import CellRules
from voc_hooks.material.reading.apply.lasting import lasting_columns, scrape_times
from voc_hooks.material.reading.apply.speakers import Speakers
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.names import is_question, suggests
from voc_hooks.material.reading.readings import TableReading
from voc_hooks.record import Record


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
    later_date: str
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


def _is_chat(columns: Columns) -> bool:
    """Whether each row is a turn in a conversation."""
    if "side" in columns.at:
        return True
    writers = [columns.at[meaning] for meaning in ("person", "name") if meaning in columns.at]
    return any(suggests(columns.header[index], "speaker") for index in writers)
