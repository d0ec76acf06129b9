"""Conclusions belong to the question that they answer."""

import json

from voc_hooks.task.active import ActiveTask


def ask_anew(task: ActiveTask, old: str, new: str) -> None:
    """Change the task's question, and bring back any conclusions that the new one had before.

    The old answer waits in conclusions.json, and its report will not be written over.
    """
    earlier = json.loads(task.store.listing("earlier", "{}"))
    answer = json.loads(task.store.listing("conclusions", "null"))
    if answer:
        earlier[old] = answer
        task.store.set_listing("reports", "{}")
    task.store.set_listing("conclusions", json.dumps(earlier.pop(new, None), ensure_ascii=False))
    task.store.set_listing("earlier", json.dumps(earlier, ensure_ascii=False))
    task.store.set_listing("stages", "{}")
    task.row.is_concluded = False
    task.store.outdate("conclusions")
