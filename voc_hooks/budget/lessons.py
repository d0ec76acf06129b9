"""When to believe the cause of a refused request.

An error that names its cause is believed at once. Any other client error is judged by what was new in the refused
request, and believed when it repeats.
"""

from __future__ import annotations

import time

from voc_hooks.budget import suspects
from voc_hooks.budget.api_errors import ApiError
from voc_hooks.budget.causes import BYTES, EMPTY, NO_IMAGES, OVERFLOW, UNKNOWN
from voc_hooks.budget.learned_caps import (
    SMALLEST_USUAL_CAP,
    guess_bytes,
    keep_blindness,
    keep_bytes,
    learn_bytes,
)
from voc_hooks.budget.learned_limit import guess_tokens, learn_tokens
from voc_hooks.budget.transcript import most_input

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.meter import Meter


def learn_from_error(meter: Meter, error: ApiError) -> None:
    """It may be given the same error twice, by a hook and by the transcript."""
    gauge = meter.gauge
    gauge.refused_at = gauge.refused_at or gauge.message_at
    if error.cause == NO_IMAGES:
        keep_blindness(meter, NO_IMAGES, "stated")
    elif not suspects.has_read(meter):
        gauge.cause = EMPTY
    elif error.cause == OVERFLOW and gauge.reported > most_input(gauge.position):
        return  # The host believed an absurd figure, and refused the request itself.
    elif error.cause == OVERFLOW:
        learn_tokens(meter, error)
    elif not (error.cause == BYTES and learn_bytes(meter, error)):
        _weigh(meter)


def learn_from_giving_up(meter: Meter) -> None:
    """The session has ended on an error that explains nothing. The host had sent that request several times itself."""
    gauge = meter.gauge
    if (
        gauge.cause == UNKNOWN
        and gauge.suspect
        and ApiError(gauge.words, gauge.error_status).named_cause is None
    ):
        _believe(meter, gauge.suspect)


def learn_from_compaction(meter: Meter) -> None:
    suspect = suspects.behind_compaction(meter)
    if suspect == BYTES:
        guess_bytes(meter)
    elif suspect == OVERFLOW:
        guess_tokens(meter, "hidden")


def _weigh(meter: Meter) -> None:
    gauge, store = meter.gauge, meter.store
    gauge.cause = UNKNOWN
    if (suspect := suspects.behind_error(meter)) is None:
        return
    if gauge.suspect != suspect:
        gauge.suspect, gauge.suspect_turn = suspect, gauge.turn
    is_second_try = suspect != OVERFLOW and any(
        cap.source == "guessed" for cap in meter.caps().values()
    )
    since = time.time() - suspects.RECENT_SECONDS
    if gauge.suspect_turn != gauge.turn or is_second_try or store.shares_suspect(gauge, since):
        _believe(meter, suspect)


def _believe(meter: Meter, cause: str) -> None:
    meter.gauge.cause = cause
    if cause == OVERFLOW:
        guess_tokens(meter, "guessed")
    elif cause != BYTES:
        keep_blindness(meter, cause, "guessed")
    elif meter.store.most_bytes_passed(meter.gauge):
        guess_bytes(meter)
    else:
        keep_bytes(meter, SMALLEST_USUAL_CAP, "guessed")
