"""Three agencies' slide templates. Every box is left, top, width and height, in points."""

from itertools import count

from pptx import Presentation
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.parts.slide import SlideLayoutPart, SlideMasterPart
from pptx.util import Pt

from tests.report.agency_parts import SAMPLE, logo, restyled_theme, saved

_NAMESPACES = nsdecls("a", "p", "r")
_LIGHT = 'bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2"'
_DARK = 'bg1="dk1" tx1="lt1" bg2="dk2" tx2="lt2"'
_SAME = " ".join(
    f'{name}="{name}"' for name in (*(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")
)
_POTX = "application/vnd.openxmlformats-officedocument.presentationml.template.main+xml"
_SHAPE_IDS = count(2)


def classic():
    """4:3 and serif, with a logo and a footer band, and sample slides with notes and sections."""
    deck = _Deck(720, 540)
    firm = "Harlow &amp; Finch Research · Confidential"
    colours = "22252A FFFFFF 1B2F4E F3EFE6 1B2F4E A8802E 7A2E35 52796F 8A97A8 C9B68A"
    master = deck.master(
        colours,
        ("Georgia", "Georgia"),
        _styles(title=24, body=16, title_colour="tx2"),
        _band((0, 506, 720, 34), "tx2"),
        _band((36, 98, 648, 1.5), "accent2"),
        _holder("title", box=(36, 22, 560, 72), anchor="b"),
        _holder("body", 1, (36, 112, 648, 380)),
        _holder("ftr", 3, (36, 511, 480, 24), size=10, colour="bg1", text=firm),
        _holder("sldNum", 4, (624, 511, 60, 24), size=10, colour="bg1", align="r"),
    )
    _add_logo(master, "A8802E", (612, 44, 72, 24))
    title = _holder("title")
    foot = _holder("ftr", 11, text=firm) + _holder("sldNum", 12)
    cover = deck.layout(
        master,
        "Title Slide",
        _band((0, 0, 720, 330), "tx2"),
        _holder("ctrTitle", box=(54, 130, 612, 170), size=36, colour="bg1", anchor="b"),
        _holder("subTitle", 1, (54, 352, 612, 90), size=18),
        kind="title",
        is_bare=True,
    )
    _add_logo(cover, "A8802E", (558, 470, 108, 36))
    content = deck.layout(master, "Title and Content", title, _holder(None, 1), foot, kind="obj")
    divider = deck.layout(
        master,
        "Section Header",
        _holder("title", box=(36, 200, 648, 90), size=32),
        _holder("body", 1, (36, 296, 648, 60)),
        foot,
        kind="secHead",
    )
    left = _holder(None, 1, (36, 112, 316, 380))
    right = _holder(None, 2, (368, 112, 316, 380))
    columns = deck.layout(master, "Two Content", title, left, right, foot, kind="twoObj")
    deck.layout(master, "Title Only", title, foot, kind="titleOnly")
    deck.layout(master, "Blank", foot, kind="blank")
    for layout in (cover, content, divider, columns, content):
        slide = deck.sample(layout)
        slide.notes_slide.notes_text_frame.text = f"{SAMPLE}: what to say to the last client."
    slide.shapes.add_picture(logo("7A2E35"), Pt(270), Pt(300), Pt(180))
    deck.sections(slice(0, 2), slice(2, 5))
    return saved(deck.file)


def dark():
    """A 16:9 .potx that is dark through its colour map, with a large title and a side bar."""
    deck = _Deck(960, 540)
    colours = "10141F F5F7FA 1E2638 B8C2D6 2DD4BF F472B6 FBBF24 818CF8 38BDF8 A3E635"
    master = deck.master(
        colours,
        ("Trebuchet MS", "Calibri"),
        _styles(title=40, body=20, title_colour="tx1"),
        _band((0, 0, 96, 540), "bg2"),
        _band((96, 0, 5, 540), "accent1"),
        _holder("title", box=(132, 24, 792, 108), anchor="ctr"),
        _holder("body", 1, (132, 144, 792, 360)),
        _holder("sldNum", 4, (18, 492, 60, 28), size=12, colour="tx2", align="ctr"),
        colour_map=_DARK,
    )
    _add_logo(master, "2DD4BF", (15, 36, 66, 22))
    title = _holder("title")
    number = _holder("sldNum", 12)
    cover = deck.layout(
        master,
        "Opener",
        _holder("ctrTitle", box=(132, 110, 760, 220), size=54, anchor="b"),
        _holder("subTitle", 1, (132, 344, 760, 80), size=22, colour="accent1"),
        kind="title",
    )
    deck.layout(master, "Big statement", _holder("title", box=(132, 150, 792, 240), size=60))
    deck.layout(master, "Story", title, _holder(None, 13), number)
    chart = _holder("chart", 14, (132, 144, 500, 360))
    remark = _holder("body", 15, (652, 144, 272, 360), size=16)
    deck.layout(master, "Data + takeaway", title, chart, remark, number)
    deck.layout(master, "Canvas", title, number)
    deck.sample(cover)
    deck.file.part._content_type = _POTX
    return saved(deck.file)


def chinese():
    """16:9 with two masters, Chinese names and fonts, layouts in an odd order, no "title only"."""
    deck = _Deck(960, 540)
    colours = "262626 FFFFFF 8C1C13 F7F3EE C0281E E08E2B 3B5B7A 6B8E6B 8C8C8C 7B4B73"
    fonts = ("Arial", "Arial", "微软雅黑")
    firm = "远山市场研究｜内部资料"
    master = deck.master(
        colours,
        fonts,
        _styles(title=26, body=18, title_colour="tx1"),
        _band((0, 34, 28, 44), "accent1"),
        _band((48, 502, 864, 0.75), "accent5"),
        _holder("title", box=(48, 22, 770, 68), anchor="ctr", text="单击此处编辑母版标题样式"),
        _holder("body", 1, (48, 104, 864, 388), text="单击此处编辑母版文本样式"),
        _holder("dt", 2, (48, 508, 160, 22), size=10, colour="accent5", text="2024/3/1"),
        _holder("ftr", 3, (300, 508, 360, 22), size=10, colour="accent5", align="ctr", text=firm),
        _holder("sldNum", 4, (832, 508, 80, 22), size=10, colour="accent5", align="r"),
    )
    _add_logo(master, "C0281E", (840, 44, 72, 24))
    title = _holder("title", text="单击此处添加标题")
    foot = _holder("dt", 10, text="2024/3/1") + _holder("ftr", 11, text=firm)
    foot += _holder("sldNum", 12)
    deck.layout(
        master,
        "图片与标题",
        _holder("title", box=(48, 104, 300, 100)),
        _holder("pic", 1, (372, 104, 540, 388)),
        _holder("body", 2, (48, 212, 300, 280), size=14),
        foot,
        kind="picTx",
    )
    deck.layout(
        master,
        "竖排标题与文本",
        _holder("title", box=(800, 104, 112, 388), is_vertical=True),
        _holder("body", 1, (48, 104, 736, 388), is_vertical=True),
        foot,
        kind="vertTitleAndTx",
    )
    upright = _holder("body", 1, is_vertical=True)
    deck.layout(master, "标题和竖排文字", title, upright, foot, kind="vertTx")
    deck.layout(
        master,
        "比较",
        title,
        _holder("body", 1, (48, 104, 420, 40)),
        _holder(None, 2, (48, 150, 420, 342)),
        _holder("body", 3, (492, 104, 420, 40)),
        _holder(None, 4, (492, 150, 420, 342)),
        foot,
        kind="twoTxTwoObj",
    )
    deck.layout(master, "空白", foot, kind="blank")
    content = deck.layout(master, "1_标题和内容", title, _holder(None, 1), foot)
    covers = deck.master(
        colours,
        fonts,
        _styles(title=40, body=20, title_colour="bg1", body_colour="bg1"),
        _band((96, 318, 120, 4), "accent2"),
        _holder("title", box=(88, 130, 784, 176), anchor="b"),
        _holder("body", 1, (88, 336, 784, 90)),
        background="tx2",
    )
    _add_logo(covers, "FFFFFF", (96, 56, 96, 32))
    deck.layout(covers, "结束页", _holder("title", text="谢谢观看"))
    cover = deck.layout(covers, "封面", _holder("ctrTitle"), _holder("subTitle", 1), kind="title")
    deck.sample(cover)
    deck.sample(content)
    return saved(deck.file)


class _Deck:
    """A presentation with none of python-pptx's own masters and layouts."""

    def __init__(self, width, height):
        self.file = Presentation()
        self.file.slide_width = Pt(width)
        self.file.slide_height = Pt(height)
        self.file.core_properties.title = SAMPLE
        del self.file.element.sldSz.attrib["type"]
        self._package = self.file.part.package
        self._ids = count(2**31)  # Masters and layouts share one range.
        self._theme = self.file.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob
        self._masters = self.file.element.sldMasterIdLst
        self._masters.clear()
        for key, relation in list(self.file.part.rels.items()):
            if relation.reltype in (RELATIONSHIP_TYPE.SLIDE_MASTER, RELATIONSHIP_TYPE.THEME):
                self.file.part.rels.pop(key)

    def master(self, colours, fonts, styles, *shapes, colour_map=_LIGHT, background="bg1"):
        xml = f"""<p:sldMaster {_NAMESPACES}><p:cSld>
            <p:bg><p:bgPr>{_fill(background)}<a:effectLst/></p:bgPr></p:bg>{_tree(shapes)}</p:cSld>
            <p:clrMap {colour_map} {_SAME}/><p:sldLayoutIdLst/>{styles}</p:sldMaster>"""
        name = self._package.next_partname("/ppt/slideMasters/slideMaster%d.xml")
        master = SlideMasterPart(name, CONTENT_TYPE.PML_SLIDE_MASTER, self._package, parse_xml(xml))
        name = self._package.next_partname("/ppt/theme/theme%d.xml")
        xml = restyled_theme(self._theme, colours, *fonts)
        theme = Part(name, CONTENT_TYPE.OFC_THEME, self._package, xml)
        master.relate_to(theme, RELATIONSHIP_TYPE.THEME)
        if len(self._masters) == 0:
            self.file.part.relate_to(theme, RELATIONSHIP_TYPE.THEME)
        key = self.file.part.relate_to(master, RELATIONSHIP_TYPE.SLIDE_MASTER)
        self._masters.append(self._entry("sldMasterId", key))
        return master.slide_master

    def layout(self, master, name, *shapes, kind=None, is_bare=False):
        """Add a layout. One with no `kind` is the agency's own. A bare one hides the master."""
        marks = f'type="{kind}"' if kind else 'userDrawn="1"'
        if is_bare:
            marks += ' showMasterSp="0"'
        xml = f"""<p:sldLayout {_NAMESPACES} {marks} preserve="1">
            <p:cSld name="{name}">{_tree(shapes)}</p:cSld>
            <p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr></p:sldLayout>"""
        path = self._package.next_partname("/ppt/slideLayouts/slideLayout%d.xml")
        layout = SlideLayoutPart(path, CONTENT_TYPE.PML_SLIDE_LAYOUT, self._package, parse_xml(xml))
        layout.relate_to(master.part, RELATIONSHIP_TYPE.SLIDE_MASTER)
        key = master.part.relate_to(layout, RELATIONSHIP_TYPE.SLIDE_LAYOUT)
        master.element.sldLayoutIdLst.append(self._entry("sldLayoutId", key))
        return layout.slide_layout

    def sample(self, layout):
        slide = self.file.slides.add_slide(layout)
        for holder in slide.placeholders:
            holder.text = f"{SAMPLE} dolor sit amet"
        return slide

    def sections(self, *slices):
        ids = [f'<s:sldId id="{slide.slide_id}"/>' for slide in self.file.slides]
        sections = "".join(
            f"""<s:section name="{SAMPLE} {number}" id="{{5A0C1E00-0000-4000-8000-{number:012}}}">
            <s:sldIdLst>{"".join(ids[part])}</s:sldIdLst></s:section>"""
            for number, part in enumerate(slices, 1)
        )
        xml = f"""<p:extLst {_NAMESPACES}><p:ext uri="{{521415D9-36F7-43E2-AB2F-B90AF26B5E84}}">
            <s:sectionLst xmlns:s="http://schemas.microsoft.com/office/powerpoint/2010/main">
            {sections}</s:sectionLst></p:ext></p:extLst>"""
        for earlier in self.file.element.xpath("p:extLst"):
            self.file.element.remove(earlier)
        self.file.element.append(parse_xml(xml))

    def _entry(self, tag, key):
        return parse_xml(f'<p:{tag} {_NAMESPACES} id="{next(self._ids)}" r:id="{key}"/>')


def _holder(kind, index=0, box=None, *, text="Click to edit", is_vertical=False, **look):
    """A placeholder. With no kind it takes any content, and with no box it has its master's."""
    marks = f'type="{kind}"' if kind else ""
    if index:
        marks += f' idx="{index}"'
    frame = f'anchor="{look["anchor"]}"' if "anchor" in look else ""
    if is_vertical:
        marks += ' orient="vert"'
        frame += ' vert="eaVert"'
    run = f"<a:r><a:t>{text}</a:t></a:r>"
    if kind == "sldNum":
        field = 'id="{C1FF6DA9-008F-8B48-92A6-B652298478BF}" type="slidenum"'
        run = f"<a:fld {field}><a:t>‹#›</a:t></a:fld>"
    return f"""<p:sp><p:nvSpPr>{_name(kind or "Content")}<p:cNvSpPr><a:spLocks noGrp="1"/>
        </p:cNvSpPr><p:nvPr><p:ph {marks}/></p:nvPr></p:nvSpPr>
        <p:spPr>{_place(box) if box else ""}</p:spPr><p:txBody><a:bodyPr {frame}/>
        <a:lstStyle>{_first_level(kind, look)}</a:lstStyle><a:p>{run}</a:p></p:txBody></p:sp>"""


def _first_level(kind, look):
    marks = f'algn="{look["align"]}"' if "align" in look else ""
    size = f'sz="{look["size"] * 100}"' if "size" in look else ""
    colour = _fill(look["colour"]) if "colour" in look else ""
    bullet = ""
    if kind == "subTitle":
        marks += ' marL="0" indent="0"'
        bullet = "<a:buNone/>"
    return f"<a:lvl1pPr {marks}>{bullet}<a:defRPr {size}>{colour}</a:defRPr></a:lvl1pPr>"


def _styles(title, body, title_colour, body_colour="tx1"):
    levels = "".join(
        f"""<a:lvl{level}pPr marL="{level * Pt(18)}" indent="{-Pt(18)}">
        <a:spcBef><a:spcPts val="800"/></a:spcBef><a:buFont typeface="Arial"/><a:buChar char="•"/>
        {_font(body + 2 - 2 * level, body_colour, "mn")}</a:lvl{level}pPr>"""
        for level in range(1, 4)
    )
    return f"""<p:txStyles><p:titleStyle><a:lvl1pPr algn="l">
        <a:lnSpc><a:spcPct val="90000"/></a:lnSpc><a:buNone/>{_font(title, title_colour, "mj")}
        </a:lvl1pPr></p:titleStyle><p:bodyStyle>{levels}</p:bodyStyle>
        <p:otherStyle><a:lvl1pPr>{_font(18, "tx1", "mn")}</a:lvl1pPr></p:otherStyle></p:txStyles>"""


def _font(size, colour, family):
    """`family` is the theme's `mj`, for headings, which are bold, or `mn`."""
    return f"""<a:defRPr sz="{size * 100}" b="{int(family == "mj")}">{_fill(colour)}
        <a:latin typeface="+{family}-lt"/><a:ea typeface="+{family}-ea"/></a:defRPr>"""


def _band(box, colour):
    return f"""<p:sp><p:nvSpPr>{_name("Band")}<p:cNvSpPr/><p:nvPr userDrawn="1"/></p:nvSpPr>
        <p:spPr>{_place(box)}{_fill(colour)}<a:ln><a:noFill/></a:ln></p:spPr></p:sp>"""


def _add_logo(page, colour, box):
    _, key = page.part.get_or_add_image_part(logo(colour))
    xml = f"""<p:pic {_NAMESPACES}><p:nvPicPr>{_name("Logo")}<p:cNvPicPr/><p:nvPr userDrawn="1"/>
        </p:nvPicPr><p:blipFill><a:blip r:embed="{key}"/><a:stretch><a:fillRect/></a:stretch>
        </p:blipFill><p:spPr>{_place(box)}</p:spPr></p:pic>"""
    page.element.cSld.spTree.append(parse_xml(xml))


def _tree(shapes):
    return f"""<p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/>
        </p:nvGrpSpPr><p:grpSpPr/>{"".join(shapes)}</p:spTree>"""


def _name(name):
    return f'<p:cNvPr id="{next(_SHAPE_IDS)}" name="{name}"/>'


def _place(box):
    left, top, width, height = map(Pt, box)
    return f"""<a:xfrm><a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>
        <a:prstGeom prst="rect"><a:avLst/></a:prstGeom>"""


def _fill(colour):
    return f'<a:solidFill><a:schemeClr val="{colour}"/></a:solidFill>'
