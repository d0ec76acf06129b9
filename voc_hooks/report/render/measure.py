"""Estimate the room that text takes, and cut it where it takes too much.

The reader's fonts cannot be seen from here, so letters are measured as in Verdana, which is among
the widest in common use. What fits in it fits in Arial and Calibri too.
"""

import re
from functools import cache
from unicodedata import combining, east_asian_width

ELLIPSIS = "…"
CHINESE = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"  # For a class in a pattern.

_BOLD = 1.13
# The widths of letters, as parts of the font's size.
_WIDTHS = {
    "ijl'|": 0.29,
    " .,:;I": 0.34,
    "ftr()[]-/!": 0.42,
    "csz": 0.53,
    "=+−<>#~": 0.84,
    "mwMW%@&": 0.97,
}
_SMALL_LETTER = 0.62
_CAPITAL = 0.72
_WIDE = 1.02
_AROUND_LATIN = 0.4  # LibreOffice and WPS set Latin words apart from the Chinese around them.
_EMOJI = 1.3
_FIRST_EMOJI = "\U0001f000"
_AFTER_THE_ALPHABETS = "\u2000"
_LATIN_LINE = 1.22
_CHINESE_LINE = 1.34

_OPENING = "（《「“"
_CLOSING = "，。、；：！？）》」』】”’…"
_HAS_CHINESE = re.compile(f"[{CHINESE}]")
# A line may break after a space or a Chinese character, but not before a closing mark.
_WORD = re.compile(f"[{_OPENING}]*(?:[{CHINESE}]|[^\\s{CHINESE}]+)[{_CLOSING}]*\\s*|\\s+")
# A figure is kept whole, with its base, its unit and the interval in its brackets.
_FIGURE = (
    r"(?:at least |至少\s?)?[+−-]?\d(?:[\d,.:/%–-]|\s(?:of|to)\s[+−-]?(?=\d))*"
    r"(?:\s?(?:人中|条中)的?\s?[\d,]+)?(?:\s?(?:个百分点|[万亿人条分倍]))?"
    r"(?:\s?[(（][^()（）]{0,40}[)）])?"
)
_PIECE = re.compile(f"[({_OPENING}]*(?:{_FIGURE}|[A-Za-z'’]+|.)[{_CLOSING},.;:!?)]*\\s*", re.DOTALL)
_SENTENCE_END = re.compile(r"(?:[。！？][”’）]?\s*|[.!?][”’)]?\s+)$")
_STRONG_CLAUSE_END = re.compile(r"(?:[；：]\s*|[;:]\s+)$")
_CLAUSE_END = re.compile(r"(?:，\s*|,\s+)$")


def has_chinese(text: str) -> bool:
    return bool(_HAS_CHINESE.search(text))


def text_width(text: str, size: float, *, is_bold: bool = False) -> float:
    return size * sum(_letter_width(letter, is_bold) for letter in text)


def line_height(text: str, size: float) -> float:
    if has_chinese(text):
        return size * _CHINESE_LINE
    return size * _LATIN_LINE


def line_count(text: str, size: float, width: float, *, is_bold: bool = False) -> int:
    """Count the lines that the text takes when it is wrapped."""
    room = max(width / size, 1)
    lines = 1
    used = 0.0
    is_chinese = has_chinese(text)
    for word in _WORD.findall(text):
        ink, advance = _word_widths(word, is_bold)
        if is_chinese and word[0].isascii():
            advance += _AROUND_LATIN
        if used and used + ink > room:
            lines += 1
            used = 0
        # A word that is longer than a line is broken anywhere.
        broken = int(ink // room)
        lines += broken
        used += advance - broken * room
    return lines


def longest_word(text: str, size: float, *, is_bold: bool = False) -> float:
    widths = [_word_widths(word, is_bold)[0] for word in _WORD.findall(text)]
    return size * max(widths, default=0)


def beginnings(text: str) -> list[str]:
    """List the text's beginnings that end in no word and no figure, from the shortest."""
    return [text[: piece.end()] for piece in _PIECE.finditer(text)]


def best_beginning(fitting: list[str]) -> str:
    """Choose where to cut: after a sentence or else a clause, unless that wastes too much room."""
    if not fitting:
        return ""
    longest = fitting[-1]
    for ending, least in ((_SENTENCE_END, 0.4), (_STRONG_CLAUSE_END, 0.4), (_CLAUSE_END, 0.5)):
        for beginning in reversed(fitting):
            if len(beginning) >= least * len(longest) and ending.search(beginning[-4:]):
                return beginning
    return longest


def ends_a_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text))


def ends_a_statement(text: str) -> bool:
    return bool(_STRONG_CLAUSE_END.search(text))


def stands_alone(beginning: str) -> bool:
    """Whether it can be read without the rest, as it can before a full stop or a semicolon."""
    return ends_a_sentence(beginning) or ends_a_statement(beginning)


def with_ellipsis(beginning: str) -> str:
    return beginning.rstrip(" ,.;:·，。；：、") + ELLIPSIS


@cache
def _word_widths(word: str, is_bold: bool) -> tuple[float, float]:
    """Give a word's width without the space after it, and with it."""
    return text_width(word.rstrip(), 1, is_bold=is_bold), text_width(word, 1, is_bold=is_bold)


@cache
def _letter_width(letter: str, is_bold: bool) -> float:
    if combining(letter):
        return 0
    if letter >= _FIRST_EMOJI:
        return _EMOJI
    # Quotation marks, dots and dashes are "ambiguous": a Chinese font draws them wide.
    if east_asian_width(letter) in ("W", "F", "A") and letter >= _AFTER_THE_ALPHABETS:
        return _WIDE
    width = _SMALL_LETTER
    if letter.isupper():
        width = _CAPITAL
    elif letter.isdigit():
        width = 0.64
    for letters, known in _WIDTHS.items():
        if letter in letters:
            width = known
    if is_bold:
        return width * _BOLD
    return width
