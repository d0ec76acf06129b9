"""The records that were set aside as spam. They are kept apart from labels, so no save moves them.

Each step is kept as it was asked for, so that the report can name it and `undo` can drop it.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from zlib import crc32

from voc_hooks.store.task_rows import Covered
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json

LISTING = "spam"


@dataclass(frozen=True)
class Step:
    at: int  # The time of its change.
    query: str
    records: list[str]  # Their ids, as a query shows them.
    restores: bool = False  # Whether it brings them back.
    # By id, the `mark`, `path` and `place` that tell a record again once its id has changed.
    signs: dict[str, dict[str, str]] = field(default_factory=dict)

    @property
    def ids(self) -> set[int]:
        return {int(record, 16) for record in self.records}


def add_step(
    task: ActiveTask, at: int, query: str, rows: dict[int, Covered], *, restores: bool
) -> None:
    """`rows` has the step's records, by their ids."""
    step = Step(at, query, _written(set(rows)), restores, _signs_of(rows))
    _store(task, [*_steps(task), step])


def drop_step(task: ActiveTask, at: int) -> None:
    _store(task, [step for step in _steps(task) if step.at != at])


def signs(task: ActiveTask) -> dict[int, Covered]:
    """Give what each record of any step was last known by. Its unit and its ref are not kept."""
    rows = {}
    for step in _steps(task):
        for written, sign in step.signs.items():
            record = int(written, 16)
            rows[record] = Covered(unit_id="", record=record, ref=0, **sign)
    return rows


def pass_on(task: ActiveTask, heirs: Mapping[int, set[int]], rows: dict[int, Covered]) -> None:
    """Keep records aside when a new reading gives them other ids.

    `heirs` is by the old id. `rows` has the records that the new reading has, heirs included.
    """
    before = _steps(task)
    after = []
    for step in before:
        followed = step.ids & heirs.keys()
        ids = step.ids.union(*(heirs[old] for old in followed))
        kept = {key: sign for key, sign in step.signs.items() if int(key, 16) not in followed}
        present = _signs_of({record: rows[record] for record in ids & rows.keys()})
        after.append(replace(step, records=_written(ids), signs=kept | present))
    if after != before:
        _store(task, after)


def by_query(task: ActiveTask) -> dict[str, set[int]]:
    """Give the ids of the records that are aside now, by the query that chose them."""
    aside: dict[str, set[int]] = {}
    for step in _steps(task):
        ids = step.ids
        for earlier in aside.values():
            earlier -= ids
        if not step.restores:
            aside.setdefault(step.query, set()).update(ids)
    return aside


def ids_aside(task: ActiveTask) -> set[int]:
    return set().union(*by_query(task).values())


def checksum(task: ActiveTask) -> int | None:
    """Give a number that changes with the steps, or None where there are none."""
    listed = task.store.listing(LISTING)
    if listed == "[]":
        return None
    return crc32(listed.encode())


def _written(ids: set[int]) -> list[str]:
    return [f"{record:015x}" for record in sorted(ids)]


def _signs_of(rows: dict[int, Covered]) -> dict[str, dict[str, str]]:
    return {
        f"{record:015x}": {"mark": row.mark, "path": row.path, "place": row.place}
        for record, row in sorted(rows.items())
    }


def _steps(task: ActiveTask) -> list[Step]:
    return [Step(**entry) for entry in json.loads(task.store.listing(LISTING))]


def _store(task: ActiveTask, steps: list[Step]) -> None:
    task.store.set_listing(LISTING, to_json([asdict(step) for step in steps]))
    task.store.outdate("changes")
