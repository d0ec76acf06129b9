"""Build the report, and take the model's part of it: the summaries of stages, and the conclusions."""

import gc
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import counting
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.errors import VocError
from voc_hooks.material.readers.decoding import decode
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import current_task, refresh
from voc_hooks.operations.reply import Reply
from voc_hooks.operations.report_reply import ReportReply, listed
from voc_hooks.redaction import redact
from voc_hooks.report import files
from voc_hooks.report.basis import corpus
from voc_hooks.report.basis.totals import Totals
from voc_hooks.report.conclusions.amending import amended
from voc_hooks.report.conclusions.checking import CheckedConclusions, ConclusionCheck
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.digest import STAGE_SUMMARY_TOKENS, Digest
from voc_hooks.report.model.report import build_report
from voc_hooks.report.render.templating import OwnTemplate
from voc_hooks.schema.conclusions import Conclusions, SavedConclusions
from voc_hooks.store import migrations
from voc_hooks.task.active import ActiveTask

OWN_TEMPLATES = ".claude/voc-templates"


def report(
    caller: Caller,
    conclusions: Conclusions | None = None,
    *,
    stage: int | None = None,
    stage_summary: str | None = None,
    templates: Sequence[str] = (),
    with_digest: bool = False,
) -> Reply:
    if stage is not None or stage_summary is not None:
        if stage is None or stage_summary is None or conclusions:
            raise VocError("digest.stage_needs_both")
        return _save_stage(caller, stage, stage_summary)
    task, warnings = _up_to_date(caller)
    own = _own_templates(caller, templates)
    with _counted(task) as contents:
        verdict = _save_conclusions(task, contents, conclusions) if conclusions else None
        notices, kept = _write(task, contents, own, warnings)
        digest = (
            Digest(task, contents, _stage_summaries(task)) if with_digest and not verdict else None
        )
        return ReportReply(caller, task, contents.totals).written(notices, kept, verdict, digest)


def _write(
    task: ActiveTask, contents: Contents, templates: dict[str, OwnTemplate], warnings: list[str]
) -> tuple[list[str], list[str]]:
    """Returns the report's notices, and the earlier files that were kept beside it."""
    built = build_report(contents, _saved_conclusions(task), warnings)
    kept = files.publish(task, built, templates)
    contents.history.remember()
    return built.notices, kept


def _save_stage(caller: Caller, number: int, summary: str) -> Reply:
    """Answers with the next stage, or with the digest for the conclusions."""
    task, text = current_task(caller), " ".join(redact(summary).split())
    if not 0 < (tokens := text_tokens(text, UNKNOWN) if text else 0) <= STAGE_SUMMARY_TOKENS:
        raise VocError("digest.bad_stage_summary", tokens=tokens, most=STAGE_SUMMARY_TOKENS)
    with _counted(task) as contents:
        stages = Digest(task, contents, _stage_summaries(task)).stages
        if not 0 < number <= len(stages):
            raise VocError("digest.no_such_stage", number=number, count=len(stages))
        with task:
            saved = _stage_summaries(task) | {stages[number - 1].key: text}
            task.store.set_listing("stages", json.dumps(saved, ensure_ascii=False))
            task.row.progress += 1
            task.changed("conclusions")
        return ReportReply(caller, task, contents.totals).next_stage(Digest(task, contents, saved))


@contextmanager
def _counted(task: ActiveTask) -> Iterator[Contents]:
    gc.disable()  # A report keeps nearly all that it makes, and the search for garbage takes a tenth of its time.
    try:
        with counting(task) as store:
            contents = Contents(task, Totals(store, corpus.load(task, store), Themes(task)))
            yield contents
    finally:
        gc.enable()


def _up_to_date(caller: Caller) -> tuple[ActiveTask, list[str]]:
    """Where the folder has gone, the packs that were made from it still serve."""
    task = caller.task()
    migrations.before_reading(task)
    try:
        refresh(caller)
    except VocError as error:
        if not task.material.setting("survey"):
            raise
        migrations.after_reading(task)
        return task, [task.say("report.notice_not_checked", cause=error.message(task.language))]
    migrations.after_reading(task)
    return task, []


def _own_templates(caller: Caller, given: Sequence[str]) -> dict[str, OwnTemplate]:
    standing = [f"{OWN_TEMPLATES}/report.{kind}" for kind in ("md", "html")]
    paths = {
        name: caller.project.path(name)
        for name in standing
        if os.path.isfile(caller.project.path(name))
    }
    found = {}
    for name, path in (paths | {name: caller.resolve(name) for name in given}).items():
        if not os.path.isfile(path):
            raise VocError("workflow.missing_file", path=name)
        with open(path, "rb") as file:
            if (text := decode(file.read())) is None:
                raise VocError("workflow.not_text", path=name)
        if not text.strip():
            raise VocError("digest.empty_template", path=name)
        found["html" if ".htm" in os.path.basename(name).lower() else "md"] = OwnTemplate(
            name, text
        )
    return found


def _save_conclusions(
    task: ActiveTask, contents: Contents, given: Conclusions
) -> CheckedConclusions:
    """What passes is saved. Where nothing does, nothing changes."""
    verdict = ConclusionCheck(task, contents.totals, contents.prose).check(given)
    if not verdict.has_passed_any:
        raise VocError("digest.unverified_conclusions", failures=listed(verdict.failures))
    with task:
        saved = amended(_saved_conclusions(task), given, verdict, task.say)
        task.store.set_listing("conclusions", saved.model_dump_json(exclude_none=True))
        task.row.is_concluded = bool(saved.answer)
        task.row.progress += 1
        task.changed("conclusions")
    return verdict


def _saved_conclusions(task: ActiveTask) -> SavedConclusions | None:
    stored = json.loads(task.store.listing("conclusions", "null"))
    return SavedConclusions.model_validate(stored) if stored else None


def _stage_summaries(task: ActiveTask) -> dict[str, str]:
    return dict(json.loads(task.store.listing("stages", "{}")))
