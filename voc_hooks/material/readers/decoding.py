"""Bytes to text. chardet names the encoding, unless the caller does."""

import codecs
import io
import re
from typing import TYPE_CHECKING, BinaryIO, TextIO

from voc_hooks.errors import VocError

if TYPE_CHECKING:
    from chardet import DetectionDict

# With cp1250 or cp1251 here, more short files in cp1252 are misread, and with EUC-JP, in GB18030.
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
    "cp874",
    "cp1252",
)
# Files that are said to be in the first often have some characters of the second.
_SUPERSETS = {
    "utf-8": "utf-8-sig",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "big5hkscs",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
# A few characters in GBK often pass for Korean, so cp949 takes this many bytes beyond ASCII.
_LEAST_FOR_KOREAN = 24
_ASCII = bytes(range(128))
_FEW_BROKEN = 4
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
    sample = _sample(file)
    if encoding is None:
        guess = _guess(sample)
        encoding = guess["encoding"]
        if encoding is None:
            return None
        if _is_garbled(sample, encoding, guess["confidence"]):
            raise VocError("unreadable.encoding")
    elif not _can_be_in(sample, encoding):
        raise VocError("unreadable.encoding")
    file.seek(0)
    return io.TextIOWrapper(file, encoding, "replace")


def encoding_named(name: str) -> str | None:
    """The encoding to read by, or None where the name is of none."""
    try:
        known = codecs.lookup(name.strip()).name
        # Some codecs, such as zip, are not for text.
        io.TextIOWrapper(io.BytesIO(b""), known, "replace").read()
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(known, known)


def _can_be_in(sample: bytes, encoding: str) -> bool:
    """Whether no more than a few of its characters are broken in an encoding that was named."""
    try:
        text = sample.decode(encoding, "replace")
    except UnicodeError:
        return False
    beyond_ascii = sum(not character.isascii() for character in text)
    return text.count("\ufffd") <= _FEW_BROKEN + beyond_ascii // 4


def guessed_encoding(file: BinaryIO) -> str | None:
    """The encoding that a file is read in, where none is given."""
    return _guess(_sample(file))["encoding"]


def _is_garbled(sample: bytes, encoding: str, confidence: float) -> bool:
    """Whether the encoding was named only because the right one was ruled out."""
    if encoding == "gb18030":  # Nearly any bytes give it some characters.
        return confidence < _NOT_CHINESE
    return confidence <= _NO_FIT and bool(_GARBLED.search(sample.decode(encoding, "replace")))


def _guess(sample: bytes) -> "DetectionDict":
    """Its encoding is None for a binary file."""
    import chardet

    return chardet.detect(
        sample, include_encodings=_candidates(sample), no_match_encoding="utf-8", compat_names=False
    )


def _candidates(sample: bytes) -> list[str]:
    """The encodings that a sample of this size can tell apart."""
    if len(sample.translate(None, delete=_ASCII)) < _LEAST_FOR_KOREAN:
        return [encoding for encoding in _ENCODINGS if encoding != "cp949"]
    return list(_ENCODINGS)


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
