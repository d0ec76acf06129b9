"""Add slides to the presentation, each with its title and footers."""

from dataclasses import replace
from typing import Any

from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.render.measure import ELLIPSIS
from voc_hooks.report.render.sentences import as_a_sentence, split_claim
from voc_hooks.report.render.slides.canvas import Canvas
from voc_hooks.report.render.slides.layouts import ChosenLayouts, SlideLayout
from voc_hooks.report.render.slides.text import (
    SlideText,
    TextWriter,
    fits,
    height_of,
    shrunk,
    split,
    whole_sentences,
    within_lines,
)

_LARGEST_TITLE = 26
_LEAST_TITLE = 17
_USUAL_LEAST_TITLE = 20
_MOST_TITLE_LINES = 3
_LINES_OF_A_SPLIT_TITLE = 2
_REST_OF_TITLE = 14
_ROOM_FOR_THE_REST = 38
_LINES_OF_A_LEAD = 2


class Pages:
    def __init__(
        self,
        presentation: Any,
        layouts: ChosenLayouts,
        writer: TextWriter,
        say: Say,
        running_title: str,
        titles: list[str],
    ) -> None:
        self.presentation = presentation
        self.layouts = layouts
        self.writer = writer
        self.say = say
        self.running_title = running_title
        self._title_size = self._common_size(titles)

    def add(self, title: str, layout: SlideLayout | None = None) -> Canvas:
        """Start a slide. What the title's placeholder cannot hold goes on just below it."""
        canvas = self._blank(layout)
        placeholder = canvas.layout.title
        heading = self._title(title, canvas.layout)
        shown, rest = split(heading, placeholder.inner)
        if shown.lines(placeholder.inner.width) > _MOST_TITLE_LINES:
            two_lines = placeholder.inner.first(_LINES_OF_A_SPLIT_TITLE * heading.line_height)
            shown, rest = split(heading, two_lines)
        if rest and not rest.startswith(ELLIPSIS):
            # Each part can stand alone, so each is written as a sentence.
            shown = replace(shown, text=shown.text.rstrip(".;:。；："))
            rest = as_a_sentence(rest)
        canvas.fill(placeholder, "Title", [shown])
        if rest:
            paragraph = SlideText(rest, _REST_OF_TITLE, canvas.palette.ink, least=12)
            room = canvas.area.first(_ROOM_FOR_THE_REST)
            lead, _ = split(shrunk([paragraph], room)[0], room)
            box = canvas.take_top(height_of([lead], canvas.area.width))
            canvas.write("Title, continued", box, [lead])
        canvas.footers(self.running_title)
        return canvas

    def add_claim(self, claim: str) -> Canvas:
        """Start a finding's slide, with its short title and a lead from the rest of its claim."""
        opening, rest = split_claim(claim)
        heading = self._heading(opening, _LINES_OF_A_SPLIT_TITLE)
        heading = heading or self._heading(opening, _MOST_TITLE_LINES)
        if heading is None:
            return self.add(claim)
        canvas = self._blank(None)
        canvas.fill(canvas.layout.title, "Title", [heading])
        if rest:
            width = canvas.area.width
            paragraph = SlideText(rest, _REST_OF_TITLE, canvas.palette.ink, least=12)
            lead = whole_sentences(paragraph, width, _LINES_OF_A_LEAD)
            if lead:
                canvas.write("Title, continued", canvas.take_top(lead.height(width)), [lead])
        canvas.footers(self.running_title)
        return canvas

    def _heading(self, opening: str, most_lines: int) -> SlideText | None:
        """Set a claim's opening as a title, if so many lines of the placeholder hold it."""
        placeholder = self.layouts.content.title
        heading = placeholder.paragraph(opening, self._title_size, _LEAST_TITLE)
        heading = within_lines(heading, placeholder.inner.width, most_lines)
        [heading] = shrunk([heading], placeholder.inner)
        if heading.lines(placeholder.inner.width) > most_lines:
            return None
        if not fits([heading], placeholder.inner):
            return None
        return heading

    def add_continued(self, title: str, layout: SlideLayout | None = None) -> Canvas:
        """Start a slide that goes on from the last, whose title is shortened to make room."""
        canvas = self._blank(layout)
        placeholder = canvas.layout.title
        paragraph = self._title(title.rstrip(".。"), canvas.layout, self.say("slides.continued"))
        shown, _ = split(paragraph, placeholder.inner)
        canvas.fill(placeholder, "Title", [shown])
        canvas.footers(self.running_title)
        return canvas

    def holds_title(self, title: str) -> bool:
        content = self.layouts.content
        return fits([self._title(title, content)], content.title.inner)

    def _blank(self, layout: SlideLayout | None) -> Canvas:
        return Canvas(self.presentation, layout or self.layouts.content, self.writer)

    def _title(self, title: str, layout: SlideLayout, ending: str = "") -> SlideText:
        placeholder = layout.title
        paragraph = placeholder.paragraph(title, self._title_size, _LEAST_TITLE)
        paragraph = replace(paragraph, ending=ending)
        smallest = shrunk([paragraph], placeholder.inner)[0]
        if fits([smallest], placeholder.inner) or smallest.lines(placeholder.inner.width) == 1:
            return smallest
        # It must be split in any case, so it may as well be near the size of the others.
        usual = replace(paragraph, size=min(paragraph.size, _USUAL_LEAST_TITLE))
        smaller = usual
        while split(smaller, placeholder.inner)[1].startswith(ELLIPSIS):
            if smaller.size <= _LEAST_TITLE:
                return usual
            smaller = smaller.smaller()  # It may then hold a part that can be read alone.
        return smaller

    def _common_size(self, titles: list[str]) -> float:
        """Give a size at which most titles take two lines, so that it seldom changes."""
        placeholder = self.layouts.content.title
        largest = min(placeholder.size, _LARGEST_TITLE)
        paragraphs = [placeholder.paragraph(each, largest, _USUAL_LEAST_TITLE) for each in titles]
        width = placeholder.inner.width
        paragraphs = [within_lines(each, width, _LINES_OF_A_SPLIT_TITLE) for each in paragraphs]
        sizes = sorted(shrunk([each], placeholder.inner)[0].size for each in paragraphs)
        return sizes[len(sizes) // 4]
