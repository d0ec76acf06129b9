"""Check the usage that the API reports against our own estimate, and give the figure to go by.

Only growth is compared, since the transcript does not hold the fixed prompt. Steps are added up
into samples. One odd sample proves nothing, because the host adds and clears things that we do
not see, so a gateway is taken to misreport only after two of one kind in a row.
"""

from __future__ import annotations

from voc_hooks.budget import transcript

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.meter import Meter
    from voc_hooks.fastjson import Json
    from voc_hooks.store.meters import Gauge

TRUE = "true"
DOUBLED = "usage_doubled"
ABSURD = "usage_absurd"
FLAT = "usage_flat"  # It does not grow, as when the server cuts the conversation to fit.

TELLING_STEP = 4_000

_LEAST_STEP = 500  # In a smaller one, the host's own wrapping may be most of the growth.
_FLAT_BELOW = 0.2
_DOUBLED_FROM = 1.75
_DOUBLED_FROM_IF_UNKNOWN = 1.5  # For an unknown model, the estimate is of the costliest tokenizer.
_ABSURD_FROM = 2.75


class Step:
    """What a context gained between two requests."""

    __slots__ = ("added", "is_known", "written")

    def __init__(self, *, added: int, written: int, is_known: bool) -> None:
        self.added = added  # Results, prompts and attachments, by our estimate.
        self.written = written  # The model's own output, as reported.
        self.is_known = is_known  # Whether the estimate is good enough to judge the API by.


def believed_input(meter: Meter, message: Json, step: Step) -> int | None:
    """The size of the request that a message answers, or None where it has to be estimated."""
    gauge = meter.gauge
    last_reported = gauge.reported
    gauge.reported = _reported_input(gauge, message, step)
    gauge.counted += step.added + step.written
    if gauge.reported < meter.least_usage:
        return None
    most = transcript.most_input(gauge.position)
    if gauge.reported > most:
        _note_fault(meter, ABSURD)
        return None
    was_forgotten = gauge.usage not in (None, TRUE) and gauge.usage not in meter.caps()
    if was_forgotten or not meter.least_usage <= last_reported <= most:
        _start_afresh(meter)
    elif gauge.gateway and step.is_known and step.added >= _LEAST_STEP:
        _compare(meter, step, gauge.reported - last_reported)
    # A context grows with every message, so the same figure twice is a constant.
    if gauge.usage in (ABSURD, FLAT) or gauge.reported == last_reported:
        return None
    return _corrected(gauge)


def _reported_input(gauge: Gauge, message: Json, step: Step) -> int:
    """Some gateways count cached tokens in `input_tokens`, as OpenAI does, and again beside it."""
    last_uncached = gauge.uncached
    gauge.uncached = transcript.uncached_tokens(message)
    cached = transcript.cached_tokens(message)
    if not gauge.gateway or not 0 < cached <= gauge.uncached:
        return transcript.input_tokens(message)
    was_all_in_the_last = 0.8 * last_uncached <= cached <= 1.2 * last_uncached
    is_more_than_the_step = gauge.uncached > 1.5 * (step.added + step.written) + cached / 2
    if was_all_in_the_last and is_more_than_the_step:
        return gauge.uncached
    return transcript.input_tokens(message)


def _corrected(gauge: Gauge) -> int:
    return gauge.reported // 2 if gauge.usage == DOUBLED else gauge.reported


def _start_afresh(meter: Meter) -> None:
    """Begin with what other contexts found, where there is no earlier figure to compare with."""
    gauge = meter.gauge
    gauge.usage = DOUBLED if DOUBLED in meter.caps() else TRUE
    gauge.last_sample = None
    gauge.counted = _corrected(gauge)
    gauge.sample_counted = gauge.sample_reported = gauge.sample_written = 0


def _compare(meter: Meter, step: Step, growth: int) -> None:
    gauge = meter.gauge
    gauge.sample_counted += step.added
    gauge.sample_written += step.written
    gauge.sample_reported += growth
    if gauge.sample_counted < TELLING_STEP:
        return
    kind = _kind_of_sample(meter)
    is_repeated = kind == gauge.last_sample
    gauge.last_sample = kind
    gauge.sample_counted = gauge.sample_reported = gauge.sample_written = 0
    if is_repeated and kind != gauge.usage:
        _change_belief(meter, kind, step)
    if kind == gauge.usage and kind in (TRUE, DOUBLED):
        gauge.counted = _corrected(gauge)


def _kind_of_sample(meter: Meter) -> str:
    from voc_hooks.budget.estimate import UNKNOWN

    gauge = meter.gauge
    # The model's thinking may or may not be sent back, so each test gives the gateway the doubt.
    if gauge.sample_reported < _FLAT_BELOW * gauge.sample_counted:
        return FLAT
    ratio = (gauge.sample_reported - gauge.sample_written) / gauge.sample_counted
    if ratio >= _ABSURD_FROM:
        return ABSURD
    if ratio >= (_DOUBLED_FROM_IF_UNKNOWN if meter.family == UNKNOWN else _DOUBLED_FROM):
        return DOUBLED
    return TRUE


def _change_belief(meter: Meter, kind: str, step: Step) -> None:
    gauge = meter.gauge
    if gauge.usage == DOUBLED and (known := meter.caps().get(DOUBLED)):
        meter.store.forget(known)
    gauge.usage = kind
    if kind == DOUBLED:
        gauge.fixed //= 2
        gauge.anchor //= 2
    elif kind == ABSURD:  # So was the first figure, from which our own count began.
        measured = meter.fixed_prompt()
        gauge.fixed = 0
        gauge.counted -= max(0, measured - meter.fixed_prompt())
    if kind in (ABSURD, FLAT) and not gauge.estimated:
        # The estimate goes on from our own count, and not from the false figures.
        gauge.anchor = gauge.counted
        gauge.anchor_at = gauge.message_at
        gauge.written = gauge.loose = 0
    if kind != TRUE:
        _note_fault(meter, kind)
    # A gateway that leaves the cached tokens out is flat too, but at the size of one step.
    if kind == FLAT and gauge.reported > 2 * step.added:
        from voc_hooks.budget.learned_limit import keep_guess

        keep_guess(meter, gauge.reported, "guessed", refused=gauge.counted)


def _note_fault(meter: Meter, kind: str) -> None:
    from voc_hooks.budget.learned_usage import note_fault

    note_fault(meter, kind)
