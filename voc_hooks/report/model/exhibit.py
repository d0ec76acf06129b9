"""An exhibit: a titled table of figures, with the chart that suits it.

Brands, waves, drivers and the tables that conclusions cite are all exhibits, so each format has
one renderer for them all. Their text is masked and in the report's language. Their numbers are
still numbers.

To show some, put them in an `ExhibitSection` and add that to `comparisons` in `build_report`.
It then has its place in the page and its menu, in the Markdown and in the workbook.
"""

from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

from voc_hooks.analysis.figures.chance import LEAST_RECORDS
from voc_hooks.analysis.figures.figure import Figure, Making
from voc_hooks.store.records import Selection

LEAST_FOR_A_SHARE = 5  # With fewer people, a figure such as 100% would only mislead.


class Chart(Enum):
    """How to draw an exhibit. Rows are the categories, and charted columns are the series."""

    NONE = "none"
    BARS = "bars"  # One series. Its values may be negative.
    GROUPED_BARS = "grouped"  # Each row has a bar for each series.
    LINES = "lines"  # The rows run along the axis, as months do, and each series is a line.
    SCATTER = "scatter"  # Each row is a point. The first series goes across, and the second up.


class CellKind(Enum):
    """What the values of a column are."""

    COUNT = "count"  # 1,200
    SHARE = "share"  # A fraction: 0.12 is 12%.
    POINTS = "points"  # A difference between two fractions: 0.12 is +12.
    NUMBER = "number"  # An amount, such as a mean rating: 4.20.
    EFFECT = "effect"  # A difference between two amounts, with its sign: +0.35.
    TEXT = "text"


class Mark(Enum):
    """A difference that is more than chance. The exhibit's notes say from what it differs."""

    HIGHER = "higher"
    LOWER = "lower"


@dataclass(frozen=True)
class Cell:
    value: float | None = None  # None where there is no figure.
    count: int | None = None  # Those who were counted.
    base: int | None = None  # Those of whom they are a part.
    low: float | None = None  # The 95% interval, in the unit of the value.
    high: float | None = None
    mark: Mark | None = None
    is_thin: bool = False  # Whether it rests on too few people to rely on.
    text: str = ""  # The words of a text column, or why there is no figure.
    selection: Selection | None = None  # The records behind it, to which the page links.
    making: Making = "counted"  # A corrected value is not its count over its base.


@dataclass(frozen=True)
class Column:
    heading: str
    kind: CellKind = CellKind.SHARE
    is_charted: bool = True  # A column of text is never charted.
    stance: str | None = None  # Its series takes this stance's colour.
    is_shaded: bool = False  # Whether a table tints each cell by its value, from -1 to 1.
    stands_out: bool = False  # With the row that stands out, it points at one cell.
    is_level: bool = False  # Beside one line, it has the figure of several rows together in each.


@dataclass(frozen=True)
class ExhibitRow:
    label: str
    cells: list[Cell]  # One for each column.
    stance: str | None = None  # Its bar or point takes this stance's colour.
    stands_out: bool = False  # As the client's own brand does, or a finding's own figure.
    priority: float = 0  # Where there is no room for every row, the highest are kept.
    is_whole: bool = False  # Whether it is all the other rows together.


@dataclass(frozen=True)
class Exhibit:
    title: str
    row_heading: str  # What the rows are, such as "Theme".
    columns: list[Column]
    rows: list[ExhibitRow]
    chart: Chart = Chart.NONE
    base: str = ""  # A sentence that says of whom the figures are, and ends with their n.
    notes: list[str] = field(default_factory=list)
    headline: str = ""  # What it shows, as a sentence with no full stop, for a slide's title.
    takeaway: str = ""  # A sentence to read it by, where the headline is only its title.
    scope: str = ""  # Whom it covers, where a reader would think of fewer. Its heading says so.
    marks_against: Literal["rest", "earlier", "zero"] = "rest"  # What ▲ and ▼ compare with.
    left_out: int = 0  # The rows that there was no room for. The first note then says so.
    # What is too long for the line under a chart. The page and the speaker's notes have it.
    details: list[str] = field(default_factory=list)

    @property
    def series(self) -> list[int]:
        """The positions of the columns that the chart draws."""
        if self.chart is Chart.NONE:
            return []
        charted = [
            position
            for position, column in enumerate(self.columns)
            if column.is_charted and column.kind is not CellKind.TEXT
        ]
        if self.chart is Chart.BARS:
            return charted[:1]
        if self.chart is Chart.SCATTER:
            return charted[:2]
        return charted


@dataclass(frozen=True)
class ExhibitSection:
    key: str  # Its anchor in the page, and its name in users' templates, such as "waves".
    title: str
    short_title: str  # For the page's menu and the workbook's tab. It holds no user's text.
    exhibits: list[Exhibit]
    # These sentences stand before the exhibits. With too little data they may be all there is.
    lead: list[str] = field(default_factory=list)
    # What a short format shows in place of all the exhibits. One may be a simpler form of another.
    chosen: list[Exhibit] = field(default_factory=list)
    # What it says in place of `lead`, where the chosen exhibits tell the rest themselves.
    short_lead: list[str] | None = None
    # How the chosen exhibits were made, for a format that says so under its method.
    method: list[str] = field(default_factory=list)

    @property
    def main(self) -> list[Exhibit]:
        """The exhibits that are worth a slide."""
        return self.chosen or self.exhibits


def share_cell(figure: Figure, mark: Mark | None = None, *, is_thin: bool = False) -> Cell:
    """Show a figure as a share of its base's people."""
    estimate = figure.estimate
    return Cell(
        value=figure.share,
        count=figure.count.people,
        base=figure.base.people,
        low=estimate.low if estimate else None,
        high=estimate.high if estimate else None,
        mark=mark,
        is_thin=is_thin,
        selection=figure.selection,
        making=figure.making,
    )


def careful_share(figure: Figure, mark: Mark | None = None) -> Cell:
    """Show a share as thin where its base is small, and only its counts where that is tiny."""
    people = figure.base.people
    if people < LEAST_FOR_A_SHARE:
        return Cell(count=figure.count.people, base=people, selection=figure.selection)
    return share_cell(figure, mark, is_thin=people < LEAST_RECORDS)
