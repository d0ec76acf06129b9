"""Lay out an exhibit's scatter or lines, for templates/exhibit.html to draw as SVG.

Text in a picture shrinks with it, so each chart is laid out twice: for a desk and for a phone.
"""

import math
from typing import Any

from voc_hooks.report.basis.shortening import shortened
from voc_hooks.report.model.exhibit import Cell, CellKind, Chart, Exhibit
from voc_hooks.report.render import cell_text
from voc_hooks.report.render.label_room import Box, LabelRoom, PlacedLabel, text_width
from voc_hooks.report.render.scales import Scale, bar_scale, reach, scale_of

Values = dict[str, Any]

_WIDTHS = {"wide": 800, "narrow": 340}
_HEIGHTS = {Chart.SCATTER: 400, Chart.LINES: 280}
_TOP = 30
_BOTTOM = 44
_RIGHT = 18
_GAP = 8
_LABEL_LENGTH = 10  # In Chinese characters. The table under the chart has each label whole.


def plots(exhibit: Exhibit) -> list[Values]:
    """Lay the chart out at each width. Other kinds of chart, and an empty one, have no plot."""
    if exhibit.chart is Chart.SCATTER and len(exhibit.series) == 2:
        laid_out = [_scatter(exhibit, name) for name in _WIDTHS]
    elif exhibit.chart is Chart.LINES and exhibit.rows:
        laid_out = [_lines(exhibit, name) for name in _WIDTHS]
    else:
        return []
    return [plot for plot in laid_out if plot["points"]]


class _Frame:
    """The area between a chart's axes, with its upright scale."""

    def __init__(self, exhibit: Exhibit, name: str, upright: Scale, kind: CellKind) -> None:
        self._name = name
        self._height = _HEIGHTS[exhibit.chart]
        self._upright = upright
        self._ticks = {tick: _tick_text(tick, kind) for tick in upright.ticks()}
        left = max(map(text_width, self._ticks.values())) + _GAP
        self.area = Box(left, _TOP, _WIDTHS[name] - _RIGHT, self._height - _BOTTOM)
        self.width = self.area.right - self.area.left

    def x(self, part: float) -> float:
        return round(self.area.left + part * self.width, 1)

    def y(self, value: float) -> float:
        height = self.area.bottom - self.area.top
        return round(self.area.bottom - self._upright.part(value) * height, 1)

    def room(self, points: list[Values]) -> LabelRoom:
        bounds = Box(self.area.left, _TOP - 14, _WIDTHS[self._name], self.area.bottom)
        return LabelRoom(bounds, [(point["x"], point["y"]) for point in points])

    def point(self, x: float, cell: Cell, row: int, column: int) -> Values:
        """Place a cell that has a value. `row` and `column` say where it stands in the exhibit."""
        assert cell.value is not None
        interval = None
        if cell.low is not None and cell.high is not None:
            interval = [self.y(cell.low), self.y(cell.high)]
        return {"x": x, "y": self.y(cell.value), "interval": interval, "row": row, "column": column}

    def values(self) -> Values:
        return {
            "name": self._name,
            "width": _WIDTHS[self._name],
            "height": self._height,
            "area": vars(self.area),
            "upTicks": [
                {"y": self.y(tick), "text": text, "isZero": tick == 0}
                for tick, text in self._ticks.items()
            ],
        }


def _scatter(exhibit: Exhibit, name: str) -> Values:
    across, up = exhibit.series
    level = scale_of(reach(row.cells[across] for row in exhibit.rows))
    upright = scale_of(reach(row.cells[up] for row in exhibit.rows))
    frame = _Frame(exhibit, name, upright, exhibit.columns[up].kind)
    points = []
    for number, row in enumerate(exhibit.rows):
        value = row.cells[across].value
        if value is not None and row.cells[up].value is not None:
            points.append(frame.point(frame.x(level.part(value)), row.cells[up], number, up))

    room = frame.room(points)
    labels = []
    is_numbered = False
    for point in points:
        text = shortened(exhibit.rows[point["row"]].label, _LABEL_LENGTH)
        label = room.near(point["x"], point["y"], text)
        if label is None:  # Its number in the table takes less room.
            is_numbered = True
            label = room.near(point["x"], point["y"], str(point["row"] + 1), may_cross=True)
        if label:
            labels.append(_label(label, point))
    kind = exhibit.columns[across].kind
    return {
        **frame.values(),
        "acrossTitle": exhibit.columns[across].heading,
        "upTitle": exhibit.columns[up].heading,
        "acrossTicks": [
            {"x": frame.x(level.part(tick)), "text": _tick_text(tick, kind)}
            for tick in level.ticks()
        ],
        "points": points,
        "lines": [],
        "labels": labels,
        "isNumbered": is_numbered,
    }


def _lines(exhibit: Exhibit, name: str) -> Values:
    series = exhibit.series
    kind = exhibit.columns[series[0]].kind if series else CellKind.COUNT
    frame = _Frame(exhibit, name, bar_scale(exhibit), kind)
    places = [frame.x((number + 0.5) / len(exhibit.rows)) for number in range(len(exhibit.rows))]
    points: list[Values] = []
    lines = []
    for column in series:
        earlier = None
        for number, row in enumerate(exhibit.rows):
            if row.cells[column].value is None:  # A line must not bridge what is not known.
                earlier = None
                continue
            point = frame.point(places[number], row.cells[column], number, column)
            points.append(point | {"interval": None})
            if earlier:
                lines.append({"start": earlier, "end": point})
            earlier = point

    room = frame.room(points)
    labels = []
    for point in sorted(points, key=lambda each: (-each["row"], each["y"])):
        cell = exhibit.rows[point["row"]].cells[point["column"]]
        text = cell_text.value_text(cell, kind) + cell_text.signs(cell)
        label = room.over(point["x"], point["y"], text)
        if label:
            labels.append(_label(label, point))
    return {
        **frame.values(),
        "acrossTitle": exhibit.row_heading,
        "upTitle": "",
        "acrossTicks": _row_ticks(exhibit, places, frame.width),
        "points": points,
        "lines": lines,
        "labels": labels,
        "isNumbered": False,
    }


def _row_ticks(exhibit: Exhibit, places: list[float], width: float) -> list[Values]:
    """Name as many of the rows along the axis as have room."""
    texts = [shortened(row.label, _LABEL_LENGTH) for row in exhibit.rows]
    needed = max(map(text_width, texts)) + _GAP
    every = math.ceil(needed * len(texts) / width)
    return [
        {"x": places[number], "text": texts[number]}
        for number in range(every // 2, len(texts), every)
    ]


def _label(label: PlacedLabel, point: Values) -> Values:
    box = label.box
    leader = label.leader
    # The width is only an estimate, so a label is held by the end that is next to its point.
    anchor = "middle"
    x = (box.left + box.right) / 2
    if box.left >= point["x"]:
        anchor = "start"
        x = box.left
    elif box.right <= point["x"]:
        anchor = "end"
        x = box.right
    return {
        "text": label.text,
        "x": round(x, 1),
        "y": round(box.bottom - 3.5, 1),
        "anchor": anchor,
        "point": point,
        "leader": [round(each, 1) for each in leader] if leader else None,
    }


def _tick_text(value: float, kind: CellKind) -> str:
    if kind in (CellKind.SHARE, CellKind.POINTS):
        value = round(100 * value, 8)
    text = f"{value:,.10g}".replace("-", "−")
    if kind is CellKind.SHARE:
        return f"{text}%"
    if kind in (CellKind.POINTS, CellKind.EFFECT) and value > 0:
        return f"+{text}"
    return text
