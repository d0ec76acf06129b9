"""Where a path lies in relation to a folder, however it is spelt."""

from __future__ import annotations

import os

_NEVER_MATERIAL = (".git", ".claude", "claude.md", ".npmrc")
# Windows' way past 260 characters: \\?\C:\data, or \\?\UNC\server\share.
_VERBATIM = ("\\\\?\\", "\\\\.\\")


def fold(path: str) -> str:
    """One spelling for the names that macOS and Windows take to be the same."""
    if not path.isascii():
        import unicodedata

        path = unicodedata.normalize("NFC", path)
    return path.lower()


def within(path: str, folder: str) -> str | None:
    """An absolute path relative to a folder, with forward slashes, or None if it lies outside."""
    parts = _parts(path)
    folder_parts = _parts(folder)
    head = parts[: len(folder_parts)]
    if head != folder_parts and not _is_respelling(head, folder_parts, folder):
        return None
    return "/".join(parts[len(folder_parts) :])


def is_never_material(name: str) -> bool:
    """Whether a file or folder of this name is a setting, a credential or our own."""
    return name.lower() in _NEVER_MATERIAL or name.lower().startswith(".env")


def _parts(path: str) -> list[str]:
    path = os.path.normpath(path)
    if os.name == "nt" and path.startswith(_VERBATIM):
        path = path[4:]
        if path.upper().startswith("UNC\\"):
            path = "\\" + path[3:]
    return path.rstrip(os.sep).split(os.sep)


def _is_respelling(parts: list[str], folder_parts: list[str], folder: str) -> bool:
    """Whether the parts name the same folder in other letter case or another Unicode form."""
    if len(parts) != len(folder_parts):
        return False
    for part, folder_part in zip(parts, folder_parts, strict=True):
        if part != folder_part and fold(part) != fold(folder_part):
            return False
    spelling = os.sep.join(parts)
    if os.path.exists(spelling) and os.path.exists(folder):
        return os.path.samefile(spelling, folder)  # On Linux, `Data` may stand beside `data`.
    return True
