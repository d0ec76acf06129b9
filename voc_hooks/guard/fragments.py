"""Fragments of a text, by which it is known again in a command's output however that lays it out.

A fragment is one end of a clause. So a line number before the text, or a cut after it, changes
nothing.
"""

import re

# Compiling a class costs by the characters in its ranges. So "a letter that is not below U+0800"
# stands for Chinese.
_UNSPACED = r"[^\W\0-\u07ff]{7,}"
_WORD = r"[A-Za-z0-9'\xc0-\u04ff]+"
_CLAUSES = re.compile(rf"({_UNSPACED})|(?<![A-Za-z0-9'])({_WORD}(?: {_WORD}){{5,}})")
_ESCAPES = re.compile(r"\\u([0-9a-fA-F]{4})|&#(\d{1,5});|\\[nrt]")
_CHARACTERS = 10
_WORDS = 6


def fragments(text: str) -> list[str]:
    """The fragments of a text, each of which is a literal part of it."""
    clause_ends = []
    for unspaced, spaced in _CLAUSES.findall(text):
        if unspaced:
            clause_ends.append(unspaced[:_CHARACTERS])
        else:
            words = spaced.split(" ")
            clause_ends += (" ".join(words[:_WORDS]), " ".join(words[-_WORDS:]))
    return clause_ends


def unescaped(output: str) -> str:
    """Undo what JSON, XML and `repr` do to a text."""
    if "\\" not in output and "&#" not in output:
        return output
    return _ESCAPES.sub(_character, output)


def _character(escape: re.Match[str]) -> str:
    hexadecimal, decimal = escape.groups()
    if not (hexadecimal or decimal):
        return "\n"
    code = int(hexadecimal, 16) if hexadecimal else int(decimal)
    # Half of an emoji cannot be passed to SQLite.
    if 0xD800 <= code < 0xE000:
        return " "
    return chr(code)
