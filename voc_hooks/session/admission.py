"""May a context take this in? Files, pages of a pack and tool results are held to these rules."""

from __future__ import annotations

from voc_hooks.budget.causes import NO_IMAGES, NO_PDFS
from voc_hooks.budget.levels import BYTES_PER_TOKEN, MAX_IMAGES, STOP
from voc_hooks.budget.limits import BY_ASSUMPTION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.cost import Cost
    from voc_hooks.budget.levels import Budget, Use
    from voc_hooks.budget.metering import Metering
    from voc_hooks.store.gauges import Gauge
    from voc_hooks.store.task_rows import Member, Task

# What bars a context from all material.
THRASHING = "thrashing"
STOPPED = "stopped"

# The rules that one read can fall short of, besides NO_IMAGES and NO_PDFS. Each names a message.
REPEATED = "repeated"
BUDGET = "budget"
LIMIT = "limit"
BATCH = "batch"
IMAGES = "images"
BYTES = "bytes"

MAX_BATCH = 100_000
SMALL = 2_000  # A summary or a state file. It may pass the budget, so that work can be saved.

_MAX_IDENTICAL_READS = 2
_MARGIN = 1.15  # Covers the estimator's error on 97% of texts or more.
_BUFFER = 13_000  # Kept under the limit for the refusals themselves, and for the turns that follow.
_LAST_TOKENS = 3_000
_OLD_HOST_WINDOW = 200_000
_BYTES_FILLED = 0.93  # The rest of a request's bytes is kept for saving.


class Shortfall:
    """The rule that keeps a read out, and the tokens that it does leave room for."""

    def __init__(self, rule: str, room: float) -> None:
        self.rule = rule
        self.room = max(0, int(room))


def bar_on_material(metering: Metering, member: Member | None, task: Task) -> str | None:
    """Why this context may read no more of the task's material, whatever its size."""
    if member and member.is_thrashing(task):
        return THRASHING
    if metering.level() >= STOP:
        return STOPPED
    return None


def objection(
    metering: Metering, price: Cost, signature: str | None, *, in_task: bool, batch: int | None
) -> Shortfall | None:
    """What keeps one read or result out, if anything.

    Reads with the same `signature` give the same words. `batch` is what the other calls of the same
    message were given, or None where the rule on batches does not apply.
    """
    meter = metering.meter
    if in_task and signature:
        earlier_reads = meter.store.count_reads(metering.gauge.context, signature)
        if earlier_reads >= _MAX_IDENTICAL_READS:
            return Shortfall(REPEATED, 0)
    shortfall = _shortfall(metering, price, in_task=in_task, batch=batch)
    if shortfall and shortfall.rule == LIMIT and not in_task:
        from voc_hooks.budget.trials import begin_trial

        is_on_trial = begin_trial(meter, metering.budget().limit, signature)
        if is_on_trial:  # That lifts the limit, and the other rules still hold.
            return _shortfall(metering, price, in_task=in_task, batch=batch)
    return shortfall


def budget_in_force(metering: Metering, *, in_task: bool) -> Budget:
    """The budget that may refuse. In a session with no task, a guessed cap may not."""
    budget = metering.budget()
    return budget if in_task else budget.with_certain_caps()


def is_at_the_edge(metering: Metering, *, in_task: bool) -> bool:
    """Whether even refusals are about to pass the limit, so that the turn has to end."""
    limit = metering.budget().limit
    most = limit.refuses_at(in_task=in_task)
    if most is None or limit.source == BY_ASSUMPTION:
        return False
    if _host_compacts_in_time(most, metering.gauge):
        return False
    return metering.meter.use().tokens > most - _LAST_TOKENS


def _shortfall(
    metering: Metering, price: Cost, *, in_task: bool, batch: int | None
) -> Shortfall | None:
    """The first rule that the read breaks: on pictures, on bytes, or on tokens."""
    gauge = metering.gauge
    use = metering.meter.use()
    budget = budget_in_force(metering, in_task=in_task)
    # With no task a new host may drop old images by itself. In a task none may go missing.
    counts_images = in_task or not gauge.host_window
    return (
        _picture_shortfall(price, use, budget, counts_images=counts_images)
        or _byte_shortfall(price, use, budget)
        or _token_shortfall(price, use, budget, gauge, in_task=in_task, batch=batch)
    )


def _picture_shortfall(
    price: Cost, use: Use, budget: Budget, *, counts_images: bool
) -> Shortfall | None:
    """What keeps a picture or a PDF out: the model takes none, or the request has too many."""
    if not price.images:
        return None
    if price.kind == "pdf" and not budget.takes_pdfs:
        return Shortfall(NO_PDFS, 0)
    if not budget.takes_images:
        return Shortfall(NO_IMAGES, 0)
    free_images = MAX_IMAGES - use.images
    if counts_images and price.images > free_images:
        return Shortfall(IMAGES, price.tokens * free_images / price.images)
    return None


def _byte_shortfall(price: Cost, use: Use, budget: Budget) -> Shortfall | None:
    """What keeps a read out for making the request too many bytes.

    Text is held to the cap on bytes only where attachments have used some of it.
    """
    is_large_text_beside_attachments = use.bytes and price.tokens > SMALL
    if not price.bytes and not is_large_text_beside_attachments:
        return None
    needed = price.bytes + price.tokens * BYTES_PER_TOKEN
    free = _BYTES_FILLED * budget.bytes - use.request_bytes
    if needed > free:
        return Shortfall(BYTES, price.tokens * free / needed)
    return None


def _token_shortfall(
    price: Cost, use: Use, budget: Budget, gauge: Gauge, *, in_task: bool, batch: int | None
) -> Shortfall | None:
    """What keeps a read out for its tokens: the budget, the limit, or the size of its batch.

    Each rule gives the tokens that it leaves room for, and the tightest one decides.
    """
    rooms: dict[str, float] = {}
    if in_task and price.tokens > SMALL:
        rooms[BUDGET] = budget.tokens - use.tokens
    limit = budget.limit.refuses_at(in_task=in_task)
    if limit:
        rooms[LIMIT] = _room_under_limit(use, limit, gauge)
    # The budget holds a batch too, but only once the first usage has shown the context's size.
    is_held_by_budget = in_task and gauge.size.anchor
    if batch is not None and not is_held_by_budget:
        rooms[BATCH] = MAX_BATCH - batch
    if not rooms:
        return None
    tightest = min(rooms, key=lambda rule: rooms[rule])
    if price.tokens > rooms[tightest]:
        return Shortfall(tightest, rooms[tightest])
    return None


def _room_under_limit(use: Use, limit: int, gauge: Gauge) -> float:
    """The estimated tokens that still fit. They get a margin unless the host compacts in time."""
    if not _host_compacts_in_time(limit, gauge):
        scale = max(_MARGIN, gauge.size.scale)
        buffer = min(_BUFFER, limit // 10)
    elif gauge.gateway:
        scale = gauge.size.scale
        buffer = _LAST_TOKENS
    else:
        return MAX_BATCH  # The host also recovers from an overflow that Anthropic reports.
    likely_use = use.tokens + use.guessed * (scale - 1)
    return (limit - buffer - likely_use) / scale


def _host_compacts_in_time(limit: int, gauge: Gauge) -> bool:
    """Whether the host will compact before the limit is passed.

    It does so 33,000 tokens below the window that it believes in, going by the reported usage. With
    a Claude model of 200,000, 2.1.358 waits for the API's error, and compacts then.
    """
    if not gauge.size.anchor or gauge.size.estimated:
        return False
    believed_window = gauge.host_window or _OLD_HOST_WINDOW
    return believed_window <= limit
