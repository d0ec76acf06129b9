"""Prepare again whenever files arrive, once they are fully written."""

import os
import threading
import time
from collections.abc import Callable

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from voc_hooks.errors import VocError
from voc_hooks.guard.paths import OUTPUTS, is_never_material, within
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.overview import changes_reply
from voc_hooks.operations.refresh import refresh
from voc_hooks.operations.reply import Reply

_QUIET_SECONDS = 2.0
_STALLED_SECONDS = 120  # A program may keep a file open long after it has written it.


class _Arrivals(FileSystemEventHandler):
    def __init__(self, folder: str, outputs: str) -> None:
        self._folder = folder
        self._outputs = outputs
        self._changed_at: float | None = (
            0  # Whatever arrived before the watch began is looked at first.
        )
        self._open: set[str] = set()  # Only Linux tells when a file is opened and closed.
        self._writing: set[str] = set()

    def on_any_event(self, event: FileSystemEvent) -> None:
        path = os.fsdecode(event.src_path)
        names = (within(path, self._folder) or "").split("/")
        if any(map(is_never_material, names)) or within(path, self._outputs) is not None:
            return
        if event.event_type == "opened":
            self._open.add(path)
        elif event.event_type in ("closed", "moved", "deleted"):
            self._open.discard(path)
            self._writing.discard(path)
        elif event.event_type == "closed_no_write":
            self._open.discard(path)
        elif path in self._open:
            self._writing.add(path)
        if not event.event_type.startswith(("opened", "closed_no")) and not (
            event.is_directory and event.event_type == "modified"
        ):
            self._changed_at = time.monotonic()

    def have_settled(self) -> bool:
        """True once for each burst of changes."""
        quiet = _STALLED_SECONDS if self._writing else _QUIET_SECONDS
        if self._changed_at is None or (
            self._changed_at and time.monotonic() - self._changed_at < quiet
        ):
            return False
        self._changed_at = None
        self._writing.clear()
        return True


def watch(caller: Caller, tell: Callable[[str], None], stop: threading.Event) -> Reply:
    row, observer = caller.task().row, Observer()
    if not os.path.isdir(folder := caller.project.path(row.root)):
        raise VocError("prepare.missing_folder", path=row.root)
    arrivals, updates = _Arrivals(folder, caller.project.path(OUTPUTS)), 0
    observer.schedule(arrivals, folder, recursive=True)
    observer.start()
    tell(caller.say("prepare.watching", root=row.root))
    try:
        while not stop.wait(0.2):
            if arrivals.have_settled():
                caller.let_go()
                if (task := caller.find_task()) is None or task.row.root != row.root:
                    break
                updates += _update(caller, tell)
    finally:
        observer.stop()
        observer.join()
    return Reply(caller.say("prepare.watched", count=updates), {"updates": updates})


def _update(caller: Caller, tell: Callable[[str], None]) -> bool:
    try:
        changes = refresh(caller)
    except VocError as error:
        tell(error.message(caller.language))
        return False
    if changes.happened:
        tell(changes_reply(caller.task(), changes.stale, []).message)
    return changes.happened
