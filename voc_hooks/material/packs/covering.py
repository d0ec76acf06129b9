"""What a save keeps of a unit's material, so that it can be known again in a later reading."""

import json
from functools import cached_property

from voc_hooks.material.digests import digest
from voc_hooks.material.kinds import HEADING
from voc_hooks.record import Record
from voc_hooks.store.material import mark_of
from voc_hooks.store.task_rows import Covered
from voc_hooks.task.active import ActiveTask


def pictures_mark(task: ActiveTask, unit_id: str) -> str:
    """A mark that changes when a unit's pictures do. It is empty where the unit has none."""
    pack = task.material.pack(unit_id)
    if pack is None:
        return ""
    digests = sorted(picture["digest"] for picture in json.loads(pack.about)["pictures"])
    if not digests:
        return ""
    return digest(" ".join(digests))


def place_mark(file: str | None, sheet: str | None, number: int, question: str | None) -> str:
    """A mark of a file's digest, and of the sheet, the row or paragraph, and the question."""
    return mark_of(f"{file} {sheet} {number} {question}")


class Covering:
    """Makes the rows that tell a unit's records by their id, their text and their place."""

    def __init__(self, task: ActiveTask) -> None:
        self._material = task.material

    def rows_of(self, unit_id: str) -> list[Covered]:
        """A row for each record that can be labelled, in the pack's order."""
        return [self.row_of(record) for record in self.records_of(unit_id)]

    def records_of(self, unit_id: str) -> list[Record]:
        return [record for record in self._material.records(unit_id) if record.kind != HEADING]

    def row_of(self, record: Record) -> Covered:
        return Covered(
            unit_id=record.unit,
            record=record.id,
            ref=record.ref,
            mark=mark_of(record.text),
            path=record.path,
            place=self.place_of(record),
        )

    def place_of(self, record: Record) -> str:
        file = self._digests.get(record.path)
        return place_mark(file, record.sheet, record.number, record.question)

    @cached_property
    def _digests(self) -> dict[str, str]:
        return self._material.digests()
