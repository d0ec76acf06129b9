"""What has changed between the waves. Each wave is counted on its own base."""

from dataclasses import dataclass, replace
from itertools import pairwise

from voc_hooks.analysis.figures.chance import LEAST_RECORDS
from voc_hooks.analysis.figures.crosstab import crosstab_of
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.analysis.query.axes import Axis
from voc_hooks.report.basis.share_words import are_comparable
from voc_hooks.report.basis.totals import BASE, EVERY_RECORD, UNCODED, Tally
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.exhibit import Mark
from voc_hooks.report.model.wave_sources import WaveSources
from voc_hooks.store.records import Condition, Count, Value, ValueSpan
from voc_hooks.store.task_rows import DEFERRED, SKIPPED
from voc_hooks.task.waves import Wave, wave_label, waves_of

COMPLAINT = "negative"


@dataclass(frozen=True)
class WaveBase:
    name: str  # As a query takes it. That is not masked, so never show it to the client.
    label: str
    date: str  # When it arrived.
    records: int
    base: Count
    awaiting: int  # The records that wait to be coded.
    days: tuple[str, str] | None  # Those of its first and its last record.

    @property
    def is_thin(self) -> bool:
        return self.base.records < LEAST_RECORDS


@dataclass(frozen=True)
class WaveChange:
    """How a share differs from that of an earlier wave."""

    difference: float
    is_tested: bool  # A wave that is small or partly coded is not.
    mark: Mark | None = None


@dataclass(frozen=True)
class ThemeOverWaves:
    key: str  # The theme's name in labels and queries.
    name: str
    stance: str | None
    # One for each wave. It is None where the theme was not asked, or nothing is coded.
    figures: list[Figure | None]
    # One for each wave, against the wave before.
    steps: list[WaveChange | None]
    since_first: WaveChange | None = None  # Only with three waves or more.

    @property
    def latest(self) -> WaveChange | None:
        return self.steps[-1]


@dataclass(frozen=True)
class WaveComparison:
    waves: list[WaveBase]
    themes: list[ThemeOverWaves]  # The clearest change first.
    complaints: list[ThemeOverWaves]  # Of the themes that have other stances too.
    cautions: list[str]
    field: str  # The name by which a query takes the wave.


def compare_waves(contents: Contents) -> WaveComparison | None:
    """Give None unless two waves have records."""
    waves = waves_of(contents.task)
    if len(waves) < 2:
        return None
    sizes = contents.totals.store.sizes(EVERY_RECORD, "wave")
    present = [wave for wave in waves if (wave.name,) in sizes]
    if len(present) < 2:
        return None
    bases = [_wave_base(contents, wave, sizes[wave.name,]) for wave in present]
    return _Comparer(contents, bases).comparison()


