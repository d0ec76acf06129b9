"""Write a sample for a person to review."""

import os

from voc_hooks.analysis.coding import reviews
from voc_hooks.analysis.coding.in_force import Stances, stances_of
from voc_hooks.analysis.counting import counting
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import Reply
from voc_hooks.record import Record
from voc_hooks.report.render.review_book import review_book
from voc_hooks.store import disk
from voc_hooks.store.draws import Draws
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.naming import file_name
from voc_hooks.task.project import REVIEWS

SIZE = 50
_LARGEST = 5_000
_SEED = 2  # Another than the sample's.


def review(caller: Caller, size: int = SIZE, *, is_blind: bool = False) -> Reply:
    """Write a new workbook of coded records, drawn at random from those that nobody has checked."""
    if not 0 < size <= _LARGEST:
        raise VocError("review.bad_size", most=_LARGEST)
    task = task_with_packs(caller)
    checked = {record for record, each in reviews.reviews_of(task).items() if each.checked_at}
    mark = reviews.new_workbook_mark(task, is_blind=is_blind)
    # In the same order as before, newer records would fill the places that checked ones have left.
    seed = _SEED + len(checked)
    with counting(task) as store:
        drawn = store.at(Draws(task.material).coded(seed, size + len(checked)))
        if not drawn:
            raise VocError("review.nothing_coded")
        records = [record for record in drawn if record.id not in checked][:size]
        if not records:
            raise VocError("review.all_checked")
        book = review_book(task, records, mark, is_blind=is_blind)
    with task:
        path = _free_path(task)
        rows = {record.id: _stances(record) for record in records if record.id}
        reviews.add_workbook(task, mark, rows)
        disk.write(task.project.path(path), book)
    wording = "review.written_blind" if is_blind else "review.written"
    message = task.say(wording, count=len(records), path=path)
    return Reply(message, {"reviewPath": path, "size": len(records)})


def _stances(record: Record) -> Stances:
    return stances_of({label.about: label for label in record.labels})


def _free_path(task: ActiveTask) -> str:
    """The next workbook's path. No earlier one is written over."""
    number = 1
    while True:
        path = f"{REVIEWS}/{file_name(task.row.name)}-{number}.xlsx"
        if not os.path.exists(task.project.path(path)):
            return path
        number += 1
