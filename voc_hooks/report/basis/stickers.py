"""Take the codes of stickers, such as `[笑哭R]`, out of the words that a client reads.

No list of stickers is kept. A code is known by its platform's mark, or by how this material uses
it, so that a customer's own brackets stay.
"""

import re
from collections import Counter
from functools import cached_property
from itertools import islice

from voc_hooks.store.material import MaterialStore

_CODE = re.compile(r"\[(?!\d+\])\w{1,16}\]")
_RUN_OF_CODES = re.compile(rf"(?: ?{_CODE.pattern})+ ?")
# Xiaohongshu ends the name of each of its stickers with a capital.
_MARKED = re.compile(r"\[(?:\w*[\u4e00-\u9fff]\w*[RH]|[a-z]+R)\]")
_KIND_OF_TAG = re.compile(r"(#[^#\[\]\n]{1,40})\[[\u4e00-\u9fff]{2,4}\]#")  # As in #防晒[话题]#.
_CHINESE = re.compile(r"[\u4e00-\u9fff]")
_LAST_CODES = re.compile(rf"(?:{_CODE.pattern}){{1,8}}$")
_TEXTS_LOOKED_AT = 20_000
_LEAST_ENDINGS = 3


class Stickers:
    def __init__(self, material: MaterialStore) -> None:
        self._material = material

    def removed(self, text: str) -> str:
        """Give a text without its stickers. One that parted two words leaves a space."""
        if "[" not in text:
            return text
        return _RUN_OF_CODES.sub(self._in_place_of, _KIND_OF_TAG.sub(r"\1#", text))

    def _in_place_of(self, run: re.Match[str]) -> str:
        left = _CODE.sub(self._unless_sticker, run[0])
        if left.strip():
            return left
        before = run.string[: run.start()][-1:]
        after = run.string[run.end() :][:1]
        if before.isalnum() and after.isalnum():
            return " "
        if before and after.isalnum():
            return left[:1]
        return ""

    def _unless_sticker(self, code: re.Match[str]) -> str:
        if _MARKED.fullmatch(code[0]) or code[0] in self._used_as_stickers:
            return ""
        return code[0]

    @cached_property
    def _used_as_stickers(self) -> set[str]:
        """Find the codes that stand twice in a row, or that end several different texts.

        Nobody writes so with a heading such as `[口味]`, or with a remark of their own. An English
        text may well end in `[inaudible]`, so only Chinese ones count.
        """
        found = islice(self._material.search("[", None), _TEXTS_LOOKED_AT)
        texts = {text.rstrip() for _, _, text in found if _CHINESE.search(text)}
        doubled: set[str] = set()
        endings: Counter[str] = Counter()
        for text in texts:
            doubled.update(code for code in _CODE.findall(text) if code + code in text)
            last = _LAST_CODES.search(text)
            if last:
                endings.update(set(_CODE.findall(last[0])))
        return doubled | {code for code, count in endings.items() if count >= _LEAST_ENDINGS}