class _Comparer:
    def __init__(self, contents: Contents, waves: list[WaveBase]) -> None:
        self._contents = contents
        self._waves = waves
        self._say = contents.words.say
        self._tallies = [theme for theme in contents.totals.themes if theme.count.records]
        asking = contents.shares.counter.asking
        self._not_asked = {each.name: asking.waves_not_asked(each.name) for each in self._tallies}

    def comparison(self) -> WaveComparison:
        complained_of = [
            theme.holding(COMPLAINT)
            for theme in self._tallies
            if COMPLAINT in theme.sides and len(theme.sides) > 1
        ]
        cautions = [*self._partly_coded(), *self._other_sources(), *self._unasked()]
        in_bursts = self._contents.shares.counter.in_bursts(BASE)
        if in_bursts:
            cautions.append(self._say("trends.without_bursts", count=in_bursts))
        return WaveComparison(
            waves=self._waves,
            themes=self._rows(self._tallies),
            complaints=self._rows(complained_of),
            cautions=cautions,
            field=self._contents.shares.counter.fields.name("wave"),
        )

    def _rows(self, tallies: list[Tally]) -> list[ThemeOverWaves]:
        figures = [self._figures(tally) for tally in tallies]
        last = len(self._waves) - 1
        pairs = list(pairwise(range(last + 1)))
        if last > 1:
            pairs.append((0, last))
        changes = {pair: self._changes(tallies, figures, *pair) for pair in pairs}
        rows = []
        for position, tally in enumerate(tallies):
            steps = [changes[wave, wave + 1][position] for wave in range(last)]
            name = self._contents.prose.name(tally.name)
            row = ThemeOverWaves(tally.name, name, tally.stance, figures[position], [None, *steps])
            if last > 1:
                row = replace(row, since_first=changes[0, last][position])
            rows.append(row)
        return sorted(rows, key=_clearest_first)

    def _figures(self, tally: Tally) -> list[Figure | None]:
        labels = {wave.name: wave.label for wave in self._waves}
        shares = self._contents.shares.by_value(tally, "wave", labels)
        figures: list[Figure | None] = []
        for wave, share in zip(self._waves, shares, strict=True):
            is_known = wave.base.records and wave.name not in self._not_asked[tally.name]
            figures.append(share.figure if is_known else None)
        return figures

    def _changes(
        self, tallies: list[Tally], figures: list[list[Figure | None]], earlier: int, later: int
    ) -> list[WaveChange | None]:
        """Give each row's change between the waves at two positions."""
        waves = (self._waves[earlier], self._waves[later])
        is_tested = not any(wave.is_thin or wave.awaiting for wave in waves)
        marks = {}
        if is_tested and tallies:
            marks = self._marks(tallies[0].stance, *waves)
        changes: list[WaveChange | None] = []
        for tally, row in zip(tallies, figures, strict=True):
            before = row[earlier]
            after = row[later]
            if before is None or after is None:
                changes.append(None)
                continue
            difference = _difference(before, after)
            mark = marks.get(tally.name)
            if (mark is Mark.HIGHER) != (difference > 0):
                mark = None  # The labels were tested, and the corrected shares go the other way.
            changes.append(WaveChange(difference, is_tested, mark))
        return changes

    def _marks(self, stance: str | None, earlier: WaveBase, later: WaveBase) -> dict[Value, Mark]:
        """Test every theme between two waves, just as a query by theme and wave does."""
        either = Condition("wave", earlier.name, earlier.name, (ValueSpan(later.name, later.name),))
        selection = EVERY_RECORD.narrowed(either)
        if stance:
            selection = selection.where("stance", stance)
        axes = [Axis("theme", "theme"), Axis("wave", "wave")]
        table = crosstab_of(self._contents.shares.counter, selection, axes)
        return {
            theme: Mark(cell.mark)
            for (theme, wave), cell in table.cells.items()
            if wave == later.name and cell.mark
        }

    def _partly_coded(self) -> list[str]:
        cautions = []
        for wave in self._waves:
            if wave.awaiting:
                values = {"count": wave.awaiting, "records": wave.records}
                cautions.append(self._say("waves.partly_coded", wave=wave.label, **values))
            elif wave.is_thin:
                cautions.append(self._say("waves.thin", wave=wave.label))
        return cautions

    def _other_sources(self) -> list[str]:
        sources = WaveSources(self._contents)
        cautions = []
        for earlier, later in pairwise(self._waves):
            differences = sources.differences(earlier.name, later.name)
            if differences:
                how = self._say("waves.semicolon").join(differences)
                labels = {"earlier": earlier.label, "later": later.label}
                cautions.append(self._say("waves.other_sources", how=how, **labels))
        return cautions

    def _unasked(self) -> list[str]:
        """Name the themes that were not asked, together where they missed the same waves."""
        comma = self._say("waves.comma")
        themes_by_waves: dict[str, list[str]] = {}
        for theme, names in self._not_asked.items():
            labels = comma.join(wave.label for wave in self._waves if wave.name in names)
            if labels:
                themes_by_waves.setdefault(labels, []).append(self._contents.prose.name(theme))
        return [
            self._say("waves.not_asked_of", waves=labels, themes=comma.join(themes))
            for labels, themes in themes_by_waves.items()
        ]


def _wave_base(contents: Contents, wave: Wave, records: int) -> WaveBase:
    store = contents.totals.store
    days = [day for (day,) in store.sizes(EVERY_RECORD.where("wave", wave.name), "day") if day]
    return WaveBase(
        name=wave.name,
        label=contents.words.text(wave_label(contents.task, wave)),
        date=wave.date,
        records=records,
        base=contents.shares.counts_by(BASE, "wave").get(wave.name, Count()),
        awaiting=_awaiting(contents, wave),
        days=(min(days), max(days)) if days else None,
    )


def _awaiting(contents: Contents, wave: Wave) -> int:
    """Count a wave's uncoded records, unless the part that is coded is a whole sample."""
    task = contents.task
    if not task.has_work():
        return 0  # The few refs that a finished unit left out are among the report's gaps.
    sample = contents.shares.counter.sample
    is_sample_unfinished = sample is not None and not sample.is_random
    at_rest = (SKIPPED,) if is_sample_unfinished else (SKIPPED, DEFERRED)
    by_unit = contents.totals.sizes_by_unit(UNCODED.where("wave", wave.name))
    return sum(size for unit, size in by_unit.items() if unit.status not in at_rest)


def _difference(before: Figure, after: Figure) -> float:
    """Compare like with like, so that a review of one wave does not look like a change."""
    if are_comparable(before, after):
        return round((after.share or 0) - (before.share or 0), 9)
    return round((after.labelled_share or 0) - (before.labelled_share or 0), 9)


def _clearest_first(row: ThemeOverWaves) -> tuple[bool, bool, float]:
    change = row.latest
    if change is None:
        return True, True, 0
    return False, change.mark is None, -abs(change.difference)
