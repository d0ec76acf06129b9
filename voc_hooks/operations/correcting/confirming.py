"""Keep which layouts are confirmed, each with the roles that later files of it are to have."""

from collections import defaultdict
from collections.abc import Collection

from voc_hooks.material.reading.readings import Roles, folded
from voc_hooks.operations.correcting.scope import Tables
from voc_hooks.operations.refresh import stored_corrections
from voc_hooks.task.active import ActiveTask


def confirm(task: ActiveTask, layouts: Collection[str], tables: Tables) -> None:
    """Confirm these layouts, as the task's `tables` are read now. No file is read again."""
    with task:
        corrections = stored_corrections(task)
        for layout in layouts:
            corrections.confirmed[layout] = _agreed_roles(layout, tables)
        task.store.set_listing("corrections", corrections.to_json())
        task.changed("manifest", "units")


def _agreed_roles(layout: str, tables: Tables) -> Roles:
    """The role of each column that has values, and has one role in all the layout's tables."""
    found: dict[str, set[str]] = defaultdict(set)
    spellings = {}
    for _, table in tables:
        if table["layout"] != layout:
            continue
        for column in table["roles"]:
            if column["filled"]:
                found[folded(column["name"])].add(column["role"])
                spellings[folded(column["name"])] = column["name"]
    return {spellings[name]: min(roles) for name, roles in found.items() if len(roles) == 1}
