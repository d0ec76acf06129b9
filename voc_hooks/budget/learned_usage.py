"""Act on what was found about a gateway's usage figures, and tell the user of a fault once."""

from __future__ import annotations

import time

from voc_hooks.budget.learned_limit import keep_guess
from voc_hooks.store.gauges import ABSURD, DOUBLED, FLAT, TRUE
from voc_hooks.store.meters import GUESSED, MEASURED, Cap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.meter import Meter


def change_belief(meter: Meter, kind: str, last_step: int) -> None:
    """Take the gateway's figures to be of another kind, and mend what was counted from them."""
    gauge = meter.gauge
    check = gauge.check
    caps = meter.caps()
    if check.usage == DOUBLED and DOUBLED in caps:
        meter.store.forget(caps[DOUBLED])
    check.usage = kind
    if kind == DOUBLED:
        gauge.size.fixed //= 2
        gauge.size.anchor //= 2
    elif kind == ABSURD:  # So was the first figure, from which our own count began.
        measured = meter.fixed_prompt()
        gauge.size.fixed = 0
        check.counted -= max(0, measured - meter.fixed_prompt())
    if kind in (ABSURD, FLAT) and not gauge.size.estimated:
        # The estimate goes on from our own count, and not from the false figures.
        gauge.size.set_anchor(check.counted, gauge.mark.message_at)
    if kind != TRUE:
        note_fault(meter, kind)
    # A gateway that leaves the cached tokens out is flat too, but at the size of one step.
    if kind == FLAT and check.reported > 2 * last_step:
        keep_guess(meter, check.reported, GUESSED, refused=check.counted)


def note_fault(meter: Meter, kind: str) -> None:
    """Keep the fault for other contexts. The user is told if it is new."""
    gauge = meter.gauge
    if kind not in meter.caps():
        meter.store.post_for_gateway(
            gauge.gateway,
            f"gateway.{kind}",
            model=gauge.model or "?",
            reported=gauge.check.reported,
            counted=gauge.check.counted,
        )
    now = time.time()
    fault = Cap(gateway=gauge.gateway, model=gauge.model, kind=kind, source=MEASURED, at=now)
    meter.store.put(fault)
