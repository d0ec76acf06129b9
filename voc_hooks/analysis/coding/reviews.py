"""The records that were drawn for a person to review, and what the person made of them."""

import json
from dataclasses import asdict, dataclass

from voc_hooks.analysis.coding.corrections import Stances
from voc_hooks.analysis.query import shown_id
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json


@dataclass
class Review:
    labels: Stances  # As its row was written, or last read back.
    checked_at: int = 0  # In microseconds. From then on its labels are the truth.
    used_at: int = 0  # When definitions were first rewritten after that.


def reviews_of(task: ActiveTask) -> dict[int, Review]:
    entries = json.loads(task.store.listing("reviews", "{}"))
    return {int(record, 16): Review(**entry) for record, entry in entries.items()}


def put_reviews(task: ActiveTask, reviews: dict[int, Review]) -> dict[str, object]:
    """Within the task's transaction. Returns what those that change were before, for undoing."""
    entries = json.loads(task.store.listing("reviews", "{}"))
    new = {str(shown_id(record)): asdict(review) for record, review in reviews.items()}
    if changed := {record: entry for record, entry in new.items() if entries.get(record) != entry}:
        task.store.set_listing("reviews", to_json(entries | changed))
        task.changed("changes")
    return {record: entries[record] for record in changed if record in entries}


def note_rewriting(task: ActiveTask) -> dict[str, object]:
    """Whoever rewrites definitions has seen the checked rows, so those cannot test what comes of it."""
    reviews = reviews_of(task)
    for review in reviews.values():
        if review.checked_at and not review.used_at:
            review.used_at = task.labels.now()
    return put_reviews(task, reviews)
