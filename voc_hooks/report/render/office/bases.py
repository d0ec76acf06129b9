"""Find where a chart or a table can say each base just once."""

from dataclasses import dataclass

from voc_hooks.report.model.exhibit import Cell, Exhibit


@dataclass(frozen=True)
class Bases:
    """What follows each row's name and each column's, such as " (n=40)". Most are empty."""

    of_rows: list[str]
    of_columns: list[str]
    are_in_cells: bool = False  # Whether each cell has a base of its own.


def bases_of(exhibit: Exhibit, columns: list[int]) -> Bases:
    """Look at the columns in these positions. A base that all cells share is in `exhibit.base`."""
    no_rows = [""] * len(exhibit.rows)
    no_columns = [""] * len(columns)
    by_row = [_sizes([row.cells[each] for each in columns]) for row in exhibit.rows]
    by_column = [_sizes([row.cells[each] for row in exhibit.rows]) for each in columns]
    if len(set().union(*by_row)) <= 1:
        return Bases(no_rows, no_columns)
    if all(len(sizes) <= 1 for sizes in by_column):
        return Bases(no_rows, [_in_brackets(sizes) for sizes in by_column])
    if all(len(sizes) <= 1 for sizes in by_row):
        return Bases([_in_brackets(sizes) for sizes in by_row], no_columns)
    return Bases(no_rows, no_columns, are_in_cells=True)


def _sizes(cells: list[Cell]) -> set[int]:
    return {cell.base for cell in cells if cell.base}


def _in_brackets(sizes: set[int]) -> str:
    return "".join(f" (n={size:,})" for size in sizes)
