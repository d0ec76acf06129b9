"""The charts that can show one finding. What its claim is about stands out in each."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Any

from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.figures.crosstab import crosstab_of
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.analysis.figures.table_design import design_within_subjects
from voc_hooks.analysis.query.axes import Axis
from voc_hooks.report.basis.share_words import bare_share
from voc_hooks.report.basis.view_words import views_text
from voc_hooks.report.conclusions.prose import ShownFinding, ShownTable
from voc_hooks.report.model.cited_tables import cited_exhibit, field_name
from voc_hooks.report.model.claimed_figures import claimed_row
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.exhibit import (
    Cell,
    CellKind,
    Chart,
    Exhibit,
    ExhibitRow,
    Mark,
    careful_share,
)
from voc_hooks.report.model.share_charts import ShareCharts, with_whole
from voc_hooks.store.records import Condition, Count, Field, Selection, Value

_FEWEST_RIVALS = 2


class FindingViews:
    def __init__(self, contents: Contents, shown: ShownFinding, lead: Figure) -> None:
        self._contents = contents
        self._say = contents.words.say
        self._counter = contents.shares.counter
        self._charts = ShareCharts(contents)
        self._shown = shown
        self._tally = shown.theme.holding(shown.stance)
        self._own = lead
        self._base = lead.within or lead.selection.base()
        self.is_within_subject = lead.within is not None
        self.theme = contents.prose.name(shown.theme.name)
        self._what = views_text(self.theme, shown.stance, self._say)

    def headline(self) -> str:
        what = self._described(self._what, self._shown.about, self._shown.segment)
        share = bare_share(self._own)
        return self._say("charts.holds", what=what, share=share, who=self._charts.who)

    def in_table(self, shown: ShownTable) -> Exhibit | None:
        """Point out the finding in the model's table. One on another base gives None."""
        table = cited_exhibit(self._contents, shown)
        for row_number, row in enumerate(table.rows):
            for column_number, cell in enumerate(row.cells):
                if self._is_own(cell) and cell.base == self._own.base.people:
                    return _pointing_at(table, row_number, column_number)
        counts = shown.counted.counts
        divides_it = _are_alike(counts.whole.selection, self._own.selection)
        has_its_base = _are_alike(counts.design.base, self._base)
        is_of_groups = len(counts.axes) == 1 and counts.design.grouping == (0,)
        if divides_it and has_its_base and is_of_groups and table.columns[0].kind is CellKind.SHARE:
            return self._with_own(table, is_cited=True)
        return None

    def part_in(self, chart: Exhibit) -> ExhibitRow | None:
        """Give the bar that stands out, unless that is the finding's own figure."""
        for row in chart.rows:
            if row.stands_out and not any(map(self._is_own, row.cells)):
                return row
        return None

    def across_subjects(self) -> Exhibit | None:
        """Show the same theme and stance for each subject, on the finding's own base."""
        selection = self._tally.selection
        named = [each for each in selection.conditions if each.field == "subject"]
        if len(named) != 1 or named[0].is_negated or named[0].is_lacking:
            return None
        of_any = selection.without("subject")
        own_names = [each.low for each in named[0].alternatives()]
        others = [each.name for each in self._contents.brands.all if each.name not in own_names]
        rows = self._subject_rows(of_any, others, is_within=self.is_within_subject)
        if not rows:
            return None
        mark = None
        if self.is_within_subject and len(own_names) == 1:
            mark = self._subject_marks.get(own_names[0])
        rows.append(
            ExhibitRow(self._shown.subject, [careful_share(self._own, mark)], stands_out=True)
        )
        base = self._charts.base()
        if self.is_within_subject:
            base = self._say("charts.base_of_subject", who=self._charts.who)
        about = self._contents.prose.filter_words.about(of_any)
        what = self._described(self._what, about, self._shown.segment)
        return self._bars(what, "subject", _largest_first(rows), base)

    def is_mostly_of_subjects(self) -> bool:
        """Whether it is about no subject, while most who hold it speak of one of several."""
        selection = self._tally.selection
        if len(self._contents.brands.all) < 2:
            return False
        if any(each.field not in ("theme", "stance") for each in selection.conditions):
            return False
        of_subjects = self._counter.count(selection.having("subject"))
        return 2 * of_subjects.people > self._own.count.people

    def by_subject(self) -> Exhibit:
        """Show a finding about all subjects among the people of each."""
        names = [each.name for each in self._contents.brands.all]
        rows = self._subject_rows(self._tally.selection, names, is_within=True)
        base = self._say("charts.base_of_subject", who=self._charts.who)
        return self._with_own(self._bars(self._what, "subject", _largest_first(rows), base))

    def _subject_rows(
        self, of_any: Selection, names: list[str], *, is_within: bool
    ) -> list[ExhibitRow]:
        """With `is_within`, each share is of that subject's people, and else of the whole base."""
        counts = self._contents.shares.counts_by(of_any, "subject")
        bases = self._contents.shares.counts_by(of_any.base(), "subject")
        rows = []
        for name in names:
            part = of_any.where("subject", name)
            count = counts.get(name, Count())
            if is_within:
                whole = of_any.base().where("subject", name)
                figure = self._counter.part_of(part, count, whole, bases.get(name, Count()))
            else:
                figure = self._counter.from_counts(part, count, self._own.base)
            if not figure.base.people:
                continue
            row = _row(self._contents.prose.subject(name), figure)
            if is_within:
                cell = careful_share(figure, self._subject_marks.get(name))
                row = replace(row, cells=[cell], priority=figure.base.people)
            rows.append(row)
        return rows

    @cached_property
    def _subject_marks(self) -> dict[Value, Mark]:
        """Find the subjects that differ from the rest, as a cited table of the same would."""
        of_any = self._tally.selection.without("subject")
        axes = [Axis("subject", "subject")]
        table = crosstab_of(self._counter, of_any, axes, designer=design_within_subjects)
        return {cell.value: Mark(cell.mark) for cell in table.rows if cell.mark}

    def within_subject(self) -> Exhibit:
        """Rank it among the themes with its stance, all as shares of its subject's people."""
        stance = self._shown.stance
        alike = replace(self._base, is_base=False).where("stance", stance)
        counts = self._contents.shares.counts_by(alike, "theme")
        rows = [_row(self.theme, self._own, stands_out=True)]
        for theme in self._contents.totals.themes:
            if theme.name in counts and theme.name != self._shown.theme.name:
                part = alike.where("theme", theme.name)
                figure = self._counter.part_of(part, counts[theme.name], self._base, self._own.base)
                rows.append(_row(self._contents.prose.name(theme.name), figure))
        title = self._say("charts.among_themes", stance=self._say(f"stance_{stance}").lower())
        labels = self._described(self._shown.subject, self._shown.segment)
        among = self._say("cited.base_labelled", who=self._charts.who, labels=labels)
        base = self._say("cited.shares", among=among)
        return self._charts.bars(
            title, self._say("column_theme"), _largest_first(rows), base, stance
        )

    def across_segment(self) -> Exhibit | None:
        """Show the other values of the field that the finding is within, or else all the rest."""
        conditions = self._tally.selection.segment().conditions
        if not conditions or self.is_within_subject:
            return None
        last = conditions[-1]
        others = tuple(each for each in self._tally.selection.conditions if each != last)
        wider = replace(self._tally.selection, conditions=others)
        labels = self._labels(last.field)
        what = self._described(self._what, self._shown.about)
        is_one_value = last.is_plain and last.low == last.high and last.low in labels
        if is_one_value and len(conditions) == 1:
            rows = self._rows_by(wider, last.field, labels, last)
            return self._bars(what, last.field, rows)
        rest = wider.narrowed(last._replace(is_negated=not last.is_negated))
        rows = [_row(self._shown.segment, self._own, stands_out=True)]
        # With several filters, the rest would need a name for each of them.
        if len(conditions) == 1:
            label = self._say("charts.the_rest")
        else:
            label = self._say("charts.overall")
            of_labels = tuple(each for each in others if each not in conditions)
            rest = replace(wider, conditions=of_labels)
        figure = self._counter.figure(rest)
        if not figure.base.people or self._counter.asking.is_of_a_gap(rest):
            return self.by_stance()
        rows.append(_row(label, figure))
        segment = self._say("charts.segment")
        base = self._charts.base(segment.lower())
        return self._charts.bars(what, segment, rows, base, self._shown.stance)

    def divided_by(self, field: Field, marks: dict[str, Mark]) -> Exhibit:
        """`marks` has the rows in which this very stance was found to differ."""
        rows = []
        for row in self._rows_by(self._tally.selection, field, self._labels(field)):
            if row.label in marks:
                cell = replace(row.cells[0], mark=marks[row.label])
                row = replace(row, cells=[cell], priority=math.inf)
            rows.append(row)
        exhibit = self._bars(self._what, field, rows)
        if field == "wave":
            exhibit = replace(exhibit, marks_against="earlier")
        return self._with_own(exhibit)

    def by_month(self) -> Exhibit | None:
        chart = self._contents.shares.chart(self._tally)
        if chart is None:
            return None
        exhibit = self._charts.over_time(self._what, chart.months, self._shown.stance)
        return self._with_own(replace(exhibit, notes=[*chart.notes, *exhibit.notes]))

    def among_themes(self) -> Exhibit:
        """Rank it among the themes with its stance, or among all views where those are few."""
        totals = self._contents.totals
        stance = self._shown.stance
        sides = [side for theme in totals.themes for side in theme.sides.values()]
        sides = [side for side in sides if side.selection != self._tally.selection]
        alike = [side for side in sides if side.stance == stance]
        is_of_one_stance = len(alike) >= _FEWEST_RIVALS or len(alike) == len(sides)
        own_name = self._charts.name(self.theme, stance)
        title = self._say("charts.among_views")
        if is_of_one_stance:
            sides = alike
            own_name = self.theme
            title = self._say("charts.among_themes", stance=self._say(f"stance_{stance}").lower())
        label = self._described(own_name, self._shown.about, self._shown.segment)
        rows = [_row(label, self._own, stands_out=True)]
        for side in sides:
            name = self._contents.prose.name(side.name)
            if not is_of_one_stance:
                name = self._charts.name(name, side.stance)
            rows.append(_row(name, totals.figure(side)))
        heading = self._say("column_theme")
        return self._charts.bars(title, heading, _largest_first(rows), self._charts.base(), stance)

    def by_stance(self) -> Exhibit:
        sides = self._shown.theme.sides
        rows = []
        for stance in [stance for stance in STANCES if stance in sides]:
            figure = self._contents.totals.figure(sides[stance])
            row = _row(
                self._say(f"stance_{stance}"), figure, stands_out=stance == self._shown.stance
            )
            rows.append(replace(row, stance=stance))
        what = self._described(self.theme, self._shown.about, self._shown.segment)
        return self._bars(what, "stance", _largest_first(rows), self._charts.base())

    def _rows_by(
        self, whole: Selection, field: Field, labels: dict[Any, str], own: Condition | None = None
    ) -> list[ExhibitRow]:
        counts = self._contents.shares.counts_by(whole, field)
        bases = self._contents.shares.counts_by(whole.base(), field)
        rows = []
        for position, (value, label) in enumerate(labels.items()):
            part = whole.where(field, value)
            if own and value == own.low:
                rows.append(_row(label, self._own, stands_out=True))
            elif value in bases and not self._counter.asking.is_of_a_gap(part):
                figure = self._counter.from_counts(part, counts.get(value, Count()), bases[value])
                priority = position if field in ("month", "wave") else figure.base.people
                rows.append(replace(_row(label, figure), priority=priority))
        return rows

    def _labels(self, field: Field) -> dict[Any, str]:
        """Name the values of a field, in their order. A field of very many has none."""
        if field == "month":
            return {month: month for month in self._contents.shares.months}
        known = self._contents.segment_fields.by_field.get(field)
        return known.labels if known else {}

    def _bars(self, what: str, field: Field, rows: list[ExhibitRow], base: str = "") -> Exhibit:
        if isinstance(field, int):
            heading = self._contents.segment_fields.by_field[field].name
            name = heading
        else:
            heading = field_name(field, self._say)
            name = heading.lower()
        title = self._say("charts.by", what=what, field=name)
        if not base:
            base = self._charts.base(name)
        elif self._shown.segment:
            base = f"{self._say('cited.only', segment=self._shown.segment)} {base}"
        return self._charts.bars(title, heading, rows, base, self._shown.stance)

    def _with_own(self, exhibit: Exhibit, *, is_cited: bool = False) -> Exhibit:
        """Add the whole to its parts. It is muted where the claim is about one of them."""
        part = None
        if exhibit.chart is not Chart.LINES:
            part = claimed_row(self._shown.claim, self._own, exhibit.rows, is_cited=is_cited)
        if part:
            exhibit = _pointing_at(exhibit, exhibit.rows.index(part), 0)
        label = self._say("charts.overall")
        if self._shown.subject:
            label = self._say("charts.overall_of", subject=self._shown.subject)
        return with_whole(exhibit, label, self._own, stands_out=part is None)

    def _is_own(self, cell: Cell) -> bool:
        return cell.selection is not None and _are_alike(cell.selection, self._own.selection)

    def _described(self, what: str, *parts: str) -> str:
        return " · ".join(filter(None, (what, *parts)))


def _are_alike(one: Selection, other: Selection) -> bool:
    return set(one.conditions) == set(other.conditions) and one.texts == other.texts


def _row(label: str, figure: Figure, *, stands_out: bool = False) -> ExhibitRow:
    return ExhibitRow(label, [careful_share(figure)], stands_out=stands_out)


def _largest_first(rows: list[ExhibitRow]) -> list[ExhibitRow]:
    return sorted(rows, key=lambda row: -(row.cells[0].value or 0))


def _pointing_at(table: Exhibit, row_number: int, column_number: int) -> Exhibit:
    rows = [replace(row, stands_out=False) for row in table.rows]
    rows[row_number] = replace(rows[row_number], stands_out=True)
    columns = list(table.columns)
    if len(columns) > 1:
        columns[column_number] = replace(columns[column_number], stands_out=True)
    return replace(table, rows=rows, columns=columns)
