"""The groups of values that the user has named, such as 江浙沪 for three provinces."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json

LISTING = "valueGroups"


class ValueGroup(NamedTuple):
    name: str
    field: str  # By its name, since a column's id does not outlive the material's database.
    values: tuple[str, ...]  # Each is a value or a range, as a filter has it.


def value_groups(task: ActiveTask) -> list[ValueGroup]:
    entries = json.loads(task.store.listing(LISTING, "[]"))
    return [ValueGroup(each["name"], each["field"], tuple(each["values"])) for each in entries]


def keep_value_groups(task: ActiveTask, groups: Iterable[ValueGroup]) -> None:
    task.store.set_listing(LISTING, to_json([group._asdict() for group in groups]))
