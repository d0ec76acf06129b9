"""CSV and its relatives."""

import csv
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate, chain, islice
from typing import TextIO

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


def read_delimited(text: TextIO) -> Iterator[Table]:
    csv.field_size_limit(limits.LINE_CHARACTERS)
    _check_length(text)
    lines = lines_of(text)
    sample = list(islice(lines, _SAMPLE_LINES))
    if sample and _FENCE.fullmatch(sample[0]):  # As it is copied from a chat.
        sample, lines = list(map(_unfenced, sample)), map(_unfenced, lines)
    if sample and (declared := _DECLARATION.fullmatch(sample[0])):
        delimiter = declared[1]
        del sample[0]  # Excel hides this line, and numbers the rows from the next.
    else:
        delimiter = _delimiter(sample)
    records = _records(chain(sample, lines), delimiter)
    return read_grid(None, enumerate(map(clean_row, records), 1))


def _unfenced(line: str) -> str:
    return "\n" if _FENCE.fullmatch(line) else line


def _check_length(text: TextIO) -> None:
    """Counting lines is a hundred times quicker than reading rows, so a file with too many is refused at once."""
    if os.fstat(text.fileno()).st_size > 2 * limits.ROWS:
        breaks = sum(
            chunk.count(b"\n") or chunk.count(b"\r")
            for chunk in iter(partial(text.buffer.read, limits.MB), b"")
        )
        text.seek(0)
        if breaks > limits.ROWS:
            for rows in accumulate(_row_counts(text)):
                limits.check_rows(rows - 1)
            text.seek(0)


def _row_counts(text: TextIO) -> Iterator[int]:
    """For each stretch of the text: its line breaks, less those inside quotes and those of empty rows."""
    is_quoted = False
    while stretch := text.read(_STRETCH) + text.readline(_STRETCH):
        pieces = stretch.split('"')
        outside = '"'.join(pieces[is_quoted::2])
        yield outside.count("\n") - len(_EMPTY_ROW.findall("\n" + outside))
        is_quoted ^= len(pieces) % 2 == 0


def _delimiter(sample: list[str]) -> str:
    text = "".join(sample)
    fits = {
        each: _fit(sample, each) if each in text else (0, 0) for each in _NO_DELIMITER + _DELIMITERS
    }
    return max(fits, key=fits.__getitem__)


def _fit(sample: list[str], delimiter: str) -> tuple[int, int]:
    """How many records this delimiter splits, and how many of them evenly. Zeros if it looks like punctuation."""
    widths = [
        len(cells)
        for cells in csv.reader(sample, delimiter=delimiter, skipinitialspace=True)
        if cells
    ]
    split = [width for width in widths if width > 1]
    if not split:
        return 0, 0
    usual, even = Counter(split).most_common(1)[0]
    first = widths.index(split[0])
    rest = len(widths) - first
    is_table = (
        len(split) >= rest / 2
        if first == 0
        else len(split) >= max(2, rest * 0.8) and even >= rest / 2
    )
    return (len(split) + even, usual) if is_table else (0, 0)


def _records(lines: Iterator[str], delimiter: str) -> Iterator[list[str]]:
    """A stray quote spoils only its own line. The csv module's lenient mode would let it swallow the rows after it."""
    taken: list[str] = []
    returned: list[str] = []
    reread = 0

    def feed() -> Iterable[str]:
        while line := returned.pop() if returned else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=delimiter, skipinitialspace=True, strict=True
            ):
                taken.clear()
                yield cells
            return
        except csv.Error:
            line, *rest = taken
            if (reread := reread + len(rest)) > limits.ROWS:
                raise VocError("unreadable.damaged") from None
            returned.extend(reversed(rest))
            taken.clear()
            if line.count('"') % 2:
                yield line.split(delimiter)
            else:
                yield next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
