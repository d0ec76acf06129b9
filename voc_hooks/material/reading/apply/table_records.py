"""Turn the tables of one file into records: have each one's columns guessed, and apply that."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

from voc_hooks.material.digests import identity_of
from voc_hooks.material.kinds import BODY, TITLE
from voc_hooks.material.nameless import nameless
from voc_hooks.material.readers import spool
from voc_hooks.material.readers.conversations.whatsapp import is_placeholder
from voc_hooks.material.readers.grid import with_header_rows
from voc_hooks.material.readers.parts import NumberedRow, Table
from voc_hooks.material.reading import dates, keys
from voc_hooks.material.reading.apply.attributes import AttributeSets
from voc_hooks.material.reading.apply.cell_rules import CellRules
from voc_hooks.material.reading.apply.frame import Frame
from voc_hooks.material.reading.apply.identities import IN_A_COPY, NEVER
from voc_hooks.material.reading.apply.lasting import last_scrape
from voc_hooks.material.reading.apply.row_keys import OuterRow, RowKeys, outer_row
from voc_hooks.material.reading.apply.row_links import RowLinks
from voc_hooks.material.reading.apply.row_records import is_total, row_records
from voc_hooks.material.reading.apply.rows import TableRow
from voc_hooks.material.reading.apply.ruled_records import RepeatKey, ruled_records
from voc_hooks.material.reading.apply.speakers import Speakers
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.given_roles import columns_by
from voc_hooks.material.reading.guess import links
from voc_hooks.material.reading.guess.follow_ups import later_text
from voc_hooks.material.reading.guess.known_header import with_known_header
from voc_hooks.material.reading.guess.roles import understand
from voc_hooks.material.reading.names import meaning_of
from voc_hooks.material.reading.packed_cells import words_in
from voc_hooks.material.reading.profile.table_facts import TableFacts
from voc_hooks.material.reading.readings import TableReading, layout_of
from voc_hooks.material.reading.sampling import SAMPLE_ROWS, even_sample
from voc_hooks.material.reading.shapes import is_cut_from
from voc_hooks.material.reading.stand_ins import is_stand_in
from voc_hooks.record import Record

_LABELLED = re.compile(r"([^\s:：]+)[\s:：]+(.+)")
_KINDS_ABOVE = {"title": TITLE, "body": BODY, "text": BODY}


class TableReader:
    """Reads the tables of one file, and keeps what is to be told about them."""

    def __init__(
        self,
        path: str,
        group_by: str | None,
        attributes: AttributeSets,
        row_links: RowLinks,
        speakers: Speakers,
    ) -> None:
        # The facts of each table, and the columns that may link it to another file's.
        self.tables: list[dict[str, Any]] = []
        self.links: list[dict[str, Any]] = []
        # Where a row gives a sample's id and another key, the sample of each such key.
        self.aliases: dict[str, str] = {}
        # The latest day in any column of other times, which tells the later of two exports.
        self.scraped = ""
        self._path = path
        # The layouts that are read as they were confirmed, and not as this file would be guessed.
        self.overruled: list[str] = []
        self._group_by = group_by
        self._attributes = attributes
        self._row_links = row_links
        self._speakers = speakers
        self._occurrences: dict[int, int] = {}
        self._rated_sheets: set[str | None] = set()
        # The rows that have tables nested in them, by their sheet and their number.
        self._outer_rows: dict[str | None, dict[str, OuterRow]] = {}

    def records(self, table: Table) -> Iterator[Record]:
        """The records of one table, in the order of its rows."""
        header_rows = self._speakers.reading.header_rows(table.sheet)
        if header_rows is None:
            table = with_known_header(table)
        else:
            table = with_header_rows(table, header_rows)
        reading = self._speakers.reading.table(table.sheet, table.header)
        reading.is_under_reviews = table.is_nested and table.parent_sheet in self._rated_sheets
        rules = CellRules(reading, table.header)
        rest = rules.mapped(table.rows)
        first = list(islice(rest, SAMPLE_ROWS))
        drawn, rest = even_sample(first, rest)
        sample = [cells for _, cells in drawn if not is_total(cells)]
        columns = self._guess(table, sample, first, reading)
        facts = TableFacts(table, columns, sample, reading.zone)
        self.scraped = max(self.scraped, last_scrape(columns, sample))
        self._attributes.begin_table(columns, layout_of(table.header))
        frame = Frame(self._path, table.sheet, columns, self._attributes, self._speakers)
        frame.follow(reading, rules)
        self._guess_interviewer(frame, first)
        rows = _with_date_order(columns, first, rest)
        yield from self._apply(table, frame, facts, rows, is_small=len(first) < SAMPLE_ROWS)
        self._attributes.flush()
        self._row_links.flush()
        self.tables.append(facts.as_json() | rules.facts())

    def _guess(
        self, table: Table, sample: list[list[str]], first: list[NumberedRow], reading: TableReading
    ) -> Columns:
        """Guess the roles of the table's columns, and note what it may share with other files."""
        columns, is_overruled = columns_by(
            reading, partial(understand, table, sample, self._group_by)
        )
        columns.later_text = later_text(columns, sample)
        if is_overruled:
            self.overruled.append(layout_of(table.header))
        if "rating" in columns.at and columns.has_records:
            self._rated_sheets.add(table.sheet)
        if table.is_nested:
            return columns
        alone = columns
        if reading.link:
            # Its candidates for a link must not depend on a link that was found before.
            alone = understand(table, sample, None, replace(reading, link=None, has_notes=False))
        # Two files that are in one order have the most keys in common at their starts.
        candidates = list(links.candidates(alone, [cells for _, cells in first]))
        if candidates:
            self.links.append(
                {"sheet": table.sheet, "hasRecords": alone.has_records, "candidates": candidates}
            )
        return columns

    def _guess_interviewer(self, frame: Frame, first: list[NumberedRow]) -> None:
        columns = frame.columns
        if not frame.is_chat or "side" in columns.at or not columns.words:
            return
        for number, cells in first:
            named = TableRow(frame, number, cells).named
            self._speakers.hear(named.name or named.person, cells[columns.words[0]])
        self._speakers.guess_interviewer(is_chat="date" in columns.at)

    def _apply(
        self,
        table: Table,
        frame: Frame,
        facts: TableFacts,
        rows: Iterator[NumberedRow],
        *,
        is_small: bool,
    ) -> Iterator[Record]:
        """Make the records of every row, by the roles in `frame`."""
        columns = frame.columns
        outer_rows = self._outer_rows.get(table.parent_sheet, {}) if table.is_nested else {}
        row_keys = RowKeys(table, columns, outer_rows, is_small=is_small)
        own_rows = self._outer_rows[table.sheet] = {}
        # Such a table holds a comment's mentions, say, or the sizes of its pictures.
        is_detail = table.is_nested and columns.kind == "reference"
        title = table.title if columns.has_records else ""
        repeat_key = None if frame.repeat is None else RepeatKey(frame.repeat, columns)
        for row in _keyed_rows(frame, facts, row_keys, rows):
            records = ruled_records(row, row.verdict) if row.verdict else row_records(row)
            if repeat_key:
                repeat_key.identify(row, records)
            facts.check(row, records[-1])
            self._row_links.add(row)
            if table.nested:
                own_rows[str(row.number)] = outer_row(table, row, records[-1].export_id)
            if title:
                yield from _note_above(title, records[0])
                title = ""
            for record in records:
                if is_detail:
                    record.text = ""
                if record.certainty in (IN_A_COPY, NEVER):
                    self._number_if_seen(record)
                if row.group is not None:
                    # The user's key comes last, so that it changes no id.
                    record.own_key = record.key or ""
                    record.key = keys.of_cell(row.group)
                yield record
        self.aliases |= row_keys.aliases

    def _number_if_seen(self, record: Record) -> None:
        """Give another id to the second and each later row that nothing tells from the first."""
        same = hash((record.id, record.key))
        times = self._occurrences.get(same, 0) + 1
        self._occurrences[same] = times
        if times > 1:
            record.id = identity_of(f"{record.id} {times}")


