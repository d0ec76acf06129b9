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
    """A verdict with no path is about a pack."""
    unit, reason = verdict.unit, str(verdict.reason)
    path = task.raw_path(verdict.path) if verdict.path else task.say("pack.this")
    if member and member.done_this_turn and reason == "no_unit":
        reason = "next_turn"
    elif unit and reason == "finished" and not task.store.has_summary(unit.id):
        reason = "skipped"
    return VocError(
        f"guard.{reason}",
        path=path,
        unit=unit.id if unit else "",
        summary=task.summary_path(unit) if unit else "",
        current=member.unit_id if member else "",
        step=task.step("read" if reason == "shared" else "next"),
        way_in=way_in(task, reason, path if reason == "shared" or unit is None else unit.id),
        views=listing(list(map(task.raw_path, task.store.views_of(verdict.path))), room=3_000)
        if reason == "has_views"
        else "",
    )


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
            return task.say(
                "guard.to_prepare",
                step=task.step("prepare", root=task.row.root, task=task.row.name),
            )
        case _:
            return task.say("guard.to_allow", step=task.step("allow", subject))


def way_on(
    language: str, reader: str, context: Context, member: Member | None, budget: Budget, use: Use
) -> str:
    """What to do in a context that is full."""
    if budget.leaves_no_room(use):
        return say(language, "levels.no_room", **budget.no_room_details(use, language))
    if not (member and member.unit_id):
        return say(language, "guard.hand_back" if context.agent else "guard.clear")
    save = step(language, reader, "checkpoint", unit=member.unit_id, status="in_progress")
    return say(
        language, "guard.save_and_hand_back" if context.agent else "guard.save_and_clear", step=save
    )
