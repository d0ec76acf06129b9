"""Which profiles a model has been shown. It may confirm no others."""

import json

from voc_hooks.task.active import ActiveTask


def shown_marks(task: ActiveTask) -> set[str]:
    """The marks of the layouts and the conversations whose profiles a model has been given."""
    return set(json.loads(task.store.listing("shown")))


def note_shown(task: ActiveTask, marks: list[str]) -> None:
    if shown_marks(task).issuperset(marks):
        return
    with task:
        task.store.set_listing("shown", json.dumps(sorted(shown_marks(task).union(marks))))
