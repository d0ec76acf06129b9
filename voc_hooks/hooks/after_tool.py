"""PostToolUse: judge and meter what a tool returned."""

from __future__ import annotations

from voc_hooks.budget import cost
from voc_hooks.budget.meter import label_of
from voc_hooks.hooks.watching import act_on_level
from voc_hooks.tool_names import AGENT_TOOLS, OWN_TOOLS, SHELLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.metering import Metering
    from voc_hooks.hooks.event import Event
    from voc_hooks.task.active import ActiveTask

_LARGEST_RESULT = 20_000  # In a task. Any other session gets whatever fits.
_NOTE_TOKENS = 500  # Replacing less would save nothing.
_LEAST_ROOM = 4 * _NOTE_TOKENS  # With no more than this, the model is not told to read the file.


def succeeded(event: Event) -> None:
    """Keep closed material and oversized results from the model, and meter what it does get."""
    if event.task:
        from voc_hooks.hooks.work import note_work

        _withhold_closed_material(event, event.task)
        note_work(event, event.task)
    with event.metering() as metering:
        price = _price(event, metering)
        if price and event.tool != "Read" and event.answer.replacement is None:
            price = _spill_if_too_big(event, metering, price)
        _settle(event, metering, price, has_failed=False)
        is_ordinary_session = not event.task and not event.context.agent
        if event.tool == "Read" and is_ordinary_session and not metering.gauge.suggested:
            from voc_hooks.hooks.suggestion import suggest_prepare

            suggest_prepare(event, metering.gauge, event.file_path())


def failed(event: Event) -> None:
    """Meter the error of a failed call. Where the call ran a worker, settle the worker's end."""
    if event.task and event.tool in AGENT_TOOLS:
        from voc_hooks.hooks import agents

        agents.failed(event, event.task)
        event.pass_on_notices()
    with event.metering() as metering:
        price = cost.of_content(event.text("error"), metering.meter.family)
        _settle(event, metering, price, has_failed=True)


def _withhold_closed_material(event: Event, task: ActiveTask) -> None:
    if event.tool not in (*SHELLS, "Grep"):
        return
    from voc_hooks.hooks.leaks import leaked_file

    source = leaked_file(event, task)
    if source:
        from voc_hooks.hooks.results import withhold

        withhold(event, task, source)


def _price(event: Event, metering: Metering) -> cost.Cost | None:
    """The price of what the model will get."""
    response = event.answer.replacement or event.payload.get("tool_response")
    return cost.of_result(event.tool, response, metering.meter.family)


def _spill_if_too_big(event: Event, metering: Metering, price: cost.Cost) -> cost.Cost | None:
    """Send a result that does not fit to a file. Returns the price of what the model will get."""
    meter = metering.meter
    if price.tokens < _NOTE_TOKENS or meter.is_reserved(event.call_id):
        return price
    from voc_hooks.session.admission import BATCH, objection

    in_task = event.member() is not None
    batch = meter.batch_tokens(event.call_id)
    shortfall = objection(metering, price, None, in_task=in_task, batch=batch)
    is_too_large_for_task = in_task and price.tokens > _LARGEST_RESULT
    if not shortfall and not is_too_large_for_task:
        return price
    from voc_hooks.hooks.results import spill

    # A full batch leaves room in the next one.
    is_full = shortfall is not None and shortfall.rule != BATCH and shortfall.room <= _LEAST_ROOM
    spill(event, price.tokens, has_room=not is_full)
    return _price(event, metering)


def _settle(event: Event, metering: Metering, price: cost.Cost | None, *, has_failed: bool) -> None:
    """Put the result on the meter, and act on how full the context is now."""
    label = label_of(event.tool, event.arguments)
    metering.meter.settle(event.call_id, price, event.tool, label, failed=has_failed)
    event.meters.end_call(event.call_id)
    act_on_level(event, metering)
    _count_call(event, metering, has_failed=has_failed)
    if metering.gauge.level and event.settings.mode == "enforce":
        from voc_hooks.session.admission import is_at_the_edge

        if is_at_the_edge(metering, in_task=event.member() is not None):
            event.answer.halt = event.say("levels.halt")


def _count_call(event: Event, metering: Metering, *, has_failed: bool) -> None:
    """Keep the counts by which a runaway is noticed."""
    is_own_tool = event.tool.startswith(OWN_TOOLS)
    if has_failed and (is_own_tool or event.task):
        from voc_hooks.hooks.runaway import count_failure

        count_failure(event, metering.gauge)
    elif is_own_tool:
        from voc_hooks.hooks.runaway import count_success

        count_success(event, metering.gauge)
    elif event.tool == "Read":
        metering.gauge.calls.own_calls = ""  # There is something new to save.
    elif event.tool in AGENT_TOOLS and event.is_driving():
        metering.gauge.calls.own_calls = ""  # After each round, it may ask whether all is done.
