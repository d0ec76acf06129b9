"""Settle what becomes of a subagent's unit, once the subagent has ended."""

from __future__ import annotations

from voc_hooks.budget.causes import EMPTY, OUTAGE
from voc_hooks.context import Context
from voc_hooks.session import auto, claims
from voc_hooks.wording import clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.metering import Metering
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask

_QUOTED_CHARACTERS = 200


def free_units(event: Event, task: ActiveTask, agents: list[Member]) -> None:
    """Settle the end of those of these agents that still hold a unit."""
    for agent in agents:
        if agent.unit_id:
            settle_end(event, task, Context.from_key(agent.context))


def settle_end(event: Event, task: ActiveTask, agent: Context, error: str = "") -> None:
    """Return the agent's unit to the queue, and decide whether the unit is to blame.

    A failure is told both to the agent's own hook and to its parent's, and counts only once.
    """
    with event.metering_of(agent) as metering:
        gauge = metering.gauge
        member = task.store.member(agent.key)
        unit_id = member.unit_id if member else None
        if gauge.has_ended and not unit_id:
            return
        gauge.has_ended = True
        if error and not gauge.failure.cause:
            metering.learn(error)
        cause = gauge.failure.cause
        if cause is None:
            _blame_unit(event, task, agent, gauge.calls.ended_for, words="")
            return
        words = quoted_error(gauge.failure.words)
        if unit_id:
            claims.lose_reads(task, unit_id)
        # An agent that failed before it held a unit was not failed by any material.
        is_outage = cause in (OUTAGE, EMPTY) or not unit_id
        if is_outage or _will_not_happen_again(event, metering):
            _excuse_unit(event, task, agent, words, is_outage=is_outage)
        else:
            _blame_unit(event, task, agent, cause, words)


def quoted_error(words: str) -> str:
    """An error's words, short and fit to be shown. A gateway may echo the key that it was sent."""
    from voc_hooks.redaction import redact

    return clip(redact(words.removeprefix("API Error:")), _QUOTED_CHARACTERS)


def _will_not_happen_again(event: Event, metering: Metering) -> bool:
    """Whether the failure has taught a limit or a cap that the next worker will be held to."""
    from voc_hooks.budget.lessons import is_ruled_out

    if event.settings.mode != "enforce":
        return False
    return is_ruled_out(metering.gauge.failure.cause, metering.meter.use(), metering.budget())


def _excuse_unit(
    event: Event, task: ActiveTask, agent: Context, words: str, *, is_outage: bool
) -> None:
    """Free the agent's unit without blame. If that pauses the run, leave the user a notice."""
    has_paused = auto.worker_excused(task, agent.key, words, is_outage=is_outage)
    if has_paused:
        event.meters.post(event.project.root, "auto.outage", words=words)


def _blame_unit(
    event: Event, task: ActiveTask, agent: Context, cause: str | None, words: str
) -> None:
    """Free the agent's unit, and count the failure. If the unit is skipped, leave a notice."""
    skipped = auto.worker_ended(task, agent.key, cause, words)
    if skipped is None:
        return
    why = task.say(f"gateway.cause_{skipped.cause}")
    if skipped.words:
        why += f": {skipped.words}"
    event.meters.post(event.project.root, "auto.set_aside", unit=skipped.unit_id, why=why)
