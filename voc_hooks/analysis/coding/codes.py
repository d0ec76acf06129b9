"""A theme's code: a short mnemonic that stands for it in lines of labels."""

import re
from collections.abc import Container, Iterator
from itertools import count

from voc_hooks.messages import language_of
from voc_hooks.store.task_rows import RESERVED

_USABLE = re.compile(r"\w(?:[\w./&-]{0,18}\w)?")


def code_for(name: str, wanted: str, taken: Container[str]) -> str:
    """`taken` are in lower case."""
    candidates = (code for code in _candidates(name, wanted) if _USABLE.fullmatch(code))
    return next(
        code
        for code in candidates
        if code.casefold() not in taken and code not in (*RESERVED, "rest")
    )


def _candidates(name: str, wanted: str) -> Iterator[str]:
    yield wanted
    words = re.findall(r"[^\W\d_]+", name.lower()) or ["t"]
    if language_of(name) == "zh":
        letters = "".join(filter(lambda letter: not letter.isascii(), "".join(words)))
        yield from (letters[:1], letters[:2], letters[-2:], letters[:3])
    else:
        yield from (
            word[:length]
            for length in (5, 8)
            for word in sorted(words, key=lambda word: len(word) < 4)
        )
    yield from (f"{words[0][:3]}{number}" for number in count(2))
