"""Divide a long action into its opening, which is listed, and its steps, which follow the list."""

from dataclasses import dataclass
from math import ceil

from voc_hooks.report.model.deck import NumberedLine
from voc_hooks.report.render.measure import text_width
from voc_hooks.report.render.sentences import sentences_of, statements_of

_FEWEST_PARTS = 3  # An opening and two steps.
# These are in ems.
_LONGEST_IN_A_LIST = 130
_MOST_ON_A_SLIDE = 300


@dataclass(frozen=True)
class DividedAction:
    opening: str
    steps: list[NumberedLine]


def divided(action: NumberedLine) -> DividedAction | None:
    """Give None for an action that is short, or has too few places at which to divide it."""
    if text_width(action.text, 1) <= _LONGEST_IN_A_LIST:
        return None
    parts = sentences_of(action.text)
    if len(parts) < _FEWEST_PARTS:
        parts = statements_of(action.text)
    if len(parts) < _FEWEST_PARTS:
        return None
    steps = [
        NumberedLine(f"{action.number}.{number}", text) for number, text in enumerate(parts[1:], 1)
    ]
    return DividedAction(parts[0], steps)


def in_slides(steps: list[NumberedLine]) -> list[list[NumberedLine]]:
    """Deal the steps evenly to so many slides that none is a wall of text."""
    length = sum(text_width(step.text, 1) for step in steps)
    slides = ceil(length / _MOST_ON_A_SLIDE)
    on_each = ceil(len(steps) / slides)
    return [steps[start : start + on_each] for start in range(0, len(steps), on_each)]
