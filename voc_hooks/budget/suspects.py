"""What may explain a refused request, by what it held, where no words do."""

from __future__ import annotations

import os
import time

from voc_hooks import host_settings
from voc_hooks.budget.causes import BYTES, NO_IMAGES, NO_PDFS, OVERFLOW
from voc_hooks.budget.learned_caps import SMALLEST_USUAL_CAP
from voc_hooks.budget.learned_limit import FAR_BELOW
from voc_hooks.budget.limits import ASSUMED
from voc_hooks.store.precedents import Precedents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.levels import Use
    from voc_hooks.budget.meter import Meter

RECENT_SECONDS = 3600

_HOST_RESERVE = 33_000
_CLAUDE_COMPACTION_WINDOW = 400_000  # The default for a Claude model with a million tokens.
_LARGE = 36_000  # Tokens. Below this, size is no likely reason for an error.
_LARGE_AGENT = 60_000  # Workers stay smaller, and one unit's content must not pass for a limit.
_MOSTLY_TEXT = 80_000
_PICTURE_TOKENS = 2_500
_LONG_PROMPT = 8_000


def has_read(meter: Meter) -> bool:
    """Whether the context holds any work yet.

    An error that comes before that is about what every request holds, such as `max_tokens`.
    """
    use = meter.use()
    if use.tokens - min(use.fixed, _LARGE) > _LONG_PROMPT:
        return True
    return bool(meter.store.entries(meter.gauge.context))


def behind_error(meter: Meter) -> str | None:
    """The likely cause: what the refused request held that none has got through with."""
    use = meter.use()
    return _among_attachments(meter, use) or _among_tokens(meter, use)


def _among_attachments(meter: Meter, use: Use) -> str | None:
    """The cause that the request's new pictures or PDFs suggest, if they suggest one."""
    gauge = meter.gauge
    new_entries = meter.store.entries(gauge.context, since=gauge.mark.message_at)
    attached = [entry for entry in new_entries if entry.images]
    if not attached:
        return None
    most_passed = Precedents(meter.store).most_bytes_passed(gauge)
    is_heavy = use.request_bytes > SMALLEST_USUAL_CAP and use.bytes > most_passed
    if gauge.gateway and all(entry.is_pdf() for entry in attached):
        return BYTES if is_heavy else NO_PDFS
    if gauge.gateway and not most_passed:  # A small request with a picture tells these two apart.
        return BYTES if use.request_bytes > SMALLEST_USUAL_CAP else NO_IMAGES
    text_tokens = use.tokens - use.images * _PICTURE_TOKENS
    if is_heavy and text_tokens < _MOSTLY_TEXT:
        return BYTES
    return None


def _among_tokens(meter: Meter, use: Use) -> str | None:
    """OVERFLOW, if the request was large and not far below the largest that has gone through."""
    large = _LARGE_AGENT if meter.is_agent else _LARGE
    since = time.time() - RECENT_SECONDS
    most_passed = Precedents(meter.store).most_tokens_passed(meter.gauge, since)
    if use.tokens >= large and use.tokens > FAR_BELOW * most_passed:
        return OVERFLOW
    return None


def behind_compaction(meter: Meter) -> str | None:
    """The likely cause of an automatic compaction that comes long before one was due.

    An overflow that the host recognises leaves no error, and only such a compaction.
    """
    gauge = meter.gauge
    if not gauge.mark.message_id:
        return None
    use = meter.use()
    as_reported = max(use.tokens, gauge.check.reported)  # The host believes even a false figure.
    if as_reported >= FAR_BELOW * _compaction_point(meter):
        return None
    if use.bytes > SMALLEST_USUAL_CAP and use.tokens < _MOSTLY_TEXT:
        return BYTES
    return OVERFLOW


def _compaction_point(meter: Meter) -> float:
    """The size at which the host compacts by itself, going by the smallest window it is given."""
    gauge = meter.gauge
    windows = [gauge.host_window or ASSUMED]
    windows.append(_number(os.environ.get("CLAUDE_CODE_AUTO_COMPACT_WINDOW")))
    if "claude" in gauge.model.lower():
        windows.append(_CLAUDE_COMPACTION_WINDOW)
    for settings in host_settings.every_file(gauge.project):
        windows.append(_number(settings.get("autoCompactWindow")))
    smallest = min(window for window in windows if window)
    percent = _number(os.environ.get("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE")) or 100
    return (smallest - _HOST_RESERVE) * min(percent, 100) / 100


def _number(value: object) -> int:
    return int(str(value)) if str(value).isdecimal() else 0
