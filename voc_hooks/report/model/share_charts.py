"""Make the exhibits that show one share in each row: as bars, or as a line over time."""

from collections.abc import Sequence
from dataclasses import replace

from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.model.bases import with_n
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.exhibit import Chart, Column, Exhibit, ExhibitRow, careful_share
from voc_hooks.report.model.shares import Share

_FEWEST_IN_A_LINE = 3


class ShareCharts:
    def __init__(self, contents: Contents) -> None:
        self._say = contents.words.say
        self._is_partly_coded = bool(contents.totals.awaiting)
        self.who = self._say("cited.people" if contents.totals.knows_people else "cited.records")

    def name(self, theme: str, stance: str | None) -> str:
        """For example: "Price", or "Price (Negative)"."""
        if stance is None:
            return theme
        return self._say("page.with_stance", theme=theme, stance=self._say(f"stance_{stance}"))

    def base(self, groups: str = "") -> str:
        """Say that the shares are of everyone analysed, or of those in each of some `groups`."""
        among = self._say("cited.base", who=self.who)
        if groups:
            return self._say("cited.shares_within", among=among, groups=groups)
        return self._say("cited.shares", among=among)

    def bars(
        self, title: str, row_heading: str, rows: list[ExhibitRow], base: str, stance: str | None
    ) -> Exhibit:
        column = Column(self._say("column_share"), stance=stance)
        notes = [self._say("themes_at_least")] if self._is_partly_coded else []
        return with_n(
            Exhibit(title, row_heading, [column], rows, Chart.BARS, base, notes), self._say
        )

    def over_time(self, what: str, periods: Sequence[Share], stance: str | None) -> Exhibit:
        rows = [
            ExhibitRow(period.label, [careful_share(period.figure)], priority=position)
            for position, period in enumerate(periods)
        ]
        title = self._say("charts.over_time", what=what)
        month = self._say("column_month")
        exhibit = self.bars(title, month, rows, self.base(month.lower()), stance)
        if len(rows) < _FEWEST_IN_A_LINE:
            return exhibit
        return replace(exhibit, chart=Chart.LINES)


def with_whole(exhibit: Exhibit, label: str, whole: Figure, *, stands_out: bool) -> Exhibit:
    """Add the share of all rows together: as the first bar, or as a level across the lines."""
    cell = careful_share(whole)
    if exhibit.chart is Chart.LINES:
        level = Column(label, stands_out=stands_out, is_level=True)
        rows = [replace(row, cells=[*row.cells, cell]) for row in exhibit.rows]
        return replace(exhibit, columns=[*exhibit.columns, level], rows=rows)
    row = ExhibitRow(label, [cell], stands_out=stands_out, priority=float("inf"), is_whole=True)
    return replace(exhibit, rows=[row, *exhibit.rows])
