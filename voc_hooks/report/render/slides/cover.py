"""The title slide, and the divider before the supporting charts."""

from dataclasses import replace

from voc_hooks.report.model.deck import CoverSlide, DividerSlide
from voc_hooks.report.render.phrases import phrase_lines
from voc_hooks.report.render.slides.canvas import Canvas
from voc_hooks.report.render.slides.pages import Pages
from voc_hooks.report.render.slides.rect import Rect
from voc_hooks.report.render.slides.text import SlideText, fits, fitted, shrunk, split

_LEAST_TITLE = 20
_LARGEST_QUESTION = 24
_QUESTION_TO_TITLE = 0.75  # A title that was made smaller must still be the larger.
_LARGEST_CONTENTS = 18
_BYLINE = 14
_BYLINE_GAP = 8
_LEAST = 12


def add_cover(pages: Pages, cover: CoverSlide) -> None:
    layout = pages.layouts.cover
    canvas = Canvas(pages.presentation, layout, pages.writer)
    title_size = _write_title(canvas, cover.title)
    largest = min(_LARGEST_QUESTION, _QUESTION_TO_TITLE * title_size)
    body = layout.body
    if body:
        size = min(body.size, largest)
        question = body.paragraph(cover.question, size, _LEAST)
        byline = body.paragraph(cover.byline, min(size, _BYLINE), _LEAST, gap=_BYLINE_GAP)
        paragraphs = _subtitle(question, byline, body.inner)
        if paragraphs:
            canvas.fill(body, "Subtitle", paragraphs)
    else:
        align = layout.title.align
        palette = canvas.palette
        question = SlideText(cover.question, largest, palette.ink, least=_LEAST, align=align)
        byline = SlideText(cover.byline, _BYLINE, palette.quiet, gap=_BYLINE_GAP, align=align)
        canvas.write("Subtitle", canvas.area, _subtitle(question, byline, canvas.area))
    canvas.speaker_notes(cover.notes)


def add_divider(pages: Pages, divider: DividerSlide) -> None:
    layout = pages.layouts.divider
    canvas = Canvas(pages.presentation, layout, pages.writer)
    _write_title(canvas, divider.title)
    body = layout.body
    if body:
        contents = body.paragraph(divider.contents, min(body.size, _LARGEST_CONTENTS), _LEAST)
        paragraphs = _in_phrases(contents, body.inner) or fitted([contents], body.inner)
        if paragraphs:
            canvas.fill(body, "Subtitle", paragraphs)
    canvas.footers(pages.running_title)


def _write_title(canvas: Canvas, text: str) -> float:
    """Fill the title's placeholder, and give the size that the title has there."""
    placeholder = canvas.layout.title
    title = placeholder.paragraph(text, placeholder.size, _LEAST_TITLE)
    lines = _in_phrases(title, placeholder.inner)
    if lines is None:
        [smaller] = shrunk([title], placeholder.inner)
        shown, _ = split(smaller, placeholder.inner)
        lines = [shown]
    canvas.fill(placeholder, "Title", lines)
    return lines[0].size


def _subtitle(question: SlideText, byline: SlideText, box: Rect) -> list[SlideText]:
    room = box.without(bottom=byline.gap + byline.height(box.width))
    readable = replace(question, least=_BYLINE)
    lines = _in_phrases(readable, room) or [question]
    return fitted([*lines, byline], box)


def _in_phrases(paragraph: SlideText, box: Rect) -> list[SlideText] | None:
    """Set Chinese text in lines of whole phrases, at the largest size at which they fit."""
    while True:
        size = paragraph.size * paragraph.widening
        texts = phrase_lines(paragraph.text, size, box.width, is_bold=paragraph.is_bold)
        if texts:
            lines = [replace(paragraph, text=text) for text in texts]
            if fits(lines, box):
                return lines
        if paragraph.smaller() == paragraph:
            return None
        paragraph = paragraph.smaller()
