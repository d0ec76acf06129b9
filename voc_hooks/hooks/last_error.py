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
    """Save the progress and advise the user, if what the context holds caused the error."""
    failure = metering.gauge.failure
    budget = metering.budget()
    use = metering.meter.use()
    if failure.cause == EMPTY:
        event.answer.for_user.append(event.say("gateway.refused_when_empty", fixed=use.fixed))
        return
    is_due_to_content = failure.cause in (*CURED_BY_CLEARING, FILTER) or failure.suspect
    if not is_due_to_content:
        act_on_level(event, metering)
        return
    language = levels.save_after_error(event, metering.gauge, use.tokens)
    if budget.leaves_no_room(use):
        event.answer.for_user.append(levels.no_room(event, metering))
    elif language:
        advice = say(language, f"gateway.after_{failure.cause}", most=budget.bytes / 1e6)
        event.answer.for_user.append(advice)
