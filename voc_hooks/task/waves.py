"""A task's waves: the named deliveries of its material, the earliest first.

A task has none stored until it has had conclusions or its wave is named. It is then all one wave.
"""

import json
import time
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from voc_hooks.store.spellings import plain_value
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json

FIRST = "1"  # The name that every record's wave has, until there is another.

_KEYS = {
    "name": "name",
    "deliveries": "deliveries",
    "date": "date",
    "formerNames": "former_names",
    "closed": "is_closed",
    "codedAt": "coded_at",
    "conclusions": "conclusions",
}


@dataclass
class Wave:
    name: str
    # Rows are marked with the number of their delivery, so joining two waves rewrites no row.
    deliveries: list[int]
    date: str = field(default_factory=lambda: time.strftime("%Y-%m-%d"))
    # Stored conclusions may cite it by one of these.
    former_names: list[str] = field(default_factory=list)
    # It has had conclusions, so that what arrives next is another wave.
    is_closed: bool = False
    # The time in microseconds by which it had all been coded, or 0.
    coded_at: int = 0
    # Those that the task had when the next wave arrived.
    conclusions: dict[str, Any] | None = None

    @property
    def is_named(self) -> bool:
        """Whether the user has named it. Otherwise its name is a small number."""
        return not (self.name.isascii() and self.name.isdigit() and len(self.name) < 4)


def stored_waves(task: ActiveTask) -> list[Wave]:
    return [wave_of(entry) for entry in json.loads(task.store.listing("waves"))]


def waves_of(task: ActiveTask) -> list[Wave]:
    """The waves, of which every task has at least one."""
    return stored_waves(task) or [Wave(FIRST, [1])]


def store_waves(task: ActiveTask, waves: list[Wave]) -> None:
    """Call it within the task's transaction."""
    task.store.set_listing("waves", to_json([wave_entry(wave) for wave in waves]))
    task.changed("waves")


def wave_entry(wave: Wave) -> dict[str, Any]:
    return {key: copy(getattr(wave, name)) for key, name in _KEYS.items()}


def wave_of(entry: dict[str, Any]) -> Wave:
    """The wave that an entry of waves.json describes."""
    return Wave(**{name: entry[key] for key, name in _KEYS.items()})


def restore_waves(task: ActiveTask, entries: list[dict[str, Any]]) -> None:
    """Give the waves the names and the bounds that they had. Any that came since then stay."""
    waves = waves_of(task)
    before = [wave_of(entry) for entry in entries]
    latest = before[-1]
    home = next((wave for wave in waves if latest.deliveries[0] in wave.deliveries), None)
    if home is None:
        return
    if home.deliveries[0] == latest.deliveries[0]:
        if home.is_named and home.name not in home.former_names:
            home.former_names.append(home.name)  # Conclusions may have cited it meanwhile.
        home.name = latest.name
    else:
        home.deliveries = [each for each in home.deliveries if each not in latest.deliveries]
        position = len(before) - 1
        _return_conclusions(task, waves[position - 1], before[-2].conclusions)
        waves.insert(position, latest)
        for number, later in enumerate(waves[position + 1 :], position + 2):
            if not later.is_named:
                later.name = str(number)
    store_waves(task, waves)


def _return_conclusions(task: ActiveTask, wave: Wave, conclusions: dict[str, Any] | None) -> None:
    """Take the conclusions that a join brought back off the report, and leave them with `wave`."""
    wave.conclusions = wave.conclusions or conclusions
    if conclusions and json.loads(task.store.listing("conclusions", "null")) == conclusions:
        task.store.set_listing("conclusions", "null")
        task.changed("conclusions")


def wave_named(waves: list[Wave], name: str) -> Wave | None:
    for wave in waves:
        if plain_value(wave.name) == plain_value(name):
            return wave
    return None


def wave_meant(waves: list[Wave], text: str) -> Wave | None:
    """Find a wave by its name, by one that it has had, or by its number."""
    named = wave_named(waves, text)
    if named:
        return named
    wanted = plain_value(text)
    for wave in waves:
        if wanted in map(plain_value, wave.former_names):
            return wave
    for number, wave in enumerate(waves, 1):
        if wanted.replace(" ", "") in (f"{number}", f"wave{number}", f"第{number}期"):
            return wave
    return None


def wave_label(task: ActiveTask, wave: Wave) -> str:
    """What a reader is shown: "Wave 2", or its name."""
    if wave.is_named:
        return wave.name
    return task.say("waves.numbered", number=wave.name)


def wave_labels(task: ActiveTask) -> dict[str, str]:
    """Give each wave's label by its name, the earliest first."""
    return {wave.name: wave_label(task, wave) for wave in waves_of(task)}


def wave_news(task: ActiveTask) -> list[str]:
    """Tell the analyst of a new wave, until it has conclusions."""
    waves = waves_of(task)
    latest = waves[-1]
    if len(waves) == 1 or latest.is_closed:
        return []
    news = [task.say("waves.new", name=wave_label(task, latest))]
    if not latest.is_named:
        news.append(task.say("waves.may_name", earlier=waves[-2].name))
    return [" ".join(news)]


def reported_until(task: ActiveTask) -> int:
    """The time in microseconds by which the last finished wave had been coded, or 0."""
    return max(wave.coded_at for wave in waves_of(task))
