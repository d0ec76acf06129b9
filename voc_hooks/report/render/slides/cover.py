"""The title slide."""

from voc_hooks.report.model.deck import CoverSlide
from voc_hooks.report.render.slides.canvas import Canvas
from voc_hooks.report.render.slides.pages import Pages
from voc_hooks.report.render.slides.text import SlideText, fitted, shrunk, split

_LEAST_TITLE = 20
_LARGEST_QUESTION = 24
_BYLINE = 14
_LEAST = 12


def add_cover(pages: Pages, cover: CoverSlide) -> None:
    layout = pages.layouts.cover
    canvas = Canvas(pages.presentation, layout, pages.writer)
    title = layout.title.paragraph(cover.title, layout.title.size, _LEAST_TITLE)
    shown, _ = split(shrunk([title], layout.title.inner)[0], layout.title.inner)
    canvas.fill(layout.title, "Title", [shown])
    body = layout.body
    if body:
        size = min(body.size, _LARGEST_QUESTION)
        question = body.paragraph(cover.question, size, _LEAST)
        byline = body.paragraph(cover.byline, min(size, _BYLINE), _LEAST, gap=8)
        paragraphs = fitted([question, byline], body.inner)
        if paragraphs:
            canvas.fill(body, "Subtitle", paragraphs)
    else:
        align = layout.title.align
        question = SlideText(cover.question, 20, canvas.palette.ink, least=_LEAST, align=align)
        byline = SlideText(cover.byline, _BYLINE, canvas.palette.quiet, gap=8, align=align)
        canvas.write("Subtitle", canvas.area, [question, byline])
    canvas.speaker_notes(cover.notes)
