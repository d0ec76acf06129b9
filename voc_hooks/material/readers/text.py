"""Plain text and Markdown."""

import re
from collections.abc import Iterator

from voc_hooks.material.readers import limits
from voc_hooks.material.readers.parts import Document, Paragraph

_HEADING = re.compile(
    r"(#{1,6})[ \t\u3000\xa0]+(.+)"
)  # Without the space it is a topic, as in #探店[话题]#.
_CLOSING_MARKS = re.compile(r"\s#+$")
_UNDERLINE = re.compile(r"={3,}|-{3,}")


def read_text(text: str, has_headings: bool = True) -> Iterator[Document]:
    limits.check_rows(text.count("\n"))
    lines = [line.strip() for line in text.replace("\ufeff", "").rstrip("\x1a").split("\n")]
    paragraphs: list[Paragraph] = []
    is_fenced = False
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        is_fenced ^= line.startswith("```") and line.count("```") == 1
        may_be_heading = has_headings and not is_fenced and line[0] in "#=-"
        if may_be_heading and (heading := _HEADING.fullmatch(line)):
            paragraphs.append(
                Paragraph(number, _CLOSING_MARKS.sub("", heading[2]).strip(), len(heading[1]))
            )
        elif (
            may_be_heading and _UNDERLINE.fullmatch(line) and _follows_lone_line(paragraphs, number)
        ):
            paragraphs[-1] = Paragraph(number - 1, paragraphs[-1].text, 1 if line[0] == "=" else 2)
        else:
            paragraphs.append(Paragraph(number, line))
    if paragraphs:
        yield Document(paragraphs)


def _follows_lone_line(paragraphs: list[Paragraph], number: int) -> bool:
    """Under several lines, dashes are what people type between one comment and the next."""
    if not paragraphs or paragraphs[-1].number != number - 1 or paragraphs[-1].level:
        return False
    return len(paragraphs) == 1 or paragraphs[-2].number < number - 2 or paragraphs[-2].level > 0
