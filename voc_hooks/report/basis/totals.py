"""The report's figures, each the answer to a query. Noise and authors' own words count in no theme."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import STANCES
from voc_hooks.material.kinds import REPLY
from voc_hooks.report.basis.corpus import Citation, ReadUnit
from voc_hooks.store.material import AUTHOR
from voc_hooks.store.records import Count, Record, RecordStore, Selection
from voc_hooks.store.task_rows import DEFERRED, NOISE, OTHER, RESERVED, SKIPPED

EVERY_RECORD = Selection()
BASE = EVERY_RECORD.base()

_NOT_TO_BE_CODED = (SKIPPED, DEFERRED)


@dataclass(eq=False)
class Tally:
    name: str = ""
    definition: str = ""
    count: Count = field(default_factory=Count)
    stances: Counter[str] = field(default_factory=Counter)
    by_unit: Counter[ReadUnit] = field(default_factory=Counter)
    sides: dict[str, "Tally"] = field(
        default_factory=dict
    )  # By stance: the part of the theme that holds it.
    stance: str | None = None  # Of such a part.
    group: str = ""
    best_liked: int = 0  # The row of that record.
    by_authors: int = 0  # Their comments, titles and notes.
    citations: list[Citation] = field(default_factory=list)
    pictured_in: set[ReadUnit] = field(default_factory=set)

    @property
    def selection(self) -> Selection:
        whole = EVERY_RECORD.where("theme", self.name)
        return whole.where("stance", self.stance) if self.stance else whole

    def holding(self, stance: str | None) -> "Tally":
        """The part of it that holds a stance. With none, or with no records to divide, all of it."""
        if stance is None or not self.count.records:
            return self
        return self.sides.get(stance) or Tally(self.name, stance=stance)

    @property
    def units(self) -> int:
        return len(self.by_unit.keys() | self.pictured_in)

    @property
    def leading_stance(self) -> str:
        cited = Counter(citation.stance or "neutral" for citation in self.citations)
        people = {stance: self.holding(stance).count.people for stance in STANCES}
        return max(
            STANCES,
            key=lambda each: (people[each], self.stances[each], cited[each], each == "neutral"),
        )

    def figures(self) -> dict[str, int]:
        return {
            "records": self.count.records,
            "people": self.count.people,
            "units": self.units,
            "likes": self.count.likes,
        }


class Totals:
    def __init__(self, store: RecordStore, units: list[ReadUnit], themes: Themes) -> None:
        self.store = store
        self.units = units
        self.unit = {unit.id: unit for unit in units}
        self._tallies: dict[str, Tally] = {}
        for (unit_id,), count in store.sizes(EVERY_RECORD, "unit").items():
            self.unit[unit_id].voices = count
        self.base = Tally(count=store.count(BASE))
        self.base.by_unit.update(
            {self.unit[unit]: count for (unit,), count in store.sizes(BASE, "unit").items()}
        )
        self.authors = sum(
            store.size(replace(EVERY_RECORD, voice=AUTHOR).where("kind", kind))
            for kind in (AUTHOR, REPLY)
        )
        self.unidentified = self.base.count.records - store.identified(BASE)
        self._count_themes()
        self.noise, self.other, self.uncoded = (
            self._tally(name).count.records for name in (NOISE, OTHER, "")
        )
        uncoded = store.sizes(EVERY_RECORD.where("theme", None), "unit") if self.uncoded else {}
        self.awaiting = sum(
            n for (unit,), n in uncoded.items() if self.unit[unit].status not in _NOT_TO_BE_CODED
        )
        for name, tally in self._tallies.items():
            if theme := themes.get(name):
                tally.definition, tally.group = theme.definition, theme.group_name
        self.themes = sorted(
            (tally for name, tally in self._tallies.items() if name not in (*RESERVED, "")),
            key=lambda tally: (
                -tally.count.people,
                -tally.count.records,
                -tally.units,
                -tally.count.likes,
                tally.name,
            ),
        )

    @property
    def knows_people(self) -> bool:
        return self.unidentified < self.base.count.records

    @cached_property
    def has_notes(self) -> bool:
        """Whether its units are notes, rather than batches of rows, documents or conversations."""
        return 2 * sum(unit.is_note for unit in self.units) > self.unit_count

    @cached_property
    def units_coded(self) -> int:
        """What a theme's units are out of."""
        return sum(
            bool(unit.about and (unit.sequence or unit in self.base.by_unit)) for unit in self.units
        )

    @cached_property
    def unit_count(self) -> int:
        return sum(bool(unit.about) for unit in self.units)

    @cached_property
    def _counted(self) -> Count:
        return self.store.count(Selection(has_noise=False)) if self.uncoded else self.base.count

    def figures(self) -> dict[str, int]:
        base, counted = self.base.count, self._counted
        return {
            "units": self.unit_count,
            "records": counted.records + self.noise + self.authors,
            "counted": counted.records,
            "people": counted.people,
            "likes": counted.likes,
            "base": base.records,
            "basePeople": base.people,
            "noise": self.noise,
            "authors": self.authors,
            "other": self.other,
            "uncoded": self.uncoded,
        }

    def records(self, selection: Selection, most: int = -1) -> Iterator[Record]:
        """The best liked first."""
        return self.store.records(selection, "likes", most)

    def _count_themes(self) -> None:
        store = self.store
        for (name,), count, best in store.groups(EVERY_RECORD, "theme", sort="likes"):
            self._tally(name).count, self._tally(name).best_liked = count, best
        for (name, stance), count, best in store.groups(BASE, "theme", "stance", sort="likes"):
            self._tally(name).stances[stance] = count.records
            self._tally(name).sides[stance] = Tally(
                name, count=count, stance=stance, best_liked=best
            )
        for (name, stance, unit_id), size in store.sizes(BASE, "theme", "stance", "unit").items():
            self._tally(name).by_unit[self.unit[unit_id]] += size
            self._tally(name).sides[stance].by_unit[self.unit[unit_id]] = size
        for (name,), size in store.sizes(replace(EVERY_RECORD, voice=AUTHOR), "theme").items():
            self._tally(name).by_authors = size
        for unit in self.units:
            for name in unit.pictured:
                self._tally(name).pictured_in.add(unit)
            for citation in unit.citations:
                self._tally(citation.theme).citations.append(citation)

    def _tally(self, name: str | None) -> Tally:
        """What is uncoded is under ""."""
        return self._tallies.get(name or "") or self._tallies.setdefault(
            name or "", Tally(name or "")
        )
