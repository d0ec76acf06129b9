"""Share a page's width among a table's columns, by what each holds. Lengths are in points."""

from typing import NamedTuple

from voc_hooks.report.render.measure import longest_word, text_width
from voc_hooks.report.render.office.tables import OfficeTable

# These two are as in templates/word_styles.xml.
_FONT_SIZE = 8.5
_SMALL_FONT_SIZE = 8

_PADDING = 8  # A cell's two margins, and a little for its borders.
_ROOM_FOR_WORDS = 100  # In a narrower column, a long name is hard to read.
_LONGEST_TURNED_HEADING = 55


class TableFit(NamedTuple):
    widths: list[float]
    # The height of the header row where the figures' headings are turned to run upwards, or 0.
    turned_height: float


def fits(table: OfficeTable, width: float) -> bool:
    """Whether the columns can stand side by side, if need be with their headings turned."""
    return sum(_least_for_cells(table)) <= width


def fit(table: OfficeTable, width: float) -> TableFit:
    """Give each column the least that it needs, and then share out the rest."""
    for_cells = _least_for_cells(table)
    for_headings = [_longest_word(column.heading) for column in table.columns]
    least = [max(pair) for pair in zip(for_cells, for_headings, strict=True)]
    if sum(least) <= width:
        return TableFit(_widened(table, least, width), turned_height=0)
    longest = max(_on_one_line(column.heading) for column in table.columns)
    height = max(*for_headings, min(longest, _LONGEST_TURNED_HEADING))
    return TableFit(_widened(table, for_cells, width), turned_height=height)


def _least_for_cells(table: OfficeTable) -> list[float]:
    """A figure needs one line, while words may wrap."""
    widths = []
    for position, column in enumerate(table.columns):
        width = _widest_cell(table, position)
        if not column.is_numeric:
            width = min(width, _ROOM_FOR_WORDS)
        widths.append(width)
    return widths


def _widened(table: OfficeTable, least: list[float], width: float) -> list[float]:
    """Spend the spare width on the texts that would wrap, and what is then left on all alike."""
    spare = width - sum(least)
    if spare <= 0:
        return [each * width / sum(least) for each in least]
    lacking = []
    for position, column in enumerate(table.columns):
        # A heading reads well on two lines.
        wanted = max(_widest_cell(table, position), _on_one_line(column.heading) / 2)
        lacking.append(max(wanted - least[position], 0))
    granted = min(spare / max(sum(lacking), 1), 1)
    left_over = (spare - granted * sum(lacking)) / len(least)
    return [own + granted * more + left_over for own, more in zip(least, lacking, strict=True)]


def _widest_cell(table: OfficeTable, position: int) -> float:
    widths = [_FONT_SIZE]
    for row in table.rows:
        cell = row[position]
        widths.append(text_width(cell.text, _FONT_SIZE, is_bold=cell.stands_out))
        widths.append(text_width(cell.detail, _SMALL_FONT_SIZE))
    return max(widths) + _PADDING


def _longest_word(heading: str) -> float:
    return longest_word(heading, _FONT_SIZE, is_bold=True) + _PADDING


def _on_one_line(heading: str) -> float:
    return text_width(heading, _FONT_SIZE, is_bold=True) + _PADDING
