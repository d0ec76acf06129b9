"""Choose a template's layouts by their placeholders, and find the room that each leaves free."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from voc_hooks.report.render.office.accents import Rgb
from voc_hooks.report.render.office.package import UnusableTemplate
from voc_hooks.report.render.slides.colours import Palette, ThemeColours
from voc_hooks.report.render.slides.placeholders import (
    EMU_IN_A_POINT,
    FOOTERS,
    FOR_TEXT,
    TITLES,
    SlidePlaceholder,
    box_of,
    placeholders_of,
)
from voc_hooks.report.render.slides.rect import Rect

_MARGIN = 40
_CLEARANCE = 8
_LEAST_WIDTH = 420
_LEAST_HEIGHT = 230
_FOR_EACH_UNUSED = 0.85
_DIVIDER_TITLE_TOP = 0.25  # As a part of the height.
_NUMBER_WIDTH = 40
_NUMBER_HEIGHT = 15
# A shape that lies behind this much of the content is a background, and not in its way.
_BACKDROP = 0.7
_ARTWORK = "p:cSld/p:spTree/*[self::p:sp or self::p:pic or self::p:grpSp or self::p:cxnSp"
_ARTWORK += " or self::p:graphicFrame][not(*/p:nvPr/p:ph)][not(*/p:cNvPr[@hidden='1'])]"
_FILLS = "*[self::a:solidFill or self::a:gradFill or self::a:blipFill or self::a:pattFill]"


@dataclass(frozen=True)
class SlideLayout:
    source: Any  # python-pptx's layout.
    title: SlidePlaceholder
    contents: list[SlidePlaceholder]
    footers: list[SlidePlaceholder]
    area: Rect  # Where content may go, clear of the title, the footers and the artwork.
    palette: Palette
    number_box: Rect | None  # A place for the slide's number, where the layout has none.

    @property
    def body(self) -> SlidePlaceholder | None:
        """The placeholder for text that is not the title: a subtitle, or else the largest."""
        for_text = [each for each in self.contents if each.kind in FOR_TEXT and each.is_upright]
        return max(
            for_text, key=lambda each: (each.kind == "subTitle", each.box.size), default=None
        )

    @property
    def is_cover(self) -> bool:
        kinds = {self.title.kind, *(each.kind for each in self.contents)}
        return bool(kinds & {"ctrTitle", "subTitle"}) or self.source.element.get("type") == "title"

    @property
    def is_section_header(self) -> bool:
        return bool(self.source.element.get("type") == "secHead")


@dataclass(frozen=True)
class ChosenLayouts:
    cover: SlideLayout
    divider: SlideLayout
    content: SlideLayout  # For charts, tables and whatever else is placed by measure.
    bullets: SlideLayout | None  # One whose body placeholder fills its area.
    scale: float  # The real points in one of ours.


def chosen_layouts(presentation: Any) -> ChosenLayouts:
    """Choose among the layouts of all masters. The master that the sample slides use goes first."""
    width = presentation.slide_width / EMU_IN_A_POINT
    height = presentation.slide_height / EMU_IN_A_POINT
    scale = min(width / 720, height / 540)
    page = Rect(0, 0, width / scale, height / scale)
    uses = Counter(slide.slide_layout.slide_master.part for slide in presentation.slides)
    masters = sorted(presentation.slide_masters, key=lambda master: -uses[master.part])
    by_master = [_MasterReader(master, page, scale).layouts() for master in masters]
    every = [layout for layouts in by_master for layout in layouts]
    if not every:
        raise UnusableTemplate("slides.no_title")
    roomy = [[each for each in layouts if _has_room(each)] for layouts in by_master]
    roomy.sort(key=lambda layouts: all(each.is_cover for each in layouts))
    siblings = next((layouts for layouts in roomy if layouts), None)
    if siblings is None:
        raise UnusableTemplate("slides.no_room")
    content = max(siblings, key=_merit)
    covers = [each for each in [*siblings, *every] if each.is_cover]
    covers.sort(key=lambda each: each.source.slide_master != content.source.slide_master)
    covers.sort(key=_has_picture)
    lists = [each for each in siblings if _is_for_bullets(each, content)]
    cover = [*covers, content][0]
    divider = _divider_among(every, content, page) or cover
    return ChosenLayouts(cover, divider, content, next(iter(lists), None), scale)


def _divider_among(
    layouts: list[SlideLayout], content: SlideLayout, page: Rect
) -> SlideLayout | None:
    """Find a section header: by its type, or else by its shape in the content's master."""
    plain = [each for each in layouts if not _has_picture(each)]
    own = [each for each in plain if each.source.slide_master == content.source.slide_master]
    for layout in [*own, *plain]:
        if layout.is_section_header:
            return layout
    for layout in own:
        if _looks_like_a_divider(layout, page):
            return layout
    return None


