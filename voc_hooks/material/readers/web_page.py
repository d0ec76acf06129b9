"""Saved web pages, and the HTML tables that some sites export under the name of a workbook."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.cells import clean
from voc_hooks.material.readers.conversations import as_conversation, telegram_html
from voc_hooks.material.readers.failures import NO_ONES_WORDS
from voc_hooks.material.readers.grid import read_grid
from voc_hooks.material.readers.parts import Conversation, Document, NumberedRow, Paragraph, Table

_UNSEEN = ("script", "style", "noscript", "template", "svg", "title", "select", "iframe", "xml")
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *("p", "div", "br", "hr", "li", "ul", "ol", "dt", "dd", "tr", "table", "caption"),
    *("blockquote", "pre", "form", "section", "article", "header", "footer", "nav", "aside"),
    *("main", "figure", "figcaption", "summary", *_LEVELS),
}
_CELLS = ("td", "th")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SPACE = re.compile(r"[ \t\r\n]+")
# A browser shows what follows these tags, and libxml2 drops it.
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)
_CLOSING_BREAK = re.compile(r"</br\s*>", re.IGNORECASE)  # To a browser it is a line break.
_WIDEST_CELL = 1000  # As in a browser.


class _TextRun(NamedTuple):
    """The text between one edge of a block and the next."""

    text: str
    block: Element
    ends_in_break: bool = False


class _SpanningCell(NamedTuple):
    text: str
    last_row: int


def read_page(markup: str) -> Iterator[Document | Conversation]:
    """The page's visible text as a document, or nothing if it has none. Telegram's is a chat."""
    page = _parse(markup)
    if telegram_html.is_chat(page):
        yield _with_page_text(telegram_html.read_chat(page), page)
        return
    if telegram_html.is_directory(page):
        raise VocError(NO_ONES_WORDS)
    paragraphs = []
    for number, (text, block) in enumerate(_lines(page), 1):
        paragraphs.append(Paragraph(number, text, _level(block)))
    if paragraphs:
        yield Document(paragraphs)


def _with_page_text(chat: Conversation, page: Element) -> Conversation:
    """Add to each message the words that it has when its page is read as running text.

    Formats 1 and 2 read it so, and know its labels only by those words.
    """
    paragraphs = []
    starts: dict[str, int] = {}
    for number, (text, block) in enumerate(_lines(page), 1):
        paragraphs.append(Paragraph(number, text))
        starts.setdefault(telegram_html.message_of_words(block), number)
    former = as_conversation(Document(paragraphs))
    passages = former.turns if former else paragraphs
    numbers = [passage.number for passage in passages]
    for index, turn in enumerate(chat.turns):
        place = bisect_right(numbers, starts.get(turn.id, 0))
        if place:
            words = passages[place - 1].text
            chat.turns[index] = replace(turn, paragraphs=(*turn.paragraphs, words))
    return chat


def as_mail_text(markup: str) -> str:
    """The page as plain text, with ">" before each quoted line."""
    lines = []
    for text, block in _lines(_parse(markup)):
        lines.append(f"> {text}" if _within(block, "blockquote") else text)
    return "\n".join(lines)


def read_page_tables(markup: str) -> Iterator[Table]:
    """The page's tables. Where there are several, they are named by their numbers."""
    tables = [table for table in _parse(markup).iter("table") if _stands_alone(table)]
    if not tables:  # An error page or a login page, saved in place of the export.
        raise VocError("unreadable.damaged")
    apart = set(tables)
    for index, table in enumerate(tables, 1):
        yield from read_grid(str(index) if len(tables) > 1 else None, _grid(table, apart))


def _parse(markup: str) -> Element:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    markup = _CLOSING_BREAK.sub("<br>", _PAGE_END.sub("", markup)).replace("\0", "")
    root = etree.fromstring(markup.encode() or b" ", parser)
    if parser.error_log.filter_from_fatals():  # It stopped part of the way through.
        raise VocError("unreadable.damaged")
    if root is None:
        return etree.Element("html")
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    return root


