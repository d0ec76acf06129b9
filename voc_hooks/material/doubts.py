"""What is unsure or left out in the reading of the files, in few words, and with no private value."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from voc_hooks.store.material import AUTHOR
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

Json = dict[str, Any]
Named = tuple[str, Json]  # A table or a file's facts, with what to call it.

_MOST_COLUMNS = 6
_MOST_LINES = 4


def doubts(task: ActiveTask, tables: Iterable[Named], files: Iterable[Named]) -> list[str]:
    """Files with the same doubts share a line."""
    places: dict[str, list[str]] = defaultdict(list)
    for name, table in tables:
        for doubt in _of_table(task, table):
            places[doubt].append(name)
    for name, facts in files:
        if assumption := _of_speakers(task, facts.get("speakers", [])):
            places[assumption].append(name)
    lines = [f"{listing(names, room=80)}: {doubt}" for doubt, names in places.items()]
    more = (
        [task.say("columns.more", count=len(lines) - _MOST_LINES)]
        if len(lines) > _MOST_LINES
        else []
    )
    how_to_correct = task.say("columns.how_to_correct", roles=task.say("columns.roles"))
    return [*lines[:_MOST_LINES], *more, how_to_correct] if lines else []


def left_out(task: ActiveTask, tables: Iterable[Named]) -> list[str]:
    names = dict.fromkeys(clip(name, 30) for _, table in tables for name in table["leftOutColumns"])
    return [task.say("columns.left_out", columns=listing(list(names), room=400))] if names else []


def shape_in_words(task: ActiveTask, column: Json) -> str:
    shape = column["shape"]
    return task.say(
        "columns.shape_range" if "low" in shape else f"columns.shape_{shape['kind']}", **shape
    )


def _of_table(task: ActiveTask, table: Json) -> Iterator[str]:
    unsure = [
        f"{clip(column['name'], 40)}={column['role']} ({shape_in_words(task, column)})"
        for column in table["roles"]
        if not column["sure"] and column["filled"]
    ]
    if table["isShifted"] and unsure:
        yield task.say("columns.shifted")
    if unsure:
        yield task.say(
            "columns.unsure", columns=listing(unsure[:_MOST_COLUMNS], len(unsure), room=600)
        )


def _of_speakers(task: ActiveTask, speakers: list[Json]) -> str | None:
    unsure = [each for each in speakers if not each["sure"]]
    if hosts := [each["name"] for each in unsure if each["voice"] == AUTHOR]:
        return task.say("columns.assumed_host", names=listing(hosts, room=60))
    return task.say("columns.assumed_customers") if unsure else None
