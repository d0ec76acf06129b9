"""Tell the columns that belong to a record from those that change each time it is scraped."""

from voc_hooks.material.reading import dates
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.names import is_question, suggests
from voc_hooks.material.reading.shapes import DATE, INSTANT, NUMBER

# Counts grow, and several searches may find one record.
_OF_THE_SCRAPE = ("followers", "collects", "declared", "replies", "keyword")


def lasting_columns(columns: Columns) -> list[int]:
    """The attributes in which two copies of a row agree, however long apart they were scraped."""
    passing = {*scrape_times(columns), *columns.of(*_OF_THE_SCRAPE)}
    # The rating is compared as a number, since exports spell it in several ways.
    passing.update(columns.of("rating"))
    return [i for i in columns.kept if i not in passing and not _counts_votes(columns, i)]


def scrape_times(columns: Columns) -> list[int]:
    """The columns of times other than that of the writing. Any may be when the row was scraped."""
    times = [index for index, shape in enumerate(columns.shapes) if shape.kind in (DATE, INSTANT)]
    in_use = columns.at.values()
    return [index for index in times if index not in in_use]


def last_scrape(columns: Columns, rows: list[list[str]]) -> str:
    """The latest day that these rows have in a column of `scrape_times`, or ""."""
    cells = {row[index] for index in scrape_times(columns) for row in rows}
    return max((dates.date(cell) or "" for cell in cells), default="")


def _counts_votes(columns: Columns, index: int) -> bool:
    if columns.shapes[index].kind != NUMBER or is_question(columns.header[index]):
        return False
    return suggests(columns.header[index], "likes")
