"""Ways to reach a person, or to act as one, taken out of a text. docs/privacy.md says exactly which."""

import re
from collections.abc import Iterator

from voc_hooks.material.addresses import addresses

MASK = "●●●"

# A pattern that starts with one class of characters lets `re` skip the rest of a text at speed.
_MAY_HOLD = re.compile(
    r"""[0-9０-９@＠_:：号號栋幢室信微薇xXdDvV]
    (?: (?<=[0-9０-９]) (?: [ .\-－—–_·\u3000()（）]{0,2}[0-9０-９](?:[ .\-－—–_·\u3000()（）]{0,2}[0-9０-９]){4}
                        | [A-Za-z]?,?\ [A-Za-z0-9] | \ ?[弄单單座] | (?<=[A-Za-zＡ-ｚ_-].) )
      | (?<=[@＠_])[A-Za-z0-9０-ｚ]
      | (?<=[0-9０-９A-Za-z一二三四五六七八九十百零〇 ][号號栋幢室])
      | (?:(?<=[:：号號信薇]) | (?<=[vVwW][xX]) | (?<=\b[iI][dD]) | (?<=[加+][vV微]))
        (?:\ is|[ 是为]){0,2}@?[A-Za-z0-9０-ｚ]
    )""",
    re.VERBOSE,
)
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ＠＋－．＿（）\u3000\xa0]")
_SIX_DIGITS = re.compile(r"[0-9](?:[ .\-—–_·()]{0,2}[0-9]){5}")

