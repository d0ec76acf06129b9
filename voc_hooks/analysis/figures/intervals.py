"""What a count in a random sample says of the whole."""

from math import ceil, comb, floor, sqrt

_Z = 1.959964  # For 95%.


def wilson(count: int, of: int) -> tuple[float, float]:
    """Unlike the usual interval, it holds for small samples and rare themes too."""
    if not of:
        return 0.0, 1.0
    centre, spread = count + _Z**2 / 2, _Z * sqrt(count * (of - count) / of + _Z**2 / 4)
    return max(0.0, (centre - spread) / (of + _Z**2)), min(1.0, (centre + spread) / (of + _Z**2))


def interval_text(count: int, of: int) -> str:
    """Rounded outwards: `10–14%`."""
    low, high = wilson(min(count, of), of)
    scale = 10 if high < 0.1 else 1
    return (
        f"{floor(low * 100 * scale + 1e-9) / scale:g}–{ceil(high * 100 * scale - 1e-9) / scale:g}%"
    )


def is_lopsided(more: int, fewer: int) -> bool:
    """Whether a fair coin would give so many more of one side less than once in twenty times."""
    throws = more + fewer
    return 20 * sum(comb(throws, count) for count in range(fewer + 1)) < 1 << throws
