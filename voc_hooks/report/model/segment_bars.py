"""Choose and order the bars of a named segment's chart."""

import re
from typing import Any

from voc_hooks.report.basis.segment_fields import SegmentField
from voc_hooks.report.model.shares import Share

# A field of up to this many values has a bar for each, as a scale from 0 to 10 needs.
_ALL_BARS = 11
_FEW_BARS = 7
_LEADING_NUMBER = re.compile(r"\W*?(-?\d+(?:\.\d+)?)")


def drawn_values(field: SegmentField, shares: dict[Any, Share], named: Any) -> list[Any]:
    """Give the named value and the largest: in their scale's order, or the highest share first."""
    values = [value for value, share in shares.items() if share.figure.base.people]
    places = places_on_a_scale({value: field.labels[value] for value in values})
    if places is None or len(values) > _ALL_BARS:
        values = [value for value in values if value == named or not shares[value].is_thin]

    def weight(value: Any) -> tuple[bool, int, float]:
        figure = shares[value].figure
        return value == named, figure.base.people, figure.share or 0

    if len(values) > _ALL_BARS:
        values = sorted(values, key=weight, reverse=True)[:_FEW_BARS]
    if places is not None:
        return sorted(values, key=lambda value: places[value])
    return sorted(values, key=lambda value: -(shares[value].figure.share or 0))


def places_on_a_scale(labels: dict[Any, str]) -> dict[Any, float] | None:
    """Values such as 4, "4 stars" and "18-24" have an order of their own. Names have none."""
    places = {}
    for value, label in labels.items():
        number = _LEADING_NUMBER.match(label)
        if number is None:
            return None
        places[value] = float(number[1])
    return places
