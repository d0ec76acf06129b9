"""Number the aliases. A number is given once, so that a reader may cite it later.

The numbers are committed in grouping.json, each under a hash, so a clone has the same ones.
"""

import json
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from voc_hooks.report.aliases.doubts import TALKS, NamedPlace
from voc_hooks.store.material import mark_of
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_list
from voc_hooks.to_json import to_json

_LISTING = "aliases"


class Numbered(NamedTuple):
    kind: str
    number: int


def numbered(
    task: ActiveTask, kinds: dict[NamedPlace, str], avoided: Collection[int]
) -> dict[NamedPlace, Numbered]:
    """Give each place its number, and save those that are new.

    No conversation gets one of the `avoided`, which others have in their own names.
    """
    marks = {place: mark_of(to_json(place)) for place in kinds}
    known = _stored(task)
    if not known.keys() >= set(marks.values()):
        with task:
            known = _stored(task)  # Another process may have added some.
            _add(known, {marks[place]: kind for place, kind in kinds.items()}, avoided)
            entries = [{"mark": mark, **each._asdict()} for mark, each in known.items()]
            task.store.set_listing(_LISTING, json_list(map(to_json, entries)))
            task.changed("manifest")
    return {place: known[mark] for place, mark in marks.items()}


def _stored(task: ActiveTask) -> dict[str, Numbered]:
    entries = json.loads(task.store.listing(_LISTING))
    return {entry["mark"]: Numbered(entry["kind"], entry["number"]) for entry in entries}


def _add(known: dict[str, Numbered], kinds: dict[str, str], avoided: Collection[int]) -> None:
    """Give each new mark the next number of its kind."""
    last: Counter[str] = Counter()
    for each in known.values():
        last[each.kind] = max(last[each.kind], each.number)
    for mark, kind in kinds.items():
        if mark in known:
            continue
        last[kind] += 1
        while kind in TALKS and last[kind] in avoided:
            last[kind] += 1
        known[mark] = Numbered(kind, last[kind])
