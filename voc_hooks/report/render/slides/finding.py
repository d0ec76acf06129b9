"""A finding's slide: its chart on the left, its size and quote on the right, its action below."""

from voc_hooks.report.model.deck import FindingSlide, SlideQuote
from voc_hooks.report.render.office.chart_colours import STANCE_COLOURS
from voc_hooks.report.render.slides.canvas import GAP, PADDING, Canvas, inside_panel
from voc_hooks.report.render.slides.exhibits import draw_exhibit, exhibit_notes, go_on_with, is_wide
from voc_hooks.report.render.slides.lists import add_rest, place_cautions
from voc_hooks.report.render.slides.pages import Pages
from voc_hooks.report.render.slides.rect import Rect
from voc_hooks.report.render.slides.text import SlideText, fitted, height_of

_CHART_PART = 0.6
_WIDE_CHART_PART = 0.68
_SIZE_PART = 0.35
_ROOM_FOR_THE_ACTION = 0.22
_ROOM_FOR_THE_SIZE = 0.56
_LEAST_ROOM_FOR_A_QUOTE = 50


def add_finding(pages: Pages, slide: FindingSlide) -> None:
    canvas = pages.add(slide.title)
    more_cautions = place_cautions(pages, canvas, slide.cautions)
    if slide.action:
        _action(pages, canvas, slide.action)
    if slide.chart:
        part = _WIDE_CHART_PART if is_wide(slide.chart) else _CHART_PART
        left, right = canvas.area.columns(part, 2 * GAP)
        rest = draw_exhibit(pages, canvas, slide.chart, left, slide.title)
        height = _size(canvas, slide, right.first(_ROOM_FOR_THE_SIZE * right.height))
        _quote(canvas, slide.quote, right.without(top=height + GAP), 18)
        canvas.speaker_notes([*slide.notes, *exhibit_notes(pages, slide.chart)])
        go_on_with(pages, slide.chart, rest)
    else:
        _without_a_chart(canvas, slide)
        canvas.speaker_notes(slide.notes)
    add_rest(pages, slide.title, more_cautions)


def _action(pages: Pages, canvas: Canvas, action: str) -> None:
    label = pages.say("slides.action")
    paragraph = SlideText(action, 14, canvas.palette.ink, label=label, least=12)
    room = inside_panel(canvas.area.first(_ROOM_FOR_THE_ACTION * canvas.layout.area.height))
    paragraphs = fitted([paragraph], room)
    box = canvas.take_bottom(height_of(paragraphs, room.width) + 1.5 * PADDING)
    canvas.panel("Action", box, paragraphs, canvas.palette.accent)


def _without_a_chart(canvas: Canvas, slide: FindingSlide) -> None:
    """Let the size and the quote fill the slide."""
    box = canvas.area
    if slide.quote:
        box, right = canvas.area.columns(_SIZE_PART, GAP)
        _quote(canvas, slide.quote, right, 24)
    canvas.panel("Size", box, _size_texts(canvas, slide, 16), canvas.palette.accent)


def _size(canvas: Canvas, slide: FindingSlide, room: Rect) -> float:
    """Write what the finding is about and how large it is. Give the height that this took."""
    paragraphs = fitted(_size_texts(canvas, slide, 12), room)
    height = height_of(paragraphs, room.width)
    canvas.write("Size", room.first(height), paragraphs)
    return height


def _size_texts(canvas: Canvas, slide: FindingSlide, size: int) -> list[SlideText]:
    palette = canvas.palette
    of_stance = palette.readable_or_accent(STANCE_COLOURS[slide.stance].name)
    return [
        SlideText(slide.topic, size, palette.ink, is_bold=True, least=11),
        SlideText(slide.figure, 44, of_stance, is_bold=True, least=24),
        *(SlideText(line, size, palette.quiet, least=10, gap=2) for line in slide.sizes),
    ]


def _quote(canvas: Canvas, quote: SlideQuote | None, room: Rect, size: int) -> None:
    if quote is None or room.height < _LEAST_ROOM_FOR_A_QUOTE:
        return
    palette = canvas.palette
    words = SlideText(f"“{quote.text}", size, palette.ink, ending="”", least=11)
    said_by = SlideText(quote.said_by, 11, palette.quiet, least=10, gap=6)
    canvas.panel("Quote", room, [words, said_by], palette.quiet)
