"""Workbooks of every kind that calamine reads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, BinaryIO
from zipfile import ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.cells import clean_row, text_of
from voc_hooks.material.readers.failures import is_panic
from voc_hooks.material.readers.grid import read_grid
from voc_hooks.material.readers.ods_merges import MergedCells, ods_merges
from voc_hooks.material.readers.package import Package, attribute
from voc_hooks.material.readers.parts import NumberedRow, Picture, Table
from voc_hooks.material.readers.sheet_pictures import SheetPictures
from voc_hooks.material.readers.sheet_repair import repaired
from voc_hooks.material.readers.sheet_survey import SheetSurvey, survey_sheet

_WORKBOOK = "xl/workbook.xml"


def read_workbook(file: BinaryIO, archive: ZipFile | None) -> Iterator[Table | Picture]:
    """Each sheet's table, then its pictures. `archive` is the same file, if it is a zip file."""
    package = Package(archive) if archive else None
    done: set[str] = set()
    try:
        yield from _sheets(file, package, done)
    except BaseException as error:
        is_of_a_cell = isinstance(error, CalamineError | OverflowError) or is_panic(error)
        is_xlsx = package is not None and _WORKBOOK in package
        if not (archive and is_xlsx and is_of_a_cell):
            raise
        yield from _sheets(repaired(archive), package, done)


def hidden_sheets(file: BinaryIO) -> set[str]:
    """The names of the sheets that are hidden, or very hidden."""
    with _open(file) as workbook:
        sheets = workbook.sheets_metadata
    return {sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible}


def _sheets(file: BinaryIO, package: Package | None, done: set[str]) -> Iterator[Table | Picture]:
    """Read the sheets whose names are not yet in `done`, and add each to it."""
    paths = _sheet_paths(package) if package else {}
    pictures = SheetPictures(package) if package else None
    with _open(file) as workbook:
        merges = {}
        if package and "content.xml" in package:
            merges = ods_merges(package)
        for sheet in workbook.sheets_metadata:
            if sheet.typ != SheetTypeEnum.WorkSheet or sheet.name in done:
                continue
            path = paths.get(sheet.name)
            survey = survey_sheet(package, path) if package and path else SheetSurvey()
            rows = _rows(workbook.get_sheet_by_name(sheet.name), survey, merges.get(sheet.name, []))
            parts: Iterable[Table | Picture] = read_grid(sheet.name, rows)
            if pictures and path:
                parts = chain(parts, pictures.of(sheet.name, path, survey))
            for part in parts:
                part.is_hidden = sheet.visible != SheetVisibleEnum.Visible
                yield part
            done.add(sheet.name)


def _open(file: BinaryIO) -> CalamineWorkbook:
    file.seek(0)
    try:
        # Given a path, calamine would go by the suffix.
        return CalamineWorkbook.from_filelike(file)
    except PasswordError as error:
        raise VocError("unreadable.password") from error


def _sheet_paths(package: Package) -> dict[str, str | None]:
    targets = package.links(_WORKBOOK)
    sheets = package.xml(_WORKBOOK).iterfind("{*}sheets/{*}sheet")
    return {sheet.get("name", ""): targets.get(attribute(sheet, "id")) for sheet in sheets}


def _rows(
    sheet: CalamineSheet, survey: SheetSurvey, known_merges: list[MergedCells]
) -> Iterator[NumberedRow]:
    """The sheet's rows as text, one at a time, since all at once would double the memory."""
    if sheet.end is None:
        return
    last_row, last_column = sheet.end
    limits.check_cells((last_row + 1) * (last_column + 1))
    merges = list(known_merges)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        merges.append(MergedCells(left, top, bottom))
    rows = _with_merged_values(_values(sheet, survey), merges)
    for number, values in enumerate(rows, 1):
        if not _is_empty(values):
            texts = [value if type(value) is str else text_of(value) for value in values]
            yield number, clean_row(texts)


def _values(sheet: CalamineSheet, survey: SheetSurvey) -> Iterator[list[Any]]:
    """Every row from A1 on, with each long integer in all its digits."""
    integers: dict[int, dict[int, str]] = defaultdict(dict)
    for place, digits in survey.long_integers.items():
        integers[place.row][place.column] = digits
    _, first_column = sheet.start or (0, 0)
    margin: list[Any] = [""] * first_column  # calamine leaves out the empty columns on the left.
    for row, given in enumerate(sheet.iter_rows()):
        values = margin + given
        for column, digits in integers.get(row, {}).items():
            values[column] = digits
        yield values


def _with_merged_values(
    rows: Iterable[list[Any]], merges: list[MergedCells]
) -> Iterator[list[Any]]:
    """Copy each merged value down its column, except where that would only repeat the row above.

    So a tall banner stays one row, as does a record whose every cell is merged over several rows.
    """
    starting: dict[int, list[MergedCells]] = defaultdict(list)
    for merge in merges:
        if merge.bottom > merge.top:
            starting[merge.top].append(merge)
    carried: dict[MergedCells, Any] = {}  # The ranges that reach this row, and their values.
    above: list[Any] = []
    for row, values in enumerate(rows):
        filled = list(values)
        for merge, value in list(carried.items()):
            filled[merge.column] = value
            if merge.bottom == row:
                del carried[merge]
        for merge in starting.get(row, ()):
            if merge.column < len(values) and values[merge.column] != "":
                carried[merge] = values[merge.column]
        is_only_a_repeat = filled == above and _is_empty(values)
        yield values if is_only_a_repeat else filled
        above = filled


def _is_empty(values: list[Any]) -> bool:
    return values.count("") == len(values)
