"""conclusions.json: the answer to the task's question, and those to its earlier questions."""

import json

from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_file
from voc_hooks.task.exports.reading import Reading
from voc_hooks.task.exports.writing import keep, write_known
from voc_hooks.task.project import CONCLUSIONS
from voc_hooks.to_json import to_json

# The store's listings that the file holds, each with its JSON when it is empty.
_LISTINGS = {"conclusions": "null", "stages": "{}", "earlier": "{}"}


def write(task: ActiveTask) -> bool:
    write_known(task, CONCLUSIONS, _text(task))
    return True


def read(reading: Reading) -> None:
    """Take the file in. Conclusions of ours that it lacks are kept in a copy beside it."""
    task = reading.task
    with reading.opened(CONCLUSIONS) as document:
        if not document:
            return
        ours = json.loads(task.store.listing("conclusions", "null"))
        theirs = [document["conclusions"], *document.get("earlier", {}).values()]
        if ours is not None and ours not in theirs:
            keep(task, CONCLUSIONS, _text(task))
        for name, empty in _LISTINGS.items():
            if name in document:
                task.store.set_listing(name, to_json(document[name]))
            else:
                task.store.set_listing(name, empty)


def _text(task: ActiveTask) -> str:
    listings = {name: task.store.listing(name, empty) for name, empty in _LISTINGS.items()}
    return json_file(task, {"question": to_json(task.row.question), **listings})
