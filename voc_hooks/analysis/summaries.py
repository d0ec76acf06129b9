"""Store a unit's summary: the model's judgement, with what code knows filled in around it."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING

from voc_hooks.analysis.headings import FILLED_IN, JUDGEMENTS, heading, sections
from voc_hooks.errors import VocError
from voc_hooks.redaction import redact
from voc_hooks.session import auto, claims
from voc_hooks.session.checkpoints import record_checkpoint
from voc_hooks.session.refusals import way_in
from voc_hooks.store.task_rows import COMPLETED, FINISHED, IN_PROGRESS, RECODE, SAMPLE, Unit
from voc_hooks.task.coverage import Coverage, page_spans
from voc_hooks.task.history import add_summary, keep_hand_edit
from voc_hooks.wording import clip, listing

if TYPE_CHECKING:
    from voc_hooks.context import Context
    from voc_hooks.task.active import ActiveTask

_TOLD_OF_HEADINGS = "told_of_headings"
_LONG = 2_500  # Characters. The aim is 800 to 1,500.
_TITLE = re.compile(r"\A# .*\n*")
_HEADING = re.compile(r"^#+(?: .*)?$", re.MULTILINE)
_OWN_SECTION = re.compile(rf"^## .*\n(?:(?!## ).*\n)*?{FILLED_IN}$\n*", re.MULTILINE)


def body_of(unit: Unit, text: str) -> str:
    """Take the writer's own part out of a summary. One with only headings is refused."""
    body = _OWN_SECTION.sub("", redact(text.replace("\r\n", "\n").strip())).strip()
    if not _HEADING.sub("", body).strip():
        raise VocError("workflow.empty_summary", unit=unit.id)
    return body


def require_free(task: ActiveTask, context: Context | None, unit: Unit) -> None:
    """Refuse a unit that another context is working on."""
    holder = claims.live_holder(task, unit.id)
    if context and holder and holder.context != context.key:
        raise VocError("workflow.unit_held", unit=unit.id, way_in=way_in(task, "held", unit.id))


def save_summary(
    task: ActiveTask,
    context: Context | None,
    unit_id: str,
    given: str,
    body: str,
    status: str,
    used: int | None,
) -> None:
    """Store a unit's summary and its status, and note the checkpoint.

    `body` is what was `given`, once it has been checked. An empty one leaves the summary as it is.
    """
    with task:
        unit = task.unit(unit_id)
        require_free(task, context, unit)
        files = [f"findings:{unit.id}"]
        if body and unit.kind in ("", SAMPLE, RECODE):
            keep_hand_edit(task, unit, given.replace("\r\n", "\n").strip())
            if unit.focus:
                body = _with_earlier(task, unit, body)
            add_summary(task, unit, _compose(task, unit, body))
            files.append(f"summary:{unit.id}")
        task.store.set_status(unit.id, status)
        _settle_claim(task, context, unit, status)
        task.store.mark_reads_saved(unit.id)
        if status != IN_PROGRESS:
            task.store.forget_failures(unit.id)
            task.row.failures_in_a_row = 0
        auto.note_service(task)
        task.row.progress += 1
        task.row.is_concluded = False
        record_checkpoint(task, "unit", unit.id, used, "units", *files)


def advice(task: ActiveTask, body: str, *, is_thin: bool) -> list[str]:
    """List what the writer could do better. Headings are asked for once in a task.

    Thin material needs none. Call it within the task's transaction.
    """
    lines = []
    present = {section.name for section in sections(body)}
    missing = [heading(task, name) for name in JUDGEMENTS if name not in present]
    if missing and not is_thin and not task.store.listing(_TOLD_OF_HEADINGS, ""):
        task.store.set_listing(_TOLD_OF_HEADINGS, "true")
        lines.append(task.say("workflow.missing_headings", headings=" · ".join(missing)))
    if len(body) > _LONG:
        lines.append(task.say("workflow.long_summary", count=len(body)))
    return lines


def _with_earlier(task: ActiveTask, unit: Unit, body: str) -> str:
    """Put the earlier summary first, since whoever read only late records summarised only those."""
    summaries = task.store.summaries(unit.id)
    if not summaries:
        return body
    earlier = _OWN_SECTION.sub("", summaries[-1].text).strip()
    if body in earlier:
        return earlier
    return f"{earlier}\n\n{_TITLE.sub('', body)}"


def _settle_claim(task: ActiveTask, context: Context | None, unit: Unit, status: str) -> None:
    """Count the unit for whoever saved it. They keep it while it is in progress."""
    if context:
        member = claims.join(task, context)
        if status == COMPLETED and unit.status not in FINISHED:
            member.units_done += 1
            member.done_this_turn = context.agent is None and not auto.drives(task, context)
        member.saved_progress |= claims.has_unsaved_reads(task, unit.id)
        task.store.put(member)
        if status == IN_PROGRESS:
            claims.adopt(task, context, unit.id)
    if status != IN_PROGRESS:
        claims.finish(task, unit.id)


def _compose(task: ActiveTask, unit: Unit, body: str) -> str:
    """Put a title and code's own sections around the writer's part."""
    title = task.say("summary.title", unit=unit.id)
    own_title = _TITLE.match(body)
    if own_title and unit.id in own_title[0]:
        title = own_title[0].strip()
        body = body[own_title.end() :]
    present = {section.name for section in sections(body)}
    parts = [title]
    if "read" not in present:
        parts.append(_filled_in(task, "read", _what_was_read(task, unit)))
    if "about" not in present:
        parts.append(_filled_in(task, "about", _about(task, unit)))
    if body:
        parts.append(body)
    if "closed" not in present:
        parts.append(_filled_in(task, "closed", _raw_files(unit)))
    return "\n\n".join(parts) + "\n"


def _filled_in(task: ActiveTask, section: str, text: str) -> str:
    """Make a section of code's own, with the mark that has the next save write it afresh."""
    return f"## {heading(task, section)}\n\n{text}\n{FILLED_IN}"


def _what_was_read(task: ActiveTask, unit: Unit) -> str:
    """List the pages and files of the unit that were read, in whole or in part."""
    coverage = Coverage(task, unit)
    pages = [number for number, read in coverage.pages.items() if read]
    names = [task.raw_path(path) for path, read in coverage.files.items() if read]
    if pages:
        names.insert(0, task.say("standing.pages", pages=page_spans(pages)))
    return listing(names, room=600) or task.say("summary.no_reads")


def _about(task: ActiveTask, unit: Unit) -> str:
    """Say what the unit is, with the title and the line of facts that its pack has."""
    pack = task.material.pack(unit.id)
    about = json.loads(pack.about) if pack else {}
    facts = [clip(about.get(name) or "", 300) for name in ("title", "line")]
    return " · ".join(filter(None, [task.say("summary.facts", unit=unit.id), *facts]))


def _raw_files(unit: Unit) -> str:
    """List the unit's own files, and those that it has some rows or sections of."""
    layout = json.loads(f"{{{unit.layout}}}")
    shared = [part["file"] for name in ("rows", "sections") for part in layout.get(name, [])]
    return listing(list(dict.fromkeys([*layout["files"], *shared])), room=600) or "-"
