"""Notice that a context has crossed a level. Only a crossing imports what acts on it."""

from __future__ import annotations

from voc_hooks.budget.levels import HANDOFF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.levels import Budget, Use
    from voc_hooks.budget.metering import Metering
    from voc_hooks.hooks.event import Event

_SLACK = 0.2  # Of the budget: more than an estimate falls by when the API corrects it.


def act_on_level(event: Event, metering: Metering) -> None:
    """Act on a level that is newly reached, and keep a full session's own handoff fresh."""
    act_on_use(event, metering, metering.budget(), metering.meter.use())


def act_on_use(event: Event, metering: Metering, budget: Budget, use: Use) -> None:
    """Do what `act_on_level` does, for a caller that has the budget and the use at hand."""
    gauge = metering.gauge
    level = budget.level(use)
    # A level may act again once the context is well below it, as after a wrong limit is corrected.
    gauge.level = min(gauge.level, budget.level(use, slack=_SLACK))
    if level > gauge.level:
        from voc_hooks.hooks.levels import cross

        cross(event, metering, level)
    elif level >= HANDOFF and event.tool and not event.context.agent and not event.member():
        # This is a full main session with no task, and it is still calling tools.
        from voc_hooks.hooks.handoffs import write_if_grown

        write_if_grown(event, use.tokens)
