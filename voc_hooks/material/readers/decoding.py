"""Bytes to text. chardet names the encoding, unless the caller does."""

import io
import re
from typing import TYPE_CHECKING, BinaryIO, TextIO

from voc_hooks.errors import VocError

if TYPE_CHECKING:
    from chardet import DetectionDict

_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "big5hkscs",
    "cp932",
    "cp949",
    "cp1252",
)
_SAMPLE_BYTES = 1 << 14
_NO_FIT = 0.1  # chardet's confidence in the encoding that it names when none fits.
_NOT_CHINESE = 0.003  # Even two real characters get several times this confidence.
_GARBLED = re.compile("[\xa1-\xff]{8}|\ufffd{4}")  # No language is written so.


def decode(data: bytes, encoding: str | None = None) -> str | None:
    """The bytes as text, or None if they are not text."""
    encoding = encoding or _guess(_sample(io.BytesIO(data)))["encoding"]
    if encoding is None:
        return None
    return data.decode(encoding, "replace")


def open_text(file: BinaryIO, encoding: str | None = None) -> TextIO | None:
    """The whole file as a stream of text with "\\n" for line ends, or None if it is not text."""
    if encoding is None:
        sample = _sample(file)
        guess = _guess(sample)
        encoding = guess["encoding"]
        if encoding is None:
            return None
        if _is_garbled(sample, encoding, guess["confidence"]):
            raise VocError("unreadable.encoding")
    file.seek(0)
    return io.TextIOWrapper(file, encoding, "replace")


def _is_garbled(sample: bytes, encoding: str, confidence: float) -> bool:
    """Whether the encoding was named only because the right one was ruled out."""
    if encoding == "gb18030":  # Nearly any bytes give it some characters.
        return confidence < _NOT_CHINESE
    return confidence <= _NO_FIT and bool(_GARBLED.search(sample.decode(encoding, "replace")))


def _guess(sample: bytes) -> "DetectionDict":
    """Its encoding is None for a binary file."""
    import chardet

    return chardet.detect(
        sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False
    )


def _sample(file: BinaryIO) -> bytes:
    """The file's first lines that are not ASCII. The others say nothing of its encoding."""
    file.seek(0)
    sample = b""
    while len(sample) < _SAMPLE_BYTES:
        stretch = file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES)
        if not stretch:
            break
        if b"\0" in stretch:  # It is UTF-16 or binary, and cannot be cut into lines.
            sample += stretch
        elif not stretch.isascii():
            lines = stretch.splitlines(keepends=True)
            sample += b"".join(line for line in lines if not line.isascii())
    return sample
