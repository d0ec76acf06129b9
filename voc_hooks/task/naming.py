"""File names for units and tasks, whose own names can be any text."""

import zlib

_CONTROL_CHARACTERS = "".join(map(chr, range(32)))
_UNSAFE = str.maketrans(dict.fromkeys('<>:"/\\|?*' + _CONTROL_CHARACTERS, "_"))
_WINDOWS_DEVICES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"com{number}" for number in range(10)),
    *(f"lpt{number}" for number in range(10)),
}
_MAX_CHARACTERS = 60  # At four bytes each, still within the 255 that file systems allow.


def file_name(name: str, *, taken: bool = False) -> str:
    """The name itself where every system accepts it and it is free, else a distinct safe form."""
    safe = name.translate(_UNSAFE).strip(". ")
    is_device = name.partition(".")[0].lower() in _WINDOWS_DEVICES
    is_accepted = safe == name and 0 < len(name) <= _MAX_CHARACTERS and not is_device
    if is_accepted and not taken:
        return name
    start = safe[:40].replace(".", "_")
    mark = zlib.crc32(name.encode("utf-8", "replace"))
    return f"{start}-{mark:08x}"
