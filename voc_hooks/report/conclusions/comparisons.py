"""The trends and segments that a report names, as the model is told of them. It may then repeat their figures."""

from collections.abc import Iterator
from typing import Any

from voc_hooks.report.conclusions.figures import Comparison, Known
from voc_hooks.report.model.trends import Trends


def comparisons(trends: Trends) -> Iterator[Comparison]:
    for trend in trends.over_time["named"] if trends.over_time else ():
        before, after = trend["before"], trend["after"]
        line = f"{_subject(trend)}: {before['share']}→{after['share']} ({trend['turn']}~)"
        known = _known([before, after])
        if before["fraction"] and (times := after["fraction"] / before["fraction"]) >= 1.9:
            known.add(multiple=int(times + 0.1))
        yield Comparison(trend["theme"], line, known)
    for segment in trends.between_segments["named"] if trends.between_segments else ():
        sign = "↑" if segment["direction"] == "higher" else "↓"
        line = (
            f"{_subject(segment)}: {segment['field']}={segment['value']} {sign}{segment['share']}"
        )
        yield Comparison(
            segment["theme"],
            line,
            _known([bar for bar in segment["bars"] if bar["isNamed"]]),
            segment["value"],
        )


def _subject(entry: dict[str, Any]) -> str:
    return f"{entry['theme']} {entry['stance'] or ''}".rstrip()


def _known(rows: list[dict[str, Any]]) -> Known:
    known = Known()
    for row in rows:
        known.add(people=row["people"], records=row["records"])
        known.add(people=row["basePeople"], records=row["base"])
        known.shares.add(row["fraction"])
    return known
