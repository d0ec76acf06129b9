"""How many workers the free units call for. A load is what one worker takes."""

from __future__ import annotations

from voc_hooks.session import claims
from voc_hooks.store.task_rows import DRAFT, FINISHED, IN_PROGRESS, PENDING, STALE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.store.task_rows import Unit
    from voc_hooks.task.active import ActiveTask

WORKERS_AT_ONCE = 4
UNITS_AT_ONCE = 12  # Their saves must fit into one answer of the model's.

_LOAD_TOKENS = 7_600  # What one answer has room for, beside its orders.
OPENING_TOKENS = 3_000  # A worker's prompt and the codebook.
_SAVE_TOKENS = 2_000
_UNITS_IN_TURN = 2  # Of units that cannot be given at once, a small worker takes a second.


class _Load:
    """Small units that go to one worker at once."""

    def __init__(self, room: int) -> None:
        self.units = 0
        self.room = room  # Tokens.

    def has_room_for(self, unit: Unit) -> bool:
        return self.units < UNITS_AT_ONCE and unit.tokens <= self.room


def workers_needed(task: ActiveTask) -> int:
    """How many workers to start now: one for each load, at least one, and at most a round."""
    if _one_goes_first(task):
        return 1
    return min(max(1, _count_loads(task)), WORKERS_AT_ONCE)


def is_last_round(task: ActiveTask, workers: int) -> bool:
    """Whether so many new workers can be expected to finish the task."""
    if task.store.open_extract(DRAFT) or task.store.holders():
        return False
    is_all_in_view = task.store.count_units(STALE, PENDING) <= WORKERS_AT_ONCE * UNITS_AT_ONCE
    return is_all_in_view and _count_loads(task) <= workers


def _count_loads(task: ActiveTask) -> int:
    """How many loads the first free units make."""
    room = min(_LOAD_TOKENS, task.worker_tokens - OPENING_TOKENS)
    shared: list[_Load] = []
    large = 0
    small = 0
    for unit in _free_units(task):
        if claims.may_be_queued(task, unit):
            _add_to_a_load(shared, unit, room)
        elif _UNITS_IN_TURN * unit.tokens + _SAVE_TOKENS <= room and not unit.kind:
            small += 1
        else:
            large += 1
    pairs = (small + _UNITS_IN_TURN - 1) // _UNITS_IN_TURN
    return len(shared) + large + pairs


def _free_units(task: ActiveTask) -> list[Unit]:
    """The first units that nobody is at. No round of workers takes more."""
    begun = task.store.unit_ids(IN_PROGRESS)
    unit_ids = [unit_id for unit_id in begun if not claims.live_holder(task, unit_id)]
    unit_ids += task.store.unit_ids(STALE, PENDING, limit=WORKERS_AT_ONCE * UNITS_AT_ONCE)
    return [task.unit(unit_id) for unit_id in unit_ids]


def _add_to_a_load(loads: list[_Load], unit: Unit, room: int) -> None:
    """Put a unit into the first load with room for it, as a worker's are chosen."""
    load = next((each for each in loads if each.has_room_for(unit)), None)
    if load is None:
        load = _Load(room)
        loads.append(load)
    load.units += 1
    load.room -= unit.tokens


def _one_goes_first(task: ActiveTask) -> bool:
    """Whether one worker has to start alone. With no codebook, each would make up its own names."""
    is_blank = not task.store.count_units(*FINISHED) and not task.store.has_themes()
    return is_blank or task.store.open_extract(DRAFT) is not None
