"""Rows kept aside until the last is seen, since a table's width is known only then."""

import marshal
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, TypeVar

from voc_hooks.material.readers import limits
from voc_hooks.material.readers.parts import NumberedRow

Each = TypeVar("Each")

_BATCH_CELLS = 20_000
_AT_ONCE = 250


def in_batches(every: Iterable[Each]) -> Iterator[list[Each]]:
    """Gather values into short lists.

    A step that is done for many in a row finds its code still in the processor's cache, and takes
    half the time.
    """
    rest = iter(every)
    while batch := list(islice(rest, _AT_ONCE)):
        yield batch


class Spool:
    """Holds one batch of rows in memory, and the rest in a temporary file."""

    def __init__(self) -> None:
        self._batch: list[NumberedRow] = []
        self._batch_cells = 0
        self._written_rows = 0
        self._written_sizes: list[int] = []  # The bytes of each batch in the file.
        self._file: IO[bytes] | None = None

    def __len__(self) -> int:
        return self._written_rows + len(self._batch)

    def add(self, number: int, cells: list[str]) -> None:
        self._batch.append((number, cells))
        self._batch_cells += len(cells)
        if self._batch_cells >= _BATCH_CELLS:
            self._write_batch()

    def rows(self, width: int, first_column: int = 0) -> Iterator[NumberedRow]:
        """Every row, filled out to `width` cells, without those left of `first_column`."""
        limits.check_rows(len(self) - 1)
        return self._rows(width, first_column)

    def _rows(self, width: int, first_column: int) -> Iterator[NumberedRow]:
        for batch in self._batches():
            for row in batch:
                number, cells = row
                if len(cells) == width and not first_column:
                    yield row
                else:
                    padding = [""] * (width - len(cells))
                    yield number, (cells + padding)[first_column:width]

    def _write_batch(self) -> None:
        limits.check_rows(len(self) - 1)  # One row may be the header.
        if self._file is None:
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        self._written_sizes.append(self._file.write(marshal.dumps(self._batch)))
        self._written_rows += len(self._batch)
        self._batch = []
        self._batch_cells = 0

    def _batches(self) -> Iterator[list[NumberedRow]]:
        if self._file:
            self._file.seek(0)
            for size in self._written_sizes:
                yield marshal.loads(self._file.read(size))
        yield self._batch
