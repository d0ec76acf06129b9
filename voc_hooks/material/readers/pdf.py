"""PDF files."""

import io
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from typing import BinaryIO, NamedTuple

import pypdfium2
from pypdfium2 import raw

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.parts import Document, Omission, Paragraph, Picture
from voc_hooks.material.readers.pdf_form import answers_of, remarks_on
from voc_hooks.material.readers.pdf_hyphens import with_hyphens_settled
from voc_hooks.material.readers.pdf_layout import PrintedLine, paragraphs_of

_STAMP_CHARACTERS = 30  # A scan often has a page number or the scanner's name as its only text.
_RENDERED_LONG_EDGE = 2000
_RENDERED_SHORT_EDGE = 1080
_RENDERED_MAX_EDGE = 60_000  # JPEG holds little more.
_COLUMN_GAP = 2  # In line heights: wider than any space in justified text.
_SPACES = re.compile(" +")
# Fonts map 一 to the radical ⼀, and fi to a ligature.
_COMPATIBILITY_FORMS = re.compile("[\u2e80-\u2fdf\uf900-\ufb06]")


class _PageContent(NamedTuple):
    texts: list[tuple[str, int]]  # Each with its level of heading.
    is_picture: bool


def read_pdf(file: BinaryIO) -> Iterator[Document | Picture | Omission]:
    """The PDF's text as one document, and then a picture of each page that has no text."""
    with closing(_open(file)) as pdf:
        if len(pdf) > limits.PDF_PAGES:
            raise VocError("unreadable.too_many_pages", limit=limits.PDF_PAGES)
        pdf.init_forms()
        bookmarks = _bookmarks(pdf)
        paragraphs: list[Paragraph] = []
        scans = []  # Each is a page's index, and the number of the paragraph before it.
        bad_pages = []
        for index in range(len(pdf)):
            try:
                content = _read_page(pdf, index, bookmarks[index])
            except pypdfium2.PdfiumError:
                bad_pages.append(index)
                continue
            for text, level in content.texts:
                paragraphs.append(Paragraph(len(paragraphs) + 1, text, level))
            if content.is_picture:
                scans.append((index, len(paragraphs) or None))
        if bad_pages and not paragraphs and not scans:
            raise VocError("unreadable.damaged")
        if paragraphs:
            yield Document(with_hyphens_settled(paragraphs))
        for index, number in scans:
            try:
                with closing(pdf[index]) as page:
                    yield Picture(f"page-{index + 1}.jpg", _rendered(page), number=number)
            except (pypdfium2.PdfiumError, ValueError):  # The latter is for a page with no size.
                bad_pages.append(index)
        for index in sorted(bad_pages):
            yield Omission("bad_pages", str(index + 1))


def _read_page(pdf: pypdfium2.PdfDocument, index: int, titles: dict[str, int]) -> _PageContent:
    """The page's paragraphs, then its form's answers, then what was typed on it."""
    with closing(pdf[index]) as page:
        lines = list(_lines(page))
        texts = list(paragraphs_of(lines, page.get_width(), titles))
        for added in (*answers_of(pdf, page, lines), *remarks_on(page, lines)):
            texts.append((_normal(added), 0))
        return _PageContent(texts, _is_picture(page, lines))


def _open(file: BinaryIO) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(file)
    except pypdfium2.PdfiumError as error:
        if raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise VocError("unreadable.password") from error
        raise


def _bookmarks(pdf: pypdfium2.PdfDocument) -> dict[int, dict[str, int]]:
    """For each page's index, the titles of its bookmarks and their levels."""
    pages: dict[int, dict[str, int]] = defaultdict(dict)
    for bookmark in pdf.get_toc():
        if destination := bookmark.get_dest():
            pages[destination.get_index()][_normal(bookmark.get_title())] = bookmark.level + 1
    return pages


def _lines(page: pypdfium2.PdfPage) -> Iterator[PrintedLine]:
    """The page's lines of print, with where each stands."""
    with closing(page.get_textpage()) as text:
        count = text.count_chars()
        handle = text.raw
        codes = [raw.FPDFText_GetUnicode(handle, index) for index in range(count)]
        characters = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
        for found in re.finditer(r"\S(?:[^\r\n]*\S)?", characters):
            left, bottom, _, top = text.get_charbox(found.start(), loose=True)
            _, last_bottom, right, _ = text.get_charbox(found.end() - 1, loose=True)
            if content := _normal(found[0]):
                gaps = (_gap(text, space) for space in _SPACES.finditer(characters, *found.span()))
                is_row = any(gap > (top - bottom) * _COLUMN_GAP for gap in gaps)
                yield PrintedLine(
                    text=content,
                    left=left,
                    right=right,
                    first_bottom=bottom,
                    last_bottom=last_bottom,
                    height=top - bottom,
                    is_table_row=is_row,
                )


def _gap(text: pypdfium2.PdfTextPage, space: re.Match[str]) -> float:
    """The width of a run of spaces, in points."""
    _, _, end_of_word, _ = text.get_charbox(space.start() - 1, loose=True)
    start_of_next, _, _, _ = text.get_charbox(space.end(), loose=True)
    return float(start_of_next - end_of_word)


def _normal(text: str) -> str:
    """The text with whole emoji, without pdfium's blanks, and each letter in its usual form."""
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = text.translate({0: None, 0xFFFE: None})
    text = _COMPATIBILITY_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return text.strip()


def _is_picture(page: pypdfium2.PdfPage, lines: list[PrintedLine]) -> bool:
    """Whether the page is a scan or a drawing, with next to no text."""
    if not lines:
        return bool(raw.FPDFPage_CountObjects(page.raw))
    if sum(len(line.text) for line in lines) > _STAMP_CHARACTERS:
        return False
    return any(True for _ in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))


def _rendered(page: pypdfium2.PdfPage) -> bytes:
    """The page as a JPEG that is large enough to read."""
    short, long = sorted(page.get_size())
    scale = max(_RENDERED_LONG_EDGE / long, _RENDERED_SHORT_EDGE / short)
    scale = min(scale, _RENDERED_MAX_EDGE / long)
    # pdfium rounds a size up, which would give 2001.
    image = page.render(scale=math.nextafter(scale, 0)).to_pil()
    output = io.BytesIO()
    image.convert("RGB").save(output, "JPEG", quality=90)
    return output.getvalue()
