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
    """A copy in which a value that is not of its cell's type is text, and half an emoji U+FFFD."""
    limits.check_size(sum(entry.file_size for entry in archive.infolist()), limits.REPAIRED_BYTES)
    shared = [name for name in archive.namelist() if name.lower().endswith("sharedstrings.xml")]
    strings = sum(len(_SHARED_STRING.findall(archive.read(name))) for name in shared)
    output = io.BytesIO()
    with ZipFile(output, "w") as copy:
        for name in archive.namelist():
            data = archive.read(name)
            is_sheet = "worksheets" in name.lower() and name.lower().endswith(".xml")
            if is_sheet or name in shared:
                data = _repaired_part(data, strings)
            copy.writestr(name, data)
    return output


def _repaired_part(data: bytes, strings: int) -> bytes:
    data = _BARE_AMPERSAND.sub(b"&amp;", data)
    data = _REFERENCES.sub(_characters, data)
    data = data.decode("utf-8", "replace").encode()
    return _CELL.sub(lambda cell: _cell(cell, strings), data)


def _characters(references: re.Match[bytes]) -> bytes:
    """Rewrite a run of character references as valid ones. Java writes an emoji as two halves."""
    text = ""
    for written in re.findall(r"\w+", references[0].decode()):
        code = int(written[1:], 16) if written.startswith("x") else int(written)
        text += chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return b"".join(b"&#%d;" % ord(character) for character in whole)


def _cell(cell: re.Match[bytes], strings: int) -> bytes:
    """A cell's XML as calamine will take it. `strings` is the number of shared strings."""
    start, attributes, middle, value = cell.groups()
    stated = _TYPE.search(attributes)
    kind = stated[1] if stated else b"n"
    if kind == b"n" and _is_number(value):
        if abs(float(value)) > _LONGEST_DURATION:
            attributes = _STYLE.sub(b"", attributes)
        return start + attributes + middle + value
    if kind == b"d" or (kind == b"b" and value in (b"0", b"1")):
        return cell[0]
    if kind == b"s" and value.isdigit() and int(value) < strings:
        return cell[0]
    if kind in (b"s", b"e"):  # A lost shared string and an error have no text to keep.
        value = b""
    return start + _TYPE.sub(b"", attributes) + b' t="str"' + middle + value


def _is_number(value: bytes) -> bool:
    return re.fullmatch(rb"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", value) is not None
