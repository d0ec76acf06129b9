"""changes.json: what can be undone, and the records that a person has reviewed."""

import json

from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_file
from voc_hooks.task.exports.reading import Reading
from voc_hooks.task.exports.writing import keep, write_known
from voc_hooks.task.project import CHANGES
from voc_hooks.to_json import to_json

_LISTINGS = {"changes": "[]", "reviews": "{}"}


def write(task: ActiveTask) -> bool:
    write_known(task, CHANGES, _text(task))
    return True


def read(reading: Reading) -> None:
    task = reading.task
    with reading.opened(CHANGES) as document:
        if not document:
            return
        if json.loads(task.store.listing("reviews", "{}")).keys() - document["reviews"].keys():
            keep(task, CHANGES, _text(task))
        for name in _LISTINGS:
            task.store.set_listing(name, to_json(document[name]))


def _text(task: ActiveTask) -> str:
    return json_file(
        task, {name: task.store.listing(name, empty) for name, empty in _LISTINGS.items()}
    )
