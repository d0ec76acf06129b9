"""The XML parts of a workbook or a Word file.

Namespaces are ignored, since the strict format changes them.
"""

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
        """A part's root element, which is an empty one if the part is not there."""
        if path not in self:
            return Element("missing")
        return ElementTree.fromstring(self.read(path))

    def links(self, path: str, kind: str = "") -> dict[str, str]:
        """By relationship id, the parts that this part refers to and that exist."""
        folder, name = posixpath.split(path)
        targets = {}
        for link in self.xml(posixpath.join(folder, "_rels", name + ".rels")):
            written = posixpath.join(folder, unquote(link.get("Target", "")))
            target = posixpath.normpath(written).lstrip("/")
            if link.get("Type", "").endswith(kind) and target in self:
                targets[link.get("Id", "")] = target
        return targets


def attribute(element: Element | None, name: str) -> str:
    """An attribute's value in any namespace, or "" if it or the element is missing."""
    if element is None:
        return ""
    for key, value in element.attrib.items():
        if key.rpartition("}")[2] == name:
            return value
    return ""
