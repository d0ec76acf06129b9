"""Check the usage that the API reports against our own estimate, and give the figure to go by.

Only growth is compared, since the transcript does not hold the fixed prompt. Steps are added up
into samples. One odd sample proves nothing, because the host adds and clears things that we do
not see, so a gateway is taken to misreport only after two of one kind in a row.
"""

from __future__ import annotations

from voc_hooks.budget import transcript
from voc_hooks.store.gauges import ABSURD, DOUBLED, FLAT, TRUE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.meter import Meter
    from voc_hooks.fastjson import Json
    from voc_hooks.store.gauges import Gauge

# Less growth than this is too little to compare our estimate with the API's figure.
SAMPLE_TOKENS = 4_000

_LEAST_STEP = 500  # In a smaller one, the host's own wrapping may be most of the growth.
# These are ratios of the reported growth to the growth that we estimate.
_FLAT_BELOW = 0.2
_DOUBLED_FROM = 1.75
_DOUBLED_FROM_IF_UNKNOWN = 1.5  # For an unknown model, the estimate is of the costliest tokenizer.
_ABSURD_FROM = 2.75


class Growth:
    """What a context gained between two requests."""

    def __init__(self, *, added: int, written: int, is_known: bool) -> None:
        self.added = added  # Results, prompts and attachments, by our estimate.
        self.written = written  # The model's own output, as reported.
        self.is_known = is_known  # Whether the estimate is good enough to judge the API by.


def believed_input(meter: Meter, message: Json, step: Growth) -> int | None:
    """The size of the request that a message answers, or None where it has to be estimated."""
    gauge = meter.gauge
    check = gauge.check
    last_reported = check.reported
    check.reported = _reported_input(gauge, message, step)
    check.counted += step.added + step.written
    if check.reported < meter.least_usage:
        return None
    most = transcript.most_input(gauge.mark.position)
    if check.reported > most:
        from voc_hooks.budget.learned_usage import note_fault

        note_fault(meter, ABSURD)
        return None
    # A fault that this context found may since have expired, or been dropped.
    was_forgotten = check.usage not in (None, TRUE) and check.usage not in meter.caps()
    can_compare = meter.least_usage <= last_reported <= most
    if was_forgotten or not can_compare:
        _start_afresh(meter)
    elif gauge.gateway and step.is_known and step.added >= _LEAST_STEP:
        _add_to_sample(meter, step, check.reported - last_reported)
    # A context grows with every message, so the same figure twice is a constant.
    if check.usage in (ABSURD, FLAT) or check.reported == last_reported:
        return None
    return check.corrected()


def _reported_input(gauge: Gauge, message: Json, step: Growth) -> int:
    """The input that the API reports, with cached tokens counted once.

    Some gateways count them in `input_tokens`, as OpenAI does, and again beside it.
    """
    last_uncached = gauge.check.uncached
    uncached = transcript.uncached_tokens(message)
    cached = transcript.cached_tokens(message)
    gauge.check.uncached = uncached
    if not gauge.gateway or not 0 < cached <= uncached:
        return transcript.input_tokens(message)
    # It is counted twice if the cache is about the whole of the last `input_tokens`, and this
    # `input_tokens` is far more than what the step has added.
    was_all_in_the_last = 0.8 * last_uncached <= cached <= 1.2 * last_uncached
    is_more_than_the_step = uncached > 1.5 * (step.added + step.written) + cached / 2
    if was_all_in_the_last and is_more_than_the_step:
        return uncached
    return transcript.input_tokens(message)


def _start_afresh(meter: Meter) -> None:
    """Begin with what other contexts found, where there is no earlier figure to compare with."""
    check = meter.gauge.check
    check.usage = DOUBLED if DOUBLED in meter.caps() else TRUE
    check.last_sample = None
    check.counted = check.corrected()
    check.begin_sample()


def _add_to_sample(meter: Meter, step: Growth, reported_growth: int) -> None:
    """Add a step to the sample, and judge the sample once it is large enough."""
    check = meter.gauge.check
    check.sample_counted += step.added
    check.sample_written += step.written
    check.sample_reported += reported_growth
    if check.sample_counted < SAMPLE_TOKENS:
        return
    kind = _kind_of_sample(meter)
    is_repeated = kind == check.last_sample
    check.last_sample = kind
    check.begin_sample()
    if is_repeated and kind != check.usage:
        from voc_hooks.budget.learned_usage import change_belief

        change_belief(meter, kind, step.added)
    if kind == check.usage and kind in (TRUE, DOUBLED):
        check.counted = check.corrected()


def _kind_of_sample(meter: Meter) -> str:
    """What the sample shows the gateway's figures to be: TRUE, DOUBLED, ABSURD or FLAT."""
    from voc_hooks.budget.estimate import UNKNOWN

    check = meter.gauge.check
    # The model's thinking may or may not be sent back, so each test gives the gateway the doubt.
    if check.sample_reported < _FLAT_BELOW * check.sample_counted:
        return FLAT
    ratio = (check.sample_reported - check.sample_written) / check.sample_counted
    if ratio >= _ABSURD_FROM:
        return ABSURD
    doubled_from = _DOUBLED_FROM_IF_UNKNOWN if meter.family == UNKNOWN else _DOUBLED_FROM
    if ratio >= doubled_from:
        return DOUBLED
    return TRUE
