"""Every format, and which reader a file goes to: by its first bytes, or else by its suffix."""

import os
import re
import stat
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import BinaryIO

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits, openers
from voc_hooks.material.readers.decoding import guessed_encoding
from voc_hooks.material.readers.parts import Part


@dataclass(frozen=True)
class Format:
    type: str
    suffixes: str  # With a space between them.
    open: Callable[[openers.NamedFile], Iterable[Part]] | None = None
    signature: bytes = b""  # A pattern for its first bytes.
    unsigned: str = ""  # Why a file with its suffix and no known signature is refused.
    save_as: str = ""  # For a format that is not read: for a recording, a transcript.


_IMAGE = rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*"
_HEIF = rb"....ftyp(?:he[iv][cxms]|m[is]f1|avi[fs])"
_CODE = (
    "py pyi pyc ipynb js mjs cjs jsx ts tsx vue css scss java kt scala c h cc cpp hpp cs go rs rb "
    "php swift m r lua dart sql sh bash zsh ps1 bat cmd"
)

_FORMATS = (
    Format(
        "image",
        "jpg jpeg jfif png gif webp bmp tif tiff",
        openers.image,
        _IMAGE,
        "unreadable.not_an_image",
    ),
    Format("image", "heic heif avif", openers.image, _HEIF, "unreadable.not_an_image"),
    Format(
        "archive", "zip", openers.zipped, rb"PK(?:\x03\x04|\x05\x06|\x07\x08)", "unreadable.damaged"
    ),
    Format("document", "", openers.compound, rb"\xd0\xcf\x11\xe0"),
    Format("document", "pdf", openers.pdf, rb"%PDF-"),
    Format("document", "docx docm dotx", unsigned="unreadable.damaged"),
    Format("document", "html htm xhtml", openers.page),
    Format("document", "eml mbox", openers.mail),
    Format(
        "table",
        "db sqlite sqlite3 db3",
        openers.database,
        rb"SQLite format 3\0",
        "unreadable.damaged",
    ),
    Format("table", "xlsx xlsm xltx xls xlsb ods et", openers.text_named_workbook),
    Format("table", "csv tsv tab psv", openers.table),
    Format("table", "json", openers.json),
    Format("table", "jsonl ndjson", openers.json_lines),
    Format("text", "txt text md markdown rst log srt vtt", openers.text),
    Format("other", "vcf vcard", openers.contact_card),
    Format("code", _CODE, openers.code),
    Format("document", "rtf", signature=rb"\{\\rtf", save_as=".docx / .pdf"),
    Format("document", "doc wps odt pages epub mht mhtml webarchive", save_as=".docx / .pdf"),
    Format("document", "ppt pptx dps odp key", save_as=".pdf"),
    Format("document", "msg pst ost", save_as=".eml"),
    Format("table", "numbers parquet sav dta mdb accdb", save_as=".xlsx / .csv"),
    Format("archive", "rar", signature=rb"Rar!\x1a", save_as=".zip"),
    Format("archive", "7z", signature=rb"7z\xbc\xaf", save_as=".zip"),
    Format("archive", "gz tar tgz bz2 xz zst", signature=rb"\x1f\x8b\x08", save_as=".zip"),
    Format("image", "svg psd dng cr2 nef arw", save_as=".png / .jpg"),
    Format("video", "mp4 mov m4v avi mkv webm flv wmv 3gp mpg mpeg", save_as=".txt / .srt"),
    Format("other", "mp3 m4a wav aac flac ogg opus wma amr silk", save_as=".txt / .srt"),
)
_BY_SUFFIX = {suffix: each for each in _FORMATS for suffix in each.suffixes.split()}
_BY_SUFFIX[""] = _BY_SUFFIX["txt"]
_UNKNOWN = Format("other", "", openers.text)


def suffix_of(name: str) -> str:
    return os.path.splitext(name)[1][1:].strip().lower()


def type_of(name: str) -> str:
    """One of "table", "text", "document", "image", "archive", "video", "code" and "other"."""
    return _BY_SUFFIX.get(suffix_of(name), _UNKNOWN).type


def open_file(path: str) -> BinaryIO:
    """Open a file for reading, or refuse one that is empty, too large or no regular file."""
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):  # Opening a named pipe would wait for a writer.
        raise VocError("unreadable.no_access")
    if not status.st_size:
        raise VocError("unreadable.empty")
    limits.check_size(status.st_size, limits.FILE_BYTES)
    return open(path, "rb")


def parts_of(
    path: str, file: BinaryIO, suffix: str | None, encoding: str | None, lists: Sequence[str]
) -> Iterable[Part]:
    """Hand an open file to the reader of its format."""
    suffix = suffix or suffix_of(path)
    named = _BY_SUFFIX.get(suffix, _UNKNOWN)
    signed = _format_by_signature(file)
    if not signed and named.unsigned:
        raise VocError(named.unsigned)
    chosen = signed or named
    if not chosen.open:
        true_suffix = signed.suffixes.split()[0] if signed else suffix
        raise openers.unsupported(true_suffix, chosen.save_as)
    source = openers.NamedFile(path, file, suffix, named.type, named.save_as, encoding, lists)
    return chosen.open(source)


def doubtful_encoding(path: str) -> str | None:
    """The encoding that was guessed for a file of text, unless it is UTF-8."""
    with open(path, "rb") as file:
        named = _BY_SUFFIX.get(suffix_of(path), _UNKNOWN)
        if _format_by_signature(file) or named.open not in openers.OF_TEXT:
            return None
        encoding = guessed_encoding(file)
        if encoding is None or encoding.startswith("utf-8"):
            return None
        # A file of nothing but ASCII reads the same in every code page.
        if not encoding.startswith("utf") and _is_ascii(file):
            return None
    return encoding


def _is_ascii(file: BinaryIO) -> bool:
    file.seek(0)
    while chunk := file.read(1 << 20):
        if not chunk.isascii():
            return False
    return True


def _format_by_signature(file: BinaryIO) -> Format | None:
    head = file.read(openers.HEAD_BYTES)
    file.seek(0)
    for each in _FORMATS:
        if each.signature and re.match(each.signature, head, re.DOTALL):
            return each
    return None
