"""PostToolUse: judge and meter what a tool returned."""

from __future__ import annotations

from voc_hooks.budget import cost
from voc_hooks.budget.meter import label_of
from voc_hooks.hooks.event import AGENT_TOOLS, OWN_TOOLS, SHELLS
from voc_hooks.hooks.watching import act_on_level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.metering import Metering
    from voc_hooks.hooks.event import Event

_LARGEST_RESULT = 20_000  # In a task. Any other session gets whatever fits.
_NOTE_TOKENS = 500  # Replacing less would save nothing.


def succeeded(event: Event) -> None:
    if event.task and event.tool in (*SHELLS, "Grep"):
        from voc_hooks.hooks.leaks import leaked_file

        if source := leaked_file(event, event.task):
            from voc_hooks.hooks.results import withhold

            withhold(event, source)
    if event.task:
        from voc_hooks.hooks.work import note_work

        note_work(event, event.task)
    with event.metering() as metering:
        price = _price(event, metering)
        if price and event.tool != "Read" and event.answer.replacement is None:
            price = _spill_if_too_big(event, metering, price)
        _settle(event, metering, price)
        if event.tool == "Read" and not (
            event.task or event.context.agent or metering.gauge.suggested
        ):
            from voc_hooks.hooks.suggestion import suggest_prepare

            suggest_prepare(event, metering.gauge, event.path(event.arguments.get("file_path")))


def failed(event: Event) -> None:
    if event.task and event.tool in AGENT_TOOLS:
        from voc_hooks.hooks import agents

        agents.failed(event, event.task)
        event.pass_on_notices()
    with event.metering() as metering:
        _settle(event, metering, cost.of_content(event.text("error"), metering.meter.family))


def _price(event: Event, metering: Metering) -> cost.Cost | None:
    response = event.answer.replacement or event.payload.get("tool_response")
    return cost.of_result(event.tool, response, metering.meter.family)


def _spill_if_too_big(event: Event, metering: Metering, price: cost.Cost) -> cost.Cost | None:
    """Returns the price of what the model will get."""
    meter = metering.meter
    if price.tokens < _NOTE_TOKENS or meter.is_reserved(event.call_id):
        return price
    from voc_hooks.session.admission import objection

    in_task, batch = event.member() is not None, meter.batch_tokens(event.call_id)
    short = objection(metering, price, None, in_task=in_task, batch=batch)
    if short or (in_task and price.tokens > _LARGEST_RESULT):
        from voc_hooks.hooks.results import spill

        spill(
            event,
            price.tokens,
            has_room=not short or short.rule == "batch" or short.room > 4 * _NOTE_TOKENS,
        )
        return _price(event, metering)
    return price


def _settle(event: Event, metering: Metering, price: cost.Cost | None) -> None:
    label = label_of(event.tool, event.arguments)
    metering.meter.settle(
        event.call_id, price, event.tool, label, failed=event.name != "PostToolUse"
    )
    event.meters.end_call(event.call_id)
    act_on_level(event, metering)
    has_failed = event.name != "PostToolUse"
    if event.tool.startswith(OWN_TOOLS) or (has_failed and event.task):
        from voc_hooks.hooks.runaway import count_call

        count_call(event, metering.gauge, has_failed=has_failed)
    elif event.tool == "Read":
        metering.gauge.own_calls = ""  # There is something new to save.
    if metering.gauge.level and event.settings.mode == "enforce":
        from voc_hooks.session.admission import is_at_the_edge

        in_task = event.member() is not None
        if is_at_the_edge(metering.meter.use(), metering.budget(), metering.gauge, in_task=in_task):
            event.answer.halt = event.say("levels.halt")
