"""Save a unit, and say how to go on."""

from typing import TYPE_CHECKING

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.codebook_steps import add_merge
from voc_hooks.errors import VocError
from voc_hooks.material.packs.extracts import with_pack
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import NEXT, REPORT, Reply, paragraphs
from voc_hooks.operations.saves import CodebookSaving, Saving
from voc_hooks.operations.units import next_unit
from voc_hooks.session import claims
from voc_hooks.steps import AGENT
from voc_hooks.store.task_rows import COMPLETED, DRAFT, IN_PROGRESS, MERGE, SAMPLE
from voc_hooks.task import situation
from voc_hooks.task.active import ActiveTask

if TYPE_CHECKING:
    from voc_hooks.schema.findings import Finding

_SHORTEST_ID = 6


def checkpoint(
    caller: Caller,
    unit_id: str,
    summary: str,
    status: str = COMPLETED,
    findings: "list[Finding] | str | None" = None,
    *,
    labels: str | None = None,
    go_on: bool = False,
) -> Reply:
    """`findings` may be their JSON, and `labels` are lines.

    `go_on` takes the next unit and reads its first page, which spares a worker two requests.
    """
    task = task_with_packs(caller)
    unit = with_pack(task, task.unit(_held_id(caller, task, unit_id)))
    kind = CodebookSaving if unit.kind in (DRAFT, MERGE) else Saving
    saving = kind(caller, task, unit, summary, status, findings, labels)
    if refusal := saving.refusal():
        return refusal
    warnings = saving.save()
    if unit.kind in ("", SAMPLE) and task.row.driver is not None:
        with task:
            if task.upcoming() is None:
                add_merge(task, caller.settings.worker_tokens)
    if (
        go_on and status != IN_PROGRESS and unit.kind != DRAFT
    ):  # The other workers are waiting for a draft.
        return _go_on(caller, warnings)
    (completed, total), upcoming = task.progress(), situation.current_unit(task)
    if upcoming is None:
        way_on = situation.next_step(task, None)
    elif status != IN_PROGRESS and claims.live_holder(task, upcoming.id):
        free = claims.first_free_unit(task)
        way_on = (
            task.say("workflow.up_next", unit=free.id) if free else task.say("workflow.all_taken")
        )
    else:
        way_on = "" if status == IN_PROGRESS else task.say("workflow.up_next", unit=upcoming.id)
    prompt = situation.resume_prompt(task, upcoming)
    data = {
        "unitId": unit.id,
        "status": status,
        "summaryPath": task.summary_path(unit),
        "progress": {"completed": completed, "total": total},
        "nextUnitId": upcoming.id if upcoming else None,
        "resumePrompt": prompt,
        "warnings": warnings,
    }
    saved = task.say(f"workflow.saved_{status}", unit=unit.id, done=completed, total=total)
    if unit.kind in (DRAFT, MERGE):
        saved = task.say("codebook.drafted", count=len(Themes(task).current()))
    if task.reader == AGENT:
        return Reply(paragraphs(saved, *warnings, task.say("auto.after_saving")), data)
    message = paragraphs(saved, *warnings, way_on, task.say("workflow.resume_with", prompt=prompt))
    return Reply(message, data, [NEXT if upcoming else REPORT])


def _held_id(caller: Caller, task: ActiveTask, given: str) -> str:
    """A note's id is a dozen tokens of output, so the start of one will do among the units that a worker holds."""
    member = task.store.member(caller.context.key) if caller.context else None
    held = [member.unit_id, *task.store.queued(member.context)] if member and member.unit_id else []
    meant = [unit_id for unit_id in held if unit_id.startswith(given)]
    return (
        meant[0]
        if len(meant) == 1 and len(given) >= _SHORTEST_ID and not task.store.unit(given)
        else given
    )


def _go_on(caller: Caller, warnings: list[str]) -> Reply:
    task = caller.task()
    if (
        member := task.store.member(caller.context.key) if caller.context else None
    ) and member.unit_id:
        return Reply(
            paragraphs(*warnings, task.say("auto.still_held", unit=member.unit_id)),
            {"nextUnitId": member.unit_id},
        )
    try:
        taken = next_unit(caller, and_read=True)
    except VocError as error:  # The summary is saved, so this is no failure.
        taken = Reply(error.message(caller.language), {"unitId": None})
    return Reply(
        paragraphs(*warnings, taken.message), {"nextUnitId": taken.data["unitId"]}, page=taken.page
    )
