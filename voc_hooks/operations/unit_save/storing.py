"""Store the labels of a save that was not refused, and word the warnings on them."""

from voc_hooks.analysis import summaries
from voc_hooks.analysis.bill import summary_length
from voc_hooks.analysis.coding import changes
from voc_hooks.analysis.coding.extract_labels import save_extract
from voc_hooks.analysis.coding.submission import Submission
from voc_hooks.analysis.coding.unit_labels import CodingOutcome, save_findings
from voc_hooks.analysis.evidence.checks import Check
from voc_hooks.material.packs.extracts import extract_of, is_for_changes
from voc_hooks.material.packs.focus import set_focus
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.unit_save.unread import Unread
from voc_hooks.spans import spans
from voc_hooks.store.task_rows import COMPLETED, IN_PROGRESS, SAMPLE, SavedFinding, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.findings import findings_path
from voc_hooks.wording import clip

_THIN_TOKENS = 1_500


class LabelStoring:
    """Stores the labels of one save. Use it within the task's transaction."""

    def __init__(
        self,
        caller: Caller,
        task: ActiveTask,
        unit: Unit,
        status: str,
        check: Check,
        unread: Unread,
    ) -> None:
        self._caller = caller
        self._task = task
        self._unit = unit
        self._status = status
        self._check = check
        self._unread = unread

    def store(self, submission: Submission, summary: str) -> list[str]:
        """Store the new themes and the labels, and return warnings, also on the summary."""
        task = self._task
        unit = self._unit
        warnings = []
        rows = submission.rows or []
        has_fixed_themes = unit.kind and extract_of(unit).into
        if not has_fixed_themes:
            warnings += submission.names.store_themes(rows)
        submission.names.store_subjects(rows)
        outcome = self._store_extract(rows) if unit.kind else self._store_unit(submission.rows)
        if self._status == COMPLETED and (outcome.coded or is_for_changes(unit)):
            warnings += self._note_uncoded(outcome.coded)
        if outcome.dropped:
            path = findings_path(unit)
            warnings.append(task.say("evidence.labels_replaced", count=outcome.dropped, path=path))
        if outcome.ignored:
            warnings.append(task.say("evidence.not_asked_for", count=outcome.ignored))
        if self._status == COMPLETED and summary:
            warnings += self._advice(summary, is_coded=bool(outcome.coded))
        return warnings

    def _store_extract(self, rows: list[SavedFinding]) -> CodingOutcome:
        seen = self._unread.seen_refs()
        outcome = save_extract(self._task, self._unit, rows, self._status, seen)
        changes.add_saves(self._task, extract_of(self._unit).change, outcome.saves)
        return outcome

    def _store_unit(self, rows: list[SavedFinding] | None) -> CodingOutcome:
        """Store an ordinary unit's labels, end its focus if it is done, and note what is unread."""
        task = self._task
        unit = self._unit
        outcome = save_findings(task, unit, rows, self._status, self._unread.seen_refs())
        if outcome.dropped:
            with changes.recorded(task, task.say("changes.saved_again", unit=unit.id)) as change:
                change.saves = outcome.saves
        if unit.focus and self._status != IN_PROGRESS:
            whole = task.unit(unit.id)
            set_focus(task, whole, None)
            task.store.put(whole)
        self._unread.note_gap(self._status)
        return outcome

    def _note_uncoded(self, coded: set[int]) -> list[str]:
        """Warn of the refs that a completed unit leaves uncoded, and note that for the context."""
        task = self._task
        if is_for_changes(self._unit):
            coded = coded | self._unread.seen_refs()
        if self._unit.kind:
            uncoded = self._check.source.texts.keys() - coded
        else:
            uncoded = task.material.voiced_refs(self._unit.id) - coded
        if not uncoded:
            return []
        is_first_reading = self._unit.kind in ("", SAMPLE)
        if is_first_reading and self._caller.context:
            task.store.note_uncoded(self._caller.context.key)
        key = "evidence.uncoded" if is_first_reading else "evidence.not_recoded"
        return [task.say(key, count=len(uncoded), refs=clip(spans(uncoded), 80))]

    def _advice(self, summary: str, *, is_coded: bool) -> list[str]:
        """Advice on the summary. A brief one has no headings, so that is only about its length."""
        task = self._task
        unit = self._unit
        if task.row.driver is None and not self._caller.is_worker and not unit.kind:
            is_thin = is_coded and unit.tokens < _THIN_TOKENS
            return summaries.advice(task, summary, is_thin=is_thin)
        most = summary_length(task, unit)
        if len(summary) > 2 * most:
            return [task.say("workflow.over_length", count=len(summary), most=most)]
        return []
