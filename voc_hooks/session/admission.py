"""May a context take this in? Files, pages of a pack and tool results are all held to these rules."""

from __future__ import annotations

from voc_hooks.budget.causes import NO_IMAGES, NO_PDFS
from voc_hooks.budget.levels import BYTES_PER_TOKEN, MAX_IMAGES, STOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.cost import Cost
    from voc_hooks.budget.levels import Budget, Use
    from voc_hooks.budget.metering import Metering
    from voc_hooks.store.meters import Gauge
    from voc_hooks.store.task_rows import Member, Task

THRASHING = "thrashing"
STOPPED = "stopped"
REPEATED = "repeated"

MAX_BATCH = 100_000
SMALL = 2_000  # A summary or a state file. It may be read past the budget, so that work can always be saved.

_MAX_IDENTICAL_READS = 2
_MARGIN = 1.15  # Covers the estimator's error on 97% of texts or more.
_BUFFER = 13_000  # Kept under the limit for the refusals themselves, and for the turns that follow.
_LAST_TOKENS = 3_000
_OLD_HOST_WINDOW = 200_000
_BYTES_FILLED = 0.93  # The rest of a request's bytes is kept for saving.


class Shortfall:
    __slots__ = ("room", "rule")

    def __init__(self, rule: str, room: float) -> None:
        self.rule = rule  # REPEATED, "budget", "limit", "batch", "images", "bytes", "no_images" or "no_pdfs".
        self.room = max(0, int(room))  # In tokens.


def bar_on_material(metering: Metering, member: Member | None, task: Task) -> str | None:
    """Why this context may read no more of the task's material, whatever its size."""
    if member and member.is_thrashing(task):
        return THRASHING
    return STOPPED if metering.budget().level(metering.meter.use()) >= STOP else None


def objection(
    metering: Metering, price: Cost, signature: str | None, *, in_task: bool, batch: int | None
) -> Shortfall | None:
    """To one read or result. Reads with the same `signature` give the same words."""
    meter, gauge = metering.meter, metering.gauge
    if (
        in_task
        and signature
        and meter.store.count_reads(gauge.context, signature) >= _MAX_IDENTICAL_READS
    ):
        return Shortfall(REPEATED, 0)
    use = meter.use()
    budget = metering.budget()
    short = shortfall(price, use, budget, gauge, in_task=in_task, batch=batch)
    if short and short.rule == "limit" and not in_task:
        from voc_hooks.budget.trials import begin_trial

        if begin_trial(meter, budget.limit, signature):
            return shortfall(price, use, metering.budget(), gauge, in_task=in_task, batch=batch)
    return short


def shortfall(
    cost: Cost, use: Use, budget: Budget, gauge: Gauge, *, in_task: bool, batch: int | None
) -> Shortfall | None:
    """Each rule gives the tokens that it leaves room for, and the tightest one decides.

    `batch` is what the same message's other Reads were given, or None for a result that is no Read.
    """
    if not in_task:
        budget = budget.with_certain_caps()
    if cost.images and not (budget.takes_pdfs if cost.kind == "pdf" else budget.takes_images):
        return Shortfall(NO_PDFS if cost.kind == "pdf" else NO_IMAGES, 0)
    host_drops_images = (
        gauge.host_window and not in_task
    )  # In a task, none may go missing unnoticed.
    if cost.images and use.images + cost.images > MAX_IMAGES and not host_drops_images:
        return Shortfall("images", cost.tokens * (MAX_IMAGES - use.images) / cost.images)
    size, free = (
        cost.bytes + cost.tokens * BYTES_PER_TOKEN,
        _BYTES_FILLED * budget.bytes - use.request_bytes,
    )
    if size > free and (cost.bytes or (use.bytes and cost.tokens > SMALL)):
        return Shortfall("bytes", cost.tokens * free / size)
    rooms: dict[str, float] = {}
    if in_task and cost.tokens > SMALL:
        rooms["budget"] = budget.tokens - use.tokens
    if limit := budget.limit.refuses_at(in_task=in_task):
        rooms["limit"] = _room_under_limit(use, limit, gauge)
    if batch is not None and not (
        in_task and gauge.anchor
    ):  # Before its first usage, a context's size is a guess.
        rooms["batch"] = MAX_BATCH - batch
    rule = min(rooms, key=rooms.__getitem__, default=None)
    return Shortfall(rule, rooms[rule]) if rule and cost.tokens > rooms[rule] else None


def is_at_the_edge(use: Use, budget: Budget, gauge: Gauge, *, in_task: bool) -> bool:
    """Whether even refusals are about to pass the limit, so that the turn has to end."""
    limit = budget.limit.refuses_at(in_task=in_task)
    if limit is None or budget.limit.source == "assumed":
        return False
    return use.tokens > limit - _LAST_TOKENS and not _host_compacts_in_time(limit, gauge)


def _room_under_limit(use: Use, limit: int, gauge: Gauge) -> float:
    """Where the host will compact in time, an estimate gets the benefit of the doubt. Elsewhere it gets a margin."""
    if not _host_compacts_in_time(limit, gauge):
        scale, buffer = max(_MARGIN, gauge.scale), min(_BUFFER, limit // 10)
    elif gauge.gateway:
        scale, buffer = gauge.scale, _LAST_TOKENS
    else:
        return MAX_BATCH  # The host also recovers from an overflow that Anthropic reports.
    return (limit - buffer - use.tokens - use.guessed * (scale - 1)) / scale


def _host_compacts_in_time(limit: int, gauge: Gauge) -> bool:
    """The host compacts 33,000 tokens below the window that it believes in, going by the reported usage.

    With a Claude model of 200,000, 2.1.358 waits for the API's error, and compacts then.
    """
    return (
        bool(gauge.anchor)
        and not gauge.estimated
        and (gauge.host_window or _OLD_HOST_WINDOW) <= limit
    )
