"""Build the report, and take the model's part of it: stages' summaries and the conclusions."""

import gc
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.waves.deliveries import close_wave
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.errors import VocError
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.own_templates import OwnTemplates
from voc_hooks.operations.refresh import current_task, refresh
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.operations.report_reply import ReportReply, listed
from voc_hooks.redaction import redact
from voc_hooks.report import files
from voc_hooks.report.aliases.citing import Aliases
from voc_hooks.report.basis import corpus
from voc_hooks.report.basis.totals import Totals
from voc_hooks.report.conclusions.amending import amended
from voc_hooks.report.conclusions.checking import CheckedConclusions, ConclusionCheck
from voc_hooks.report.conclusions.updating import last_conclusions, with_kept
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.digest import STAGE_SUMMARY_TOKENS, Digest
from voc_hooks.report.model.notices import for_analyst
from voc_hooks.report.model.report import build_report
from voc_hooks.schema.conclusions import Conclusions, SavedConclusions
from voc_hooks.session import auto
from voc_hooks.store import migrations
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.digested import has_digest, note_digest
from voc_hooks.task.losses import upgrade_notice


def report(
    caller: Caller,
    conclusions: Conclusions | None = None,
    *,
    stage: int | None = None,
    stage_summary: str | None = None,
    templates: Sequence[str] = (),
    with_digest: bool = False,
    real_names: bool = False,
) -> Reply:
    """Write the report, after saving any conclusions. A stage's summary is only saved.

    With `real_names`, files are cited by their own names, and not by aliases.
    """
    if stage is not None or stage_summary is not None:
        if stage is None or stage_summary is None or conclusions:
            raise VocError("digest.stage_needs_both")
        return _save_stage(caller, stage, stage_summary)

    task = caller.task()
    own_templates = OwnTemplates(caller, templates)
    warnings = _look_for_late_material(caller, task, own_templates)
    had_digest = knows_digest(caller)
    with _counted(task, Aliases() if real_names else None) as contents:
        checked = None
        if conclusions:
            checked = _save_conclusions(task, contents, conclusions)
        saved = _saved_conclusions(task)
        built = build_report(contents, saved)
        rendered = own_templates.render(built)
        own_templates.remember()
        kept = files.publish(task, built, rendered)

        digest = None
        if with_digest and checked is None:
            digest = Digest(task, contents, _stage_summaries(task), last_conclusions(task).findings)
        notices = [*for_analyst(contents, saved), *warnings, *contents.prose.omissions()]
        moved_figures = upgrade_notice(task)
        if moved_figures:
            notices.append(moved_figures)
        if had_digest or digest:
            _note_digest(caller, task, digest)
        return ReportReply(caller, contents).written(notices, kept, own_templates, checked, digest)


def report_if_done(caller: Caller) -> Reply:
    """Give the digest once no unit is left, and else only say how the run stands.

    A model calls it in the step that starts the last workers, which spares it a request.
    """
    task = caller.task()
    if task.upcoming() is None:
        return report(caller, with_digest=True)
    message = paragraphs(task.say("auto.not_done"), auto.progress_line(task))
    return Reply(message, {"finished": False})


def knows_digest(caller: Caller) -> bool:
    """Whether the caller is a model that has had the digest of the work that is saved now."""
    return caller.context is not None and has_digest(caller.task(), caller.context.key)


def _note_digest(caller: Caller, task: ActiveTask, digest: Digest | None) -> None:
    """Note that a model knows the digest, unless it is only being given a stage to sum up."""
    if caller.context is None or (digest and digest.open_stage()):
        return
    note_digest(task, caller.context.key)


def _save_stage(caller: Caller, number: int, summary: str) -> Reply:
    """Save a stage's summary, and answer with the next stage or with the digest."""
    task = current_task(caller)
    text = " ".join(redact(summary).split())
    tokens = text_tokens(text, UNKNOWN) if text else 0
    if not 0 < tokens <= STAGE_SUMMARY_TOKENS:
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
        digest = Digest(task, contents, saved, last_conclusions(task).findings)
        _note_digest(caller, task, digest)
        return ReportReply(caller, contents).next_stage(digest)


@contextmanager
def _counted(task: ActiveTask, aliases: Aliases | None = None) -> Iterator[Contents]:
    """Count the task for a report or a digest. Within the block, no rescan changes a count."""
    # A report keeps nearly all that it makes, and looking for garbage takes a tenth of its time.
    gc.disable()
    try:
        with counting(task) as store:
            totals = Totals(FigureCounter(task, store), corpus.load(task, store), Themes(task))
            yield Contents(task, totals, aliases)
    finally:
        gc.enable()


def _look_for_late_material(caller: Caller, task: ActiveTask, templates: OwnTemplates) -> list[str]:
    """Scan the folder again. If it has gone, what was read from it still serves, with a warning."""
    warnings = []
    migrations.before_reading(task)
    templates.leave_out_of_material()
    try:
        refresh(caller)
    except VocError as error:
        if not task.material.setting("survey"):
            raise
        warnings.append(task.say("report.notice_not_checked", cause=error.message(task.language)))
    migrations.after_reading(task)
    return warnings


def _save_conclusions(
    task: ActiveTask, contents: Contents, given: Conclusions
) -> CheckedConclusions:
    """Check conclusions, and save what passes. Where nothing does, nothing changes."""
    given = with_kept(given, last_conclusions(task))
    checked = ConclusionCheck(task, contents.totals, contents.prose).check(given)
    if given.keep is not None:
        places = range(len(given.findings) - len(given.keep), len(given.findings))
        checked.kept = len(set(places) - checked.refused)
    if not checked.has_passed_any:
        raise VocError("digest.unverified_conclusions", failures=listed(checked.failures))
    with task:
        saved = amended(_saved_conclusions(task), given, checked, task.say)
        task.store.set_listing("conclusions", saved.model_dump_json(exclude_none=True))
        task.row.is_concluded = bool(saved.answer)
        task.row.progress += 1
        task.changed("conclusions")
    close_wave(task, contents.totals.store)
    return checked


def _saved_conclusions(task: ActiveTask) -> SavedConclusions | None:
    stored = json.loads(task.store.listing("conclusions", "null"))
    if not stored:
        return None
    return SavedConclusions.model_validate(stored)


def _stage_summaries(task: ActiveTask) -> dict[str, str]:
    return dict(json.loads(task.store.listing("stages", "{}")))
