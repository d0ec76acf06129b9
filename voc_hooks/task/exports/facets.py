"""facets.json: the questions that are put to every record. Their answers are with the findings."""

from dataclasses import asdict

from voc_hooks.store.facets import Facet, all_facets, put_facets
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_file, json_list
from voc_hooks.task.exports.reading import Json, Reading
from voc_hooks.task.exports.writing import keep, write_known
from voc_hooks.task.project import FACETS
from voc_hooks.to_json import to_json


def write(task: ActiveTask) -> bool:
    """Write the file. A task that has never had a facet needs none."""
    if all_facets(task.store) or task.store.stamp(FACETS):
        write_known(task, FACETS, _text(task))
    return True


def read(reading: Reading) -> None:
    """Take the file in. Where it lacks a facet of ours, our version goes to kept/ first."""
    task = reading.task
    with reading.opened(FACETS) as document:
        if not document:
            return
        facets = [_facet_of(entry) for entry in document["facets"]]
        ours = {facet.id for facet in all_facets(task.store)}
        if ours - {facet.id for facet in facets}:
            keep(task, FACETS, _text(task))
        put_facets(task.store, facets)


def _facet_of(entry: Json) -> Facet:
    return Facet(
        id=int(entry["id"]),
        name=entry["name"].strip(),
        question=entry.get("question", ""),
        values=dict(entry["values"].items()),
        retired=bool(entry.get("retired")),
    )


def _text(task: ActiveTask) -> str:
    entries = json_list(to_json(asdict(facet)) for facet in all_facets(task.store))
    return json_file(task, {"facets": entries})