def _looks_like_a_divider(layout: SlideLayout, page: Rect) -> bool:
    """It has a title well down the page, and at most one other placeholder, which is for text."""
    if layout.is_cover or layout.title.box.top < _DIVIDER_TITLE_TOP * page.height:
        return False
    if layout.source.element.xpath(f"{_ARTWORK}//a:t[normalize-space()]"):
        return False  # Words of its own, such as "Thank you", would show on the slide.
    return [each.kind for each in layout.contents] in ([], ["body"])


def _has_room(layout: SlideLayout) -> bool:
    return layout.area.width >= _LEAST_WIDTH and layout.area.height >= _LEAST_HEIGHT


def _has_picture(layout: SlideLayout) -> bool:
    """A layout that is built around a picture looks bare without one."""
    return any(each.kind == "pic" for each in layout.contents)


def _merit(layout: SlideLayout) -> tuple[bool, bool, bool, float]:
    """Prefer much room, and few placeholders that would go unused. Of equals, the first wins."""
    is_for_content = not layout.is_cover and not layout.is_section_header
    is_headed = layout.title.box.top < layout.area.top
    is_upright = all(each.is_upright for each in layout.contents)
    room = layout.area.size * _FOR_EACH_UNUSED ** len(layout.contents)
    return is_for_content, is_headed, is_upright, round(room, -3)


def _is_for_bullets(layout: SlideLayout, content: SlideLayout) -> bool:
    body = layout.body
    if body is None or len(layout.contents) > 1 or layout.is_cover:
        return False
    is_clear = body.inner.shared_with(layout.area).size > 0.95 * body.inner.size
    return is_clear and layout.title.box == content.title.box


