"""Hashtags, and the keywords and brands that a model names. Code finds and counts them."""

import re
from collections.abc import Iterable, Iterator

from voc_hooks.store.records import Selection

# `#词[话题]#`, `#two words[话题]#`, `#词#`, `#word` and `#one#two`.
# Otherwise, after a letter or a slash it is part of a name or a link.
_HASHTAG = re.compile(
    r"[#＃]([^#＃\[\]\n]{1,40})\[(?:话题|超话)\][#＃]?"
    r"|(?<![A-Za-z0-9/&])[#＃](\w{2,40}(?:#[A-Za-z]\w{1,39})*)(?!\w)[#＃]?"
)
_BETWEEN_TAGS = re.compile(r"\s*[,，;；、|#＃]\s*|(?<![ -~])\s+")


def hashtags_in(text: str) -> set[str]:
    """In lower case. A number, such as #1 or the shade #02, is none."""
    if "#" not in text and "＃" not in text:
        return set()
    return set(
        _spelled(
            tag for found in _HASHTAG.finditer(text) for tag in (found[1] or found[2]).split("#")
        )
    )


def listed_tags(cell: str) -> set[str]:
    """Those of a note's column of tags. Of one that was cut short, the last is not whole."""
    tags = _BETWEEN_TAGS.split(cell.replace("[话题]", ""))
    return set(_spelled(tags[:-1] if cell.endswith("…") else tags))


def mentions(names: Iterable[str]) -> Selection:
    """The records that hold any of a term's names. Latin ones must be whole words: LG is not in "algorithm"."""
    given = filter(None, (name.replace('"', " ").replace("|", " ").strip() for name in names))
    return Selection(
        texts=tuple(
            dict.fromkeys(f'"{name}"' if re.search("[A-Za-z]", name) else name for name in given)
        )
    )


def _spelled(tags: Iterable[str]) -> Iterator[str]:
    return (tag.strip().lower() for tag in tags if any(map(str.isalpha, tag)))
