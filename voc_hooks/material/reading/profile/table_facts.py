"""What there is to tell of a table once it is read: its columns' roles, and its unclear cells."""

from collections.abc import Sequence
from typing import Any

from voc_hooks.material.masking import masked
from voc_hooks.material.nameless import nameless
from voc_hooks.material.readers.parts import PARENT_ROW, NumberedRow, Table
from voc_hooks.material.reading import values
from voc_hooks.material.reading.apply.row_records import is_total
from voc_hooks.material.reading.apply.rows import TableRow
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.people import is_rounded, person_of
from voc_hooks.material.reading.profile import examples, tags
from voc_hooks.material.reading.profile.plain_text import plain_number
from voc_hooks.material.reading.profile.stray_words import StrayWords
from voc_hooks.material.reading.profile.tallies import ColumnTally
from voc_hooks.material.reading.readings import layout_of
from voc_hooks.material.reading.shapes import CODE, FLAG, MARKUP, NUMBER, mostly
from voc_hooks.record import Record
from voc_hooks.wording import clip

Json = dict[str, Any]

_MOST_COLUMNS = 200
_LONGEST_SAID = 60


class TableFacts:
    def __init__(self, table: Table, columns: Columns, sample: list[list[str]], zone: str) -> None:
        self._table = table
        self._columns = columns
        self._sample = sample
        self._rows = 0
        self.stand_ins = 0  # The cells of words that held only a platform's text.
        self._stray_words = StrayWords(columns)
        self._tallies = []
        for role, shape in zip(columns.roles(), columns.shapes, strict=True):
            has_range = examples.may_have_range(role, shape.kind)
            tally = ColumnTally(
                shape.kind, len(table.header), zone, has_range=has_range, is_likes=role == "likes"
            )
            self._tallies.append(tally)
        # By meaning: the first cell that was not understood, and how many there are.
        self._unclear: dict[str, Json] = {}

    def count(self, rows: Sequence[NumberedRow]) -> None:
        """Count some more rows, and their values."""
        self._rows += len(rows)
        self._stray_words.look_in(rows)
        cells_by_row = [cells for _, cells in rows]
        for index, cells in enumerate(zip(*cells_by_row, strict=True)):
            self._tallies[index].add(cells)

    def check(self, row: TableRow, record: Record) -> None:
        """Note the row's likes or date, if it has one that could not be read."""
        named = row.named
        if row.verdict and row.verdict.is_dropped:
            return
        if record.likes is None and named.likes and values.is_unclear_count(named.likes):
            self._note_unclear(row, "likes")
        if record.date is None and named.date and not row.date() and not is_total(row.cells):
            self._note_unclear(row, "date")

    def as_json(self) -> Json:
        table = self._table
        columns = self._columns
        own = [index for index, name in enumerate(table.header) if name != PARENT_ROW]
        roles = columns.roles()
        is_shifted = self._is_shifted()
        left_out = [columns.name(index) for index in own if roles[index] in ("private", "ignore")]
        rounded = [columns.name(index) for index in own if self._is_rounded(index, roles[index])]
        has_words = columns.words and columns.kind != "reference"
        return {
            "sheet": table.sheet,
            "layout": layout_of(table.header),
            "kind": columns.kind,
            "rowCount": self._rows,
            "columns": [table.header[index] for index in own][:_MOST_COLUMNS],
            "roles": [self._column(index, roles[index], is_shifted) for index in own],
            "tallies": [self._tally(index, roles[index]) for index in own],
            "shownColumns": columns.worth_naming(),
            "leftOutColumns": left_out[:_MOST_COLUMNS],
            "heldBackAttributes": sorted(set(map(columns.attribute_name, columns.held_back))),
            "keyColumn": table.header[columns.at["key"]] if "key" in columns.at else None,
            "textColumn": table.header[columns.words[0]] if has_words else None,
            "questions": len(columns.words) if columns.has_answers else 0,
            "joinedColumns": [columns.name(index) for index in columns.joined],
            "said": self._said_in(self._sample),
            "standIns": self.stand_ins,
            "brokenRows": table.broken_rows,
            "unclearCells": list(self._unclear.values()),
            "strayWords": self._stray_words.as_json(),
            "roundedColumns": rounded,
            "isShifted": is_shifted,
        }

    def _column(self, index: int, role: str, is_shifted: bool) -> Json:
        columns = self._columns
        shape = columns.shapes[index]
        told: Json = {"kind": shape.kind, "distinct": shape.distinct}
        if shape.kind in (NUMBER, FLAG) and role in ("likes", "rating", "attribute"):
            told["low"] = plain_number(shape.low)
            told["high"] = plain_number(shape.high)
        is_sure = index not in columns.unsure
        if is_shifted and index not in columns.given:
            is_sure = False
        column = {
            "name": columns.name(index),
            "role": role,
            "filled": round(self._tallies[index].filled / self._rows, 4) if self._rows else 0,
            "sure": is_sure,
            "heldBack": index in columns.held_back,
            "shape": told,
        }
        if columns.is_renamed(index):
            column["queriedAs"] = columns.attribute_name(index)
        return column

    def _tally(self, index: int, role: str) -> Json:
        """A column's counts, with its commonest values or else their shapes."""
        tally = self._tallies[index]
        told = tally.as_json()
        is_only_text = role == "text" and self._columns.words == [index]
        # The records show the replies, and the words where one column has them all.
        if not tally.counts or role == "reply" or is_only_text:
            return told
        if examples.may_be_shown(self._columns, index, role, tally.counts, self._sample):
            counts = examples.without_names(tally.counts) if role == "text" else tally.counts
            return told | {"values": examples.commonest(counts)}
        if self._columns.shapes[index].kind == MARKUP:
            return told | {"fields": examples.fields_of(tally.counts)}
        told["shapes"] = examples.shapes_of(tally.counts)
        if role == "person":
            told["tagged"] = self._tagged(index, tags.busiest_people(tally.counts))
            told["areMasked"] = mostly(list(tally.counts), lambda name: not person_of("", name))
        elif role == "attribute" and tags.are_categories(tally.counts):
            told["tagged"] = self._tagged(index, tally.counts.most_common())
        return told

    def _tagged(self, index: int, counts: list[tuple[str, int]]) -> list[Json]:
        """Some hidden values of a column, each with a text that may tell what it stands for."""
        tagged = []
        for value, count in counts:
            rows = [row for row in self._sample if row[index] == value]
            tagged.append(tags.tagged(value, count, self._said_in(rows)))
        return tagged

    def _said_in(self, rows: list[list[str]]) -> str:
        """The first words in these rows, as a model may see them."""
        columns = self._columns
        if not columns.words or columns.has_dialogues:
            return ""
        index = columns.words[0]
        if index == columns.listed or columns.shapes[index].kind == MARKUP:
            return ""
        text = next((row[index] for row in rows if row[index]), "")
        text = examples.text_or_shape(text[: 5 * _LONGEST_SAID], is_among_names=True)
        return clip(masked(nameless(text)), _LONGEST_SAID)

    def _is_shifted(self) -> bool:
        """Whether most rows are longer than the header, whose names may then be out of place."""
        header = self._table.header
        if header[-1] or 2 * header.count("") >= len(header):
            return False
        return mostly([row[-1] for row in self._sample], bool)

    def _is_rounded(self, index: int, role: str) -> bool:
        """Whether this is a column of ids that Excel has rounded."""
        if role not in ("key", "id", "parent", "person"):
            return False
        if self._columns.shapes[index].kind not in (CODE, NUMBER):
            return False
        return mostly([row[index] for row in self._sample if row[index]], is_rounded)

    def _note_unclear(self, row: TableRow, meaning: str) -> None:
        if meaning not in self._unclear:
            index = self._columns.at[meaning]
            self._unclear[meaning] = {
                "column": clip(self._columns.name(index), 30),
                "row": row.number,
                "value": clip(nameless(row.cells[index]), 40),
                "count": 0,
            }
        self._unclear[meaning]["count"] += 1
