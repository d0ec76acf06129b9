"""Tell the user, at their next prompt, why the last request was refused and what ends that."""

from __future__ import annotations

from voc_hooks.budget.causes import CURED_BY_CLEARING, EMPTY, FILTER
from voc_hooks.hooks import levels
from voc_hooks.hooks.watching import act_on_level
from voc_hooks.messages import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.metering import Metering
    from voc_hooks.hooks.event import Event


def tell_of_last_error(event: Event, metering: Metering) -> None:
    gauge, budget, use = metering.gauge, metering.budget(), metering.meter.use()
    if gauge.cause == EMPTY:
        event.answer.for_user.append(event.say("gateway.refused_when_empty", fixed=use.fixed))
    elif gauge.cause in (*CURED_BY_CLEARING, FILTER) or gauge.suspect:
        language = levels.save_progress(event, levels.checkpoint_reason(gauge), use.tokens)
        if budget.leaves_no_room(use):
            event.answer.for_user.append(levels.no_room(event, metering))
        elif language:
            event.answer.for_user.append(
                say(language, f"gateway.after_{gauge.cause}", most=budget.bytes / 1e6)
            )
    else:
        act_on_level(event, metering)
