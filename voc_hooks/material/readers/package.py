"""The XML parts of a workbook or a Word file. Namespaces are ignored, since the strict format changes them."""

import posixpath
from typing import IO
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._entries = {
            entry.filename.replace("\\", "/").lower(): entry for entry in archive.infolist()
        }

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._entries

    def open(self, path: str) -> IO[bytes]:
        return self._archive.open(self._entries[path.lower()])

    def read(self, path: str) -> bytes:
        return self._archive.read(self._entries[path.lower()])

    def xml(self, path: str) -> Element:
        """An empty element for a part that is not there."""
        return ElementTree.fromstring(self.read(path)) if path in self else Element("missing")

    def links(self, path: str, kind: str = "") -> dict[str, str]:
        """By relationship id, the parts that this part refers to and that exist."""
        folder, name = posixpath.split(path)
        targets = {
            link.get("Id", ""): posixpath.normpath(
                posixpath.join(folder, unquote(link.get("Target", "")))
            ).lstrip("/")
            for link in self.xml(posixpath.join(folder, "_rels", name + ".rels"))
            if link.get("Type", "").endswith(kind)
        }
        return {key: target for key, target in targets.items() if target in self}


def attribute(element: Element | None, name: str) -> str:
    attributes = {} if element is None else element.attrib
    return next((value for key, value in attributes.items() if key.rpartition("}")[2] == name), "")
