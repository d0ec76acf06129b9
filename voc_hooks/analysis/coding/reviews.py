"""The workbooks that were drawn for a person to review, and what came back in them."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from voc_hooks.analysis.coding.in_force import Stances
from voc_hooks.analysis.record_ids import shown_id
from voc_hooks.store.label import About
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json

WorkbookRows = dict[int, Stances]  # The labels that a workbook was written with, by record.
_BLIND = "-blind"


@dataclass
class Review:
    """What a person has made of one record that was drawn."""

    labels: Stances = field(default_factory=dict)  # As its row was last read back.
    checked_at: int = 0  # In microseconds. From then on its labels are the truth.
    used_at: int = 0  # When it taught every theme at once, as format 2 noted it.
    taught: dict[str, int] = field(default_factory=dict)  # When it first taught each theme.

    is_blind: bool = False  # Its workbook did not show the model's labels.
    drawn_at: int = 0  # When that workbook was drawn. Format 2 did not note it.
    # The themes that its row gave with no stance. They took the model's, or else are neutral.
    no_stance: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class WrittenRow:
    """What is known of a row from when its workbook was written."""

    labels: Stances  # Those that its record had then.
    is_blind: bool  # The workbook left them out.
    may_be_blind: bool  # Without the workbook's mark, any that had the record may be the one.
    drawn_at: int


def new_workbook_mark(task: ActiveTask, *, is_blind: bool = False) -> str:
    """The header of a hidden column, by which any copy of a workbook is known, and its kind."""
    if is_blind:
        return f"drawn-{task.labels.now()}{_BLIND}"
    return f"drawn-{task.labels.now()}"


def add_workbook(task: ActiveTask, mark: str, rows: WorkbookRows) -> None:
    """Keep what a new workbook holds. Call it within the task's transaction."""
    workbooks = json.loads(task.store.listing("workbooks", "{}"))
    workbooks[mark] = {str(shown_id(record)): _as_json(own) for record, own in rows.items()}
    task.store.set_listing("workbooks", to_json(workbooks))
    task.changed("changes")


def rows_as_written(task: ActiveTask, header: list[str]) -> dict[int, WrittenRow]:
    """What the workbook with this header held when it was written.

    Its mark may have been deleted, or a row pasted in. Such a row is compared with the first
    workbook that had its record.
    """
    workbooks = json.loads(task.store.listing("workbooks", "{}"))
    newest_first = list(reversed(workbooks))
    own = [mark for mark in header if mark in workbooks]
    rows = {}
    in_a_blind_one = set()
    for mark in newest_first + own:  # Each overrides those before it.
        is_blind = mark.endswith(_BLIND)
        drawn_at = int(mark.removeprefix("drawn-").removesuffix(_BLIND))
        if is_blind:
            in_a_blind_one.update(workbooks[mark])
        for record, labels in workbooks[mark].items():
            may_be_blind = is_blind or (mark not in own and record in in_a_blind_one)
            rows[int(record, 16)] = WrittenRow(_from_json(labels), is_blind, may_be_blind, drawn_at)
    return rows


def reviews_of(task: ActiveTask) -> dict[int, Review]:
    entries = json.loads(task.store.listing("reviews", "{}"))
    reviews = {}
    for record, entry in entries.items():
        reviews[int(record, 16)] = Review(**entry | {"labels": _from_json(entry["labels"])})
    return reviews


def put_reviews(task: ActiveTask, reviews: dict[int, Review]) -> dict[str, object]:
    """Store reviews, within the task's transaction. Returns what they were before, for undoing."""
    entries = json.loads(task.store.listing("reviews", "{}"))
    before: dict[str, object] = {}
    for record, review in reviews.items():
        key = str(shown_id(record))
        known = entries.get(key, _entry(Review()))
        if _entry(Review()) | known != _entry(review):
            before[key] = known
            entries[key] = _entry(review)
    if before:
        task.store.set_listing("reviews", to_json(entries))
        task.changed("changes")
    return before


def note_teaching(task: ActiveTask, themes: Collection[str]) -> dict[str, object]:
    """Note that the rows checked so far have taught these themes, and so cannot test them.

    Call it once in a change that rewords, exemplifies, splits or recodes themes, and keep what it
    returns as `change.reviews`. The rows count until the model's labels of such a theme change.
    """
    now = task.labels.now()
    reviews = reviews_of(task)
    for review in reviews.values():
        if review.checked_at:
            review.taught = dict.fromkeys(themes, now) | review.taught
    return put_reviews(task, reviews)


def _entry(review: Review) -> dict[str, Any]:
    return vars(review) | {"labels": _as_json(review.labels)}


def _as_json(stances: Stances) -> dict[str, Any]:
    """Each theme with its stance, or where it has subjects, with the stance of each of them."""
    by_theme: dict[str, dict[str, str]] = {}
    for about, stance in stances.items():
        by_theme.setdefault(about.theme, {})[about.subject] = stance
    return {theme: own if any(own) else own[""] for theme, own in by_theme.items()}


def _from_json(labels: dict[str, Any]) -> Stances:
    stances = {}
    for theme, said in labels.items():
        by_subject = said if isinstance(said, dict) else {"": said}
        for subject, stance in by_subject.items():
            stances[About(theme, subject)] = stance
    return stances
