"""Take out of a text the people that it mentions, any way to reach one, and any credential."""

import re
import unicodedata

from voc_hooks.material.masking import masked
from voc_hooks.printable import without_controls
from voc_hooks.redaction import MASK as CREDENTIAL
from voc_hooks.redaction import redact
from voc_hooks.store.material import mark_of

_CURRENCY = r"(?:[A-Z]{0,3}[$¢£¥€₹₩₽฿￥＄￡]|(?i:rmb|usd|eur|gbp|cny|rs\.?))"
_PRICE_OR_TIME = (
    rf"{_CURRENCY} ?\.?\d|\d+(?:[元块点折%$£€¥]|[.,:/]\d|(?i:[ap]\.?m|ish|ea|each|k|p)\b)"
    r"|\d{1,4}(?![\w-])"  # No one is called by so short a number.
)
# What follows @ is a name, unless it is a mail domain, a price or a time.
_MENTION = re.compile(
    rf"[@＠](?!(?<=[A-Za-z0-9_]@)[A-Za-z0-9-]+\.[A-Za-z]{{2}}|{_PRICE_OR_TIME})"
    r"([^\s@＠，。！？；：、,!?;:\[]{1,30})(?=(\s|[@＠:：])?)"
)
# The app puts a space after a name. Where there is none, the words most likely start at these.
_AFTER_NAME = re.compile(
    r"这个|这款|这家|这不|快来|快看|来看|看看|你看|你们|你的|我们|我也|我想|咱|真的"
    r"|要不要|是不是|一起|请问|哈哈哈"
    r"|[～~…\u2600-\u27bf\U0001f300-\U0001faff]+[\u4e00-\u9fff]{4}"
)
_REPLY_TO = re.compile(r"^回复 (?:[^\n:：，。]{1,30}(?= [:：])|\S{1,30}?(?=[:：]))")
_QUERY = re.compile(r"(https?://[!->@-~]+)\?[\w%=&+/.~:;#@!*$|\[\]-]*", re.ASCII)
_PROFILE = re.compile(r"(?<=/user/profile/)\w+", re.ASCII)
# It starts with one class of characters, which lets `re` skip the rest of a text at speed.
_MAY_HOLD_KEY = re.compile(r"[!-~密令](?:(?<=[!-~])[!-~]{9}|(?<=密)[码钥]|(?<=令)牌)")


def nameless(text: str) -> str:
    """The text as it may be stored and shown to the model."""
    text = _without_credentials(_without_mentions(_as_typed(text)))
    # Most street addresses are a shop's, which the model may need.
    return masked(text, with_addresses=False)


def former_marks(text: str, *sources: str) -> str | None:
    """The marks by which format 1 knew a masked `text`, given the words that it was made from.

    Format 1 kept neither ids nor places, and masked less. Only `reading` sees unmasked words, so
    the migration cannot work these marks out by itself.
    """
    former = []
    for source in sources:
        if source == text:
            continue
        unmasked = _without_mentions(source)
        former.append(_without_credentials(unmasked))
        if CREDENTIAL in text:
            # It may not have known this for a credential.
            former.append(unmasked)
    return " ".join(mark_of(each) for each in dict.fromkeys(former) if each != text) or None


def _as_typed(text: str) -> str:
    """The text with the spaces and accents that a keyboard gives, so that a search finds it."""
    if not text.isprintable():
        text = without_controls(text).replace("\xa0", " ").replace("\u202f", " ")
    return unicodedata.normalize("NFC", text)


def _without_mentions(text: str) -> str:
    """The text without the names after @, and without what links say of a person."""
    if "@" in text or "＠" in text:
        text = _MENTION.sub(_without_name, text)
    if text.startswith("回复 "):
        text = _REPLY_TO.sub("回复 @", text)
    if "/" in text:
        text = _PROFILE.sub("", _QUERY.sub(r"\1", text))
    return text


def _without_credentials(text: str) -> str:
    return redact(text) if _MAY_HOLD_KEY.search(text) else text


def _without_name(mention: re.Match[str]) -> str:
    """A bare @, with any words that ran on from the name."""
    name, separator = mention.groups()
    if separator:
        return "@"
    words = _AFTER_NAME.search(name, 2)
    if words is None:
        return "@"
    return f"@ {name[words.start() :]}"
