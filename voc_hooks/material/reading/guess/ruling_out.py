"""What a column cannot be, whatever its name, since its values say otherwise."""

import datetime
import re

from voc_hooks.material.reading import dates, shapes
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.keys import letters
from voc_hooks.material.reading.names import suggests
from voc_hooks.material.reading.people import is_rounded

Rows = list[list[str]]

_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?")
_MINUTES = 30 * 60  # In seconds, as all spans here are.
_DAY = 86_400
_SCRAPERS_PACE = 3  # From one row to the next. People write more slowly.
_FEWEST_ROWS = 5
_NEARLY_ALL = 0.95


def set_stamps_aside(columns: Columns, cells: shapes.Cells) -> None:
    """Find the columns whose times all fall within minutes. They tell when a row was scraped.

    People too may write within minutes. So another column must show that the rows are days apart,
    or else they must have come faster than people write, and not in a chat.
    """
    spans = {}
    for index, shape in enumerate(columns.shapes):
        if shape.kind in (shapes.DATE, shapes.INSTANT):
            spans[index] = _span(cells[index])
    are_days_apart = any(span > _DAY for span in spans.values())
    is_chat = any(suggests(name, "speaker") or suggests(name, "side") for name in columns.header)
    for index in set(spans).intersection(columns.free()):
        times = cells[index]
        is_timed = columns.shapes[index].kind == shapes.INSTANT or _CLOCK.search(times[0])
        is_an_id = suggests(columns.header[index], "identifier")
        if spans[index] > _MINUTES or len(times) < 3 or is_an_id or not is_timed:
            continue
        is_fast = len(times) >= _FEWEST_ROWS and spans[index] <= _SCRAPERS_PACE * len(times)
        if are_days_apart or (is_fast and not is_chat):
            columns.stamps.add(index)
            columns.ruled_out.add(index)
            if not are_days_apart:
                columns.unsure.add(index)


def _span(cells: list[str]) -> int:
    """The time from the earliest cell to the latest. It stops counting once that is over a day."""
    times: set[int] = set()
    for cell in cells:
        seconds = _seconds(cell)
        if seconds is None:
            continue
        times = {min(times | {seconds}), max(times | {seconds})}
        if max(times) - min(times) > _DAY:
            break
    return max(times, default=0) - min(times, default=0)


def _seconds(cell: str) -> int | None:
    day = dates.date(cell) or dates.date(cell, True)
    if not day:
        return None
    if len(cell) >= 10 and cell[:10].isdecimal():
        return int(cell[:10])
    midnight = datetime.date.fromisoformat(day).toordinal() * _DAY
    clock = _CLOCK.search(cell)
    if clock is None:
        return midnight
    hours, minutes, seconds = map(int, clock.groups("0"))
    return midnight + 3600 * hours + 60 * minutes + seconds


def drop_shared_ids(columns: Columns, rows: Rows) -> None:
    """An id that different people or days share is a thread's or an order's, and no record's."""
    if "parent" in columns.at:
        # Replies name their parents by these ids, so they are records' after all.
        return
    for meaning in ("record", "id"):
        index = columns.at.get(meaning)
        if index is not None and index not in columns.fixed and _is_shared(columns, index, rows):
            del columns.at[meaning]
            columns.ruled_out.add(index)


def _is_shared(columns: Columns, index: int, rows: Rows) -> bool:
    if columns.shapes[index].distinct == columns.shapes[index].filled:
        return False
    # Each unit may number its records anew.
    parts = [index, *columns.of("key")]
    writers = columns.of("person", "name")[:1]
    ids = set()
    uses = set()
    for row in rows:
        if row[index] and not is_rounded(row[index]):
            whole_id = tuple(row[part] for part in parts)
            days = [dates.date(row[date], True) for date in columns.of("date")]
            ids.add(whole_id)
            uses.add((whole_id, *days, *(row[writer] for writer in writers)))
    return len(ids) < _NEARLY_ALL * len(uses)


def drop_copies(columns: Columns, rows: Rows) -> None:
    """Leave out a column of words that only repeats the row's others, in whole or in part."""
    for index in columns.prose[::-1]:
        others = sorted(set(columns.words) - {index})
        if index not in columns.fixed and _repeats(index, others, rows):
            columns.prose.remove(index)
            columns.ruled_out.add(index)
            columns.unsure.discard(index)


def _repeats(index: int, others: list[int], rows: Rows) -> bool:
    # Two questions may well both be answered with 无.
    said = [row for row in rows if not shapes.is_no_answer(row[index]) and letters(row[index])]
    new = 0
    for row in said:
        if letters(row[index]).lower() not in letters("".join(row[i] for i in others)).lower():
            new += 1
        if new > (1 - _NEARLY_ALL) * len(said):
            return False
    return len(said) >= 3
