"""Tell which of a task's figures have moved, now that its files are read in another way."""

import json

from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.query import Query
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.losses import add_to_notice
from voc_hooks.to_json import to_json
from voc_hooks.wording import listing

# The `totals` and the `themes`, each as counts by their names.
Figures = dict[str, dict[str, int]]

# This listing holds the figures until the files are read again, which a kill may put off.
_NOTED = "figures_before_update"


def figures_of(task: ActiveTask) -> Figures:
    """The records, the people, the base, and the records of each theme."""
    with counting(task) as store:
        counter = FigureCounter(task, store)
        whole = counter.figure(Query())
        themes = {}
        for theme in task.labels.themes():
            if not theme.merged_into:
                themes[theme.name] = counter.figure(Query(theme=theme.name)).count.records
    totals = {
        "records": whole.count.records,
        "people": whole.count.people,
        "base": whole.base.records,
    }
    return {"totals": totals, "themes": themes}


def moves(task: ActiveTask, before: Figures) -> list[str]:
    """Each figure that is no longer as `before`, as in `people 30 → 15`."""
    found = []
    for part, counts in figures_of(task).items():
        for name, count in counts.items():
            earlier = before[part].get(name, count)
            if earlier != count:
                called = task.say(f"correcting.figure_{name}") if part == "totals" else name
                found.append(f"{called} {earlier:,} → {count:,}")
    return found


def note_before_update(task: ActiveTask) -> None:
    """Keep the figures of a task that has labels, before new code reads its files again."""
    if task.labels.last_save() and not task.store.listing(_NOTED, ""):
        figures = figures_of(task)
        with task.store:
            task.store.set_listing(_NOTED, to_json(figures))


def tell_after_update(task: ActiveTask) -> None:
    """Leave word of the noted figures that have moved, and forget them."""
    noted = task.store.listing(_NOTED, "")
    if not noted:
        return
    moved = moves(task, json.loads(noted))
    if moved:
        add_to_notice(task, task.say("correcting.updated", moves=listing(moved, room=2_000)))
    with task.store:
        task.store.set_listing(_NOTED, "")
