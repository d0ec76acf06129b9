"""Slide templates with one awkward trait each, made by changing python-pptx's own."""

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.util import Pt

from tests.report.agency_parts import saved


def stock():
    """Office's old default: 4:3, with centred titles of 44 points."""
    return Presentation()


def small_page():
    """Ten inches by 5.6, as Google Slides exports."""
    file = Presentation()
    file.slide_height = Pt(405)
    for page in _pages(file):
        for frame in page.element.xpath("p:cSld/p:spTree/p:sp/p:spPr/a:xfrm"):
            frame[0].y = int(frame[0].y * 0.75)
            frame[1].cy = int(frame[1].cy * 0.75)
    return file


def thin_capitals():
    """A title of one low line, in spaced capitals, and no slide numbers."""
    file = Presentation()
    master = file.slide_master
    master.placeholders[0].height = Pt(40)
    letters = master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr/a:defRPr")[0]
    letters.attrib.update({"cap": "all", "spc": "150", "sz": "2400"})
    _drop(file, "p:sp[.//p:ph[@type='sldNum']]")
    return file


def painted_dark():
    """Dark by its background alone: the theme's text colour is still black."""
    file = Presentation()
    master = file.slide_master
    master.background.fill.solid()
    master.background.fill.fore_color.rgb = RGBColor(0x14, 0x1C, 0x33)
    for colour in master.element.xpath("p:txStyles//a:schemeClr[@val='tx1']"):
        colour.set("val", "bg1")
    return file


def one_layout():
    """Its only layout has a title and nothing else."""
    file = Presentation()
    for layout in list(file.slide_layouts):
        if layout.element.get("type") != "titleOnly":
            file.slide_layouts.remove(layout)
    return file


def without_titles():
    file = Presentation()
    _drop(file, "p:sp[.//p:ph[@type='title' or @type='ctrTitle']]")
    return file


def without_room():
    file = one_layout()
    file.slide_master.placeholders[0].height = Pt(420)
    return file


USABLE = {
    each.__name__: each for each in (stock, small_page, thin_capitals, painted_dark, one_layout)
}


def odd_template(name):
    return saved(USABLE[name]())


def _pages(file):
    return [file.slide_master, *file.slide_layouts]


def _drop(file, path):
    for page in _pages(file):
        for shape in page.element.xpath(f"p:cSld/p:spTree/{path}"):
            shape.getparent().remove(shape)
