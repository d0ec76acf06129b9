"""Turn the tables of one file into items."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from voc_hooks.material.ingest import dates, keys, links
from voc_hooks.material.ingest.columns import Columns
from voc_hooks.material.ingest.known_header import with_known_header
from voc_hooks.material.ingest.names import meaning_of
from voc_hooks.material.ingest.packed_cells import words_in
from voc_hooks.material.ingest.profiles import Profiles
from voc_hooks.material.ingest.roles import understand
from voc_hooks.material.ingest.row_items import is_total, row_items
from voc_hooks.material.ingest.rows import Frame, Row
from voc_hooks.material.ingest.speakers import Speakers
from voc_hooks.material.ingest.table_facts import TableFacts
from voc_hooks.material.items import IN_A_COPY, Item, identity_of, nameless
from voc_hooks.material.kinds import BODY, TITLE
from voc_hooks.material.readers import spool
from voc_hooks.material.readers.grid import with_header_rows
from voc_hooks.material.readers.parts import PARENT_ROW, Table

_SAMPLE_ROWS = 1_000
_DITTO = ("同上", "〃")
_LABELLED = re.compile(r"([^\s:：]+)[\s:：]+(.+)")


class TableReader:
    def __init__(self, group_by: str | None, profiles: Profiles, speakers: Speakers) -> None:
        self.tables: list[dict[str, Any]] = []  # What was inferred about each.
        self.links: list[dict[str, Any]] = []
        self.aliases: dict[
            str, str
        ] = {}  # Where a row gives two keys, a sample's id and a link say.
        self._group_by = group_by
        self._profiles = profiles
        self._speakers = speakers
        self._occurrences: Counter[int] = Counter()
        self._rated: set[str | None] = set()  # Sheets.
        self._rows_seen: dict[str | None, dict[str, tuple[str | None, str | None]]] = {}

    def items(self, table: Table) -> Iterator[Item]:
        reading = self._speakers.reading.table(table.sheet)
        table = (
            with_known_header(table)
            if reading.header_rows is None
            else with_header_rows(table, reading.header_rows)
        )
        reading.is_under_reviews = table.is_nested and table.parent_sheet in self._rated
        rows = iter(table.rows)
        first = list(islice(rows, _SAMPLE_ROWS))
        sample = [cells for _, cells in first if not is_total(cells)]
        columns = understand(table, sample, self._group_by, reading)
        alone = (
            understand(table, sample, None, replace(reading, link=None))
            if reading.link
            else columns
        )
        if candidates := [] if table.is_nested else list(links.candidates(alone, sample)):
            self.links.append(
                {"sheet": table.sheet, "hasRecords": alone.has_records, "candidates": candidates}
            )
        if "rating" in columns.at and columns.has_records:
            self._rated.add(table.sheet)
        facts = TableFacts(table, columns, sample)
        self._profiles.begin_table(columns)
        frame = Frame(table.sheet, columns, self._profiles, self._speakers)
        self._find_interviewer(frame, first)
        every = _counted(facts, _settling_dates(columns, first, rows))
        yield from self._items(
            table, facts, self._keyed(table, frame, every, is_small=len(first) < _SAMPLE_ROWS)
        )
        self._profiles.flush()
        self.tables.append(facts.as_json())

    def _items(self, table: Table, facts: TableFacts, rows: Iterator[Row]) -> Iterator[Item]:
        seen = self._rows_seen[table.sheet] = {}
        for count, row in enumerate(chain.from_iterable(spool.in_batches(rows))):
            items, columns = row_items(row), row.frame.columns
            if (
                table.is_nested and columns.kind == "reference"
            ):  # Such as a comment's mentions, or its pictures' sizes.
                items = [item._replace(text="") for item in items]
            if table.nested:
                seen[str(row.number)] = row.key, items[-1].record
            if not count and columns.has_records:
                yield from _note_above(table.title, items[0])
            facts.check(row, items[-1])
            for item in items:
                yield (
                    self._finished(item, row)
                    if item.certainty == IN_A_COPY or row.group is not None
                    else item
                )

    def _finished(self, item: Item, row: Row) -> Item:
        """Rows that nothing tells apart are numbered, and the user's key comes last, to change nothing else."""
        if item.certainty == IN_A_COPY:
            self._occurrences[same := hash((item.identity, item.key))] += 1
            if self._occurrences[same] > 1:
                item = item._replace(
                    identity=identity_of(f"{item.identity} {self._occurrences[same]}")
                )
        if row.group is None:
            return item
        return item._replace(key=keys.of_cell(row.group), own_key=item.key or "")

    def _find_interviewer(self, frame: Frame, first: list[spool.Row]) -> None:
        if frame.is_chat and "side" not in frame.columns.at and frame.columns.words:
            for row in (Row(frame, *each) for each in first):
                self._speakers.hear(
                    row.known.name or row.known.person, row.cells[frame.columns.words[0]]
                )
            self._speakers.guess_interviewer(is_chat="date" in frame.columns.at)

    def _keyed(
        self, table: Table, frame: Frame, rows: Iterator[spool.Row], *, is_small: bool
    ) -> Iterator[Row]:
        parents = self._rows_seen.get(table.parent_sheet, {}) if table.is_nested else {}
        columns, sheet = frame.columns, table.sheet or ""
        of_sheet = keys.sample_id(sheet) or keys.note_id(sheet)
        may_be_hinted = (
            is_small and columns.has_records and "key" not in columns.at and not table.is_nested
        )
        key, group, packed = None, "", columns.packed
        for number, cells in rows:
            for index in packed:
                cells[index] = words_in(cells[index])
            row, outer_key = Row(frame, number, cells), None
            known = row.known
            if parents:
                outer_key, row.outer_record = parents.get(
                    cells[table.header.index(PARENT_ROW)], (None, None)
                )
            # One with a body of its own is another note.
            continues = (
                known.key in _DITTO
                if known.key
                else columns.fills_down and not (known.body or known.other_key)
            )
            other = keys.of_cell(known.other_key) if known.other_key else None
            if not continues:
                key = keys.of_cell(known.key) or other
            if key and other and other != key and keys.is_sample_id(key):
                self.aliases[other] = key
            if columns.chosen is not None:
                is_same = cells[columns.chosen] in _DITTO or (
                    columns.chosen == columns.at.get("key") and continues
                )
                group = row.group = group if is_same else cells[columns.chosen]
            row.key = key or outer_key or of_sheet or (_hint(row) if may_be_hinted else None)
            yield row


