"""A slide with numbered lines: the answer with its claims, the actions, or the questions."""

from dataclasses import dataclass, replace
from math import ceil

from voc_hooks.report.model.deck import ListSlide, NumberedLine, SummarySlide
from voc_hooks.report.render.sentences import (
    sentence_ends,
    sentences_of,
    split_claim,
    without_last_mark,
)
from voc_hooks.report.render.slides.canvas import GAP, PADDING, Canvas, inside_panel
from voc_hooks.report.render.slides.grid import SIDE_MARGIN, Grid, GridCell, add_grid, rows_that_fit
from voc_hooks.report.render.slides.lists import add_list, add_rest, place_bullets, place_cautions
from voc_hooks.report.render.slides.pages import Pages
from voc_hooks.report.render.slides.steps import divided, in_slides
from voc_hooks.report.render.slides.text import (
    SlideText,
    first_page,
    fits,
    fitted,
    height_of,
    shrunk,
)

_SIZES = (18, 17, 16, 15, 14, 13, 12)
_EASY_SIZE = 14  # A slide that is full of smaller text is not read.
_ROOM_FOR_THE_ANSWER = 0.3
_ROOM_ABOVE_MANY_LINES = 0.24
_ROOM_FOR_QUESTIONS = 0.26
_NUMBER_WIDTH = 40
_STEP_NUMBER_WIDTH = 64
_LABEL_PART = 0.22
_ALL_LINES = 1000  # No line is cut: one that no slide holds is divided.
_ROOM_FOR_A_LABEL = 50
_LINES_OF_A_LABEL = 2
_HIGHEST_ROW = 88
_FEW_LINES = 5


@dataclass(frozen=True)
class _Entry:
    """A numbered line, or as much of it as one slide holds."""

    line: NumberedLine
    paragraphs: list[SlideText]


def add_summary(pages: Pages, slide: SummarySlide) -> None:
    title = slide.title
    answer = slide.answer
    opening = sentence_ends(answer)[0]
    if opening and pages.holds_title(opening):
        title = without_last_mark(opening)
        answer = answer[len(opening) :]
    canvas = pages.add(title)
    canvas.speaker_notes(slide.notes)
    more_cautions = place_cautions(pages, canvas, slide.cautions)
    if answer and not _place_short_answer(canvas, answer, len(slide.lines)):
        add_rest(pages, slide.title, place_bullets(pages, canvas, sentences_of(answer)))
        if slide.lines:
            _add_lines(pages, pages.add(pages.say("slides.findings")), slide)
    else:
        _add_lines(pages, canvas, slide)
    if more_cautions:
        add_list(pages, ListSlide(pages.say("slides.notices"), more_cautions))
    if slide.lists_actions:
        for action in slide.lines:
            _add_steps(pages, action)


def _add_steps(pages: Pages, action: NumberedLine) -> None:
    """Give a long action's steps their own slides, with its opening as the title."""
    parts = divided(action)
    if parts is None:
        return
    opening = without_last_mark(parts.opening)
    title = pages.say("slides.steps_of", number=action.number, action=opening)
    for place, steps in enumerate(in_slides(parts.steps)):
        canvas = pages.add_continued(title) if place else pages.add(title)
        canvas.speaker_notes([action.label, action.text])
        _add_lines(pages, canvas, SummarySlide(title, "", steps, [], []))


def _as_listed(pages: Pages, slide: SummarySlide, line: NumberedLine) -> NumberedLine:
    """Shorten a claim or a long action, whose rest is on a later slide."""
    if slide.lists_claims:
        return replace(line, text=split_claim(line.text).heading)
    if slide.lists_actions:
        parts = divided(line)
        if parts:
            return replace(line, text=pages.say("slides.steps_follow", action=parts.opening))
    return line


def _place_short_answer(canvas: Canvas, answer: str, lines_below: int) -> bool:
    """Write the answer in a panel. Gives False for one that is too long to share its slide."""
    paragraph = SlideText(answer, 16, canvas.palette.ink, least=_EASY_SIZE)
    part = _ROOM_FOR_THE_ANSWER if lines_below <= _FEW_LINES else _ROOM_ABOVE_MANY_LINES
    room = inside_panel(canvas.area.first(part * canvas.area.height))
    paragraphs = shrunk([paragraph], room)
    if not fits(paragraphs, room):
        return False
    box = canvas.take_top(height_of(paragraphs, room.width) + 2 * PADDING)
    canvas.panel("Answer", box, paragraphs, canvas.palette.accent)
    return True


