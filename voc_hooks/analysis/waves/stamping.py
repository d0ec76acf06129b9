"""Bring the names of the waves to the material's records, so that they can be counted by wave."""

import json

from voc_hooks.store.wave_rows import WaveRows
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.waves import FIRST, waves_of

_SETTING = "waves"
_OUTDATED = "outdated"


def outdate_waves(task: ActiveTask) -> None:
    """Note that records have been stored anew, and so without their waves."""
    if task.material.setting(_SETTING):
        task.material.set_setting(_SETTING, _OUTDATED)


def bring_waves(task: ActiveTask) -> None:
    """Give each record the name of its wave, unless it has it already."""
    waves = waves_of(task)
    names = {delivery: wave.name for wave in waves for delivery in wave.deliveries}
    stamp = None
    if set(names.values()) != {FIRST}:
        stamp = json.dumps([names, task.row.survey, task.row.lineage])
    if stamp == task.material.setting(_SETTING):
        return

    from voc_hooks.analysis.waves.ledger import load_ledger

    ledger = load_ledger(task)
    latest = waves[-1].name
    rows = WaveRows(task.material)
    with task.material:
        files = {path: ledger.get(digest) for path, digest in task.material.digests().items()}
        changed = []
        for record in rows.records():
            file = files.get(record.path)
            name = latest
            if file:
                name = names.get(file.delivery_at((record.sheet or "", record.number)), latest)
            if name != record.wave:
                changed.append((name, record.row))
        rows.set_waves(changed)
        task.material.set_setting(_SETTING, stamp)
