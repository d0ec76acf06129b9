"""One save of a unit: what refuses it, what it stores, and what it warns of."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import replace
from typing import Any

from voc_hooks.analysis import summaries
from voc_hooks.analysis.bill import summary_length
from voc_hooks.analysis.coding import changes, codebook_steps
from voc_hooks.analysis.coding.extract_labels import save_extract
from voc_hooks.analysis.coding.labels import Outcome, coding_of, save_findings
from voc_hooks.analysis.coding.noise import doubtful
from voc_hooks.analysis.coding.submission import Submission
from voc_hooks.analysis.counting import bring_labels
from voc_hooks.analysis.evidence.checks import Check, Failure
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
from voc_hooks.store.task_rows import COMPLETED, DRAFT, FINISHED, IN_PROGRESS, SAMPLE, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.coverage import Coverage
from voc_hooks.task.exports.findings import findings_path
from voc_hooks.wording import clip, listing

_MAX_FAILURES = 15
_THIN_TOKENS = 1_500
_DOUBTED_EXAMPLES = 3


class Saving:
    def __init__(
        self, caller: Caller, task: ActiveTask, unit: Unit, text: str, status: str,
        findings: list[Finding] | str | None, labels: str | None,
    ) -> None:  # fmt: skip
        self._caller, self._task, self._unit, self._status = caller, task, unit, status
        summaries.require_free(task, caller.context, unit)
        self._check = Check(task, unit.id)
        self._member = task.store.member(caller.context.key) if caller.context else None
        self._given = Submission(task, self._check, self._member)
        self._take(findings, labels)
        self._text = text if text.strip() else drafts.summary_of(task, unit) or ""
        self._body = self._checked_body(has_labels=labels is not None)
        self._may_doubt = (
            caller.context is not None or labels is not None
        )  # A script with findings is only warned.
        is_watched = caller.metering() is not None or bool(task.store.reads(unit.id))
        forget_unseen(caller, task, unit)
        # What a person reads at a terminal is not recorded.
        self._unread: dict[str, Any] = (
            Coverage(task, unit).unread() if is_watched else {"unrecorded": True}
        )
        if "images" in self._unread and not caller.takes_images():
            self._unread["cause"] = NO_IMAGES

    def refusal(self) -> Reply | None:
        if failures := self._check.failures:
            shown = failures[:_MAX_FAILURES]
            data = {"failureCount": len(failures), "failures": list(map(_as_json, shown))}
            lines = "\n".join(f"- {failure.message}" for failure in shown)
            is_malformed = any(failure.kind == "bad_finding" for failure in failures)
            reply = self._refuse("unverified_evidence", data, count=len(failures), failures=lines)
            reply.error_code = "bad_json" if is_malformed else reply.error_code
            return reply
        doubt = self._doubt() if self._may_doubt else None
        doubt = doubt if doubt and self._is_first_time("is_doubted") else None
        if self._lacks_reading() and self._is_first_time("sent_back"):
            unread = self._readable()
            pages = (
                [self._task.say("standing.pages", pages=unread["pages"])]
                if "pages" in unread
                else []
            )
            names = listing(
                [*pages, *unread.get("images", []), *unread.get("files", [])], room=1_500
            )
            reply = self._refuse("unread_material", {}, names=names)
            return replace(reply, message=paragraphs(reply.message, doubt))
        return self._refuse("implausible_noise", {}, doubt=doubt) if doubt else None

    def save(self) -> list[str]:
        """Returns warnings."""
        task, unit, used, doubt = self._task, self._unit, self._caller.used_tokens(), self._doubt()
        with task:
            summaries.save_summary(
                task, self._caller.context, unit.id, self._text, self._body, self._status, used
            )
            warnings = self._store()
            if self._status != IN_PROGRESS:
                codebook_steps.clear_away(task, unit)
        drafts.remove(task, unit)
        with suppress(
            sqlite3.OperationalError
        ):  # It is saved, and the next count would do this too.
            if task.material.is_free():
                bring_labels(task)
        warnings += [task.say("workflow.redacted")] if redact(self._text) != self._text else []
        warnings += [doubt] if doubt and not self._may_doubt else []
        return [*self._check.warnings, *warnings]

    def _take(self, findings: list[Finding] | str | None, labels: str | None) -> None:
        task, unit, given = self._task, self._unit, self._given
        if draft := drafts.findings_of(task, unit):
            given.add_draft(draft, Check(task, unit.id))
        if labels is not None and labels.strip():
            given.add(labels)
        if findings is not None:
            given.add(findings, may_be_lines=False)
        if kept := given.settle():
            self._check.warnings += (
                [] if self._member else [task.say("evidence.drafted_kept", count=kept)]
            )

    def _checked_body(self, *, has_labels: bool) -> str:
        """Empty where none is needed: for an extract, and for labels that add to a unit that has its summary."""
        task, unit = self._task, self._unit
        if not self._text and (unit.kind or (has_labels and task.store.has_summary(unit.id))):
            return ""
        try:
            return self._check.summary(summaries.body_of(unit, self._text))
        except VocError:
            if has_labels:
                drafts.keep(task, unit, "", self._given.as_draft())
            raise

    def _store(self) -> list[str]:
        task, unit, given = self._task, self._unit, self._given
        warnings = [] if unit.kind and extract_of(unit).into else given.store_themes(self._member)
        outcome = self._store_extract() if unit.kind else self._store_unit()
        wanted = (
            self._check.source.texts.keys() if unit.kind else task.material.voiced_refs(unit.id)
        )
        uncoded = wanted - outcome.coded if outcome.coded and self._status == COMPLETED else set()
        if uncoded and self._caller.context and unit.kind in ("", SAMPLE):
            task.store.note_uncoded(self._caller.context.key)
        if uncoded:
            key = "uncoded" if unit.kind in ("", SAMPLE) else "not_recoded"
            warnings.append(
                task.say(f"evidence.{key}", count=len(uncoded), refs=clip(spans(uncoded), 80))
            )
        if outcome.dropped:
            warnings.append(
                task.say(
                    "evidence.labels_replaced", count=outcome.dropped, path=findings_path(unit)
                )
            )
        if outcome.ignored:
            warnings.append(task.say("evidence.not_asked_for", count=outcome.ignored))
        return warnings + (
            self._advice(bool(outcome.coded)) if self._status == COMPLETED and self._body else []
        )

    def _store_extract(self) -> Outcome:
        outcome = save_extract(
            self._task, self._unit, self._given.rows or [], self._status, self._seen()
        )
        changes.add_saves(self._task, extract_of(self._unit).change, outcome.saves)
        return outcome

    def _store_unit(self) -> Outcome:
        task, unit, given, status = self._task, self._unit, self._given, self._status
        outcome = save_findings(
            task, unit, given.rows, status, self._seen(), is_lines=given.is_lines
        )
        if outcome.dropped:
            with changes.recorded(task, task.say("changes.saved_again", unit=unit.id)) as change:
                change.saves = outcome.saves
        if unit.focus and status != IN_PROGRESS:
            set_focus(task, whole := task.unit(unit.id), None)
            task.store.put(whole)
        if (unit.status != COMPLETED or status != COMPLETED) and (self._unread or not unit.focus):
            is_gap = self._unread and status == COMPLETED
            task.labels.set_unread(
                unit.id, json.dumps(self._unread, ensure_ascii=False) if is_gap else None
            )
        return outcome

    def _readable(self) -> dict[str, Any]:
        """What is unread, less the pictures that this model cannot see."""
        unseen = ("images", "cause") if "cause" in self._unread else ()
        return {name: value for name, value in self._unread.items() if name not in unseen}

    def _lacks_reading(self) -> bool:
        is_completing = self._status == COMPLETED and self._unit.status != COMPLETED
        is_enforced = (
            self._caller.settings.mode == "enforce" and self._caller.metering() is not None
        )
        return is_completing and is_enforced and bool(self._readable())

    def _doubt(self) -> str | None:
        task, unit, texts = self._task, self._unit, self._check.source.texts
        if unit.kind not in ("", SAMPLE) or unit.status in FINISHED or not self._given.rows:
            return None
        seen = self._seen()
        earlier = (
            each
            for each in task.labels.findings(unit.id)
            if not each.is_replaced and unit.status == IN_PROGRESS
        )
        noise = self._given.noise(seen - {ref for each in earlier for ref in numbers_in(each.refs)})
        voiced = seen if unit.kind else seen & task.material.voiced_refs(unit.id)
        if not (refs := doubtful(noise, {ref: texts[ref] for ref in voiced & texts.keys()})):
            return None
        examples = " ".join(f"{ref}|{clip(texts[ref], 30)}" for ref in refs[:_DOUBTED_EXAMPLES])
        return task.say(
            "evidence.doubt", count=len(refs), refs=clip(spans(refs), 300), examples=examples
        )

    def _is_first_time(self, column: str) -> bool:
        with self._task as task:
            coding = coding_of(task, self._unit.id)
            is_first_time = not getattr(coding, column)
            setattr(coding, column, True)
            task.store.put(coding)
        return is_first_time

    def _seen(self) -> set[int]:
        unit = self._unit
        refs = set(numbers_in(unit.focus) if unit.focus else self._check.source.texts)
        for number in numbers_in(self._unread.get("pages", "")):
            if page := page_of(self._task, unit, number):
                refs -= page[1].keys()
        files = set(self._unread.get("files", ()))
        records = self._task.material.records(unit.id) if files else []
        return refs - {
            record.ref for record in records if self._task.raw_path(record.path) in files
        }

    def _advice(self, is_coded: bool) -> list[str]:
        task, unit = self._task, self._unit
        if task.row.driver is None and not unit.kind:
            return summaries.advice(
                task, self._body, is_thin=is_coded and unit.tokens < _THIN_TOKENS
            )
        most = summary_length(task, unit)
        return (
            [task.say("workflow.over_length", count=len(self._body), most=most)]
            if len(self._body) > 2 * most
            else []
        )

    def _refuse(self, code: str, data: dict[str, Any], **details: object) -> Reply:
        draft = drafts.keep(self._task, self._unit, self._text, self._given.as_draft())
        message = self._task.say(f"evidence.{code}", unit=self._unit.id, draft=draft, **details)
        return Reply(
            message, {"unitId": self._unit.id, "draftPath": draft, **data}, error_code=code
        )


class CodebookSaving(Saving):
    """A draft or a merge gives themes. Whatever it says of refs or in a summary is of no use, and is not checked."""

    def _take(self, findings: list[Finding] | str | None, labels: str | None) -> None:
        for given in (labels, findings):
            if given is not None:
                self._given.add_themes(given)

    def _checked_body(self, *, has_labels: bool) -> str:
        if not has_labels and "|" in self._text:
            self._given.add_themes(self._text)
        return ""

    def refusal(self) -> Reply | None:
        is_empty = (
            self._unit.kind == DRAFT and not self._given.new_themes and self._status == COMPLETED
        )
        if is_empty and self._is_first_time("sent_back"):
            raise VocError("codebook.no_themes")
        return None

    def _store(self) -> list[str]:
        return codebook_steps.take_themes(self._task, self._unit, self._given)


def _as_json(failure: Failure) -> dict[str, Any]:
    return {"kind": failure.kind, "quote": failure.quote, "nearestRef": failure.nearest_ref}
