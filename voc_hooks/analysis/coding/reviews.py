"""The workbooks that were drawn for a person to review, and what came back in them."""

import json
from dataclasses import asdict, dataclass, field

from voc_hooks.analysis.coding.in_force import Stances
from voc_hooks.analysis.query import shown_id
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json

WorkbookRows = dict[int, Stances]  # The labels that a workbook was written with, by record.


@dataclass
class Review:
    """What a person has made of one record that was drawn."""

    labels: Stances = field(default_factory=dict)  # As its row was last read back.
    checked_at: int = 0  # In microseconds. From then on its labels are the truth.
    used_at: int = 0  # When definitions were first rewritten after that.


def new_workbook_mark(task: ActiveTask) -> str:
    """The header of a hidden column, by which any copy of a workbook is known."""
    return f"drawn-{task.labels.now()}"


def add_workbook(task: ActiveTask, mark: str, rows: WorkbookRows) -> None:
    """Keep what a new workbook holds. Call it within the task's transaction."""
    workbooks = json.loads(task.store.listing("workbooks", "{}"))
    workbooks[mark] = {str(shown_id(record)): stances for record, stances in rows.items()}
    task.store.set_listing("workbooks", to_json(workbooks))
    task.changed("changes")


def rows_as_written(task: ActiveTask, header: list[str]) -> WorkbookRows:
    """What the workbook with this header held when it was written.

    Its mark may have been deleted, or a row pasted in. Such a row is compared with the first
    workbook that had its record.
    """
    workbooks = json.loads(task.store.listing("workbooks", "{}"))
    newest_first = list(reversed(workbooks))
    own = [mark for mark in header if mark in workbooks]
    rows: dict[str, Stances] = {}
    for mark in newest_first + own:  # Each overrides those before it.
        rows |= workbooks[mark]
    return {int(record, 16): stances for record, stances in rows.items()}


def reviews_of(task: ActiveTask) -> dict[int, Review]:
    entries = json.loads(task.store.listing("reviews", "{}"))
    return {int(record, 16): Review(**entry) for record, entry in entries.items()}


def put_reviews(task: ActiveTask, reviews: dict[int, Review]) -> dict[str, object]:
    """Store reviews, within the task's transaction. Returns what they were before, for undoing."""
    entries = json.loads(task.store.listing("reviews", "{}"))
    before: dict[str, object] = {}
    for record, review in reviews.items():
        key = str(shown_id(record))
        known = entries.get(key, asdict(Review()))
        if known != asdict(review):
            before[key] = known
            entries[key] = asdict(review)
    if before:
        task.store.set_listing("reviews", to_json(entries))
        task.changed("changes")
    return before


def note_rewriting(task: ActiveTask) -> dict[str, object]:
    """Mark the checked rows as used: they shaped the new definitions, so they cannot test them."""
    reviews = reviews_of(task)
    for review in reviews.values():
        if review.checked_at and not review.used_at:
            review.used_at = task.labels.now()
    return put_reviews(task, reviews)
