"""The values from which templates draw shares: as bars, and as columns over time."""

from typing import Any

from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.share_words import bare_share, uncorrected
from voc_hooks.report.model.breakdowns import Bar
from voc_hooks.report.model.exhibit import LEAST_FOR_A_SHARE
from voc_hooks.report.model.shares import CHART_MONTHS, MonthChart, PeriodShare, Share
from voc_hooks.report.render.links import PageFilters
from voc_hooks.report.render.scales import share_axis
from voc_hooks.report.render.wording import Wording
from voc_hooks.wording import percent

Values = dict[str, Any]


class ChartView:
    """A `length` is how far a bar reaches along its axis, in percent."""

    def __init__(self, wording: Wording, filters: PageFilters) -> None:
        self._wording = wording
        self._filters = filters

    def share(self, label: str, figure: Figure) -> Values:
        return {
            "label": label,
            "records": figure.count.records,
            "people": figure.count.people,
            "base": figure.base.records,
            "basePeople": figure.base.people,
            "fraction": figure.share,
            "share": self._wording.share(figure),
            "bareShare": bare_share(figure) if figure.base.people else "–",
            "detail": self._wording.month_detail(figure),
            "making": figure.making,
            "size": self._wording.out_of(figure),
            "filter": self._filters.of(figure.selection),
        }

    def share_bars(self, shares: list[Share]) -> Values:
        """Lay shares out on one axis. One of a tiny base would mislead, so it has only counts."""
        drawn = [share.figure for share in shares if _has_a_share(share)]
        axis = share_axis(figure.share for figure in drawn)
        bars = [
            {
                **self.share(share.label, share.figure),
                "length": length(share.figure.share, axis) if _has_a_share(share) else None,
                "isThin": share.is_thin,
                "isRest": share.is_rest,
                "isNamed": False,
            }
            for share in shares
        ]
        return {**self._as_labelled(drawn), "bars": bars}

    def breakdown(self, bars: list[Bar]) -> Values | None:
        """Give a theme's share of each note or keyword. One bar alone would repeat the whole."""
        if len(bars) < 2:
            return None
        shares = [Share(bar.label, bar.figure, is_rest=bar.is_rest) for bar in bars if bar.figure]
        return self.share_bars(shares)

    def count_bars(self, bars: list[Bar]) -> list[Values]:
        """Give how some records are spread. Each `share` is of the records of all the bars."""
        axis = share_axis(bar.records / bar.of for bar in bars if bar.of)
        return [self._count_bar(bar, axis) for bar in bars]

    def count_columns(self, bars: list[Bar], undated: str) -> list[Values]:
        """Give a column to the records of each of the last months."""
        months = [bar for bar in bars if bar.label != undated][-CHART_MONTHS:]
        most = max([1, *(bar.records for bar in months)])
        ticks = _ticks([(bar.label, bar.label) for bar in months])
        return [
            {**self._count_bar(bar, 1), **tick, "length": length(bar.records, most)}
            for bar, tick in zip(months, ticks, strict=True)
        ]

    def chart(self, chart: MonthChart | None) -> Values | None:
        if chart is None:
            return None
        figures = [month.figure for month in chart.months]
        axis = share_axis(figure.share for figure in [*figures, chart.whole])
        ticks = _ticks([(month.first, month.last) for month in chart.months])
        pairs = zip(chart.months, ticks, strict=True)
        return {
            **self._as_labelled(figures),
            "months": [self._month(month, axis) | tick for month, tick in pairs],
            "top": self._month(chart.top, axis),
            "whole": {
                "share": self._wording.share(chart.whole),
                "length": length(chart.whole.share, axis),
            },
            "notes": chart.notes,
            "caution": self._wording.peak(chart),
        }

    def _month(self, month: PeriodShare, axis: float) -> Values:
        return {
            **self.share(month.label, month.figure),
            "first": month.first,
            "last": month.last,
            "isThin": month.is_thin,
            "length": length(month.figure.share, axis),
        }

    def _count_bar(self, bar: Bar, axis: float) -> Values:
        values = {
            "label": bar.label,
            "count": bar.records,
            "share": percent(bar.records, bar.of),
            "length": length(bar.records / max(bar.of, 1), axis),
            "filter": self._filters.of(bar.selection),
        }
        if bar.is_rest:  # Templates ask whether this is defined.
            values["isRest"] = True
        return values

    def _as_labelled(self, figures: list[Figure]) -> Values:
        """Give what a chart says of its shares that are as labelled. Only a mix has stripes."""
        makings = [figure.making for figure in figures if figure.base.people]
        return {
            "hasStripes": uncorrected(makings) == "some",
            "chartKey": self._wording.as_labelled(figures, "chart"),
            "listKey": self._wording.as_labelled(figures, "list"),
        }


def length(value: float | None, axis: float) -> float:
    return round(100 * (value or 0) / axis, 1)


def _has_a_share(share: Share) -> bool:
    return share.figure.base.people >= LEAST_FOR_A_SHARE


def _ticks(periods: list[tuple[str, str]]) -> list[Values]:
    """Name each period under its column, as "03" or "03–05", with its year where that is new."""
    ticks = []
    earlier_year = ""
    for first, last in periods:
        first_year, first_month = first.split("-")
        last_year, last_month = last.split("-")
        months = first_month if first == last else f"{first_month}–{last_month}"
        year = first_year if first_year == last_year else f"{first_year}–{last_year[2:]}"
        ticks.append({"tick": months, "year": "" if year == earlier_year else year})
        earlier_year = year
    return ticks
