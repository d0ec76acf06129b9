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
_NAME_BYTES = 240


def open_archive(file: BinaryIO) -> ZipFile:
    """zipfile gives no more of a member than its stated size, so the stated sizes can be trusted as a bound."""
    archive = ZipFile(file)
    entries = archive.infolist()
    if any(entry.flag_bits & _ENCRYPTED for entry in entries):
        raise VocError("unreadable.password")
    in_proportion = max(
        limits.ARCHIVE_FREE_BYTES, os.fstat(file.fileno()).st_size * limits.ARCHIVE_RATIO
    )
    size = sum(entry.file_size for entry in entries)
    if size > min(limits.ARCHIVE_BYTES, in_proportion) or len(entries) > limits.ARCHIVE_MEMBERS:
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
    return _unused(_safe(name), taken)


def _names(entries: list[ZipInfo]) -> list[str]:
    """Names without the UTF-8 flag are decoded together, since one alone is too short to tell its encoding."""
    stated = [
        entry.filename if entry.flag_bits & _UTF8_NAME else _unicode_path(entry.extra)
        for entry in entries
    ]
    raw = [
        entry.orig_filename.encode("cp437")
        for entry, name in zip(entries, stated, strict=True)
        if name is None
    ]
    decoded = (decode(b"\n".join(raw) + b"\n") or "").split("\n")[:-1]
    guessed = iter(
        decoded if len(decoded) == len(raw) else [name.decode("utf-8", "replace") for name in raw]
    )
    return [next(guessed) if name is None else name for name in stated]


def _unicode_path(extra: bytes) -> str | None:
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH_FIELD and size > 5:
            return extra[9 : 4 + size].decode("utf-8", "replace")
        extra = extra[4 + size :]
    return None


def _safe(name: str) -> str:
    """A relative path that Windows too can create. Windows drops trailing dots and spaces, so ".. " is ".." there."""
    parts = []
    for part in re.split(
        r"[/\\]", re.sub(r"^[A-Za-z]:(?=[/\\])", "", unicodedata.normalize("NFC", name))
    ):
        if part := _FORBIDDEN.sub("_", part).rstrip(". "):
            parts.append(_shortened("_" + part if _DEVICE.match(part) else part))
    return "/".join(parts) or "_"


def _shortened(part: str) -> str:
    if len(part.encode()) <= _NAME_BYTES:
        return part
    stem, suffix = os.path.splitext(part)
    return (stem.encode()[: _NAME_BYTES - 40].decode("utf-8", "ignore") + suffix[:10]).rstrip(
        ". "
    ) or "_"


def _unused(name: str, taken: set[str]) -> str:
    """Two members may have one name, or names that a disk which ignores case takes for one."""
    stem, suffix = os.path.splitext(name)
    if name.casefold() in taken:
        name = f"{stem} ({len(taken)}){suffix}"
    if name.casefold() in taken:
        return _unused(name, taken)
    taken.add(name.casefold())
    return name


class _Stream(io.RawIOBase):
    """Damage shows only as a member is read, which is outside `read`."""

    def __init__(self, source: IO[bytes]) -> None:
        self._source = source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with as_unreadable():
            data = self._source.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
