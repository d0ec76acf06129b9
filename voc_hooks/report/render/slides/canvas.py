"""One slide, and the ways to put something on it."""

from dataclasses import replace
from typing import Any

from pptx.oxml import parse_xml

from voc_hooks.report.render.slides import shapes
from voc_hooks.report.render.slides.colours import Paint
from voc_hooks.report.render.slides.layouts import SlideLayout
from voc_hooks.report.render.slides.placeholders import SlidePlaceholder
from voc_hooks.report.render.slides.rect import Rect
from voc_hooks.report.render.slides.text import SMALLEST, SlideText, TextWriter, fitted

GAP = 12  # Between two things on a slide.
PADDING = 12  # Inside a panel.

_BAR = 3
_PANEL_OPACITY = 0.08
_NUMBER_FIELD = (
    '<a:p>{layout}<a:fld id="{{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}}" type="slidenum">'
    "{properties}<a:t>{number}</a:t></a:fld></a:p>"
)


class Canvas:
    def __init__(self, presentation: Any, layout: SlideLayout, writer: TextWriter) -> None:
        # `add_slide` would copy every placeholder, and those that we do not fill would stay empty.
        key, self.slide = presentation.part.add_slide(layout.source)
        presentation.element.get_or_add_sldIdLst().add_sldId(key)
        self.number = len(presentation.element.sldIdLst)
        self.layout = layout
        self.palette = layout.palette
        self.writer = writer
        self.scale = writer.scale
        self.area = layout.area  # What is still free.
        self._tree = self.slide.element.cSld.spTree

    def take_top(self, height: float, gap: float = GAP) -> Rect:
        taken = self.area.first(height)
        self.area = self.area.without(top=height + gap)
        return taken

    def take_bottom(self, height: float, gap: float = GAP) -> Rect:
        taken = self.area.last(height)
        self.area = self.area.without(bottom=height + gap)
        return taken

    def next_id(self) -> int:
        return int(self._tree.max_shape_id) + 1

    def add(self, xml: str) -> None:
        self._tree.append(parse_xml(xml))

    def fill(self, placeholder: SlidePlaceholder, name: str, paragraphs: list[SlideText]) -> None:
        """Put the layout's placeholder on the slide, with this text."""
        shown = [replace(paragraphs[0], gap=0), *paragraphs[1:]]
        self._placeholder(placeholder, name, "".join(map(self.writer.inheriting, shown)))

    def write(self, name: str, box: Rect, paragraphs: list[SlideText], anchor: str = "t") -> None:
        """Add a text box. What it cannot hold is shortened."""
        self._text_box(name, box, "<a:noFill/>", 0, paragraphs, anchor)

    def panel(
        self, name: str, box: Rect, paragraphs: list[SlideText], colour: Paint, anchor: str = "ctr"
    ) -> None:
        """Add text on a tint of the colour, with a bar of it along the left side."""
        bar = replace(box, width=_BAR)
        self.add(shapes.rectangle_xml(self.next_id(), f"{name} bar", bar, colour, self.scale))
        tint = colour.faint(_PANEL_OPACITY).fill()
        self._text_box(name, box.without(left=_BAR), tint, PADDING, paragraphs, anchor)

    def footers(self, running_title: str) -> None:
        """Add the slide's number, and the template's own footer or else the running title."""
        by_kind = {each.kind: each for each in self.layout.footers}
        if "ftr" in by_kind:
            self._footer(by_kind["ftr"], running_title)
        if "sldNum" in by_kind:
            field = _NUMBER_FIELD.format(layout="", properties="", number=self.number)
            self._placeholder(by_kind["sldNum"], "Slide number", field)
        elif self.layout.number_box:
            self._own_number(self.layout.number_box)

    def speaker_notes(self, lines: list[str]) -> None:
        if not any(lines):
            return
        notes = self.slide.notes_slide
        if notes.notes_placeholder is None:
            # The template's notes master has no place for the text.
            number = notes.element.cSld.spTree.max_shape_id + 1
            shape = shapes.placeholder_xml(number, "Notes", {"type": "body", "idx": "1"}, "<a:p/>")
            notes.element.cSld.spTree.append(parse_xml(shape))
        paragraphs = "".join(self.writer.plain(line) for line in lines if line)
        body = notes.notes_placeholder.element.get_or_add_txBody()
        body.clear_content()
        body.extend(parse_xml(f"<p:txBody {shapes.NAMESPACES}>{paragraphs}</p:txBody>"))

    def _footer(self, placeholder: SlidePlaceholder, running_title: str) -> None:
        own = placeholder.element.xpath("string(p:txBody)").strip()
        if own:
            self._placeholder(placeholder, "Footer", self.writer.plain(own))
            return
        title = placeholder.paragraph(running_title, placeholder.size, placeholder.size)
        if title.lines(placeholder.inner.width) == 1:
            self._placeholder(placeholder, "Footer", self.writer.plain(running_title))

    def _own_number(self, box: Rect) -> None:
        size = self.writer.hundredths(SMALLEST)
        properties = f'<a:rPr sz="{size}">{self.palette.quiet.fill()}</a:rPr>'
        field = _NUMBER_FIELD.format(
            layout='<a:pPr algn="r"/>', properties=properties, number=self.number
        )
        outline = shapes.frame_xml(box, self.scale)
        frame = self._frame(0, "ctr")
        self.add(shapes.text_box_xml(self.next_id(), "Slide number", outline, frame, field))

    def _placeholder(self, placeholder: SlidePlaceholder, name: str, paragraphs: str) -> None:
        role = dict(placeholder.element.ph.attrib)
        role.pop("hasCustomPrompt", None)
        self.add(shapes.placeholder_xml(self.next_id(), name, role, paragraphs))

    def _text_box(
        self,
        name: str,
        box: Rect,
        fill: str,
        padding: float,
        paragraphs: list[SlideText],
        anchor: str,
    ) -> None:
        inside = box.without(left=padding, right=padding, top=padding / 2, bottom=padding / 2)
        shown = fitted(paragraphs, inside)
        if not shown:
            return
        shown[0] = replace(shown[0], gap=0)
        xml = "".join(map(self.writer.free, shown))
        outline = shapes.frame_xml(box, self.scale) + fill
        frame = self._frame(padding, anchor)
        self.add(shapes.text_box_xml(self.next_id(), name, outline, frame, xml))

    def _frame(self, padding: float, anchor: str) -> str:
        side = shapes.emu(padding, self.scale)
        end = side // 2
        return f'lIns="{side}" tIns="{end}" rIns="{side}" bIns="{end}" anchor="{anchor}"'


def inside_panel(box: Rect) -> Rect:
    """Give the room that a panel in this box has for its text."""
    return box.without(left=_BAR + PADDING, right=PADDING, top=PADDING / 2, bottom=PADDING / 2)
