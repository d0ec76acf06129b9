"""Which version of a public file is on disk: the format that it states, and its size and time."""

from __future__ import annotations

import os

from voc_hooks import fastjson
from voc_hooks.errors import VocError
from voc_hooks.task.project import FINDINGS, FORMAT_VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from voc_hooks.task.project import Project

_HEAD_BYTES = 100  # Our files give their format and their revision within these.


def require_known_format(project: Project, files: Iterable[str]) -> None:
    """Refuse the first of these files that a newer release has written."""
    for name in files:
        if stated(project.path(name)) > FORMAT_VERSION:
            raise VocError("workflow.newer_format", path=name)


def findings_files(project: Project, folder: str = FINDINGS) -> list[str]:
    try:
        names = os.listdir(project.path(folder))
    except OSError:
        return []
    return [f"{folder}/{name}" for name in names if name.endswith(".json")]


def stamp_of(path: str) -> str:
    """A text that changes whenever the file does. It is empty where there is no file."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ino}"


def stated(path: str, field: str = "formatVersion") -> int:
    """The number in one of a JSON file's first fields, or 0 where the file does not give it."""
    try:
        with open(path, "rb", buffering=0) as file:
            head = file.read(_HEAD_BYTES)
            after_name = head.partition(f'\n  "{field}": '.encode())[2]
            number = after_name.partition(b",")[0]
            if number.isdigit():
                return int(number)
            # Another program has laid the file out afresh, so all of it has to be read.
            return int(fastjson.loads(head + file.read())[field])
    except (OSError, ValueError, KeyError, TypeError, OverflowError):
        return 0
