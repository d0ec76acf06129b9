"""Open, close, name and join waves, as material and conclusions arrive."""

import json
from itertools import count
from typing import Any

from voc_hooks.analysis.coding import changes
from voc_hooks.analysis.waves.arrivals import Arrivals
from voc_hooks.analysis.waves.ledger import load_ledger, store_ledger
from voc_hooks.errors import VocError
from voc_hooks.material.layout import Layout
from voc_hooks.store.records import RecordStore, Selection
from voc_hooks.store.task_rows import MODEL
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.waves import (
    FIRST,
    Wave,
    store_waves,
    stored_waves,
    wave_entry,
    wave_label,
    wave_named,
    waves_of,
)
from voc_hooks.to_json import to_json


def begin_waves(task: ActiveTask, *, is_named: bool = False) -> None:
    """Before the folder is read again, make the first wave of what a task holds, if it is due.

    It is due where a wave is about to be named, and where a release stored the conclusions.
    """
    has_conclusions = _has_had_conclusions(task)
    if not stored_waves(task) and (is_named or has_conclusions):
        _begin(task, is_closed=has_conclusions)


def close_wave(task: ActiveTask, store: RecordStore) -> None:
    """Note that the latest wave has conclusions, so that what arrives next is a new one."""
    if not stored_waves(task):
        _begin(task, is_closed=True)
        return
    with task:
        waves = waves_of(task)
        latest = waves[-1]
        if latest.is_closed and latest.coded_at:
            return
        is_begun = store.size(Selection().where("wave", latest.name).base()) > 0
        if len(waves) > 1 and not is_begun and task.has_work():
            return  # The conclusions can only be of the waves before it.
        latest.is_closed = True
        _note_as_coded(task, latest)
        store_waves(task, waves)


class Delivery:
    """What one look at the folder brings. Making it only reads; `store` needs the transaction."""

    def __init__(self, task: ActiveTask, layout: Layout, name: str | None) -> None:
        self._task = task
        self._name = name
        ledger = load_ledger(task)
        # Of a release's task, only the files' names may be known: in a clone, or from format 1.
        first_paths = set() if ledger else _paths_in_manifest(task)
        self._arrivals = Arrivals(task.material, ledger, layout.repeats.left_out, first_paths)
        self.has_records = self._arrivals.has_records()

    def store(self) -> None:
        task = self._task
        waves = waves_of(task)
        wave = waves[-1]
        if self.has_records:
            wave = self._wave_for_arrivals(waves)
            store_waves(task, waves)
        store_ledger(task, self._arrivals.ledger(max(wave.deliveries)))

    def _wave_for_arrivals(self, waves: list[Wave]) -> Wave:
        latest = waves[-1]
        if self._name is None:
            if latest.is_closed:
                return _open(self._task, waves, _free_number(waves))
            return latest
        named = wave_named(waves, self._name)
        if named:
            return named
        # Another command may have noticed the first of these files.
        is_begun = len(waves) > 1 and not latest.is_closed and not latest.is_named
        if not is_begun:
            latest = _open(self._task, waves, _free_number(waves))
        before = [wave_entry(wave) for wave in waves]
        _rename(latest, self._name)
        _record(self._task, self._task.say("waves.named", name=self._name), before)
        return latest


def name_wave(task: ActiveTask, name: str) -> str:
    """Rename the latest wave, or join it to the earlier one of this name. Say what was done."""
    begin_waves(task, is_named=True)
    with task:
        waves = waves_of(task)
        latest = waves[-1]
        before = [wave_entry(wave) for wave in waves]
        label = wave_label(task, latest)
        named = wave_named(waves, name)
        if named is None or named is latest:
            _rename(latest, name)
            message = task.say("waves.named", name=wave_label(task, latest))
        elif latest.is_named:
            # An earlier command that is run again must not undo a wave that the user has named.
            number = _free_number(waves[:-1])
            raise VocError("waves.both_named", latest=latest.name, name=named.name, number=number)
        else:
            _join_latest(task, waves, named)
            message = task.say("waves.joined", latest=label, name=wave_label(task, named))
        store_waves(task, waves)
        if [wave_entry(wave) for wave in waves] != before:
            _record(task, message, before)
    return message


def _record(task: ActiveTask, words: str, before: list[dict[str, Any]]) -> None:
    """Let `undo` take back the naming or the joining of a wave."""
    with changes.recorded(task, words) as change:
        change.waves = before


def _begin(task: ActiveTask, *, is_closed: bool) -> None:
    ledger = Arrivals(task.material, {}, {}).ledger(1)
    first = Wave(FIRST, [1], is_closed=is_closed)
    with task:
        if is_closed:
            _note_as_coded(task, first)
        store_ledger(task, ledger)
        store_waves(task, [first])


def _open(task: ActiveTask, waves: list[Wave], name: str) -> Wave:
    """Add a wave. The conclusions stay with the one before, since they say nothing of this one."""
    previous = waves[-1]
    previous.conclusions = json.loads(task.store.listing("conclusions", "null"))
    _set_conclusions(task, None)
    last_delivery = max(number for wave in waves for number in wave.deliveries)
    waves.append(Wave(name, [last_delivery + 1]))
    return waves[-1]


def _join_latest(task: ActiveTask, waves: list[Wave], earlier: Wave) -> None:
    """Make the latest wave part of an earlier one, and bring back the conclusions before it."""
    joined = waves.pop()
    earlier.deliveries += joined.deliveries
    if task.store.listing("conclusions", "null") == "null":
        _set_conclusions(task, waves[-1].conclusions)
    waves[-1].conclusions = None


def _set_conclusions(task: ActiveTask, conclusions: object) -> None:
    task.store.set_listing("conclusions", to_json(conclusions))
    task.row.is_concluded = False
    task.changed("conclusions")


def _rename(wave: Wave, name: str) -> None:
    if wave.is_named and wave.name != name:
        wave.former_names.append(wave.name)
    wave.name = name


def _note_as_coded(task: ActiveTask, wave: Wave) -> None:
    if not task.has_work():
        wave.coded_at = task.labels.last_save(MODEL)


def _free_number(waves: list[Wave]) -> str:
    names = map(str, count(len(waves) + 1))
    return next(name for name in names if wave_named(waves, name) is None)


def _has_had_conclusions(task: ActiveTask) -> bool:
    has_now = task.store.listing("conclusions", "null") != "null"
    return has_now or bool(json.loads(task.store.listing("earlier", "{}")))


def _paths_in_manifest(task: ActiveTask) -> set[str]:
    """The files that the task last had. Their folder may be getting a new name just now."""
    stored = task.store.task() or task.row
    files = json.loads(task.store.listing("manifest"))
    return {file["path"].removeprefix(f"{stored.root}/") for file in files}
