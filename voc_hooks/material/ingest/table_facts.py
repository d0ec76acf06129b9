"""What is worth telling about a table once it is read: its columns' roles, and the cells that were not understood."""

from collections.abc import Sequence
from typing import Any

from voc_hooks.material.ingest import values
from voc_hooks.material.ingest.columns import Columns
from voc_hooks.material.ingest.row_items import is_total
from voc_hooks.material.ingest.rows import Row
from voc_hooks.material.ingest.shapes import CODE, FLAG, NUMBER, mostly
from voc_hooks.material.items import Item, is_rounded, nameless
from voc_hooks.material.readers.parts import PARENT_ROW, Table
from voc_hooks.wording import clip

Json = dict[str, Any]

_MOST_COLUMNS = 200


class TableFacts:
    def __init__(self, table: Table, columns: Columns, sample: list[list[str]]) -> None:
        self._table, self._columns, self._sample = table, columns, sample
        self._rows = 0
        self._empty = [0] * len(table.header)
        self._unclear: dict[str, Json] = {}  # The first such cell of each column, and their count.

    def count(self, rows: Sequence[list[str]]) -> None:
        self._rows += len(rows)
        for index, cells in enumerate(zip(*rows, strict=True)):
            self._empty[index] += cells.count("")

    def check(self, row: Row, item: Item) -> None:
        if item.likes is None and row.known.likes and values.is_unclear_count(row.known.likes):
            self._note_unclear(row, "likes")
        if item.date is None and row.known.date and not row.date() and not is_total(row.cells):
            self._note_unclear(row, "date")

    def as_json(self) -> Json:
        table, columns = self._table, self._columns
        own = [index for index, name in enumerate(table.header) if name != PARENT_ROW]
        is_shifted, roles = self._is_shifted(), columns.roles()
        return {
            "sheet": table.sheet,
            "kind": columns.kind,
            "rowCount": self._rows,
            "columns": [table.header[index] for index in own][:_MOST_COLUMNS],
            "roles": [self._role(index, roles[index], is_shifted) for index in own],
            "shownColumns": columns.worth_naming(),
            "leftOutColumns": [
                columns.name(index) for index in own if roles[index] in ("private", "ignore")
            ][:_MOST_COLUMNS],
            "keyColumn": table.header[columns.at["key"]] if "key" in columns.at else None,
            "textColumn": table.header[columns.words[0]]
            if columns.words and columns.kind != "reference"
            else None,
            "questions": len(columns.words) if columns.has_answers else 0,
            "brokenRows": table.broken_rows,
            "unclearCells": list(self._unclear.values()),
            "roundedColumns": [
                columns.name(index) for index in own if self._is_rounded(index, roles[index])
            ],
            "isShifted": is_shifted,
        }

    def _role(self, index: int, role: str, is_shifted: bool) -> Json:
        shape = self._columns.shapes[index]
        told: Json = {"kind": shape.kind, "distinct": shape.distinct}
        if shape.kind in (NUMBER, FLAG) and role in ("likes", "rating", "attribute"):
            told |= {"low": f"{shape.low:g}", "high": f"{shape.high:g}"}
        return {
            "name": self._columns.name(index),
            "role": role,
            "filled": round(1 - self._empty[index] / self._rows, 4) if self._rows else 0,
            "sure": index not in self._columns.unsure
            and not (is_shifted and index not in self._columns.given),
            "shape": told,
        }

    def _is_shifted(self) -> bool:
        """Most rows have more cells than the header has names, so the names may be over the wrong columns."""
        header, last = self._table.header, [row[-1] for row in self._sample]
        return not header[-1] and 2 * header.count("") < len(header) and mostly(last, bool)

    def _is_rounded(self, index: int, role: str) -> bool:
        is_id = role in ("key", "id", "parent", "person") and self._columns.shapes[index].kind in (
            CODE,
            NUMBER,
        )
        return is_id and mostly([row[index] for row in self._sample if row[index]], is_rounded)

    def _note_unclear(self, row: Row, meaning: str) -> None:
        if meaning not in self._unclear:
            column, value = (
                self._columns.name(self._columns.at[meaning]),
                nameless(getattr(row.known, meaning)),
            )
            self._unclear[meaning] = {
                "column": clip(column, 30),
                "row": row.number,
                "value": clip(value, 20),
                "count": 0,
            }
        self._unclear[meaning]["count"] += 1
