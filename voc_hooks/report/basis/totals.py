"""The counts of the whole task and of each theme. Noise and authors' words count in no theme."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.figures.figure import Figure, FigureCounter
from voc_hooks.material.kinds import REPLY
from voc_hooks.report.basis.corpus import Citation, ReadUnit
from voc_hooks.report.basis.subtotals import (
    BaseSubtotals,
    ByValue,
    UnitCounts,
    is_noise,
    subtotals_of,
)
from voc_hooks.store.label import Label, sides_in, themes_in
from voc_hooks.store.material import AUTHOR
from voc_hooks.store.records import Count, Field, LabelGroup, Record, Selection, Subtotal
from voc_hooks.store.task_rows import DEFERRED, NOISE, OTHER, RESERVED, SKIPPED

EVERY_RECORD = Selection()  # Of customers.
BASE = EVERY_RECORD.base()
UNCODED = EVERY_RECORD.where("theme", None)
OF_AUTHORS = Selection(voice=AUTHOR)
EVERY_VOICE = Selection(voice=None)

_NOT_TO_BE_CODED = (SKIPPED, DEFERRED)


@dataclass(eq=False)
class Tally:
    """The counts of a theme, or of the part of it that holds one stance."""

    name: str = ""
    definition: str = ""
    group: str = ""
    stance: str | None = None
    # What narrows it besides its theme. A subject here holds for the same label as the theme.
    segment: Selection = EVERY_RECORD
    count: Count = field(default_factory=Count)
    by_unit: Counter[ReadUnit] = field(default_factory=Counter)
    best_liked: int = 0  # The row of that record.
    # Only a whole theme has the rest.
    sides: dict[str, "Tally"] = field(default_factory=dict)  # Its parts, by stance.
    by_authors: int = 0  # Their comments, titles and notes.
    citations: list[Citation] = field(default_factory=list)
    pictured_in: set[ReadUnit] = field(default_factory=set)

    @property
    def selection(self) -> Selection:
        whole = self.segment.where("theme", self.name)
        if self.stance:
            return whole.where("stance", self.stance)
        return whole

    def labels_of(self, record: Record) -> list[Label]:
        """Give a record's labels that are counted here, of any stance. Each subject has its own."""
        return [
            label
            for label in record.labels
            if label.theme == self.name and self.is_about(label.subject)
        ]

    def is_about(self, subject: str) -> bool:
        """Whether a label with this subject, or with "" for none, is counted here."""
        for condition in self.segment.conditions:
            if condition.field != "subject":
                continue
            is_named = (subject or None) in [each.low for each in condition.alternatives()]
            if is_named == condition.is_negated or (condition.is_negated and not subject):
                return False
        return True

    @property
    def stances(self) -> Counter[str]:
        """The records of each stance."""
        return Counter({stance: side.count.records for stance, side in self.sides.items()})

    @property
    def units(self) -> int:
        return len(self.by_unit.keys() | self.pictured_in)

    @property
    def leading_stance(self) -> str:
        """The stance of the most people. A tie goes to more records, more quotes, then neutral."""
        quotes = Counter(citation.stance or "neutral" for citation in self.citations)

        def weight(stance: str) -> tuple[int, int, int, bool]:
            count = self.holding(stance).count
            return count.people, count.records, quotes[stance], stance == "neutral"

        return max(STANCES, key=weight)

    def holding(self, stance: str | None) -> "Tally":
        """Give the part that holds a stance. With no stance, or no records, give the whole."""
        if stance is None or not self.count.records:
            return self
        if stance in self.sides:
            return self.sides[stance]
        return Tally(self.name, stance=stance, segment=self.segment)

    def figures(self) -> dict[str, int]:
        return {
            "records": self.count.records,
            "people": self.count.people,
            "units": self.units,
            "likes": self.count.likes,
        }


@dataclass(frozen=True)
class GrandTotals:
    units: int
    records: int  # With noise, and with authors' own comments.
    counted: Count  # The customers' records less noise, coded or not.
    base: Count
    noise: int
    authors: int
    other: int
    uncoded: int

    def by_public_name(self) -> dict[str, int]:
        """Give them as `totals` has them, in JSON answers and in templates."""
        return {
            "units": self.units,
            "records": self.records,
            "counted": self.counted.records,
            "people": self.counted.people,
            "likes": self.counted.likes,
            "base": self.base.records,
            "basePeople": self.base.people,
            "noise": self.noise,
            "authors": self.authors,
            "other": self.other,
            "uncoded": self.uncoded,
        }


