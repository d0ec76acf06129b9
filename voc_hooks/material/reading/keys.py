"""Keys, which say what unit something belongs to: a sample's id, a note's id or any value."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from functools import lru_cache

_SAMPLE = re.compile(r"XHS(?:-|[ _–—]?(?=\d{1,4}(?!\d)))(\d+)(?:_(\d+))?", re.IGNORECASE | re.ASCII)
_NOTE = re.compile(r"(?<![0-9a-z])[0-9a-f]{24}(?![0-9a-z])", re.IGNORECASE | re.ASCII)
_NOTE_LINK = re.compile(
    r"/(?:explore|item|search_result|profile/\w+|video|note)/([0-9a-f]{24}|\d{15,20}|BV\w{10})\b",
    re.ASCII,
)
_LINK = re.compile(r"https?://([^\s?#，。]+)(\?[^\s#]*)?")
_LINKS_ID = re.compile(r"[?&](?:id|v|modal_id|\w+Id|(?!share|app|user)\w+_id)=([\w-]+)")
_NUMBER = re.compile(
    r"(?:样本|sample ?)?(\d{1,3})(?:$|[ _.、-](?!\d)|(?=[^\W\0-\u07ff])(?![年月日周]))",
    re.IGNORECASE,
)
_PROFILE_LINK = re.compile(r"https?://\S+/(?:profile|user|u|people)/[\w-]+/?(?:\?|$)")
_NO_KEY = {"无", "暂无", "未知", "-", "--", "—", "/", "n/a", "N/A", "?", "？"}
_HINT = "\x1f"
_MAX_KEY = 120
_HEADING_CHARACTERS = 60


def normal(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


def sample_id(text: str) -> str | None:
    """The first sample's id in a text, spelled as `XHS-001` or `XHS-001_1`."""
    match = _SAMPLE.search(normal(text))
    if match is None:
        return None
    number, suffix = match.groups()
    return f"XHS-{number}_{suffix}" if suffix else f"XHS-{number}"


def note_id(text: str) -> str | None:
    """The last note's id in a text, since a path names the author before the note."""
    found = _NOTE.findall(text)
    return str(found[-1]).lower() if found else None


def leading_number(name: str) -> int | None:
    """The number that starts `01` or `03 探店`. `2024-05` and `3月` have none."""
    match = _NUMBER.match(normal(name))
    return int(match[1]) if match else None


def names_a_unit(name: str) -> bool:
    return bool(sample_id(name) or note_id(name)) or leading_number(name) is not None


def is_sample_id(cell: str) -> bool:
    return len(cell) < 30 and _SAMPLE.match(normal(cell)) is not None


def is_note_link(cell: str) -> bool:
    return "http" in cell and _NOTE_LINK.search(cell) is not None


def is_profile_link(cell: str) -> bool:
    return _PROFILE_LINK.match(cell) is not None


@lru_cache(maxsize=4096)
def of_cell(cell: str) -> str | None:
    """The key that a cell gives. A link gives the id in it, or else its address."""
    link = _LINK.search(cell)
    if link:
        address, query = link.groups("")
        note = _NOTE_LINK.search(link[0]) or _LINKS_ID.search(query)
        return note[1] if note else _bounded(address.rstrip("/"))
    if is_sample_id(cell):
        return sample_id(cell)
    if _NOTE.fullmatch(cell):
        return cell.lower()
    if cell in _NO_KEY:
        return None
    return _bounded(" ".join(cell.split())) or None


def _bounded(key: str) -> str:
    """A long key is cut, and ends in a checksum that keeps it distinct."""
    if len(key) <= _MAX_KEY:
        return key
    checksum = zlib.crc32(key.encode("utf-8", "replace"))
    return f"{key[: _MAX_KEY - 9]}-{checksum:08x}"


def hint(*names: str) -> str | None:
    """A key that counts only where one of its names turns out to be a unit's."""
    return "".join(_HINT + name for name in map(of_cell, names) if name) or None


def hinted(key: str) -> list[str]:
    """The names in a hint. Any other key has none."""
    return key.split(_HINT)[1:]


def letters(title: str) -> str:
    """What is left of a title in a file's name."""
    return re.sub(r"[\W_]", "", title)


def of_paragraph(text: str, *, is_heading: bool) -> str | None:
    """The key of the section that this paragraph opens. One that is merely mentioned opens none."""
    start = normal(text[:200]).lstrip("#*【[（( ")
    if _SAMPLE.match(start):
        return sample_id(start)
    is_announced = is_heading or re.match(r"样本|sample", start, re.IGNORECASE)
    if is_announced and len(_SAMPLE.findall(start)) == 1:
        return sample_id(start)
    link = _NOTE_LINK.search(text)
    if link and (is_heading or len(_LINK.sub("", text)) < _HEADING_CHARACTERS):
        return link[1]
    if is_heading or _NOTE.fullmatch(start):
        return note_id(start)
    return None


class Samples:
    """Tells which sample a loose spelling means: `01`, `XHS-1` and `XHS-001` are `XHS-001_1`."""

    def __init__(self, spellings: Iterable[str]) -> None:
        # The first spelling of each sample, by its number and then by its suffix.
        self._known: dict[int, dict[int | None, str]] = {}
        for spelling in spellings:
            match = _SAMPLE.fullmatch(spelling)
            if match:
                suffix = int(match[2]) if match[2] else None
                self._known.setdefault(int(match[1]), {}).setdefault(suffix, spelling)

    def resolve(self, key: str) -> str | None:
        """The known sample that this key spells, if there is one."""
        match = _SAMPLE.fullmatch(key)
        if match is None:
            return None
        number, suffix = match.groups()
        if suffix:
            return self._known.get(int(number), {}).get(int(suffix))
        return self.numbered(int(number))

    def numbered(self, number: int) -> str | None:
        """The sample of this number. Where several share the number, it is none of them."""
        spellings = self._known.get(number, {})
        full = [spelling for suffix, spelling in spellings.items() if suffix is not None]
        if len(full) == 1:
            return full[0]
        return spellings.get(None)
