"""Write an exhibit's cells as text. Every format that prints a cell does so through this."""

from collections.abc import Callable

from voc_hooks.analysis.figures.intervals import range_text
from voc_hooks.report.basis.share_words import uncorrected
from voc_hooks.report.model.exhibit import Cell, CellKind, Exhibit, Mark
from voc_hooks.wording import halves_up, percent

MARK_SIGNS = {Mark.HIGHER: "▲", Mark.LOWER: "▼"}
THIN_SIGN = "†"
_NO_FIGURE = "–"
_MINUS = "−"


def value_text(cell: Cell, kind: CellKind) -> str:
    """For example "12%", "+0.35" or "1,200"."""
    if cell.value is None:
        return cell.text or _NO_FIGURE
    return number_text(cell.value, kind)


def number_text(value: float, kind: CellKind) -> str:
    if kind is CellKind.SHARE:
        return percent(value, 1)
    if kind is CellKind.POINTS:
        return _signed(100 * value, decimals=1 if abs(value) < 0.01 else 0)
    if kind is CellKind.EFFECT:
        return _signed(value, _decimals(value))
    if kind is CellKind.NUMBER:
        return _signed(value, _decimals(value)).removeprefix("+")
    return f"{value:,.0f}"


def signs(cell: Cell) -> str:
    """Give the signs that follow a value, which `key_to_signs` explains."""
    mark = MARK_SIGNS[cell.mark] if cell.mark else ""
    return mark + THIN_SIGN if cell.is_thin else mark


def detail_text(cell: Cell, kind: CellKind, say: Callable[..., str]) -> str:
    """Say what a value rests on: "12/40", "n=40", and its interval where it has one."""
    counts = _counts_text(cell)
    interval = _interval_text(cell, kind, say)
    parts = [counts, interval]
    if cell.making == "corrected":
        if cell.count is not None:
            counts = say("shares.labelled", count=counts)
        parts = [say("shares.corrected"), interval, counts]
    return " · ".join(part for part in parts if part)


def _interval_text(cell: Cell, kind: CellKind, say: Callable[..., str]) -> str:
    if cell.low is None or cell.high is None:
        return ""
    if kind is CellKind.SHARE:  # It is rounded outwards, as it is everywhere else.
        return range_text(cell.low, cell.high)
    low = number_text(cell.low, kind)
    return say("exhibit.interval", low=low, high=number_text(cell.high, kind))


def _counts_text(cell: Cell) -> str:
    if cell.count is not None and cell.base:
        return f"{cell.count:,}/{cell.base:,}"
    if cell.base:
        return f"n={cell.base:,}"
    if cell.count:
        return f"n={cell.count:,}"
    return ""


def key_to_signs(exhibit: Exhibit, say: Callable[..., str]) -> list[str]:
    """Explain the signs and intervals that this exhibit has."""
    cells = [cell for row in exhibit.rows for cell in row.cells]
    sentences = []
    if any(cell.mark for cell in cells):
        sentences.append(say(f"exhibit.key_marks_{exhibit.marks_against}"))
    if any(cell.is_thin for cell in cells):
        sentences.append(say("exhibit.key_thin"))
    if any(cell.low is not None for cell in cells):
        sentences.append(say("exhibit.key_intervals"))
    left = uncorrected(cell.making for cell in cells)
    if left != "none":
        sentences.append(say(f"shares.key_{left}"))
    elif any(cell.making == "corrected" for cell in cells):
        sentences.append(say("shares.key_corrected"))
    return sentences


def _decimals(value: float) -> int:
    if abs(value) >= 100:
        return 0
    return 1 if abs(value) >= 10 else 2


def _signed(value: float, decimals: int) -> str:
    value = halves_up(value)
    if not round(value, decimals):
        return "0"
    return f"{value:+,.{decimals}f}".replace("-", _MINUS)
