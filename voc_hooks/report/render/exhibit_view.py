"""The values from which templates/exhibit.html and exhibit.md show an exhibit."""

from typing import Any

from voc_hooks.report.model.exhibit import Cell, CellKind, Chart, Column, Exhibit, ExhibitSection
from voc_hooks.report.render import cell_text
from voc_hooks.report.render.links import PageFilters
from voc_hooks.report.render.plots import plots
from voc_hooks.report.render.scales import Scale, bar_scale
from voc_hooks.report.render.wording import Wording

Values = dict[str, Any]

_DARKEST = 45  # In percent of the stance's colour.
_DARKEST_THIN = 14


class ExhibitView:
    def __init__(self, wording: Wording, filters: PageFilters) -> None:
        self._say = wording.say
        self._filters = filters

    def section(self, section: ExhibitSection) -> Values:
        return {
            "key": section.key,
            "title": section.title,
            "shortTitle": section.short_title,
            "lead": section.lead,
            "exhibits": [self.exhibit(exhibit) for exhibit in section.exhibits],
        }

    def exhibit(self, exhibit: Exhibit) -> Values:
        return {
            "title": exhibit.title,
            "chart": exhibit.chart.value,
            "rowHeading": exhibit.row_heading,
            "columns": _columns(exhibit),
            "rows": self._rows(exhibit),
            "plots": plots(exhibit),
            "base": exhibit.base,
            "notes": [
                *exhibit.details,
                *exhibit.notes,
                *cell_text.key_to_signs(exhibit, self._say),
            ],
        }

    def _rows(self, exhibit: Exhibit) -> list[Values]:
        scale = bar_scale(exhibit)
        has_bars = exhibit.chart in (Chart.BARS, Chart.GROUPED_BARS)
        with_bars = exhibit.series if has_bars else []
        rows = []
        for row in exhibit.rows:
            pairs = zip(row.cells, exhibit.columns, strict=True)
            cells = [self._cell(cell, column) for cell, column in pairs]
            for position in with_bars:
                cells[position]["bar"] = _bar(row.cells[position], scale)
            rows.append(
                {
                    "label": row.label,
                    "stance": row.stance,
                    "standsOut": row.stands_out,
                    "cells": cells,
                }
            )
        return rows

    def _cell(self, cell: Cell, column: Column) -> Values:
        return {
            "value": cell.value,
            "count": cell.count,
            "base": cell.base,
            "low": cell.low,
            "high": cell.high,
            "mark": cell.mark.value if cell.mark else None,
            "isThin": cell.is_thin,
            "text": cell_text.value_text(cell, column.kind),
            "signs": cell_text.signs(cell),
            "detail": cell_text.detail_text(cell, column.kind, self._say),
            "filter": self._filters.of(cell.selection) if cell.selection else None,
            # How many people the link leads to.
            "people": cell.count if column.kind is CellKind.SHARE else None,
            "shade": _shade(cell) if column.is_shaded else None,
            "bar": None,
        }


def _columns(exhibit: Exhibit) -> list[Values]:
    series = exhibit.series
    return [
        {
            "heading": column.heading,
            "kind": column.kind.value,
            "isText": column.kind is CellKind.TEXT,
            "stance": column.stance,
            "series": series.index(position) if position in series else None,
        }
        for position, column in enumerate(exhibit.columns)
    ]


def _shade(cell: Cell) -> Values | None:
    """Give a cell's tint. A thin cell's is fainter, so that it does not catch the eye."""
    if not cell.value:
        return None
    darkest = _DARKEST_THIN if cell.is_thin else _DARKEST
    stance = "positive" if cell.value > 0 else "negative"
    return {"stance": stance, "percent": round(darkest * min(abs(cell.value), 1))}


def _bar(cell: Cell, scale: Scale) -> Values:
    """Place a bar and its interval on their track, in percent of its width."""
    interval = None
    if cell.low is not None and cell.high is not None:
        interval = _span(cell.low, cell.high, scale)
    return {
        **_span(0, cell.value or 0, scale),
        "zero": round(100 * scale.part(0), 2),
        "interval": interval,
    }


def _span(one_end: float, other_end: float, scale: Scale) -> Values:
    start = scale.part(min(one_end, other_end))
    end = scale.part(max(one_end, other_end))
    return {"left": round(100 * start, 2), "width": round(100 * (end - start), 2)}
