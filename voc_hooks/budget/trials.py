"""When a session with no task is let past a stated or published limit.

The provider behind an address can change, and only a larger request can show that. If the request
goes through, the limit is gone. If it is refused, the next trial waits twice as long.
"""

from __future__ import annotations

import time

from voc_hooks.budget.limits import patience
from voc_hooks.store.meters import STATED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.limits import Limit
    from voc_hooks.budget.meter import Meter
    from voc_hooks.store.meters import Lesson

_SESSIONS_BEFORE_TRIAL = 3
_HOUR = 3600
_KEPT_READS = 20


def begin_trial(meter: Meter, limit: Limit, signature: str | None) -> bool:
    """Decide whether to let in what the limit would keep out. If not, note that it was kept out."""
    if not limit.can_be_disproved():
        return False
    trial = meter.gauge.trial
    lesson = meter.lesson()
    held_reads = trial.held_reads.splitlines()
    # A trial begins when a read that was kept out is asked for again, or when the limit has
    # held back enough sessions. A session counts once, at its first read that is kept out.
    if signature in held_reads and may_ask_again(meter, limit):
        trial.is_on_trial = True
    elif lesson and lesson.source == STATED and not held_reads and not meter.is_agent:
        trial.is_on_trial = _has_held_enough(lesson)
        lesson.sessions_held += 1
        meter.store.put(lesson)
    trial.held_reads = "\n".join([*held_reads[-_KEPT_READS:], signature or "a result"])
    return bool(trial.is_on_trial)


def may_ask_again(meter: Meter, limit: Limit) -> bool:
    """Whether a read that was kept out would be let in when it is asked for a second time."""
    if not limit.can_be_disproved() or limit.is_guess:
        return False
    lesson = meter.lesson()
    if lesson is None:
        return True
    return time.time() - lesson.at >= _HOUR * (patience(lesson) - 1)


def _has_held_enough(lesson: Lesson) -> bool:
    return lesson.sessions_held >= _SESSIONS_BEFORE_TRIAL * patience(lesson)
