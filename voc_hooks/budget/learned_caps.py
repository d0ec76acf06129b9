"""The caps that are learned for a gateway and model: so many bytes, no images, or no PDF."""

from __future__ import annotations

import time

from voc_hooks.budget.causes import BYTES, NO_IMAGES, NO_PDFS
from voc_hooks.store.meters import GUESSED, HIDDEN, STATED, Cap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.api_errors import ApiError
    from voc_hooks.budget.meter import Meter
    from voc_hooks.store.meters import MeterEntry

SMALLEST_USUAL_CAP = 1_000_000  # Bytes: nginx's default.

_LEAST_CAP = 250_000
_JUST_NOW_SECONDS = 60


def learn_bytes(meter: Meter, error: ApiError) -> bool:
    """Keep the cap that an error about bytes states, or else guess it.

    Returns False where bytes cannot be the reason: some gateways answer 413 to too many tokens.
    """
    from voc_hooks.budget.error_wording import stated_bytes

    use = meter.use()
    stated = stated_bytes(error.text)
    if not use.bytes and not stated:
        return False
    _forget_compaction(meter)
    # A figure within 5% of the request's own size is that size, and no cap.
    is_the_requests_own = stated and 0.95 < stated / use.request_bytes < 1.05
    if stated and not is_the_requests_own:
        keep_bytes(meter, stated, STATED)
    else:
        guess_bytes(meter)
    return True


def guess_bytes(meter: Meter) -> None:
    """Guess half of the refused request, or the most that has gone through."""
    from voc_hooks.store.precedents import Precedents

    refused = meter.use().request_bytes
    known = meter.caps().get(BYTES)
    if known and known.size < refused:
        return  # What we know explains it.
    guess = max(refused // 2, _LEAST_CAP)
    passed = Precedents(meter.store).most_bytes_passed(meter.gauge)
    if passed < refused:
        guess = max(guess, passed)
    keep_bytes(meter, guess, GUESSED)


def keep_bytes(meter: Meter, size: int, source: str) -> None:
    """Keep a cap on a request's bytes. The user is told of a new guess."""
    gauge = meter.gauge
    known = meter.caps().get(BYTES)
    is_new = known is None or known.size != size
    if source == GUESSED and is_new:
        details = {"model": gauge.model or "?", "most": size / 1e6}
        meter.store.post_for_gateway(gauge.gateway, "gateway.bytes_guessed", **details)
    _keep(meter, BYTES, source, size)


def keep_refused_kind(meter: Meter, kind: str, source: str) -> None:
    """Keep that the model takes no images, or no PDF."""
    gauge = meter.gauge
    caps = meter.caps()
    if kind not in caps:
        key = f"gateway.{kind}_{source}"
        meter.store.post_for_gateway(gauge.gateway, key, model=gauge.model or "?")
    if BYTES in caps and caps[BYTES].source == GUESSED:
        meter.store.forget(caps[BYTES])  # It was the first explanation of the same errors.
        meter.store.withdraw_for_gateway(gauge.gateway, "gateway.bytes_guessed")
    _keep(meter, kind, source, size=0)


def drop_disproved(meter: Meter, caps: dict[str, Cap]) -> None:
    """Forget each cap that a request of this context has got past, and take it out of `caps`."""
    gauge = meter.gauge
    if gauge.failure.refused_at:  # From then on the host may have left the pictures out.
        return
    entries = meter.store.entries(gauge.context, gauge.switched_at)
    attached = [entry for entry in entries if entry.images and entry.settled]
    for cap in list(caps.values()):
        sent_since = [entry for entry in attached if cap.at < entry.at < gauge.mark.message_at]
        if _is_disproved(cap, sent_since):
            meter.store.forget(cap)
            del caps[cap.kind]


def _is_disproved(cap: Cap, sent: list[MeterEntry]) -> bool:
    """Whether these attachments, which went through, are what the cap says cannot."""
    if cap.kind == NO_PDFS:
        return any(entry.is_pdf() for entry in sent)
    if cap.kind == NO_IMAGES:
        return any(not entry.is_pdf() for entry in sent)
    if cap.kind == BYTES:  # A guess is at least half of the request that was refused.
        return sum(entry.bytes for entry in sent) > 2 * cap.size
    return False


def _forget_compaction(meter: Meter) -> None:
    """Drop a limit that was guessed just now, when the host tried to compact after this 413."""
    gauge = meter.gauge
    known = meter.store.lesson(gauge.gateway, gauge.model)
    if known and known.source == HIDDEN and known.at > time.time() - _JUST_NOW_SECONDS:
        meter.store.forget(known)
        meter.store.withdraw_for_gateway(gauge.gateway, "gateway.hidden_overflows")


def _keep(meter: Meter, kind: str, source: str, size: int) -> None:
    gauge = meter.gauge
    now = time.time()
    cap = Cap(gateway=gauge.gateway, model=gauge.model, kind=kind, size=size, source=source, at=now)
    meter.store.put(cap)
