"""The rule for reading a file: it must be open to this context, and it must fit."""

from __future__ import annotations

import os

from voc_hooks.budget import cost
from voc_hooks.session import admission
from voc_hooks.store.task_rows import IN_PROGRESS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.metering import Metering
    from voc_hooks.fastjson import Json
    from voc_hooks.guard.gate import Verdict
    from voc_hooks.hooks.event import Event


def check_read(event: Event, path: str, arguments: Json, call_id: str) -> None:
    verdict = event.task.gate(event.context.key).judge(path) if event.task else None
    if verdict and verdict.reason:
        from voc_hooks.hooks import refusals

        event.refuse(refusals.closed(event, verdict))
    with event.meters:  # One commit for both.
        if verdict and not verdict.reason:
            admit_raw(event, verdict)
        _admit(event, path, arguments, call_id)


def _admit(event: Event, path: str, arguments: Json, call_id: str) -> None:
    with event.metering() as metering:
        if metering.gauge.failed_calls:
            from voc_hooks.hooks.runaway import check_call

            check_call(event, metering)
        if not event.answer.refusal:
            _admit_by_cost(event, metering, path, arguments, call_id)
        if event.answer.refusal:
            from voc_hooks.hooks import refusals

            refusals.count_refusal(event, metering, call_id)


def admit_raw(event: Event, verdict: Verdict) -> None:
    """For an open raw file. Reading a unit that no live context holds adopts it, and so joins the task."""
    task, member = event.task, event.member()
    assert task is not None
    if verdict.unit and verdict.unit.status == IN_PROGRESS and not (member and member.unit_id):
        from voc_hooks.session import claims

        claims.adopt(task, event.context, verdict.unit.id)
        member = event.member()
    if member is None:
        return
    with event.metering() as metering:
        if bar := admission.bar_on_material(metering, member, task.row):
            from voc_hooks.hooks import refusals

            refusals.refuse_material(event, metering, bar, task.raw_path(verdict.path))


def _admit_by_cost(
    event: Event, metering: Metering, path: str, arguments: Json, call_id: str
) -> None:
    meter, in_task = metering.meter, event.member() is not None
    price = cost.of_read(path, arguments, meter.family, capped=not metering.gauge.gateway)
    is_mention_in_task = in_task and event.tool != "Read"  # The user may attach a file at will.
    signature = None if is_mention_in_task else _signature(path, arguments)
    if short := admission.objection(
        metering, price, signature, in_task=in_task, batch=meter.batch_tokens(call_id)
    ):
        from voc_hooks.hooks import refusals

        refusals.refuse_read(event, metering, path, price, short, arguments)
    if not event.answer.refusal:
        meter.reserve(call_id, price, path, signature)


def _signature(path: str, arguments: Json) -> str | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    part = [arguments.get(name) for name in ("offset", "limit", "pages")]
    return f"{os.path.realpath(path)} {status.st_mtime_ns} {status.st_size} {part}"
