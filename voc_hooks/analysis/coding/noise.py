"""Tell when a coding calls too much noise: tags, emoji and asking for a link are short, and complaints are not."""

import re
from collections.abc import Collection

_NO_WORDS = re.compile(r"\[[^\]]{1,12}\]|[@#]\S+|https?://\S+|[\W_]")
_LEAST_BYTES = 21  # Seven Chinese characters, or about five English words.
_LEAST_DIFFERENT = 6
_LEAST_REFS = 5


def says_something(text: str) -> bool:
    words = _NO_WORDS.sub("", text)
    return len(words.encode()) >= _LEAST_BYTES and len(set(words)) >= _LEAST_DIFFERENT


def doubtful(noise: Collection[int], texts: dict[int, str]) -> list[int]:
    """The refs of noise that say something, where those are most of all that do. The longest come first."""
    telling = [ref for ref, text in texts.items() if says_something(text)]
    found = sorted((ref for ref in telling if ref in noise), key=lambda ref: -len(texts[ref]))
    return found if len(found) >= _LEAST_REFS and 2 * len(found) > len(telling) else []
