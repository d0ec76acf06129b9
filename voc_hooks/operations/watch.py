"""Prepare again whenever files arrive, once they are fully written."""

import math
import os
import threading
import time
from collections.abc import Callable

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from voc_hooks.errors import VocError
from voc_hooks.guard.paths import is_never_material, within
from voc_hooks.locations import OUTPUTS
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.overview import changes_reply
from voc_hooks.operations.refresh import refresh
from voc_hooks.operations.reply import Reply

_QUIET_SECONDS = 2.0
_STALLED_SECONDS = 120  # A program may keep a file open long after it has written it.


class _Arrivals(FileSystemEventHandler):
    """Follows the changes in a folder, to tell when they have stopped."""

    def __init__(self, folder: str, outputs: str) -> None:
        self._folder = folder
        self._outputs = outputs
        # Whatever arrived before the watch began is looked at first.
        self._changed_at: float | None = -math.inf
        # Only Linux tells when a file is opened and closed.
        self._open: set[str] = set()
        self._writing: set[str] = set()

    def on_any_event(self, event: FileSystemEvent) -> None:
        """Note when the material last changed, and which files are still being written."""
        path = os.fsdecode(event.src_path)
        names = (within(path, self._folder) or "").split("/")
        if any(map(is_never_material, names)) or within(path, self._outputs) is not None:
            return
        kind = event.event_type
        if kind == "opened":
            self._open.add(path)
            return
        if kind == "closed_no_write":
            self._open.discard(path)
            return
        if kind in ("closed", "moved", "deleted"):
            self._open.discard(path)
            self._writing.discard(path)
        elif path in self._open:
            self._writing.add(path)
        if not (event.is_directory and kind == "modified"):
            self._changed_at = time.monotonic()

    def have_settled(self) -> bool:
        """Whether the changes have stopped. It is true only once for each burst of them."""
        quiet = _STALLED_SECONDS if self._writing else _QUIET_SECONDS
        if self._changed_at is None or time.monotonic() - self._changed_at < quiet:
            return False
        self._changed_at = None
        self._writing.clear()
        return True


def watch(caller: Caller, tell: Callable[[str], None], stop: threading.Event) -> Reply:
    """Refresh the task as files arrive, until `stop` is set or another task becomes active."""
    root = caller.task().row.root
    folder = caller.project.path(root)
    if not os.path.isdir(folder):
        raise VocError("prepare.missing_folder", path=root)
    arrivals = _Arrivals(folder, caller.project.path(OUTPUTS))
    observer = Observer()
    observer.schedule(arrivals, folder, recursive=True)
    observer.start()
    tell(caller.say("prepare.watching", root=root))
    updates = 0
    try:
        while not stop.wait(0.2):
            if not arrivals.have_settled():
                continue
            caller.let_go()
            task = caller.find_task()
            if task is None or task.row.root != root:
                break
            if _update(caller, tell):
                updates += 1
    finally:
        observer.stop()
        observer.join()
    return Reply(caller.say("prepare.watched", count=updates), {"updates": updates})


def _update(caller: Caller, tell: Callable[[str], None]) -> bool:
    """Refresh the task, tell the user the outcome, and return whether anything changed."""
    try:
        changes = refresh(caller)
    except VocError as error:
        tell(error.message(caller.language))
        return False
    if changes.happened:
        tell(changes_reply(caller.task(), changes.stale, []).message)
    return changes.happened
