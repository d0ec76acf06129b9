"""The tables that conclusions cite, as exhibits. They have the figures that `query` gives."""

from collections.abc import Iterator
from dataclasses import replace

from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.figures.crosstab import CrosstabCell
from voc_hooks.analysis.query.axes import Axis
from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.conclusions.prose import ShownTable
from voc_hooks.report.model.bases import with_n
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.exhibit import (
    Cell,
    CellKind,
    Chart,
    Column,
    Exhibit,
    ExhibitRow,
    ExhibitSection,
    Mark,
    careful_share,
)
from voc_hooks.report.model.leading_rows import for_one_slide
from voc_hooks.report.model.segment_bars import places_on_a_scale
from voc_hooks.report.model.shares import calendar
from voc_hooks.report.model.table_headlines import told_rows, with_headline
from voc_hooks.schema.conclusions import CitedTable
from voc_hooks.store.records import ALSO, OF_TIME, SECOND_STANCE, Condition, Value
from voc_hooks.store.task_rows import RESERVED
from voc_hooks.task.waves import wave_labels

_MOST_ROWS = 24
_MOST_COLUMNS = 8
# With more than these, a chart is harder to read than its table.
_MOST_SERIES = 5
_MOST_GROUPED_BARS = 40
_OF_A_BASE = ("subject", "theme", "stance", ALSO, SECOND_STANCE)
_NAMED_FIELDS = {
    "theme": "column_theme",
    ALSO: "column_theme",
    "stance": "column_stance",
    SECOND_STANCE: "column_stance",
    "month": "column_month",
    "by": "column_by",
    "subject": "brands.subject",
    "unit": "page.note",
    "voice": "page.voice",
    "rating": "page.field_rating",
    "question": "page.field_question",
    "keyword": "page.field_keyword",
    "file": "page.field_file",
    "year": "cited.year",
    "week": "cited.week",
    "day": "column_date",
    "wave": "cited.wave",
}


def cited_section(contents: Contents, given: list[CitedTable]) -> ExhibitSection | None:
    """Show the tables that stand by themselves."""
    shown = [contents.prose.table(table) for table in given]
    tables = [table for table in shown if table]
    exhibits = [cited_exhibit(contents, table) for table in tables]
    if not exhibits:
        return None
    title = contents.words.say("cited.title")
    chosen = [short_exhibit(contents, table) for table in tables]
    return ExhibitSection("crosstabs", title, title, exhibits, chosen=chosen)


def field_name(field: str, say: Say) -> str:
    """Name one of the fields that every task has."""
    return say(_NAMED_FIELDS[field])


def cited_exhibit(contents: Contents, shown: ShownTable) -> Exhibit:
    return _CitedExhibit(contents, shown).exhibit()


def short_exhibit(contents: Contents, shown: ShownTable) -> Exhibit:
    """Give the rows that one slide holds, under a headline that is true of those."""
    return _CitedExhibit(contents, shown).exhibit(is_short=True)


