"""Put a refusal into words: what was refused, why, and the one next step."""

from __future__ import annotations

from voc_hooks.budget.causes import NO_IMAGES, NO_PDFS
from voc_hooks.budget.cost import of_content
from voc_hooks.budget.levels import HANDOFF, STOP
from voc_hooks.budget.limits import BY_LESSON
from voc_hooks.context import WORKER
from voc_hooks.hooks.runaway import count_failure
from voc_hooks.session import admission, refusals
from voc_hooks.wording import clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.cost import Cost
    from voc_hooks.budget.metering import Metering
    from voc_hooks.fastjson import Json
    from voc_hooks.guard.gate import Verdict
    from voc_hooks.hooks.event import Event
    from voc_hooks.session.admission import Shortfall
    from voc_hooks.task.active import ActiveTask

_LEAST_USEFUL_TOKENS = 1_000
_LONG_LINE_TOKENS = 10_000  # With this much room, only a very long line can fail to fit.
_MOST_PAGES = 20  # In one Read.
_PATH_CHARACTERS = 120
_TOO_HEAVY = 0.8  # Of a request's bytes. A fresh context would not take it either.


def closed(event: Event, task: ActiveTask, verdict: Verdict) -> str:
    """Why a file is closed, and how it can be opened."""
    return refusals.closed(task, verdict, event.member()).message(event.language)


def refuse_material(event: Event, metering: Metering, bar: str, path: str) -> None:
    """Refuse a raw file to a context that may read no more material, whatever its size."""
    if bar == admission.THRASHING:
        key = "levels.thrashing_agent" if event.context.agent else "levels.thrashing_model"
        event.refuse(event.say(key))
        if event.answer.refusal:
            event.answer.halt = event.say("levels.thrashing")
        return
    why = event.say("guard.stopped", path=clip(path, _PATH_CHARACTERS))
    event.refuse(why + _way_on(event, metering))
    _reach_level(event, metering, STOP)


def refuse_read(
    event: Event, metering: Metering, path: str, price: Cost, short: Shortfall, arguments: Json
) -> None:
    """Refuse a Read that does not fit, and say what would."""
    name = clip(event.project.relative(path), _PATH_CHARACTERS)
    if short.rule in (NO_IMAGES, NO_PDFS, admission.REPEATED):
        event.refuse(event.say(f"guard.{short.rule}", path=name))
        return
    in_task = event.member() is not None
    budget = admission.budget_in_force(metering, in_task=in_task)
    figures = {
        "path": name,
        "tokens": price.tokens,
        "room": short.room,
        "limit": budget.limit.refuses_at(in_task=in_task),
        "most": budget.bytes / 1e6,
    }
    is_heavy_image = price.kind == "image" and price.bytes > _TOO_HEAVY * budget.bytes
    if short.rule == admission.BYTES and is_heavy_image:
        event.refuse(event.say("guard.too_heavy", **figures))
        return
    why = event.say(f"guard.over_{short.rule}", **figures)
    if short.rule == admission.BATCH:
        event.refuse(why + _way_into_a_batch(event, price, arguments))
        return
    if short.rule == admission.LIMIT and not in_task:
        why += _way_past_the_limit(event, metering)
    part = _part_that_fits(event, price, short.room, arguments)
    if part:
        event.refuse(why + part)
        return
    event.refuse(why + _way_on(event, metering))
    if event.answer.refusal:
        _reach_level(event, metering, HANDOFF)


def count_refusal(event: Event, metering: Metering, call_id: str) -> None:
    """Meter the refusal itself, so that a model that ignores refusals cannot overflow on them."""
    meter = metering.meter
    if event.name == "PreToolUse":
        meter.settle(call_id, of_content(event.answer.refusal, meter.family), "Refused")
        count_failure(event, metering.gauge)
    if admission.is_at_the_edge(metering, in_task=event.member() is not None):
        event.answer.halt = event.say("levels.halt")


def _reach_level(event: Event, metering: Metering, level: int) -> None:
    """Act on a level now. Nothing more will be read, so no later hook would."""
    if metering.gauge.level < level:
        from voc_hooks.hooks.levels import cross

        cross(event, metering, level)


def _way_on(event: Event, metering: Metering) -> str:
    budget = metering.budget()
    use = metering.meter.use()
    return refusals.way_on(event.language, event.reader, event.context, event.member(), budget, use)


def _way_into_a_batch(event: Event, price: Cost, arguments: Json) -> str:
    """What to do about a read that its batch has no room for: ask later, or ask for a part."""
    if price.tokens < admission.MAX_BATCH / 2:
        return event.say("guard.ask_later")
    return _part_that_fits(event, price, admission.MAX_BATCH // 5, arguments)


def _way_past_the_limit(event: Event, metering: Metering) -> str:
    """How the user or the model can get past a limit that may be wrong, or "" if they cannot."""
    from voc_hooks.budget.trials import may_ask_again

    limit = metering.budget().limit
    if may_ask_again(metering.meter, limit):
        return event.say("guard.limit_may_be_tried")
    if limit.source == BY_LESSON and not limit.is_guess:
        return event.say("guard.limit_may_be_dropped")
    return ""


def _part_that_fits(event: Event, price: Cost, room: int, arguments: Json) -> str:
    """How much of the file would fit into `room` tokens, or nothing if that is too little."""
    # These are lines or pages. A tenth is kept back, since they are not all of one size.
    parts = int(price.parts * 0.9 * room / max(price.tokens, 1))
    if parts < 1 and price.kind == "text" and room > _LONG_LINE_TOKENS:
        has_shell = event.text("agent_type") != WORKER
        key = "guard.long_lines" if has_shell else "guard.long_lines_no_shell"
        return event.say(key, count=room // 2)
    if parts < 1 or room < _LEAST_USEFUL_TOKENS:
        return ""
    if price.kind == "pdf":
        asked_from = str(arguments.get("pages") or "").partition("-")[0].strip()
        first = int(asked_from) if asked_from.isdecimal() else 1
        return event.say("guard.pages_fit", first=first, last=first + min(parts, _MOST_PAGES) - 1)
    return event.say("guard.lines_fit", offset=arguments.get("offset") or 1, limit=parts)
