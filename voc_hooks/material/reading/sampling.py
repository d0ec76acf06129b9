"""Draw the rows that a table is judged by from all over it, since a file may be sorted."""

from collections.abc import Iterator
from itertools import chain, islice

from voc_hooks.material.readers.parts import NumberedRow
from voc_hooks.material.readers.spool import Spool

# Rows are drawn in runs, since only neighbours show that a note's comments share its key.
_RUN = 50
_RUNS = 20
SAMPLE_ROWS = _RUN * _RUNS
_ROWS_A_RARE_COLUMN = 10


def even_sample(
    first: list[NumberedRow], rest: Iterator[NumberedRow]
) -> tuple[list[NumberedRow], Iterator[NumberedRow]]:
    """A sample of a table whose `first` rows have been read, and the `rest` once more."""
    if len(first) < SAMPLE_ROWS:
        return first, rest
    spool = Spool()
    runs: list[list[NumberedRow]] = []
    step = 1
    last = first
    _, first_cells = first[0]
    width = len(first_cells)
    filled: list[list[NumberedRow]] = [[] for _ in range(width)]
    rows = chain(first, rest)
    for count, run in enumerate(iter(lambda: list(islice(rows, _RUN)), [])):
        for number, cells in run:
            spool.add(number, cells)
        _note_filled(filled, run)
        if count % step == 0:
            runs.append(run)
        # The table's length is not known yet, so the runs are thinned out as it grows.
        if len(runs) == 2 * _RUNS:
            runs = runs[::2]
            step *= 2
        last = run
    if runs[-1] is not last:
        runs.append(last)
    chosen = [runs[place * (len(runs) - 1) // (_RUNS - 1)] for place in range(_RUNS)]
    sample = _with_rare_columns(list(chain(*chosen)), filled)
    return sample, islice(spool.rows(width), len(first), None)


def _note_filled(filled: list[list[NumberedRow]], run: list[NumberedRow]) -> None:
    """Keep, for each column, the first few rows that have something in it."""
    for index, rows in enumerate(filled):
        if len(rows) < _ROWS_A_RARE_COLUMN:
            found = [(number, cells) for number, cells in run if cells[index]]
            rows += found[: _ROWS_A_RARE_COLUMN - len(rows)]


def _with_rare_columns(
    sample: list[NumberedRow], filled: list[list[NumberedRow]]
) -> list[NumberedRow]:
    """The sample with some rows of each column that it missed, so that all are judged by cells."""
    for index, rows in enumerate(filled):
        if not any(cells[index] for _, cells in sample):
            sample = sample + rows
    return sample
