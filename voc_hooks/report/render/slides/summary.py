"""A slide with numbered lines: the answer with its claims, the actions, or the questions."""

from dataclasses import replace
from math import ceil

from voc_hooks.report.model.deck import ListSlide, NumberedLine, SummarySlide
from voc_hooks.report.render.slides import measure
from voc_hooks.report.render.slides.canvas import GAP, PADDING, Canvas, inside_panel
from voc_hooks.report.render.slides.grid import SIDE_MARGIN, Grid, GridCell, add_grid, rows_that_fit
from voc_hooks.report.render.slides.lists import add_list, place_cautions
from voc_hooks.report.render.slides.pages import Pages
from voc_hooks.report.render.slides.text import SlideText, fitted, height_of, shrunk, split

_SIZES = (18, 17, 16, 15, 14, 13, 12)
_LEAST_ANSWER = 13
_ROOM_FOR_THE_ANSWER = 0.4
_ROOM_FOR_QUESTIONS = 0.26
_NUMBER_WIDTH = 40
_LABEL_PART = 0.22
_ALL_LINES = 1000  # No line is cut: one that no slide holds is divided.
_ROOM_FOR_A_LABEL = 50
_LINES_OF_A_LABEL = 2
_HIGHEST_ROW = 88
_OVER_TWO_SLIDES = 14
_LEAST_ROOM_FOR_LINES = 110


def add_summary(pages: Pages, slide: SummarySlide) -> None:
    title = slide.title
    answer = slide.answer
    opening = measure.first_sentence(answer)
    if opening and pages.holds_title(opening):
        title = opening.rstrip("。. ")
        answer = answer[len(opening) :]
    canvas = pages.add(title)
    canvas.speaker_notes(slide.notes)
    more_cautions = place_cautions(pages, canvas, slide.cautions)
    while answer:
        answer = _answer(canvas, answer)
        if answer:
            canvas = pages.add_continued(slide.title)
    if slide.lines and canvas.area.height < _LEAST_ROOM_FOR_LINES:
        canvas = pages.add_continued(slide.title)
    _add_lines(pages, canvas, slide)
    if more_cautions:
        add_list(pages, ListSlide(pages.say("slides.notices"), more_cautions))


def _add_lines(pages: Pages, canvas: Canvas, slide: SummarySlide) -> None:
    """Write the lines over as many slides as they need, and the questions under the last."""
    questions = _questions(pages, canvas, slide.questions)
    closing = 0.0
    if questions:
        closing = height_of(questions, inside_panel(canvas.area).width) + 1.5 * PADDING
    lines = slide.lines
    if slide.lists_claims:
        lines = [replace(line, text=pages.short_title(line.text)) for line in lines]
    lines = [part for line in lines for part in _parts(canvas, line)]
    size = _size_for(canvas, lines, canvas.area.height - closing - GAP)
    while lines or questions:
        grid = _grid(canvas, lines, size)
        count = len(lines)
        if questions and grid.height <= canvas.area.height - closing - GAP:
            canvas.panel("Questions", canvas.take_bottom(closing), questions, canvas.palette.accent)
            questions = []
        else:
            count = rows_that_fit(grid, canvas.area.height)
            if questions and count == len(lines):  # Some lines go on with the questions.
                count = ceil(count / 2)
        if count:
            grid = replace(grid, rows=grid.rows[:count])
            add_grid(canvas, "Lines", canvas.area, grid.stretched(canvas.area.height, _HIGHEST_ROW))
        lines = lines[count:]
        if lines or questions:
            canvas = pages.add_continued(slide.title)


def _parts(canvas: Canvas, line: NumberedLine) -> list[NumberedLine]:
    """Divide a line that is too long for a whole slide."""
    area = canvas.layout.area
    beside = _NUMBER_WIDTH + _LABEL_PART * area.width + 2 * SIDE_MARGIN
    room = area.without(left=beside, top=_ROOM_FOR_A_LABEL)
    parts = []
    rest = line.text
    while rest:
        shown, rest = split(SlideText(rest, _OVER_TWO_SLIDES), room)
        parts.append(replace(line, text=shown.text))
    return parts


def _answer(canvas: Canvas, answer: str) -> str:
    """Write as much of the answer as the slide holds, and give back the rest."""
    paragraph = SlideText(answer, 16, canvas.palette.ink, least=_LEAST_ANSWER)
    room = inside_panel(canvas.area.first(_ROOM_FOR_THE_ANSWER * canvas.area.height))
    shown, rest = split(shrunk([paragraph], room)[0], inside_panel(canvas.area))
    box = canvas.take_top(min(height_of([shown], room.width) + 2 * PADDING, canvas.area.height))
    canvas.panel("Answer", box, [shown], canvas.palette.accent)
    return rest


def _questions(pages: Pages, canvas: Canvas, questions: list[str]) -> list[SlideText]:
    if not questions:
        return []
    palette = canvas.palette
    heading = SlideText(pages.say("slides.questions"), 14, palette.ink, is_bold=True, least=12)
    lines = [SlideText(each, 14, palette.ink, gap=3, least=12) for each in questions]
    room = inside_panel(canvas.area.first(_ROOM_FOR_QUESTIONS * canvas.area.height))
    return fitted([heading, *lines], room)


def _size_for(canvas: Canvas, lines: list[NumberedLine], height: float) -> float:
    """Give the largest size at which one slide holds them."""
    for size in _SIZES:
        if _grid(canvas, lines, size).height <= height:
            return size
    return _OVER_TWO_SLIDES


def _grid(canvas: Canvas, lines: list[NumberedLine], size: float) -> Grid:
    """Short labels have a column of their own, and long ones stand above their lines."""
    palette = canvas.palette
    widths = [_NUMBER_WIDTH, canvas.area.width - _NUMBER_WIDTH]
    label_width = _LABEL_PART * canvas.area.width
    labels = [SlideText(line.label, size, palette.ink, is_bold=True) for line in lines]
    has_labels = any(line.label for line in lines)
    has_column = has_labels and all(
        label.lines(label_width - 2 * SIDE_MARGIN) <= _LINES_OF_A_LABEL for label in labels
    )
    if has_column:
        widths = [_NUMBER_WIDTH, label_width, widths[1] - label_width]
    rows = []
    for line, label in zip(lines, labels, strict=True):
        number = GridCell([SlideText(str(line.number), size, palette.accent, is_bold=True)])
        text = SlideText(line.text, size, palette.ink)
        if has_column:
            rows.append([number, GridCell([label]), GridCell([text])])
        elif line.label:
            rows.append([number, GridCell([label, text])])
        else:
            rows.append([number, GridCell([text])])
    return Grid.of(widths, None, rows, _ALL_LINES)
