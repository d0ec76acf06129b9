"""Put the report's files in place. One that is not as we wrote it is kept beside the new one."""

import io
import json
import os
import time
import zlib
from collections.abc import Iterable, Mapping

from voc_hooks.errors import VocError
from voc_hooks.report.model.report import Report
from voc_hooks.report.render.formats import renderers
from voc_hooks.report.render.templating import OwnTemplate
from voc_hooks.store import disk
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.naming import file_name
from voc_hooks.task.project import FINAL

# This listing has, for each path, the checksums by which a file there is known to be ours.
_LISTING = "reports"


def path_of(task: ActiveTask, suffix: str) -> str:
    return f"{FINAL}/{file_name(task.row.name)}.{suffix}"


def publish(task: ActiveTask, report: Report, templates: Mapping[str, OwnTemplate]) -> list[str]:
    """Write the report in every format. Return the new paths of the files that were kept.

    Nothing is written until all are rendered, so a broken template changes no file.
    """
    files = {}
    for suffix, render in renderers(templates).items():
        files[path_of(task, suffix)] = render(report)
    not_ours = _record_checksums(task, files)
    kept = []
    for path, content in files.items():
        try:
            if path in not_ours:
                kept.append(_move_aside(task, path))
            disk.write(task.project.path(path), content)
        except PermissionError as error:
            raise VocError("digest.file_in_use", path=path) from error
    return kept


def _record_checksums(task: ActiveTask, files: dict[str, bytes]) -> set[str]:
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


def _move_aside(task: ActiveTask, path: str) -> str:
    """Put a file's date into its name, and a number where that name is taken."""
    stem, suffix = os.path.splitext(path)
    modified = os.path.getmtime(task.project.path(path))
    day = time.strftime("%Y-%m-%d", time.localtime(modified))
    free = f"{stem} ({day}){suffix}"
    number = 1
    while os.path.exists(task.project.path(free)):
        number += 1
        free = f"{stem} ({day} {number}){suffix}"
    disk.replace(task.project.path(path), task.project.path(free))
    return free
