"""What may explain a refused request, by what it held, where no words do."""

from __future__ import annotations

import os
import time

from voc_hooks import host_settings
from voc_hooks.budget.causes import BYTES, NO_IMAGES, NO_PDFS, OVERFLOW
from voc_hooks.budget.learned_caps import SMALLEST_USUAL_CAP
from voc_hooks.budget.learned_limit import FAR_BELOW
from voc_hooks.budget.limits import ASSUMED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.meter import Meter

RECENT_SECONDS = 3600

_HOST_RESERVE = 33_000
_CLAUDE_COMPACTION_WINDOW = (
    400_000  # Where a Claude model with a million tokens compacts by default.
)
_LARGE = 36_000  # Tokens. Below this, size is no likely reason for an error.
_LARGE_AGENT = 60_000  # Workers stay smaller, and one unit's content must not pass for a limit.
_MOSTLY_TEXT = 80_000
_PICTURE_TOKENS = 2_500
_LONG_PROMPT = 8_000


def has_read(meter: Meter) -> bool:
    """An error that a context gets before that is about something that every request holds, such as `max_tokens`."""
    use = meter.use()
    return use.tokens - min(use.fixed, _LARGE) > _LONG_PROMPT or bool(
        meter.store.entries(meter.gauge.context)
    )


def behind_error(meter: Meter) -> str | None:
    """What the refused request held that none has been seen to get through with."""
    gauge, use = meter.gauge, meter.use()
    attached = [
        entry for entry in meter.store.entries(gauge.context, gauge.message_at) if entry.images
    ]
    passed = meter.store.most_bytes_passed(gauge) if attached else 0
    if (
        attached
        and gauge.gateway
        and all(entry.label.lower().endswith(".pdf") for entry in attached)
    ):
        return NO_PDFS if use.request_bytes <= SMALLEST_USUAL_CAP or use.bytes <= passed else BYTES
    if (
        attached and gauge.gateway and not passed
    ):  # A small request with a picture tells these two apart.
        return BYTES if use.request_bytes > SMALLEST_USUAL_CAP else NO_IMAGES
    is_heavy = use.request_bytes > SMALLEST_USUAL_CAP and use.bytes > passed
    if attached and is_heavy and use.tokens - use.images * _PICTURE_TOKENS < _MOSTLY_TEXT:
        return BYTES
    is_large = use.tokens >= (_LARGE_AGENT if meter.is_agent else _LARGE)
    most_passed = meter.store.most_tokens_passed(gauge, time.time() - RECENT_SECONDS)
    return OVERFLOW if is_large and use.tokens > FAR_BELOW * most_passed else None


def behind_compaction(meter: Meter) -> str | None:
    """An overflow that the host recognises leaves no error, only an automatic compaction long before one was due."""
    use = meter.use()
    as_reported = max(use.tokens, meter.gauge.reported)  # The host believes even a false figure.
    if not meter.gauge.message_id or as_reported >= FAR_BELOW * _compaction_point(meter):
        return None
    return BYTES if use.bytes > SMALLEST_USUAL_CAP and use.tokens < _MOSTLY_TEXT else OVERFLOW


def _compaction_point(meter: Meter) -> float:
    gauge = meter.gauge
    windows = [
        gauge.host_window or ASSUMED,
        _number(os.environ.get("CLAUDE_CODE_AUTO_COMPACT_WINDOW")),
    ]
    if "claude" in gauge.model.lower():
        windows.append(_CLAUDE_COMPACTION_WINDOW)
    windows += [
        _number(settings.get("autoCompactWindow"))
        for settings in host_settings.every_file(gauge.project)
    ]
    percent = _number(os.environ.get("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE")) or 100
    return (min(filter(None, windows)) - _HOST_RESERVE) * min(percent, 100) / 100


def _number(value: object) -> int:
    return int(str(value)) if str(value).isdecimal() else 0
