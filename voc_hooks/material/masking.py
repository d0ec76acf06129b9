"""Takes ways to reach a person, or to act as one, out of a text. docs/privacy.md says which."""

import re
from collections.abc import Iterator

from voc_hooks.material import checksums, phones
from voc_hooks.material.addresses import Span, addresses

MASK = "●●●"

# Nearly every text holds nothing to mask, and this one search says so. It starts with one class of
# characters, which lets `re` skip the rest of a text at speed.
_MAY_HOLD = re.compile(
    r"""[0-9０-９@＠_:：号號栋幢室信微薇xXdDvV]
    (?: (?<=[0-9０-９])                                      # After a digit:
        (?: (?:[ .\-－—–_·\u3000()（）]{0,2}[0-9０-９]){5}   # five more,
          | [A-Za-z]?,?\ [A-Za-z0-9] | \ ?[弄单單座]         # a street or a building,
          | (?<=[A-Za-zＡ-ｚ_-].) )                          # or the letters of a handle before it.
      | (?<=[@＠_])[A-Za-z0-9０-ｚ]                          # A mail address or a handle.
      | (?<=[0-9０-９A-Za-z一二三四五六七八九十百零〇 ][号號栋幢室])  # A house or a room.
      | (?:(?<=[:：号號信薇]) | (?<=[vVwW][xX]) | (?<=\b[iI][dD]) | (?<=[加+][vV微]))  # A label.
        (?:\ is|[ 是为]){0,2}@?[A-Za-z0-9０-ｚ]
    )""",
    re.VERBOSE,
)
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ＠＋－．＿（）\u3000\xa0]")
_FULL_WIDTH_OFFSET = ord("Ａ") - ord("A")
_SIX_DIGITS = re.compile(r"[0-9](?:[ .\-—–_·()]{0,2}[0-9]){5}")

# What is known by its shape alone.

_HASH_OR_UUID = r"""
    (?<![0-9A-Za-z])
    (?: (?=\d*+[a-f])[0-9a-f]{24,}+ | [0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12} )
"""
_MAINLAND_ID = r"""
    (?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3]) \d{4} [ -]?  # Province and county.
    (?:19|20)\d\d [ -]? (?:0[1-9]|1[0-2]) (?:0[1-9]|[12]\d|3[01]) [ -]?  # Date of birth.
    \d{3}[\dXx]
"""
_CARD = r"""
    (?<![/=A-Za-z]) (?<!\d\.)  # Not in a link, a code or a fraction.
    (?: \d{15,19}
      | [2-69]\d{3} (?P<gap>[ -])
        (?: \d{4}(?P=gap)\d{4}(?P=gap)\d{4} (?P<fifth_group>(?P=gap)\d{1,3})?
          | \d{6}(?P=gap)\d{5} ) )
"""
_SOCIAL_SECURITY = r"(?!000|666|9)\d{3} - (?!00)\d\d - (?!0000)\d{4} (?!-\d) (?<![A-Za-z-].{11})"
_HONG_KONG_ID = r"(?<![A-Za-z0-9]) [A-Z]{1,2}\d{6}\ ?\([\dA]\)"
_TAIWAN_ID = r"(?<![A-Za-z0-9]) [A-Z][1289]\d{8}"
# One pattern for all, so that the digits of a hash or an order number are not tried as a phone.
_NUMBER = re.compile(
    rf"""(?=[0-9A-Za-z(+])
    (?: (?P<hash> {_HASH_OR_UUID} )
      | (?<!\d) (?<!\b0\.)
        (?: (?P<mainland_id> {_MAINLAND_ID} )
          | (?P<card> {_CARD} )
          | {phones.CERTAIN} | {_SOCIAL_SECURITY} | {_HONG_KONG_ID}
          | (?P<taiwan_id> {_TAIWAN_ID} )
          | (?P<likely_phone> {phones.LIKELY} )
          | (?P<bare_phone> {phones.BARE} )
        )
        (?!\d|\ ?[元块円])
    )""",
    re.VERBOSE | re.ASCII,
)
_ORDER_WORD = "(?:订单|单号|编号|流水号?|条码|型号|order|tracking|invoice|imei|serial|model)"
_SPEAKS_OF_ORDER = re.compile(rf"{_ORDER_WORD}[^\d,，。]{{0,10}}$", re.IGNORECASE)
_NAMES_AN_ORDER = re.compile(
    rf"{_ORDER_WORD}(?:[号码是为\s:：.#]|number|no|id|is)*$", re.IGNORECASE
)
_MAIL = re.compile(
    r"(?<![\w.%+-])[\w.%+-]++@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,24}|wxid_\w{6,30}", re.ASCII
)

