"""A finding's slide: its chart on the left, its size and quote on the right, its action below."""

from dataclasses import replace

from voc_hooks.report.model.deck import FindingSlide, SlideQuote
from voc_hooks.report.render.office.chart_colours import STANCE_COLOURS, key_colour
from voc_hooks.report.render.slides.canvas import GAP, PADDING, Canvas, inside_panel
from voc_hooks.report.render.slides.exhibits import draw_exhibit, exhibit_notes, go_on_with, is_wide
from voc_hooks.report.render.slides.lists import add_rest, place_cautions
from voc_hooks.report.render.slides.pages import Pages
from voc_hooks.report.render.slides.rect import Rect
from voc_hooks.report.render.slides.text import (
    SlideText,
    fitted,
    height_of,
    shortened,
    whole_sentences,
)

_CHART_PART = 0.6
_WIDE_CHART_PART = 0.68
_SIZE_PART = 0.35
_LINES_OF_AN_ACTION = 3
_ROOM_FOR_THE_SIZE = 0.56
_LEAST_ROOM_FOR_A_QUOTE = 50


def add_finding(pages: Pages, slide: FindingSlide) -> None:
    canvas = pages.add_claim(slide.title)
    more_cautions = place_cautions(pages, canvas, slide.cautions)
    if slide.action:
        _action(pages, canvas, slide.action)
    if slide.chart:
        part = _WIDE_CHART_PART if is_wide(slide.chart) else _CHART_PART
        left, right = canvas.area.columns(part, 2 * GAP)
        rest = draw_exhibit(pages, canvas, slide.chart, left, slide.title)
        _beside_the_chart(canvas, slide, right)
        canvas.speaker_notes([*slide.notes, *exhibit_notes(pages, slide.chart)])
        go_on_with(pages, slide.chart, rest)
    else:
        _without_a_chart(canvas, slide)
        canvas.speaker_notes(slide.notes)
    add_rest(pages, slide.title, more_cautions)


def _action(pages: Pages, canvas: Canvas, action: str) -> None:
    """Write a long action's first sentences. The whole is in the list of actions."""
    label = pages.say("slides.action")
    paragraph = SlideText(action, 14, canvas.palette.ink, label=label, least=13)
    width = inside_panel(canvas.area).width
    shown = whole_sentences(paragraph, width, _LINES_OF_AN_ACTION - 1)
    shown = shown or whole_sentences(paragraph, width, _LINES_OF_AN_ACTION)
    if shown is None:  # It has no break at all in those lines.
        shown = shortened(paragraph, width, _LINES_OF_AN_ACTION)
    box = canvas.take_bottom(shown.height(width) + 1.5 * PADDING)
    canvas.panel("Action", box, [shown], canvas.palette.accent)


def _without_a_chart(canvas: Canvas, slide: FindingSlide) -> None:
    """Set the size and the quote side by side, in panels as high as the longer needs."""
    left, right = canvas.area.columns(_SIZE_PART, GAP)
    quote = _quote_texts(canvas, slide.quote, right, 24)
    if not quote:
        left = canvas.area
    size = fitted(_size_texts(canvas, slide, 16), inside_panel(left))
    height = max(_panel_height(size, left), _panel_height(quote, right))
    canvas.panel("Size", _middle(left, height), size, canvas.palette.accent)
    if quote:
        canvas.panel("Quote", _middle(right, height), quote, canvas.palette.quiet)


def _beside_the_chart(canvas: Canvas, slide: FindingSlide, room: Rect) -> None:
    """Write how large the finding is, and its quote in a panel no higher than that needs."""
    size = fitted(_size_texts(canvas, slide, 12), room.first(_ROOM_FOR_THE_SIZE * room.height))
    height = height_of(size, room.width)
    below = room.without(top=height + GAP)
    quote = _quote_texts(canvas, slide.quote, below, 16)
    is_cut = slide.quote and not (quote and quote[0].text.endswith(slide.quote.text))
    if is_cut and slide.effect:  # The effect is in the notes too, and half a quote says nothing.
        _beside_the_chart(canvas, replace(slide, effect=""), room)
        return
    both = _middle(room, height + GAP + _panel_height(quote, below))
    canvas.write("Size", both.first(height), size)
    if quote:
        canvas.panel("Quote", both.without(top=height + GAP), quote, canvas.palette.quiet)


def _size_texts(canvas: Canvas, slide: FindingSlide, size: int) -> list[SlideText]:
    palette = canvas.palette
    colour = STANCE_COLOURS[slide.stance]
    if slide.chart:
        colour = key_colour(slide.chart) or colour
    return [
        SlideText(slide.topic, size, palette.ink, least=11),
        SlideText(slide.figure, 44, palette.for_large_text(colour.name), is_bold=True, least=24),
        *(SlideText(line, size, palette.quiet, least=10, gap=2) for line in slide.sizes),
        SlideText(slide.effect, size, palette.ink, least=10, gap=4),
    ]


def _quote_texts(
    canvas: Canvas, quote: SlideQuote | None, room: Rect, size: int
) -> list[SlideText]:
    if quote is None or room.height < _LEAST_ROOM_FOR_A_QUOTE:
        return []
    palette = canvas.palette
    words = SlideText(f"“{quote.text}", size, palette.ink, ending="”", least=11)
    said_by = SlideText(quote.said_by, 11, palette.quiet, least=10, gap=6)
    return fitted([words, said_by], inside_panel(room))


def _panel_height(paragraphs: list[SlideText], room: Rect) -> float:
    if not paragraphs:
        return 0
    return min(height_of(paragraphs, inside_panel(room).width) + 3 * PADDING, room.height)


def _middle(room: Rect, height: float) -> Rect:
    spare = max(room.height - height, 0)
    return room.without(top=spare / 2, bottom=spare / 2)
