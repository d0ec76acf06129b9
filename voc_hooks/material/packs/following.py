"""Keep labels with their records when the material is read or grouped anew, and tell what is late or gone.

Most records keep their id. One that gets another, because a lookalike has arrived or a column was corrected, is known
by its text.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from voc_hooks.material.digests import digest
from voc_hooks.material.kinds import HEADING, REPLY
from voc_hooks.record import Record
from voc_hooks.store.material import mark_of
from voc_hooks.store.migrations.format_2_stand_ins import StandIns
from voc_hooks.store.task_rows import MODEL, PERSON, Coding, Covered
from voc_hooks.task.active import ActiveTask


@dataclass
class Standing:
    """How a unit's records compare with those that have been saved, in it or in another unit."""

    arrived: list[Covered] = field(default_factory=list)  # Saved before, under another id or unit.
    late: set[int] = field(default_factory=set)  # The refs of those that never were.
    has_lost: bool = False
    is_coded: bool = False


def pictures_mark(task: ActiveTask, unit_id: str) -> str:
    pack = task.material.pack(unit_id)
    digests = (
        sorted(picture["digest"] for picture in json.loads(pack.about)["pictures"]) if pack else []
    )
    return digest(" ".join(digests)) if digests else ""


class Following:
    """Making it is the slow part, and only reads. `store` belongs in the task's transaction."""

    def __init__(self, task: ActiveTask, units: dict[str, str], new_units: Collection[str]) -> None:
        """`units` gives, for each unit of the new layout, the id under which the task still knows it."""
        self._task = task
        self._new_ids = {old: new for new, old in units.items()}
        self._new_units = new_units
        self._heirs: list[
            tuple[Covered, Covered]
        ] = []  # A record's old row, and the row that takes its labels.
        self._left: dict[str, list[int]] = defaultdict(
            list
        )  # By unit: the records that it no longer has.
        self.standings: dict[str, Standing] = defaultdict(Standing)
        self.gone: Counter[str] = (
            Counter()
        )  # Records that were saved and are in no unit, by their file.
        if codings := task.labels.codings():
            missing, unknown = self._compare(units, codings)
            self._follow(missing, unknown)

    def store(self) -> set[str]:
        """Returns the units whose saves have changed."""
        labels, changed = self._task.labels, set()
        for maker in (MODEL, PERSON):
            known = labels.labels_by(maker, {old.record for old, _ in self._heirs})
            by_unit: dict[str, dict[int, frozenset[tuple[str, str]]]] = defaultdict(dict)
            for old, new in self._heirs:
                if old.record in known:
                    by_unit[new.unit_id][new.record] = known[old.record]
            for unit_id, inherited in by_unit.items():
                labels.add_labels(unit_id, maker, inherited)
        for unit_id, records in self._left.items():
            labels.uncover(unit_id, records)
            changed.add(unit_id)
        for unit_id, standing in self.standings.items():
            if standing.arrived:
                labels.cover(standing.arrived)
                changed.add(unit_id)
                if labels.coding(unit_id) is None:
                    labels.put(Coding(unit_id=unit_id, is_final=True))
            if standing.late:
                standing.is_coded = bool(
                    labels.labels_by(MODEL, (each.record for each in labels.covered(unit_id)))
                )
        return changed

    def _compare(
        self, units: dict[str, str], codings: Collection[str]
    ) -> tuple[list[Covered], dict[str, list[Record]]]:
        """What each unit had and has no more, and what it has that it did not have."""
        task, missing, unknown = self._task, [], {}
        for old_id in {*codings, *units.values()}:
            unit_id = self._new_ids.get(old_id, old_id)
            covered = {each.record: each for each in task.labels.covered(old_id)}
            records = [each for each in task.material.records(unit_id) if each.kind != HEADING]
            for record in covered.keys() - {each.id for each in records}:
                covered[record].unit_id = unit_id
                missing.append(covered[record])
            if old_id in codings:
                self.standings[unit_id] = Standing()
            unknown[unit_id] = (
                [each for each in records if each.id not in covered] if old_id in codings else []
            )
        return missing, unknown

    def _follow(self, missing: list[Covered], unknown: dict[str, list[Record]]) -> None:
        stand_ins = StandIns(self._task, missing)
        by_id = {each.record: each for each in missing}
        by_mark: dict[str, list[Covered]] = defaultdict(list)
        present = self._task.material.units_of(by_id) if missing else {}
        for each in missing:
            if each.record not in present and not stand_ins.is_one(each):
                by_mark[each.mark].append(each)
        own_first = sorted(
            self._new_ids.values(), key=lambda unit_id: unit_id not in self.standings
        )
        followed: set[tuple[str, int]] = {
            (each.unit_id, each.record) for each in missing if each.record in present
        }
        labelled = self._task.labels.labels_by(MODEL, by_id)
        for unit_id in own_first:
            is_saved = unit_id in self.standings
            for record, row in self._rows(
                unit_id, unknown[unit_id] if is_saved else None if missing else []
            ):
                old = by_id.get(record.id)
                marks = [row.mark, *(record.formerly or "").split()]
                candidates = next(filter(None, map(by_mark.get, marks)), [])
                if old is None and (old := self._forebear(candidates, record, unit_id)):
                    self._heirs.append((old, row))
                    followed.add((old.unit_id, old.record))
                    if old.mark == row.mark:
                        candidates.remove(old)
                may_move = record.is_copied or unit_id in self._new_units
                if old is None and (old := stand_ins.forebear(record, row, may_move=may_move)):
                    self._heirs.append((old, row))
                if old and (old.unit_id == unit_id or old.record in labelled):
                    self.standings[unit_id].arrived.append(row)
                elif record.kind != REPLY:
                    self.standings[unit_id].late.add(record.ref)
        for each in missing:
            if (each.unit_id, each.record) in followed or stand_ins.is_accounted_for(each):
                self._left[each.unit_id].append(each.record)
            else:
                self.gone[each.path] += 1
                self.standings[each.unit_id].has_lost = True

    def _rows(self, unit_id: str, records: list[Record] | None) -> Iterator[tuple[Record, Covered]]:
        material = self._task.material
        records = (
            [each for each in material.records(unit_id) if each.kind != HEADING]
            if records is None
            else records
        )
        texts = material.texts(unit_id) if records else {}
        for each in records:
            yield (
                each,
                Covered(
                    unit_id=unit_id,
                    record=each.id,
                    ref=each.ref,
                    mark=mark_of(texts[each.ref]),
                    path=each.path,
                ),
            )

    def _forebear(self, candidates: list[Covered], record: Record, unit_id: str) -> Covered | None:
        """A record that waits in another unit to be read does not take the labels of one that was deleted."""
        own = [each for each in candidates[:1_000] if each.unit_id == unit_id]
        if own:
            return next((each for each in own if each.ref == record.ref), own[0])
        return (
            candidates[0]
            if candidates and (record.is_copied or unit_id in self._new_units)
            else None
        )
