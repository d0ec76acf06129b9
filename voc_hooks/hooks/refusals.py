"""Put a refusal into words: what was refused, why, and the one next step."""

from __future__ import annotations

from voc_hooks.budget.causes import NO_IMAGES, NO_PDFS
from voc_hooks.budget.cost import of_content
from voc_hooks.budget.levels import HANDOFF, STOP
from voc_hooks.budget.trials import may_ask_again
from voc_hooks.context import WORKER
from voc_hooks.hooks import levels
from voc_hooks.hooks.runaway import count_call
from voc_hooks.session import refusals
from voc_hooks.session.admission import MAX_BATCH, REPEATED, THRASHING, is_at_the_edge
from voc_hooks.wording import clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.cost import Cost
    from voc_hooks.budget.metering import Metering
    from voc_hooks.fastjson import Json
    from voc_hooks.guard.gate import Verdict
    from voc_hooks.hooks.event import Event
    from voc_hooks.session.admission import Shortfall

_LEAST_USEFUL_TOKENS = 1_000
_TOO_HEAVY = 0.8  # Of a request's bytes. A fresh context would not take it either.


def closed(event: Event, verdict: Verdict) -> str:
    assert event.task is not None
    return refusals.closed(event.task, verdict, event.member()).message(event.language)


def refuse_material(event: Event, metering: Metering, bar: str, path: str) -> None:
    if bar == THRASHING:
        event.refuse(
            event.say("levels.thrashing_agent" if event.context.agent else "levels.thrashing_model")
        )
        event.answer.halt = event.answer.refusal and event.say("levels.thrashing")
        return
    event.refuse(event.say("guard.stopped", path=clip(path, 120)) + way_on(event, metering))
    if metering.gauge.level < STOP:
        levels.cross(event, metering, STOP)


def refuse_read(
    event: Event, metering: Metering, path: str, price: Cost, short: Shortfall, arguments: Json
) -> None:
    name, budget = clip(event.project.relative(path), 120), metering.budget()
    if short.rule in (NO_IMAGES, NO_PDFS, REPEATED):
        event.refuse(event.say(f"guard.{short.rule}", path=name))
        return
    in_task = event.member() is not None
    limit = budget.limit.refuses_at(in_task=in_task)
    if not in_task:
        budget = budget.with_certain_caps()
    figures = {
        "tokens": price.tokens,
        "room": short.room,
        "limit": limit,
        "most": budget.bytes / 1e6,
    }
    if short.rule == "bytes" and price.kind == "image" and price.bytes > _TOO_HEAVY * budget.bytes:
        event.refuse(event.say("guard.too_heavy", path=name, **figures))
        return
    why = event.say(f"guard.over_{short.rule}", path=name, **figures)
    if short.rule == "batch":
        is_small = price.tokens < MAX_BATCH / 2
        event.refuse(
            why
            + (
                event.say("guard.ask_later")
                if is_small
                else _part(event, price, MAX_BATCH // 5, arguments)
            )
        )
        return
    if short.rule == "limit" and not in_task:
        why += _way_past_the_limit(event, metering)
    part = _part(event, price, short.room, arguments)
    event.refuse(why + (part or way_on(event, metering)))
    if not part and event.answer.refusal and metering.gauge.level < HANDOFF:
        levels.cross(event, metering, HANDOFF)  # Nothing more will be read, so no other hook would.


def count_refusal(event: Event, metering: Metering, call_id: str) -> None:
    """A refusal costs tokens too, and a model that ignores it must not overflow on refusals alone."""
    meter = metering.meter
    if event.name == "PreToolUse":
        meter.settle(call_id, of_content(event.answer.refusal, meter.family), "Refused")
        count_call(event, metering.gauge, has_failed=True)
    in_task = event.member() is not None
    if is_at_the_edge(meter.use(), metering.budget(), metering.gauge, in_task=in_task):
        event.answer.halt = event.say("levels.halt")


def way_on(event: Event, metering: Metering) -> str:
    budget, use = metering.budget(), metering.meter.use()
    return refusals.way_on(event.language, event.reader, event.context, event.member(), budget, use)


def _way_past_the_limit(event: Event, metering: Metering) -> str:
    limit = metering.budget().limit
    if may_ask_again(metering.meter, limit):
        return event.say("guard.limit_may_be_tried")
    if limit.source == "learned" and not limit.is_guess:
        return event.say("guard.limit_may_be_dropped")
    return ""


def _part(event: Event, price: Cost, room: int, arguments: Json) -> str:
    """How much of the file would fit, where that is worth reading."""
    parts = int(price.parts * 0.9 * room / max(price.tokens, 1))
    if parts < 1 or room < _LEAST_USEFUL_TOKENS:
        key = (
            "guard.long_lines_no_shell"
            if event.text("agent_type") == WORKER
            else "guard.long_lines"
        )
        return event.say(key, count=room // 2) if price.kind == "text" and room > 10_000 else ""
    if price.kind == "pdf":
        first = str(arguments.get("pages") or "1").partition("-")[0].strip()
        start = int(first) if first.isdecimal() else 1
        return event.say("guard.pages_fit", first=start, last=start + min(parts, 20) - 1)
    return event.say("guard.lines_fit", offset=arguments.get("offset") or 1, limit=parts)
