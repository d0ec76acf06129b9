"""Zip files, which workbooks and Word files are too."""

import io
import os
import re
import stat
import struct
import unicodedata
from collections.abc import Iterator
from typing import IO, Any, BinaryIO
from zipfile import ZipFile, ZipInfo

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.decoding import decode
from voc_hooks.material.readers.failures import as_unreadable
from voc_hooks.material.readers.parts import InnerFile

_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_UNICODE_PATH_FIELD = 0x7075
_METHODS = (0, 8, 12, 14)  # Those that zipfile has. Windows uses Deflate64, 9, for a large archive.
_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"|?*]')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
_DRIVE = re.compile(r"^[A-Za-z]:(?=[/\\])")
_NAME_BYTES = 240


def open_archive(file: BinaryIO) -> ZipFile:
    """Open a zip file, unless it has a password, an unknown compression or too much in it."""
    archive = ZipFile(file)
    entries = archive.infolist()
    if any(entry.flag_bits & _ENCRYPTED for entry in entries):
        raise VocError("unreadable.password")
    in_proportion = os.fstat(file.fileno()).st_size * limits.ARCHIVE_RATIO
    allowed = min(limits.ARCHIVE_BYTES, max(limits.ARCHIVE_FREE_BYTES, in_proportion))
    # zipfile gives no more of a member than its stated size, so these can be trusted as a bound.
    size = sum(entry.file_size for entry in entries)
    if size > allowed or len(entries) > limits.ARCHIVE_MEMBERS:
        raise VocError("unreadable.archive_too_large", size=size // limits.MB, count=len(entries))
    if any(entry.compress_type not in _METHODS for entry in entries):
        raise VocError("unreadable.compression")
    return archive


def read_members(archive: ZipFile) -> Iterator[InnerFile]:
    entries = archive.infolist()
    taken: set[str] = set()
    for entry, name in zip(entries, _names(entries), strict=True):
        if name.endswith(("/", "\\")) or stat.S_ISLNK(entry.external_attr >> 16):
            continue
        with archive.open(entry) as stream:
            yield InnerFile(member_name(name, taken), io.BufferedReader(_Stream(stream)))


def member_name(name: str, taken: set[str]) -> str:
    """A safe relative path for an inner file, which is not yet in `taken` and is added to it."""
    return _unused(_safe(name), taken)


def _names(entries: list[ZipInfo]) -> list[str]:
    """Each entry's name as text."""
    names = [_stated_name(entry) or "" for entry in entries]
    unstated = [index for index, name in enumerate(names) if not name]
    # zipfile has decoded these as cp437, which gives their bytes back unchanged.
    raw = [entries[index].orig_filename.encode("cp437") for index in unstated]
    for index, name in zip(unstated, _decoded_together(raw), strict=True):
        names[index] = name
    return names


def _stated_name(entry: ZipInfo) -> str | None:
    if entry.flag_bits & _UTF8_NAME:
        return entry.filename
    return _unicode_path(entry.extra)


def _decoded_together(raw: list[bytes]) -> list[str]:
    """Decode names in one go, since one alone is too short to tell its encoding."""
    text = decode(b"\n".join(raw) + b"\n") or ""
    names = text.split("\n")[:-1]
    if len(names) == len(raw):
        return names
    return [name.decode("utf-8", "replace") for name in raw]


def _unicode_path(extra: bytes) -> str | None:
    """The UTF-8 name that some programs add in an entry's extra fields."""
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH_FIELD and size > 5:
            return extra[9 : 4 + size].decode("utf-8", "replace")
        extra = extra[4 + size :]
    return None


def _safe(name: str) -> str:
    """A relative path that Windows too can create."""
    path = _DRIVE.sub("", unicodedata.normalize("NFC", name))
    parts = []
    for given in re.split(r"[/\\]", path):
        # Windows drops trailing dots and spaces, so ".. " is ".." there.
        part = _FORBIDDEN.sub("_", given).rstrip(". ")
        if _DEVICE.match(part):
            part = "_" + part
        if part:
            parts.append(_shortened(part))
    return "/".join(parts) or "_"


def _shortened(part: str) -> str:
    if len(part.encode()) <= _NAME_BYTES:
        return part
    stem, suffix = os.path.splitext(part)
    short_stem = stem.encode()[: _NAME_BYTES - 40].decode("utf-8", "ignore")
    return (short_stem + suffix[:10]).rstrip(". ") or "_"


def _unused(name: str, taken: set[str]) -> str:
    """The name, numbered if it is taken. Case is ignored, as some disks ignore it."""
    stem, suffix = os.path.splitext(name)
    if name.casefold() in taken:
        name = f"{stem} ({len(taken)}){suffix}"
    if name.casefold() in taken:
        return _unused(name, taken)
    taken.add(name.casefold())
    return name


class _Stream(io.RawIOBase):
    """A member's bytes. Damage shows only as they are read, so it is reported from here."""

    def __init__(self, source: IO[bytes]) -> None:
        self._source = source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with as_unreadable():
            data = self._source.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
