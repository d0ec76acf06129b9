"""The merged ranges of an OpenDocument spreadsheet, which calamine does not give."""

from collections import defaultdict
from xml.etree.ElementTree import iterparse

from voc_hooks.material.readers.package import Package
from voc_hooks.material.readers.sheet_survey import CellPlace

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def ods_merges(package: Package) -> dict[str, list[tuple[CellPlace, CellPlace]]]:
    """By sheet, the first column of each range that spans rows."""
    merges = defaultdict(list)
    sheet, row = "", 0
    with package.open("content.xml") as stream:
        for event, element in iterparse(stream, ("start", "end")):
            if event == "start" and element.tag == _TABLE + "table":
                sheet, row = element.get(_TABLE + "name", ""), 0
            elif event == "end" and element.tag == _TABLE + "table-row":
                column = 0
                for cell in element:
                    if (height := int(cell.get(_TABLE + "number-rows-spanned", 1))) > 1:
                        merges[sheet].append(((row, column), (row + height - 1, column)))
                    column += int(cell.get(_TABLE + "number-columns-repeated", 1))
                row += int(element.get(_TABLE + "number-rows-repeated", 1))
                element.clear()
    return merges
