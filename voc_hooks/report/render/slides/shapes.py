"""The XML of the few shapes that a slide is made of. `scale` is the real points in one of ours."""

from xml.sax.saxutils import quoteattr

from pptx.oxml.ns import nsdecls

from voc_hooks.report.render.slides.colours import Paint
from voc_hooks.report.render.slides.placeholders import EMU_IN_A_POINT
from voc_hooks.report.render.slides.rect import Rect

NAMESPACES = nsdecls("a", "p")


def emu(points: float, scale: float) -> int:
    return round(points * scale * EMU_IN_A_POINT)


def place_xml(box: Rect, scale: float) -> str:
    return (
        f'<a:off x="{emu(box.left, scale)}" y="{emu(box.top, scale)}"/>'
        f'<a:ext cx="{emu(box.width, scale)}" cy="{emu(box.height, scale)}"/>'
    )


def frame_xml(box: Rect, scale: float) -> str:
    outline = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
    return f"<a:xfrm>{place_xml(box, scale)}</a:xfrm>{outline}"


def rectangle_xml(number: int, name: str, box: Rect, colour: Paint, scale: float) -> str:
    return (
        f'<p:sp {NAMESPACES}><p:nvSpPr><p:cNvPr id="{number}" name={quoteattr(name)}/>'
        f"<p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>{frame_xml(box, scale)}{colour.fill()}"
        "<a:ln><a:noFill/></a:ln></p:spPr></p:sp>"
    )


def text_box_xml(number: int, name: str, properties: str, frame: str, paragraphs: str) -> str:
    """`frame` has the attributes of the text's frame, such as its insets."""
    return (
        f'<p:sp {NAMESPACES}><p:nvSpPr><p:cNvPr id="{number}" name={quoteattr(name)}/>'
        f'<p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr><p:spPr>{properties}</p:spPr>'
        f'<p:txBody><a:bodyPr wrap="square" {frame}><a:noAutofit/></a:bodyPr><a:lstStyle/>'
        f"{paragraphs}</p:txBody></p:sp>"
    )


def placeholder_xml(number: int, name: str, role: dict[str, str], paragraphs: str) -> str:
    """`role` has the attributes by which the layout's placeholder is found."""
    attributes = " ".join(f"{key}={quoteattr(value)}" for key, value in role.items())
    return (
        f'<p:sp {NAMESPACES}><p:nvSpPr><p:cNvPr id="{number}" name={quoteattr(name)}/>'
        f'<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph {attributes}/></p:nvPr>'
        '</p:nvSpPr><p:spPr/><p:txBody><a:bodyPr wrap="square"><a:normAutofit/></a:bodyPr>'
        f"<a:lstStyle/>{paragraphs}</p:txBody></p:sp>"
    )
