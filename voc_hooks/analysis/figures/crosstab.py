"""A query counted by one field or by two: each cell's figure, and its mark if it stands out.

    with counting(task) as store:
        table = crosstab(FigureCounter(task, store), Query(by=("theme", "wave")))

Values are as the store has them. Mask them before a model or a client sees them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from voc_hooks.analysis.figures.figure import Figure, FigureCounter
from voc_hooks.analysis.figures.marks import Gap, Mark, Marking
from voc_hooks.analysis.figures.table_design import Design, Designer, design_of
from voc_hooks.analysis.figures.table_marks import Place, TableMarks, group_of, values_of
from voc_hooks.analysis.query import Query
from voc_hooks.analysis.query.axes import Axis, axes_of
from voc_hooks.analysis.query.selecting import selection_of
from voc_hooks.errors import VocError
from voc_hooks.store.records import ALSO, OF_TIME, SECOND_STANCE, Count, Group, Selection, Value

MOST_CELLS = 100_000


@dataclass(frozen=True)
class CrosstabCell:
    values: Place  # One for each axis. None is for the records that lack the field.
    figure: Figure
    mark: Mark | None = None
    overall: Figure | None = None  # The same among all, where the design compares with that.
    first: int | None = None  # The row of its first record, in the order that was asked for.

    @property
    def value(self) -> Value:
        return self.values[-1]


@dataclass(frozen=True)
class Crosstab:
    axes: tuple[Axis, ...]
    design: Design  # What the shares are of, and what a mark compares.
    whole: Figure  # Of the query with no `by`.
    # In order, the cells of the first axis alone. With two axes, these totals have no marks.
    rows: list[CrosstabCell]
    # With two axes, the same for the second, and every cell that has a base or a record.
    columns: list[CrosstabCell] = field(default_factory=list)
    cells: dict[Place, CrosstabCell] = field(default_factory=dict)
    compared: int = 0  # How many comparisons had enough people.
    lacks_clusters: bool = False  # Whether some gap has no mark for want of notes.
    near_misses: dict[Place, Gap] = field(default_factory=dict)
    in_bursts: int = 0  # The records that the shares include, and the marks leave out.

    def cells_of(self, row: CrosstabCell) -> list[CrosstabCell]:
        """Give a row's cells, in the order of the columns."""
        places = [(row.value, column.value) for column in self.columns]
        return [self.cells[place] for place in places if place in self.cells]


def crosstab(counter: FigureCounter, asked: Query, designer: Designer = design_of) -> Crosstab:
    """Count a query that has one `by` or two. An unknown name raises `VocError`."""
    selection = selection_of(counter.filters, asked)
    axes = axes_of(counter.filters, asked, selection.conditions)
    return crosstab_of(counter, selection, axes, asked.sort, designer)


def crosstab_of(
    counter: FigureCounter,
    selection: Selection,
    axes: Sequence[Axis],
    sort: str | None = None,
    designer: Designer = design_of,
) -> Crosstab:
    """The same for a selection. An axis that is just a field is `Axis(field, name)`."""
    design = designer(selection, axes)
    table = _Table(counter, selection, axes, sort, design)
    in_bursts = table.in_bursts()
    tested = table
    if in_bursts:
        tested = _Table(counter.without_bursts, selection, axes, sort, design)
    verdict = tested.verdict()
    cells = dict(table.cells)
    for place, mark in verdict.marks.items():
        cells[place] = replace(cells[place], mark=mark)

    whole = counter.figure(selection)
    made = Crosstab(tuple(axes), table.design, whole, rows=[])
    made = replace(made, compared=verdict.compared, lacks_clusters=verdict.lacks_clusters)
    made = replace(made, near_misses=verdict.near_misses, in_bursts=in_bursts)
    if len(axes) == 1:
        return replace(made, rows=_in_order(counter, cells.values(), axes[0], sort))
    rows = _totals(counter, selection, axes[0], sort)
    if axes[1].field == SECOND_STANCE:
        selection = selection.without(ALSO)  # Else the columns would be the stances of that theme.
    columns = _totals(counter, selection, axes[1], sort)
    return replace(made, rows=rows, columns=columns, cells=cells)


def _totals(
    counter: FigureCounter, selection: Selection, axis: Axis, sort: str | None
) -> list[CrosstabCell]:
    table = _Table(counter, selection, [axis], sort, design_of(selection, [axis]))
    return _in_order(counter, table.cells.values(), axis, sort)