class Totals:
    def __init__(self, counter: FigureCounter, units: list[ReadUnit], themes: Themes) -> None:
        store = counter.store
        self.counter = counter
        self.store = store
        self.units = units
        self.unit = {unit.id: unit for unit in units}
        by_unit = UnitCounts(store)
        self._base_by_unit = by_unit.base
        for unit in units:
            unit.voices = by_unit.voices[unit.id]
        groups = list(by_unit.by_labels.values())
        without_noise = [group for group in groups if not is_noise(group)]
        coded = [group for group in without_noise if group.labels]
        self._counted = _count_of(without_noise)
        self.base = Tally(count=_count_of(coded), by_unit=self._records_in(by_unit.base.whole))
        self.unidentified = self.base.count.records - store.identified(BASE)

        tallies = self._count_themes(groups, by_unit)
        self.noise = tallies[NOISE].count.records
        self.other = tallies[OTHER].count.records
        self.uncoded = tallies[""].count.records
        self._add_what_is_not_counted(tallies)
        self.themes = [tally for name, tally in tallies.items() if name not in (*RESERVED, "")]
        self.themes.sort(key=self._rank)
        for tally in self.themes:
            theme = themes.get(tally.name)
            if theme:
                tally.definition = theme.definition
                tally.group = theme.group_name

    @property
    def knows_people(self) -> bool:
        return not self.store.is_by_record and self.unidentified < self.base.count.records

    @cached_property
    def awaiting(self) -> int:
        """The uncoded records that are still to be coded."""
        if not self.uncoded:
            return 0
        by_unit = self.sizes_by_unit(UNCODED)
        return sum(size for unit, size in by_unit.items() if unit.status not in _NOT_TO_BE_CODED)

    @cached_property
    def has_notes(self) -> bool:
        """Whether most units are notes, and not batches of rows, documents or conversations."""
        return 2 * sum(unit.is_note for unit in self.units) > len(self._units_with_material)

    @cached_property
    def batches(self) -> set[str]:
        """The ids of the units that were cut from a table by size."""
        return self.store.batches()

    @cached_property
    def has_parts(self) -> bool:
        """Whether the units are something that a client would count, as batches of rows are not."""
        ids = {unit.id for unit in self._units_with_material}
        return self.has_notes or (len(ids) > 1 and not ids <= self.batches)

    @property
    def has_repeat_writers(self) -> bool:
        """Whether the base has fewer people than records, so that both are worth giving."""
        return self.knows_people and self.base.count.people != self.base.count.records

    @cached_property
    def units_coded(self) -> int:
        """What a theme's units are out of."""
        units = self._units_with_material
        return sum(1 for unit in units if unit.sequence or unit in self.base.by_unit)

    @cached_property
    def grand(self) -> GrandTotals:
        authors = sum(self.store.size(OF_AUTHORS.where("kind", kind)) for kind in (AUTHOR, REPLY))
        return GrandTotals(
            units=len(self._units_with_material),
            records=self._counted.records + self.noise + authors,
            counted=self._counted,
            base=self.base.count,
            noise=self.noise,
            authors=authors,
            other=self.other,
            uncoded=self.uncoded,
        )

    def figure(self, theme: Tally) -> Figure:
        """Give a theme's share of the base, or of its segment's base where it has one."""
        if theme.segment != EVERY_RECORD:
            return self.counter.figure(theme.selection)
        return self.counter.from_counts(theme.selection, theme.count, self.base.count)

    def _rank(self, theme: Tally) -> tuple[float, int, int, int, int, str]:
        """Rank by the share that is shown, which after a review is not the order of the counts."""
        share = self.figure(theme).share or 0
        count = theme.count
        return -share, -count.people, -count.records, -theme.units, -count.likes, theme.name

    def within(self, theme: Tally, segment: Selection) -> Tally:
        """Count a theme again: in one segment, of one subject, or beside a second theme."""
        tally = Tally(theme.name, theme.definition, theme.group, segment=segment)
        self._count_again(tally)
        for (stance,) in self.store.sizes(tally.selection, "stance"):
            tally.sides[stance] = Tally(theme.name, stance=stance, segment=segment)
            self._count_again(tally.sides[stance])
        # A picture has no columns and no date, so only records' quotes can be in a segment.
        rows = set(self.store.rows(tally.selection))
        for citation in theme.citations:
            if citation.record and citation.record.row in rows and _is_of(tally, citation):
                tally.citations.append(citation)
        return tally

    def _count_again(self, tally: Tally) -> None:
        tally.count = self.store.count(tally.selection)
        tally.by_unit = self.sizes_by_unit(tally.selection)
        for record in self.records(tally.selection, 1):
            tally.best_liked = record.row

    def records(self, selection: Selection, most: int = -1) -> Iterator[Record]:
        """Give the records, the best liked first."""
        return self.store.records(selection, "likes", most)

    def sizes_by_unit(self, selection: Selection) -> Counter[ReadUnit]:
        sizes = self.store.sizes(selection, "unit")
        return Counter({self.unit[unit_id]: size for (unit_id,), size in sizes.items()})

    def subtotals_by(self, field: Field) -> BaseSubtotals:
        """Count the base and each theme by a field. A keyword is a unit's, so it needs no query."""
        if field == "unit":
            return self._base_by_unit
        if field == "keyword":
            keywords = {unit.id: unit.keyword or None for unit in self.units}
            return self._base_by_unit.regrouped(keywords)
        return subtotals_of(self.store, field)

    @cached_property
    def _units_with_material(self) -> list[ReadUnit]:
        return [unit for unit in self.units if unit.about]

    def _count_themes(self, groups: list[LabelGroup], by_unit: UnitCounts) -> "_Tallies":
        """Count every theme and stance."""
        of_themes: dict[str, list[LabelGroup]] = defaultdict(list)
        of_sides: dict[tuple[str, str | None], list[LabelGroup]] = defaultdict(list)
        for group in groups:
            if not group.labels:
                of_themes[""].append(group)
            for name in themes_in(group.labels):
                of_themes[name].append(group)
            for side in sides_in(group.labels):
                of_sides[side].append(group)

        tallies = _Tallies()
        for name, of_theme in of_themes.items():
            tallies[name] = _tally_of(of_theme, name)
        for name, subtotals in by_unit.base.themes.items():
            tallies[name].by_unit = self._records_in(subtotals)
        for (name, stance), sizes in sorted(by_unit.sides.items()):
            tally = _tally_of(of_sides[name, stance], name, stance)
            tally.by_unit = Counter({self.unit[unit_id]: size for unit_id, size in sizes.items()})
            tallies[name].sides[str(stance)] = tally
        return tallies

    def _records_in(self, subtotals: ByValue) -> Counter[ReadUnit]:
        return Counter({self.unit[unit_id]: own.records for unit_id, own in subtotals.items()})

    def _add_what_is_not_counted(self, tallies: "_Tallies") -> None:
        """Add authors' words, pictures and quotes. A theme may have nothing else."""
        for (name,), size in self.store.sizes(OF_AUTHORS, "theme").items():
            tallies[name or ""].by_authors = size
        for unit in self.units:
            for name in unit.pictured:
                tallies[name].pictured_in.add(unit)
            for citation in unit.citations:
                tallies[citation.theme or ""].citations.append(citation)


class _Tallies(dict[str, Tally]):
    """Tallies by theme, each made on first use. What is uncoded stands under ""."""

    def __missing__(self, name: str) -> Tally:
        self[name] = Tally(name)
        return self[name]


def _is_of(tally: Tally, citation: Citation) -> bool:
    """Whether a quote is about the tally's subject. Its record may speak of others too."""
    assert citation.record
    subjects = [label.subject for label in citation.record.labels if label.theme == tally.name]
    if citation.subject in subjects:
        return tally.is_about(citation.subject)
    return all(map(tally.is_about, subjects))


def _count_of(groups: list[LabelGroup]) -> Count:
    subtotal = Subtotal()
    for group in groups:
        subtotal.add(group.subtotal)
    return subtotal.count()


def _tally_of(groups: list[LabelGroup], name: str, stance: str | None = None) -> Tally:
    best_liked = max(groups, key=lambda group: group.rank).best_liked
    return Tally(name, stance=stance, count=_count_of(groups), best_liked=best_liked)
