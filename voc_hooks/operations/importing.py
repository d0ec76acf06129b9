"""Take back a person's corrections from a workbook, and show the model what to learn."""

import os
from typing import Any

from voc_hooks.analysis.coding import changes, reviews
from voc_hooks.analysis.coding.agreement import Agreement, agreement
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.corrections import correct
from voc_hooks.analysis.coding.review_import import ReviewImport
from voc_hooks.analysis.coding.tables import sheets_of
from voc_hooks.analysis.evidence.matching import likest_part
from voc_hooks.analysis.figures.intervals import wilson
from voc_hooks.budget.fitting import lines_within
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import REPORT, Reply, paragraphs
from voc_hooks.report.basis.trust import agreement_line
from voc_hooks.task.active import ActiveTask

_MAX_PROBLEMS = 20
_EXAMPLES = 3
_EXAMPLE_CHARACTERS = 70
_DISAGREEMENT_TOKENS = 3_200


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

    lines: list[str | None] = [task.say("review.imported", count=len(corrected.changed))]
    if imported.problems:
        lines.append(task.say("review.problems", count=len(imported.problems)))
        lines += imported.problems[:_MAX_PROBLEMS]
    if imported.unmarked:
        lines.append(task.say("review.unmarked", count=imported.unmarked))
    lines.append(agreement_line(task, tally))
    lines += _disagreements(task, tally)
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


def _disagreements(task: ActiveTask, tally: Agreement) -> list[str]:
    """Where the model and the person differ, for as many themes as fit, the worst first."""
    names = sorted({*tally.extra, *tally.missed})
    if not names:
        return []
    names.sort(key=lambda name: sum(tally.errors(name)), reverse=True)
    themes = Themes(task)
    texts = _disputed_texts(task, tally)
    passages = (_errors_of(task, tally, themes, name, texts) for name in names)
    shown = list(lines_within(passages, _DISAGREEMENT_TOKENS))
    if len(shown) < len(names):
        shown.append(task.say("review.more_themes", count=len(names) - len(shown)))
    return [task.say("review.disagreements"), *shown, task.say("review.learn")]


def _disputed_texts(task: ActiveTask, tally: Agreement) -> dict[int, str]:
    disputed = set().union(*tally.extra.values(), *tally.missed.values())
    places = task.material.units_of(disputed)
    return {record: task.material.text(*place) or "" for record, place in places.items()}


def _errors_of(
    task: ActiveTask, tally: Agreement, themes: Themes, name: str, texts: dict[int, str]
) -> str:
    """A theme's definition, how often it was wrong, and the shortest examples of each kind."""
    theme = themes.get(name)
    heading = f"{theme.code}|{theme.name}|{theme.definition}" if theme else name
    extra, missed = tally.errors(name)
    lines = [task.say("review.errors", theme=heading, extra=extra, missed=missed)]
    for message, records in (("review.extra", tally.extra), ("review.missed", tally.missed)):
        examples = sorted((texts[record] for record in records.get(name, ())), key=len)
        for text in examples[:_EXAMPLES]:
            lines.append(task.say(message, text=likest_part(heading, text, _EXAMPLE_CHARACTERS)))
    return "\n".join(lines)
