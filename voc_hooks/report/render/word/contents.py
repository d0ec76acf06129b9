"""A long report's contents list. Each entry is a link, with a field for its page's number.

Only the reader's program knows where the pages break, so the fields are written empty. They are
in no TOC field, within which LibreOffice 7.4 would leave them so.
"""

from voc_hooks.report.render.word.paragraphs import Paragraphs
from voc_hooks.report.render.word.styles import Style

_FIRST_BOOKMARK = 100_000  # One in a template's header has a lower id.


class ContentsList:
    def __init__(self, paragraphs: Paragraphs, twips: int) -> None:
        """`twips` is the width of the text, at whose right edge the numbers stand."""
        self._paragraphs = paragraphs
        self._twips = twips
        self._titles: list[str] = []

    def heading(self, title: str, *, starts_a_page: bool) -> str:
        """Write a section's heading, to which the list will link."""
        self._titles.append(title)
        number = len(self._titles)
        key = f'w:id="{_FIRST_BOOKMARK + number}"'
        start = f'<w:bookmarkStart {key} w:name="{_anchor(number)}"/>'
        runs = f"{start}{self._paragraphs.runs(title)}<w:bookmarkEnd {key}/>"
        settings = "<w:keepNext/>"
        if starts_a_page:
            settings += "<w:pageBreakBefore/>"
        return self._paragraphs.around(Style.HEADING_1, runs, settings)

    def write(self, title: str) -> str:
        """List the headings that were written, under this title."""
        blocks = [self._paragraphs.write(Style.CONTENTS_HEADING, title, keeps_with_next=True)]
        tab = f'<w:tabs><w:tab w:val="right" w:pos="{self._twips}"/></w:tabs>'
        for number, heading in enumerate(self._titles, 1):
            anchor = _anchor(number)
            runs = f"{self._paragraphs.runs(heading)}<w:r><w:tab/></w:r>{_page_of(anchor)}"
            link = f'<w:hyperlink w:anchor="{anchor}">{runs}</w:hyperlink>'
            blocks.append(self._paragraphs.around(Style.CONTENTS, link, tab))
        return "".join(blocks)


def _anchor(number: int) -> str:
    return f"_Ref{_FIRST_BOOKMARK + number}"


def _page_of(anchor: str) -> str:
    """Write a field for a bookmark's page. Word works out a dirty field as it opens the file."""
    return (
        '<w:r><w:fldChar w:fldCharType="begin" w:dirty="true"/></w:r>'
        f'<w:r><w:instrText xml:space="preserve"> PAGEREF {anchor} \\h </w:instrText></w:r>'
        '<w:r><w:fldChar w:fldCharType="separate"/></w:r>'
        '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    )
