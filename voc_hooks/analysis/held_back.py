"""Tell which columns are held back, and how to release them."""

import json
from collections.abc import Collection

from voc_hooks.errors import VocError
from voc_hooks.store.records import RecordStore
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

HELD_BACK = "query.held_back"  # The key of the refusal.


def held_back_notice(task: ActiveTask, store: RecordStore, names: Collection[str]) -> str:
    """Say of some held-back columns where they are, and how they can be released."""
    return refusal(task, store, names).message(task.language)


def refusal(task: ActiveTask, store: RecordStore, names: Collection[str]) -> VocError:
    """Make the answer to one who asks for these columns."""
    held_back = store.held_back_attributes()
    layouts = {layout for name in names for layout in held_back[name]}
    return VocError(
        HELD_BACK,
        columns=listing([clip(name, 40) for name in names], room=200),
        files=listing(_files_of(task, layouts), room=120) or "-",
    )


def _files_of(task: ActiveTask, layouts: set[str]) -> list[str]:
    files = []
    for source in task.material.open_to_correction():
        tables = json.loads(source.facts).get("tables", [])
        if any(table.get("layout") in layouts for table in tables):
            files.append(source.path)
    return files
