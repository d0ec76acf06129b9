"""What would make a true count mislead. docs/report.md gives the rule of each flag."""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise

from voc_hooks.analysis.bursts import Burst, find_bursts
from voc_hooks.analysis.evidence.matching import plain
from voc_hooks.material.kinds import REPLY
from voc_hooks.report.basis.corpus import NOTE, ReadUnit, kind_of
from voc_hooks.report.basis.totals import EVERY_RECORD, Tally, Totals
from voc_hooks.store.label import sides_in, themes_in
from voc_hooks.store.material import CUSTOMER, SPAM
from voc_hooks.store.records import Record, RecordStore
from voc_hooks.store.task_rows import NOISE

_LEAST_RECORDS = 3
_LEAST_LIKES = 10
_THIN_SHARE = 0.3
_DENSER = 1.5  # A theme must be so many times as common in its largest unit as in the others.
# A text is planted where it has 8 Chinese characters under three notes, or 14 under two.
# Anyone may write a shorter one.
_PLANTED_CHARACTERS = 8
_PLANTED_BYTES = 3 * _PLANTED_CHARACTERS
_PLANTED_TWICE_BYTES = 3 * 14
_LEAST_DISTINCT_CHARACTERS = 4  # So that 哈哈哈哈哈哈哈哈 is none.


@dataclass(frozen=True)
class Flag:
    kind: str
    count: int
    of: int = 0
    unit: ReadUnit | None = None


@dataclass(frozen=True)
class PlantedText:
    records: list[Record]
    units: int


class Flags:
    def __init__(self, totals: Totals, first_seen: dict[str, int]) -> None:
        """`first_seen` has, for each theme, the `sequence` of the save that brought it."""
        self.planted = _planted_texts(totals.store, totals.batches)
        self.bursts = [each for each in find_bursts(totals.store) if not _is_all_noise(each)]
        self.thin = [unit for unit in totals.units if is_thin(unit)]
        self._totals = totals
        self._first_seen = first_seen
        self._planted_records = _records_by_label(self.planted)
        self._burst_records = _records_by_label(self.bursts)
        coded = [unit for unit in totals.units if unit.sequence]
        coded.sort(key=lambda unit: unit.sequence)
        self._sequences = [unit.sequence for unit in coded]
        self._records_before = [0, *accumulate(unit.voices for unit in coded)]

    def of(self, theme: Tally) -> list[Flag]:
        checks = (self._one_unit, self._one_comment, self._late, self._planted, self._burst)
        flags = [check(theme) for check in checks]
        return [flag for flag in flags if flag]

    def _one_unit(self, theme: Tally) -> Flag | None:
        records = theme.count.records
        if records < _LEAST_RECORDS or self._totals.units_coded < 2:
            return None
        unit, size = theme.by_unit.most_common(1)[0]
        # A unit with no title may be a mere batch of rows, so more is asked of it.
        allowed = 1 / 2 if unit.title else 2 / 3
        if size <= allowed * records:
            return None
        if not self._is_denser_in(unit, theme):
            return None
        return Flag("one_unit", size, records, unit)

    def _is_denser_in(self, unit: ReadUnit, theme: Tally) -> bool:
        """Whether a unit has more of a theme than its size explains."""
        store = self._totals.store
        selection = theme.selection
        waves = store.sizes(selection.where("unit", unit.id), "wave")
        if not unit.is_note and len(waves) == 1:
            # That one wave differs from another is a finding, and no accident of the parts.
            [(wave,)] = waves
            selection = selection.where("wave", wave)
        inside = store.size(selection.base().where("unit", unit.id))
        outside = store.size(selection.base()) - inside
        hits = theme.by_unit[unit]
        hits_outside = store.size(selection) - hits
        return outside > 0 and hits * outside >= _DENSER * hits_outside * inside

    def _one_comment(self, theme: Tally) -> Flag | None:
        if theme.count.records < 2 or theme.count.likes < _LEAST_LIKES:
            return None
        most = self._totals.store.at([theme.best_liked])[0].likes or 0
        if 2 * most <= theme.count.likes:
            return None
        return Flag("one_comment", most, theme.count.likes)

    def _late(self, theme: Tally) -> Flag | None:
        """Workers start side by side, so a theme is late only if much was coded without it."""
        units = len(self._sequences)
        units_before = bisect_left(self._sequences, self._first_seen.get(theme.name, 0))
        many_units = units_before >= max(2, units / 3)
        most_records = 2 * self._records_before[units_before] > self._records_before[-1]
        if many_units or most_records:
            return Flag("late", units_before, units)
        return None

    def _planted(self, theme: Tally) -> Flag | None:
        """These were counted in the whole theme, so they say nothing of one segment."""
        records = self._planted_records[theme.name, theme.stance]
        if records and theme.segment == EVERY_RECORD:
            return Flag("planted", records)
        return None

    def _burst(self, theme: Tally) -> Flag | None:
        records = self._burst_records[theme.name, theme.stance]
        if records and theme.segment == EVERY_RECORD:
            return Flag("burst", records)
        return None


def _is_all_noise(burst: Burst) -> bool:
    return all(NOISE in record.stances for record in burst.records)


def is_thin(unit: ReadUnit) -> bool:
    """Whether few of the comments that a note declares were collected."""
    return unit.collected < _THIN_SHARE * unit.declared


def _planted_texts(store: RecordStore, batches: set[str]) -> list[PlantedText]:
    """Find the texts that stand under several notes, the most widespread first."""
    alike: dict[str, list[Record]] = defaultdict(list)
    for record in _records_of_repeated_texts(store):
        if kind_of(record) != NOTE and record.kind != REPLY and record.voice != SPAM:
            alike[plain(record.text)].append(record)
    # Where a table was cut by size or by month, a text in two of its parts means nothing.
    planted = []
    for text, records in alike.items():
        units = len({record.unit for record in records} - batches)
        if _is_planted(text, units):
            planted.append(PlantedText(records, units))
    return sorted(planted, key=lambda each: -each.units)


def _is_planted(text: str, units: int) -> bool:
    if units < 2 or len(set(text)) < _LEAST_DISTINCT_CHARACTERS:
        return False
    if units == 2:
        return len(text.encode()) >= _PLANTED_TWICE_BYTES
    return len(text.encode()) >= _PLANTED_BYTES


def _records_of_repeated_texts(store: RecordStore) -> Iterator[Record]:
    """Find the texts that occur twice by their hashes, since a million texts do not fit memory."""
    hashes: dict[str, array[int]] = defaultdict(lambda: array("q"))
    refs: dict[str, array[int]] = defaultdict(lambda: array("q"))
    for unit_id, ref, text in store.texts(_PLANTED_CHARACTERS):
        hashes[unit_id].append(hash(plain(text)))
        refs[unit_id].append(ref)
    in_order = sorted(chain.from_iterable(hashes.values()))
    repeated = {one for one, following in pairwise(in_order) if one == following}
    for unit_id in refs:
        pairs = zip(refs[unit_id], hashes[unit_id], strict=True)
        own = [ref for ref, own_hash in pairs if own_hash in repeated]
        if own:
            yield from store.at_refs(unit_id, own)


def _records_by_label(groups: Iterable[PlantedText | Burst]) -> Counter[tuple[str, str | None]]:
    """Count the customers' records by theme and stance. None stands for any stance."""
    counts: Counter[tuple[str, str | None]] = Counter()
    records = [record for group in groups for record in group.records if record.voice == CUSTOMER]
    for record in records:
        counts.update((theme, None) for theme in themes_in(record.labels))
        counts.update((theme, stance) for theme, stance in sides_in(record.labels) if stance)
    return counts
