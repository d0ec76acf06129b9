"""A PDF page's lines as paragraphs.

A PDF keeps no paragraphs, so a wrapped line is known by reaching the margin.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

_ITEM = re.compile(
    r"[•●○■▪◆·*\uf0b7-]\s|\d{1,3}[.)、]\s?\D|[（(]\d{1,3}[)）]"
    r"|[一二三四五六七八九十]+、|[^\s，。,]{1,8}："
    r"|[A-Z][\w.'-]*(?: [A-Z\d][\w.'-]*){0,2}: "  # A speaker's name opens a turn.
)
_SENTENCE_END = tuple('。！？.!?…”"')
_SECTION_NUMBER = re.compile(r"^[\d.]+")
_WIDE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")


@dataclass(frozen=True)
class PrintedLine:
    """A line of text, placed in points from the bottom left of the page.

    After a hyphenated word it runs on into the next line of print, so it has two bottoms.
    """

    text: str
    left: float
    right: float
    first_bottom: float
    last_bottom: float
    height: float
    is_table_row: bool


def paragraphs_of(
    lines: list[PrintedLine], page_width: float, titles: dict[str, int]
) -> Iterator[tuple[str, int]]:
    """Each paragraph's text and level. `titles` are the page's bookmarks."""
    if not lines:
        return
    levels = {_key(title): level for title, level in titles.items()}
    leading = _usual_leading(lines)

    def level_of(text: str) -> int:
        key = _key(text)
        return levels.get(key) or levels.get(_SECTION_NUMBER.sub("", key), 0)

    def is_wrapped(line: PrintedLine, following: PrintedLine) -> bool:
        return _runs_on(line, following, leading) and _is_full(line, following, lines, page_width)

    text = lines[0].text
    for line, following in pairwise(lines):
        is_heading = level_of(text) or level_of(following.text)
        if not is_heading and is_wrapped(line, following):
            text = _joined(text, following.text)
        else:
            yield text, level_of(text)
            text = following.text
    yield text, level_of(text)


def _usual_leading(lines: list[PrintedLine]) -> float:
    """The step from one line of a paragraph to the next, which is among the page's smallest."""
    steps = []
    for line, following in pairwise(lines):
        step = line.last_bottom - following.first_bottom
        if step > line.height / 2:
            steps.append(step)
    if not steps:
        return 0
    return sorted(steps)[len(steps) // 4]


def _joined(text: str, following: str) -> str:
    if _WIDE.match(text[-1]) or _WIDE.match(following):  # Chinese has no spaces.
        return text + following
    return f"{text} {following}"


def _key(text: str) -> str:
    return "".join(text.split()).casefold()


def _runs_on(line: PrintedLine, following: PrintedLine, leading: float) -> bool:
    """Whether the following line stands where this one's paragraph would go on."""
    if line.is_table_row or following.is_table_row:
        return False
    if abs(line.height - following.height) >= line.height * 0.35:  # It is in another type size.
        return False
    ends_sentence = line.text.endswith(_SENTENCE_END)
    is_indented = following.left > line.left + line.height
    if ends_sentence and (is_indented or _ITEM.match(following.text)):
        return False
    step = line.last_bottom - following.first_bottom
    if step < 0:  # It may be the top of the next column.
        return following.left > line.right and not ends_sentence
    return 0 < step <= min(leading * 1.25, line.height * 3) and following.left < line.right


def _is_full(
    line: PrintedLine, following: PrintedLine, lines: list[PrintedLine], page_width: float
) -> bool:
    """Whether the next line's first word would not have fitted on this one."""
    column = [other for other in lines if abs(other.left - line.left) < line.height * 3 + 1]
    margin = max(other.right for other in column)
    is_shared = sum(margin - other.right < line.height for other in column) > 2
    if margin - line.left < page_width / 4 or not (is_shared or margin > page_width * 0.75):
        return False  # The longest of a list of short lines.
    word = re.match(r"[!-~]*", following.text)
    letters = len(word[0]) if word else 0
    # Chinese takes a character down to go with a comma, so a full line may end two short.
    slack = 0.9 if line.text.endswith(_SENTENCE_END) else 2
    return margin - line.right < line.height * max(slack, (letters + 1) * 0.55)
