"""Let one `prepare` run at a time in a project, and let other callers see how far it is.

Both files are in the data folder, since a `prepare` that is refused must leave the project alone.
"""

import json
import os
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from voc_hooks.errors import VocError
from voc_hooks.locations import data_dir
from voc_hooks.lock import is_held, locked
from voc_hooks.messages import say
from voc_hooks.store import disk
from voc_hooks.task.project import Project

_LOCK_SECONDS = 600
_NOTE_SECONDS = 1  # Between two notes of the same stage.


@dataclass
class Preparing:
    """A `prepare` that is under way."""

    name: str
    root: str
    language: str
    stage: str = "comparing"
    done: int = 0
    total: int = 0  # It is 0 in a stage that has nothing to count.
    started_at: float = field(default_factory=time.time)
    noted_at: float = 0

    def note(self, project: Project, stage: str, done: int, total: int) -> None:
        """Tell other callers how far it is. The project's lock must be held."""
        if stage == self.stage and abs(time.time() - self.noted_at) < _NOTE_SECONDS:
            return
        self.stage = stage
        self.done = done
        self.total = total
        self.noted_at = time.time()
        with suppress(OSError):  # The work itself may still succeed.
            disk.write(_note_path(project), json.dumps(vars(self)))

    def seconds(self) -> int:
        return max(0, round(time.time() - self.started_at))

    def refusal(self, language: str) -> VocError:
        return VocError(
            "workflow.preparing",
            name=self.name,
            root=self.root,
            how_far=how_far(language, self.stage, self.done, self.total),
            seconds=self.seconds(),
        )

    def as_json(self) -> dict[str, object]:
        return {
            "taskName": self.name,
            "rootDir": self.root,
            "stage": self.stage,
            "done": self.done,
            "total": self.total,
            "seconds": self.seconds(),
        }


def how_far(language: str, stage: str, done: int, total: int) -> str:
    label = say(language, f"prepare.stage_{stage}")
    if not total:
        return label
    return f"{label} {done:,}/{total:,}"


def under_way(project: Project) -> Preparing | None:
    """The `prepare` that is running in this project, if any. It never waits.

    A killed `prepare` leaves its note behind, but not its lock.
    """
    try:
        note = disk.read(_note_path(project))
        if note and is_held(_lock_path(project)):
            return Preparing(**json.loads(note))
    except (OSError, ValueError, TypeError):  # A note that cannot be read must stop no command.
        return None
    return None


@contextmanager
def project_lock(project: Project) -> Iterator[None]:
    """Wait until nobody else is changing what the project's task is made of."""
    with locked(_lock_path(project), _LOCK_SECONDS):
        _remove_note(project)
        try:
            yield
        finally:
            _remove_note(project)


def _remove_note(project: Project) -> None:
    with suppress(OSError):  # On Windows a reader may have it open. It counts only under the lock.
        disk.remove(_note_path(project))


def _lock_path(project: Project) -> Path:
    name = zlib.crc32(os.fsencode(os.path.realpath(project.root)))
    return Path(data_dir(), "locks", f"{name:08x}.lock")


def _note_path(project: Project) -> str:
    return str(_lock_path(project).with_suffix(".json"))
