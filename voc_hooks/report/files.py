"""Put the report's files in place. An edited file and a report with conclusions are kept."""

import io
import json
import os
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from voc_hooks.errors import VocError
from voc_hooks.report import keeping
from voc_hooks.report.model.report import Report
from voc_hooks.store import disk
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.naming import file_name
from voc_hooks.task.project import FINAL

# This listing has, for each path, the checksums by which a file there is known to be ours.
_LISTING = "reports"


def path_of(task: ActiveTask, suffix: str) -> str:
    return f"{FINAL}/{file_name(task.row.name)}.{suffix}"


class Kept(NamedTuple):
    """The new paths of the files that made way for a report."""

    not_ours: list[str]  # They were edited, or are of another task or question.
    concluded: list[str]  # The last report, which had conclusions.


def publish(task: ActiveTask, report: Report, rendered: Mapping[str, bytes]) -> Kept:
    """Write the report's files, given by their suffix, and keep the old ones that are worth it."""
    files = {path_of(task, suffix): content for suffix, content in rendered.items()}
    _require_closed(task, files)
    edition = keeping.edition_of(task, report)
    kept = Kept([], [])
    if keeping.is_worth_keeping(task, edition):
        kept.concluded.extend(_keep_last_report(task, files))
    not_ours = _record_checksums(task, files, edition)
    for path, content in files.items():
        with _replacing(path):
            if path in not_ours:
                kept.not_ours.extend(_move_aside(task, [path], _day_of(task, path)))
            disk.write(task.project.path(path), content)
    return kept


def _require_closed(task: ActiveTask, paths: Iterable[str]) -> None:
    """Refuse before any file is changed, if one of them is open and locked."""
    for path in paths:
        place = task.project.path(path)
        try:
            # Windows refuses even this rename of a file that Office or WPS has open.
            disk.replace(place, place)
        except FileNotFoundError:
            continue
        except PermissionError as error:
            raise VocError("digest.file_in_use", path=path) from error


def _keep_last_report(task: ActiveTask, paths: Iterable[str]) -> list[str]:
    present = [path for path in paths if os.path.exists(task.project.path(path))]
    if not present:
        return []
    # A clone has lost the files' times.
    last = keeping.last_edition(task)
    day = last.date if last else _day_of(task, present[0])
    return _move_aside(task, present, day)


@contextmanager
def _replacing(path: str) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise VocError("word.file_in_use", path=path) from error


def _record_checksums(
    task: ActiveTask, files: dict[str, bytes], edition: keeping.Edition
) -> set[str]:
    """Record the files that are about to be written. Return the paths that hold someone else's.

    Our old version stays on record too, so that a kill leaves no file that looks edited.
    """
    known = json.loads(task.store.listing(_LISTING, "{}"))
    not_ours = set()
    for path, content in files.items():
        old = _checksum_on_disk(task, path)
        new = _checksum(io.BytesIO(content))
        if old in known.get(path, ()):
            known[path] = [old, new]
            continue
        known[path] = [new]
        if old not in (None, new):
            not_ours.add(path)
    with task:
        task.store.set_listing(_LISTING, json.dumps(known, ensure_ascii=False))
        keeping.remember(task, edition)
        task.changed()
    return not_ours


def _checksum(lines: Iterable[bytes]) -> int:
    """Sum a file line by line, so that git's change of line endings is no edit."""
    checksum = 0
    for line in lines:
        checksum = zlib.crc32(line.replace(b"\r\n", b"\n"), checksum)
    return checksum


def _checksum_on_disk(task: ActiveTask, path: str) -> int | None:
    try:
        with open(task.project.path(path), "rb") as file:
            return _checksum(file)
    except FileNotFoundError:
        return None
    except PermissionError as error:
        raise VocError("digest.file_in_use", path=path) from error


def _day_of(task: ActiveTask, path: str) -> str:
    modified = os.path.getmtime(task.project.path(path))
    return time.strftime("%Y-%m-%d", time.localtime(modified))


def _move_aside(task: ActiveTask, paths: list[str], day: str) -> list[str]:
    """Put a date into the files' names, and one number into all where any such name is taken."""
    free = [_dated(path, day) for path in paths]
    number = 1
    while any(os.path.exists(task.project.path(path)) for path in free):
        number += 1
        free = [_dated(path, f"{day} {number}") for path in paths]
    for path, new_path in zip(paths, free, strict=True):
        with _replacing(path):
            disk.replace(task.project.path(path), task.project.path(new_path))
    return free


def _dated(path: str, date: str) -> str:
    stem, suffix = os.path.splitext(path)
    return f"{stem} ({date}){suffix}"
