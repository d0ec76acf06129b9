"""Which version of a public file is on disk: the format that it states, and its size and time."""

from __future__ import annotations

import os

from voc_hooks import fastjson
from voc_hooks.errors import VocError
from voc_hooks.task import project as names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from voc_hooks.task.project import Project


def require_known_format(project: Project, files: Iterable[str]) -> None:
    for name in files:
        if stated(project.path(name)) > names.FORMAT_VERSION:
            raise VocError("workflow.newer_format", path=name)


def findings_files(project: Project, folder: str = names.FINDINGS) -> list[str]:
    try:
        return [
            f"{folder}/{name}"
            for name in os.listdir(project.path(folder))
            if name.endswith(".json")
        ]
    except OSError:
        return []


def stamp_of(path: str) -> str:
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ino}"


def stated(path: str, field: str = "formatVersion") -> int:
    """0 where the file does not say. Only a file that another program has laid out afresh is read to its end."""
    try:
        with open(path, "rb", buffering=0) as file:
            head = file.read(100)
            if (
                number := head.partition(f'\n  "{field}": '.encode())[2].partition(b",")[0]
            ).isdigit():
                return int(number)
            return int(fastjson.loads(head + file.read())[field])
    except (OSError, ValueError, KeyError, TypeError, OverflowError):
        return 0
