"""What the report's command and tool answer. A model pays for every token of it, so nothing is said twice."""

import json
from dataclasses import replace
from typing import Any

from voc_hooks import steps
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.reply import NEXT, Reply, paragraphs
from voc_hooks.redaction import redact
from voc_hooks.report import files
from voc_hooks.report.basis.totals import Totals
from voc_hooks.report.conclusions.checking import CheckedConclusions
from voc_hooks.report.model.digest import Digest
from voc_hooks.task.active import ActiveTask

_ANSWER_TOKENS = 7_000
_THEMES_BESIDE_A_DIGEST = 10  # It names them all.
_MAX_FAILURES = 15
_ASKED_FOR = ("report.notice_no_conclusions", "report.notice_old_conclusions", "sources.no_answer")
_FILES = {"reportPath": "md", "htmlPath": "html", "evidencePath": "xlsx"}


class ReportReply:
    def __init__(self, caller: Caller, task: ActiveTask, totals: Totals) -> None:
        self._task = task
        self._totals = totals
        self._is_model = caller.reader != steps.SHELL
        self._shows_data = self._is_model or caller.wants_json

    def written(
        self,
        notices: list[str],
        kept: list[str],
        verdict: CheckedConclusions | None,
        digest: Digest | None,
    ) -> Reply:
        task, say = self._task, self._task.say
        has_had_digest = self._is_model and verdict is not None
        if digest or verdict:
            asked_for = [say(key) for key in _ASKED_FOR]
            notices = [notice for notice in notices if notice not in asked_for]
        lines = [
            say("digest.written_as_data")
            if self._shows_data
            else say("digest.written", htmlPath=files.path_of(task, "html")),
            *([] if has_had_digest and not task.upcoming() else notices),
            say("digest.kept", files=", ".join(kept)) if kept else None,
            digest.text(with_totals=not self._shows_data) if digest else None,
        ]
        if verdict and verdict.failures:
            lines.append(redact(say("digest.partly_saved", failures=listed(verdict.failures))))
        reply = self._reply(
            paragraphs(*lines), with_themes=not (has_had_digest or self._is_staged(digest))
        )
        return (
            replace(reply, error_code="unverified_conclusions")
            if verdict and verdict.failures
            else reply
        )

    def next_stage(self, digest: Digest) -> Reply:
        return self._reply(
            digest.text(with_totals=not self._shows_data), with_themes=not self._is_staged(digest)
        )

    def _is_staged(self, digest: Digest | None) -> bool:
        return bool(self._is_model and digest and digest.open_stage())

    def _reply(self, message: str, *, with_themes: bool) -> Reply:
        task = self._task
        data = {
            **{field: files.path_of(task, kind) for field, kind in _FILES.items()},
            "themes": self._themes(message) if with_themes else [],
            "themeCount": len(self._totals.themes),
            "totals": self._totals.figures(),
            "finished": task.upcoming() is None,
            "concluded": bool(task.row.is_concluded),
        }
        return Reply(message, data, [NEXT] if task.upcoming() else [])

    def _themes(self, message: str) -> list[dict[str, Any]]:
        """As many as the answer has room for. The workbook holds them all."""
        room = _ANSWER_TOKENS - text_tokens(json.dumps(message, ensure_ascii=False), UNKNOWN)
        themes = []
        for theme in self._totals.themes[: _THEMES_BESIDE_A_DIGEST if self._is_model else None]:
            entry = {"theme": theme.name, **theme.figures()}
            if (room := room - text_tokens(json.dumps(entry, ensure_ascii=False), UNKNOWN) - 1) < 0:
                break
            themes.append(entry)
        return themes


def listed(failures: list[str]) -> str:
    more = [f"… (+{len(failures) - _MAX_FAILURES})"] if len(failures) > _MAX_FAILURES else []
    return "".join(f"\n- {failure}" for failure in [*failures[:_MAX_FAILURES], *more])
