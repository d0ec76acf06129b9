"""Choose the theme's colours that read on a layout's background."""

import colorsys
from dataclasses import dataclass, replace
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from voc_hooks.report.render.office.accents import ACCENTS, Rgb, accent_swaps, from_hex

_WHITE = (1.0, 1.0, 1.0)
_BLACK = (0.0, 0.0, 0.0)
# These are the contrasts that WCAG asks of small text and of large.
_FOR_SMALL_TEXT = 4.5
_FOR_LARGE_TEXT = 3


@dataclass(frozen=True)
class Paint:
    """A colour of the theme, so that it changes when the theme does."""

    name: str
    opacity: float = 1
    brightness: float = 0  # From -1, which is black, to 1, which is white.

    def faint(self, opacity: float) -> "Paint":
        return replace(self, opacity=opacity)

    def fill(self) -> str:
        changes = ""
        if self.brightness:
            changes += f'<a:lumMod val="{round(100_000 * (1 - abs(self.brightness)))}"/>'
        if self.brightness > 0:
            changes += f'<a:lumOff val="{round(100_000 * self.brightness)}"/>'
        if self.opacity < 1:
            changes += f'<a:alpha val="{round(100_000 * self.opacity)}"/>'
        return f'<a:solidFill><a:schemeClr val="{self.name}">{changes}</a:schemeClr></a:solidFill>'


@dataclass(frozen=True)
class Palette:
    ink: Paint
    quiet: Paint
    accent: Paint
    rule: Paint
    readable: list[str]  # The accents that stand out enough for large text.
    swaps: dict[str, str]  # The colour that takes the place of each that a chart is drawn in.
    is_dark: bool

    def in_chart(self, name: str) -> str:
        return self.swaps.get(name, name)

    def for_large_text(self, name: str) -> Paint:
        """Give a chart's colour, in a stronger shade where letters would be too faint in it."""
        own = self.in_chart(name)
        if own in self.readable or own == self.ink.name:
            return Paint(own)
        return Paint(own, brightness=0.4 if self.is_dark else -0.25)


class ThemeColours:
    """The colours of one layout: its master's theme, under the names that the layout maps."""

    def __init__(self, layout: Any) -> None:
        master = layout.slide_master
        theme = parse_xml(master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob)
        self._scheme = theme.find(f".//{qn('a:clrScheme')}")
        maps = layout.element.xpath("p:clrMapOvr/a:overrideClrMapping")
        self._names = dict((maps or master.element.xpath("p:clrMap"))[0].attrib)

    def named(self, name: str) -> Rgb:
        entry = self._scheme.find(qn(f"a:{self._names.get(name, name)}"))
        return self.of(entry) or _BLACK

    def of(self, fill: Any) -> Rgb | None:
        """Give the colour of a fill, or the mean of a gradient. A picture has none."""
        if fill is None or fill.tag == qn("a:blipFill"):
            return None
        tags = map(qn, ("a:srgbClr", "a:sysClr", "a:schemeClr", "a:prstClr"))
        colours = [self._one(element) for element in fill.iter(*tags)]
        if not colours:
            return None
        red, green, blue = (sum(channel) / len(colours) for channel in zip(*colours, strict=True))
        return red, green, blue

    def palette(self, background: Rgb | None, body_text: Rgb | None) -> Palette:
        """Choose the colours. Behind a picture, the template's own text shows how dark it is."""
        if background is None:
            background = _BLACK if _luminance(body_text or self.named("tx1")) > 0.4 else _WHITE
        contrasts = {
            name: _contrast(self.named(name), background)
            for name in ("tx1", "bg1", "tx2", "bg2", *ACCENTS)
        }
        ink = "tx1"
        if contrasts[ink] < _FOR_SMALL_TEXT:
            ink = max(contrasts, key=lambda name: contrasts[name])
        accents = [name for name in ACCENTS if contrasts[name] >= _FOR_LARGE_TEXT]
        is_dark = _luminance(background) < _luminance(self.named(ink))
        quiet = Paint(ink)
        if contrasts[ink] > 2 * _FOR_SMALL_TEXT:
            quiet = Paint(ink, brightness=-0.2 if is_dark else 0.28)
        rule = Paint(ink, brightness=-0.65 if is_dark else 0.8)
        swaps = accent_swaps({name: self.named(name) for name in ACCENTS}, accents)
        swaps = {name: ink if own == "tx1" else own for name, own in swaps.items()} | {"tx1": ink}
        return Palette(Paint(ink), quiet, Paint([*accents, ink][0]), rule, accents, swaps, is_dark)

    def _one(self, element: Any) -> Rgb:
        value = element.get("val")
        if element.tag == qn("a:schemeClr"):
            colour = self.named(value)
        elif element.tag == qn("a:srgbClr"):
            colour = from_hex(value)
        elif element.get("lastClr"):
            colour = from_hex(element.get("lastClr"))
        else:
            colour = _WHITE if value in ("white", "window") else _BLACK
        hue, lightness, saturation = colorsys.rgb_to_hls(*colour)
        for change in element:
            if change.tag in (qn("a:lumMod"), qn("a:shade")):
                lightness *= fraction(change.get("val"))
            elif change.tag == qn("a:lumOff"):
                lightness += fraction(change.get("val"))
        return colorsys.hls_to_rgb(hue, min(max(lightness, 0), 1), saturation)


def fraction(percentage: str) -> float:
    """Read a percentage of DrawingML, which is written as "90000" or as "90%"."""
    if percentage.endswith("%"):
        return float(percentage[:-1]) / 100
    return int(percentage) / 100_000


def _luminance(colour: Rgb) -> float:
    red, green, blue = (float(channel**2.2) for channel in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _contrast(one: Rgb, other: Rgb) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)
