"""Slides of sentences, which go on for as many slides as they need."""

from dataclasses import replace

from voc_hooks.report.model.deck import KeyNumber, ListSlide
from voc_hooks.report.render.slides.canvas import GAP, Canvas, inside_panel
from voc_hooks.report.render.slides.pages import Pages
from voc_hooks.report.render.slides.rect import Rect
from voc_hooks.report.render.slides.text import SlideText, first_page, fits, height_of, shrunk

_LARGEST = 18
_BESIDE_NUMBERS = 16
_LEAST = 13
_TILE_HEIGHT = 84
_CAUTION = 12
_LEAST_CAUTION = 11
_ROOM_FOR_CAUTIONS = 0.22


def add_list(pages: Pages, slide: ListSlide) -> None:
    if slide.numbers:
        canvas = pages.add(slide.title)
        _tiles(canvas, slide.numbers)
    else:
        canvas = pages.add(slide.title, pages.layouts.bullets)
    canvas.speaker_notes(slide.notes)
    largest = _BESIDE_NUMBERS if slide.numbers else _LARGEST
    add_rest(pages, slide.title, place_bullets(pages, canvas, slide.lines, largest))


def add_rest(pages: Pages, title: str, lines: list[str]) -> None:
    """Go on with the sentences for which the last slide had no room."""
    while lines:
        canvas = pages.add_continued(title, pages.layouts.bullets)
        lines = place_bullets(pages, canvas, lines, _BESIDE_NUMBERS)


def place_cautions(pages: Pages, canvas: Canvas, cautions: list[str]) -> list[str]:
    """Put cautions along the bottom. None is ever shortened: give back those that do not fit."""
    room = inside_panel(canvas.area.first(_ROOM_FOR_CAUTIONS * canvas.area.height))
    label = pages.say("slides.caution")
    for count in range(len(cautions), 0, -1):
        text = " ".join(cautions[:count])
        paragraph = SlideText(text, _CAUTION, canvas.palette.ink, label=label, least=_LEAST_CAUTION)
        paragraphs = shrunk([paragraph], room)
        if fits(paragraphs, room):
            box = canvas.take_bottom(height_of(paragraphs, canvas.area.width), gap=0.75 * GAP)
            canvas.write("Caution", box, paragraphs)
            return cautions[count:]
    return cautions


def place_bullets(
    pages: Pages, canvas: Canvas, lines: list[str], largest: float = _LARGEST
) -> list[str]:
    """Write as many lines as fit, and give back the rest."""
    body = canvas.layout.body
    is_untouched = canvas.area == canvas.layout.area
    if body and canvas.layout is pages.layouts.bullets and is_untouched:
        paragraphs = [body.paragraph(line, min(body.size, largest), _LEAST, GAP) for line in lines]
        shown, rest = first_page(shrunk(paragraphs, body.inner), body.inner)
        canvas.fill(body, "Text", shown)
    else:
        ink = canvas.palette.ink
        paragraphs = [
            SlideText(line, largest, ink, gap=GAP, least=_LEAST, has_bullet=True) for line in lines
        ]
        airy = [replace(each, gap=2 * GAP) for each in paragraphs]
        if fits(airy, canvas.area):
            paragraphs = airy
        shown, rest = first_page(shrunk(paragraphs, canvas.area), canvas.area)
        canvas.write("Text", canvas.area, shown)
    return [paragraph.text for paragraph in rest]


def _tiles(canvas: Canvas, numbers: list[KeyNumber]) -> None:
    strip = canvas.take_top(_TILE_HEIGHT, gap=2 * GAP)
    step = (strip.width + GAP) / max(len(numbers), 2)
    palette = canvas.palette
    for place, each in enumerate(numbers):
        box = Rect(strip.left + place * step, strip.top, step - GAP, strip.height)
        number = SlideText(f"{each.number:,}", 30, palette.accent, is_bold=True, least=16)
        label = SlideText(each.label, 13, palette.quiet, least=11)
        canvas.panel("Number", box, [number, label], palette.accent)
