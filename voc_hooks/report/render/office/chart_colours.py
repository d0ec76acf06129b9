"""Which of the theme's colours each bar, line and point has."""

from voc_hooks.report.model.exhibit import Exhibit, ExhibitRow, Mark
from voc_hooks.report.render.office.chart_parts import Colour

ACCENT = Colour("accent1")
MUTED = Colour("tx1", 24)
GREY = Colour("tx1", 50)
DARK_GREY = Colour("tx1", 72)
STANCE_COLOURS = {
    "positive": ACCENT,
    "negative": Colour("accent2"),
    "request": Colour("accent3"),
    "question": Colour("accent4"),
    "mixed": Colour("accent5"),
    "neutral": Colour("tx1", 42),
}
_IN_TURN = [Colour(f"accent{number}") for number in range(1, 7)]
_GREYS = [MUTED, GREY]
_TINT = 45  # The opacity of a bar that is clearly high, beside one that stands out.


def series_colours(exhibit: Exhibit) -> list[Colour]:
    """Give each charted column's. Beside one that stands out, a few others are greys."""
    columns = [exhibit.columns[position] for position in exhibit.series]
    others = [each for each in columns if not each.stands_out]
    has_greys = len(others) < len(columns) and len(others) <= len(_GREYS)
    taken = [STANCE_COLOURS.get(each.stance or "") for each in columns]
    free = [colour for colour in _IN_TURN if colour not in taken]
    colours = []
    for position, column in enumerate(columns):
        if column.stance in STANCE_COLOURS:
            colours.append(STANCE_COLOURS[column.stance])
        elif column.is_level:
            colours.append(GREY)
        elif has_greys and column.stands_out:
            colours.append(ACCENT)
        elif has_greys and not any(each.is_level for each in columns):
            colours.append(_GREYS[others.index(column)])
        else:
            colours.append(free[position % len(free)] if free else GREY)
    return colours


def row_colour(exhibit: Exhibit, row: ExhibitRow, of_series: Colour) -> Colour:
    """Give the colour of a row's only bar. Where one row stands out, the rest are muted.

    One that is clearly high keeps a tint, since a claim is often about it. The whole never has the
    full colour, which a reader takes for one part, such as the client's own brand.
    """
    colour = STANCE_COLOURS.get(row.stance or "", of_series)
    if row.stands_out and row.is_whole:
        return DARK_GREY
    if row.stands_out:
        return colour if colour.opacity == 100 else ACCENT
    if not any(each.stands_out for each in exhibit.rows):
        return colour
    if row.cells[exhibit.series[0]].mark is Mark.HIGHER and colour.opacity == 100:
        return Colour(colour.name, _TINT)
    return MUTED


def key_colour(exhibit: Exhibit) -> Colour | None:
    """Give the colour of the bar that stands out, where each row has one bar."""
    if len(exhibit.series) == 1:
        for row in exhibit.rows:
            if row.stands_out:
                return row_colour(exhibit, row, series_colours(exhibit)[0])
    return None
