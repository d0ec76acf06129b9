"""Tell the user which themes' figures an upgrade has moved.

Format 1 counted rows that an export repeats, and rows with no words. Its own counts can be had
only where its packs are still there, before the files are read again.
"""

import json

from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.query import Query
from voc_hooks.store.database import Part
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.losses import add_to_notice
from voc_hooks.wording import listing

_NOTED = "figures_of_format_1"  # The listing that holds them between the two steps.


def note_figures(task: ActiveTask) -> None:
    """Keep each theme's count as format 1 had it, if its packs are still there."""
    if not _OldPacks(task.material).are_there():
        return
    counts = records_by_theme(task)
    with task.store:
        task.store.set_listing(_NOTED, json.dumps(counts))


def compare_figures(task: ActiveTask) -> None:
    """Tell the user which of the noted counts have moved, and forget them."""
    before = json.loads(task.store.listing(_NOTED, "{}"))
    if not before:
        return
    leave_word(task, "standing.counted_anew", before, records_by_theme(task))
    with task.store:
        task.store.set_listing(_NOTED, "")


def records_by_theme(task: ActiveTask) -> dict[str, int]:
    counts = {}
    with counting(task) as store:
        counter = FigureCounter(task, store)
        for theme in task.labels.themes():
            if not theme.merged_into:
                counts[theme.name] = counter.figure(Query(theme=theme.name)).count.records
    return counts


def leave_word(task: ActiveTask, key: str, before: dict[str, int], after: dict[str, int]) -> None:
    """Write the notice that `status`, `prepare` and `report` repeat until the user deletes it."""
    moves = []
    for theme, count in before.items():
        if theme in after and after[theme] != count:
            moves.append(f"{theme} {count:,} → {after[theme]:,}")
    if moves:
        add_to_notice(task, task.say(key, moves=listing(moves, room=2_000)))


class _OldPacks(Part):
    def are_there(self) -> bool:
        """Only the records of format 1 have stand-ins, whose ids are below zero."""
        return bool(self._value("SELECT 1 FROM records WHERE id < 0"))
