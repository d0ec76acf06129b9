"""Save a unit, and say how to go on."""

from typing import TYPE_CHECKING

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.facets.asking import ask_what_is_left
from voc_hooks.errors import VocError
from voc_hooks.material.packs.extracts import with_pack
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import NEXT, REPORT, Reply, paragraphs
from voc_hooks.operations.unit_save import CodebookSave, FacetSave, SaveRequest, UnitSave
from voc_hooks.operations.units import next_unit
from voc_hooks.session import claims
from voc_hooks.steps import AGENT
from voc_hooks.store.task_rows import (
    COMPLETED,
    DRAFT,
    FACET,
    IN_PROGRESS,
    MERGE,
    Member,
    Unit,
)
from voc_hooks.task import situation
from voc_hooks.task.active import ActiveTask

if TYPE_CHECKING:
    from voc_hooks.schema.findings import Finding

_SHORTEST_ID = 6
_SAVES: dict[str, type[UnitSave]] = {DRAFT: CodebookSave, MERGE: CodebookSave, FACET: FacetSave}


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
    """Check and save a unit's summary and labels. `labels` are lines, and `findings` may be JSON.

    `go_on` takes the next unit and reads its first page, which spares a worker two requests.
    """
    task = task_with_packs(caller)
    unit = with_pack(task, task.unit(_whole_id(caller, task, unit_id)))
    request = SaveRequest(summary, status, findings, labels)
    save_class = _SAVES.get(unit.kind, UnitSave)
    save = save_class(caller, task, unit, request)
    refusal = save.refusal()
    if refusal:
        return refusal
    warnings = save.store()
    ask_what_is_left(task)
    # A worker ends after a draft, since the other workers are waiting for it.
    if go_on and status != IN_PROGRESS and unit.kind != DRAFT:
        return _go_on(caller, warnings)
    return _saved_reply(caller, task, unit, status, warnings)


def _saved_reply(
    caller: Caller, task: ActiveTask, unit: Unit, status: str, warnings: list[str]
) -> Reply:
    completed, total = task.progress()
    upcoming = situation.current_unit(task)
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
    if unit.kind in (DRAFT, MERGE):
        saved = task.say("codebook.drafted", count=len(Themes(task).current()))
    else:
        saved = task.say(f"workflow.saved_{status}", unit=unit.id, done=completed, total=total)
    if task.reader == AGENT:
        member = _member(caller, task)
        holds_another = member and member.unit_id and member.unit_id != unit.id
        key = "auto.after_saving" if holds_another else "auto.only_hand_back"
        return Reply(paragraphs(saved, *warnings, task.say(key)), data)
    resume = task.say("workflow.resume_with", prompt=prompt)
    message = paragraphs(saved, *warnings, _way_on(task, upcoming, status), resume)
    return Reply(message, data, [NEXT if upcoming else REPORT])


def _way_on(task: ActiveTask, upcoming: Unit | None, status: str) -> str | None:
    """The sentence that says what comes next. There is none in the middle of a unit."""
    if upcoming is None:
        return situation.next_step(task, None)
    if status == IN_PROGRESS:
        return None
    if claims.live_holder(task, upcoming.id):
        upcoming = claims.first_free_unit(task)
    if upcoming is None:
        return task.say("workflow.all_taken")
    return task.say("workflow.up_next", unit=upcoming.id)


def _whole_id(caller: Caller, task: ActiveTask, given: str) -> str:
    """The unit that is meant. A note's id costs a dozen tokens, so its holder may cut it short."""
    member = _member(caller, task)
    if member is None or not member.unit_id:
        return given
    if len(given) < _SHORTEST_ID or task.store.unit(given):
        return given
    held = [member.unit_id, *task.store.queued(member.context)]
    meant = [unit_id for unit_id in held if unit_id.startswith(given)]
    if len(meant) == 1:
        return meant[0]
    return given


def _go_on(caller: Caller, warnings: list[str]) -> Reply:
    """Answer a save with the next unit and its first page, unless the caller holds another."""
    task = caller.task()
    member = _member(caller, task)
    if member and member.unit_id:
        message = paragraphs(*warnings, task.say("auto.still_held", unit=member.unit_id))
        return Reply(message, {"nextUnitId": member.unit_id})
    try:
        taken = next_unit(caller, and_read=True)
    except VocError as error:  # The summary is saved, so this is no failure.
        taken = Reply(error.message(caller.language), {"unitId": None})
    message = paragraphs(*warnings, taken.message)
    return Reply(message, {"nextUnitId": taken.data["unitId"]}, page=taken.page)


def _member(caller: Caller, task: ActiveTask) -> Member | None:
    if caller.context is None:
        return None
    return task.store.member(caller.context.key)
