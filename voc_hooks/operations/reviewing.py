"""Write a sample for a person to review, and take the corrections back."""

import os
from collections.abc import Iterator
from itertools import count
from typing import Any

from voc_hooks.analysis.coding import changes
from voc_hooks.analysis.coding.agreement import Agreement, agreement
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.corrections import correct
from voc_hooks.analysis.coding.review_import import read_sheets
from voc_hooks.analysis.coding.reviews import Review, put_reviews, reviews_of
from voc_hooks.analysis.coding.tables import sheets_of
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.evidence.matching import likest_part
from voc_hooks.analysis.figures.intervals import wilson
from voc_hooks.budget.fitting import lines_within
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import REPORT, Reply, paragraphs
from voc_hooks.report.basis.trust import agreement_line
from voc_hooks.report.render.review_book import review_book
from voc_hooks.store import disk
from voc_hooks.store.draws import Draws
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.naming import file_name
from voc_hooks.task.project import REVIEWS

SIZE = 50
_LARGEST = 5_000
_SEED = 2  # Another than the sample's.
_MAX_PROBLEMS = 20
_EXAMPLES = 3
_EXAMPLE_CHARACTERS = 70
_DISAGREEMENT_TOKENS = 3_200


def review(caller: Caller, size: int = SIZE) -> Reply:
    """Rows that were checked before are not drawn again. No earlier workbook is written over."""
    if not 0 < size <= _LARGEST:
        raise VocError("review.bad_size", most=_LARGEST)
    task = task_with_packs(caller)
    checked = {record for record, each in reviews_of(task).items() if each.checked_at}
    with counting(task) as store:
        drawn = store.at(Draws(task.material).coded(_SEED, size + len(checked)))
        if not (records := [record for record in drawn if record.id not in checked][:size]):
            raise VocError("review.all_checked" if drawn else "review.nothing_coded")
        book = review_book(task, records)
    names = (f"{REVIEWS}/{file_name(task.row.name)}-{number}.xlsx" for number in count(1))
    with task:
        path = next(name for name in names if not os.path.exists(task.project.path(name)))
        put_reviews(task, {record.id: Review(record.stances) for record in records if record.id})
        disk.write(task.project.path(path), book)
    return Reply(
        task.say("review.written", count=len(records), path=path),
        {"reviewPath": path, "size": len(records)},
    )


def import_review(caller: Caller, given: str) -> Reply:
    task, path = task_with_packs(caller), caller.resolve(given)
    if not os.path.isfile(path):
        raise VocError("workflow.missing_file", path=given)
    sheets, shown = sheets_of(path, given, task.language), task.project.relative(path)
    imported = read_sheets(task, sheets, shown)
    with changes.recorded(task, task.say("changes.imported", path=shown)) as change:
        change.saves, changed = correct(task, imported.corrections)
        change.reviews = put_reviews(task, imported.reviews)
    found, problems = agreement(task), imported.problems
    disagreements = list(lines_within(_disagreements(task, found), _DISAGREEMENT_TOKENS))
    if unshown := len({*found.extra, *found.missed}) - len(disagreements):
        disagreements.append(task.say("review.more_themes", count=unshown))
    message = paragraphs(
        task.say("review.imported", count=len(changed)),
        task.say("review.problems", count=len(problems)) if problems else None,
        *problems[:_MAX_PROBLEMS],
        task.say("review.unmarked", count=imported.unmarked) if imported.unmarked else None,
        agreement_line(task, found),
        *(
            [task.say("review.disagreements"), *disagreements, task.say("review.learn")]
            if disagreements
            else []
        ),
    )
    data = {
        "reviewPath": shown,
        "changed": len(changed),
        "agreement": _figures(found),
        "problems": len(problems),
    }
    return Reply(message, data, [REPORT])


def _figures(found: Agreement) -> dict[str, Any]:
    figures: dict[str, Any] = {"records": found.records}
    for name, of in (("precision", found.by_model), ("recall", found.by_person)):
        figures |= {
            name: found.both / of if of else None,
            f"{name}Interval": wilson(found.both, of) if of else None,
        }
    return figures


def _disagreements(task: ActiveTask, found: Agreement) -> Iterator[str]:
    """The themes with the most first."""
    themes = sorted(
        {*found.extra, *found.missed}, key=lambda theme: (-sum(found.errors(theme)), theme)
    )
    codebook, sides = Themes(task), {"extra": found.extra, "missed": found.missed}
    places = task.material.units_of(
        record for side in sides.values() for own in side.values() for record in own
    )
    for theme in themes:
        extra, missed = found.errors(theme)
        entry = codebook.get(theme)
        subject = "|".join([entry.code, entry.name, entry.definition]) if entry else theme
        lines = [task.say("review.errors", theme=subject, extra=extra, missed=missed)]
        for name, side in sides.items():
            texts = sorted(
                (task.material.text(*places[record]) or "" for record in side.get(theme, ())),
                key=len,
            )
            parts = (likest_part(subject, text, _EXAMPLE_CHARACTERS) for text in texts[:_EXAMPLES])
            lines += [task.say(f"review.{name}", text=part) for part in parts]
        yield "\n".join(lines)
