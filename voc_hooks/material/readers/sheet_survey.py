"""What calamine does not tell of an xlsx sheet, or tells too late, from a search of its XML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from voc_hooks.material.readers import limits
from voc_hooks.material.readers.package import Package

_CHUNK_BYTES = 1 << 22
_ROW_END = b"row>"
_CELL = re.compile(rb"<(?:\w+:)?c(\s[^<>]*)(?<!/)>(.*?)</(?:\w+:)?c>", re.DOTALL)
_REFERENCE = re.compile(rb"""\sr=["']([A-Z]{1,3})(\d+)""")
_BEYOND_Z = re.compile(rb""" r=["'][A-Z]{2}""")
_BEYOND_ZZ_OR_A_MILLION = re.compile(rb""" r=["'](?:[A-Z]{3}|[A-Z]{0,2}\d{7})""")
_COLUMNS_TO_Z = 26
_COLUMNS_TO_ZZ = 702
_LONG_INTEGER = re.compile(rb"v>(\d{16,40})<")
_TYPE_OTHER_THAN_NUMBER = re.compile(rb'\st="[^n]')
_RICH_VALUE = re.compile(rb'\svm="(\d+)"')
_WPS_PICTURE = re.compile(rb'DISPIMG\((?:&quot;|&#34;|")(\w+)')


class CellPlace(NamedTuple):
    """Both count from 0."""

    row: int
    column: int


@dataclass
class SheetSurvey:
    # calamine rounds these to floats.
    long_integers: dict[CellPlace, str] = field(default_factory=dict)
    rich_values: dict[CellPlace, int] = field(default_factory=dict)
    wps_pictures: dict[CellPlace, str] = field(default_factory=dict)


def survey_sheet(package: Package, path: str) -> SheetSurvey:
    """Find the sheet's special cells, and refuse it if calamine would allocate too much for it.

    The sheet's own dimension tag is often wrong, in either direction, so its cells are measured.
    Looking at each is slow, and is done only where a rough bound does not settle it.
    """
    survey = SheetSurvey()
    is_near_a1 = True
    rows = 0
    most_columns = _COLUMNS_TO_Z
    for chunk in _chunks(package, path):
        if b" vm=" in chunk or b"DISPIMG" in chunk or _LONG_INTEGER.search(chunk):
            _note_special_cells(survey, chunk)
        rows = max(rows, _last_row(chunk))
        if _BEYOND_Z.search(chunk):
            most_columns = _COLUMNS_TO_ZZ
        if _BEYOND_ZZ_OR_A_MILLION.search(chunk):
            is_near_a1 = False
    if not is_near_a1 or rows * most_columns > limits.SHEET_CELLS:
        limits.check_cells(_exact_area(package, path))
    return survey


def _last_row(chunk: bytes) -> int:
    """The number of the last row in which the chunk has a value."""
    end_of_cell = chunk.rfind(b"c>")
    start = chunk.rfind(b" r=", 0, end_of_cell + 1)
    reference = _REFERENCE.match(chunk, max(0, start))
    return int(reference[2]) if reference else 0


def _exact_area(package: Package, path: str) -> int:
    """The number of cells from A1 to the last row and column that hold a value."""
    rows = 0
    columns = 0
    for chunk in _chunks(package, path):
        for attributes, content in _CELL.findall(chunk):
            place = _place(attributes)
            if content and place:
                rows = max(rows, place.row + 1)
                columns = max(columns, place.column + 1)
    return rows * columns


def _note_special_cells(survey: SheetSurvey, chunk: bytes) -> None:
    for attributes, content in _CELL.findall(chunk):
        rich_value = _RICH_VALUE.search(attributes)
        picture = _WPS_PICTURE.search(content)
        integer = _LONG_INTEGER.search(content)
        if not (rich_value or picture or integer):
            continue
        place = _place(attributes)
        if not content or place is None:
            continue
        if rich_value:
            survey.rich_values[place] = int(rich_value[1])
        elif picture:
            survey.wps_pictures[place] = picture[1].decode()
        elif integer and not _TYPE_OTHER_THAN_NUMBER.search(attributes):
            survey.long_integers[place] = integer[1].decode()


def _chunks(package: Package, path: str) -> Iterator[bytes]:
    """The sheet's XML, in pieces that end where a row ends."""
    rest = b""
    with package.open(path) as stream:
        while data := stream.read(_CHUNK_BYTES):
            whole, end, rest = (rest + data).rpartition(_ROW_END)
            limits.check_size(len(rest), limits.LINE_CHARACTERS)
            yield whole + end
    yield rest


def _place(attributes: bytes) -> CellPlace | None:
    reference = _REFERENCE.search(attributes)
    if reference is None:
        return None
    letters, digits = reference.groups()
    column = 0
    for letter in letters:
        column = column * 26 + letter - ord("A") + 1
    return CellPlace(row=int(digits) - 1, column=column - 1)
