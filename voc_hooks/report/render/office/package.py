"""Open and save the zip packages that slides and Word files are."""

import io
import re
from typing import IO, Protocol
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from voc_hooks.errors import VocError

_CONTENT_TYPES = "[Content_Types].xml"
_PROPERTIES = "docProps/core.xml"
_OPEN_XML = "application/vnd.openxmlformats-officedocument"
_SLIDES = f"{_OPEN_XML}.presentationml.presentation.main+xml".encode()
_SLIDES_TEMPLATE = f"{_OPEN_XML}.presentationml.template.main+xml".encode()
_WORD = f"{_OPEN_XML}.wordprocessingml.document.main+xml".encode()
_WORD_TEMPLATE = f"{_OPEN_XML}.wordprocessingml.template.main+xml".encode()
# Office 97 wrote compound files, and later versions wrap a locked package in one.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_LOCKED_PACKAGE = "EncryptedPackage".encode("utf-16-le")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TIME_OF_WRITING = re.compile(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>")


class UnusableTemplate(VocError):
    """A template that cannot be used. Its key names the cause: `UnusableTemplate("word.locked")`.

    The message is a sentence of its own. The reply puts the template's path before it.
    """


class Saveable(Protocol):
    def save(self, file: IO[bytes], /) -> None: ...


def slides_package(template: bytes) -> IO[bytes]:
    """Give a .pptx or .potx as a file that `pptx.Presentation` opens."""
    return _opened(template, _SLIDES, _SLIDES_TEMPLATE, "word.not_slides")


def word_package(template: bytes) -> IO[bytes]:
    """Give a .docx or .dotx as a file that `docx.Document` opens."""
    return _opened(template, _WORD, _WORD_TEMPLATE, "word.not_word")


def saved(document: Saveable) -> bytes:
    """Save a presentation or a Word document, as the same bytes for the same content."""
    file = io.BytesIO()
    document.save(file)
    parts = _parts_of(file.getvalue())
    for name, content in parts.items():
        if name.endswith(".xlsx"):
            parts[name] = _timeless_workbook(content)
    return _zipped(parts)


def xml_safe(text: str) -> str:
    """Drop the characters that XML cannot hold."""
    return _NOT_IN_XML.sub("", text)


def _opened(template: bytes, kind: bytes, template_kind: bytes, other_kind: str) -> IO[bytes]:
    if template.startswith(_COMPOUND_FILE):
        if _LOCKED_PACKAGE in template:
            raise UnusableTemplate("word.locked")
        raise UnusableTemplate("word.old_format")
    try:
        parts = _parts_of(template)
    except BadZipFile as error:
        raise UnusableTemplate("word.not_a_package") from error
    # The libraries refuse a template, though it differs from a document in this name alone.
    content_types = parts.get(_CONTENT_TYPES, b"").replace(template_kind, kind)
    if kind not in content_types:
        raise UnusableTemplate(other_kind)
    parts[_CONTENT_TYPES] = content_types
    return io.BytesIO(_zipped(parts))


def _timeless_workbook(workbook: bytes) -> bytes:
    parts = _parts_of(workbook)
    if _PROPERTIES in parts:
        parts[_PROPERTIES] = _TIME_OF_WRITING.sub(b"", parts[_PROPERTIES])
    return _zipped(parts)


def _parts_of(package: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(package)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zipped(parts: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in parts.items():
            # An entry that is made from a name alone is dated 1980, and not today.
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, compresslevel=1)
    return file.getvalue()
