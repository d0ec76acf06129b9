"""Tell people apart by a number that names none of them."""

import re
import unicodedata
from functools import lru_cache

from voc_hooks.material.digests import identity_of

_LONGEST_PLACEHOLDER_ID = 16
_ROUNDED = re.compile(r"\d(?:[.,]\d{1,9})?[Ee]\+[12]\d|[1-9]\d{5}0{7,}")
# A platform's stand-in for a name: starred out, in brackets, or the bare word for a user.
_PLACEHOLDER = re.compile(
    r"""
      .*\*\* | [\[<(（【].*[\]>)）】]$ | [\W_]*$ | .*(?:已注销|已删除|\bdeleted\b) | 匿名 | anonym
    | (?:an?\ )?(?:[a-z]+\ ){0,2}(?:user|customer|guest|visitor|buyer|shopper|member|reviewer)$
    | (?:微信|淘宝|京东|支付宝|手机|抖音|小红书|微博|知乎|美团|未知)?
      (?:用户|网友|游客|访客|顾客|买家)$
    | (?:momo|n/?a|null|none|nan|unknown|undefined|0|-1|未知|无)$
    """,
    re.IGNORECASE | re.VERBOSE,
)


@lru_cache(maxsize=4096)
def person_of(user_id: str, name: str) -> int | None:
    """The number of whoever has this id or name. Thousands are called momo, so that gives none."""
    if _is_real_id(user_id):
        who = user_id
    elif not _is_placeholder(name):
        who = name
    else:
        return None
    if not (who.isascii() and who.isalnum()):
        who = _as_typed(who)
    return identity_of(who)


@lru_cache(maxsize=4096)
def masked_writer(user_id: str, name: str) -> int | None:
    """The number of a name such as t***1. Many people have it, but none of them is k***3."""
    for shown in (user_id, name):
        if "**" in shown and shown.strip("* "):
            return identity_of(_as_typed(shown))
    return None


def is_rounded(cell: str) -> bool:
    """Whether this is a long id that Excel has shown as 7.41235E+18, and so saved."""
    may_be = "+" in cell or cell.endswith("0000000")
    return may_be and _ROUNDED.fullmatch(cell) is not None


def _is_real_id(user_id: str) -> bool:
    if is_rounded(user_id):
        return False
    return len(user_id) > _LONGEST_PLACEHOLDER_ID or not _is_placeholder(user_id)


@lru_cache(maxsize=1024)
def _is_placeholder(name: str) -> bool:
    if _PLACEHOLDER.match(_as_typed(name)) is None:
        return False
    return name.isascii() or not _is_emoji(name)


def _as_typed(name: str) -> str:
    """The same name, whichever way a web page or a Mac has spelled its spaces and accents."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def _is_emoji(name: str) -> bool:
    return all(character > "\u2500" and not character.isalnum() for character in name)
