"""One save of a unit: it is checked, and then either sent back or stored."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from voc_hooks.analysis import summaries
from voc_hooks.analysis.coding import codebook_steps
from voc_hooks.analysis.coding.noise import doubtful
from voc_hooks.analysis.coding.submission import Submission
from voc_hooks.analysis.coding.unit_labels import coding_of, current_findings, refs_of
from voc_hooks.analysis.counting import bring_labels
from voc_hooks.analysis.evidence.checks import Check, FailedCheck
from voc_hooks.analysis.facets.orders import example_line
from voc_hooks.analysis.facets.submission import AnswerSubmission
from voc_hooks.errors import VocError
from voc_hooks.material.packs.extracts import is_for_changes
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.operations.unit_save.storing import LabelStoring
from voc_hooks.operations.unit_save.unread import Unread
from voc_hooks.redaction import redact
from voc_hooks.schema.findings import Finding
from voc_hooks.session import drafts
from voc_hooks.spans import spans
from voc_hooks.store.task_rows import COMPLETED, DRAFT, FINISHED, IN_PROGRESS, SAMPLE, SKIPPED, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip

_MAX_FAILURES = 15
_DOUBTED_EXAMPLES = 3


@dataclass
class SaveRequest:
    summary: str
    status: str
    findings: list[Finding] | str | None
    lines: str | None


class UnitSave:
    """Making it checks the request. Then ask for its `refusal`, and if there is none, `store`."""

    def __init__(self, caller: Caller, task: ActiveTask, unit: Unit, request: SaveRequest) -> None:
        summaries.require_free(task, caller.context, unit)
        self._caller = caller
        self._task = task
        self._unit = unit
        self._request = request
        self._status = request.status
        self._is_first_reading = unit.kind in ("", SAMPLE)
        self._check = Check(task, unit.id)
        self._member = task.store.member(caller.context.key) if caller.context else None
        self._submission = Submission(task, self._check, self._member)
        self._answers = AnswerSubmission(task, unit, self._check)
        self._take_labels()
        self._summary = request.summary
        if not request.summary.strip():
            self._summary = drafts.summary_of(task, unit) or ""
        self._body = self._checked_body()
        self._unread = Unread(caller, task, unit, self._check)

    def refusal(self) -> Reply | None:
        """Why it is sent back, if it is. Unread pages and too much noise do so only once."""
        if self._check.failures:
            return self._refuse_failures(self._check.failures)
        doubt = None
        if self._may_send_back_noise():
            doubt = self._doubt_about_noise()
        if doubt and not self._mark_first_time("is_doubted"):
            doubt = None
        if self._lacks_reading() and is_for_changes(self._unit):
            # Here silence confirms a label, so it is sent back for as long as a page is unread.
            reply = self._refuse("unread_changes", {}, names=self._unread.names())
            return replace(reply, error_code="unread_material")
        if self._lacks_reading() and self._mark_first_time("sent_back"):
            reply = self._refuse("unread_material", {}, names=self._unread.names())
            return replace(reply, message=paragraphs(reply.message, doubt))
        if doubt:
            return self._refuse("implausible_noise", {}, doubt=doubt)
        return None

    def store(self) -> list[str]:
        """Store the summary and the labels in one transaction, and return warnings."""
        task = self._task
        unit = self._unit
        context = self._caller.context
        used = self._caller.used_tokens()
        doubt = self._doubt_about_noise()
        with task:
            summaries.save_summary(
                task, context, unit.id, self._summary, self._body, self._status, used
            )
            warnings = self._store_labels()
            warnings += self._store_answers()
            if self._status != IN_PROGRESS:
                codebook_steps.clear_away(task, unit)
            # After the last unit, the themes that workers proposed may need merging. In a later
            # transaction, another worker could hand back in between and say that nothing is left.
            if self._is_first_reading and task.row.driver is not None and task.upcoming() is None:
                codebook_steps.add_merge(task, self._caller.settings.worker_tokens)
        drafts.remove(task, unit)
        with suppress(sqlite3.OperationalError):  # It is saved, and the next count does this too.
            if task.material.is_free():
                bring_labels(task)
        if redact(self._summary) != self._summary:
            warnings.append(task.say("workflow.redacted"))
        if doubt and not self._may_send_back_noise():
            warnings.append(doubt)
        return [*self._check.warnings, *warnings]

    # Checking

    def _take_labels(self) -> None:
        """Join the request's labels with those that a refused save left in its draft."""
        task = self._task
        request = self._request
        draft = drafts.findings_of(task, self._unit)
        if draft:
            self._submission.add_draft(draft, Check(task, self._unit.id))
        lines = self._answers.take(request.lines)
        if lines and lines.strip():
            self._submission.add_lines(lines)
        if request.findings is not None:
            self._submission.add_findings(request.findings)
        kept = self._submission.join_draft()
        if kept and not self._member:
            self._check.warnings.append(task.say("evidence.drafted_kept", count=kept))

    def _checked_body(self) -> str:
        """The summary's text. An extract needs none, nor do lines for a unit that has one."""
        task = self._task
        unit = self._unit
        has_lines = self._request.lines is not None
        if not self._summary and unit.kind:
            return ""
        if not self._summary and has_lines and task.store.has_summary(unit.id):
            return ""
        try:
            return self._check.summary(summaries.body_of(unit, self._summary))
        except VocError:
            if has_lines:
                drafts.keep(task, unit, "", self._submission.as_draft())
            raise

    def _lacks_reading(self) -> bool:
        """Whether a metered context, in enforce mode, completes a unit that it has not all read."""
        if self._status != COMPLETED or self._unit.status == COMPLETED:
            return False
        is_enforced = self._caller.settings.mode == "enforce"
        return is_enforced and self._caller.metering() is not None and bool(self._unread.readable())

    def _may_send_back_noise(self) -> bool:
        """Whether too much noise may refuse the save. A script's findings are only warned of."""
        return self._caller.context is not None or self._request.lines is not None

    def _doubt_about_noise(self) -> str | None:
        """What to say where most of the texts that say something are called noise."""
        task = self._task
        unit = self._unit
        if not self._is_first_reading or unit.status in FINISHED or not self._submission.rows:
            return None
        seen = self._unread.seen_refs()
        earlier = set()
        if unit.status == IN_PROGRESS:
            earlier = refs_of(current_findings(task, unit.id))
        noise = self._submission.noise(seen - earlier)
        voiced = seen if unit.kind else seen & task.material.voiced_refs(unit.id)
        texts = {ref: text for ref, text in self._check.source.texts.items() if ref in voiced}
        refs = doubtful(noise, texts)
        if not refs:
            return None
        examples = " ".join(f"{ref}|{clip(texts[ref], 30)}" for ref in refs[:_DOUBTED_EXAMPLES])
        listed = clip(spans(refs), 300)
        return task.say("evidence.doubt", count=len(refs), refs=listed, examples=examples)

    def _mark_first_time(self, column: str) -> bool:
        """Set a flag of the unit's coding, and return whether it was not set yet."""
        with self._task as task:
            coding = coding_of(task, self._unit.id)
            was_set = getattr(coding, column)
            setattr(coding, column, True)
            task.store.put(coding)
        return not was_set

    def _refuse_failures(self, failures: list[FailedCheck]) -> Reply:
        shown = failures[:_MAX_FAILURES]
        data = {"failureCount": len(failures), "failures": [_as_json(each) for each in shown]}
        lines = "\n".join(f"- {failure.message}" for failure in shown)
        reply = self._refuse("unverified_evidence", data, count=len(failures), failures=lines)
        if any(failure.kind == "bad_finding" for failure in failures):
            reply.error_code = "bad_json"
        return reply

    def _refuse(self, code: str, data: dict[str, Any], **details: object) -> Reply:
        """Keep all that was right as a draft, and say why the rest is sent back."""
        draft = drafts.keep(self._task, self._unit, self._summary, self._submission.as_draft())
        message = self._task.say(f"evidence.{code}", unit=self._unit.id, draft=draft, **details)
        data = {"unitId": self._unit.id, "draftPath": draft, **data}
        return Reply(message, data, error_code=code)

    # Storing

    def _store_labels(self) -> list[str]:
        """Store the new themes and the labels, and return warnings, also on the summary."""
        storing = LabelStoring(
            self._caller, self._task, self._unit, self._status, self._check, self._unread
        )
        return storing.store(self._submission, self._body)

    def _store_answers(self) -> list[str]:
        """Store the answers to facets, and warn of refs that a completed unit leaves without."""
        if not self._answers.facets or self._status == SKIPPED:
            return []
        seen = self._unread.seen_refs()
        self._answers.store(seen)
        if self._status != COMPLETED:
            return []
        warnings = self._answers.warnings(seen)
        if warnings and self._caller.context:
            self._task.store.note_uncoded(self._caller.context.key)
        return warnings


