"""An exhibit on a slide: its heading, its chart or table, and its base below."""

from dataclasses import replace

from voc_hooks.report.model.deck import ExhibitSlide
from voc_hooks.report.model.exhibit import Exhibit
from voc_hooks.report.model.leading_rows import leading_rows
from voc_hooks.report.render import cell_text, measure
from voc_hooks.report.render.office.charts import chart_notes, is_drawable
from voc_hooks.report.render.slides.canvas import GAP, PADDING, Canvas, inside_panel
from voc_hooks.report.render.slides.chart import add_chart, most_rows
from voc_hooks.report.render.slides.lists import add_rest
from voc_hooks.report.render.slides.pages import Pages
from voc_hooks.report.render.slides.rect import Rect
from voc_hooks.report.render.slides.table import TablePart, add_table, whole_table
from voc_hooks.report.render.slides.text import (
    SMALLEST,
    SlideText,
    first_page,
    fitted,
    height_of,
    shrunk,
)

_HEADING = 13
_ROOM_FOR_THE_HEADING = 36
_ROOM_FOR_THE_BASE = 0.35
_LINES_OF_SMALL_PRINT = 3
_LONGEST_CAUTION = 55  # In ems.
_BESIDE_REMARKS = (0.7, 0.62)  # The exhibit gives way before remarks go on to another slide.
# Remarks that take no more than this stand above the exhibit, and longer ones beside it.
_ROOM_ABOVE = 38
_NARROW_COLUMNS = 3


def add_exhibit(pages: Pages, slide: ExhibitSlide) -> None:
    canvas = pages.add(slide.title)
    canvas.speaker_notes([*slide.notes, *exhibit_notes(pages, slide.exhibit)])
    more_remarks = _place_remarks(canvas, slide)
    rest = draw_exhibit(pages, canvas, slide.exhibit, canvas.area, slide.title)
    go_on_with(pages, slide.exhibit, rest)
    add_rest(pages, slide.title, more_remarks)


def draw_exhibit(
    pages: Pages, canvas: Canvas, exhibit: Exhibit, box: Rect, slide_title: str
) -> list[TablePart]:
    """Fill the box with the exhibit. Give back the parts of a table for which it had no room."""
    box = _under_heading(canvas, _heading_of(pages, exhibit, slide_title), box)
    if not is_drawable(exhibit):
        return _table(canvas, exhibit, whole_table(exhibit, pages.say), box)
    base = _base(canvas, exhibit, chart_notes(exhibit, pages.say), box)
    # The note on rows that are left out may take one more line.
    room = box.without(bottom=height_of(base, box.width) + 2 * SMALLEST)
    exhibit = leading_rows(exhibit, most_rows(canvas, exhibit, room), pages.say)
    base = _base(canvas, exhibit, chart_notes(exhibit, pages.say), box)
    add_chart(canvas, exhibit, _above_base(canvas, base, box))
    return []


def go_on_with(pages: Pages, exhibit: Exhibit, parts: list[TablePart]) -> None:
    """Put the rest of a table on further slides, each with its header and base."""
    while parts:
        canvas = pages.add_continued(exhibit.title)
        parts = [*_table(canvas, exhibit, parts[0], canvas.area), *parts[1:]]


def is_wide(exhibit: Exhibit) -> bool:
    return not is_drawable(exhibit) and len(exhibit.columns) > _NARROW_COLUMNS


def exhibit_notes(pages: Pages, exhibit: Exhibit) -> list[str]:
    """Give the speaker every figure of the exhibit, with its counts and its interval."""
    say = pages.say
    lines = [exhibit.title]
    for row in exhibit.rows:
        figures = []
        for column, cell in zip(exhibit.columns, row.cells, strict=True):
            figure = cell_text.value_text(cell, column.kind) + cell_text.signs(cell)
            detail = cell_text.detail_text(cell, column.kind, say)
            if detail:
                figure = say("slides.with_detail", figure=figure, detail=detail)
            if len(exhibit.columns) > 1:
                figure = f"{column.heading} {figure}"
            figures.append(figure)
        lines.append(say("slides.note", label=row.label, text=say("waves.semicolon").join(figures)))
    notes = [*exhibit.details, *exhibit.notes]
    return [*lines, exhibit.base, *notes, *cell_text.key_to_signs(exhibit, say)]


def _heading_of(pages: Pages, exhibit: Exhibit, slide_title: str) -> str:
    """Give the exhibit's scope, and its own title unless the slide's starts so."""
    if slide_title.startswith(exhibit.title):
        return exhibit.scope
    if exhibit.scope:
        return pages.say("charts.with_scope", what=exhibit.title, scope=exhibit.scope)
    return exhibit.title


def _under_heading(canvas: Canvas, text: str, box: Rect) -> Rect:
    """Write the heading, if there is one, and give the room below."""
    if not text:
        return box
    heading = SlideText(text, _HEADING, canvas.palette.ink, is_bold=True, least=12)
    paragraphs = fitted([heading], box.first(_ROOM_FOR_THE_HEADING))
    height = height_of(paragraphs, box.width)
    canvas.write("Heading", box.first(height), paragraphs)
    return box.without(top=height + GAP / 2)


def _table(canvas: Canvas, exhibit: Exhibit, part: TablePart, box: Rect) -> list[TablePart]:
    base = _base(canvas, exhibit, part.table.notes, box)
    return add_table(canvas, part, _above_base(canvas, base, box))


def _base(canvas: Canvas, exhibit: Exhibit, notes: list[str], box: Rect) -> list[SlideText]:
    """Give the small print: the base, the key to the signs, and the notes.

    A short note is a caution, and always shown. A long one explains a method, which the speaker's
    notes do where there is little room.
    """
    keys = [note for note in notes if note not in exhibit.notes]
    short = [note for note in exhibit.notes if measure.text_width(note, 1) <= _LONGEST_CAUTION]
    text = " ".join([exhibit.base, *keys, *short]).strip()
    paragraph = SlideText(text, SMALLEST, canvas.palette.quiet)
    for note in exhibit.notes:
        longer = replace(paragraph, text=f"{paragraph.text} {note}".strip())
        if note not in short and longer.lines(box.width) <= _LINES_OF_SMALL_PRINT:
            paragraph = longer
    return fitted([paragraph], box.first(_ROOM_FOR_THE_BASE * box.height))


def _above_base(canvas: Canvas, base: list[SlideText], box: Rect) -> Rect:
    """Write the small print along the bottom of the box, and give the room that is left."""
    height = height_of(base, box.width)
    canvas.write("Base", box.last(height), base)
    return box.without(bottom=height + GAP / 2)


def _place_remarks(canvas: Canvas, slide: ExhibitSlide) -> list[str]:
    """Write the remarks above or beside the exhibit, and give back those that did not fit."""
    if not slide.remarks:
        return []
    palette = canvas.palette
    above = [SlideText(" ".join(slide.remarks), 13, palette.ink)]
    height = height_of(above, inside_panel(canvas.area).width)
    if height <= _ROOM_ABOVE:
        canvas.panel("Remarks", canvas.take_top(height + 1.5 * PADDING), above, palette.accent)
        return []
    paragraphs = [SlideText(each, 14, palette.ink, gap=GAP, least=11) for each in slide.remarks]
    for part in _BESIDE_REMARKS:
        left, side = canvas.area.columns(part, 2 * GAP)
        shown, rest = first_page(shrunk(paragraphs, inside_panel(side)), inside_panel(side))
        if not rest:
            break
    canvas.area = left
    canvas.panel("Remarks", side, shown, palette.accent)
    return [paragraph.text for paragraph in rest]
