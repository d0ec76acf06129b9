"""The trends and segments that a report names, as the model is told of them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from voc_hooks.report.model.trends import Trends


class ComparisonLine(NamedTuple):
    line: str


def comparisons(trends: Trends) -> Iterator[ComparisonLine]:
    for trend in trends.over_time["named"] if trends.over_time else ():
        shares = f"{trend['before']['share']}→{trend['after']['share']}"
        yield ComparisonLine(f"{_subject(trend)}: {shares} ({trend['turn']}~)")
    for each in trends.between_segments["named"] if trends.between_segments else ():
        sign = "↑" if each["direction"] == "higher" else "↓"
        value = f"{each['field']}={each['value']}"
        yield ComparisonLine(f"{_subject(each)}: {value} {sign}{each['share']}")


def _subject(entry: dict[str, Any]) -> str:
    return f"{entry['theme']} {entry['stance'] or ''}".rstrip()
