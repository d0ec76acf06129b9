"""What the report's command and tool answer.

A model pays for every token of it, so nothing is said twice.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from voc_hooks import steps
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.held_back import held_back_notice
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.own_templates import OwnTemplates
from voc_hooks.operations.reply import NEXT, Reply, paragraphs
from voc_hooks.redaction import redact
from voc_hooks.report import files
from voc_hooks.report.conclusions.checking import CheckedConclusions
from voc_hooks.report.model import review_lines
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.digest import Digest
from voc_hooks.report.render.digest import digest_text
from voc_hooks.task.project import ALIAS_KEY
from voc_hooks.task.waves import wave_news

_ANSWER_TOKENS = 7_000
_THEMES_BESIDE_A_DIGEST = 10  # It names them all.
_MAX_FAILURES = 15
_MOST_HELD_BACK = 20  # A questionnaire may have hundreds.
_ASKED_FOR = ("report.notice_no_conclusions", "report.notice_old_conclusions", "sources.no_answer")
_OFFERED = "reviewOffered"
_FILES = {
    "reportPath": "md",
    "htmlPath": "html",
    "evidencePath": "xlsx",
    "slidesPath": "pptx",
    "wordPath": "docx",
}


class ReportReply:
    def __init__(self, caller: Caller, contents: Contents) -> None:
        self._contents = contents
        self._task = contents.task
        self._totals = contents.totals
        self._is_model = caller.reader != steps.SHELL
        self._is_person = caller.is_person and not self._is_model  # A model may use the shell too.
        self._shows_data = self._is_model or caller.wants_json

    def written(
        self,
        notices: list[str],
        kept: files.Kept,
        templates: OwnTemplates,
        verdict: CheckedConclusions | None,
        digest: Digest | None,
    ) -> Reply:
        """Answer once the files are written. `verdict` is that of the conclusions just given."""
        say = self._task.say
        # A model that gives conclusions has read the digest, with its notices and themes.
        has_had_digest = self._is_model and verdict is not None
        lines = [self._where_the_files_are(), *templates.news()]
        if verdict and verdict.kept is not None:
            lines.append(say("digest.findings_kept", count=verdict.kept))
        if digest or verdict:
            asked_for = [say(key) for key in _ASKED_FOR]
            notices = [notice for notice in notices if notice not in asked_for]
        if not self._is_person:  # A model hears of a review once, as an offer to pass on.
            unchecked = review_lines.unchecked_notice(self._contents)
            notices = [notice for notice in notices if notice != unchecked]
        if self._task.upcoming() or not has_had_digest:
            lines += notices
            lines += self._suggest_a_split()
        lines += self._withheld()
        # Whoever has coded a new wave was told of it, and a digest compares the waves.
        if self._task.upcoming() or not self._is_model:
            lines += wave_news(self._task)
        if kept.concluded:
            lines.append(self._last_report_kept(kept.concluded))
        if kept.not_ours:
            lines.append(say("digest.kept", files=", ".join(kept.not_ours)))
        if digest:
            lines.append(self._text_of(digest))
        elif not (self._is_person or self._is_model or verdict or self._task.row.is_concluded):
            lines.append(say("digest.ask_for_it"))
        failures = verdict.failures if verdict else []
        if failures:
            lines.append(redact(say("digest.partly_saved", failures=listed(failures))))
        else:
            lines += self._offer_a_review()

        message = paragraphs(*lines)
        themes = []
        if not has_had_digest and not self._is_staged(digest):
            themes = self._themes_beside(message)
        reply = self._reply(message, themes)
        if kept.concluded:
            reply.data["keptPaths"] = kept.concluded
        if failures:
            return replace(reply, error_code="unverified_conclusions")
        if templates.has_refused_one:
            return replace(reply, error_code="bad_template")
        return reply

    def next_stage(self, digest: Digest) -> Reply:
        """Answer a stage's summary with the next stage, or with the digest itself."""
        message = self._text_of(digest)
        if self._is_staged(digest):
            return self._reply(message, themes=[])
        return self._reply(message, self._themes_beside(message))

    def _where_the_files_are(self) -> str:
        if self._shows_data:
            return self._task.say("digest.written_as_data")
        return self._task.say("digest.written", htmlPath=files.path_of(self._task, "html"))

    def _last_report_kept(self, paths: list[str]) -> str:
        if self._is_model:
            return self._task.say("digest.kept_as_data")
        return self._task.say("waves.report_kept", files=", ".join(paths))

    def _suggest_a_split(self) -> list[str]:
        """Suggest splitting a broad theme, unless the codebook is the user's own closed list."""
        trust = self._contents.words.trust
        has_broad = any(trust.is_broad(theme) for theme in self._totals.themes)
        if not has_broad or Themes(self._task).is_closed:
            return []
        return [self._task.say("digest.may_split")]

    def _offer_a_review(self) -> list[str]:
        """Have the model offer a review, with the first finished report that it hands over."""
        task = self._task
        if self._is_person or not task.row.is_concluded or task.upcoming():
            return []
        gain = review_lines.unchecked_notice(self._contents)
        has_drawn_one = json.loads(task.store.listing("workbooks", "{}"))
        if not gain or has_drawn_one or json.loads(task.store.listing(_OFFERED, "false")):
            return []
        with task:
            task.store.set_listing(_OFFERED, "true")
            task.changed()
        return [task.say("shares.offer", gain=gain)]

    def _withheld(self) -> Iterator[str]:
        """Tell the analyst what the files do not show. The client is not told of it."""
        store = self._totals.store
        columns = store.held_back_attributes()
        if columns:
            yield held_back_notice(self._task, store, columns)
        yield from self._contents.prose.waiting_for_columns()
        aliases = self._contents.words.aliases
        if aliases.places:
            example = next(chain(aliases.units.values(), aliases.places.values()))
            yield self._task.say("aliases.key", example=example, path=ALIAS_KEY)

    def _text_of(self, digest: Digest) -> str:
        return digest_text(digest, with_totals=not self._shows_data)

    def _is_staged(self, digest: Digest | None) -> bool:
        """Whether a model is being given one stage to sum up, and needs nothing else."""
        if not self._is_model or digest is None:
            return False
        return digest.open_stage() is not None

    def _reply(self, message: str, themes: list[dict[str, Any]]) -> Reply:
        task = self._task
        is_finished = task.upcoming() is None
        data: dict[str, Any] = {
            **{field: files.path_of(task, suffix) for field, suffix in _FILES.items()},
            "themes": themes,
            "themeCount": len(self._totals.themes),
            "totals": self._totals.grand.by_public_name(),
            "finished": is_finished,
            "concluded": bool(task.row.is_concluded),
        }
        held_back = self._totals.store.held_back_attributes()
        if held_back:
            data["heldBack"] = list(held_back)[:_MOST_HELD_BACK]
        if self._contents.words.aliases.places:
            data["aliasKeyPath"] = ALIAS_KEY
        return Reply(message, data, [] if is_finished else [NEXT])

    def _themes_beside(self, message: str) -> list[dict[str, Any]]:
        """List as many themes as the answer has room for. The workbook holds them all."""
        themes = self._totals.themes
        if self._is_model:
            themes = themes[:_THEMES_BESIDE_A_DIGEST]
        room = _ANSWER_TOKENS - _tokens_as_json(message)
        entries = []
        for theme in themes:
            entry = {"theme": theme.name, **theme.figures()}
            room -= _tokens_as_json(entry) + 1
            if room < 0:
                break
            entries.append(entry)
        return entries


def listed(failures: list[str]) -> str:
    """Give the first failures a line each, and say how many more there are."""
    lines = failures[:_MAX_FAILURES]
    if len(failures) > _MAX_FAILURES:
        lines.append(f"… (+{len(failures) - _MAX_FAILURES})")
    return "".join(f"\n- {line}" for line in lines)


def _tokens_as_json(value: object) -> int:
    return text_tokens(json.dumps(value, ensure_ascii=False), UNKNOWN)
