"""The limit in tokens that is learned for a gateway and model."""

from __future__ import annotations

import time

from voc_hooks.budget.limits import is_due_for_trial
from voc_hooks.store.gauges import TRUE
from voc_hooks.store.meters import GUESSED, HIDDEN, PASSED, STATED, Lesson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.api_errors import ApiError
    from voc_hooks.budget.meter import Meter
    from voc_hooks.store.gauges import Gauge

FAR_BELOW = 0.8

_LEAST_GUESS = 24_000  # Nothing works in less, so an error at such a size is not about the window.
_WORKABLE_GUESS = 48_000  # A guess errs low, but not so low that a fresh session has no room.
_TRUST_IN_ESTIMATE = 0.9
_NOTICE_OF_GUESS = {GUESSED: "gateway.limit_guessed", HIDDEN: "gateway.hidden_overflows"}


def learn_tokens(meter: Meter, error: ApiError) -> None:
    """Keep the limit that an overflow error states, or else guess it."""
    from voc_hooks.budget.overflow import stated_limit

    limit = stated_limit(error.text)
    if limit:
        _keep_stated(meter, limit)
    else:
        guess_tokens(meter, GUESSED)


def guess_tokens(meter: Meter, source: str) -> None:
    """Guess the limit, between the last request that went through and the one that did not."""
    gauge = meter.gauge
    refused = meter.use().tokens
    known = meter.lesson()
    if known and known.source == STATED and refused > FAR_BELOW * known.tokens:
        _keep_stated(meter, known.tokens)
        return
    gauge.trial.is_on_trial = False
    if known and _explains(known, refused):
        return
    workable = min(_WORKABLE_GUESS, int(FAR_BELOW * refused))
    guess = max(_last_passed(meter, refused), refused // 2, workable)
    if keep_guess(meter, guess, source, refused=refused):
        key = _NOTICE_OF_GUESS[source]
        meter.store.post_for_gateway(gauge.gateway, key, model=gauge.model or "?", limit=guess)


def keep_guess(meter: Meter, tokens: int, source: str, *, refused: int) -> bool:
    """Keep a guess, unless it is too small to be a window. Returns whether it was kept."""
    if tokens < _LEAST_GUESS:
        return False
    lesson = _new_lesson(meter, tokens, source)
    lesson.refused = refused
    meter.store.put(lesson)
    return True


def learn_from_success(meter: Meter, lesson: Lesson | None) -> None:
    """End a limit, now that a larger request has gone through.

    A guess is only raised, until it reaches the request that was refused.
    """
    gauge = meter.gauge
    passed = gauge.size.anchor
    learned_at = lesson.at if lesson else 0
    is_later_request = gauge.size.anchor_at > max(learned_at, gauge.switched_at)
    if not is_later_request or not _is_anchor_sure(gauge):
        return
    if lesson and passed < lesson.refused:
        lesson.tokens = passed
        meter.store.put(lesson)
        return
    meter.store.put(_new_lesson(meter, passed, PASSED))
    for key in _NOTICE_OF_GUESS.values():
        meter.store.withdraw_for_gateway(gauge.gateway, key)


def _explains(known: Lesson, refused: int) -> bool:
    """Whether an earlier guess accounts for the refusal of so many tokens."""
    if known.source == GUESSED:
        return refused >= known.tokens
    if known.source == HIDDEN:
        return refused >= FAR_BELOW * known.tokens
    return False


def _last_passed(meter: Meter, refused: int) -> int:
    """The size of the request before the refused one, erring low."""
    gauge = meter.gauge
    new_results = meter.store.totals(gauge.context, since=gauge.mark.message_at)
    passed = refused - new_results.tokens
    if gauge.size.anchor and not gauge.size.estimated:
        return min(passed, gauge.size.anchor)
    return int(passed * _TRUST_IN_ESTIMATE)


def _is_anchor_sure(gauge: Gauge) -> bool:
    """Whether the last request was really as large as we take it to be."""
    is_in_doubt = gauge.check.last_sample not in (None, TRUE, gauge.check.usage)
    return not (gauge.size.estimated or is_in_doubt)


def _keep_stated(meter: Meter, tokens: int) -> None:
    """Keep a limit that an error has stated. After a trial, that counts as a confirmation."""
    trial = meter.gauge.trial
    known = meter.lesson()
    lesson = _new_lesson(meter, tokens, STATED)
    was_due = known is not None and known.source == STATED and is_due_for_trial(known)
    if trial.is_on_trial or was_due:
        lesson.confirmations += 1
    trial.is_on_trial = False
    meter.store.put(lesson)


def _new_lesson(meter: Meter, tokens: int, source: str) -> Lesson:
    """A lesson for this gateway and model, which keeps the confirmations of the last one."""
    gauge = meter.gauge
    known = meter.lesson()
    return Lesson(
        gateway=gauge.gateway,
        model=gauge.model,
        tokens=tokens,
        source=source,
        at=time.time(),
        confirmations=known.confirmations if known else 0,
    )
