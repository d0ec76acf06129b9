"""What calamine does not tell of an xlsx sheet, or tells too late, from a quick search of its XML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

from voc_hooks.material.readers import limits
from voc_hooks.material.readers.package import Package

CellPlace = tuple[int, int]  # Row and column, from 0.

_CHUNK_BYTES = 1 << 22
_ROW_END = b"row>"
_CELL = re.compile(rb"<(?:\w+:)?c(\s[^<>]*)(?<!/)>(.*?)</(?:\w+:)?c>", re.DOTALL)
_REFERENCE = re.compile(rb"""\sr=["']([A-Z]{1,3})(\d+)""")
# A cell that lies beyond column Z or row 999,999. With neither, a sheet is within the limit.
_FAR_REFERENCE = re.compile(rb""" r=["'](?:[A-Z]{2}|[A-Z]?\d{7})""")
_LONG_INTEGER = re.compile(rb"v>(\d{16,40})<")
_TYPE_OTHER_THAN_NUMBER = re.compile(rb'\st="[^n]')
_RICH_VALUE = re.compile(rb'\svm="(\d+)"')
_WPS_PICTURE = re.compile(rb'DISPIMG\((?:&quot;|&#34;|")(\w+)')


@dataclass
class SheetSurvey:
    long_integers: dict[CellPlace, str] = field(
        default_factory=dict
    )  # calamine rounds them to floats.
    rich_values: dict[CellPlace, int] = field(default_factory=dict)
    wps_pictures: dict[CellPlace, str] = field(default_factory=dict)


def survey_sheet(package: Package, path: str) -> SheetSurvey:
    """Measures the range by its cells: the sheet's own dimension tag is often wrong, in either direction."""
    survey, height, width = SheetSurvey(), 0, 26
    with package.open(path) as stream:
        for chunk in _chunks(stream):
            is_plain = not (b" vm=" in chunk or b"DISPIMG" in chunk or _LONG_INTEGER.search(chunk))
            if is_plain and not _FAR_REFERENCE.search(chunk):
                last = _REFERENCE.match(
                    chunk, max(0, chunk.rfind(b" r=", 0, chunk.rfind(b"</c>") + 1))
                )
                height = max(height, int(last[2]) if last else 0)
                continue
            for attributes, content in _CELL.findall(chunk):
                if content and (reference := _REFERENCE.search(attributes)):
                    place = int(reference[2]) - 1, _column(reference[1])
                    height, width = max(height, place[0] + 1), max(width, place[1] + 1)
                    if not is_plain:
                        _note(survey, place, attributes, content)
    limits.check_cells(height * width)
    return survey


def _note(survey: SheetSurvey, place: CellPlace, attributes: bytes, content: bytes) -> None:
    if found := _RICH_VALUE.search(attributes):
        survey.rich_values[place] = int(found[1])
    elif found := _WPS_PICTURE.search(content):
        survey.wps_pictures[place] = found[1].decode()
    elif (found := _LONG_INTEGER.search(content)) and not _TYPE_OTHER_THAN_NUMBER.search(
        attributes
    ):
        survey.long_integers[place] = found[1].decode()


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """Pieces that end where a row ends."""
    rest = b""
    while data := stream.read(_CHUNK_BYTES):
        whole, end, rest = (rest + data).rpartition(_ROW_END)
        limits.check_size(len(rest), limits.LINE_CHARACTERS)
        yield whole + end
    yield rest


def _column(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number - 1
