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

_LONG = 2_500  # Characters. The aim is 800 to 1,500.
_TITLE = re.compile(r"\A# .*\n*")
_OWN_SECTION = re.compile(rf"^## .*\n(?:(?!## ).*\n)*?{FILLED_IN}$\n*", re.MULTILINE)


def body_of(unit: Unit, text: str) -> str:
    """The writer's own part of a summary."""
    body = _OWN_SECTION.sub("", redact(text.replace("\r\n", "\n").strip())).strip()
    if not any(line.strip() and not re.match(r"#+ ", line + " ") for line in body.splitlines()):
        raise VocError("workflow.empty_summary", unit=unit.id)
    return body


def require_free(task: ActiveTask, context: Context | None, unit: Unit) -> None:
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
    """`body` is what was `given`, once it has been checked. An empty one leaves the summary as it is."""
    with task:
        unit = task.unit(unit_id)
        require_free(task, context, unit)
        files = [f"findings:{unit.id}"]
        if body and unit.kind in ("", SAMPLE, RECODE):
            keep_hand_edit(task, unit, given.replace("\r\n", "\n").strip())
            add_summary(
                task,
                unit,
                _compose(task, unit, _with_earlier(task, unit, body) if unit.focus else body),
            )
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
    present = {section.name for section in sections(body)}
    missing = [] if is_thin else [heading(task, name) for name in JUDGEMENTS if name not in present]
    lines = [task.say("workflow.missing_headings", headings=" · ".join(missing))] if missing else []
    return lines + (
        [task.say("workflow.long_summary", count=len(body))] if len(body) > _LONG else []
    )


def _with_earlier(task: ActiveTask, unit: Unit, body: str) -> str:
    """Whoever read only what was late has summarised only that."""
    earlier = [
        _OWN_SECTION.sub("", summary.text).strip() for summary in task.store.summaries(unit.id)[-1:]
    ]
    return (
        "\n\n".join([*earlier, _TITLE.sub("", body)])
        if earlier and body not in earlier[0]
        else "".join(earlier) or body
    )


def _settle_claim(task: ActiveTask, context: Context | None, unit: Unit, status: str) -> None:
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
    title = task.say("summary.title", unit=unit.id)
    if (own := _TITLE.match(body)) and unit.id in own[0]:
        title, body = own[0].strip(), body[own.end() :]
    present = {section.name for section in sections(body)}
    facts = {
        "read": _what_was_read(task, unit),
        "about": _about(task, unit),
        "closed": _raw_files(task, unit),
    }
    filled = {
        name: f"## {heading(task, name)}\n\n{text}\n{FILLED_IN}"
        for name, text in facts.items()
        if name not in present
    }
    return (
        "\n\n".join(
            filter(
                None, [title, filled.get("read"), filled.get("about"), body, filled.get("closed")]
            )
        )
        + "\n"
    )


def _what_was_read(task: ActiveTask, unit: Unit) -> str:
    coverage = Coverage(task, unit)
    pages = [number for number, read in coverage.pages.items() if read]
    files = [task.raw_path(path) for path, read in coverage.files.items() if read]
    names = [task.say("standing.pages", pages=page_spans(pages)), *files] if pages else files
    return listing(names, room=600) or task.say("summary.no_reads")


def _about(task: ActiveTask, unit: Unit) -> str:
    pack = task.material.pack(unit.id)
    about = json.loads(pack.about) if pack else {}
    facts = [clip(about.get(name) or "", 300) for name in ("title", "line")]
    return " · ".join(filter(None, [task.say("summary.facts", unit=unit.id), *facts]))


def _raw_files(task: ActiveTask, unit: Unit) -> str:
    layout = json.loads(f"{{{unit.layout}}}")
    shared = [part["file"] for name in ("rows", "sections") for part in layout.get(name, [])]
    return listing(list(dict.fromkeys([*layout["files"], *shared])), room=600) or "-"
