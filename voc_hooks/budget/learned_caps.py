"""The caps on attachments that are learned for a gateway and model: so many bytes, no images, or no PDF."""

from __future__ import annotations

import time

from voc_hooks.budget.causes import BYTES, NO_IMAGES, NO_PDFS
from voc_hooks.store.meters import Cap, audience_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.api_errors import ApiError
    from voc_hooks.budget.meter import Meter
    from voc_hooks.store.meters import Entry

SMALLEST_USUAL_CAP = 1_000_000  # Bytes: nginx's default.

_LEAST_CAP = 250_000
_JUST_NOW_SECONDS = 60


def learn_bytes(meter: Meter, error: ApiError) -> bool:
    """False where bytes cannot be the reason: some gateways answer 413 to too many tokens."""
    from voc_hooks.budget.error_wording import stated_bytes

    gauge, use, stated = meter.gauge, meter.use(), stated_bytes(error.text)
    if not use.bytes and not stated:
        return False
    known = meter.store.lesson(gauge.gateway, gauge.model)
    if known and known.source == "hidden" and known.at > time.time() - _JUST_NOW_SECONDS:
        meter.store.forget(known)  # The host tries to compact after a 413.
        meter.store.withdraw(audience_of(gauge.gateway), "gateway.hidden_overflows")
    is_the_requests_own = stated and 0.95 < stated / use.request_bytes < 1.05
    if stated and not is_the_requests_own:
        keep_bytes(meter, stated, "stated")
    else:
        guess_bytes(meter)
    return True


def guess_bytes(meter: Meter) -> None:
    refused, known = meter.use().request_bytes, meter.caps().get(BYTES)
    passed = meter.store.most_bytes_passed(meter.gauge)
    if not (known and known.size < refused):
        keep_bytes(
            meter, max(passed if passed < refused else 0, refused // 2, _LEAST_CAP), "guessed"
        )


def keep_bytes(meter: Meter, size: int, source: str) -> None:
    gauge = meter.gauge
    known = meter.caps().get(BYTES)
    if source == "guessed" and not (known and known.size == size):
        details = {"model": gauge.model or "?", "most": size / 1e6}
        meter.store.post_for_gateway(gauge.gateway, "gateway.bytes_guessed", **details)
    meter.store.put(
        Cap(
            gateway=gauge.gateway,
            model=gauge.model,
            kind=BYTES,
            size=size,
            source=source,
            at=time.time(),
        )
    )


def keep_blindness(meter: Meter, kind: str, source: str) -> None:
    gauge, caps = meter.gauge, meter.caps()
    if kind not in caps:
        key = f"gateway.{kind}_{source}"
        meter.store.post_for_gateway(gauge.gateway, key, model=gauge.model or "?")
    if BYTES in caps and caps[BYTES].source == "guessed":
        meter.store.forget(caps[BYTES])  # It was the first explanation of the same errors.
        meter.store.withdraw(audience_of(gauge.gateway), "gateway.bytes_guessed")
    meter.store.put(
        Cap(gateway=gauge.gateway, model=gauge.model, kind=kind, source=source, at=time.time())
    )


def drop_disproved(meter: Meter, caps: dict[str, Cap]) -> None:
    """Forget each cap that a request of this context has since got past."""
    gauge = meter.gauge
    if gauge.refused_at:  # From then on the host may have left the pictures out.
        return
    entries = meter.store.entries(gauge.context, gauge.switched_at)
    attached = [entry for entry in entries if entry.images and entry.settled]
    sent = [entry for entry in attached if entry.at < gauge.message_at]
    for cap in list(caps.values()):
        if _is_disproved(cap, [entry for entry in sent if entry.at > cap.at]):
            meter.store.forget(caps.pop(cap.kind))


def _is_disproved(cap: Cap, sent: list[Entry]) -> bool:
    pdfs = [entry for entry in sent if entry.label.lower().endswith(".pdf")]
    if cap.kind == NO_PDFS:
        return bool(pdfs)
    if cap.kind == NO_IMAGES:
        return len(sent) > len(pdfs)
    # A guess is at least half of the request that was refused.
    return cap.kind == BYTES and sum(entry.bytes for entry in sent) > 2 * cap.size
