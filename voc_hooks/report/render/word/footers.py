"""Number a Word file's pages, and keep its text clear of a template's headers and footers."""

from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Mm

from voc_hooks.report.render.word.paragraphs import Computed, Paragraphs
from voc_hooks.report.render.word.styles import Style

_A_LINE_AND_A_GAP = Mm(10)


def clear_the_margins(page: Any) -> None:
    """Widen a margin in which the header or the footer would touch the text.

    A margin that a header may not push aside is stored with a minus, and stays as it is.
    """
    has_header = not page.header.is_linked_to_previous
    if has_header and page.top_margin >= 0:
        page.top_margin = max(page.top_margin, page.header_distance + _A_LINE_AND_A_GAP)
    if page.bottom_margin >= 0:
        page.bottom_margin = max(page.bottom_margin, page.footer_distance + _A_LINE_AND_A_GAP)


def number_the_pages(document: Any, paragraphs: Paragraphs) -> None:
    """Add the page's number to the footer, unless the template has it somewhere."""
    if _has_page_numbers(document):
        return
    page = document.sections[0]
    _add_page_number(page.footer, paragraphs)
    if document.settings.odd_and_even_pages_header_footer:
        _add_page_number(page.even_page_footer, paragraphs)


def _has_page_numbers(document: Any) -> bool:
    for relation in document.part.rels.values():
        if relation.reltype in (RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER):
            fields = ".//w:instrText/text() | .//w:fldSimple/@w:instr"
            if "PAGE" in " ".join(relation.target_part.element.xpath(fields)).upper().split():
                return True
    return False


def _add_page_number(footer: Any, paragraphs: Paragraphs) -> None:
    is_new = footer.is_linked_to_previous
    content = footer.part.element
    if is_new:
        del content[:]
    number = paragraphs.write(Style.FOOTER, Computed("PAGE", "1"), align="right")
    content.extend(parse_xml(f"<w:ftr {nsdecls('w')}>{number}</w:ftr>"))
