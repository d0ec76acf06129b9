"""Bytes to text."""

import codecs
import io
import re
from typing import BinaryIO, TextIO

_RARER = ("big5hkscs", "cp932")
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "cp1252",
    *_RARER,
)
_RARER_WEIGHT = 0.25  # A few characters of GB18030 often fit these as well.
_SAMPLE_BYTES = 1 << 14
_BEYOND_ASCII = re.compile(rb"[\x00\x80-\xff]")
_LONG_ASCII = re.compile(
    rb"([ -~\t\r\n]{8})(?:[ -~\t\r\n]{2})+(?=[ -~\t\r\n]{8})"
)  # In pairs, for UTF-16.
_STRAY_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x1f](?:(?<=[ -~]{4}.)|(?=[ -~]{4}))")
_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x20)])


def decode(data: bytes) -> str | None:
    """None for what is not text."""
    encoding = _encoding(io.BytesIO(data))
    return data.decode(encoding, "replace") if encoding else None


def open_text(file: BinaryIO) -> TextIO | None:
    """The whole of `file` as a stream of text whose lines end in "\\n". None for what is not text."""
    encoding = _encoding(file)
    file.seek(0)
    return io.TextIOWrapper(file, encoding, "replace") if encoding else None


def _encoding(file: BinaryIO) -> str | None:
    sample = _sample(file)
    if _is_plain_utf8(
        sample
    ):  # chardet would say so too, after it had loaded its models to tell the language.
        return "utf-8-sig"
    import chardet

    guesses = chardet.detect_all(
        _telling(sample),
        True,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    best = max(
        guesses,
        key=lambda each: each["confidence"] * (_RARER_WEIGHT if each["encoding"] in _RARER else 1),
    )
    return best["encoding"]


def _sample(file: BinaryIO) -> bytes:
    """ASCII says nothing of the encoding, and may run for megabytes before the first Chinese word."""
    file.seek(0)
    start = chunk = file.read(_SAMPLE_BYTES)
    while chunk and not _BEYOND_ASCII.search(chunk):
        chunk = file.read(_SAMPLE_BYTES)
    return (chunk or start) + file.read(_SAMPLE_BYTES)


def _is_plain_utf8(sample: bytes) -> bool:
    try:
        codecs.utf_8_decode(sample, "strict", len(sample) < 2 * _SAMPLE_BYTES)
    except UnicodeDecodeError:
        return False
    return sample.translate(None, _CONTROLS) == sample


def _telling(sample: bytes) -> bytes:
    """Ids and links may drown a few Chinese words. Among those, one stray control character looks like a binary."""
    return _LONG_ASCII.sub(rb"\1", _STRAY_CONTROL.sub(b" ", _without_torn_lines(sample)))


def _without_torn_lines(sample: bytes) -> bytes:
    """A killed crawler or a column of fixed width cuts a character in half, and chardet rules out the encoding."""
    lines = (
        []
        if b"\0" in sample
        else [line for line in sample.splitlines(keepends=True) if not line.isascii()]
    )
    for encoding in ("utf-8", "gb18030"):
        torn = {line for line in lines if line.decode(encoding, "ignore").encode(encoding) != line}
        if sum(line in torn for line in lines) * 4 <= len(lines):
            return b"".join(line for line in sample.splitlines(keepends=True) if line not in torn)
    return sample
