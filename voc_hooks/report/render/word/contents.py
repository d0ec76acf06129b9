"""A long report's contents list: a TOC field whose entries are links, and are filled in.

It has no page numbers, since only the reader's program knows where the pages break.
"""

from voc_hooks.report.render.word.paragraphs import Paragraphs
from voc_hooks.report.render.word.styles import Style

_LISTED = "ReportSections"  # The bookmark around all that follows the list.
_INSTRUCTION = f'TOC \\o "1-1" \\h \\n \\b {_LISTED}'
_FIRST_BOOKMARK = 100_000  # One in a template's header has a lower id.


class ContentsList:
    def __init__(self, paragraphs: Paragraphs) -> None:
        self._paragraphs = paragraphs
        self._titles: list[str] = []

    def heading(self, title: str) -> str:
        """Write a section's heading, to which the list will link."""
        self._titles.append(title)
        number = len(self._titles)
        runs = _bookmarked(self._paragraphs.runs(title), number, _anchor(number))
        return self._paragraphs.around(Style.HEADING_1, runs, keeps_with_next=True)

    def before(self, sections: str, title: str) -> str:
        """Give the list under this title, followed by the sections that it lists."""
        paragraphs = self._paragraphs
        blocks = [paragraphs.write(Style.CONTENTS_HEADING, title, keeps_with_next=True)]
        for number, heading in enumerate(self._titles, 1):
            words = paragraphs.runs(heading)
            runs = f'<w:hyperlink w:anchor="{_anchor(number)}">{words}</w:hyperlink>'
            if number == 1:
                code = (
                    f'<w:r><w:instrText xml:space="preserve"> {_INSTRUCTION} </w:instrText></w:r>'
                )
                runs = _field_mark("begin") + code + _field_mark("separate") + runs
            is_last = number == len(self._titles)
            if is_last:
                runs += _field_mark("end")
            blocks.append(paragraphs.around(Style.CONTENTS, runs, keeps_with_next=not is_last))
        return "".join(blocks) + _bookmarked(sections, 0, _LISTED)


def _anchor(number: int) -> str:
    return f"_Toc{_FIRST_BOOKMARK + number}"


def _bookmarked(xml: str, number: int, name: str) -> str:
    key = f'w:id="{_FIRST_BOOKMARK + number}"'
    return f'<w:bookmarkStart {key} w:name="{name}"/>{xml}<w:bookmarkEnd {key}/>'


def _field_mark(kind: str) -> str:
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'
