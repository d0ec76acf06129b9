"""Invented agencies' templates, unlike each other: three for slides and three for Word.

`template("dark.potx")` gives a file's bytes. Every sample slide, note, section and paragraph
holds `SAMPLE`, which must reach no client. The words in footers and headers are to be kept.
"""

from functools import cache

from tests.report import agency_slides, agency_word
from tests.report.agency_parts import SAMPLE

__all__ = ["SAMPLE", "SLIDE_TEMPLATES", "WORD_TEMPLATES", "template"]

SLIDE_TEMPLATES = {
    "classic.pptx": agency_slides.classic,
    "dark.potx": agency_slides.dark,
    "chinese.pptx": agency_slides.chinese,
}
WORD_TEMPLATES = {
    "letter.docx": agency_word.letter,
    "landscape.docx": agency_word.landscape,
    "wps.docx": agency_word.wps,
}


@cache
def template(name):
    build = (SLIDE_TEMPLATES | WORD_TEMPLATES)[name]
    return build()