class _Table:
    """Counts the cells of a table, and has their gaps judged."""

    def __init__(
        self,
        counter: FigureCounter,
        selection: Selection,
        axes: Sequence[Axis],
        sort: str | None,
        design: Design,
    ) -> None:
        self._counter = counter
        self._selection = selection
        self._axes = axes
        self.design = design
        self._grouping = [axes[position] for position in self.design.grouping]
        self._groups = self._grouped(selection, axes, sort)
        self._bases = self._counts(self.design.base, self._grouping)
        self._overall: dict[Place, Count] = {}
        if self.design.overall:
            self._overall = self._counts(self.design.overall.counted, axes[-1:])
        places = [place for place in self._places() if not self._repeats_a_theme(place)]
        cells = [self._cell(place) for place in places]
        is_of_a_gap = counter.asking.is_of_a_gap
        self.cells = {cell.values: cell for cell in cells if not is_of_a_gap(cell.figure.selection)}

    def in_bursts(self) -> int:
        """Count the records of bursts among all that the table compares."""
        if self.design.overall:
            return self._counter.in_bursts(self.design.overall.base)
        if self.design.across is None:
            return 0
        return self._counter.in_bursts(self.design.base)

    def verdict(self) -> Marking[Place]:
        # A theme that some wave was not read for would differ for that reason alone.
        figures = {
            place: cell.figure
            for place, cell in self.cells.items()
            if not self._counter.asking.gaps_in(cell.figure.selection)
        }
        marks = TableMarks(self._counter, self._selection, self._axes, self.design)
        return marks.verdict(figures, lambda place: self.cells[place].overall)

    def _grouped(
        self, selection: Selection, axes: Sequence[Axis], sort: str | None = None
    ) -> dict[Place, Group]:
        groups = self._counter.groups(selection, tuple(axis.key for axis in axes), sort)
        return {values_of(axes, group.values): group for group in groups}

    def _counts(self, selection: Selection, axes: Sequence[Axis]) -> dict[Place, Count]:
        if not axes:
            return {(): self._counter.count(selection)}
        return {place: group.figures for place, group in self._grouped(selection, axes).items()}

    def _places(self) -> Iterable[Place]:
        """List the cells that have records, and the empty ones, since nought is a share too."""
        places = dict.fromkeys(self._groups)
        if self.design.kind == "counts":
            return places
        if len(self._grouping) == len(self._axes):
            return places | dict.fromkeys(each for each in self._bases if None not in each)
        counted = 1 if self.design.grouping == (0,) else 0
        values = [place[counted] for place in places] + [value for (value,) in self._overall]
        values = [value for value in dict.fromkeys(values) if value is not None]
        if len(values) * len(self._bases) > MOST_CELLS:
            raise VocError("crosstab.too_many_cells", most=MOST_CELLS)
        for group, value in product(self._bases, values):
            place = (*group[:counted], value, *group[counted:])
            places[place] = None
        return places

    def _repeats_a_theme(self, place: Place) -> bool:
        """Whether a cell asks how often a theme goes with itself."""
        fields = [axis.field for axis in self._axes]
        if ALSO not in fields:
            return False
        also = place[fields.index(ALSO)]
        if "theme" in fields:
            return also == place[fields.index("theme")]
        asked = [each for each in self._selection.conditions if each.field in ("theme", ALSO)]
        named = [one.low for each in asked if not each.is_negated for one in each.alternatives()]
        return also in named

    def _cell(self, place: Place) -> CrosstabCell:
        group = self._groups.get(place)
        count = group.figures if group else Count()
        selection = _narrowed(self._selection, self._axes, place)
        own = group_of(self.design, place)
        within = _narrowed(self.design.base, self._grouping, own)
        figure = self._figure(place, selection, count, within, self._bases.get(own, Count()))
        return CrosstabCell(
            place, figure, overall=self._wider(place), first=group.first if group else None
        )

    def _wider(self, place: Place) -> Figure | None:
        overall = self.design.overall
        if overall is None:
            return None
        selection = self._axes[-1].narrow(overall.counted, place[-1])
        count = self._overall.get(place[-1:], Count())
        return self._figure(
            place, selection, count, overall.base, self._counter.count(overall.base)
        )

    def _figure(
        self, place: Place, selection: Selection, count: Count, within: Selection, base: Count
    ) -> Figure:
        # A record that lacks the counted field is not among those that have it.
        is_unanswered = self.design.kind == "answered" and place[-1] is None
        if self.design.kind in ("counts", "base") or is_unanswered:
            return self._counter.from_counts(selection, count, base)
        return self._counter.part_of(selection, count, within, base)


def _narrowed(selection: Selection, axes: Sequence[Axis], place: Place) -> Selection:
    for axis, value in zip(axes, place, strict=True):
        selection = axis.narrow(selection, value)
    return selection


def _in_order(
    counter: FigureCounter, cells: Iterable[CrosstabCell], axis: Axis, sort: str | None
) -> list[CrosstabCell]:
    """Put periods, numbers and named groups in their own order, and anything else by size."""
    bands = [name for name, _ in axis.bands]
    if axis.key == "wave":
        bands = counter.asking.wave_names

    cannot_tell = counter.fields.cannot_tell(axis.field)

    def order(cell: CrosstabCell) -> tuple[object, ...]:
        count = cell.figure.count
        if cell.value is None:
            return (4,)
        if cell.value == cannot_tell:
            return (3,)
        if sort == "likes" and axis.field not in OF_TIME:
            return (0, -count.likes, str(cell.value))
        if bands:
            return (1, bands.index(str(cell.value)))
        if axis.field in OF_TIME or not isinstance(cell.value, str):
            return (1, cell.value)
        return (2, -count.people, -count.records, cell.value)

    return sorted(cells, key=order)