# What is known only by the label before it.

_AFTER_LABEL = r"(?:\ (?:me|us|at|on|number|no|id|is)\b)*+[号號]?[码碼]?(?:[\s:：.#]|是|为){0,3}"
_LABELLED_PHONE = rf"""
    (?: 电话|電話|手机|手機|座机|致电|热线|联系方式|扣扣|企鹅|微信|群号
      | (?<![a-z])(?:qq群?|q号|tel|telephone|phone|mobile|cell|call|whatsapp) )
    {_AFTER_LABEL}
    # Not a date, a list of sizes or a range of prices.
    (?! (?:19|20)\d\d[ -]\d\d?[ -] | \d{{3}}\ \d{{3}}\ \d{{3}}\b | \d+0-\d+0\b | \d+9-\d+9\b )
    (?P<phone> \d(?:[ -]?\d){{5,14}}+ ) (?![\d元块次台部个:%]|\.\d)
"""
_LABELLED_PAPERS = rf"""
    (?: 身[份分][证證]|证件|护照|護照|通行证|驾照|驾驶证|社保卡?
      | 银行卡|信用卡|储蓄卡|卡(?=[号號])|[账帐][号户]
      | (?<![a-z])(?: passport|ssn|social\ security|hkid|id\ card|national\ id|licen[cs]e
                    | card|iban|account(?=\ n|\ ?:) ) )
    {_AFTER_LABEL}
    (?! (?:19|20)\d\d-\d\d- | \d+0-\d+0\b )  # Not a date or a range.
    (?P<papers> [a-z]{{0,2}}\d(?:[ -]?\d){{6,18}}+(?:x|\(\w\))? ) (?![\w元块]|\.\d)
"""
_LABELLED_HANDLE = rf"""
    (?: [微威薇徽]信|加[v微薇]|\+v|(?:小红书|抖音|快手|微博|旺旺|钉钉|支付宝)(?:账?号|\ ?id)
      | (?<![a-z])(?: v[x信]|wx|weixin|wechat|telegram|skype
                    | (?:v|tg|ig|ins|instagram|discord)(?=\ ?[:：]) | line(?=\ ?id) ) )
    (?:\ ?id)? {_AFTER_LABEL}
    (?P<handle> @?[a-z0-9](?:[\w-]|\.(?=[a-z_])){{4,31}}+ ) (?![元块次个]|\.\d|://)
"""
_LABELLED = re.compile(
    rf"""(?=[^\x00-\x7f]|\+|(?<![a-z])[acdhilmnpqstvw])  # The first letters of the labels.
    (?: {_LABELLED_PHONE} | {_LABELLED_PAPERS} | {_LABELLED_HANDLE} )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_NO_HANDLE = re.compile(
    r"(?:iphone|ipad|ios|android|mate|windows|win|macos)\d+[a-z]*|\d{5}|\d+-[\d-]+", re.IGNORECASE
)
_NEXT_WORD = re.compile(r" [a-z]", re.IGNORECASE)


def masked(text: str, *, with_addresses: bool = True) -> str:
    """The text with each private detail replaced by `MASK`."""
    # Masking one detail may uncover the start of the next, so this goes on until none is left.
    while _MAY_HOLD.search(text):
        narrowed = _FULL_WIDTH.sub(_narrow, text)
        spans = list(_private_spans(narrowed))
        if with_addresses:
            spans += addresses(narrowed)
        if not spans:
            break
        text = _covered(text, spans)
    return text


def _narrow(found: re.Match[str]) -> str:
    if found[0].isspace():
        return " "
    return chr(ord(found[0]) - _FULL_WIDTH_OFFSET)


def _covered(text: str, spans: list[Span]) -> str:
    """The text with one mask in place of each span, or of several that overlap."""
    pieces = []
    position = 0
    for start, end in sorted(spans):
        if start >= position:
            pieces += [text[position:start], MASK]
        position = max(position, end)
    pieces.append(text[position:])
    return "".join(pieces)


def _private_spans(text: str) -> Iterator[Span]:
    if _SIX_DIGITS.search(text):
        yield from _private_numbers(text)
    if "@" in text or "wxid_" in text:
        for found in _MAIL.finditer(text):
            yield found.span()
    for found in _LABELLED.finditer(text):
        if found["phone"]:
            yield found.span("phone")
        elif found["papers"]:
            yield found.span("papers")
        elif _is_handle(found):
            yield found.span("handle")


def _private_numbers(text: str) -> Iterator[Span]:
    for found in _NUMBER.finditer(text):
        if found["hash"] or _is_price_list(found[0]):
            continue
        if found["card"]:
            yield from _card_spans(found)
        elif _is_private(found):
            yield found.span()


def _is_private(found: re.Match[str]) -> bool:
    """Whether a number other than a card is what its shape suggests."""
    if found["likely_phone"] and _follows(_NAMES_AN_ORDER, found):
        return phones.is_in_use(found[0])
    if found["bare_phone"]:
        return not _follows(_NAMES_AN_ORDER, found) and phones.can_be_dialled(found[0])
    if found["mainland_id"] and _follows(_SPEAKS_OF_ORDER, found):
        return checksums.is_mainland_id(_ungrouped(found[0]))
    if found["taiwan_id"]:
        return not _follows(_SPEAKS_OF_ORDER, found) and checksums.is_taiwan_id(found[0])
    return True


def _card_spans(found: re.Match[str]) -> Iterator[Span]:
    """The span of the card number in this match, if there is one."""
    digits = _ungrouped(found[0])
    if checksums.is_card(digits):
        if not _follows(_SPEAKS_OF_ORDER, found):
            yield found.span()
    elif found["fifth_group"] and checksums.is_card(digits[:16]):  # That was the expiry date.
        yield found.start(), found.start("fifth_group")


def _follows(words: re.Pattern[str], found: re.Match[str]) -> bool:
    start = found.start()
    return words.search(found.string, max(start - 20, 0), start) is not None


def _ungrouped(number: str) -> str:
    return number.replace(" ", "").replace("-", "")


def _is_price_list(number: str) -> bool:
    """Whether the groups are round numbers that rise, such as 150-1500-2000."""
    groups = re.split("[ -]", number)
    if len(groups) < 3 or not all(map(_is_round, groups)):
        return False
    return groups == sorted(groups, key=int)


def _is_round(group: str) -> bool:
    return group.isdigit() and group.endswith("0") and not group.startswith("0")


def _is_handle(found: re.Match[str]) -> bool:
    """Whether the word after a chat app's name is someone's handle.

    A plain word is one only if the label announces a handle, and no sentence goes on from it.
    """
    handle = found["handle"]
    if _NO_HANDLE.fullmatch(handle):
        return False
    if re.search(r"[\d_@]", handle):
        return True
    label = found[0].removesuffix(handle).lower()
    if re.search(r"[号號]|id\b", label):
        return True
    is_announced = re.search("[:：]|^[加+]|^[vw]x|^v信", label)
    return bool(is_announced) and not _NEXT_WORD.match(found.string, found.end())
