"""CSV and its relatives."""

import csv
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, chain, islice
from typing import NamedTuple, TextIO

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.cells import clean_row
from voc_hooks.material.readers.grid import read_grid
from voc_hooks.material.readers.lines import lines_of
from voc_hooks.material.readers.parts import Table

_DELIMITERS = "\t,;|"  # The first wins a tie.
_NO_DELIMITER = "\x1f"
_SAMPLE_LINES = 300
_STRETCH = 1 << 16  # Characters.
_EMPTY_ROW = re.compile(r"\n[,;|\t ]*(?=\n)")
_FENCE = re.compile(r"```\w*\s*")
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)


class _Fit(NamedTuple):
    """How well a delimiter splits a sample. The larger is the better."""

    score: int  # The rows that it splits, plus those that it splits into the usual number of cells.
    columns: int


_NO_FIT = _Fit(0, 0)


def read_delimited(text: TextIO) -> Iterator[Table]:
    """The file's one table, with whichever delimiter fits its first lines best."""
    csv.field_size_limit(limits.LINE_CHARACTERS)
    _check_length(text)
    lines = lines_of(text)
    sample = list(islice(lines, _SAMPLE_LINES))
    first_line = sample[0] if sample else ""
    if _FENCE.fullmatch(first_line):  # As it is copied from a chat.
        sample = list(map(_unfenced, sample))
        lines = map(_unfenced, lines)
    if declared := _DECLARATION.fullmatch(first_line):
        delimiter = declared[1]
        del sample[0]  # Excel hides this line, and numbers the rows from the next.
    else:
        delimiter = _delimiter(sample)
    rows = _rows(chain(sample, lines), delimiter)
    return read_grid(None, enumerate(map(clean_row, rows), 1))


def _unfenced(line: str) -> str:
    return "\n" if _FENCE.fullmatch(line) else line


def _check_length(text: TextIO) -> None:
    """Refuse a file with too many rows at once. Counting is far quicker than reading them."""
    if os.fstat(text.fileno()).st_size <= 2 * limits.ROWS:  # A row takes two bytes or more.
        return
    breaks = 0
    while chunk := text.buffer.read(limits.MB):
        breaks += chunk.count(b"\n") or chunk.count(b"\r")
    text.seek(0)
    if breaks > limits.ROWS:
        for rows in accumulate(_row_counts(text)):
            limits.check_rows(rows - 1)
        text.seek(0)


def _row_counts(text: TextIO) -> Iterator[int]:
    """For each stretch of the text, its line breaks outside quotes, less those of empty rows."""
    is_quoted = False
    while stretch := text.read(_STRETCH) + text.readline(_STRETCH):
        pieces = stretch.split('"')
        first_outside = 1 if is_quoted else 0
        outside = '"'.join(pieces[first_outside::2])
        yield outside.count("\n") - len(_EMPTY_ROW.findall("\n" + outside))
        if stretch.count('"') % 2:
            is_quoted = not is_quoted


def _delimiter(sample: list[str]) -> str:
    text = "".join(sample)
    present = [delimiter for delimiter in _DELIMITERS if delimiter in text]
    return max([_NO_DELIMITER, *present], key=partial(_fit, sample))


def _fit(sample: list[str], delimiter: str) -> _Fit:
    """How well the delimiter splits the sample: not at all, if it looks like punctuation."""
    rows = csv.reader(sample, delimiter=delimiter, skipinitialspace=True)
    widths = [len(cells) for cells in rows if cells]
    split = [width for width in widths if width > 1]
    if not split:
        return _NO_FIT
    usual_width, even = Counter(split).most_common(1)[0]
    title_rows = widths.index(split[0])
    body_rows = len(widths) - title_rows
    if title_rows:  # These may as well be the first lines of prose, so more proof is needed.
        is_table = len(split) >= max(2, body_rows * 0.8) and even >= body_rows / 2
    else:
        is_table = len(split) >= body_rows / 2
    return _Fit(len(split) + even, usual_width) if is_table else _NO_FIT


def _rows(lines: Iterator[str], delimiter: str) -> Iterator[list[str]]:
    """Split lines into rows, so that a stray quote spoils only its own line.

    The csv module's lenient mode would let that quote swallow the rows after it. So this reads
    strictly, and after an error it splits the row's first line by itself and goes on from the next.
    """
    row_lines: list[str] = []  # Those of the row that is being read.
    put_back: list[str] = []  # Those to read again, the next one last.
    reread = 0

    def feed() -> Iterable[str]:
        while put_back:
            row_lines.append(put_back.pop())
            yield row_lines[-1]
        for line in lines:
            row_lines.append(line)
            yield line

    while True:
        reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                row_lines.clear()
                yield cells
            return
        except csv.Error:
            line, *rest = row_lines
            reread += len(rest)
            if reread > limits.ROWS:
                raise VocError("unreadable.damaged") from None
            put_back.extend(reversed(rest))
            row_lines.clear()
            yield _split_leniently(line, delimiter)


def _split_leniently(line: str, delimiter: str) -> list[str]:
    if line.count('"') % 2:
        return line.split(delimiter)
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
