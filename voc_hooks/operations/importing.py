"""Take back a person's corrections from a workbook, and show the model what to learn."""

import os
from typing import Any

from voc_hooks.analysis.coding import changes, reviews
from voc_hooks.analysis.coding.agreement import Agreement, agreement
from voc_hooks.analysis.coding.corrections import correct
from voc_hooks.analysis.coding.lessons import keep_examples, lessons_of
from voc_hooks.analysis.coding.review_import import ReviewImport
from voc_hooks.analysis.coding.tables import sheets_of
from voc_hooks.analysis.figures.intervals import wilson
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import REPORT, Reply, paragraphs
from voc_hooks.operations.teaching import teaching
from voc_hooks.report.basis.trust import agreement_line

_MAX_PROBLEMS = 20


def import_review(caller: Caller, given: str) -> Reply:
    """Take in a person's corrections from a workbook, and say how far the model agreed."""
    task = task_with_packs(caller)
    path = caller.resolve(given)
    if not os.path.isfile(path):
        raise VocError("workflow.missing_file", path=given)
    shown = task.project.relative(path)
    imported = ReviewImport(task, sheets_of(path, given, task.language), shown)
    with changes.recorded(task, task.say("changes.imported", path=shown)) as change:
        corrected = correct(task, imported.corrections, imported.before_subjects)
        change.saves = corrected.saves
        change.reviews = reviews.put_reviews(task, imported.reviews)
    tally = agreement(task)
    lessons = lessons_of(task, tally)
    with changes.continued(task, change):
        keep_examples(task, lessons)
        taught = reviews.note_teaching(task, [lesson.theme.name for lesson in lessons])
        change.reviews = taught | change.reviews

    lines: list[str | None] = [task.say("review.imported", count=len(corrected.changed))]
    if imported.problems:
        lines.append(task.say("review.problems", count=len(imported.problems)))
        lines += imported.problems[:_MAX_PROBLEMS]
    if imported.unmarked:
        lines.append(task.say("review.unmarked", count=imported.unmarked))
    lines.append(agreement_line(task, tally))
    lines += teaching(task, lessons)
    data = {
        "reviewPath": shown,
        "changed": len(corrected.changed),
        "agreement": _figures(tally),
        "problems": len(imported.problems),
    }
    return Reply(paragraphs(*lines), data, [REPORT])


def _figures(tally: Agreement) -> dict[str, Any]:
    """The model's precision and recall, each with its interval, for the reply's JSON."""
    figures: dict[str, Any] = {"records": tally.records}
    for name, pairs in (("precision", tally.by_model), ("recall", tally.by_person)):
        figures[name] = tally.both / pairs if pairs else None
        figures[f"{name}Interval"] = wilson(tally.both, pairs) if pairs else None
    if tally.with_subject:
        figures["subject"] = tally.same_subject / tally.with_subject
        figures["subjectInterval"] = wilson(tally.same_subject, tally.with_subject)
    return figures
