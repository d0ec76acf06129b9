"""Show one cell of a table in an answer: as a line, as a part of its row's line, or as JSON."""

from voc_hooks.analysis.facets.definitions import facet_named
from voc_hooks.analysis.figures.crosstab import Crosstab, CrosstabCell
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.operations.querying.request import Json, QueryRequest, estimate_entries
from voc_hooks.operations.querying.table_notes import has_two_shares
from voc_hooks.store.records import ALSO, SECOND_STANCE, Count, Value
from voc_hooks.task.waves import wave_labels
from voc_hooks.wording import clip

_SIGNS = {"higher": "▲", "lower": "▼", None: ""}
_CORRECTED = "≈"


def sign_of(cell: CrosstabCell) -> str:
    return _SIGNS[cell.mark]


class CellView:
    def __init__(self, request: QueryRequest, table: Crosstab) -> None:
        self._request = request
        self._table = table
        self._wave_labels = wave_labels(request.task)
        self._stances = _second_stances(request, table)

    def name(self, cell: CrosstabCell, position: int = -1, length: int = 80) -> str:
        """Give its value on one axis. A bar in it is written as a filter takes it."""
        value = cell.values[position]
        task = self._request.task
        if value is None:
            is_facet = facet_named(task, self._table.axes[position].name)
            return task.say("facets.not_asked" if is_facet else "query.none")
        if self._table.axes[position].key == "wave":
            value = self._wave_labels.get(str(value), value)
        return clip(str(self._request.shown(value)), length).replace("|", "\\|")

    def header(self) -> str:
        say = self._request.say
        names = [clip(axis.name, 60) for axis in self._table.axes]
        if len(names) == 2:
            return say("crosstab.columns", rows=names[0], columns=names[1])
        columns = [say("query.columns", field=names[0])]
        if has_two_shares(self._table):
            columns.append(say("crosstab.within_column"))
        if self._table.design.overall:
            columns.append(say("crosstab.overall_column"))
        if self._stances:
            columns.append(say("crosstab.stances_column"))
        return "|".join(columns)

    def review_note(self, cells: list[CrosstabCell]) -> str:
        """Say which of these cells' shares a review has corrected, and that counts are counts."""
        figures = [cell.figure for cell in cells] + [self._first_figure(cell) for cell in cells]
        figures += [cell.overall for cell in cells if cell.overall]
        say = self._request.task.say
        is_any_as_labelled = any(figure.is_as_labelled for figure in figures)
        obstacles = {figure.obstacle for figure in figures if figure.is_as_labelled}
        if not any(figure.is_corrected for figure in figures):
            if "taught" in obstacles:
                return say("query.none_corrected_taught")
            if "later" in obstacles:
                return say("query.none_corrected_later")
            return say("query.none_corrected") if is_any_as_labelled else ""
        note = say("query.cells_corrected", sign=_CORRECTED)
        if any(figure.is_split_as_labelled for figure in figures):
            note += say("query.cells_split_as_labelled")
        if "taught" in obstacles:
            note += say("query.cells_taught")
        elif is_any_as_labelled:
            note += say("query.cells_as_labelled")
        return note

    def line(self, cell: CrosstabCell) -> str:
        """Write a row of a table of one field."""
        count = cell.figure.count
        first = self._first_figure(cell)
        shares = [self._share(first)]
        if has_two_shares(self._table):
            shares.append(self._fraction(cell.figure) if cell.figure.share is not None else "")
        shares[-1] += sign_of(cell)
        if cell.overall:
            shares.append(self._share(cell.overall))
        if self._stances:
            stances = self._stances.get(cell.value, {})
            shares.append(", ".join(f"{stance} {people}" for stance, people in stances.items()))
        counts = [count.records, count.people, count.likes, first.base.records]
        return "|".join([self.name(cell), *map(str, counts), *shares])

    def total(self, row: CrosstabCell) -> str:
        """Write the start of a row's line, in a table of two fields."""
        return f"{self.name(row)}|{row.figure.count.records}|{row.figure.count.people}"

    def part(self, cell: CrosstabCell) -> str:
        """Write a cell of a table of two fields."""
        count = cell.figure.count
        text = f"{self.name(cell, length=40)}: {self._fraction(cell.figure)}{sign_of(cell)}"
        if count.records != count.people:
            text += f" [{count.records}]"
        if cell.overall and cell.overall.share is not None:
            text += self._request.task.say("crosstab.beside", share=self._share(cell.overall))
        return text

    def entry(self, cell: CrosstabCell) -> Json:
        first = self._first_figure(cell)
        entry: Json = {"value": self._request.shown(cell.value), **_counts(first)}
        if first is not cell.figure:
            entry["within"] = _size(cell.figure.base)
        if cell.mark:
            entry["mark"] = cell.mark
        if cell.overall:
            entry["overall"] = _counts(cell.overall)
        if cell.value in self._stances:
            entry["stances"] = self._stances[cell.value]
        return entry

    def _first_figure(self, cell: CrosstabCell) -> Figure:
        """A stance or a subject on its own is first a share of the base, as in a placeholder."""
        if not has_two_shares(self._table):
            return cell.figure
        figure = cell.figure
        base = self._table.whole.base
        return self._request.counter.from_counts(figure.selection, figure.count, base)

    def _share(self, figure: Figure) -> str:
        if figure.share is None:
            return ""
        if figure.is_corrected:
            return _CORRECTED + self._request.share_text(figure)
        return self._request.share_text(figure)

    def _fraction(self, figure: Figure) -> str:
        if figure.share is None:
            return str(figure.count.people)
        return f"{figure.count.people}/{figure.base.people} {self._share(figure)}"


def _second_stances(request: QueryRequest, table: Crosstab) -> dict[Value, dict[str, int]]:
    """In a table of the themes that go with one, count each one's people by its own stance."""
    stances: dict[Value, dict[str, int]] = {}
    if [axis.key for axis in table.axes] != [ALSO]:
        return stances
    groups = request.counter.groups(request.selection, (ALSO, SECOND_STANCE), None)
    for group in sorted(groups, key=lambda group: -group.figures.people):
        theme, stance = group.values
        if stance is not None:
            stances.setdefault(theme, {})[str(stance)] = group.figures.people
    return stances


def _counts(figure: Figure) -> Json:
    counts: Json = figure.count._asdict()
    counts |= {"base": figure.base.records, "basePeople": figure.base.people}
    if figure.share is not None:
        counts["share"] = round(figure.share, 4)
    return counts | estimate_entries(figure)


def _size(count: Count) -> Json:
    return {"records": count.records, "people": count.people}
