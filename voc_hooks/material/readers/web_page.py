"""Saved web pages, and the HTML tables that some sites export under the name of a workbook."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from lxml import etree
from lxml.etree import _Element as Element

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.cells import clean
from voc_hooks.material.readers.grid import read_grid
from voc_hooks.material.readers.parts import Document, Paragraph, Table
from voc_hooks.material.readers.spool import Row

_UNSEEN = ("script", "style", "noscript", "template", "svg", "title", "select", "iframe", "xml")
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *(
        "p",
        "div",
        "br",
        "hr",
        "li",
        "ul",
        "ol",
        "dt",
        "dd",
        "tr",
        "table",
        "caption",
        "blockquote",
        "pre",
        "form",
    ),
    *(
        "section",
        "article",
        "header",
        "footer",
        "nav",
        "aside",
        "main",
        "figure",
        "figcaption",
        "summary",
        *_LEVELS,
    ),
}
_CELLS = ("td", "th")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SPACE = re.compile(r"[ \t\r\n]+")
_PAGE_END = re.compile(
    r"</(?:body|html)\s*>", re.IGNORECASE
)  # A browser shows what follows; libxml2 drops it.
_CLOSING_BREAK = re.compile(r"</br\s*>", re.IGNORECASE)  # Likewise a line break to a browser.
_WIDEST_CELL = 1000  # As in a browser.


def read_page(markup: str) -> Iterator[Document]:
    lines = enumerate(_lines(markup), 1)
    if paragraphs := [Paragraph(number, text, _level(block)) for number, (text, block) in lines]:
        yield Document(paragraphs)


def as_mail_text(markup: str) -> str:
    """With what is quoted marked as plain mail marks it."""
    lines = _lines(markup)
    return "\n".join("> " + text if _within(block, "blockquote") else text for text, block in lines)


def read_page_tables(markup: str) -> Iterator[Table]:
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
    return [each for each in (element, *element.iterancestors(*tags)) if each.tag in tags]


def _level(block: Element) -> int:
    return next((_LEVELS[str(heading.tag)] for heading in _within(block, *_LEVELS)), 0)


def _runs(
    root: Element, is_left_out: Callable[[Element], bool]
) -> Iterator[tuple[str, Element, bool]]:
    """The text between one edge of a block and the next, the block that it is in, and whether a <br> ends it."""
    text, blocks = "", [root]
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if is_left_out(element):
            if event == "start":
                walk.skip_subtree()
            elif element is not root:
                text += element.tail or ""
        elif event == "start":
            if element.tag in _BLOCKS:
                yield text, blocks[-1], element.tag == "br"
                text = ""
                blocks.append(element)
            elif element.tag in _CELLS and text.strip():
                text += " | "
            text += element.text or ""
        elif element is not root:
            if element.tag in _BLOCKS:
                block = blocks.pop()
                if element.tag != "br":
                    yield text, block, False
                    text = ""
            text += element.tail or ""
    yield text, root, False


def _lines(markup: str) -> Iterator[tuple[str, Element]]:
    for text, block, _ in _runs(_parse(markup), _is_hidden):
        for line in text.split("\n") if "\n" in text and _within(block, "pre") else [text]:
            if line := _SPACE.sub(" ", line).strip():
                yield line, block


def _own(parent: Element, *tags: str) -> Iterator[Element]:
    """Its rows or cells, through any <tbody> or <form>, without those of a table inside it."""
    return (
        each
        for each in parent.iter(*tags)
        if next(each.iterancestors(str(parent.tag)), None) is parent
    )


def _stands_alone(table: Element) -> bool:
    """A table in a cell is that cell's text, unless it is the larger, and the outer one only lays out the page."""
    outer = next(table.iterancestors("table"), None)
    if outer is None:
        return True
    rows, cells = len(list(_own(table, "tr"))), len(list(_own(table, *_CELLS)))
    return rows > 1 and len(list(islice(_own(outer, *_CELLS), cells))) < cells


def _grid(table: Element, apart: set[Element]) -> Iterator[Row]:
    """A cell that spans rows is in each of them, and one that spans columns is in the first."""
    spans: dict[int, tuple[str, int]] = {}  # By column: the text, and the last row that it covers.
    for number, row in enumerate(_own(table, "tr"), 1):
        spans = {column: span for column, span in spans.items() if span[1] >= number}
        column = 0
        for cell in _own(row, *_CELLS):
            while column in spans:
                column += 1
            last, width = (
                number + _span(cell, "rowspan") - 1,
                min(_span(cell, "colspan"), _WIDEST_CELL),
            )
            limits.check_columns(column + width)
            spans |= dict.fromkeys(range(column + 1, column + width), ("", last))
            spans[column] = clean(_cell_text(cell, apart)), last
        yield (
            number,
            [spans[at][0] if at in spans else "" for at in range(max(spans, default=-1) + 1)],
        )


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "")
    return max(1, int(value[:9])) if value.isdecimal() else 1


def _cell_text(cell: Element, apart: set[Element]) -> str:
    if not len(cell):
        return _SPACE.sub(" ", cell.text or "")
    runs = _runs(cell, apart.__contains__)
    return "\n".join(
        _SPACE.sub(" ", text) for text, _, is_broken in runs if is_broken or text.strip()
    )
