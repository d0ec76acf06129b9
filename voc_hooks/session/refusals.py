"""The wording of the refusals that hooks and commands share."""

from __future__ import annotations

from voc_hooks.errors import VocError
from voc_hooks.messages import say
from voc_hooks.steps import AGENT, step
from voc_hooks.wording import listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.levels import Budget, Use
    from voc_hooks.context import Context
    from voc_hooks.guard.gate import Verdict
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask


def closed(task: ActiveTask, verdict: Verdict, member: Member | None) -> VocError:
    """The refusal of a closed file, or of a pack where the verdict has no path."""
    unit = verdict.unit
    reason = _exact_reason(task, verdict, member)
    path = task.raw_path(verdict.path) if verdict.path else task.say("pack.this")
    details = {"path": path, "unit": "", "summary": "", "views": ""}
    if unit:
        details["unit"] = unit.id
        details["summary"] = task.summary_path(unit)
    if reason == "has_views":
        views = [task.raw_path(view) for view in task.store.views_of(verdict.path)]
        details["views"] = listing(views, room=3_000)
    if reason == "shared":
        details["step"] = task.step("read")
        details["way_in"] = way_in(task, reason, path)
    else:
        details["step"] = task.step("next")
        details["way_in"] = way_in(task, reason, unit.id if unit else path)
    return VocError(f"guard.{reason}", current=member.unit_id if member else "", **details)


def _exact_reason(task: ActiveTask, verdict: Verdict, member: Member | None) -> str:
    """The gate's reason, or a case of it that has a message of its own."""
    if verdict.reason == "no_unit" and member and member.done_this_turn:
        return "next_turn"
    unit = verdict.unit
    if verdict.reason == "finished" and unit and not task.store.has_summary(unit.id):
        return "skipped"
    return str(verdict.reason)


def way_in(task: ActiveTask, reason: str, subject: str) -> str:
    """How a closed unit or file can be opened. That is never an agent's to decide."""
    if task.reader == AGENT:
        return task.say("guard.do_without")
    match reason:
        case "held":
            return task.say("guard.to_take", step=task.step("next", unit=subject, take=True))
        case "skipped" | "finished":
            return task.say("guard.to_reopen", step=task.step("reopen", subject))
        case "unlisted":
            prepare = task.step("prepare", root=task.row.root, task=task.row.name)
            return task.say("guard.to_prepare", step=prepare)
        case _:
            return task.say("guard.to_allow", step=task.step("allow", subject))


def way_on(
    language: str, reader: str, context: Context, member: Member | None, budget: Budget, use: Use
) -> str:
    """What to do in a context that is full."""
    if budget.leaves_no_room(use):
        return say(language, "levels.no_room", **budget.no_room_details(use, language))
    if member is None or not member.unit_id:
        return say(language, "guard.hand_back" if context.agent else "guard.clear")
    save = step(language, reader, "checkpoint", unit=member.unit_id, status="in_progress")
    key = "guard.save_and_hand_back" if context.agent else "guard.save_and_clear"
    return say(language, key, step=save)
