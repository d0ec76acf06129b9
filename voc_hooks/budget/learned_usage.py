"""Keep what was found wrong with a gateway's usage figures, and tell the user of it once."""

from __future__ import annotations

import time

from voc_hooks.store.meters import Cap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.meter import Meter


def note_fault(meter: Meter, kind: str) -> None:
    """`kind` is one of those in `budget.usage`."""
    gauge = meter.gauge
    model = gauge.model
    if kind not in meter.caps():
        details = {"model": model or "?", "reported": gauge.reported, "counted": gauge.counted}
        meter.store.post_for_gateway(gauge.gateway, f"gateway.{kind}", **details)
    fault = Cap(gateway=gauge.gateway, model=model, kind=kind, source="measured", at=time.time())
    meter.store.put(fault)
