"""Cut a text to a width, in either language."""

import re

from voc_hooks.messages import language_of
from voc_hooks.wording import clip

_LAST_WORD = re.compile(r"[,;:.]? \S{0,20}…$")


def shortened(text: str, length: int) -> str:
    """Cut a text to the width of `length` Chinese characters.

    English has room for twice as many, and ends on a whole word.
    """
    if len(text) <= length or language_of(text[:length]) == "zh":
        return clip(text, length)
    line = clip(text, 2 * length)
    if line == " ".join(text.split()):
        return line
    return _LAST_WORD.sub("…", line)
