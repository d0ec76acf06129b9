"""Fit the names of a chart's series into a legend above it."""

import math

from voc_hooks.report.render.label_room import Box
from voc_hooks.report.render.office.chart_parts import Look
from voc_hooks.report.render.office.short_names import short_names, width_of

_KEY = 3.5  # In ems: the colour's sample, and the space around it.
_LINE = 1.7
_LEAST_FOR_A_NAME = 14
_MOST_IN_A_LINE = 3


def legend_of(names: list[str], bases: list[str], look: Look) -> tuple[list[str], Box]:
    """Give the names as they are shown, each with its base, and the legend's place."""
    width = look.frame.right / look.font_size
    extra = max(map(width_of, bases)) + _KEY
    room = width / min(len(names), _MOST_IN_A_LINE) - extra
    if room < min(max(map(width_of, names)), _LEAST_FOR_A_NAME):
        room = width / min(len(names), 2) - extra
    shown = [name + base for name, base in zip(short_names(names, room), bases, strict=True)]
    entry = max(map(width_of, shown)) + _KEY
    in_a_line = min(len(names), max(1, int(width / entry + 0.01)))
    lines = math.ceil(len(names) / in_a_line)
    right = min(width, in_a_line * entry) * look.font_size
    left = (look.frame.right - right) / 2
    return shown, Box(left, 0, left + right, lines * _LINE * look.font_size)
