"""Hashtags, and the keywords and brands that a model names. Code finds and counts them."""

import re
from collections.abc import Iterable

from voc_hooks.store.records import Selection
from voc_hooks.store.records.words import has_latin

_HASHTAG = re.compile(
    # A marked topic may hold spaces: `#词[话题]#` or `#two words[话题]#`.
    r"[#＃](?P<topic>[^#＃\[\]\n]{1,40})\[(?:话题|超话)\][#＃]?"
    # After a letter or a slash, the sign is part of a name or a link.
    r"|(?<![A-Za-z0-9/&])"
    # These are `#词#`, `#word` and `#one#two`.
    r"[#＃](?P<words>\w{2,40}(?:#[A-Za-z]\w{1,39})*)(?!\w)[#＃]?"
)
# A space parts two tags only after a Chinese one, since an English tag may have several words.
_BETWEEN_TAGS = re.compile(r"\s*[,，;；、|#＃]\s*|(?<![ -~])\s+")


def hashtags_in(text: str) -> set[str]:
    """Find the hashtags of a text, with their case folded."""
    if "#" not in text and "＃" not in text:
        return set()
    tags: list[str] = []
    for match in _HASHTAG.finditer(text):
        tags += (match["topic"] or match["words"]).split("#")
    return _folded(tags)


def listed_tags(cell: str) -> set[str]:
    """Split a note's column of tags."""
    tags = _BETWEEN_TAGS.split(cell.replace("[话题]", ""))
    if cell.endswith("…"):
        tags.pop()  # The cell was cut short, so its last tag is not whole.
    return _folded(tags)


def mentions(names: Iterable[str]) -> Selection:
    """Select the records that hold any of a term's names.

    A name with Latin letters must be a whole word: LG is not in "algorithm".
    """
    texts = []
    for given in names:
        # These two signs have a meaning of their own in the page's search.
        name = given.replace('"', " ").replace("|", " ").strip()
        text = f'"{name}"' if has_latin(name) else name
        if text and text not in texts:
            texts.append(text)
    return Selection(texts=tuple(texts))


def _folded(tags: Iterable[str]) -> set[str]:
    """Fold the case of tags, and drop those with no letter, such as #1 or the shade #02."""
    return {tag.strip().casefold() for tag in tags if any(map(str.isalpha, tag))}
