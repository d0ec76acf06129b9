"""Where a path lies in relation to a folder, however it is spelt."""

from __future__ import annotations

import os

OUTPUTS = "outputs/voc-context"
STATE = ".claude/task-state"
# What we make from raw files (tiles, an archive's members, withheld output) is guarded like them.
# In the store its paths start with a slash, and are relative to STATE.
DERIVED = f"{STATE}/derived"

_NEVER_MATERIAL = (".git", ".claude", "claude.md", ".npmrc")
_VERBATIM = (
    "\\\\?\\",
    "\\\\.\\",
)  # Windows' way past 260 characters: \\?\C:\data, or \\?\UNC\server\share.


def fold(path: str) -> str:
    """One spelling for the names that macOS and Windows take to be the same."""
    if not path.isascii():
        import unicodedata

        path = unicodedata.normalize("NFC", path)
    return path.lower()


def within(path: str, folder: str) -> str | None:
    """The path relative to the folder, with forward slashes, or None if it lies outside. Both are absolute."""
    parts, folder_parts = _parts(path), _parts(folder)
    head = parts[: len(folder_parts)]
    if head != folder_parts:
        pairs = zip(head, folder_parts, strict=False)
        is_alike = len(head) == len(folder_parts) and all(
            fold(a) == fold(b) for a, b in pairs if a != b
        )
        if not is_alike or _is_another(os.sep.join(head), folder):
            return None
    return "/".join(parts[len(folder_parts) :])


def is_never_material(name: str) -> bool:
    """Whether a file or folder of this name is a setting, a credential or our own."""
    return name.lower() in _NEVER_MATERIAL or name.lower().startswith(".env")


def _parts(path: str) -> list[str]:
    path = os.path.normpath(path)
    if os.name == "nt" and path.startswith(_VERBATIM):
        path = "\\" + path[7:] if path[4:8].upper() == "UNC\\" else path[4:]
    return path.rstrip(os.sep).split(os.sep)


def _is_another(spelling: str, folder: str) -> bool:
    """On Linux, `Data` may be a folder of its own beside `data`."""
    return (
        os.path.exists(spelling)
        and os.path.exists(folder)
        and not os.path.samefile(spelling, folder)
    )
