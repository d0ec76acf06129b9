"""One page of the groups into which one field, or two, divide the records that a query selects."""

import json
from itertools import groupby
from typing import NamedTuple

from voc_hooks.analysis.figures.crosstab import Crosstab, CrosstabCell
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.operations.querying.cell_view import CellView, sign_of
from voc_hooks.operations.querying.record_view import RecordView
from voc_hooks.operations.querying.request import AnswerPart, Json, QueryRequest
from voc_hooks.operations.querying.table_notes import base_note, mark_note
from voc_hooks.wording import listing

_FIRST_RECORD_CHARACTERS = 90
# A page is filled before the groups' first records are fetched, so each is given its most.
_FIRST_RECORD_TOKENS = _FIRST_RECORD_CHARACTERS + 10


class _Item(NamedTuple):
    """A cell with its row. In a table of one field, the two are the same."""

    row: CrosstabCell
    cell: CrosstabCell


def group_page(request: QueryRequest, table: Crosstab, room: int) -> AnswerPart:
    """`room` is how many tokens the page may take."""
    return _GroupPage(request, table).answer(room)


class _GroupPage:
    def __init__(self, request: QueryRequest, table: Crosstab) -> None:
        self._request = request
        self._table = table
        self._is_crossed = len(table.axes) == 2
        self._cells = CellView(request, table)
        self._records = RecordView(request)

    def answer(self, room: int) -> AnswerPart:
        request = self._request
        items = self._items()
        notes = [base_note(request, self._table), mark_note(request, self._table)]
        notes.append(self._cells.review_note([item.cell for item in items]))
        notes.append(self._near_misses_line())
        marked = self._marked_line(items)
        empty = self._empty_line()
        room -= text_tokens("\n".join([*notes, marked, empty, self._cells.header()]), UNKNOWN)
        pages = self._pages(items, room)
        request.require_page(len(pages))

        lines = []
        if items:
            lines += [*notes, marked if len(pages) > 1 else "", self._cells.header()]
        data: Json = {"groups": [], "records": [], "compared": self._table.compared}
        if self._table.near_misses:
            places = self._table.near_misses
            data["nearMisses"] = [[request.shown(value) for value in place] for place in places]
        for _, of_row in groupby(pages[request.page - 1], key=lambda item: item.row.values):
            lines += self._add_row(list(of_row), data)
        if request.page == len(pages):
            lines.append(empty)
        return AnswerPart(lines, data, len(pages))

    def _items(self) -> list[_Item]:
        """List the cells to show: those with records, and the empty ones that have a mark."""
        items = []
        for row in self._table.rows:
            cells = self._table.cells_of(row) if self._is_crossed else [row]
            items += [_Item(row, cell) for cell in cells if cell.figure.count.records or cell.mark]
        return items

    def _add_row(self, items: list[_Item], data: Json) -> list[str]:
        """Add one row to the JSON, and give its lines."""
        row = items[0].row
        entry = self._cells.entry(row)
        if self._is_crossed:
            parts = [self._cells.part(item.cell) for item in items]
            lines = ["|".join([self._cells.total(row), *parts])]
            entry["groups"] = []
            for item in items:
                _put(entry, self._cells.entry(item.cell))
        else:
            lines = [self._cells.line(row)]
        _put(data, entry)
        if self._request.sort:
            for item in items:
                lines += self._add_first_record(item.cell, data)
        return lines

    def _add_first_record(self, cell: CrosstabCell, data: Json) -> list[str]:
        if cell.first is None:
            return []
        [record] = self._request.store.at([cell.first])
        line = self._records.line(record, _FIRST_RECORD_CHARACTERS)
        entry = self._records.entry(record, _FIRST_RECORD_CHARACTERS)
        entry["group"] = self._request.shown(cell.values[0])
        if self._is_crossed:
            line = f"{self._cells.name(cell, length=20)}: {line}"
            entry["subgroup"] = self._request.shown(cell.value)
        data["records"].append(entry)
        return [f"  {line}"]

    def _pages(self, items: list[_Item], room: int) -> list[list[_Item]]:
        """Share the cells out over pages by their tokens. A script gets them all on one."""
        if self._request.is_json_for_script:
            return [items]
        pages: list[list[_Item]] = [[]]
        left = room
        for item in items:
            page = pages[-1]
            tokens = self._tokens(item, starts_row=not page or page[-1].row is not item.row)
            if page and tokens > left:
                pages.append([])
                left = room
                tokens = self._tokens(item, starts_row=True)
            pages[-1].append(item)
            left -= tokens
        return pages

    def _tokens(self, item: _Item, *, starts_row: bool) -> int:
        """What a cell takes of a page. In a sorted answer its first record comes with it."""
        has_total = self._is_crossed and starts_row
        first_record = _FIRST_RECORD_TOKENS
        if self._request.is_json_for_model:
            cells = [item.row, item.cell] if has_total else [item.cell]
            shown = json.dumps([self._cells.entry(cell) for cell in cells], ensure_ascii=False)
            first_record *= 2  # Its keys take as much as its words.
        elif not self._is_crossed:
            shown = self._cells.line(item.cell)
        elif has_total:
            shown = f"{self._cells.total(item.row)}|{self._cells.part(item.cell)}"
        else:
            shown = self._cells.part(item.cell)
        tokens = text_tokens(shown, UNKNOWN) + 1
        if self._request.sort:
            tokens += first_record
        return tokens

    def _marked_line(self, items: list[_Item]) -> str:
        """Name the marked cells, so that none is missed for being on a later page."""
        names = []
        for _, cell in items:
            if cell.mark:
                values = [self._cells.name(cell, axis, 20) for axis in range(len(cell.values))]
                names.append(" × ".join(values) + sign_of(cell))
        if not names:
            return ""
        return self._request.task.say("crosstab.marked", cells=listing(names, room=200))

    def _near_misses_line(self) -> str:
        """Name the gaps that came closest to a mark, so that no mark is not read as "no"."""
        say = self._request.task.say
        cells = self._table.cells or {row.values: row for row in self._table.rows}
        gaps = []
        for place, gap in self._table.near_misses.items():
            values = [self._cells.name(cells[place], axis, 20) for axis in range(len(place))]
            inside = f"{gap.inside.hits}/{gap.inside.size}"
            outside = f"{gap.outside.hits}/{gap.outside.size}"
            name = " × ".join(values)
            gaps.append(say("crosstab.near_miss", cell=name, inside=inside, outside=outside))
        if not gaps:
            return ""
        return say("crosstab.near_misses", gaps="; ".join(gaps))

    def _empty_line(self) -> str:
        """Name the values that have a base and no match, since a share of nought is an answer."""
        if self._is_crossed or not self._table.design.grouping:
            return ""
        names = [
            f"{self._cells.name(row, length=30)} ({row.figure.base.records})"
            for row in self._table.rows
            if not row.figure.count.records and not row.mark
        ]
        if not names:
            return ""
        groups = listing(sorted(names), room=150)
        return self._request.task.say("query.empty_groups", groups=groups)


def _put(parent: Json, entry: Json) -> None:
    """Put a cell's JSON among the groups. One with no record stands apart, for its mark alone."""
    key = "groups" if entry["records"] else "emptyGroups"
    parent.setdefault(key, []).append(entry)
