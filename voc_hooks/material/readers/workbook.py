"""Workbooks of every kind that calamine reads."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, BinaryIO
from zipfile import ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
)

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.cells import clean, text_of
from voc_hooks.material.readers.failures import is_panic
from voc_hooks.material.readers.grid import read_grid
from voc_hooks.material.readers.ods_merges import ods_merges
from voc_hooks.material.readers.package import Package, attribute
from voc_hooks.material.readers.parts import Picture, Table
from voc_hooks.material.readers.sheet_pictures import SheetPictures
from voc_hooks.material.readers.sheet_repair import repaired
from voc_hooks.material.readers.sheet_survey import CellPlace, SheetSurvey, survey_sheet
from voc_hooks.material.readers.spool import Row

_WORKBOOK = "xl/workbook.xml"


def read_workbook(file: BinaryIO, archive: ZipFile | None) -> Iterator[Table | Picture]:
    """Each sheet's table, then its pictures."""
    package = Package(archive) if archive else None
    done: set[str] = set()
    try:
        yield from _sheets(file, package, done)
    except BaseException as error:
        is_of_a_cell = isinstance(error, CalamineError | OverflowError) or is_panic(error)
        if not (is_of_a_cell and archive and package and _WORKBOOK in package):
            raise
        yield from _sheets(repaired(archive), package, done)


def _sheets(file: BinaryIO, package: Package | None, done: set[str]) -> Iterator[Table | Picture]:
    paths = _sheet_paths(package) if package else {}
    pictures = SheetPictures(package) if package else None
    with _open(file) as workbook:
        merges = ods_merges(package) if package and "content.xml" in package else {}
        for sheet in workbook.sheets_metadata:
            if sheet.typ != SheetTypeEnum.WorkSheet or sheet.name in done:
                continue
            path = paths.get(sheet.name)
            survey = survey_sheet(package, path) if package and path else SheetSurvey()
            rows = _rows(workbook.get_sheet_by_name(sheet.name), survey, merges.get(sheet.name, []))
            yield from read_grid(sheet.name, rows)
            if pictures and path:
                yield from pictures.of(sheet.name, path, survey)
            done.add(sheet.name)


def _open(file: BinaryIO) -> CalamineWorkbook:
    file.seek(0)
    try:
        return CalamineWorkbook.from_filelike(
            file
        )  # Given a path, calamine would go by the suffix.
    except PasswordError as error:
        raise VocError("unreadable.password") from error


def _sheet_paths(package: Package) -> dict[str, str | None]:
    targets = package.links(_WORKBOOK)
    sheets = package.xml(_WORKBOOK).iterfind("{*}sheets/{*}sheet")
    return {sheet.get("name", ""): targets.get(attribute(sheet, "id")) for sheet in sheets}


def _rows(
    sheet: CalamineSheet, survey: SheetSurvey, merges: list[tuple[CellPlace, CellPlace]]
) -> Iterator[Row]:
    if sheet.end is None:
        return
    limits.check_cells((sheet.end[0] + 1) * (sheet.end[1] + 1))
    grid: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (row, column), digits in survey.long_integers.items():
        grid[row][column] = digits
    _fill_merged(grid, sheet.merged_cell_ranges or merges)
    for number, values in enumerate(grid, 1):
        if values.count("") < len(values):
            yield (
                number,
                [clean(value) if type(value) is str else text_of(value) for value in values],
            )


def _fill_merged(grid: list[list[Any]], ranges: list[tuple[CellPlace, CellPlace]]) -> None:
    """Copies each merged value down its first column, except where that would only repeat the row above.

    So a tall banner stays one row, as does a record whose every cell is merged over several rows.
    """
    fills: dict[int, dict[int, Any]] = defaultdict(dict)
    for (top, left), (bottom, _) in ranges:
        if top < len(grid) and left < len(grid[top]) and grid[top][left] != "":
            for row in range(top + 1, min(bottom + 1, len(grid))):
                fills[row][left] = grid[top][left]
    filled = {
        row: [values.get(at, cell) for at, cell in enumerate(grid[row])]
        for row, values in fills.items()
    }
    repeats = {
        row
        for row, cells in filled.items()
        if cells == filled.get(row - 1, grid[row - 1]) and grid[row].count("") == len(cells)
    }
    for row in filled.keys() - repeats:
        grid[row] = filled[row]
