"""Our own template: a 16:9 master with four layouts. It is then used as a user's would be."""

from typing import Any

from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from voc_hooks.report.render.office.package import saved
from voc_hooks.report.render.office.theme import own_theme
from voc_hooks.report.render.slides.colours import Paint
from voc_hooks.report.render.slides.placeholders import EMU_IN_A_POINT
from voc_hooks.report.render.slides.rect import Rect
from voc_hooks.report.render.slides.shapes import frame_xml, rectangle_xml
from voc_hooks.report.render.slides.template import keep_only_the_design

_PAGE = Rect(0, 0, 960, 540)
_TITLE = Rect(48, 24, 864, 72)
_BODY = Rect(48, 112, 864, 384)
_FOOTER = Rect(48, 508, 740, 18)
_NUMBER = Rect(852, 508, 60, 18)
# The layouts that are kept of python-pptx's own template, by their places in it.
_COVER = 0
_BULLETS = 1
_DIVIDER = 2
_TITLE_ONLY = 5
_SLIDE_NUMBER = (
    '<a:fld id="{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}" type="slidenum"><a:t>‹#›</a:t></a:fld>'
)


def own_template() -> bytes:
    presentation: Any = Presentation()
    keep_only_the_design(presentation)
    presentation.slide_width = round(_PAGE.width * EMU_IN_A_POINT)
    presentation.slide_height = round(_PAGE.height * EMU_IN_A_POINT)
    presentation.element.sldSz.attrib.pop("type")
    master = presentation.slide_master
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    theme.blob = own_theme()
    _draw_master(master)

    layouts = list(master.slide_layouts)
    _draw_cover(layouts[_COVER])
    title = _placeholder(2, 'type="title"', "Title")
    body = _placeholder(3, 'idx="1"', "Text")
    footers = [
        _placeholder(4, 'type="ftr" sz="quarter" idx="11"', "Footer"),
        _placeholder(5, 'type="sldNum" sz="quarter" idx="12"', "Slide number"),
    ]
    _draw(layouts[_BULLETS], [title, body, *footers])
    _draw(layouts[_TITLE_ONLY], [title, *footers])
    _draw_divider(layouts[_DIVIDER], footers)
    for place, layout in enumerate(layouts):
        if place not in (_COVER, _BULLETS, _DIVIDER, _TITLE_ONLY):
            master.slide_layouts.remove(layout)
    return saved(presentation)


def _draw_master(master: Any) -> None:
    quiet = Paint("tx1", brightness=0.4)
    footer = _style(10, quiet)
    number = _style(10, quiet, align="r")
    shapes = [
        rectangle_xml(6, "Mark", Rect(0, 36, 14, 48), Paint("accent1"), 1),
        rectangle_xml(7, "Rule", Rect(48, 100, 864, 0.75), Paint("tx1").faint(0.18), 1),
        _placeholder(2, 'type="title"', "Title", _TITLE, anchor="ctr"),
        _placeholder(3, 'type="body" idx="1"', "Text", _BODY),
        _placeholder(4, 'type="ftr" sz="quarter" idx="3"', "Footer", _FOOTER, footer, "ctr"),
        _placeholder(
            5, 'type="sldNum" sz="quarter" idx="4"', "Slide number", _NUMBER, number, "ctr"
        ),
    ]
    _draw(master, shapes)
    title = _style(24, Paint("tx2"), is_bold=True, font="mj")
    levels = "".join(_bullet_style(level) for level in range(1, 6))
    for name, content in (("titleStyle", title), ("bodyStyle", levels)):
        old = master.element.xpath(f"p:txStyles/p:{name}")[0]
        new = parse_xml(f"<p:{name} {nsdecls('a', 'p')}>{content}</p:{name}>")
        old.getparent().replace(old, new)


