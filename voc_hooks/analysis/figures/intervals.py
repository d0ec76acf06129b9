"""What a count in a random sample says of the whole."""

from math import ceil, comb, floor, sqrt

_Z = 1.959964  # This gives 95%.
_ROUNDING_ERROR = 1e-9


def wilson(count: float, of: float) -> tuple[float, float]:
    """Give both ends of Wilson's 95% interval, which holds for small samples and rare themes."""
    if not of:
        return 0.0, 1.0
    centre = count + _Z**2 / 2
    spread = _Z * sqrt(count * (of - count) / of + _Z**2 / 4)
    low = (centre - spread) / (of + _Z**2)
    high = (centre + spread) / (of + _Z**2)
    return max(0.0, low), min(1.0, high)


def interval_text(count: int, of: int) -> str:
    """Write Wilson's interval of a count."""
    return range_text(*wilson(min(count, of), of))


def range_text(low: float, high: float) -> str:
    """Write an interval rounded outwards: `10–14%`, or below a tenth `2.1–4.6%`."""
    steps_a_point = 10 if high < 0.1 else 1
    shown_low = floor(low * 100 * steps_a_point + _ROUNDING_ERROR) / steps_a_point
    shown_high = ceil(high * 100 * steps_a_point - _ROUNDING_ERROR) / steps_a_point
    return f"{shown_low:g}–{shown_high:g}%"


def is_lopsided(more: int, fewer: int) -> bool:
    """Whether a fair coin would give so many more of one side less than once in twenty times."""
    throws = more + fewer
    as_lopsided = sum(comb(throws, count) for count in range(fewer + 1))
    return 20 * as_lopsided < 1 << throws
