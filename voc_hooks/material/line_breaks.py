"""Keep a text's lines apart where it is shown on one line, as a review's title and its body."""

import re

BREAK = " / "

# Punctuation parts two lines already, and a line that is only wrapped goes on in lower case.
_BARE_BREAK = re.compile(r"(?<=[^\s.,:;!?…。，、：；！？])[^\S\n]*+\n\s*+(?=[^a-z])")


def parted(text: str) -> str:
    """The text with a slash for each line break that a space could not stand for."""
    return _BARE_BREAK.sub(BREAK, text)