def _draw_cover(layout: Any) -> None:
    title = _style(40, Paint("bg1"), is_bold=True, font="mj")
    subtitle = _style(20, Paint("bg1", brightness=-0.15))
    shapes = [
        rectangle_xml(4, "Rule", Rect(72, 286, 72, 4), Paint("accent4"), 1),
        _placeholder(2, 'type="ctrTitle"', "Title", Rect(72, 96, 660, 172), title, "b"),
        _placeholder(3, 'type="subTitle" idx="1"', "Subtitle", Rect(72, 310, 660, 170), subtitle),
    ]
    for place, height in enumerate((130, 220, 330, 460)):
        bar = Rect(776 + 46 * place, _PAGE.height - height, 34, height)
        colour = Paint("accent1").faint(0.4 + 0.2 * place)
        shapes.append(rectangle_xml(5 + place, "Bar", bar, colour, 1))
    _draw(layout, shapes)
    layout.element.set("showMasterSp", "0")
    fill = Paint("tx2").fill()
    background = f"<p:bg {nsdecls('a', 'p')}><p:bgPr>{fill}<a:effectLst/></p:bgPr></p:bg>"
    layout.element.cSld.insert(0, parse_xml(background))


def _draw_divider(layout: Any, footers: list[str]) -> None:
    title = _style(36, Paint("bg1"), is_bold=True, font="mj")
    contents = _style(18, Paint("bg1", brightness=-0.15))
    shapes = [
        rectangle_xml(6, "Band", Rect(0, 150, _PAGE.width, 220), Paint("tx2"), 1),
        rectangle_xml(7, "Rule", Rect(48, 264, 72, 4), Paint("accent4"), 1),
        _placeholder(2, 'type="title"', "Title", Rect(48, 170, 864, 80), title, "b"),
        _placeholder(3, 'type="body" idx="1"', "Text", Rect(48, 286, 864, 70), contents),
    ]
    _draw(layout, [*shapes, *footers])
    layout.element.set("showMasterSp", "0")


def _draw(owner: Any, shapes: list[str]) -> None:
    """Put these shapes on a master or a layout, in place of its own."""
    tree = owner.element.cSld.spTree
    for shape in tree.xpath("p:sp"):
        tree.remove(shape)
    tree.extend(parse_xml(shape) for shape in shapes)


def _placeholder(
    number: int, role: str, name: str, box: Rect | None = None, style: str = "", anchor: str = "t"
) -> str:
    """Write a placeholder. Without a box, it takes everything from the master's."""
    place = ""
    frame = "<a:bodyPr/>"
    if box:
        place = frame_xml(box, 1)
        frame = (
            f'<a:bodyPr vert="horz" lIns="0" tIns="0" rIns="0" bIns="0" anchor="{anchor}">'
            "<a:normAutofit/></a:bodyPr>"
        )
    words = f"<a:r><a:t>{name}</a:t></a:r>"
    if "sldNum" in role:
        words = _SLIDE_NUMBER
    elif "ftr" in role:
        words = ""
    return (
        f'<p:sp {nsdecls("a", "p")}><p:nvSpPr><p:cNvPr id="{number}" name="{name}"/>'
        f'<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph {role}/></p:nvPr></p:nvSpPr>'
        f"<p:spPr>{place}</p:spPr><p:txBody>{frame}<a:lstStyle>{style}</a:lstStyle>"
        f"<a:p>{words}</a:p></p:txBody></p:sp>"
    )


def _style(
    size: int, colour: Paint, *, align: str = "l", is_bold: bool = False, font: str = "mn"
) -> str:
    letters = _letters(size, colour, is_bold, font)
    return f'<a:lvl1pPr marL="0" indent="0" algn="{align}"><a:buNone/>{letters}</a:lvl1pPr>'


def _bullet_style(level: int) -> str:
    indent = 18 * EMU_IN_A_POINT
    letters = _letters(max(20 - 2 * level, 12), Paint("tx1"), False, "mn")
    return (
        f'<a:lvl{level}pPr marL="{level * indent}" indent="{-indent}" algn="l">'
        '<a:spcBef><a:spcPts val="1000"/></a:spcBef><a:buClr><a:schemeClr val="accent1"/></a:buClr>'
        f'<a:buFont typeface="Arial"/><a:buChar char="•"/>{letters}</a:lvl{level}pPr>'
    )


def _letters(size: int, colour: Paint, is_bold: bool, font: str) -> str:
    return (
        f'<a:defRPr sz="{100 * size}" b="{is_bold:d}">{colour.fill()}'
        f'<a:latin typeface="+{font}-lt"/><a:ea typeface="+{font}-ea"/>'
        f'<a:cs typeface="+{font}-cs"/></a:defRPr>'
    )
