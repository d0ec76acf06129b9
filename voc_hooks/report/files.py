"""Put the report's files in place. One that is not ours as we wrote it is kept beside the new one."""

import io
import json
import os
import time
import zlib
from collections.abc import Iterable
from itertools import count

from voc_hooks.errors import VocError
from voc_hooks.report.model.contents import Contents, Json
from voc_hooks.report.render import pages
from voc_hooks.report.render.listing import listing
from voc_hooks.report.render.workbook import workbook
from voc_hooks.store import disk
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.naming import file_name
from voc_hooks.task.project import FINAL


def path_of(task: ActiveTask, kind: str) -> str:
    return f"{FINAL}/{file_name(task.row.name)}.{kind}"


def publish(
    task: ActiveTask, contents: Contents, report: Json, templates: dict[str, tuple[str, str]]
) -> list[str]:
    """`templates` are the user's own, by suffix. Returns the paths of the files that were kept."""
    if templates:
        report = report | {"evidence": contents.evidence.table()}
    say = contents.words.say
    markdown = pages.render("md", report, say, templates.get("md"))
    page = pages.render("html", report | {"listing": listing(contents)}, say, templates.get("html"))
    # The workbook comes first, since it is the one that may be open and locked.
    kept = _write_files(task, {"xlsx": workbook(contents, report), "md": markdown, "html": page})
    contents.changes.remember()
    return kept


def _write_files(task: ActiveTask, contents: dict[str, bytes]) -> list[str]:
    known, kept = json.loads(task.store.listing("reports", "{}")), []
    old = {
        path: _checksum_on_disk(task, path) for path in (path_of(task, kind) for kind in contents)
    }
    new = {
        path_of(task, kind): _checksum(io.BytesIO(content)) for kind, content in contents.items()
    }
    ours = {path: [mark] if mark in known.get(path, ()) else [] for path, mark in old.items()}
    with task:  # Both versions are known beforehand, so that a kill leaves none that looks edited.
        task.store.set_listing(
            "reports",
            json.dumps(
                known | {path: [*ours[path], new[path]] for path in new}, ensure_ascii=False
            ),
        )
        task.changed()
    for kind, content in contents.items():
        path = path_of(task, kind)
        try:
            if old[path] not in (None, new[path], *ours[path]):
                kept.append(_move_aside(task, path))
            disk.write(task.project.path(path), content)
        except PermissionError as error:
            raise VocError("digest.file_in_use", path=path) from error
    return kept


def _checksum(lines: Iterable[bytes]) -> int:
    """A line at a time, since a workbook may be a hundred megabytes."""
    mark = 0
    for line in lines:
        mark = zlib.crc32(line.replace(b"\r\n", b"\n"), mark)
    return mark


def _checksum_on_disk(task: ActiveTask, path: str) -> int | None:
    try:
        with open(task.project.path(path), "rb") as file:
            return _checksum(file)
    except FileNotFoundError:
        return None
    except PermissionError as error:
        raise VocError("digest.file_in_use", path=path) from error


def _move_aside(task: ActiveTask, path: str) -> str:
    stem, suffix = os.path.splitext(path)
    day = time.strftime("%Y-%m-%d", time.localtime(os.path.getmtime(task.project.path(path))))
    names = (f"{stem} ({day}{f' {number}' if number > 1 else ''}){suffix}" for number in count(1))
    free = next(name for name in names if not os.path.exists(task.project.path(name)))
    disk.replace(task.project.path(path), task.project.path(free))
    return free
