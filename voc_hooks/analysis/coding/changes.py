"""The changes that people ask for, each kept with what it takes to undo it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.labels import save_at_home
from voc_hooks.material.packs.extracts import extract_of, remove_extracts
from voc_hooks.store.task_rows import FINISHED, MODEL
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.themes import entry_of, theme_of
from voc_hooks.to_json import to_json

_KEPT = 200
_BOOKKEEPING = {"definedAt": 0}


@dataclass
class Change:
    at: int
    words: str  # What it was, as its maker was told.
    saves: list[int] = field(default_factory=list)
    themes: dict[str, dict[str, Any] | None] = field(
        default_factory=dict
    )  # As they were. None is a new one.
    closed: bool | None = None  # As it was, where that changed.
    reviews: dict[str, Any] = field(default_factory=dict)  # Likewise.
    has_units: bool = False


@contextmanager
def recorded(task: ActiveTask, words: str = "") -> Iterator[Change]:
    """A transaction. What it does to the codebook is noted here, and the caller adds its saves."""
    with task:
        change, before, was_closed = (
            Change(task.labels.now(), words),
            _entries(task),
            Themes(task).is_closed,
        )
        yield change
        after = _entries(task)
        change.themes = {
            name: before.get(name)
            for name in [*before, *after]
            if before.get(name, {}) | _BOOKKEEPING != after.get(name, {}) | _BOOKKEEPING
        }
        change.closed = None if was_closed == Themes(task).is_closed else was_closed
        if (
            change.saves
            or change.themes
            or change.reviews
            or change.has_units
            or change.closed is not None
        ):
            _store(task, [*_log(task), change])


def add_saves(task: ActiveTask, at: int, saves: list[int]) -> None:
    log = _log(task)
    for change in (change for change in log if change.at == at):
        change.saves += saves
        _store(task, log)


def undo_last(task: ActiveTask) -> tuple[Change, int] | None:
    """With the number of records that keep their labels, since the model has coded them again in the meantime."""
    with task:
        if not (log := _log(task)):
            return None
        change, moved_on = log.pop(), set()
        restored: dict[str, dict[int, frozenset[tuple[str, str]]]] = {}
        for save_id in reversed(change.saves):
            save, earlier, later = task.labels.before(save_id)
            if save:
                own = restored.setdefault(save.maker, {})
                moved_on |= {
                    record for record in later if save.maker == MODEL and record not in own
                }
                own |= {
                    record: labels for record, labels in earlier.items() if record not in moved_on
                }
        for maker, labels in restored.items():
            save_at_home(task, maker, labels)
        waiting = [unit for unit in task.store.extracts() if unit.status not in FINISHED]
        remove_extracts(task, [unit for unit in waiting if extract_of(unit).change == change.at])
        _restore_themes(task, change)
        reviews = json.loads(task.store.listing("reviews", "{}")) | change.reviews
        task.store.set_listing("reviews", to_json(reviews))
        _store(task, log)
        return change, len(moved_on)


def _restore_themes(task: ActiveTask, change: Change) -> None:
    """A theme that the change brought stays while any label has it."""
    themes = Themes(task)
    in_force = task.labels.names_in_force() if None in change.themes.values() else set()
    for name, entry in change.themes.items():
        if entry:
            task.labels.put_theme(theme_of(entry))
        elif (theme := themes.named(name)) and name not in in_force:
            themes.remove(theme)
    if change.closed is not None:
        task.store.set_listing("closed", to_json(change.closed))
    task.store.outdate("themes")


def _entries(task: ActiveTask) -> dict[str, dict[str, Any]]:
    return {theme.name: entry_of(theme) for theme in task.labels.themes()}


def _log(task: ActiveTask) -> list[Change]:
    return [Change(**entry) for entry in json.loads(task.store.listing("changes"))]


def _store(task: ActiveTask, log: list[Change]) -> None:
    task.store.set_listing("changes", to_json([asdict(change) for change in log[-_KEPT:]]))
    task.changed("changes")
