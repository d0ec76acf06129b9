"""When to believe the cause of a refused request.

An error that names its cause is believed at once. Any other client error is judged by what was new
in the refused request, and believed when it repeats.
"""

from __future__ import annotations

import time

from voc_hooks.budget import suspects
from voc_hooks.budget.api_errors import ApiError
from voc_hooks.budget.causes import BYTES, EMPTY, NO_IMAGES, NO_PDFS, OVERFLOW, UNKNOWN
from voc_hooks.budget.learned_caps import (
    SMALLEST_USUAL_CAP,
    guess_bytes,
    keep_bytes,
    keep_refused_kind,
    learn_bytes,
)
from voc_hooks.budget.learned_limit import guess_tokens, learn_tokens
from voc_hooks.budget.transcript import most_input
from voc_hooks.store.meters import GUESSED, HIDDEN, STATED
from voc_hooks.store.precedents import Precedents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.levels import Budget, Use
    from voc_hooks.budget.meter import Meter


def learn_from_error(meter: Meter, error: ApiError) -> None:
    """Keep what an error says of the gateway. A hook and the transcript may both bring it."""
    gauge = meter.gauge
    if not gauge.failure.refused_at:
        gauge.failure.refused_at = gauge.mark.message_at
    if error.cause == NO_IMAGES:
        keep_refused_kind(meter, NO_IMAGES, STATED)
        return
    if not suspects.has_read(meter):
        gauge.failure.cause = EMPTY
        return
    if error.cause == OVERFLOW:
        # After an absurd figure, it is the host itself that refuses the request.
        if gauge.check.reported <= most_input(gauge.mark.position):
            learn_tokens(meter, error)
        return
    if error.cause == BYTES:
        is_explained = learn_bytes(meter, error)
        if is_explained:
            return
    _weigh_unknown_error(meter)


def learn_from_giving_up(meter: Meter) -> None:
    """Believe the suspect, since the session has ended on an error that explains nothing.

    The host had sent that request several times itself.
    """
    failure = meter.gauge.failure
    if failure.cause != UNKNOWN or not failure.suspect:
        return
    if ApiError(failure.words, failure.error_status).named_cause is None:
        _believe(meter, failure.suspect)


def learn_from_compaction(meter: Meter) -> None:
    """Guess a limit or a cap, if the host compacts long before it was due to."""
    suspect = suspects.behind_compaction(meter)
    if suspect == BYTES:
        guess_bytes(meter)
    elif suspect == OVERFLOW:
        guess_tokens(meter, HIDDEN)


def is_ruled_out(cause: str | None, use: Use, budget: Budget) -> bool:
    """Whether a request that failed for this cause would now be kept from being sent."""
    if cause == NO_IMAGES:
        return use.images > 0 and not budget.takes_images
    if cause == NO_PDFS:
        return use.images > 0 and not budget.takes_pdfs
    if cause == BYTES:
        return use.request_bytes > budget.bytes
    if cause == OVERFLOW:
        return use.tokens > budget.tokens
    return False


def _weigh_unknown_error(meter: Meter) -> None:
    """Find a suspect for an error in unknown words, and believe it if the error has come before."""
    gauge = meter.gauge
    gauge.failure.cause = UNKNOWN
    suspect = suspects.behind_error(meter)
    if suspect is None:
        return
    if gauge.failure.suspect != suspect:
        gauge.failure.suspect = suspect
        gauge.failure.suspect_turn = gauge.turn
    if _has_repeated(meter, suspect):
        _believe(meter, suspect)


def _has_repeated(meter: Meter, suspect: str) -> bool:
    """Whether an error with this likely cause has come before, here or in another context."""
    gauge = meter.gauge
    came_in_an_earlier_turn = gauge.failure.suspect_turn != gauge.turn
    if came_in_an_earlier_turn:
        return True
    has_guessed_a_cap = any(cap.source == GUESSED for cap in meter.caps().values())
    if suspect != OVERFLOW and has_guessed_a_cap:  # That guess has not ended the errors.
        return True
    since = time.time() - suspects.RECENT_SECONDS
    return Precedents(meter.store).shares_suspect(gauge, since)


def _believe(meter: Meter, cause: str) -> None:
    """Take a suspected cause as the real one, and keep the limit or the cap that it implies."""
    meter.gauge.failure.cause = cause
    if cause == OVERFLOW:
        guess_tokens(meter, GUESSED)
    elif cause in (NO_IMAGES, NO_PDFS):
        keep_refused_kind(meter, cause, GUESSED)
    elif Precedents(meter.store).most_bytes_passed(meter.gauge):
        guess_bytes(meter)
    else:
        keep_bytes(meter, SMALLEST_USUAL_CAP, GUESSED)
