"""Keep labels with their records when the material is read or grouped anew.

Most records keep their id. One gets another when a lookalike arrives, a column is corrected, or
its words are masked in a new way. It is then known by its text, or else by its place: what stands
in the same row of an unchanged file is the same record.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from voc_hooks.material.kinds import REPLY
from voc_hooks.material.layout import Layout
from voc_hooks.material.packs.covering import Covering
from voc_hooks.material.packs.left_out import Successor, find_successors
from voc_hooks.material.packs.same_rows import rows_still_there
from voc_hooks.record import Origin, Record
from voc_hooks.store.facets import makers_for
from voc_hooks.store.labels import LabelsByRecord
from voc_hooks.store.migrations.task_steps.format_2_stand_ins import StandIns, mark_pictures
from voc_hooks.store.migrations.task_steps.format_3_places import pairs_without_places
from voc_hooks.store.task_rows import MODEL, PERSON, Coding, Covered
from voc_hooks.task.active import ActiveTask

_SEARCHED = 1_000  # Of the records that share one text, so that many of 好评 cost little.


@dataclass
class Standing:
    """How a unit's records compare with those that have been saved, in it or in another unit."""

    arrived: list[Covered] = field(default_factory=list)  # Saved before, under another id or unit.
    late: set[int] = field(default_factory=set)  # The refs of those that never were.
    has_lost: bool = False
    # Some words that were read as the company's are a customer's, and so were never coded.
    has_new_voices: bool = False
    is_coded: bool = False


@dataclass
class _Newcomer:
    """A record that its unit did not have when it was saved."""

    record: Record
    row: Covered
    forebear: Covered | None = None  # The saved record that it turns out to be.


class _Heir(NamedTuple):
    old: Covered
    new: Covered