class _CitedExhibit:
    def __init__(self, contents: Contents, shown: ShownTable) -> None:
        self._contents = contents
        self._say = contents.words.say
        self._shown = shown
        self._counts = shown.counted.counts
        self._axes = self._counts.axes
        self._has_shares = self._counts.design.kind != "counts"
        self._left_out: list[str] = []

    def exhibit(self, *, is_short: bool = False) -> Exhibit:
        first = self._axes[0]
        values = self._values(first, self._counts.rows, _MOST_ROWS)
        kind = CellKind.SHARE if self._has_shares else CellKind.COUNT
        if len(self._axes) == 1:
            cells = {cell.values: cell for cell in self._counts.rows}
            values = self._ranked(first, values)
            places: list[tuple[Value, ...]] = [()]
            stance = self._shown.counted.query.stance
            columns = [Column(self._measure(), kind, stance=stance if stance in STANCES else None)]
        else:
            second = self._axes[1]
            cells = self._counts.cells
            across = self._values(second, self._counts.columns, _MOST_COLUMNS)
            places = [(value,) for value in across]
            columns = [
                Column(self._label(second, value), kind, stance=_stance(second, value))
                for value in across
            ]
        people = {cell.value: cell.figure.count.people for cell in self._counts.rows}
        rows = [
            ExhibitRow(
                label=self._label(first, value),
                cells=[self._cell(cells.get((value, *place))) for place in places],
                stance=_stance(first, value),
                priority=position if first.field in OF_TIME else people.get(value, 0),
            )
            for position, value in enumerate(values)
        ]
        names = " × ".join(map(self._field_name, self._axes))
        exhibit = Exhibit(
            title=self._shown.title or names,
            row_heading=self._field_name(first),
            columns=columns,
            rows=rows,
            chart=self._chart(len(rows), len(columns)),
            base=self._base(),
            notes=list(self._notes()),
            details=list(self._details(rows)),
            left_out=len(self._all_values(first, self._counts.rows)) - len(rows),
        )
        if is_short:
            exhibit = self._shortened(exhibit)
        about = self._shown.title.rstrip(".。") or self._shown.about or names
        exhibit = with_headline(exhibit, about, self._say)
        is_tested = len(self._axes) == 1 and self._counts.compared > 0
        has_marks = any(cell.mark for cell in self._counts.rows)
        if exhibit.takeaway and is_tested and not has_marks:
            caveat = self._say("cited.none_differs")
            exhibit = replace(exhibit, takeaway=f"{exhibit.takeaway} {caveat}")
        return with_n(exhibit, self._say, [self._counts.whole.count.people])

    def _shortened(self, exhibit: Exhibit) -> Exhibit:
        """Keep the latest periods, or else the marked rows and the largest."""
        if self._axes[0].field in OF_TIME:
            return for_one_slide(exhibit, self._say)
        marked = [row for row in exhibit.rows if any(cell.mark for cell in row.cells)]
        exhibit = for_one_slide(_preferring(exhibit, marked), self._say)
        if marked:
            return exhibit
        # A small page may have room for still fewer, and must keep those that are named.
        return _preferring(exhibit, told_rows(exhibit))

    def _all_values(self, axis: Axis, cells: list[CrosstabCell]) -> list[Value]:
        values: list[Value] = [cell.value for cell in cells if cell.value is not None]
        if axis.field in ("theme", ALSO):
            values = [value for value in values if value not in RESERVED]
        if axis.field == "month" and not axis.bands:  # A line must show a month with no records.
            values = list(calendar(map(str, values)))
        return values

    def _values(self, axis: Axis, cells: list[CrosstabCell], most: int) -> list[Value]:
        """Choose an axis's values: the latest periods, or else the largest, in their order."""
        values = self._all_values(axis, cells)
        if len(values) <= most:
            return values
        name = self._field_name(axis)
        if axis.field in OF_TIME:
            self._left_out.append(self._say("cited.latest", field=name, most=most, of=len(values)))
            return values[-most:]
        self._left_out.append(self._say("cited.largest", field=name, most=most, of=len(values)))
        people = {cell.value: cell.figure.count.people for cell in cells}
        largest = sorted(values, key=lambda value: -people[value])[:most]
        return [value for value in values if value in largest]

    def _ranked(self, axis: Axis, values: list[Value]) -> list[Value]:
        """Put names in the order of their shares, as bars are read. A scale keeps its own."""
        has_own_order = axis.bands or axis.key == "wave" or axis.field in OF_TIME
        if has_own_order or not self._has_shares:
            return values
        cannot_tell = self._contents.shares.counter.fields.cannot_tell(axis.field)
        known = [value for value in values if value != cannot_tell]
        places = places_on_a_scale({value: str(value) for value in known})
        if places is None:
            places = {cell.value: -(cell.figure.share or 0) for cell in self._counts.rows}
        unknown = [value for value in values if value == cannot_tell]
        return [*sorted(known, key=places.__getitem__), *unknown]

    def _cell(self, counted: CrosstabCell | None) -> Cell:
        if counted is None:
            return Cell() if self._has_shares else Cell(0)
        figure = counted.figure
        if self._contents.shares.counter.asking.is_of_a_gap(figure.selection):
            return Cell(text=self._say("waves.not_asked"))  # Its 0% would be no finding.
        if not self._has_shares:
            return Cell(figure.count.people, selection=figure.selection)
        if figure.share is None:
            return Cell()
        return careful_share(figure, Mark(counted.mark) if counted.mark else None)

    def _chart(self, rows: int, columns: int) -> Chart:
        asked = self._shown.chart
        if asked == "table" or columns > _MOST_SERIES:
            return Chart.NONE
        is_over_time = self._axes[0].field in OF_TIME and rows > 2
        if asked == "lines" or (asked is None and is_over_time):
            return Chart.LINES
        if columns == 1:
            return Chart.BARS
        if asked == "bars" or rows * columns <= _MOST_GROUPED_BARS:
            return Chart.GROUPED_BARS
        return Chart.NONE

    def _label(self, axis: Axis, value: Value) -> str:
        words = self._contents.prose.filter_words
        if axis.key == "wave":
            task = self._contents.task
            return self._contents.words.text(wave_labels(task)[str(value)])
        if not axis.bands:
            return words.value(axis.field, value)
        band = dict(axis.bands)[str(value)]
        # A band with no name of its own is called as the model typed it, which may need an alias.
        is_named = band.is_negated or self._contents.shares.counter.filters.group(str(value))
        if axis.field in ("file", "unit", *_OF_A_BASE) and not is_named:
            return words.values(band)
        return self._contents.words.prose(str(value).replace("..", "–"))

    def _field_name(self, axis: Axis) -> str:
        if axis.field in _NAMED_FIELDS:
            return field_name(str(axis.field), self._say)
        return self._contents.words.text(axis.name)

    def _in_a_sentence(self, axis: Axis) -> str:
        name = self._field_name(axis)
        return name.lower() if axis.field in _NAMED_FIELDS else name

    def _measure(self) -> str:
        stance = self._shown.counted.query.stance
        if self._has_shares and stance in STANCES:
            return self._say("cited.share_of_stance", stance=self._say(f"stance_{stance}"))
        if self._has_shares:
            return self._say("column_share")
        return self._say(
            "column_people" if self._contents.totals.knows_people else "column_records"
        )

    def _base(self) -> str:
        """Say what was counted, and of whom each figure is a share."""
        say = self._say
        design = self._counts.design
        who = say("cited.people" if self._contents.totals.knows_people else "cited.records")
        sentences = []
        segment = self._segment()
        if self._shown.about and not self._shown.title:
            sentences.append(say("cited.about", about=self._shown.about))
        elif segment:
            sentences.append(say("cited.only", segment=segment))
        if not self._has_shares:
            return " ".join([*sentences, say("cited.counts", who=who)])
        words = self._contents.prose.filter_words
        labels = [each for each in design.base.conditions if each.field in _OF_A_BASE]
        named = " · ".join(words.values(each) for each in labels if each.low is not None)
        if not named and [self._axes[place].field for place in design.grouping] == ["subject"]:
            return " ".join([*sentences, say("charts.base_of_subject", who=who)])
        key = _key_of_base([each for each in labels if each.low is not None])
        if design.kind == "answered":
            key = "cited.base_answered"
        among = say(key, who=who, labels=named, field=self._in_a_sentence(self._axes[-1]))
        groups = " × ".join(self._in_a_sentence(self._axes[place]) for place in design.grouping)
        if groups:
            sentences.append(say("cited.shares_within", among=among, groups=groups))
        else:
            sentences.append(say("cited.shares", among=among))
        return " ".join(sentences)

    def _segment(self) -> str:
        words = self._contents.prose.filter_words
        return words.segment(self._shown.counted.query, self._counts.whole.selection)

    def _notes(self) -> Iterator[str]:
        yield from self._left_out
        for axis, cells in zip(self._axes, (self._counts.rows, self._counts.columns), strict=False):
            lacking = sum(cell.figure.count.records for cell in cells if cell.value is None)
            if lacking and axis.field != ALSO:
                yield self._say("cited.lacking", count=lacking, field=self._in_a_sentence(axis))
        fields = [axis.field for axis in self._axes]
        if "theme" in fields and "stance" not in fields and not self._names_a_stance():
            yield self._say("cited.any_stance")
        if self._contents.totals.awaiting:
            yield self._say("themes_at_least")
        if self._counts.in_bursts:
            yield self._say("trends.without_bursts", count=self._counts.in_bursts)

    def _names_a_stance(self) -> bool:
        return any(each.field == "stance" for each in self._counts.whole.selection.conditions)

    def _details(self, rows: list[ExhibitRow]) -> Iterator[str]:
        if self._shown.about and self._shown.title:
            yield self._say("cited.about", about=self._shown.about)
        if any(cell.mark for row in rows for cell in row.cells):
            across = self._counts.design.across
            if across is None:
                yield self._say("cited.against_the_rest")
            else:
                field = self._in_a_sentence(self._axes[across])
                yield self._say("cited.against_others", field=field)


def _key_of_base(labels: list[Condition]) -> str:
    """Choose the words for a base by the kinds of label that narrow it."""
    if not labels:
        return "cited.base"
    if any(each.is_negated or each.field in ("stance", SECOND_STANCE) for each in labels):
        return "cited.base_of_group"
    if [each.field for each in labels] == ["theme"] and labels[0].is_plain:
        return "cited.base_of_theme"
    return "cited.base_labelled"


def _preferring(exhibit: Exhibit, first: list[ExhibitRow]) -> Exhibit:
    """Put some rows before all others in their claim to room."""
    lead = 1 + max((row.priority for row in exhibit.rows), default=0)
    rows = [
        replace(row, priority=row.priority + lead) if row in first else row for row in exhibit.rows
    ]
    return replace(exhibit, rows=rows)


def _stance(axis: Axis, value: Value) -> str | None:
    if axis.field in ("stance", SECOND_STANCE) and value in STANCES:
        return str(value)
    return None
