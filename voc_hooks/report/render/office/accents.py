"""Choose which of a template's accents stand for praise and for blame.

A chart is drawn with the first accent for praise and the second for blame. Readers take red and
orange for blame, whatever their place in the theme.
"""

import colorsys

Rgb = tuple[float, float, float]

ACCENTS = [f"accent{number}" for number in range(1, 7)]

# Hues are in degrees. The warm ones run from pink, through red, to gold.
_PINK = 320
_GOLD = 50
_LEAST_SATURATION = 0.2


def accent_swaps(colours: dict[str, Rgb], readable: list[str]) -> dict[str, str]:
    """Give the theme's colour that takes the place of each accent. Readable ones go first."""
    cool = [name for name in readable if not _is_warm(colours[name])]
    praise = [*cool, "tx1"][0]
    others = [name for name in ACCENTS if name != praise]
    warm = [name for name in others if _is_warm(colours[name])]
    blame = [*warm, *others][0]
    others.remove(blame)
    return dict(zip(ACCENTS, [praise, blame, *others], strict=False))


def from_hex(digits: str) -> Rgb:
    red, green, blue = bytes.fromhex(digits)
    return red / 255, green / 255, blue / 255


def _is_warm(colour: Rgb) -> bool:
    hue, saturation, _ = colorsys.rgb_to_hsv(*colour)
    return saturation >= _LEAST_SATURATION and not _GOLD < 360 * hue < _PINK