class CodebookSave(UnitSave):
    """A draft or a merge gives themes. What it says of refs or in a summary is not even checked."""

    def refusal(self) -> Reply | None:
        completes_draft = self._unit.kind == DRAFT and self._status == COMPLETED
        if (
            completes_draft
            and not self._submission.names.new_themes
            and self._mark_first_time("sent_back")
        ):
            raise VocError("codebook.no_themes")
        return None

    def _take_labels(self) -> None:
        for given in (self._request.lines, self._request.findings):
            if given is not None:
                self._submission.add_themes(given)

    def _checked_body(self) -> str:
        if self._request.lines is None and "|" in self._summary:  # The themes are in the summary.
            self._submission.add_themes(self._summary)
        return ""

    def _store_labels(self) -> list[str]:
        return codebook_steps.take_themes(self._task, self._unit, self._submission.names)


class FacetSave(UnitSave):
    """A facet's unit gives only answers. It changes no label."""

    def _take_labels(self) -> None:
        if self._request.findings is not None and not self._request.lines:
            raise VocError("facets.only_lines", example=example_line(self._answers.facets[0]))
        self._answers.take(self._request.lines)

    def _checked_body(self) -> str:
        return ""

    def _store_labels(self) -> list[str]:
        coding = coding_of(self._task, self._unit.id)
        coding.is_final = self._status != IN_PROGRESS
        self._task.store.put(coding)
        return []


def _as_json(failure: FailedCheck) -> dict[str, Any]:
    return {"kind": failure.kind, "quote": failure.quote, "nearestRef": failure.nearest_ref}