def _add_lines(pages: Pages, canvas: Canvas, slide: SummarySlide) -> None:
    """Write the lines over as many slides as they need, and the questions under the last."""
    questions = _questions(pages, canvas, slide.questions)
    closing = 0.0
    if questions:
        closing = height_of(questions, inside_panel(canvas.area).width) + 1.5 * PADDING
    lines = [_as_listed(pages, slide, line) for line in slide.lines]
    label_width = _label_width(canvas, lines)
    entries = [entry for line in lines for entry in _entries(canvas, line, label_width)]
    size = _size_for(canvas, entries, label_width, canvas.area.height - closing - GAP)
    while entries or questions:
        grid = _grid(canvas, entries, label_width, size)
        count = len(entries)
        if questions and grid.height <= canvas.area.height - closing - GAP:
            canvas.panel("Questions", canvas.take_bottom(closing), questions, canvas.palette.accent)
            questions = []
        else:
            count = rows_that_fit(grid, canvas.area.height)
            if questions and count == len(entries):  # Some lines go on with the questions.
                count = ceil(count / 2)
        if count:
            grid = replace(grid, rows=grid.rows[:count])
            add_grid(canvas, "Lines", canvas.area, grid.stretched(canvas.area.height, _HIGHEST_ROW))
        entries = entries[count:]
        if entries or questions:
            canvas = pages.add_continued(slide.title)


def _number_width(lines: list[NumberedLine]) -> float:
    if all(line.number.isdecimal() for line in lines):
        return _NUMBER_WIDTH
    return _STEP_NUMBER_WIDTH


def _label_width(canvas: Canvas, lines: list[NumberedLine]) -> float:
    """Short labels have a column of their own. Long ones stand above their lines, which gives 0."""
    width = _LABEL_PART * canvas.area.width
    labels = [SlideText(line.label, _SIZES[0], is_bold=True) for line in lines if line.label]
    room = width - 2 * SIDE_MARGIN
    if labels and all(label.lines(room) <= _LINES_OF_A_LABEL for label in labels):
        return width
    return 0


def _entries(canvas: Canvas, line: NumberedLine, label_width: float) -> list[_Entry]:
    """Divide a line that no slide holds."""
    paragraphs = [SlideText(line.text, _EASY_SIZE, canvas.palette.ink)]
    beside = _number_width([line]) + label_width + 2 * SIDE_MARGIN
    room = canvas.area.without(left=beside, top=_ROOM_FOR_A_LABEL)
    entries = []
    while paragraphs:
        shown, paragraphs = first_page(paragraphs, room)
        entries.append(_Entry(line, shown))
    return entries


def _questions(pages: Pages, canvas: Canvas, questions: list[str]) -> list[SlideText]:
    if not questions:
        return []
    palette = canvas.palette
    heading = SlideText(pages.say("slides.questions"), 14, palette.ink, is_bold=True, least=12)
    lines = [SlideText(each, 14, palette.ink, gap=3, least=12) for each in questions]
    room = inside_panel(canvas.area.first(_ROOM_FOR_QUESTIONS * canvas.area.height))
    return fitted([heading, *lines], room)


def _size_for(canvas: Canvas, entries: list[_Entry], label_width: float, height: float) -> float:
    """Give the largest size at which one slide holds them."""
    for size in _SIZES:
        if _grid(canvas, entries, label_width, size).height <= height:
            return size
    return _EASY_SIZE


def _grid(canvas: Canvas, entries: list[_Entry], label_width: float, size: float) -> Grid:
    palette = canvas.palette
    rows = []
    for entry in entries:
        number = GridCell([SlideText(entry.line.number, size, palette.accent, is_bold=True)])
        label = SlideText(entry.line.label, size, palette.ink, is_bold=True)
        paragraphs = [replace(each, size=size) for each in entry.paragraphs]
        if label_width:
            rows.append([number, GridCell([label]), GridCell(paragraphs)])
        elif label.text:
            rows.append([number, GridCell([label, *paragraphs])])
        else:
            rows.append([number, GridCell(paragraphs)])
    number_width = _number_width([entry.line for entry in entries])
    text_width = canvas.area.width - number_width - label_width
    widths = [width for width in (number_width, label_width, text_width) if width]
    return replace(Grid.of(widths, None, rows, _ALL_LINES), has_level_tops=True)
