"""File names for units and tasks, whose own names can be any text."""

import zlib

_UNSAFE = str.maketrans(dict.fromkeys('<>:"/\\|?*' + "".join(map(chr, range(32))), "_"))
_DEVICES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{number}" for port in ("com", "lpt") for number in range(10)),
}
_MAX_CHARACTERS = 60  # At four bytes each, still within the 255 that file systems allow.


def file_name(name: str, *, taken: bool = False) -> str:
    """The name itself where every system accepts it; else a safe form of it, with a mark that keeps it distinct."""
    safe = name.translate(_UNSAFE).strip(". ")
    if (
        safe == name
        and 0 < len(name) <= _MAX_CHARACTERS
        and name.partition(".")[0].lower() not in _DEVICES
        and not taken
    ):
        return name
    return f"{safe[:40].replace('.', '_')}-{zlib.crc32(name.encode('utf-8', 'replace')):08x}"
