"""What the rest of a task will cost in auto mode, and how much its workers may write.

The bill is the new input tokens, a tenth of those sent again, and five times the output. The
figures are fitted to `scripts/benchmark`.
"""

from math import ceil

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.facets.orders import facets_asked
from voc_hooks.spans import numbers_in
from voc_hooks.store.task_rows import COMPLETED, DEFERRED, DRAFT, FACET, FINISHED, SAMPLE, Unit
from voc_hooks.task.active import ActiveTask

OUTPUT_PRICE = 5
LARGE_BILL = 1_000_000  # Above this, the user is asked first.
LONGEST_SUMMARY = 1_500  # Characters.

_TOKENS_A_SUMMARY_TOKEN = 24
_LEAST_SUMMARY = 30  # Tokens: a sentence.
_ONE_PAGE = 6_200  # Tokens. A second page is worth its request only for a large task.
_LARGEST_DRAFT = 9_400
_SESSION = 33_000  # Claude Code's own prompt, the skill, the digest and the conclusions.
_CODEBOOK = 12_000  # Writing it, merging proposals, and the second look.
_WORKER = 2_000  # Its prompt and the codebook, from the cache, and the main session's share.
_TOKENS_A_WORKER = 6_000
_INPUT = 0.8  # Packs are estimated on the high side, so that they fit any model.
_OUTPUT_A_REF = 3
_OUTPUT_AN_ANSWER = 2  # To a facet.
_OUTPUT_A_SAVE = 55


def summary_length(task: ActiveTask, unit: Unit) -> int:
    """How many characters a worker may write of a unit's summary."""
    characters = _summary_tokens(unit) * _characters_a_token(task)
    return min(LONGEST_SUMMARY, round(characters, -1))


def needs_draft(task: ActiveTask, worker_tokens: int) -> bool:
    """Whether several workers would start with no codebook to share."""
    units = task.store.units()
    if Themes(task).is_settled() or any(unit.kind == DRAFT for unit in units):
        return False
    left = [unit for unit in units if not unit.kind and unit.status not in FINISHED]
    return sum(unit.tokens for unit in left) > worker_tokens


def draft_tokens(material_tokens: int) -> int:
    """How much is read to draft the codebook: a page or more, and at most a fifth of it all."""
    wanted = max(_ONE_PAGE, material_tokens // 20)
    return min(wanted, _LARGEST_DRAFT, material_tokens // 5)


def estimated_bill(task: ActiveTask, worker_tokens: int) -> int:
    """What the units that are left will cost, in tokens, to the nearest thousand."""
    left = _units_left(task)
    if not left:
        return 0
    bill = _SESSION + _workers_bill(task, left)
    if needs_draft(task, worker_tokens):
        bill += _CODEBOOK + draft_tokens(task.material.page_tokens())
    return int(round(bill, -3))


def reading_bill(task: ActiveTask) -> int:
    """The part of the estimated bill that is for reading, with which a recode is compared."""
    return bill_of_units(task, _units_left(task))


def bill_of_units(task: ActiveTask, units: list[Unit]) -> int:
    """What the workers of some units will cost, in tokens, to the nearest thousand."""
    return int(round(_workers_bill(task, units), -3))


def first_pass_bill(task: ActiveTask) -> int:
    """What the workers of the first reading have cost, by the same estimate."""
    done = [unit for unit in task.store.units() if unit.status == COMPLETED]
    return bill_of_units(task, [unit for unit in done if unit.kind in ("", SAMPLE)])


def _units_left(task: ActiveTask) -> list[Unit]:
    return [unit for unit in task.store.units() if unit.status not in (*FINISHED, DEFERRED)]


def _workers_bill(task: ActiveTask, units: list[Unit]) -> float:
    refs = task.material.ref_counts()
    tokens = sum(unit.tokens for unit in units)
    output = sum(_output_tokens(task, unit, refs.get(unit.id, 0)) for unit in units)
    workers = sum(min(1.0, unit.tokens / _TOKENS_A_WORKER) for unit in units)
    return _INPUT * tokens + OUTPUT_PRICE * output + _WORKER * ceil(workers)


def _output_tokens(task: ActiveTask, unit: Unit, refs: int) -> int:
    """What a worker writes for a unit: the call, the labels, and but for an extract a summary."""
    if unit.focus:
        refs = len(numbers_in(unit.focus))
    tokens = _OUTPUT_A_SAVE + _OUTPUT_AN_ANSWER * refs * len(facets_asked(task, unit))
    if unit.kind != FACET:
        tokens += _OUTPUT_A_REF * refs
    if not unit.kind:
        tokens += min(LONGEST_SUMMARY // _characters_a_token(task), _summary_tokens(unit))
    return tokens


def _summary_tokens(unit: Unit) -> int:
    """How many tokens a unit's summary is worth, in proportion to the unit's size."""
    return max(_LEAST_SUMMARY, unit.tokens // _TOKENS_A_SUMMARY_TOKEN)


def _characters_a_token(task: ActiveTask) -> int:
    return 1 if task.language == "zh" else 4
