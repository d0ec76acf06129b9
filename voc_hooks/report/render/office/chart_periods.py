"""Place the rows of a line chart along its axis, and name as many as there is room for."""

import math
import re
from dataclasses import dataclass
from datetime import date

from voc_hooks.report.model.exhibit import Exhibit
from voc_hooks.report.render.office.short_names import in_two_lines, short_names, width_of

# A month, or the first of several that are joined. Excel has no dates before 1900.
_MONTH = re.compile(r"((?:19|20)\d\d)-(0[1-9]|1[0-2])(?: |$)")
_DAY_ZERO = date(1899, 12, 30)
_MONTH_STEPS = (1, 2, 3, 4, 6, 12)
# These are in ems.
_WIDEST_LINE = 7.5
_LONGEST_NAME = 13
_BETWEEN_NAMES = 0.8


@dataclass(frozen=True)
class PeriodAxis:
    names: list[str]
    parts: list[float]  # How far along each row lies, from 0 to 1.
    step: int  # Every so many rows, or months, are named.
    months: list[int] | None = None  # Where it is an axis of dates, their days as Excel counts.


def periods_along(exhibit: Exhibit, width: float) -> PeriodAxis:
    """Months that are too many to name get an axis of dates. `width` is in ems."""
    labels = [row.label for row in exhibit.rows]
    names = [in_two_lines(name, _WIDEST_LINE) for name in short_names(labels, _LONGEST_NAME)]
    step = _step(names, len(names), width)
    found = [_MONTH.match(label) for label in labels]
    days = [date(int(month[1]), int(month[2]), 1) for month in found if month]
    if step > 1 and len(days) == len(labels) and days == sorted(set(days)):
        return _of_months(days, width)
    parts = [(number + 0.5) / len(names) for number in range(len(names))]
    return PeriodAxis(names, parts, step)


def _of_months(days: list[date], width: float) -> PeriodAxis:
    names = [f"{day:%Y-%m}" for day in days]
    offsets = [12 * (day.year - days[0].year) + day.month - days[0].month for day in days]
    span = offsets[-1] + 1
    least = _step(names, span, width)
    step = next((step for step in _MONTH_STEPS if step >= least), least)
    parts = [(offset + 0.5) / span for offset in offsets]
    return PeriodAxis(names, parts, step, [(day - _DAY_ZERO).days for day in days])


def _step(names: list[str], places: int, width: float) -> int:
    return math.ceil((max(map(width_of, names)) + _BETWEEN_NAMES) * places / width)
