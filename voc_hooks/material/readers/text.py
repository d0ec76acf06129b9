"""Plain text and Markdown."""

import re
from collections.abc import Iterator

from voc_hooks.material.readers import limits
from voc_hooks.material.readers.parts import Document, Paragraph
from voc_hooks.printable import without_sequences

# Without the space it is a topic, as in #探店[话题]#.
_HEADING = re.compile(r"(#{1,6})[ \t\u3000\xa0]+(.+)")
_CLOSING_MARKS = re.compile(r"\s#+$")
_UNDERLINE = re.compile(r"={3,}|-{3,}")


def read_text(text: str, has_headings: bool = True) -> Iterator[Document]:
    """The text as a document with a paragraph for each line, or nothing if it is blank."""
    limits.check_rows(text.count("\n"))
    lines = without_sequences(text).replace("\ufeff", "").rstrip("\x1a").split("\n")
    paragraphs: list[Paragraph] = []
    is_fenced = False
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line:
            continue
        if line.startswith("```") and line.count("```") == 1:
            is_fenced = not is_fenced
        if has_headings and not is_fenced and line[0] in "#=-":
            _add_possible_heading(paragraphs, number, line)
        else:
            paragraphs.append(Paragraph(number, line))
    if paragraphs:
        yield Document(paragraphs)


def _add_possible_heading(paragraphs: list[Paragraph], number: int, line: str) -> None:
    if heading := _HEADING.fullmatch(line):
        marks, title = heading.groups()
        paragraphs.append(Paragraph(number, _CLOSING_MARKS.sub("", title).strip(), len(marks)))
    elif _UNDERLINE.fullmatch(line) and _follows_lone_line(paragraphs, number):
        level = 1 if line.startswith("=") else 2
        paragraphs[-1] = Paragraph(number - 1, paragraphs[-1].text, level)
    else:
        paragraphs.append(Paragraph(number, line))


def _follows_lone_line(paragraphs: list[Paragraph], number: int) -> bool:
    """Whether the line above stands by itself.

    Under several lines, dashes are what people type between one comment and the next.
    """
    if not paragraphs or paragraphs[-1].number != number - 1 or paragraphs[-1].level:
        return False
    return len(paragraphs) == 1 or paragraphs[-2].number < number - 2 or paragraphs[-2].level > 0
