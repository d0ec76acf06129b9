"""What a native chart is made of. templates/chart.xml writes these, and lengths are in points."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pptx.util import Pt

from voc_hooks.report.render.label_room import Box

Side = Literal["outEnd", "t", "b", "l", "r"]


@dataclass(frozen=True)
class Look:
    """The frame that a chart has, in EMU as Office measures it, and the size of its text."""

    width: int
    height: int
    font_size: float = 12

    @property
    def frame(self) -> Box:
        return Box(0, 0, self.width / Pt(1), self.height / Pt(1))


class Colour(NamedTuple):
    name: str  # One of the theme's, so that a template recolours the chart.
    opacity: int = 100  # A faint text colour is a grey on a light ground, and on a dark one.


@dataclass(frozen=True)
class PointLabel:
    number_format: str  # The label follows its value when that is edited.
    side: Side
    is_bold: bool = False
    has_name: bool = False  # Whether it starts with the name of its series.
    has_value: bool = True


@dataclass(frozen=True)
class Point:
    value: float | None
    colour: Colour
    label: PointLabel | None = None
    is_hollow: bool = False


@dataclass(frozen=True)
class Series:
    name: str
    colour: Colour
    number_format: str
    points: list[Point]
    is_dashed: bool = False

    @property
    def values(self) -> list[float | None]:
        return [point.value for point in self.points]


@dataclass(frozen=True)
class ValueAxis:
    low: float
    high: float
    step: float | None = None  # An axis with no step is not shown.
    number_format: str = "General"
    title: str = ""


@dataclass(frozen=True)
class Drawing:
    """In a scatter each category is a point, and the two series are its coordinates."""

    kind: Literal["bars", "lines", "scatter"]
    categories: list[str]
    series: list[Series]
    plot: Box
    axis: ValueAxis  # That of the values. In a scatter it goes up.
    across: ValueAxis | None = None  # Only a scatter has it.
    legend: Box | None = None
    gap: int = 50  # Between the bars of two rows, in percent of a bar.
    label_step: int = 1  # Only every so many categories are named along a line.
    months: list[int] | None = None  # On an axis of dates, each category's day as Excel counts.
    runs_upwards: bool = False  # Whether the bars' rows and series are listed from the bottom.
