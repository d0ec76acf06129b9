"""What is unsure or left out in the reading of the files, told with no private value."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from voc_hooks.store.material import AUTHOR
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

Json = dict[str, Any]

_MOST_COLUMNS = 6
_MOST_LINES = 4


class NamedFacts(NamedTuple):
    """The facts of a table or a file, with what to call it."""

    name: str
    facts: Json


def doubts(
    task: ActiveTask, tables: Iterable[NamedFacts], with_speakers: Iterable[NamedFacts]
) -> list[str]:
    """A line for each doubt, naming the files that share it, and then how to correct them."""
    names_by_doubt: dict[str, list[str]] = defaultdict(list)
    for table in tables:
        for doubt in _of_table(task, table.facts):
            names_by_doubt[doubt].append(table.name)
    for file in with_speakers:
        for doubt in _of_speakers(task, file.facts["speakers"]):
            names_by_doubt[doubt].append(file.name)
    if not names_by_doubt:
        return []
    lines = [f"{listing(names, room=80)}: {doubt}" for doubt, names in names_by_doubt.items()]
    more = len(lines) - _MOST_LINES
    if more > 0:
        lines = [*lines[:_MOST_LINES], task.say("columns.more", count=more)]
    return [*lines, task.say("columns.how_to_correct", roles=task.say("columns.roles"))]


def left_out(task: ActiveTask, tables: Iterable[NamedFacts]) -> list[str]:
    """A line that names the columns that are kept nowhere, if there are any."""
    names = [clip(name, 30) for table in tables for name in table.facts["leftOutColumns"]]
    if not names:
        return []
    return [task.say("columns.left_out", columns=listing(list(dict.fromkeys(names)), room=400))]


def shape_in_words(task: ActiveTask, column: Json) -> str:
    shape = column["shape"]
    kind = "range" if "low" in shape else shape["kind"]
    return task.say(f"columns.shape_{kind}", **shape)


def _of_table(task: ActiveTask, table: Json) -> Iterator[str]:
    unsure = [
        f"{clip(column['name'], 40)}={column['role']} ({shape_in_words(task, column)})"
        for column in table["roles"]
        if not column["sure"] and column["filled"]
    ]
    if not unsure:
        return
    if table["isShifted"]:
        yield task.say("columns.shifted")
    yield task.say("columns.unsure", columns=listing(unsure[:_MOST_COLUMNS], len(unsure), room=600))


def _of_speakers(task: ActiveTask, speakers: list[Json]) -> Iterator[str]:
    unsure = [speaker for speaker in speakers if not speaker["sure"]]
    hosts = [speaker["name"] for speaker in unsure if speaker["voice"] == AUTHOR]
    if hosts:
        yield task.say("columns.assumed_host", names=listing(hosts, room=60))
    elif unsure:
        yield task.say("columns.assumed_customers")
