"""What would make a true count mislead."""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import accumulate, pairwise

from voc_hooks.analysis.evidence.matching import plain
from voc_hooks.material.kinds import REPLY
from voc_hooks.report.basis.corpus import NOTE, ReadUnit, kind_of
from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.store.material import CUSTOMER
from voc_hooks.store.records import Record

_LEAST_RECORDS = 3
_LEAST_LIKES = 10
_THIN_SHARE = 0.3
_PLANTED_BYTES = 24  # Under three notes: eight Chinese characters. Anyone may write a shorter text.
_PLANTED_TWICE_BYTES = 42


@dataclass(frozen=True)
class Flag:
    kind: str
    count: int
    of: int = 0
    unit: ReadUnit | None = None


class Flags:
    def __init__(self, totals: Totals, first_seen: dict[str, int]) -> None:
        self._totals = totals
        self._first_seen = first_seen
        coded = sorted(
            (unit for unit in totals.units if unit.sequence), key=lambda unit: unit.sequence
        )
        self._sequences = [unit.sequence for unit in coded]
        self._records_before = [0, *accumulate(unit.voices for unit in coded)]
        self.planted = _planted(totals)
        voices = (
            record for records in self.planted for record in records if record.voice == CUSTOMER
        )
        self._planted_in = Counter(
            (label.theme, stance)
            for record in voices
            for label in record.labels
            for stance in {label.stance, None}
        )
        self.thin = [unit for unit in totals.units if is_thin(unit)]

    def of(self, theme: Tally) -> list[Flag]:
        planted = self._planted_in[theme.name, theme.stance]
        found = [self._one_unit(theme), _one_comment(self._totals, theme), self._late(theme)]
        return list(filter(None, [*found, Flag("planted", planted) if planted else None]))

    def _one_unit(self, theme: Tally) -> Flag | None:
        if theme.count.records < _LEAST_RECORDS or self._totals.units_coded < 2:
            return None
        ((unit, count),) = theme.by_unit.most_common(1)
        most = (
            1 / 2 if unit.about.get("title") else 2 / 3
        )  # A unit that is no note may be a mere batch of rows.
        return (
            Flag("one_unit", count, theme.count.records, unit)
            if count > most * theme.count.records
            else None
        )

    def _late(self, theme: Tally) -> Flag | None:
        """Workers start side by side, so a theme is late only once a good part was coded without it."""
        before = bisect_left(self._sequences, self._first_seen.get(theme.name, 0))
        is_late = (
            before >= max(2, len(self._sequences) / 3)
            or 2 * self._records_before[before] > self._records_before[-1]
        )
        return Flag("late", before, len(self._sequences)) if is_late else None


def is_thin(unit: ReadUnit) -> bool:
    return bool(unit.about.get("collected", 0) < _THIN_SHARE * (unit.about.get("declared") or 0))


def _one_comment(totals: Totals, theme: Tally) -> Flag | None:
    if theme.count.records < 2 or theme.count.likes < _LEAST_LIKES:
        return None
    most = totals.store.at([theme.best_liked])[0].likes or 0
    return Flag("one_comment", most, theme.count.likes) if 2 * most > theme.count.likes else None


def _planted(totals: Totals) -> list[list[Record]]:
    """The records of each text that stands under several notes, the most widespread first."""
    least = _PLANTED_BYTES // 3
    marks = array("q", (hash(plain(text)) for _, _, text in totals.store.texts(least)))
    twice = {one for one, other in pairwise(sorted(marks)) if one == other}
    refs: dict[str, list[int]] = defaultdict(list)
    for mark, (unit_id, ref, _) in (
        zip(marks, totals.store.texts(least), strict=True) if twice else ()
    ):
        if mark in twice:
            refs[unit_id].append(ref)
    alike: dict[str, list[Record]] = defaultdict(list)
    for record in (
        record for unit_id in refs for record in totals.store.at_refs(unit_id, refs[unit_id])
    ):
        if kind_of(record) != NOTE and record.kind != REPLY:
            alike[plain(record.text)].append(record)
    spread = {
        text: len({record.unit for record in records})
        for text, records in alike.items()
        if len(records) > 1
    }
    found = [
        text
        for text, count in spread.items()
        if count > 1
        and len(text.encode()) >= (_PLANTED_BYTES if count > 2 else _PLANTED_TWICE_BYTES)
        if len(set(text)) > _LEAST_RECORDS  # Not 哈哈哈哈哈哈哈哈.
    ]
    return [alike[text] for text in sorted(found, key=lambda text: -spread[text])]