def _hint(row: Row) -> str | None:
    """A note's number or title, or the sheet's name, may be what another table or a folder calls it."""
    known = row.known
    number = known.id or known.serial
    is_label = known.title or known.body or number.startswith("0")
    return keys.hint(number if is_label else "", known.title, row.frame.sheet or "")


def _settling_dates(
    columns: Columns, first: list[spool.Row], rest: Iterator[spool.Row]
) -> Iterator[spool.Row]:
    """One date whose day is over 12 settles the order for its column. It may be far down."""
    index = columns.at.get("date")
    if index is None or not any(
        dates.is_ambiguous(cells[index]) or dates.order_of(cells[index]) is not None
        for _, cells in first
    ):
        return chain(first, rest)
    orders, passed = {dates.order_of(cells[index]) for _, cells in first} - {None}, spool.Spool()
    for number, cells in () if orders else rest:
        passed.add(number, cells)
        if (order := dates.order_of(cells[index])) is not None:
            orders.add(order)
            break
    columns.month_first = orders.pop() if len(orders) == 1 else None
    return chain(first, passed.rows(len(columns.header)), rest)


def _counted(facts: TableFacts, rows: Iterator[spool.Row]) -> Iterator[spool.Row]:
    for some in spool.in_batches(rows):
        facts.count([cells for _, cells in some])
        yield from some


def _note_above(title: str, first: Item) -> Iterator[Item]:
    """People put a note's title and body above the table of its comments."""
    kind = None
    for line in title.split("\n"):
        if (labelled := _LABELLED.match(line)) and (meaning := meaning_of(labelled[1])):
            kind, line = {"title": TITLE, "body": BODY, "text": BODY}.get(meaning), labelled[2]
        elif kind != BODY:
            kind = None
        if kind and line:
            yield Item(
                first.sheet,
                first.number,
                kind,
                first.key,
                nameless(line),
                identity=identity_of(f"{kind} {line}"),
            )
