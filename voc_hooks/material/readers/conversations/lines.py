"""A document's lines, and the turn that several of them make."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from voc_hooks.material.readers.parts import Paragraph, Turn
from voc_hooks.printable import without_controls

_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_SPACES = re.compile(r"\s{2,}|[^\S ]")
_BOLD = re.compile(r"^([^*]{0,30})(\*\*|__)(.{1,100}?)\2")
_AROUND_HEAD = re.compile(r"^!\[\]\([^()]*\) ?(?=\S)|(?<=:\d\d)\\$")  # A portrait, or a line break.
_FENCE = re.compile(r"```[a-z]*")  # Around a text that was pasted into Markdown.
_WIDE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
_SENTENCE_END = re.compile(r"[.!?。！？…][\"”’」』)）]?$")
_LONG_TURN = 1500  # Characters. Past it, the time of a turn's start would not help to find a quote.


class TextLine(NamedTuple):
    number: int  # Of its paragraph. A Word paragraph may hold several lines.
    level: int
    raw: str
    text: str  # Without invisible marks, runs of spaces, or Markdown around its start.

    def as_paragraph(self) -> Paragraph:
        return Paragraph(self.number, self.raw, self.level)


@dataclass
class Draft:
    """A turn that may still grow."""

    speaker: str
    time: str = ""
    date: str = ""
    lines: list[TextLine] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    length: int = 0

    def say(self, words: str, runs_on: bool = False) -> None:
        if self.words:
            is_tight = ends_wide(self.words[-1]) and _WIDE.match(words)
            is_pause = not runs_on and self.words[-1][-1].isalnum()
            self.words.append("" if is_tight and not is_pause else " ")
        self.words.append(words)
        self.length += len(words)

    def add_line(self, words: str) -> None:
        self.words += ["\n", words] if self.words else [words]
        self.length += len(words)

    def is_full(self) -> bool:
        return self.length > _LONG_TURN and (
            ends_sentence(self.words[-1]) or self.length > _LONG_TURN * 2
        )

    def as_turn(self) -> Turn:
        paragraphs = groupby(self.lines, lambda line: line.number)
        made_of = tuple("\n".join(line.raw for line in lines) for _, lines in paragraphs)
        return Turn(
            self.lines[0].number, self.speaker, "".join(self.words), self.time, self.date, made_of
        )


def lines_of(paragraphs: list[Paragraph]) -> list[TextLine]:
    return [
        TextLine(paragraph.number, paragraph.level, raw, text)
        for paragraph in paragraphs
        for raw in paragraph.text.split("\n")
        if (text := plain(raw)) and not _FENCE.fullmatch(text)
    ]


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-2:]) is not None


def ends_wide(text: str) -> bool:
    return _WIDE.match(text[-1]) is not None


def plain(text: str) -> str:
    """A line without invisible marks, runs of spaces, or Markdown around its start."""
    if "  " in text or not text.isprintable():
        text = _SPACES.sub(" ", _INVISIBLE.sub("", without_controls(text)))
    if text.startswith("![") or text.endswith("\\"):
        text = _AROUND_HEAD.sub("", text)
    if "**" in text or text.startswith("__"):
        text = _BOLD.sub(r"\1\3", text)
    return text.strip()
