"""A row may hold a later text, such as a follow-up review, with a date of its own."""

from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.guess.meanings import may_be_date
from voc_hooks.material.reading.names import plain_name

Rows = list[list[str]]

_SHORTEST_STEM = 2  # 追评, in 追评内容 and 追评时间.


def find_later_date(columns: Columns, rows: Rows) -> None:
    """Take a date that is named after one of the texts, and is filled where that text is."""
    if not columns.has_answers or "later_date" in columns.at or "date" not in columns.at:
        return
    for index, shape in enumerate(columns.shapes):
        is_open = index not in columns.fixed and index not in columns.at.values()
        if not is_open or not may_be_date(columns.header[index], shape):
            continue
        if shape.filled == len(rows):  # A time that every row has may be anything.
            continue
        if any(_is_date_of(columns, index, text, rows) for text in columns.words):
            columns.at["later_date"] = index
            columns.unshown = [other for other in columns.unshown if other != index]
            return


def later_text(columns: Columns, rows: Rows) -> int | None:
    """The column of words that the later date is of: the one that is filled most like it."""
    date = columns.at.get("later_date")
    if date is None:
        return None

    def unlikeness(text: int) -> tuple[int, bool, int]:
        # Where every row has both texts, a date is that of the nearest text to its left.
        return _rows_with_only_one(rows, date, text), text > date, abs(date - text)

    return min(columns.words + columns.replies, key=unlikeness, default=None)


def _rows_with_only_one(rows: Rows, one: int, other: int) -> int:
    return sum(bool(row[one]) != bool(row[other]) for row in rows)


def _is_date_of(columns: Columns, date: int, text: int, rows: Rows) -> bool:
    if _rows_with_only_one(rows, date, text):
        return False
    stem = _stem_length(columns, date, text)
    stem_with_first_date = _stem_length(columns, columns.at["date"], text)
    return stem >= _SHORTEST_STEM and stem > stem_with_first_date


def _stem_length(columns: Columns, one: int, other: int) -> int:
    """With how many equal characters the names of two columns start."""
    first = plain_name(columns.name(one))
    second = plain_name(columns.name(other))
    length = 0
    while length < len(first) and second.startswith(first[: length + 1]):
        length += 1
    return length