class _MasterReader:
    def __init__(self, master: Any, page: Rect, scale: float) -> None:
        self._master = master
        self._page = page
        self._scale = scale
        self._own = placeholders_of(master, scale)
        self._sources = [(each, placeholders_of(each, scale)) for each in master.slide_layouts]

    def layouts(self) -> list[SlideLayout]:
        """Read the layouts that have a title."""
        layouts = []
        for source, placeholders in self._sources:
            title = _title_among(placeholders)
            if title:
                layouts.append(self._layout(source, title, placeholders))
        return layouts

    def _layout(
        self, source: Any, title: SlidePlaceholder, placeholders: list[SlidePlaceholder]
    ) -> SlideLayout:
        footers = [each for each in placeholders if each.kind in FOOTERS]
        frame = self._frame(title, placeholders)
        area = frame.clear_of(title.box, _CLEARANCE)
        obstacles = [each.box for each in footers]
        backdrops = []
        for shape, box in self._artwork(source):
            if box.shared_with(area).size >= _BACKDROP * area.size:
                backdrops.append(shape)
                area = area.shared_with(box)
            else:
                obstacles.append(box)
        for obstacle in obstacles:
            area = area.clear_of(obstacle, _CLEARANCE)
        number_box = None
        if not self._shows_number(source, footers):
            number_box = self._number_box(area, [title.box, *obstacles])
            area = area.clear_of(number_box, 0)
        colours = ThemeColours(source)
        contents = _contents_among(placeholders)
        texts = [*contents, *_contents_among(self._own), title]
        background = self._background(source, backdrops, colours)
        palette = colours.palette(background, colours.of(texts[0].text_fill))
        return SlideLayout(source, title, contents, footers, area, palette, number_box)

    def _shows_number(self, source: Any, footers: list[SlidePlaceholder]) -> bool:
        if any(each.kind == "sldNum" for each in footers):
            return True
        return any(shape.xpath(".//a:fld[@type='slidenum']") for shape, _ in self._artwork(source))

    def _number_box(self, area: Rect, obstacles: list[Rect]) -> Rect:
        """Place a number under the content where that is free, or else in its corner."""
        corner = Rect(area.right - _NUMBER_WIDTH, area.bottom, _NUMBER_WIDTH, _NUMBER_HEIGHT)
        for top in (self._page.bottom - 2 * _NUMBER_HEIGHT, area.bottom + 2):
            box = replace(corner, top=top)
            is_free = not any(box.shared_with(each).size for each in obstacles)
            if is_free and area.bottom <= top <= self._page.bottom - _NUMBER_HEIGHT:
                return box
        return replace(corner, top=area.bottom - _NUMBER_HEIGHT)

    def _frame(self, title: SlidePlaceholder, placeholders: list[SlidePlaceholder]) -> Rect:
        """Find where the designer meant content to go.

        A layout with only a title takes that from one with the same title, or from the master.
        """
        others = [each for _, each in self._sources]
        for candidate in [placeholders, *others, self._own]:
            its_title = _title_among(candidate)
            boxes = [each.box for each in _contents_among(candidate)]
            if not boxes or not its_title or its_title.box != title.box:
                continue
            frame = reduce(Rect.joined_with, boxes).shared_with(self._page)
            if frame.width >= _LEAST_WIDTH and frame.height >= _LEAST_HEIGHT:
                return _in_line_with(title, frame)
        margin = min(max(title.inner.left, _MARGIN / 2), 2 * _MARGIN)
        return self._page.without(left=margin, top=_MARGIN, right=margin, bottom=_MARGIN)

    def _artwork(self, source: Any) -> list[tuple[Any, Rect]]:
        """List the logos, bands and other shapes that a slide shows, from back to front."""
        shapes = source.element.xpath(_ARTWORK)
        if source.element.get("showMasterSp") not in ("0", "false"):
            shapes = self._master.element.xpath(_ARTWORK) + shapes
        placed = [(shape, box_of(shape, self._scale)) for shape in shapes]
        return [(shape, box) for shape, box in placed if box]

    def _background(self, source: Any, backdrops: list[Any], colours: ThemeColours) -> Rgb | None:
        """Give the colour behind the content, or None where that is a picture."""
        for shape in reversed(backdrops):
            if shape.xpath("p:blipFill"):
                return None
            if shape.xpath("p:spPr/a:noFill|p:spPr/a:solidFill/*/a:alpha[@val<50000]"):
                continue
            fills = shape.xpath(f"p:spPr/{_FILLS}|p:style/a:fillRef[@idx>0]")
            if fills:
                return colours.of(fills[0])
        for owner in (source, self._master):
            fills = owner.element.xpath(f"p:cSld/p:bg/p:bgPr/{_FILLS}|p:cSld/p:bg/p:bgRef")
            if fills:
                return colours.of(fills[0])
        return colours.named("bg1")


def _in_line_with(title: SlidePlaceholder, frame: Rect) -> Rect:
    """Let the content start under the title's first letter, and not under its frame."""
    inset = title.inner.left - frame.left
    if 0 < inset < _MARGIN / 2:
        return frame.without(left=inset, right=inset)
    return frame


def _title_among(placeholders: list[SlidePlaceholder]) -> SlidePlaceholder | None:
    return next((each for each in placeholders if each.kind in TITLES and each.is_upright), None)


def _contents_among(placeholders: list[SlidePlaceholder]) -> list[SlidePlaceholder]:
    return [each for each in placeholders if each.kind not in (*TITLES, *FOOTERS)]
