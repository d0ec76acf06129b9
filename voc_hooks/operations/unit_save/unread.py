"""What no context has read of a unit that is being saved, and so which refs were seen."""

import json
from typing import Any

from voc_hooks.analysis.evidence.checks import Check
from voc_hooks.budget.causes import NO_IMAGES
from voc_hooks.material.packs.focus import page_of
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.pictures import forget_unseen
from voc_hooks.spans import numbers_in
from voc_hooks.store.task_rows import COMPLETED, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.coverage import Coverage
from voc_hooks.wording import listing


class Unread:
    """The unread pages, images and files of a unit, at the time of a save."""

    def __init__(self, caller: Caller, task: ActiveTask, unit: Unit, check: Check) -> None:
        self._task = task
        self._unit = unit
        self._check = check
        self._parts = _find_unread(caller, task, unit)

    def readable(self) -> dict[str, Any]:
        """What is unread, less the pictures that this model cannot see."""
        unread = dict(self._parts)
        if "cause" in unread:
            del unread["images"], unread["cause"]
        return unread

    def names(self) -> str:
        """List what the context could still read, for a message."""
        unread = self.readable()
        names = [*unread.get("images", []), *unread.get("files", [])]
        if "pages" in unread:
            names.insert(0, self._task.say("standing.pages", pages=unread["pages"]))
        return listing(names, room=1_500)

    def seen_refs(self) -> set[int]:
        """The refs that were to be read, less those on unread pages and in unread files."""
        task = self._task
        unit = self._unit
        refs = set(numbers_in(unit.focus) if unit.focus else self._check.source.texts)
        for number in numbers_in(self._parts.get("pages", "")):
            page = page_of(task, unit, number)
            if page:
                refs -= page.texts.keys()
        files = set(self._parts.get("files", ()))
        if files:
            records = task.material.records(unit.id)
            refs -= {record.ref for record in records if task.raw_path(record.path) in files}
        return refs

    def note_gap(self, status: str) -> None:
        """Keep what was unread when the unit was completed, for the report to name."""
        unit = self._unit
        if unit.status == COMPLETED and status == COMPLETED:
            return  # A correction reads nothing, and leaves no new gap.
        if unit.focus and not self._parts:
            return  # Reading the late part does not close a gap in the rest.
        gap = None
        if self._parts and status == COMPLETED:
            gap = json.dumps(self._parts, ensure_ascii=False)
        self._task.labels.set_unread(unit.id, gap)


def _find_unread(caller: Caller, task: ActiveTask, unit: Unit) -> dict[str, Any]:
    """The pages, images and files of the unit that no context has read."""
    is_watched = caller.metering() is not None or bool(task.store.reads(unit.id))
    forget_unseen(caller, task, unit)
    if not is_watched:  # What a person reads at a terminal is not recorded.
        return {"unrecorded": True}
    unread: dict[str, Any] = Coverage(task, unit).unread()
    if "images" in unread and not caller.takes_images():
        unread["cause"] = NO_IMAGES
    return unread
