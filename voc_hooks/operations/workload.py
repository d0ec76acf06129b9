"""How much one worker takes: several small units at once, and none once it has done enough."""

from voc_hooks.operations.caller import Caller
from voc_hooks.session import claims
from voc_hooks.session.loads import OPENING_TOKENS, UNITS_AT_ONCE
from voc_hooks.store.task_rows import (
    MERGE,
    SECOND_LOOK,
    SUSPENDED,
    Member,
    Unit,
)
from voc_hooks.task.active import ActiveTask

_SAVE_TOKENS = 2_000
_SMALL_STEP = 3_000  # Tokens.


def take_more(caller: Caller, task: ActiveTask, unit: Unit, room: int) -> list[Unit]:
    """Give a worker further small units, as far as they fit into this answer.

    All that a worker writes is sent again with its next request, so small units are cheapest when
    they are saved at once.
    """
    if not caller.context or not claims.is_one_page(task, unit) or task.store.reads(unit.id):
        return []
    room = min(room, _room_for_a_load(caller)) - unit.tokens
    return claims.queue_small_units(task, caller.context, UNITS_AT_ONCE - 1, room)


def has_done_enough(
    caller: Caller, task: ActiveTask, worker: Member, may_take_several: bool
) -> bool:
    """Whether a worker should hand back. While it is small, it is cheaper than a new one."""
    upcoming = claims.first_free_unit(task)
    if not worker.units_done or upcoming is None:
        return False
    if task.row.driver == SUSPENDED:
        return True
    if upcoming.kind in (MERGE, SECOND_LOOK) and upcoming.tokens <= _SMALL_STEP:
        # A new worker would also cost a request of the main session, which is the longer one.
        return (caller.used_tokens() or 0) > 2 * caller.settings.worker_tokens
    if may_take_several and worker.units_done > 1:
        return True
    if upcoming.kind == SECOND_LOOK and worker.units_done == 1:
        # It has only merged themes, which made no long save.
        return upcoming.tokens > _room_in_worker(caller)
    # The transcript may not hold the save that it has just written.
    return upcoming.tokens + _SAVE_TOKENS > _room_in_worker(caller)


def _room_for_a_load(caller: Caller) -> int:
    """How many tokens of small units a worker may be given at once.

    Its first call often comes before its transcript shows any usage. The meter then guesses the
    prompt of an agent with every tool, which would leave room for only one unit.
    """
    metering = caller.metering()
    if metering is None:
        return caller.settings.worker_tokens
    with metering:
        use = metering.meter.use()
        is_measured = bool(metering.gauge.size.anchor)
    used = use.tokens
    if not is_measured:
        used += OPENING_TOKENS - use.fixed
    return caller.settings.worker_tokens - used


def _room_in_worker(caller: Caller) -> int:
    """How many more tokens the caller may take in before it is too long for a worker."""
    return caller.settings.worker_tokens - (caller.used_tokens() or 0)
