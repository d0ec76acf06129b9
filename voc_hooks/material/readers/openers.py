"""From an open file to its reader. A container, or a table that is text, is looked into first.

Readers are imported where they are chosen, so that a folder of text files loads few libraries.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, BinaryIO, TextIO

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.decoding import open_text
from voc_hooks.material.readers.failures import NO_ONES_WORDS
from voc_hooks.material.readers.parts import Part
from voc_hooks.material.readers.text import read_text

if TYPE_CHECKING:
    from zipfile import ZipFile

HEAD_BYTES = 1024
_WEB_PAGE = re.compile(r"<(?:!doctype html|html|head|meta|body|table)\b", re.IGNORECASE)
_RECORDS = re.compile(r'(?:\[\s*)?\{\s*"')


@dataclass(frozen=True)
class NamedFile:
    """A file, and what its name says that it is."""

    path: str
    file: BinaryIO
    suffix: str
    type: str
    save_as: str
    encoding: str | None  # Of its text, where the caller knows it.
    lists: Sequence[str]  # Those that hold its records, where the caller knows them.

    @property
    def size(self) -> int:
        return os.fstat(self.file.fileno()).st_size


def unsupported(suffix: str, save_as: str) -> VocError:
    return VocError("unreadable.unsupported", format=suffix, save_as=save_as)


def image(source: NamedFile) -> Iterable[Part]:
    from voc_hooks.material.readers.images import read_image

    return [read_image(source.file)]


def pdf(source: NamedFile) -> Iterable[Part]:
    from voc_hooks.material.readers.pdf import read_pdf

    return read_pdf(source.file)


def database(source: NamedFile) -> Iterable[Part]:
    from voc_hooks.material.readers.database import read_database

    return read_database(source.path)


def mail(source: NamedFile) -> Iterable[Part]:
    from voc_hooks.material.readers.mail import read_mail

    limits.check_size(source.size, limits.WHOLE_TEXT_BYTES)
    return read_mail(source.file.read())


def zipped(source: NamedFile) -> Iterator[Part]:
    """A zip file, which a workbook and a Word file are too."""
    from voc_hooks.material.readers.archive import open_archive, read_members

    with open_archive(source.file) as archive:
        names = {name.replace("\\", "/").lower() for name in archive.namelist()}
        if _is_workbook(archive, names):
            from voc_hooks.material.readers.workbook import read_workbook

            yield from read_workbook(source.file, archive)
        elif "_rels/.rels" in names and any(name.startswith("word/") for name in names):
            from voc_hooks.material.readers.word import read_word

            yield from read_word(archive)
        else:
            _refuse_other_documents(source, names)
            yield from read_members(archive)


def _is_workbook(archive: "ZipFile", names: set[str]) -> bool:
    if "xl/workbook.xml" in names or "xl/workbook.bin" in names:
        return True
    if "mimetype" in archive.namelist():
        return b"opendocument.spreadsheet" in archive.read("mimetype")
    return False


def _refuse_other_documents(source: NamedFile, names: set[str]) -> None:
    """Raise for a zip file that is a document of some other kind, and so no archive to unpack."""
    if "ppt/presentation.xml" in names:
        raise unsupported("pptx", ".pdf")
    if source.type == "archive":
        return
    if source.save_as:
        raise unsupported(source.suffix, source.save_as)
    if "[content_types].xml" in names:  # An Office file without its main part.
        raise VocError("unreadable.damaged")


def compound(source: NamedFile) -> Iterable[Part]:
    """The container of Office 97 to 2003, and of any later Office file that has a password."""
    import mmap

    with mmap.mmap(source.file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        streams = ("EncryptedPackage", "WordDocument", "PowerPoint Document")
        found = {name for name in streams if content.find(name.encode("utf-16-le")) >= 0}
    if "EncryptedPackage" in found:
        raise VocError("unreadable.password")
    if source.save_as:
        raise unsupported(source.suffix, source.save_as)
    if source.type != "table":  # A workbook may have a document embedded in it.
        if "WordDocument" in found:
            raise unsupported("doc", ".docx / .pdf")
        if "PowerPoint Document" in found:
            raise unsupported("ppt", ".pdf")
    from voc_hooks.material.readers.workbook import read_workbook

    return read_workbook(source.file, None)


def text(source: NamedFile) -> Iterable[Part]:
    return read_text(_whole(source))


def code(source: NamedFile) -> Iterable[Part]:
    return read_text(_whole(source), has_headings=False)


def contact_card(source: NamedFile) -> Iterable[Part]:
    raise VocError(NO_ONES_WORDS)


def page(source: NamedFile) -> Iterable[Part]:
    from voc_hooks.material.readers.web_page import read_page

    return read_page(_whole(source))


def table(source: NamedFile) -> Iterable[Part]:
    return _text_table(source, _as_csv)


def json(source: NamedFile) -> Iterable[Part]:
    return _text_table(source, partial(_as_json, lists=source.lists))


def json_lines(source: NamedFile) -> Iterable[Part]:
    return _text_table(source, partial(_as_json_lines, lists=source.lists))


def text_named_workbook(source: NamedFile) -> Iterable[Part]:
    """A file with a workbook's suffix and without its signature. Many sites export such files."""
    return _text_table(source, _as_export, if_binary="unreadable.damaged")


