"""Draw the rows that a table is judged by from all over it, since a file may be sorted."""

from collections.abc import Iterator
from itertools import chain, islice

from voc_hooks.material.readers.parts import NumberedRow
from voc_hooks.material.readers.spool import Spool

# Rows are drawn in runs, since only neighbours show that a note's comments share its key.
_RUN = 50
_RUNS = 20
SAMPLE_ROWS = _RUN * _RUNS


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
    rows = chain(first, rest)
    for count, run in enumerate(iter(lambda: list(islice(rows, _RUN)), [])):
        for number, cells in run:
            spool.add(number, cells)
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
    _, cells = first[0]
    return list(chain(*chosen)), islice(spool.rows(len(cells)), len(first), None)
