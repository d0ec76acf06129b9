"""The numbers in a native chart, and the formats that make them read as in the other files."""

import re

from voc_hooks.report.model.exhibit import Cell, CellKind
from voc_hooks.report.render import cell_text

_FIGURE = re.compile(r"[+−]?[\d,]+(?:\.(?P<decimals>\d+))?%?")


def plotted(value: float, kind: CellKind) -> float:
    """Give the number that the chart holds. A difference of shares is in points, as it is shown."""
    return round(100 * value, 10) if kind is CellKind.POINTS else value


def column_format(kind: CellKind) -> str:
    decimals = 2 if kind in (CellKind.NUMBER, CellKind.EFFECT) else 0
    return number_format(kind, decimals)


def label_format(cell: Cell, kind: CellKind) -> str:
    """Give the format in which Office shows a cell's value just as `cell_text` does."""
    assert cell.value is not None
    text = cell_text.number_text(cell.value, kind)
    signs = cell_text.signs(cell)
    figure = _FIGURE.fullmatch(text)
    # No format gives "<0.1%", a 0 with no sign, or a 99.9% that stands for nearly all.
    if figure is None or text in ("0", "99.9%"):
        return ";".join([f'"{text}{signs}"'] * 3)
    return number_format(kind, len(figure["decimals"] or ""), signs)


def number_format(kind: CellKind, decimals: int, signs: str = "") -> str:
    fraction = "." + "0" * decimals if decimals else ""
    end = f'"{signs}"' if signs else ""
    if kind is CellKind.SHARE:
        return f"0{fraction}%{end}"
    digits = f"#,##0{fraction}{end}"
    if kind in (CellKind.POINTS, CellKind.EFFECT):
        return f'"+"{digits};"−"{digits};0{end}'
    return f'{digits};"−"{digits}'
