"""waves.json: the waves, and the delivery in which each row of the material first arrived."""

from voc_hooks import fastjson
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_file, json_list
from voc_hooks.task.exports.reading import Reading
from voc_hooks.task.exports.writing import keep, write_known
from voc_hooks.task.project import WAVES

# The store's listing of each of the file's lists.
_LISTINGS = {"waves": "waves", "files": "wave_files"}


def write(task: ActiveTask) -> bool:
    if task.store.listing("waves") != "[]":
        write_known(task, WAVES, _text(task))
    return True


def read(reading: Reading) -> None:
    """Take the file in. Where it has fewer waves than we have, ours goes to kept/."""
    task = reading.task
    with reading.opened(WAVES) as document:
        ours = fastjson.loads(task.store.listing("waves").encode())
        if not document:
            # With no conclusions either, this is a commit from before the first report.
            if ours and task.store.listing("conclusions", "null") == "null":
                keep(task, WAVES, _text(task))
                for listing in _LISTINGS.values():
                    task.store.set_listing(listing, "[]")
            return
        _require_whole(document["waves"], document["files"])
        if len(ours) > len(document["waves"]):
            keep(task, WAVES, _text(task))
        for name, listing in _LISTINGS.items():
            task.store.set_listing(listing, json_list(map(fastjson.dumps, document[name])))


def _require_whole(waves: "list[fastjson.Json]", files: "list[fastjson.Json]") -> None:
    """Raise an error for entries that cannot be used, so that the file counts as damaged."""
    from voc_hooks.task.waves import wave_of

    deliveries = {number for entry in waves for number in wave_of(entry).deliveries}
    names = {entry["name"].casefold() for entry in waves}
    if len(names) < len(waves):
        raise ValueError("two waves have one name")
    if any(file["delivery"] not in deliveries for file in files):
        raise ValueError("a file's delivery is in no wave")


def _text(task: ActiveTask) -> str:
    fields = {name: task.store.listing(listing) for name, listing in _LISTINGS.items()}
    return json_file(task, fields)
