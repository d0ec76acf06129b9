"""changes.json: what can be undone, the reviews and their workbooks, and the records set aside."""

import json

from voc_hooks.task import spam
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_file
from voc_hooks.task.exports.reading import Json, Reading
from voc_hooks.task.exports.writing import keep, write_known
from voc_hooks.task.project import CHANGES
from voc_hooks.to_json import to_json

_LISTINGS = {"changes": "[]", "reviews": "{}", "workbooks": "{}"}


def write(task: ActiveTask) -> bool:
    write_known(task, CHANGES, _text(task))
    return True


def read(reading: Reading) -> None:
    """Take the file in. Where it lacks a review or a workbook of ours, ours goes to kept/."""
    task = reading.task
    with reading.opened(CHANGES) as document:
        if not document:
            return
        if _has_more(task, document, "reviews") or _has_more(task, document, "workbooks"):
            keep(task, CHANGES, _text(task))
        for name in _LISTINGS:
            task.store.set_listing(name, to_json(document[name]))
        task.store.set_listing(spam.LISTING, to_json(document.get(spam.LISTING, [])))


def _has_more(task: ActiveTask, document: Json, name: str) -> bool:
    """Whether the database has entries that reading the file back would lose."""
    ours = json.loads(task.store.listing(name, "{}"))
    return bool(ours.keys() - document[name].keys())


def _text(task: ActiveTask) -> str:
    fields = {name: task.store.listing(name, empty) for name, empty in _LISTINGS.items()}
    if spam.checksum(task) is not None:
        fields[spam.LISTING] = task.store.listing(spam.LISTING)
    return json_file(task, fields)
