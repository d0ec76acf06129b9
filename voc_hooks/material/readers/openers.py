"""From an open file to its reader. A container, or a table that is text, is looked into first.

Readers are imported where they are chosen, so that a folder of text files loads none of the libraries.
"""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO, Literal, TextIO

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.decoding import open_text
from voc_hooks.material.readers.parts import Part
from voc_hooks.material.readers.text import read_text

HEAD_BYTES = 1024
_WEB_PAGE = re.compile(r"<(?:!doctype html|html|head|meta|body|table)\b", re.IGNORECASE)
_RECORDS = re.compile(r'(?:\[\s*)?\{\s*"')


@dataclass(frozen=True)
class Candidate:
    """A file, and what its name says that it is."""

    path: str
    file: BinaryIO
    suffix: str
    type: str
    save_as: str

    @property
    def size(self) -> int:
        return os.fstat(self.file.fileno()).st_size


def unsupported(suffix: str, save_as: str) -> VocError:
    return VocError("unreadable.unsupported", format=suffix, save_as=save_as)


def image(candidate: Candidate) -> Iterable[Part]:
    from voc_hooks.material.readers.images import read_image

    return [read_image(candidate.file)]


def pdf(candidate: Candidate) -> Iterable[Part]:
    from voc_hooks.material.readers.pdf import read_pdf

    return read_pdf(candidate.file)


def database(candidate: Candidate) -> Iterable[Part]:
    from voc_hooks.material.readers.database import read_database

    return read_database(candidate.path)


def mail(candidate: Candidate) -> Iterable[Part]:
    from voc_hooks.material.readers.mail import read_mail

    limits.check_size(candidate.size, limits.WHOLE_TEXT_BYTES)
    return read_mail(candidate.file.read())


def zipped(candidate: Candidate) -> Iterator[Part]:
    from voc_hooks.material.readers.archive import open_archive, read_members

    with open_archive(candidate.file) as archive:
        names = {name.replace("\\", "/").lower() for name in archive.namelist()}
        media_type = archive.read("mimetype") if "mimetype" in archive.namelist() else b""
        if (
            names & {"xl/workbook.xml", "xl/workbook.bin"}
            or b"opendocument.spreadsheet" in media_type
        ):
            from voc_hooks.material.readers.workbook import read_workbook

            yield from read_workbook(candidate.file, archive)
        elif "_rels/.rels" in names and any(name.startswith("word/") for name in names):
            from voc_hooks.material.readers.word import read_word

            yield from read_word(candidate.file, archive)
        elif "ppt/presentation.xml" in names:
            raise unsupported("pptx", ".pdf")
        elif candidate.save_as and candidate.type != "archive":
            raise unsupported(candidate.suffix, candidate.save_as)
        elif (
            "[content_types].xml" in names and candidate.type != "archive"
        ):  # An Office file without its main part.
            raise VocError("unreadable.damaged")
        else:
            yield from read_members(archive)


def compound(candidate: Candidate) -> Iterable[Part]:
    """The container of Office 97 to 2003, and of any later Office file that has a password."""
    import mmap

    with mmap.mmap(candidate.file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        streams = ("EncryptedPackage", "WordDocument", "PowerPoint Document")
        found = {name for name in streams if content.find(name.encode("utf-16-le")) >= 0}
    if "EncryptedPackage" in found:
        raise VocError("unreadable.password")
    if candidate.save_as:
        raise unsupported(candidate.suffix, candidate.save_as)
    if found and candidate.type != "table":
        raise (
            unsupported("doc", ".docx / .pdf")
            if "WordDocument" in found
            else unsupported("ppt", ".pdf")
        )
    from voc_hooks.material.readers.workbook import read_workbook

    return read_workbook(candidate.file, None)


def text(candidate: Candidate) -> Iterable[Part]:
    return read_text(_whole(candidate))


def code(candidate: Candidate) -> Iterable[Part]:
    return read_text(_whole(candidate), has_headings=False)


def page(candidate: Candidate) -> Iterable[Part]:
    from voc_hooks.material.readers.web_page import read_page

    return read_page(_whole(candidate))


def table(candidate: Candidate) -> Iterable[Part]:
    return _text_table(candidate)


def json(candidate: Candidate) -> Iterable[Part]:
    return _text_table(candidate, "json")


def json_lines(candidate: Candidate) -> Iterable[Part]:
    return _text_table(candidate, "lines")


def text_named_workbook(candidate: Candidate) -> Iterable[Part]:
    return _text_table(candidate, "workbook")


def _text_table(
    candidate: Candidate, named: Literal["json", "lines", "workbook"] | None = None
) -> Iterator[Part]:
    from voc_hooks.material.readers.delimited import read_delimited
    from voc_hooks.material.readers.json_files import read_json

    with _stream(
        candidate, "unreadable.damaged" if named == "workbook" else "unreadable.not_text"
    ) as stream:
        start = stream.read(HEAD_BYTES).lstrip("\ufeff \t\n")
        stream.seek(0)
        if start.startswith("<?xml") and "urn:schemas-microsoft-com:office:spreadsheet" in start:
            raise unsupported("xml", ".xlsx / .csv")
        if start.startswith("<") and _WEB_PAGE.search(start):
            from voc_hooks.material.readers.web_page import read_page_tables

            limits.check_size(candidate.size, limits.WHOLE_TEXT_BYTES)
            yield from read_page_tables(stream.read())
        elif named in ("json", "lines") or _RECORDS.match(start):
            yield from read_json(stream, candidate.size, is_named_lines=named == "lines")
        elif named == "workbook" and "\n" not in start.strip() and len(start) < HEAD_BYTES // 2:
            raise VocError(
                "unreadable.damaged"
            )  # A server's error message, saved in place of the export.
        else:
            yield from read_delimited(stream)


def _stream(candidate: Candidate, refusal: str = "unreadable.not_text") -> TextIO:
    if (stream := open_text(candidate.file)) is None:
        raise VocError(refusal)
    return stream


def _whole(candidate: Candidate) -> str:
    with _stream(candidate) as stream:
        limits.check_size(candidate.size, limits.WHOLE_TEXT_BYTES)
        return stream.read()
