"""The report's section on waves, as exhibits."""

from dataclasses import replace

from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.share_words import compared_texts, headline_shares, uncorrected
from voc_hooks.report.basis.view_words import inside_a_sentence, views_text
from voc_hooks.report.model.bases import with_n
from voc_hooks.report.model.changes import ThemeOverWaves, WaveBase, WaveChange, WaveComparison
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.exhibit import (
    Cell,
    CellKind,
    Chart,
    Column,
    Exhibit,
    ExhibitRow,
    ExhibitSection,
    share_cell,
)

_MOST_WAVES_AS_BARS = 3
_MOST_LINES = 5
_MOST_NAMED = 5


def wave_section(comparison: WaveComparison | None, contents: Contents) -> ExhibitSection | None:
    if comparison is None:
        return None
    return _WaveExhibits(comparison, contents).section()


class _WaveExhibits:
    def __init__(self, comparison: WaveComparison, contents: Contents) -> None:
        self._comparison = comparison
        self._waves = comparison.waves
        self._say = contents.words.say
        self._who = self._say("cited.people" if contents.totals.knows_people else "cited.records")

    def section(self) -> ExhibitSection:
        comparison = self._comparison
        exhibits = []
        if comparison.themes:
            if len(self._waves) > _MOST_WAVES_AS_BARS:
                exhibits.append(self._lines())
            exhibits.append(self._table("waves.themes", comparison.themes))
        if comparison.complaints:
            exhibits.append(self._table("waves.complaints", comparison.complaints))
        exhibits.append(self._bases())
        sizes = [wave.base.people for wave in self._waves]
        exhibits = [with_n(each, self._say, sizes) for each in exhibits]
        chosen = exhibits[:1]
        if any(row.latest and row.latest.mark for row in comparison.complaints):
            chosen.append(exhibits[-2])
        pooled = self._say("waves.others_are_pooled")
        chosen[0] = replace(chosen[0], notes=[*chosen[0].notes, pooled])
        return ExhibitSection(
            key="waves",
            title=self._say("waves.title"),
            short_title=self._say("waves.short_title"),
            exhibits=exhibits,
            lead=[*self._verdict(), *comparison.cautions, pooled],
            short_lead=comparison.cautions,
            chosen=[self._for_a_chart(each) for each in chosen],
        )

    def _for_a_chart(self, exhibit: Exhibit) -> Exhibit:
        """A chart draws no changes, so its base does not speak of them."""
        if exhibit.chart is Chart.NONE:
            return exhibit
        exhibit = replace(exhibit, base=self._say("charts.waves_base", who=self._who))
        return with_n(_with_marks_on_bars(exhibit), self._say)

    def _headline(self, rows: list[ThemeOverWaves]) -> str:
        """Name the clearest change, which is the first row's, or say that there is none."""
        labels = {"earlier": self._waves[-2].label, "later": self._waves[-1].label}
        first = rows[0]
        if first.latest and first.latest.mark:
            earlier, later = [figure for figure in first.figures[-2:] if figure]
            before, after = headline_shares(earlier, later, self._say)
            what = views_text(first.name, first.stance, self._say)
            key = f"charts.wave_{first.latest.mark.value}"
            return self._say(key, what=what, before=before, after=after, **labels)
        if not any(row.latest and row.latest.is_tested for row in rows):
            return self._say("charts.waves_untested", **labels)
        if first.stance:
            return self._say("charts.complaints_level", **labels)
        return self._say("charts.waves_level", **labels)

    def _verdict(self) -> list[str]:
        """Say which of the latest wave's changes are more than chance."""
        rows = [*self._comparison.themes, *self._comparison.complaints]
        tested = [row for row in rows if row.latest and row.latest.is_tested]
        if not tested:
            return []
        labels = {"earlier": self._waves[-2].label, "later": self._waves[-1].label}
        moves = [self._move(row) for row in tested if row.latest and row.latest.mark]
        if not moves:
            return [self._say("waves.no_clear_change", **labels)]
        named = self._say("waves.semicolon").join(moves[:_MOST_NAMED])
        return [self._say("waves.clear_changes", changes=named, **labels)]

    def _move(self, row: ThemeOverWaves) -> str:
        earlier, later = [figure for figure in row.figures[-2:] if figure]
        before, after = compared_texts(earlier, later, self._say)
        name = inside_a_sentence(views_text(row.name, row.stance, self._say))
        return self._say("waves.move", theme=name, before=before, after=after)

    def _table(self, title: str, themes: list[ThemeOverWaves]) -> Exhibit:
        waves = self._waves
        columns = [Column(wave.label, stands_out=wave is waves[-1]) for wave in waves]
        has_more_waves = len(waves) > 2
        notes = []
        if has_more_waves:
            headings = [self._say("waves.against", wave=waves[each].label) for each in (-2, 0)]
            notes.append(self._say("waves.marks_of_steps"))
        else:
            headings = [self._say("waves.change")]
        columns += [Column(heading, CellKind.POINTS, is_charted=False) for heading in headings]
        columns.append(Column(self._say("waves.verdict"), CellKind.TEXT))

        rows = []
        for theme in themes:
            cells = [self._share(theme, position) for position in range(len(waves))]
            cells.append(_points(theme.latest))
            if has_more_waves:
                cells.append(_points(theme.since_first))
            cells.append(Cell(text=self._chance(theme.latest)))
            rows.append(ExhibitRow(theme.name, cells))
        if uncorrected(cell.making for row in rows for cell in row.cells) == "some":
            notes.append(self._say("shares.change_of_labels"))
        return Exhibit(
            title=self._say(title),
            row_heading=self._say("column_theme"),
            columns=columns,
            rows=rows,
            chart=Chart.GROUPED_BARS if len(waves) <= _MOST_WAVES_AS_BARS else Chart.NONE,
            base=self._say("waves.base"),
            notes=notes,
            headline=self._headline(themes),
            marks_against="earlier",
        )

    def _lines(self) -> Exhibit:
        themes = self._comparison.themes[:_MOST_LINES]
        rows = [
            ExhibitRow(
                wave.label, [self._share(theme, position) for theme in themes], priority=position
            )
            for position, wave in enumerate(self._waves)
        ]
        return Exhibit(
            title=self._say("waves.lines"),
            row_heading=self._say("waves.field"),
            columns=[Column(theme.name) for theme in themes],
            rows=rows,
            chart=Chart.LINES,
            base=self._say("waves.base"),
            headline=self._headline(themes),
            marks_against="earlier",
        )

    def _bases(self) -> Exhibit:
        columns = [
            Column(self._say("waves.days"), CellKind.TEXT),
            Column(self._say("waves.records"), CellKind.COUNT),
            Column(self._say("waves.base_records"), CellKind.COUNT),
        ]
        shows_people = any(wave.base.people != wave.base.records for wave in self._waves)
        if shows_people:
            columns.append(Column(self._say("waves.base_people"), CellKind.COUNT))
        rows = []
        for wave in self._waves:
            counts = [wave.records, wave.base.records]
            if shows_people:
                counts.append(wave.base.people)
            rows.append(ExhibitRow(wave.label, [Cell(text=self._days(wave)), *map(Cell, counts)]))
        records = sum(wave.records for wave in self._waves)
        return Exhibit(
            title=self._say("waves.bases"),
            row_heading=self._say("waves.field"),
            columns=columns,
            rows=rows,
            base=self._say("charts.waves_base", who=self._who),
            headline=self._say("charts.waves_sizes", count=len(rows), records=records),
        )

    def _days(self, wave: WaveBase) -> str:
        if wave.days is None:
            return self._say("undated")
        first, last = wave.days
        if first == last:
            return first
        return self._say("exhibit.interval", low=first, high=last)

    def _share(self, theme: ThemeOverWaves, position: int) -> Cell:
        wave = self._waves[position]
        figure: Figure | None = theme.figures[position]
        if figure is None:
            why = "waves.not_asked" if wave.base.records else "waves.not_coded"
            return Cell(text=self._say(why))
        step = theme.steps[position]
        # With two waves, the column of changes has the mark.
        mark = step.mark if step and len(self._waves) > 2 else None
        return share_cell(figure, mark, is_thin=wave.is_thin)

    def _chance(self, change: WaveChange | None) -> str:
        if change is None:
            return self._say("waves.not_compared")
        if not change.is_tested:
            return self._say("waves.not_tested")
        if change.mark:
            return self._say("waves.more_than_chance")
        return self._say("waves.may_be_chance")


def _with_marks_on_bars(exhibit: Exhibit) -> Exhibit:
    """With two waves the change has the mark, but a slide draws only the shares."""
    if exhibit.chart is not Chart.GROUPED_BARS or len(exhibit.series) != 2:
        return exhibit
    rows = []
    for row in exhibit.rows:
        earlier, later, change, *rest = row.cells
        rows.append(replace(row, cells=[earlier, replace(later, mark=change.mark), change, *rest]))
    return replace(exhibit, rows=rows)


def _points(change: WaveChange | None) -> Cell:
    if change is None:
        return Cell()
    return Cell(change.difference, mark=change.mark)
