"""The three ways in which an xlsx sheet holds a picture."""

import posixpath
from collections.abc import Iterator
from functools import cached_property

from voc_hooks.material.readers.package import Package, attribute
from voc_hooks.material.readers.parts import Picture
from voc_hooks.material.readers.sheet_survey import SheetSurvey

_WPS_PICTURES = "xl/cellimages.xml"
_RICH_LINKS = "xl/richData/richValueRel.xml"
_LINK_KEY = "_rvRel:LocalImageIdentifier"


class SheetPictures:
    def __init__(self, package: Package) -> None:
        self._package = package

    def of(self, sheet: str, path: str, survey: SheetSurvey) -> Iterator[Picture]:
        placed = [
            *self._anchored(path),
            *((place, self._rich.get(index)) for place, index in survey.rich_values.items()),
            *((place, self._wps.get(name)) for place, name in survey.wps_pictures.items()),
        ]
        for (row, _), target in sorted(placed, key=lambda each: each[0]):
            if target:
                yield Picture(
                    posixpath.basename(target), self._package.read(target), sheet, row + 1 or None
                )

    def _anchored(self, path: str) -> Iterator[tuple[tuple[int, int], str | None]]:
        """Pictures that float over the cells. One that is placed by its position on the page has row -1."""
        for drawing in self._package.links(path, "/drawing").values():
            targets = self._package.links(drawing)
            for anchor in self._package.xml(drawing):
                row, column = (
                    int(anchor.findtext(f".//{{*}}from/{{*}}{name}") or -1)
                    for name in ("row", "col")
                )
                # A picture that fills one row often starts a hair above it, and so ends one row down from its start.
                last_row = int(anchor.findtext(".//{*}to/{*}row") or -1)
                above, below = (
                    int(anchor.findtext(f".//{{*}}{end}/{{*}}rowOff") or 0)
                    for end in ("from", "to")
                )
                height = int(attribute(anchor.find(".//{*}xfrm/{*}ext"), "cy") or 0)
                if last_row == row + 1 and above and below * 2 > height > 0:
                    row = last_row
                for link in dict.fromkeys(
                    attribute(blip, "embed") for blip in anchor.iterfind(".//{*}blip")
                ):
                    yield (row, column), targets.get(link)

    @cached_property
    def _wps(self) -> dict[str, str | None]:
        targets = self._package.links(_WPS_PICTURES)
        return {
            attribute(each.find(".//{*}cNvPr"), "name"): targets.get(
                attribute(each.find(".//{*}blip"), "embed")
            )
            for each in self._package.xml(_WPS_PICTURES)
        }

    @cached_property
    def _rich(self) -> dict[int, str | None]:
        """By a cell's `vm`. Excel goes from there through two lists of metadata, a rich value and a list of links."""
        metadata = self._package.xml("xl/metadata.xml")
        blocks = dict(enumerate(metadata.iterfind("{*}futureMetadata[@name='XLRICHVALUE']/{*}bk")))
        values = self._rich_values()
        pictures = {}
        for index, block in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk"), 1):
            if (future := blocks.get(int(attribute(block.find("{*}rc"), "v") or -1))) is not None:
                pictures[index] = values.get(attribute(future.find(".//{*}rvb"), "i"))
        return pictures

    def _rich_values(self) -> dict[str, str | None]:
        targets = self._package.links(_RICH_LINKS)
        links = {
            str(at): targets.get(attribute(link, "id"))
            for at, link in enumerate(self._package.xml(_RICH_LINKS))
        }
        structures = self._package.xml("xl/richData/rdrichvaluestructure.xml")
        keys = {
            str(at): [key.get("n") for key in structure] for at, structure in enumerate(structures)
        }
        values = {}
        for at, value in enumerate(self._package.xml("xl/richData/rdrichvalue.xml")):
            fields = dict(
                zip(keys.get(value.get("s", ""), []), value.iterfind("{*}v"), strict=False)
            )
            if _LINK_KEY in fields:
                values[str(at)] = links.get(fields[_LINK_KEY].text or "")
        return values
