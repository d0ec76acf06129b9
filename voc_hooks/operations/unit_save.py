"""One save of a unit: what refuses it, what it stores, and what it warns of."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from voc_hooks.analysis import summaries
from voc_hooks.analysis.bill import summary_length
from voc_hooks.analysis.coding import changes, codebook_steps
from voc_hooks.analysis.coding.extract_labels import save_extract
from voc_hooks.analysis.coding.noise import doubtful
from voc_hooks.analysis.coding.submission import Submission
from voc_hooks.analysis.coding.unit_labels import (
    CodingOutcome,
    coding_of,
    current_findings,
    refs_of,
    save_findings,
)
from voc_hooks.analysis.counting import bring_labels
from voc_hooks.analysis.evidence.checks import Check, FailedCheck
from voc_hooks.analysis.facets.orders import example_line
from voc_hooks.analysis.facets.submission import AnswerSubmission
from voc_hooks.budget.causes import NO_IMAGES
from voc_hooks.errors import VocError
from voc_hooks.material.packs.extracts import extract_of
from voc_hooks.material.packs.focus import page_of, set_focus
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.pictures import forget_unseen
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.redaction import redact
from voc_hooks.schema.findings import Finding
from voc_hooks.session import drafts
from voc_hooks.spans import numbers_in, spans
from voc_hooks.store.task_rows import COMPLETED, DRAFT, FINISHED, IN_PROGRESS, SAMPLE, SKIPPED, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.coverage import Coverage
from voc_hooks.task.exports.findings import findings_path
from voc_hooks.wording import clip, listing

_MAX_FAILURES = 15
_THIN_TOKENS = 1_500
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
        self._unread = self._find_unread()

    def refusal(self) -> Reply | None:
        """Why it is sent back, if it is. Unread pages and too much noise do so only once."""
        if self._check.failures:
            return self._refuse_failures(self._check.failures)
        doubt = None
        if self._may_send_back_noise():
            doubt = self._doubt_about_noise()
        if doubt and not self._mark_first_time("is_doubted"):
            doubt = None
        if self._lacks_reading() and self._mark_first_time("sent_back"):
            reply = self._refuse("unread_material", {}, names=self._unread_names())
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
            is_first_reading = unit.kind in ("", SAMPLE)
            if is_first_reading and task.row.driver is not None and task.upcoming() is None:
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

    def _find_unread(self) -> dict[str, Any]:
        """The pages, images and files of the unit that no context has read."""
        caller = self._caller
        is_watched = caller.metering() is not None or bool(self._task.store.reads(self._unit.id))
        forget_unseen(caller, self._task, self._unit)
        if not is_watched:  # What a person reads at a terminal is not recorded.
            return {"unrecorded": True}
        unread: dict[str, Any] = Coverage(self._task, self._unit).unread()
        if "images" in unread and not caller.takes_images():
            unread["cause"] = NO_IMAGES
        return unread

    def _unread_but_readable(self) -> dict[str, Any]:
        """What is unread, less the pictures that this model cannot see."""
        unread = dict(self._unread)
        if "cause" in unread:
            del unread["images"], unread["cause"]
        return unread

    def _lacks_reading(self) -> bool:
        """Whether a metered context, in enforce mode, completes a unit that it has not all read."""
        if self._status != COMPLETED or self._unit.status == COMPLETED:
            return False
        is_enforced = self._caller.settings.mode == "enforce"
        return (
            is_enforced
            and self._caller.metering() is not None
            and bool(self._unread_but_readable())
        )

    def _unread_names(self) -> str:
        unread = self._unread_but_readable()
        names = [*unread.get("images", []), *unread.get("files", [])]
        if "pages" in unread:
            names.insert(0, self._task.say("standing.pages", pages=unread["pages"]))
        return listing(names, room=1_500)

    def _seen(self) -> set[int]:
        """The refs that were to be read, less those on unread pages and in unread files."""
        task = self._task
        unit = self._unit
        refs = set(numbers_in(unit.focus) if unit.focus else self._check.source.texts)
        for number in numbers_in(self._unread.get("pages", "")):
            page = page_of(task, unit, number)
            if page:
                refs -= page.texts.keys()
        files = set(self._unread.get("files", ()))
        if files:
            records = task.material.records(unit.id)
            refs -= {record.ref for record in records if task.raw_path(record.path) in files}
        return refs

    def _may_send_back_noise(self) -> bool:
        """Whether too much noise may refuse the save. A script's findings are only warned of."""
        return self._caller.context is not None or self._request.lines is not None

    def _doubt_about_noise(self) -> str | None:
        """What to say where most of the texts that say something are called noise."""
        task = self._task
        unit = self._unit
        if not self._is_first_reading or unit.status in FINISHED or not self._submission.rows:
            return None
        seen = self._seen()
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
        task = self._task
        unit = self._unit
        warnings = []
        rows = self._submission.rows or []
        has_fixed_themes = unit.kind and extract_of(unit).into
        if not has_fixed_themes:
            warnings += self._submission.names.store_themes(rows)
        self._submission.names.store_subjects(rows)
        outcome = self._store_extract() if unit.kind else self._store_unit()
        if self._status == COMPLETED and outcome.coded:
            warnings += self._note_uncoded(outcome.coded)
        if outcome.dropped:
            path = findings_path(unit)
            warnings.append(task.say("evidence.labels_replaced", count=outcome.dropped, path=path))
        if outcome.ignored:
            warnings.append(task.say("evidence.not_asked_for", count=outcome.ignored))
        if self._status == COMPLETED and self._body:
            warnings += self._advice(is_coded=bool(outcome.coded))
        return warnings

    def _store_answers(self) -> list[str]:
        """Store the answers to facets, and warn of refs that a completed unit leaves without."""
        if not self._answers.facets or self._status == SKIPPED:
            return []
        seen = self._seen()
        self._answers.store(seen)
        if self._status != COMPLETED:
            return []
        warnings = self._answers.warnings(seen)
        if warnings and self._caller.context:
            self._task.store.note_uncoded(self._caller.context.key)
        return warnings

    def _store_extract(self) -> CodingOutcome:
        findings = self._submission.rows or []
        outcome = save_extract(self._task, self._unit, findings, self._status, self._seen())
        changes.add_saves(self._task, extract_of(self._unit).change, outcome.saves)
        return outcome

    def _store_unit(self) -> CodingOutcome:
        """Store an ordinary unit's labels, end its focus if it is done, and note what is unread."""
        task = self._task
        unit = self._unit
        outcome = save_findings(task, unit, self._submission.rows, self._status, self._seen())
        if outcome.dropped:
            with changes.recorded(task, task.say("changes.saved_again", unit=unit.id)) as change:
                change.saves = outcome.saves
        if unit.focus and self._status != IN_PROGRESS:
            whole = task.unit(unit.id)
            set_focus(task, whole, None)
            task.store.put(whole)
        self._note_gap()
        return outcome

    def _note_gap(self) -> None:
        """Keep what was unread when the unit was completed, for the report to name."""
        unit = self._unit
        if unit.status == COMPLETED and self._status == COMPLETED:
            return  # A correction reads nothing, and leaves no new gap.
        if unit.focus and not self._unread:
            return  # Reading the late part does not close a gap in the rest.
        gap = None
        if self._unread and self._status == COMPLETED:
            gap = json.dumps(self._unread, ensure_ascii=False)
        self._task.labels.set_unread(unit.id, gap)

    def _note_uncoded(self, coded: set[int]) -> list[str]:
        """Warn of the refs that a completed unit leaves uncoded, and note that for the context."""
        task = self._task
        if self._unit.kind and extract_of(self._unit).changes_only:
            return []
        if self._unit.kind:
            uncoded = self._check.source.texts.keys() - coded
        else:
            uncoded = task.material.voiced_refs(self._unit.id) - coded
        if not uncoded:
            return []
        if self._is_first_reading and self._caller.context:
            task.store.note_uncoded(self._caller.context.key)
        key = "evidence.uncoded" if self._is_first_reading else "evidence.not_recoded"
        return [task.say(key, count=len(uncoded), refs=clip(spans(uncoded), 80))]

    def _advice(self, *, is_coded: bool) -> list[str]:
        """Advice on the summary. A brief one has no headings, so that is only about its length."""
        task = self._task
        unit = self._unit
        is_worker = self._caller.context and self._caller.context.agent
        if task.row.driver is None and not is_worker and not unit.kind:
            is_thin = is_coded and unit.tokens < _THIN_TOKENS
            return summaries.advice(task, self._body, is_thin=is_thin)
        most = summary_length(task, unit)
        if len(self._body) > 2 * most:
            return [task.say("workflow.over_length", count=len(self._body), most=most)]
        return []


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
