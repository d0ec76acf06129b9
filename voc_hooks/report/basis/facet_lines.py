"""What the report's method and the digest say of the task's facets."""

from collections.abc import Iterator

from voc_hooks.analysis.facets.tallies import facet_tallies
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.store.records import RecordStore
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import percent


def method_lines(task: ActiveTask, store: RecordStore, words: Phrasing) -> Iterator[str]:
    """Say of each facet that a model answered it, and for how many records it could not tell."""
    for tally in facet_tallies(task, store):
        if not tally.asked:
            continue
        line = task.say(
            "facets.method",
            name=words.text(tally.facet.name),
            values=words.text(" / ".join(tally.facet.values)),
            asked=tally.asked,
            cannot_tell=tally.cannot_tell,
            share=percent(tally.cannot_tell, tally.asked),
        )
        if tally.not_asked:
            line += task.say("facets.method_not_asked", count=tally.not_asked)
        if tally.by_people:
            line += task.say("facets.method_by_people", count=tally.by_people)
        yield line


def digest_lines(task: ActiveTask, store: RecordStore) -> Iterator[str]:
    """Name each facet with its records, and the filter by which to cite it."""
    for tally in facet_tallies(task, store):
        if not tally.asked:
            continue
        name = tally.facet.name
        sizes = ", ".join(f"{value} {size}" for value, size in tally.by_value.items())
        yield task.say(
            "facets.digest",
            name=name,
            sizes=sizes,
            cannot_tell=tally.cannot_tell,
            value=next(iter(tally.by_value)),
        )
