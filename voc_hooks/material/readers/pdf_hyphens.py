"""Tell a hyphen that belongs to its word from one that only broke the word at a line's end."""

import re
from collections import Counter
from dataclasses import replace

from voc_hooks.material.readers.parts import Paragraph

_MARK = "\x02"  # pdfium gives this, and no line break, for a hyphen of either kind.
_BROKEN = re.compile(rf"\b(\w*){_MARK}(?=(\w*))")
_WORD = re.compile(rf"\w+(?:[-{_MARK}]\w+)*")


def with_hyphens_settled(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """The paragraphs with a hyphen, or with nothing, for each of pdfium's marks.

    A word is spelled as it is elsewhere in the document. If it is nowhere else it keeps its hyphen,
    since most programs break no words, unless this document shows that its program does.
    """
    text = "\n".join(paragraph.text for paragraph in paragraphs).lower()
    if _MARK not in text:
        return paragraphs
    words = set(_WORD.findall(text))
    evidence: Counter[str] = Counter()
    for start, end in _BROKEN.findall(text):
        evidence["joined"] += start + end in words
        evidence["compound"] += f"{start}-{end}" in words
    breaks_words = evidence["joined"] > evidence["compound"] + 1

    def settled(broken: re.Match[str]) -> str:
        start = broken[1].lower()
        end = broken[2].lower()
        if f"{start}-{end}" in words:
            return f"{broken[1]}-"
        if start + end in words:
            return broken[1]
        if breaks_words and not (start in words and len(start) > 3):
            return broken[1]
        return f"{broken[1]}-"

    return [
        replace(each, text=_BROKEN.sub(settled, each.text).replace(_MARK, "-"))
        for each in paragraphs
    ]
