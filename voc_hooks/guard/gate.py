"""Which raw files are closed to a context, and why."""

from __future__ import annotations

import os

from voc_hooks.guard.paths import fold, is_never_material, within
from voc_hooks.locations import DERIVED, OUTPUTS
from voc_hooks.store.task_rows import FINISHED, IN_PROGRESS, PENDING, STALE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.store.task_rows import Task, Unit
    from voc_hooks.store.tasks import TaskStore

SMALL_TEXT_TOKENS = 2_000  # A text file below this that holds no unit's material stays open.
_MAX_ADOPTABLE = 8


class Verdict:
    """A raw file, its unit, and the reason why it is closed, if it is.

    The reasons are "finished", "later", "no_unit", "held", "shared", "unlisted" and "has_views".
    """

    def __init__(self, path: str, unit: Unit | None = None, reason: str | None = None) -> None:
        self.path = path  # Relative to the task's folder.
        self.unit = unit
        self.reason = reason


class Gate:
    def __init__(self, store: TaskStore, task: Task, checkouts: list[str], context: str) -> None:
        """`checkouts` are the project, and the git worktree of it that the context works in."""
        self._store = store
        self._task = task
        self._context = context
        self._checkouts = checkouts
        member = store.member(context)
        self.held = member.unit_id if member else None

    def is_shut(self) -> bool:
        """Whether anything is closed. A task that is paused or finished closes nothing."""
        if self._task.paused:
            return False
        return bool(self._store.unit_ids(IN_PROGRESS, PENDING, STALE, limit=1))

    def judge(self, path: str) -> Verdict | None:
        """The verdict on a raw file, or None for any other.

        A link that is material itself is closed when either of its ends is.
        """
        verdicts = list(filter(None, map(self._judge_end, _ends(path))))
        if not verdicts:
            return None
        closed = [verdict for verdict in verdicts if verdict.reason]
        if closed and self.is_shut():
            is_allowed = any(self.is_allowed(verdict.path) for verdict in verdicts)
            if not is_allowed:
                return closed[0]
        return Verdict(verdicts[0].path, verdicts[0].unit)

    def locate(self, path: str) -> list[str]:
        """Where the path, and what it links to, lie in the task's folder."""
        return list(filter(None, map(self._place, _ends(path))))

    def is_allowed(self, relative: str) -> bool:
        """Whether `allow` has opened this file to the context."""
        return self._store.is_allowed(self._context, fold(relative))

    def is_open_to_all_or_allowed(self, relative: str) -> bool:
        file = self._store.file(relative, fold(relative))
        return file is None or file.role == "open" or self.is_allowed(relative)

    def open_units(self) -> list[str]:
        """The unit that the context holds, or else those that it could adopt."""
        if self.held:
            return [self.held]
        started = self._store.unit_ids(IN_PROGRESS, limit=_MAX_ADOPTABLE)
        units = map(self._store.unit, started)
        return [unit.id for unit in units if unit and not self.why_closed(unit)]

    def why_closed(self, unit: Unit) -> str | None:
        """Why the unit's files are closed to this context, or None if they are open."""
        if unit.id == self.held:
            return None
        if unit.status in FINISHED:
            return "finished"
        from voc_hooks.processes import seems_alive

        holder = self._store.holder(unit.id)
        if holder and seems_alive(holder.pid, holder.seen_at):
            return None if holder.context == self._context else "held"
        if self.held:
            return "later"
        return None if unit.status == IN_PROGRESS else "no_unit"  # Reading it will adopt it.

    def _place(self, path: str) -> str | None:
        """The path as the store has it, or None if no material can lie there."""
        if "derived" in path.lower():
            inner = self._within(path, DERIVED)
            if inner:
                return f"/derived/{inner}"
        relative = self._within(path, self._task.root)
        if not relative or self._within(path, OUTPUTS):
            return None
        if any(is_never_material(name) for name in relative.split("/")):
            return None
        # A wildcard may match a name that is not UTF-8.
        return relative.encode("utf-8", "replace").decode()

    def _within(self, path: str, folder: str) -> str | None:
        """The path relative to this folder of any checkout, if it lies in one."""
        for checkout in self._checkouts:
            relative = within(path, os.path.realpath(os.path.join(checkout, folder)))
            if relative:
                return relative
        return None

    def _judge_end(self, path: str) -> Verdict | None:
        """The verdict on one end of a path, before a pause or `allow` is taken into account."""
        relative = self._place(path)
        if relative is None:
            return None
        file = self._store.file(relative, fold(relative))
        if file is None:
            return self._judge_newcomer(relative, path)
        if file.role == "open":
            return None
        unit = self._store.unit(file.unit_id) if file.unit_id else None
        reason = self.why_closed(unit) if unit else "shared"
        if file.role == "copy":
            return Verdict(str(file.origin), unit, reason)
        if file.role == "original" and not reason:
            reason = "has_views"
        return Verdict(file.path, unit, reason)

    def _judge_newcomer(self, relative: str, path: str) -> Verdict | None:
        """The verdict on a file that came after `prepare`. It goes with its folder's unit."""
        if not os.path.isfile(path) or os.path.islink(path) or not os.access(path, os.R_OK):
            return None
        # Only the place of a derived file begins with a slash. See `_place`.
        if relative.startswith("/"):
            return Verdict(relative, None, "shared")
        folder = relative.rpartition("/")[0]
        while folder:
            unit = self._store.unit_owning(folder)
            if unit:
                return Verdict(relative, unit, self.why_closed(unit))
            folder = folder.rpartition("/")[0]
        return None if is_small_text(path) else Verdict(relative, None, "unlisted")


def is_small_text(path: str) -> bool:
    """Whether the file is text of fewer than SMALL_TEXT_TOKENS."""
    from voc_hooks.budget.estimate import UNKNOWN, text_tokens

    most_bytes = SMALL_TEXT_TOKENS * 8
    with open(path, "rb") as file:
        data = file.read(most_bytes)
    is_text = b"\0" not in data and not data.startswith(b"%PDF")
    return is_text and len(data) < most_bytes and text_tokens(data, UNKNOWN) < SMALL_TEXT_TOKENS


def _ends(path: str) -> list[str]:
    """The file itself, and before it the link, where the path names one."""
    target = os.path.realpath(path)
    if not os.path.islink(path):
        return [target]
    folder, name = os.path.split(path)
    return [os.path.join(os.path.realpath(folder), name), target]
