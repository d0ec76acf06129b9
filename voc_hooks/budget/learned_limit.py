"""The limit in tokens that is learned for a gateway and model."""

from __future__ import annotations

import time

from voc_hooks.budget.limits import is_due_for_trial
from voc_hooks.store.meters import Lesson, audience_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.api_errors import ApiError
    from voc_hooks.budget.meter import Meter

FAR_BELOW = 0.8

_LEAST_GUESS = (
    24_000  # Nothing works in less, so an error at such a size says nothing about the window.
)
_WORKABLE_GUESS = 48_000  # A guess errs low, but not so low that a fresh session has no room.


def learn_tokens(meter: Meter, error: ApiError) -> None:
    from voc_hooks.budget.overflow import stated_limit

    if limit := stated_limit(error.text):
        _keep_stated(meter, limit)
    else:
        guess_tokens(meter, "guessed")


def guess_tokens(meter: Meter, source: str) -> None:
    """The limit lies between the last request that went through and the one that did not. Err low."""
    gauge, use = meter.gauge, meter.use()
    known = meter.lesson()
    if known and known.source == "stated" and use.tokens > FAR_BELOW * known.tokens:
        _keep_stated(meter, known.tokens)
        return
    gauge.is_on_trial = False
    if known and known.source == "guessed" and use.tokens >= known.tokens:
        return  # What we know explains it.
    if known and known.source == "hidden" and use.tokens >= FAR_BELOW * known.tokens:
        return
    passed = use.tokens - meter.store.totals(gauge.context, gauge.message_at)[0]
    passed = (
        min(passed, gauge.anchor) if gauge.anchor and not gauge.estimated else int(passed * 0.9)
    )
    guess = max(passed, use.tokens // 2, min(_WORKABLE_GUESS, int(FAR_BELOW * use.tokens)))
    if keep_guess(meter, guess, source, refused=use.tokens):
        key = "gateway.hidden_overflows" if source == "hidden" else "gateway.limit_guessed"
        meter.store.post_for_gateway(gauge.gateway, key, model=gauge.model or "?", limit=guess)


def keep_guess(meter: Meter, tokens: int, source: str, *, refused: int) -> bool:
    """False where it is too small to be a window."""
    if tokens < _LEAST_GUESS:
        return False
    lesson = _new_lesson(meter, tokens, source)
    lesson.refused = refused
    meter.store.put(lesson)
    return True


def learn_from_success(meter: Meter, lesson: Lesson | None) -> None:
    """A request over the limit has gone through.

    That ends the limit. A guess is only raised, until it reaches the request that was refused.
    """
    gauge = meter.gauge
    learned_at = lesson.at if lesson else 0
    if gauge.anchor_at <= max(learned_at, gauge.switched_at) or not meter.is_anchor_sure():
        return
    if lesson and gauge.anchor < lesson.refused:
        lesson.tokens = gauge.anchor
        meter.store.put(lesson)
        return
    meter.store.put(_new_lesson(meter, gauge.anchor, "passed"))
    for key in ("gateway.limit_guessed", "gateway.hidden_overflows"):
        meter.store.withdraw(audience_of(gauge.gateway), key)


def _keep_stated(meter: Meter, tokens: int) -> None:
    known = meter.lesson()
    lesson = _new_lesson(meter, tokens, "stated")
    was_due = known is not None and known.source == "stated" and is_due_for_trial(known)
    if meter.gauge.is_on_trial or was_due:
        lesson.confirmations += 1
    meter.gauge.is_on_trial = False
    meter.store.put(lesson)


def _new_lesson(meter: Meter, tokens: int, source: str) -> Lesson:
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