def _keyed_rows(
    frame: Frame, facts: TableFacts, row_keys: RowKeys, rows: Iterator[NumberedRow]
) -> Iterator[TableRow]:
    """Each row with its key, once it has been counted."""
    packed = frame.columns.packed
    words = frame.columns.words
    for batch in spool.in_batches(rows):
        facts.count(batch)
        keyed = []
        for number, cells in batch:
            for index in packed:
                cells[index] = words_in(cells[index])
            verdict = frame.rules.judge(cells, frame.columns) if frame.rules else None
            for index in words:
                if is_stand_in(cells[index]) or (frame.is_chat and is_placeholder(cells[index])):
                    cells[index] = ""
                    facts.stand_ins += 1
            if frame.columns.titles:
                cells = _with_titles(cells, frame.columns)
            row = TableRow(frame, number, cells)
            row.verdict = verdict
            row_keys.give_key(row)
            keyed.append(row)
        yield from keyed


def _with_titles(cells: list[str], columns: Columns) -> list[str]:
    """The row with its titles put in front of its first text."""
    texts = [index for index in columns.words if index != columns.listed]
    if not texts:
        return cells
    first = next((index for index in texts if cells[index]), texts[0])
    titles = [index for index in columns.titles if index != first]
    lines = [cells[index] for index in titles if not is_cut_from(cells[index], cells[first])]
    lines.append(cells[first])
    joined = list(cells)
    joined[first] = "\n".join(line for line in lines if line and not is_stand_in(line))
    return joined


def _with_date_order(
    columns: Columns, first: list[NumberedRow], rest: Iterator[NumberedRow]
) -> Iterator[NumberedRow]:
    """All the rows, once `columns.month_first` is set.

    One date whose day is over 12 settles the order for its column, and it may be far down.
    """
    index = columns.at.get("date")
    if index is None:
        return chain(first, rest)
    orders = {dates.order_of(cells[index]) for _, cells in first} - {None}
    passed = spool.Spool()
    if not orders and any(dates.is_ambiguous(cells[index]) for _, cells in first):
        for number, cells in rest:
            passed.add(number, cells)
            order = dates.order_of(cells[index])
            if order is not None:
                orders.add(order)
                break
    if len(orders) == 1:
        columns.month_first = orders.pop()
    return chain(first, passed.rows(len(columns.header)), rest)


def _note_above(title: str, first: Record) -> Iterator[Record]:
    """A note's title and body, where people have put them above the table of its comments."""
    kind = None
    for line in title.split("\n"):
        words = line
        labelled = _LABELLED.match(line)
        meaning = meaning_of(labelled[1]) if labelled else None
        if labelled and meaning:
            kind = _KINDS_ABOVE.get(meaning)
            words = labelled[2]
        elif kind != BODY:
            # Only a body goes on over several lines.
            kind = None
        if kind and words:
            record = Record(kind, nameless(words), first.sheet, first.number, key=first.key)
            record.id = identity_of(f"{kind} {words}")
            yield record
