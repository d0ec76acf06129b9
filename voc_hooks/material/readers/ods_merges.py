"""The merged ranges of an OpenDocument spreadsheet, which calamine does not give."""

from collections import defaultdict
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse

from voc_hooks.material.readers.package import Package

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class MergedCells(NamedTuple):
    """The first column of a merged range. All three count from 0."""

    column: int
    top: int
    bottom: int


def ods_merges(package: Package) -> dict[str, list[MergedCells]]:
    """By sheet, each range that spans rows."""
    merges: dict[str, list[MergedCells]] = defaultdict(list)
    sheet = ""
    row = 0
    with package.open("content.xml") as stream:
        for event, element in iterparse(stream, ("start", "end")):
            if event == "start" and element.tag == _TABLE + "table":
                sheet = element.get(_TABLE + "name", "")
                row = 0
            elif event == "end" and element.tag == _TABLE + "table-row":
                merges[sheet] += _starting_in(element, row)
                row += int(element.get(_TABLE + "number-rows-repeated", 1))
                element.clear()
    return merges


def _starting_in(cells: Element, row: int) -> list[MergedCells]:
    merges = []
    column = 0
    for cell in cells:
        height = int(cell.get(_TABLE + "number-rows-spanned", 1))
        if height > 1:
            merges.append(MergedCells(column, top=row, bottom=row + height - 1))
        column += int(cell.get(_TABLE + "number-columns-repeated", 1))
    return merges
