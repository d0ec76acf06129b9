"""A copy of an xlsx file without the cells for which calamine refuses all of it."""

import io
import re
from zipfile import ZipFile

from voc_hooks.material.readers import limits

_CELL = re.compile(
    rb"(<(?:\w+:)?c\b)([^<>]*)(?<!/)(>(?:(?!</(?:\w+:)?c>).)*?<(?:\w+:)?v>)([^<]*)", re.DOTALL
)
_TYPE = re.compile(rb"""\st=["'](\w*)["']""")
_STYLE = re.compile(rb"""\ss=["']\d*["']""")
_SHARED_STRING = re.compile(rb"<(?:\w+:)?si[\s/>]")
_REFERENCES = re.compile(rb"(?:&#(?:\d{1,7}|x[0-9a-fA-F]{1,6});)+")
_BARE_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});)")
_LONGEST_DURATION = 999_999_999  # In days. A phone number in a column of durations is more.


def repaired(archive: ZipFile) -> io.BytesIO:
    """A value that is not of its cell's type becomes text, and half an emoji becomes U+FFFD."""
    limits.check_size(sum(entry.file_size for entry in archive.infolist()), limits.REPAIRED_BYTES)
    shared = [name for name in archive.namelist() if name.lower().endswith("sharedstrings.xml")]
    strings = sum(len(_SHARED_STRING.findall(archive.read(name))) for name in shared)
    output = io.BytesIO()
    with ZipFile(output, "w") as copy:
        for name in archive.namelist():
            data = archive.read(name)
            if name in shared or ("worksheets" in name.lower() and name.lower().endswith(".xml")):
                data = _REFERENCES.sub(_characters, _BARE_AMPERSAND.sub(b"&amp;", data))
                data = _CELL.sub(
                    lambda cell: _cell(cell, strings), data.decode("utf-8", "replace").encode()
                )
            copy.writestr(name, data)
    return output


def _characters(references: re.Match[bytes]) -> bytes:
    """Java writes an emoji as its two halves."""
    codes = [
        int(code[1:], 16) if code[0] == "x" else int(code)
        for code in re.findall(r"\w+", references[0].decode())
    ]
    text = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return b"".join(b"&#%d;" % ord(character) for character in whole)


def _cell(cell: re.Match[bytes], strings: int) -> bytes:
    start, attributes, middle, value = cell.groups()
    kind = found[1] if (found := _TYPE.search(attributes)) else b"n"
    if kind == b"n" and _is_number(value):
        is_plain = abs(float(value)) > _LONGEST_DURATION
        return start + (_STYLE.sub(b"", attributes) if is_plain else attributes) + middle + value
    if kind == b"d" or (kind == b"b" and value in (b"0", b"1")):
        return cell[0]
    if kind == b"s" and value.isdigit() and int(value) < strings:
        return cell[0]
    return (
        start
        + _TYPE.sub(b"", attributes)
        + b' t="str"'
        + middle
        + (b"" if kind in (b"s", b"e") else value)
    )


def _is_number(value: bytes) -> bool:
    return re.fullmatch(rb"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", value) is not None
