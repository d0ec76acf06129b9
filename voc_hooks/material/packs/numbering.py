"""Give each text of a unit its number. A text keeps its ref for good, since summaries cite it."""

from collections.abc import Callable

from voc_hooks.material.packs.covering import Covering
from voc_hooks.material.packs.threads import SharedRef
from voc_hooks.store.material import mark_of
from voc_hooks.task.active import ActiveTask

# One way to tell the number that a ref had before.
Clue = Callable[[SharedRef], int | None]


def number_refs(task: ActiveTask, unit_id: str, refs: list[SharedRef]) -> None:
    """Set the number, the place and the parent of each ref."""
    given = task.material.refs_ever_given(unit_id)
    # In a clone, only the unit's last save tells which refs there were.
    covered = task.labels.covered(unit_id)
    by_record = {each.record: each.ref for each in covered}
    by_mark = {each.mark: each.ref for each in covered}
    by_place = {each.place: each.ref for each in covered}
    covering = Covering(task)

    def by_former_mark(ref: SharedRef) -> int | None:
        for mark in (ref.records[0].formerly or "").split():
            if mark in by_mark:
                return by_mark[mark]
        return None

    clues: list[Clue] = [
        lambda ref: given.get((ref.text, ref.variant)),
        lambda ref: by_record.get(ref.records[0].id),
        lambda ref: by_mark.get(mark_of(ref.text)),
        by_former_mark,
        lambda ref: by_place.get(covering.place_of(ref.records[0])),
        # A correction may have given a rating, a question or a voice to a text that had none.
        lambda ref: given.get((ref.text, "")),
    ]
    new_refs = refs
    if given or covered:
        new_refs = _restore_numbers(refs, clues)
    highest = max([0, *given.values(), *by_record.values()])
    for number, ref in enumerate(new_refs, highest + 1):
        ref.number = number
    for place, ref in enumerate(refs):
        ref.place = place
        if ref.replies_to:
            ref.parent = ref.replies_to.number


def _restore_numbers(refs: list[SharedRef], clues: list[Clue]) -> list[SharedRef]:
    """Try the clues in order, and give no number twice. Returns the refs that none fits."""
    waiting = refs
    taken = set()
    for clue in clues:
        for ref in waiting:
            number = clue(ref)
            if number and number not in taken:
                ref.number = number
                taken.add(number)
        waiting = [ref for ref in waiting if not ref.number]
    return waiting
