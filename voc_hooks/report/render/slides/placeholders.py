"""What a layout's placeholder hands down to its text, from itself and from its master."""

from dataclasses import dataclass
from typing import Any

from voc_hooks.report.render.slides.colours import fraction
from voc_hooks.report.render.slides.rect import Rect
from voc_hooks.report.render.slides.text import SlideText

EMU_IN_A_POINT = 12_700
TITLES = ("title", "ctrTitle")
FOOTERS = ("dt", "ftr", "sldNum", "hdr")
FOR_TEXT = ("subTitle", "body", "obj")

_CAPITALS = 1.2
_DEFAULT_INSETS = {"lIns": 91_440, "tIns": 45_720, "rIns": 91_440, "bIns": 45_720}


@dataclass(frozen=True)
class SlidePlaceholder:
    element: Any  # Its shape in the layout.
    kind: str  # As PresentationML names it, such as "title".
    box: Rect
    inner: Rect  # What is left for the text, within the insets and the indent.
    size: float
    is_bold: bool
    align: str
    spacing: float
    widening: float  # How much wider its letters are for being capitals, or spaced out.
    is_upright: bool  # Whether its text runs across.
    text_fill: Any

    def paragraph(self, text: str, size: float, least: float, gap: float = 0) -> SlideText:
        return SlideText(
            text,
            size,
            is_bold=self.is_bold,
            gap=gap,
            least=least,
            spacing=self.spacing,
            widening=self.widening,
        )


def placeholders_of(layout: Any, scale: float) -> list[SlidePlaceholder]:
    """Read those of a layout or a master. `scale` is the real points in one of ours."""
    master = getattr(layout, "slide_master", layout)
    found = [_read(shape.element, master, scale) for shape in layout.placeholders]
    return [each for each in found if each]


def box_of(element: Any, scale: float) -> Rect | None:
    """Give the place of a shape, where it has one of its own."""
    frames = element.xpath("(p:spPr/a:xfrm|p:grpSpPr/a:xfrm|p:xfrm)[a:off and a:ext]")
    if not frames:
        return None
    frame = frames[0]
    unit = scale * EMU_IN_A_POINT
    left, top = (int(frame[0].get(name)) / unit for name in ("x", "y"))
    width, height = (int(frame[1].get(name)) / unit for name in ("cx", "cy"))
    quarter_turns = round(int(frame.get("rot", 0)) / 5_400_000)
    if quarter_turns % 2:
        return Rect(left + (width - height) / 2, top + (height - width) / 2, height, width)
    return Rect(left, top, width, height)


def _read(element: Any, master: Any, scale: float) -> SlidePlaceholder | None:
    kind = _kind(element)
    family = _family(kind)
    parents = [each.element for each in master.placeholders]
    shapes = [element, *(each for each in parents if _family(_kind(each)) == family)]
    boxes = [box for box in (box_of(shape, scale) for shape in shapes) if box]
    if not boxes:
        return None
    style = {"title": "titleStyle", "body": "bodyStyle"}.get(family, "otherStyle")

    def of_frame(name: str, default: object) -> Any:
        found = [each for shape in shapes for each in shape.xpath(f"p:txBody/a:bodyPr/@{name}")]
        return [*found, default][0]

    def of_text(path: str, default: object) -> Any:
        own = f"p:txBody/a:lstStyle/a:lvl1pPr/{path}"
        found = [each for shape in shapes for each in shape.xpath(own)]
        found += master.element.xpath(f"p:txStyles/p:{style}/a:lvl1pPr/{path}")
        return [*found, default][0]

    unit = scale * EMU_IN_A_POINT
    insets = {name: int(of_frame(name, usual)) / unit for name, usual in _DEFAULT_INSETS.items()}
    size = int(of_text("a:defRPr/@sz", 1800)) / 100
    widening = 1 + max(int(of_text("a:defRPr/@spc", 0)), 0) / 100 / (0.4 * size)
    if of_text("a:defRPr/@cap", "none") != "none":
        widening *= _CAPITALS
    return SlidePlaceholder(
        element=element,
        kind=kind,
        box=boxes[0],
        inner=boxes[0].without(
            left=insets["lIns"] + int(of_text("@marL", 0)) / unit,
            top=insets["tIns"],
            right=insets["rIns"],
            bottom=insets["bIns"],
        ),
        size=size / scale,
        is_bold=of_text("a:defRPr/@b", "0") in ("1", "true"),
        align=str(of_text("@algn", "l")),
        spacing=_spacing(of_text("a:lnSpc/*", None), size),
        widening=widening,
        is_upright=of_frame("vert", "horz") == "horz",
        text_fill=of_text("a:defRPr/a:solidFill", None),
    )


def _spacing(element: Any, size: float) -> float:
    """Give the spacing of lines as a multiple of the usual. A fixed one is taken at full size."""
    if element is None:
        return 1
    if element.tag.endswith("spcPts"):
        return int(element.get("val")) / 100 / (1.2 * size)
    return fraction(element.get("val"))


def _kind(element: Any) -> str:
    return str([*element.xpath("*/p:nvPr/p:ph/@type"), "obj"][0])


def _family(kind: str) -> str:
    """Name the master's placeholder from which one of this kind inherits."""
    if kind in TITLES:
        return "title"
    if kind in FOOTERS:
        return kind
    return "body"
