"""Join months that are too thin to read into longer periods, for the charts over time."""

from collections.abc import Callable

Months = list[str]
PeopleIn = Callable[[Months], int]


def readable_periods(months: Months, people_in: PeopleIn, least: int) -> list[Months]:
    """Divide consecutive months into periods, each with `least` people or with none.

    There is a thin period only where all the months together have too few.
    """
    periods: list[Months] = []
    gathered: Months = []
    for month in months:
        if not gathered and not people_in([month]):
            _add_to_a_gap(periods, month, people_in)
            continue
        # A few thin months had better join other joined ones than blur a month that can be read.
        if gathered and people_in([month]) >= least and _ends_joined(periods, people_in):
            periods[-1] += gathered
            gathered = []
        gathered.append(month)
        if people_in(gathered) >= least:
            periods.append(gathered)
            gathered = []
    while gathered and periods and people_in(gathered) < least:
        gathered = periods.pop() + gathered
    if gathered:
        periods.append(gathered)
    return periods


def _add_to_a_gap(periods: list[Months], month: str, people_in: PeopleIn) -> None:
    """Keep empty months in sight, as one period however many they are."""
    if periods and not people_in(periods[-1]):
        periods[-1].append(month)
    else:
        periods.append([month])


def _ends_joined(periods: list[Months], people_in: PeopleIn) -> bool:
    return bool(periods) and len(periods[-1]) > 1 and people_in(periods[-1]) > 0
