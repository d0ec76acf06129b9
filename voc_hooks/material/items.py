"""An item is one piece of a file that grouping can place and a pack can show."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

from voc_hooks.material.masking import masked
from voc_hooks.material.readers.spool import in_batches
from voc_hooks.redaction import MASK as CREDENTIAL
from voc_hooks.redaction import redact
from voc_hooks.store.material import MaterialStore, mark_of

# How far it goes that two items with one identity are one record.
ANYWHERE = 2
IN_ONE_UNIT = 1
IN_A_COPY = 0  # Two people may write the same, so only where one file is a copy of the other.
NEVER = -1

# What follows @ is a name, unless it is a mail domain, a price or a time.
_MENTION = re.compile(
    r"[@＠](?!(?<=[A-Za-z0-9_]@)[A-Za-z0-9-]+\.[A-Za-z]{2}|\d+(?:[元块点折%]|[.:]\d|[ap]m\b))"
    r"([^\s@＠，。！？；：、,!?;:\[]{1,30})(?=(\s|[@＠:：])?)"
)
# The app puts a space after a name. Where it was typed without one, these are the likeliest start of the words.
_AFTER_NAME = re.compile(
    r"这个|这款|这家|这不|快来|快看|来看|看看|你看|你们|你的|我们|我也|我想|咱|真的|要不要|是不是|一起|请问|哈哈哈"
    r"|[～~…\u2600-\u27bf\U0001f300-\U0001faff]+[\u4e00-\u9fff]{4}"
)
_REPLY_TO = re.compile(r"^回复 (?:[^\n:：，。]{1,30}(?= [:：])|\S{1,30}?(?=[:：]))")
_QUERY = re.compile(r"(https?://[!->@-~]+)\?[\w%=&+/.~:;#@!*$|\[\]-]*", re.ASCII)
_PROFILE = re.compile(r"(?<=/user/profile/)\w+", re.ASCII)
_NO_TEXT = blake2b(digest_size=8)
_ROUNDED = re.compile(r"\d(?:[.,]\d{1,9})?[Ee]\+[12]\d|[1-9]\d{5}0{7,}")
_MAY_HOLD_KEY = re.compile(r"[!-~]{10}|密[码钥]|令牌")
# A platform's stand-in for a name: starred out, in brackets, or the bare word for a user.
_PLACEHOLDER = re.compile(
    r"""
      .*\*\* | [\[<(（【].*[\]>)）】]$ | [\W_]*$ | .*(?:已注销|已删除|\bdeleted\b) | 匿名 | anonym
    | (?:an?\ )?(?:[a-z]+\ ){0,2}(?:user|customer|guest|visitor|buyer|shopper|member|reviewer)$
    | (?:微信|淘宝|京东|支付宝|手机|抖音|小红书|微博|知乎|美团|未知)?(?:用户|网友|游客|访客|顾客|买家)$
    | (?:momo|n/?a|null|none|nan|unknown|undefined|0|-1|未知|无)$
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Item(NamedTuple):
    sheet: str | None
    number: int  # Of its row or paragraph.
    kind: str
    key: str | None
    text: str
    record: str | None = None  # The export's own id for it.
    parent: str | None = None  # The `record` that it replies to.
    person: int | None = None
    likes: int | None = None
    replies: int | None = None  # As many as the export says there are.
    date: str | None = None
    extra: str | None = None  # JSON.
    rating: str | float | None = None
    question: int | None = None  # The id of its name.
    profile: int | None = None  # Of its attributes.
    own_key: str | None = (
        None  # Where the user chose the key column: the key that it has without that, or "".
    )
    identity: int | None = None  # Follows its content, and not its file's name or its row.
    certainty: int | None = None
    formerly: str | None = (
        None  # The marks of the texts that other readings made of it, where they differ.
    )
    time: str | None = None  # Of a turn in a conversation: when it was said, or "".


def stored_items(store: MaterialStore, ids: list[int]) -> Iterator[Item]:
    return chain.from_iterable(in_batches(map(Item._make, store.items(ids))))


def nameless(text: str) -> str:
    """The words, less the people that they mention, any way to reach one, and any credential."""
    return masked(
        _without_mentions(text), with_addresses=False
    )  # Most are a shop's, which the model may need.


def former_marks(text: str, *sources: str) -> str | None:
    """Format 1 masked nothing, so it knew `text` by the marks of its sources as they were."""
    changed = [source for source in sources if source != text]
    former = dict.fromkeys(map(_without_mentions, changed))
    if CREDENTIAL in text:  # An earlier release may not have known it for a credential.
        for source in changed:
            with_keys = _without_mentions(source, with_keys=True)
            former |= dict.fromkeys([with_keys, masked(with_keys, with_addresses=False)])
    return " ".join(mark_of(each) for each in former if each != text) or None


def _without_mentions(text: str, *, with_keys: bool = False) -> str:
    if "@" in text or "＠" in text:
        text = _MENTION.sub(_without_name, text)
    if text.startswith("回复 "):
        text = _REPLY_TO.sub("回复 @", text)
    if _MAY_HOLD_KEY.search(text):
        text = _PROFILE.sub("", _QUERY.sub(r"\1", text))
        if not with_keys:
            text = redact(text)
    return text


def _without_name(mention: re.Match[str]) -> str:
    words = None if mention[2] else _AFTER_NAME.search(mention[1], 2)
    return "@" + (f" {mention[1][words.start() :]}" if words else "")


def person_of(user_id: str, name: str) -> int | None:
    """A mark that counts people and names none. Thousands are called momo or t***1, so that marks no one."""
    if is_rounded(user_id):
        user_id = ""
    who = (
        user_id
        if len(user_id) > 16 or not _is_placeholder(user_id)
        else ""
        if _is_placeholder(name)
        else name
    )
    return identity_of(who if who.isascii() and who.isalnum() else _as_typed(who)) if who else None


def _as_typed(name: str) -> str:
    """Whichever way a web page or a Mac has spelled its spaces and accents."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def is_rounded(cell: str) -> bool:
    """A long id that Excel has shown as 7.41235E+18, and so saved."""
    return ("E+" in cell or "e+" in cell or cell.endswith("0000000")) and _ROUNDED.fullmatch(
        cell
    ) is not None


@lru_cache(maxsize=1024)
def _is_placeholder(name: str) -> bool:
    return _PLACEHOLDER.match(_as_typed(name)) is not None and (
        name.isascii() or not _is_emoji(name)
    )


def _is_emoji(name: str) -> bool:
    return all(character > "\u2500" and not character.isalnum() for character in name)


def identity_of(text: str) -> int:
    """Of 60 bits, so that it is a positive integer to SQLite and 15 hex digits to a reader."""
    hashed = _NO_TEXT.copy()  # Quicker than a new one.
    hashed.update(text.encode("utf-8", "replace"))
    return int.from_bytes(hashed.digest()) >> 4


def digest(text: str) -> str:
    return blake2b(text.encode("utf-8", "replace"), digest_size=8).hexdigest()
