"""Put an export's files in place. Only an earlier export that nobody has edited is written over."""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO, NamedTuple

from voc_hooks.errors import VocError
from voc_hooks.store import disk
from voc_hooks.task.active import ActiveTask

# This listing has the digest of each file as we wrote it, by its path.
_LISTING = "exported"


class OutputFile(NamedTuple):
    ending: str  # What follows the name that an export's files share: ".csv", or ".columns.csv".
    write: Callable[[IO[bytes]], None]


def save(task: ActiveTask, stem: str, files: list[OutputFile]) -> list[str]:
    """Write files whose paths start with `stem`, or with it and a number. Return the paths."""
    folder = os.path.dirname(stem)
    os.makedirs(folder, exist_ok=True)
    with ExitStack() as cleanup:
        drafts = []
        for file in files:
            draft = os.path.join(folder, f".export.{os.urandom(4).hex()}.tmp")
            cleanup.callback(disk.remove, draft)
            _write_draft(draft, file)
            drafts.append(draft)
        digests = [_digest(draft) for draft in drafts]
        # The names are chosen last, since a large export leaves time to edit the one before.
        paths = _free_paths(task, stem, files)
        for draft, path, digest in zip(drafts, paths, digests, strict=True):
            _put_in_place(draft, path)
            _remember(task, path, digest)
    return paths


def _write_draft(draft: str, file: OutputFile) -> None:
    with open(draft, "xb") as opened:
        file.write(opened)
        opened.flush()
        os.fsync(opened.fileno())


def _free_paths(task: ActiveTask, stem: str, files: list[OutputFile]) -> list[str]:
    known = _known(task)
    paths = [stem + file.ending for file in files]
    number = 1
    while not all(_may_be_written(path, known) for path in paths):
        number += 1
        paths = [f"{stem} ({number}){file.ending}" for file in files]
    return paths


def _may_be_written(path: str, known: dict[str, str]) -> bool:
    if not os.path.lexists(path):
        return True
    if path not in known or os.path.islink(path):
        return False
    try:
        return _digest(path) == known[path]
    except OSError:  # Excel has it open, say.
        return False


def _put_in_place(draft: str, path: str) -> None:
    try:
        disk.replace(draft, path)
    except PermissionError as error:
        raise VocError("export.in_use", path=path) from error


def _digest(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _known(task: ActiveTask) -> dict[str, str]:
    return dict(json.loads(task.store.listing(_LISTING, "{}")))


def _remember(task: ActiveTask, path: str, digest: str) -> None:
    with task.store:
        task.store.set_listing(_LISTING, json.dumps(_known(task) | {path: digest}))
