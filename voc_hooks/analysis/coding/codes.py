"""A theme's code: a short mnemonic that stands for it in lines of labels."""

import re
from collections.abc import Container, Iterator
from itertools import count

from voc_hooks.messages import language_of
from voc_hooks.store.task_rows import RESERVED

_USABLE = re.compile(r"\w(?:[\w./&-]{0,18}\w)?")
_KEYWORDS = (*RESERVED, "rest")
_SHORT_WORD = 3  # Letters, as in "the" and "too".


def code_for(name: str, wanted: str, taken: Container[str]) -> str:
    """The `wanted` code, or else one made from the name. `taken` codes are in lower case."""

    def is_free(code: str) -> bool:
        if code in _KEYWORDS or code.casefold() in taken:
            return False
        return _USABLE.fullmatch(code) is not None

    return next(filter(is_free, _candidates(name, wanted)))


def _candidates(name: str, wanted: str) -> Iterator[str]:
    """Codes for a name, the best first, and without end."""
    yield wanted
    words = re.findall(r"[^\W\d_]+", name.lower()) or ["t"]
    if language_of(name) == "zh":
        letters = "".join(letter for letter in "".join(words) if not letter.isascii())
        yield from (letters[:1], letters[:2], letters[-2:], letters[:3])
    else:
        short_last = sorted(words, key=lambda word: len(word) <= _SHORT_WORD)
        yield from (word[:5] for word in short_last)
        yield from (word[:8] for word in short_last)
    for number in count(2):
        yield f"{words[0][:3]}{number}"
