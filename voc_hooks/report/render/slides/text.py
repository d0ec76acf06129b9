"""Paragraphs: how high they are, how to make them fit, and their XML."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from xml.sax.saxutils import escape

from voc_hooks.report.render import measure, sentences
from voc_hooks.report.render.office.package import xml_safe
from voc_hooks.report.render.slides.colours import Paint
from voc_hooks.report.render.slides.rect import Rect

SMALLEST = 10  # No text is smaller. Bases and footnotes have this size.
BULLET_INDENT = 16

_ROUNDING = 0.01
_LANGUAGE_TAGS = {"zh": "zh-CN", "en": "en-US"}


@dataclass(frozen=True)
class SlideText:
    text: str
    size: float
    colour: Paint | None = None  # None in a placeholder, which has its own.
    is_bold: bool = False
    label: str = ""  # It stands before the text, in bold.
    ending: str = ""  # It stands after the text, even where that is shortened.
    gap: float = 0  # The space above it.
    least: float | None = None  # The size to which it may shrink.
    align: str = ""  # As DrawingML names it: "l", "ctr" or "r".
    has_bullet: bool = False
    # A placeholder may hand down these two.
    spacing: float = 1
    widening: float = 1

    @property
    def line_height(self) -> float:
        return measure.line_height(self.text, self.size) * self.spacing

    def lines(self, width: float) -> int:
        if self.has_bullet:
            width -= BULLET_INDENT
        # The label is measured as if it were a little longer, since it is bold.
        whole = f"{self.label}   {self.text}" if self.label else self.text
        whole += self.ending
        return measure.line_count(whole, self.size * self.widening, width, is_bold=self.is_bold)

    def height(self, width: float) -> float:
        return self.lines(width) * self.line_height

    def smaller(self) -> "SlideText":
        return replace(self, size=max(self.size - 1, min(self.least or self.size, self.size)))


def height_of(paragraphs: list[SlideText], width: float) -> float:
    gaps = sum(paragraph.gap for paragraph in paragraphs[1:])
    return gaps + sum(paragraph.height(width) for paragraph in paragraphs)


def fits(paragraphs: list[SlideText], box: Rect) -> bool:
    return height_of(paragraphs, box.width) <= box.height + _ROUNDING


def shrunk(paragraphs: list[SlideText], box: Rect) -> list[SlideText]:
    """Make the paragraphs smaller until they fit, or are as small as they may be."""
    while not fits(paragraphs, box):
        smaller = [paragraph.smaller() for paragraph in paragraphs]
        if smaller == paragraphs:
            break
        paragraphs = smaller
    return paragraphs


def fitted(paragraphs: list[SlideText], box: Rect) -> list[SlideText]:
    """Shrink the paragraphs, then shorten the longest, and as a last resort drop the last."""
    paragraphs = shrunk([each for each in paragraphs if each.text], box)
    shown = paragraphs
    most_lines = max((each.lines(box.width) for each in paragraphs), default=0)
    most_lines = min(most_lines, int(box.height / SMALLEST))
    while not fits(shown, box) and most_lines:
        shown = [shortened(each, box.width, most_lines) for each in paragraphs]
        most_lines -= 1
    while not fits(shown, box):
        shown = shown[:-1]
    return shown


def first_page(paragraphs: list[SlideText], box: Rect) -> tuple[list[SlideText], list[SlideText]]:
    """Give the paragraphs that the box holds, and those that must go on elsewhere."""
    count = len(paragraphs)
    while count > 1 and not fits(paragraphs[:count], box):
        count -= 1
    if fits(paragraphs[:count], box):
        return paragraphs[:count], paragraphs[count:]
    shown, rest = split(paragraphs[0], box)
    if not rest:
        return [shown], paragraphs[1:]
    return [shown], [replace(paragraphs[0], text=rest, label=""), *paragraphs[1:]]


def shortened(paragraph: SlideText, width: float, most_lines: int) -> SlideText:
    """Cut a paragraph to some lines. An ellipsis says that there is more."""
    if paragraph.lines(width) <= most_lines:
        return paragraph
    beginning = _beginning(paragraph, width, most_lines)
    return replace(paragraph, text=measure.with_ellipsis(beginning))


def split(paragraph: SlideText, box: Rect) -> tuple[SlideText, str]:
    """Give as much of a paragraph as the box holds, and the rest of its text."""
    most_lines = max(int((box.height + _ROUNDING) / paragraph.line_height), 1)
    if paragraph.lines(box.width) <= most_lines:
        return paragraph, ""
    beginning = _beginning(paragraph, box.width, most_lines)
    rest = paragraph.text[len(beginning) :]
    if measure.stands_alone(beginning):
        return replace(paragraph, text=beginning.rstrip()), rest
    return replace(paragraph, text=measure.with_ellipsis(beginning)), measure.ELLIPSIS + rest


def whole_sentences(paragraph: SlideText, width: float, most_lines: int) -> SlideText | None:
    """Keep the sentences that some lines hold, or else the statements. It may shrink for them."""
    text = paragraph.text
    for ends in (sentences.sentence_ends(text), sentences.statement_ends(text)):
        for beginning in reversed(ends):
            shown = replace(paragraph, text=beginning.rstrip())
            if beginning != text and not measure.ends_a_sentence(beginning):
                shown = replace(shown, text=sentences.with_full_stop(beginning))
            shown = within_lines(shown, width, most_lines)
            if shown.lines(width) <= most_lines:
                return shown
    return None


def within_lines(paragraph: SlideText, width: float, most_lines: int) -> SlideText:
    """Make a paragraph smaller until some lines hold it, or it is as small as it may be."""
    while paragraph.lines(width) > most_lines and paragraph.smaller() != paragraph:
        paragraph = paragraph.smaller()
    return paragraph


def _beginning(paragraph: SlideText, width: float, most_lines: int) -> str:
    def is_too_long(beginning: str) -> bool:
        marked = replace(paragraph, text=beginning + measure.ELLIPSIS)
        return marked.lines(width) > most_lines

    beginnings = measure.beginnings(paragraph.text)
    fitting = beginnings[: bisect_left(beginnings, True, key=is_too_long)]
    if not fitting and not any(letter.isdigit() for letter in beginnings[0]):
        # One word fills the whole room, so it must be cut.
        letters = [paragraph.text[:end] for end in range(1, len(beginnings[0]))]
        fitting = letters[: bisect_left(letters, True, key=is_too_long)]
    return measure.best_beginning(fitting)


@dataclass(frozen=True)
class TextWriter:
    """Write paragraphs as DrawingML. Fonts are never named, so they are the theme's."""

    language: str
    scale: float  # The real points in one of ours.

    def free(self, paragraph: SlideText) -> str:
        """Write a paragraph of a text box, which should inherit nothing but its font."""
        return self._free(paragraph, '<a:spcPct val="100000"/>')

    def in_cell(self, paragraph: SlideText) -> str:
        """Fix the height of its lines, since a table grows when a font's lines are taller."""
        return self._free(paragraph, f'<a:spcPts val="{self.hundredths(paragraph.line_height)}"/>')

    def _free(self, paragraph: SlideText, spacing: str) -> str:
        indent = 0
        bullet = "<a:buNone/>"
        if paragraph.has_bullet:
            indent = round(BULLET_INDENT * self.scale * 12_700)
            bullet = '<a:buFont typeface="Arial"/><a:buChar char="•"/>'
        properties = (
            f'<a:pPr marL="{indent}" indent="{-indent}" algn="{paragraph.align or "l"}">'
            f"<a:lnSpc>{spacing}</a:lnSpc>"
            f"{self._gaps(paragraph)}{bullet}</a:pPr>"
        )
        weight = f' b="{paragraph.is_bold:d}"'
        return f"<a:p>{properties}{self._runs(paragraph, weight)}</a:p>"

    def inheriting(self, paragraph: SlideText) -> str:
        """Write a paragraph of a placeholder, which keeps the template's bullets and weight."""
        # A template's fixed spacing would not suit letters that were made smaller.
        spacing = f'<a:lnSpc><a:spcPct val="{round(100_000 * paragraph.spacing)}"/></a:lnSpc>'
        properties = f"<a:pPr>{spacing}{self._gaps(paragraph)}</a:pPr>"
        return f"<a:p>{properties}{self._runs(paragraph, '')}</a:p>"

    def plain(self, text: str) -> str:
        return f"<a:p>{self._run(text, '', None)}</a:p>"

    def _gaps(self, paragraph: SlideText) -> str:
        return (
            f'<a:spcBef><a:spcPts val="{self.hundredths(paragraph.gap)}"/></a:spcBef>'
            '<a:spcAft><a:spcPts val="0"/></a:spcAft>'
        )

    def _runs(self, paragraph: SlideText, weight: str) -> str:
        size = f' sz="{self.hundredths(paragraph.size)}"'
        if not paragraph.text:
            return f"<a:endParaRPr{size}/>"
        runs = self._run(paragraph.text + paragraph.ending, size + weight, paragraph.colour)
        if paragraph.label:
            return self._run(f"{paragraph.label}  ", f'{size} b="1"', paragraph.colour) + runs
        return runs

    def _run(self, text: str, attributes: str, colour: Paint | None) -> str:
        fill = colour.fill() if colour else ""
        words = escape(xml_safe(text).replace("\n", " ").replace("\r", " ").replace("\t", " "))
        language = _LANGUAGE_TAGS[self.language]
        return f'<a:r><a:rPr lang="{language}"{attributes}>{fill}</a:rPr><a:t>{words}</a:t></a:r>'

    def hundredths(self, points: float) -> int:
        """Round down to half a real point, as a person would choose a size."""
        return 50 * int(2 * points * self.scale + 0.01)
