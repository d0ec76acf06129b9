"""Bytes to text. chardet names the encoding, unless the caller does."""

import io
from typing import BinaryIO, TextIO

_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "big5hkscs",
    "cp932",
    "cp1252",
)
_SAMPLE_BYTES = 1 << 14


def decode(data: bytes, encoding: str | None = None) -> str | None:
    """The bytes as text, or None if they are not text."""
    encoding = encoding or detect_encoding(io.BytesIO(data))
    if encoding is None:
        return None
    return data.decode(encoding, "replace")


def open_text(file: BinaryIO, encoding: str | None = None) -> TextIO | None:
    """The whole file as a stream of text with "\\n" for line ends, or None if it is not text."""
    encoding = encoding or detect_encoding(file)
    if encoding is None:
        return None
    file.seek(0)
    return io.TextIOWrapper(file, encoding, "replace")


def detect_encoding(file: BinaryIO) -> str | None:
    """The name of the file's encoding, or None if it is binary."""
    import chardet

    guess = chardet.detect(
        _sample(file), include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False
    )
    return guess["encoding"]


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