# The openers that guess an encoding for the whole file.
OF_TEXT = (text, code, page, table, json, json_lines, text_named_workbook)


def _text_table(
    source: NamedFile,
    read_as_named: Callable[[TextIO, str], Iterable[Part]],
    if_binary: str = "unreadable.not_text",
) -> Iterator[Part]:
    """Read a table that is text. Unless it is markup, `read_as_named` gets it with its start."""
    with _stream(source, if_binary) as stream:
        start = stream.read(HEAD_BYTES).lstrip("\ufeff \t\n")
        stream.seek(0)
        if start.startswith("<?xml") and "urn:schemas-microsoft-com:office:spreadsheet" in start:
            raise unsupported("xml", ".xlsx / .csv")
        if start.startswith("<") and _WEB_PAGE.search(start):
            from voc_hooks.material.readers.web_page import read_page_tables

            limits.check_size(source.size, limits.WHOLE_TEXT_BYTES)
            yield from read_page_tables(stream.read())
        else:
            yield from read_as_named(stream, start)


def _as_export(stream: TextIO, start: str) -> Iterable[Part]:
    is_one_short_line = "\n" not in start.strip() and len(start) < HEAD_BYTES // 2
    if is_one_short_line and not _RECORDS.match(start):
        # It is a server's error message, saved in place of the export.
        raise VocError("unreadable.damaged")
    return _as_csv(stream, start)


def _as_csv(stream: TextIO, start: str) -> Iterable[Part]:
    from voc_hooks.material.readers.conversations import saved_as_csv
    from voc_hooks.material.readers.delimited import read_delimited

    if _RECORDS.match(start):
        return _as_json(stream, start)
    if saved_as_csv.is_chat(start):
        limits.check_size(os.fstat(stream.fileno()).st_size, limits.WHOLE_TEXT_BYTES)
        return read_text(saved_as_csv.chat_text(stream.read()))
    return read_delimited(stream)


def _as_json(stream: TextIO, start: str, lists: Sequence[str] = ()) -> Iterable[Part]:
    from voc_hooks.material.readers.json_files import read_json

    return read_json(stream, lists, is_named_lines=False)


def _as_json_lines(stream: TextIO, start: str, lists: Sequence[str]) -> Iterable[Part]:
    from voc_hooks.material.readers.json_files import read_json

    return read_json(stream, lists, is_named_lines=True)


def _stream(source: NamedFile, if_binary: str = "unreadable.not_text") -> TextIO:
    stream = open_text(source.file, source.encoding)
    if stream is None:
        raise VocError(if_binary)
    return stream


def _whole(source: NamedFile) -> str:
    with _stream(source) as stream:
        limits.check_size(source.size, limits.WHOLE_TEXT_BYTES)
        return stream.read()
