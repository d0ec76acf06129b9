"""Tell when a coding calls too much noise. Tags and emoji are short, and complaints are not."""

import re
from collections.abc import Collection

_NO_WORDS = re.compile(r"\[[^\]]{1,12}\]|[@#]\S+|https?://\S+|[\W_]")
_LEAST_BYTES = 21  # Seven Chinese characters, or about five English words.
_LEAST_DIFFERENT = 6
_LEAST_REFS = 5


def says_something(text: str) -> bool:
    """Whether a text has enough words, beside its tags, emoji and links, to be more than noise."""
    words = _NO_WORDS.sub("", text)
    return len(words.encode()) >= _LEAST_BYTES and len(set(words)) >= _LEAST_DIFFERENT


def doubtful(noise: Collection[int], texts: dict[int, str]) -> list[int]:
    """The refs of noise that say something, longest first, if they are most of all that do."""
    substantial = [ref for ref, text in texts.items() if says_something(text)]
    doubted = [ref for ref in substantial if ref in noise]
    if len(doubted) < _LEAST_REFS or 2 * len(doubted) <= len(substantial):
        return []
    return sorted(doubted, key=lambda ref: -len(texts[ref]))
