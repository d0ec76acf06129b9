"""Break a Chinese title into lines between its phrases.

Chinese has no spaces between words, so a program that wraps it may break a line inside one.
"""

import re

from voc_hooks.report.render.measure import CHINESE, has_chinese, line_count

_MARKS = "，。、；：！？—｜|）】,;:!?"
_BETWEEN_PHRASES = re.compile(
    rf"""
    (?<=[{_MARKS}]) (?![{_MARKS}”」》)0-9])   # After the last of some marks, but not in "1,200".
    | (?<=[，。、；：！？—｜]) (?=[0-9])
    | (?<=\s[·–-]\s)                        # After a dot or a dash between spaces.
    | (?=[（【])                             # Before a bracket.
    | (?<=[{CHINESE}]\s) (?=[{CHINESE}])    # At a space, unless it sets off a number or a name.
    """,
    re.VERBOSE,
)


def phrase_lines(text: str, size: float, width: float, *, is_bold: bool) -> list[str] | None:
    """Fill lines with whole phrases. Gives None if the text is not Chinese, or one is too wide."""
    if not has_chinese(text):
        return None

    def fits_a_line(words: str) -> bool:
        return line_count(words, size, width, is_bold=is_bold) == 1

    lines: list[str] = []
    for phrase in _BETWEEN_PHRASES.split(text):
        if not fits_a_line(phrase):
            return None
        if lines and fits_a_line(lines[-1] + phrase):
            lines[-1] += phrase
        else:
            lines.append(phrase)
    return [line.strip() for line in lines if line.strip()]
