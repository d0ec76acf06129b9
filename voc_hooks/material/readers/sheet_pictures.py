"""The three ways in which an xlsx sheet holds a picture."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from xml.etree.ElementTree import Element

from voc_hooks.material.readers.package import Package, attribute
from voc_hooks.material.readers.parts import Picture
from voc_hooks.material.readers.sheet_survey import CellPlace, SheetSurvey

_WPS_PICTURES = "xl/cellimages.xml"
_RICH_LINKS = "xl/richData/richValueRel.xml"
_RICH_STRUCTURES = "xl/richData/rdrichvaluestructure.xml"
_RICH_VALUES = "xl/richData/rdrichvalue.xml"
_LINK_KEY = "_rvRel:LocalImageIdentifier"


class SheetPictures:
    def __init__(self, package: Package) -> None:
        self._package = package

    def of(self, sheet: str, path: str, survey: SheetSurvey) -> Iterator[Picture]:
        """The pictures of one sheet, from its top left."""
        placed = list(self._floating(path))
        for place, index in survey.rich_values.items():
            placed.append((place, self._rich.get(index)))
        for place, name in survey.wps_pictures.items():
            placed.append((place, self._wps.get(name)))
        for place, target in sorted(placed, key=lambda pair: pair[0]):
            if target:
                number = place.row + 1 if place.row >= 0 else None
                yield Picture(posixpath.basename(target), self._package.read(target), sheet, number)

    def _floating(self, path: str) -> Iterator[tuple[CellPlace, str | None]]:
        """The place and the path of each picture that floats over the cells."""
        for drawing in self._package.links(path, "/drawing").values():
            targets = self._package.links(drawing)
            for anchor in self._package.xml(drawing):
                links = [attribute(blip, "embed") for blip in anchor.iterfind(".//{*}blip")]
                for link in dict.fromkeys(links):
                    yield _anchor_place(anchor), targets.get(link)

    @cached_property
    def _wps(self) -> dict[str, str | None]:
        """The path of each picture that WPS keeps in a cell, by the name in its DISPIMG formula."""
        targets = self._package.links(_WPS_PICTURES)
        pictures = {}
        for picture in self._package.xml(_WPS_PICTURES):
            name = attribute(picture.find(".//{*}cNvPr"), "name")
            link = attribute(picture.find(".//{*}blip"), "embed")
            pictures[name] = targets.get(link)
        return pictures

    @cached_property
    def _rich(self) -> dict[int, str | None]:
        """The path of each picture that Excel keeps in a cell, by the cell's `vm`.

        Excel goes from there through two lists of metadata, a rich value and a list of links.
        """
        metadata = self._package.xml("xl/metadata.xml")
        futures = dict(enumerate(metadata.iterfind("{*}futureMetadata[@name='XLRICHVALUE']/{*}bk")))
        values = self._rich_values()
        pictures = {}
        for index, block in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk"), 1):
            future = futures.get(int(attribute(block.find("{*}rc"), "v") or -1))
            if future is not None:
                pictures[index] = values.get(attribute(future.find(".//{*}rvb"), "i"))
        return pictures

    def _rich_values(self) -> dict[str, str | None]:
        """The path of each rich value that is a picture, by the value's index."""
        targets = self._package.links(_RICH_LINKS)
        paths = {}
        for index, link in enumerate(self._package.xml(_RICH_LINKS)):
            paths[str(index)] = targets.get(attribute(link, "id"))
        field_names = {}
        for index, structure in enumerate(self._package.xml(_RICH_STRUCTURES)):
            field_names[str(index)] = [key.get("n") for key in structure]
        values = {}
        for index, value in enumerate(self._package.xml(_RICH_VALUES)):
            names = field_names.get(value.get("s", ""), [])
            fields = dict(zip(names, value.iterfind("{*}v"), strict=False))
            if _LINK_KEY in fields:
                values[str(index)] = paths.get(fields[_LINK_KEY].text or "")
        return values


def _anchor_place(anchor: Element) -> CellPlace:
    """The cell that a floating picture belongs to. One that is placed on the page has row -1."""
    row = int(anchor.findtext(".//{*}from/{*}row") or -1)
    column = int(anchor.findtext(".//{*}from/{*}col") or -1)
    last_row = int(anchor.findtext(".//{*}to/{*}row") or -1)
    start_offset = int(anchor.findtext(".//{*}from/{*}rowOff") or 0)
    in_last_row = int(anchor.findtext(".//{*}to/{*}rowOff") or 0)
    height = int(attribute(anchor.find(".//{*}xfrm/{*}ext"), "cy") or 0)
    # A picture that fills one row often starts a hair above it.
    is_mostly_in_last_row = in_last_row * 2 > height > 0
    if last_row == row + 1 and start_offset and is_mostly_in_last_row:
        row = last_row
    return CellPlace(row, column)
