"""The rule for reading a file: it must be open to this context, and it must fit."""

from __future__ import annotations

import os

from voc_hooks.session import admission

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.metering import Metering
    from voc_hooks.fastjson import Json
    from voc_hooks.guard.gate import Verdict
    from voc_hooks.hooks.event import Event
    from voc_hooks.store.task_rows import Member
    from voc_hooks.task.active import ActiveTask


def check_read(event: Event, path: str, arguments: Json, call_id: str) -> None:
    """Refuse a Read, or reserve room for it."""
    task = event.task
    verdict = task.gate(event.context.key).judge(path) if task else None
    if task and verdict and verdict.reason:  # This needs no lock, so it holds if the meter fails.
        from voc_hooks.hooks import refusals

        event.refuse(refusals.closed(event, task, verdict))
    with event.metering() as metering:
        if task and verdict and not verdict.reason:
            member = _member_for(event, task, verdict)
            if member:
                _refuse_if_barred(event, task, metering, member, verdict)
        if metering.gauge.calls.failed_calls:
            from voc_hooks.hooks.runaway import check_call

            check_call(event, metering)
        if not event.answer.refusal:
            _admit_by_cost(event, metering, path, arguments, call_id)
        if event.answer.refusal:
            from voc_hooks.hooks import refusals

            refusals.count_refusal(event, metering, call_id)


def admit_printed(event: Event, task: ActiveTask, verdict: Verdict) -> None:
    """Admit a command that prints an open raw file. Its size is judged by its output."""
    member = _member_for(event, task, verdict)
    if member:
        with event.metering() as metering:
            _refuse_if_barred(event, task, metering, member, verdict)


def _member_for(event: Event, task: ActiveTask, verdict: Verdict) -> Member | None:
    """The reader as a member. Reading a unit that no live context holds adopts it, and so joins."""
    from voc_hooks.store.task_rows import IN_PROGRESS

    member = event.member()
    if member and member.unit_id:
        return member
    if verdict.unit and verdict.unit.status == IN_PROGRESS:
        from voc_hooks.session import claims

        claims.adopt(task, event.context, verdict.unit.id)
        return event.member()
    return member


def _refuse_if_barred(
    event: Event, task: ActiveTask, metering: Metering, member: Member, verdict: Verdict
) -> None:
    """Refuse an open raw file to a member that may read no more material."""
    bar = admission.bar_on_material(metering, member, task.row)
    if bar:
        from voc_hooks.hooks import refusals

        refusals.refuse_material(event, metering, bar, task.raw_path(verdict.path))


def _admit_by_cost(
    event: Event, metering: Metering, path: str, arguments: Json, call_id: str
) -> None:
    """Price the read, and then either refuse it or reserve room for it."""
    from voc_hooks.budget import cost

    meter = metering.meter
    in_task = event.member() is not None
    price = cost.of_read(path, arguments, meter.family, capped=not metering.gauge.gateway)
    is_mention_in_task = in_task and event.tool != "Read"  # The user may attach a file at will.
    signature = None if is_mention_in_task else _signature(path, arguments)
    batch = meter.batch_tokens(call_id)
    shortfall = admission.objection(metering, price, signature, in_task=in_task, batch=batch)
    if shortfall:
        from voc_hooks.hooks import refusals

        refusals.refuse_read(event, metering, path, price, shortfall, arguments)
    if not event.answer.refusal:
        meter.reserve(call_id, price, path, signature)


def _signature(path: str, arguments: Json) -> str | None:
    """A key for the file's version and the part asked for, by which a repeated Read is known."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    part = [arguments.get(name) for name in ("offset", "limit", "pages")]
    return f"{os.path.realpath(path)} {status.st_mtime_ns} {status.st_size} {part}"