class Following:
    """Making it is the slow part, and only reads. `store` belongs in the task's transaction."""

    def __init__(
        self,
        task: ActiveTask,
        layout: Layout,
        units: dict[str, str],
        new_units: Collection[str],
        former_replies: Collection[int],
    ) -> None:
        """`units` gives, for each unit of the new layout, the id by which the task knows it.

        `former_replies` are the records that were taken for the company's until now.
        """
        self.standings: dict[str, Standing] = defaultdict(Standing)
        self.gone: Counter[str] = Counter()  # Saved records that are in no unit, by their file.
        # The ids of edited records, where a person had corrected the earlier words.
        self.edited: list[int] = []
        self._task = task
        self._layout = layout
        self._repeated: list[Successor] = []  # Saved records that are now repeats, or parts.
        self._new_units = new_units
        self._former_replies = former_replies
        self._covering = Covering(task)
        self._missing: list[Covered] = []  # Saved records that their units have no more.
        self._newcomers: list[_Newcomer] = []
        self._displaced: list[Covered] = []  # The new rows of records whose place has changed.
        self._heirs: list[_Heir] = []  # Records that take the labels of another id.
        self._found_again: list[Covered] = []  # The missing ones that are accounted for.
        saved_units = task.labels.codings()
        if saved_units:
            self._compare(units, saved_units)
            self._follow()

    def store(self) -> set[str]:
        """Store what was found, and return the units whose saves have changed."""
        labels = self._task.labels
        mark_pictures(self._task, self._missing)
        for maker in makers_for(self._task.store, MODEL):
            self._pass_on_labels(maker)
        joined = set()
        for maker in makers_for(self._task.store, PERSON):
            self._pass_on_labels(maker)
            joined |= self._join_corrections(maker)
        for heir in self._heirs:
            labels.move_quotes(heir.old, heir.new)
        arrived = [row for standing in self.standings.values() for row in standing.arrived]
        labels.uncover(self._found_again)
        labels.cover(self._displaced + arrived)
        for unit_id, standing in self.standings.items():
            if standing.arrived and labels.coding(unit_id) is None:
                labels.put(Coding(unit_id=unit_id, is_final=True))
            if standing.late:
                standing.is_coded = bool(labels.labels_by(MODEL, labels.covered_ids(unit_id)))
        return joined | {row.unit_id for row in (*self._found_again, *self._displaced, *arrived)}

    def _compare(self, units: dict[str, str], saved_units: Collection[str]) -> None:
        """Find what each unit had and has no more, and what it has that it did not have."""
        new_ids = {old_id: new_id for new_id, old_id in units.items()}
        for old_id in saved_units:
            self._compare_unit(old_id, new_ids.get(old_id, old_id))
        if not self._missing:
            return
        for unit_id, old_id in units.items():
            if old_id not in saved_units:
                for record in self._covering.records_of(unit_id):
                    self._add_newcomer(record)

    def _compare_unit(self, old_id: str, unit_id: str) -> None:
        self.standings[unit_id] = Standing()
        covered = {row.record: row for row in self._task.labels.covered(old_id)}
        records = self._covering.records_of(unit_id)
        present = {record.id for record in records}
        for row in covered.values():
            if row.record not in present:
                row.unit_id = unit_id
                self._missing.append(row)
        for record in records:
            if record.id not in covered:
                self._add_newcomer(record)
            elif covered[record.id].place != self._covering.place_of(record):
                self._displaced.append(self._covering.row_of(record))
            if record.id in covered:
                self._note_new_voice(record.id, record)

    def _note_new_voice(self, old_id: int, record: Record) -> None:
        if record.is_voiced and old_id in self._former_replies:
            self.standings[record.unit].late.add(record.ref)
            self.standings[record.unit].has_new_voices = True

    def _add_newcomer(self, record: Record) -> None:
        self._newcomers.append(_Newcomer(record, self._covering.row_of(record)))

    def _follow(self) -> None:
        """Match the missing records with the newcomers, by the surest sign first."""
        by_id = {row.record: row for row in self._missing}
        stand_ins = StandIns(self._task, self._missing)
        present = self._task.material.units_of(by_id) if by_id else {}
        for newcomer in self._newcomers:
            newcomer.forebear = by_id.get(newcomer.record.id)
        lost = [row for row in by_id.values() if row.record not in present]
        lost = [row for row in lost if not stand_ins.is_one(row)]
        lost = self._match_in_order(lost, lambda row: (row.place, row.mark))
        lost = self._match_by_text(lost)
        lost, outdated = self._match_left_out(lost)
        lost = self._match_in_order(lost, lambda row: row.place)
        lost = self._match_without_places(lost)
        for newcomer in self._unmatched():
            may_move = self._may_move(newcomer)
            stand_in = stand_ins.forebear(newcomer.record, newcomer.row, may_move=may_move)
            if stand_in:
                self._inherit(stand_in, newcomer)
        self._match_reworded(stand_ins)

        # These are not gone. They stay saved, so that their labels hold if a reading is undone.
        read_otherwise = rows_still_there(self._task.material, self._layout, lost)
        self._find_parts(lost, read_otherwise)
        outdated |= read_otherwise.keys()
        lost = [row for row in lost if row.record not in read_otherwise]

        self._note_arrivals(self._task.labels.labels_by(MODEL, by_id))
        gone = {row.record for row in lost}
        for row in self._missing:
            if stand_ins.is_one(row) and row.record not in present:
                is_gone = not stand_ins.is_accounted_for(row)
            else:
                is_gone = row.record in gone
            if is_gone:
                self.gone[row.path] += 1
                self.standings[row.unit_id].has_lost = True
            elif row.record not in outdated:
                self._found_again.append(row)

    def _match_in_order(
        self, lost: list[Covered], sign: Callable[[Covered], Hashable]
    ) -> list[Covered]:
        """Pair the records that share a sign of their place, and return those that are still lost.

        Where a row gives more or fewer records than it did, none is guessed: they are read again.
        """
        olds = defaultdict(list)
        for row in lost:
            if row.place:
                olds[sign(row)].append(row)
        news = defaultdict(list)
        for newcomer in self._unmatched():
            news[sign(newcomer.row)].append(newcomer)
        for shared, rows in olds.items():
            if len(rows) == len(news[shared]):
                for row, newcomer in zip(rows, news[shared], strict=True):
                    self._inherit(row, newcomer)
        return self._still_lost(lost)

    def _match_by_text(self, lost: list[Covered]) -> list[Covered]:
        """Pair the records that have the same words, and return those that are still lost."""
        by_mark = defaultdict(list)
        for row in lost:
            by_mark[row.mark].append(row)
        for newcomer in self._unmatched():
            # Its words may have been saved with markup or a name that is now taken out.
            marks = [newcomer.row.mark, *(newcomer.record.formerly or "").split()]
            candidates = [row for mark in marks for row in by_mark[mark][:_SEARCHED]]
            forebear = self._likeliest(candidates, newcomer)
            if forebear:
                by_mark[forebear.mark].remove(forebear)
                self._inherit(forebear, newcomer)
        return self._still_lost(lost)

    def _match_left_out(self, lost: list[Covered]) -> tuple[list[Covered], set[int]]:
        """Return the records that are still lost, and the ids of those that have been edited.

        An edited record stays saved, so that its labels hold again if the later export goes.
        """
        successors = find_successors(self._task, self._layout, lost)
        self._repeated = [each for each in successors if not each.is_edited]
        edits = {each.old.record: each.record for each in successors if each.is_edited}
        corrected = self._task.labels.labels_by(PERSON, edits)
        self.edited = sorted({edits[record] for record in corrected})
        found = {each.old.record for each in successors}
        return [row for row in lost if row.record not in found], set(edits)

    def _find_parts(self, lost: list[Covered], origins: dict[int, Origin]) -> None:
        """Where a row's words are split or joined anew, give a person's labels to its longest part.

        Its first may be only a greeting or a verdict. The model's labels are not passed on, since
        it reads the row's new records.
        """
        parts: dict[Origin, list[Record]] = defaultdict(list)
        for newcomer in self._unmatched():
            if newcomer.record.is_voiced:
                parts[newcomer.record.source].append(newcomer.record)
        for row in lost:
            origin = origins.get(row.record)
            if origin in parts:
                longest = max(parts[origin], key=lambda record: len(record.text))
                self._repeated.append(Successor(row, longest.id, is_edited=False))

    def _match_without_places(self, lost: list[Covered]) -> list[Covered]:
        """Pair the records that were saved before places were kept."""
        newcomers = {newcomer.record.id: newcomer for newcomer in self._unmatched()}
        for row, record in pairs_without_places(
            self._task, lost, newcomers.keys(), self.heir_ids()
        ):
            self._inherit(row, newcomers[record])
        return self._still_lost(lost)

    def _match_reworded(self, stand_ins: StandIns) -> None:
        """Pair the stand-ins of format 1 whose words are read in another way now."""
        unmatched = {newcomer.record.id: newcomer for newcomer in self._unmatched()}
        forebears = {each.record.id: each.forebear for each in self._newcomers if each.forebear}
        now = [(newcomer.record, newcomer.row) for newcomer in self._newcomers]
        for old, row in stand_ins.reworded(now, forebears):
            self._inherit(old, unmatched[row.record])

    def _likeliest(self, same_words: list[Covered], newcomer: _Newcomer) -> Covered | None:
        own = [row for row in same_words if row.unit_id == newcomer.row.unit_id]
        for row in own:
            if row.ref == newcomer.row.ref:
                return row
        if own:
            return own[0]
        if same_words and self._may_move(newcomer):
            return same_words[0]
        return None

    def _may_move(self, newcomer: _Newcomer) -> bool:
        """A record that waits in another unit to be read is not one that was deleted here."""
        return newcomer.record.is_copied or newcomer.row.unit_id in self._new_units

    def _inherit(self, old: Covered, newcomer: _Newcomer) -> None:
        newcomer.forebear = old
        self._heirs.append(_Heir(old, newcomer.row))

    def _unmatched(self) -> list[_Newcomer]:
        return [newcomer for newcomer in self._newcomers if newcomer.forebear is None]

    def heir_ids(self) -> dict[int, int]:
        """Give the new id of each saved record that has one, by the old id."""
        return {heir.old.record: heir.new.record for heir in self._heirs}

    def _still_lost(self, lost: list[Covered]) -> list[Covered]:
        followed = self.heir_ids()
        return [row for row in lost if row.record not in followed]

    def _note_arrivals(self, labelled: Collection[int]) -> None:
        """A newcomer needs no reading if its own unit has read it, or another has labelled it."""
        for newcomer in self._newcomers:
            row = newcomer.row
            old = newcomer.forebear
            if old and (old.unit_id == row.unit_id or old.record in labelled):
                self.standings[row.unit_id].arrived.append(row)
                self._note_new_voice(old.record, newcomer.record)
            elif newcomer.record.kind != REPLY:
                self.standings[row.unit_id].late.add(row.ref)

    def _pass_on_labels(self, maker: str) -> None:
        labels = self._task.labels
        known = labels.labels_by(maker, {heir.old.record for heir in self._heirs})
        by_unit: dict[str, LabelsByRecord] = defaultdict(dict)
        for old, new in self._heirs:
            if old.record in known:
                inherited = {label._replace(record=new.record) for label in known[old.record]}
                by_unit[new.unit_id][new.record] = inherited
        for unit_id, by_record in by_unit.items():
            labels.add_save(labels.new_save(unit_id, maker), by_record)

    def _join_corrections(self, maker: str) -> set[str]:
        """Give a person's labels of a repeat to its original, and return the units of those."""
        labels = self._task.labels
        known = labels.labels_by(maker, {each.old.record for each in self._repeated})
        originals = {each.record: each.old for each in self._repeated if each.old.record in known}
        has_its_own = labels.labels_by(maker, originals)
        units = set()
        for record, (unit_id, _) in self._task.material.units_of(originals).items():
            if record not in has_its_own:
                own = {label._replace(record=record) for label in known[originals[record].record]}
                labels.add_save(labels.new_save(unit_id, maker), {record: own})
                units.add(unit_id)
        return units