def _is_hidden(element: Element) -> bool:
    return "hidden" in element.attrib or bool(_HIDING_STYLE.search(element.get("style", "")))


def _within(element: Element, *tags: str) -> list[Element]:
    """Those of the element and its ancestors that have one of the tags, the nearest first."""
    return [each for each in (element, *element.iterancestors(*tags)) if each.tag in tags]


def _level(block: Element) -> int:
    headings = _within(block, *_LEVELS)
    if not headings:
        return 0
    return _LEVELS[str(headings[0].tag)]


def _runs(root: Element, is_left_out: Callable[[Element], bool]) -> Iterator[_TextRun]:
    """Cut the text under `root` at the edges of its blocks, as a browser breaks lines."""
    text = ""
    blocks = [root]  # Those that are open, the innermost last.
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if is_left_out(element):
            if event == "start":
                walk.skip_subtree()
            elif element is not root:
                text += element.tail or ""
        elif event == "start":
            if element.tag in _BLOCKS:
                yield _TextRun(text, blocks[-1], ends_in_break=element.tag == "br")
                text = ""
                blocks.append(element)
            elif element.tag in _CELLS and text.strip():
                text += " | "
            text += element.text or ""
        elif element is not root:
            if element.tag in _BLOCKS:
                block = blocks.pop()
                if element.tag != "br":
                    yield _TextRun(text, block)
                    text = ""
            text += element.tail or ""
    yield _TextRun(text, root)


def _lines(page: Element) -> Iterator[tuple[str, Element]]:
    """Each visible line of the page, with the block that it is in."""
    for run in _runs(page, _is_hidden):
        lines = [run.text]
        if "\n" in run.text and _within(run.block, "pre"):
            lines = run.text.split("\n")
        for line in lines:
            text = _SPACE.sub(" ", line).strip()
            if text:
                yield text, run.block


def _own(parent: Element, *tags: str) -> Iterator[Element]:
    """Its rows or cells, through any <tbody> or <form>, without those of a table inside it."""
    for element in parent.iter(*tags):
        if next(element.iterancestors(str(parent.tag)), None) is parent:
            yield element


def _stands_alone(table: Element) -> bool:
    """Whether a table is one of its own, and not the text of another table's cell.

    It is also when it is larger than the outer one, which then only lays out the page.
    """
    outer = next(table.iterancestors("table"), None)
    if outer is None:
        return True
    rows = len(list(_own(table, "tr")))
    cells = len(list(_own(table, *_CELLS)))
    outer_cells = len(list(islice(_own(outer, *_CELLS), cells)))
    return rows > 1 and outer_cells < cells


def _grid(table: Element, apart: set[Element]) -> Iterator[NumberedRow]:
    """The table's rows. A cell is in each row that it spans, but only in its first column."""
    by_column: dict[int, _SpanningCell] = {}
    for number, row in enumerate(_own(table, "tr"), 1):
        by_column = {column: cell for column, cell in by_column.items() if cell.last_row >= number}
        column = 0
        for element in _own(row, *_CELLS):
            while column in by_column:
                column += 1
            last_row = number + _span(element, "rowspan") - 1
            width = min(_span(element, "colspan"), _WIDEST_CELL)
            limits.check_columns(column + width)
            by_column[column] = _SpanningCell(clean(_cell_text(element, apart)), last_row)
            for covered in range(column + 1, column + width):
                by_column[covered] = _SpanningCell("", last_row)
        cells = [""] * (max(by_column, default=-1) + 1)
        for column, cell in by_column.items():
            cells[column] = cell.text
        yield number, cells


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "")
    return max(1, int(value[:9])) if value.isdecimal() else 1


def _cell_text(cell: Element, apart: set[Element]) -> str:
    """A cell's text, a line for each block, without the tables that are read `apart`."""
    if not len(cell):
        return _SPACE.sub(" ", cell.text or "")
    lines = []
    for run in _runs(cell, lambda element: element in apart):
        if run.ends_in_break or run.text.strip():
            lines.append(_SPACE.sub(" ", run.text))
    return "\n".join(lines)
