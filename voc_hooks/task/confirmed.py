"""Which layouts' readings the model or the user has confirmed."""

import json

from voc_hooks.task.active import ActiveTask


def confirmed_layouts(task: ActiveTask) -> set[str]:
    """The marks of the confirmed layouts. A table's own is `layout` in its facts."""
    corrections = json.loads(task.store.listing("corrections"))
    return {entry["confirm"] for entry in corrections if "confirm" in entry}