_GAP = r"[ .\-—–_·]{1,2}"
_NUMBER = re.compile(
    rf"""(?=[0-9A-Za-z(+])(?:
      (?P<code> (?<![0-9A-Za-z]) (?: (?=\d*+[a-f])[0-9a-f]{{24,}}+
        | [0-9a-f]{{8}}(?:-[0-9a-f]{{4}}){{3}}-[0-9a-f]{{12}} ))
    | (?<!\d)(?<!\b0\.)(?:
        (?P<identity> (?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3])\d{{4}}[ -]?
            (?:19|20)\d\d[ -]?(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])[ -]?\d{{3}}[\dXx] )
      | (?P<card> (?<![/=A-Za-z])(?<!\d\.) (?: \d{{15,19}} | [2-69]\d{{3}}(?P<gap>[ -])
            (?: \d{{4}}(?P=gap)\d{{4}}(?P=gap)\d{{4}}(?P<rest>(?P=gap)\d{{1,3}})? | \d{{6}}(?P=gap)\d{{5}} ) ) )
      | \+\d{{1,3}}(?:[ .()-]{{1,2}}\d|\d{{3}})(?:[ .()-]{{0,2}}\d){{6,10}}(?<=\d\d)(?<![+ ]\d\.\d\d)
      | (?:(?:00)?86[ -]?)?1(?:[35-9]\d|4[5-9])
        (?: (?:{_GAP})?\d{{4}}(?:{_GAP})?\d{{4}} | \d[ -]\d{{3}}(?:\d[ -]|[ -]\d)\d{{3}} )
      | 1[ -][3-9](?:[ -]\d){{9}}
      | (?<!\d\.(?=\d{{9}}))\(?0(?:10|2\d|[3-9]\d\d)\)?[ -]?[2-9]\d{{2,3}}[ -]?\d{{4}}   # A mainland landline.
      | \(?0[1-9]\d{{0,3}}(?:\)[ ]?|[ -])\d{{3,4}}[ -]\d{{4}}                      # Others, when grouped.
      | 0[479]\d{{2,3}}[ -]\d{{3}}[ -]?\d{{3}} | 0[79]\d{{8,9}}                    # Britain, Australia or Taiwan.
      | [48]00(?:[ -]?\d{{3}}[ -]?\d{{4}}|-\d{{4}}-\d{{3}}|\ \d{{4}}\ \d{{3}})
      | (?:1[ .-])?(?:\([2-9]\d\d\)[ ]?|[2-9]\d\d[ .-])\d{{3}}[ .-]\d{{4}}         # North America.
      | (?!000|666|9)\d{{3}}-(?!00)\d\d-(?!0000)\d{{4}}(?!-\d)(?<![A-Za-z-].{{11}})  # A social security number.
      | (?<![A-Za-z0-9])(?: [A-Z]{{1,2}}\d{{6}}\ ?\([\dA]\) | (?P<taiwan>[A-Z][1289]\d{{8}}) )
    )(?!\d|\ ?[元块円])
    )""",
    re.VERBOSE | re.ASCII,
)
_CARD = re.compile(
    r"3[47]\d{13}|(?:4\d|5[1-8]|2[2-7]|35)\d{14}|(?:6\d|9[45])\d{14,17}|(?:4367|4563)\d{15}"
)
_ORDER = re.compile(
    r"(?:订单|单号|编号|流水号?|条码|型号|order|tracking|invoice|imei|serial|model)[^\d,，。]{0,10}$",
    re.I,
)
_MAIL = re.compile(
    r"(?<![\w.%+-])[\w.%+-]++@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,24}|wxid_\w{6,30}", re.ASCII
)
_IS = r"(?:\ (?:me|us|at|on|number|no|id|is)\b)*+[号號]?[码碼]?(?:[\s:：.#]|是|为){0,3}"
_LABELLED = re.compile(
    rf"""(?=[^\x00-\x7f]|\+|(?<![a-z])[acdhilmnpqstvw])(?:
      (?:电话|電話|手机|手機|座机|致电|热线|联系方式|扣扣|企鹅|微信|群号
        | (?<![a-z])(?:qq群?|q号|tel|telephone|phone|mobile|cell|call|whatsapp)) {_IS}
      (?P<phone> (?!(?:19|20)\d\d[ -]\d\d?[ -]|\d{{3}}\ \d{{3}}\ \d{{3}}\b|\d+0-\d+0\b|\d+9-\d+9\b)
        \d(?:[ -]?\d){{5,14}}+ (?![\d元块次台部个:%]|\.\d) )
    | (?:身[份分][证證]|证件|护照|護照|通行证|驾照|驾驶证|社保卡?|银行卡|信用卡|储蓄卡|卡(?=[号號])|[账帐][号户]
        | (?<![a-z])(?:passport|ssn|social\ security|hkid|id\ card|national\ id|licen[cs]e|card|iban
          |account(?=\ n|\ ?:)))
      {_IS}
      (?P<papers> (?!(?:19|20)\d\d-\d\d-|\d+0-\d+0\b)
        [a-z]{{0,2}}\d(?:[ -]?\d){{6,18}}+(?:x|\(\w\))? (?![\w元块]|\.\d) )
    | (?:[微威薇徽]信|加[v微薇]|\+v|(?:小红书|抖音|快手|微博|旺旺|钉钉|支付宝)(?:账?号|\ ?id)
        | (?<![a-z])(?:v[x信]|wx|weixin|wechat|telegram|skype
          |(?:v|tg|ig|ins|instagram|discord)(?=\ ?[:：])|line(?=\ ?id)))
      (?:\ ?id)? {_IS} (?P<handle> @?[a-z0-9](?:[\w-]|\.(?=[a-z_])){{4,31}}+ (?![元块次个]|\.\d|://) )
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_NO_HANDLE = re.compile(
    r"(?:iphone|ipad|ios|android|mate|windows|win|macos)\d+[a-z]*|\d{5}|\d+-[\d-]+", re.IGNORECASE
)
_NEXT_WORD = re.compile(r" [a-z]", re.IGNORECASE)


def masked(text: str, *, with_addresses: bool = True) -> str:
    while _MAY_HOLD.search(text) and (
        spans := sorted(_spans(_FULL_WIDTH.sub(_narrow, text), with_addresses))
    ):
        pieces, position = [], 0
        for start, end in spans:
            if start >= position:
                pieces += [text[position:start], MASK]
            position = max(position, end)
        text = "".join(pieces) + text[position:]
    return text


def _narrow(found: re.Match[str]) -> str:
    return " " if found[0].isspace() else chr(ord(found[0]) - 0xFEE0)


def _spans(text: str, with_addresses: bool) -> Iterator[tuple[int, int]]:
    if _SIX_DIGITS.search(text):
        yield from (
            (found.start(), end) for found in _NUMBER.finditer(text) if (end := _private_end(found))
        )
    if "@" in text or "wxid_" in text:
        yield from (found.span() for found in _MAIL.finditer(text))
    for found in _LABELLED.finditer(text):
        if not found["handle"] or _is_handle(found):
            yield found.span(found.lastgroup or 0)
    if with_addresses:
        yield from addresses(text)


def _private_end(found: re.Match[str]) -> int | None:
    if found["code"] or _is_price_list(found[0]):
        return None
    digits = re.sub("[ -]", "", found[0])
    is_order = _ORDER.search(found.string, max(found.start() - 20, 0), found.start())
    if found["card"]:
        if found["rest"] and not _is_card(digits):  # The expiry date may follow.
            return found.start("rest") if _is_card(digits[:16]) else None
        return found.end() if _is_card(digits) and not is_order else None
    if found["identity"] and is_order:
        values = (10 if digit in "Xx" else int(digit) for digit in reversed(digits))
        return (
            found.end()
            if sum(value << place for place, value in enumerate(values)) % 11 == 1
            else None
        )
    return None if found["taiwan"] and (is_order or not _is_taiwan_id(digits)) else found.end()


def _is_price_list(number: str) -> bool:
    """Such as 150-1500-2000."""
    groups = re.split("[ -]", number)
    if len(groups) < 3 or not all(
        group.isdigit() and group[0] != "0" and group[-1] == "0" for group in groups
    ):
        return False
    return groups == sorted(groups, key=int)


def _is_card(digits: str) -> bool:
    luhn = sum(
        sum(divmod(int(digit) << (place % 2), 10)) for place, digit in enumerate(reversed(digits))
    )
    return luhn % 10 == 0 and _CARD.fullmatch(digits) is not None


def _is_taiwan_id(number: str) -> bool:
    digits = str("ABCDEFGHJKLMNPQRSTUVXYWZIO".index(number[0]) + 10) + number[1:]
    return (
        sum(int(digit) * int(weight) for digit, weight in zip(digits, "19876543211", strict=True))
        % 10
        == 0
    )


def _is_handle(found: re.Match[str]) -> bool:
    """A plain word is one only where the label says that a handle follows, and no sentence goes on from it."""
    handle = found["handle"]
    if _NO_HANDLE.fullmatch(handle):
        return False
    if re.search(r"[\d_@]", handle):
        return True
    label = found[0][: -len(handle)].lower()
    if re.search(r"[号號]|id\b", label):
        return True
    is_announced = re.search("[:：]|^[加+]|^[vw]x|^v信", label)
    return bool(is_announced) and not _NEXT_WORD.match(found.string, found.end())
