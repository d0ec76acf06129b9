"""Find the numbers in a text, however they are written: digits, Chinese numerals, English words, fractions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_CHINESE = "零一二三四五六七八九"
_VALUES = (
    _ENGLISH | {word: value for value, word in enumerate(_CHINESE)} | {"两": 2, "俩": 2, "仨": 3}
)
_SCALES = {
    "十": 10,
    "dozen": 12,
    "百": 100,
    "hundred": 100,
    "千": 1e3,
    "thousand": 1e3,
    "k": 1e3,
    "万": 1e4,
    "w": 1e4,
}
_SCALES |= {"million": 1e6, "亿": 1e8, "billion": 1e9}
_PARTS = {
    "half": 2,
    "third": 3,
    "quarter": 4,
    "fourth": 4,
    "fifth": 5,
    "sixth": 6,
    "eighth": 8,
    "tenth": 10,
}
_SIGNS = {"½": 1 / 2, "⅓": 1 / 3, "⅔": 2 / 3, "¼": 1 / 4, "¾": 3 / 4}
_SAME = str.maketrans(
    "０１２３４５６７８９％．／＋〇壹贰貳叁肆伍柒捌玖佰仟兩萬億個條則數幾過餘讚評論戶\xa0\u3000",
    "0123456789%./+零一二二三四五七八九百千两万亿个条则数几过余赞评论户  ",
)

_BIG = "hundred|thousand|million|billion|dozen"
_WORD = "|".join(sorted(_ENGLISH, key=len, reverse=True))
_DIGITS = r"\d{1,12}(?:,\d{3}(?!\d)){0,4}(?:\.\d+)?"
_IN_WORDS = rf"(?:{_WORD}|(?:an?\ )?(?:{_BIG}))\b(?:[ -](?:{_WORD}|{_BIG})\b|(?<=[dn])(?<!en)\ and\ (?:{_WORD})\b){{0,8}}"  # noqa: E501
_HAN = rf"[{_CHINESE}两十百千万亿]"
_ANY = rf"(?:{_DIGITS}|{_HAN}{{1,12}}|\b{_IN_WORDS})"
_MONTH = "jan(?:uary)?|feb(?:ruary)?|march|april|june|july|aug(?:ust)?|(?:sept|nov|dec)(?:ember)?|oct(?:ober)?"
_STARTS = f"{_CHINESE}两俩仨十百千万亿双第星礼周图评编单版步另大半过近成数几{''.join(_SIGNS)}"  # Lets `re` skip the rest.  # noqa: E501
_NUMBER = re.compile(
    rf"""(?=[\d\#{_STARTS}]|\b[a-z_])(?:
      (?P<year> (?<![\d.])(?:19|20)\d\d
        (?: [-/.](?:1[0-2]|0?[1-9])(?!\d)(?:[-/.]\d\d?)? | (?=\ ?年)
          | (?<=\b(?:in|of)\ \d{{4}})(?!\ ?[\w%]+s\b) ) )
    | (?P<name>   # These name a thing, a day or a place in a list, and count nothing.
        https?://[!-~]+ | \b(?:{_MONTH}|(?-i:May))\ \d{{1,4}}\b(?![%,.]\d|%) | \b\d\d?\ (?:{_MONTH}|(?-i:May))\b
      | \b(?!x\d)(?=[a-z_]+-?\d|\d+[a-z]+\d)\w[\w-]*+(?:\.\d+)* | \b\d+(?:\.\d+){{2,}}
      | (?:\d\d?|[一二三四五六七八九十]{{1,2}})\ ?月(?:\ ?\d\d?\ ?[日号])? | \d\d?:\d\d(?::\d\d)?
      | \d+(?:(?:st|nd|rd|th)\b|号) | \b24/7\b | \b\d[05]后
      | 双\ ?(?:1[12]|十[一二]) | \b618\b(?!\ ?[人位名条个次篇%a-z])
      | (?:第|星期|礼拜|(?<![每一上本这])周(?=[一二三四五六](?![次天个]))|图片?|编号|\b(?:refs?|top|picture|no\.)|\#)
        \ ?(?:\d+|{_HAN}+)(?![\d%])
      | (?:^|(?<=[\s:：;；。(（]))\d\d?(?:[)）、]|\.(?=\ ))(?<![(（]\d\d.)(?<![a-z]\ \d\.)(?<![a-z]\ \d\d\.)
      | (?:\b(?:unit|page|step|version|question|stage|row|option|phase)\ |单元|版本|步骤)
        \d{{1,3}}(?![\w%,]|\.\d|\ ?[人位名条个篇])
      | (?<![\d.,])0\d+\b | (?:\brating[ =]|评分[ =为]?)\d(?![\d%]|\.\d)
      | \b(?:first|second|other|last|latter)\ (?:half|quarter)\b | 另一半 | 三番五次 )
    | (?P<whole>{_HAN}{{1,3}}|\d+)分之\ ?(?P<part>{_DIGITS}|{_HAN}{{1,4}}(?:点[{_CHINESE}]+)?)
    | (?P<some>{_ANY}) (?:\ (?:out\ of|in|of)\ (?:every\ |the\ )?|\ ?/\ ?) (?P<all>{_ANY})(?![\d%/])
    | \b(?:(?P<times>an?|{_WORD})[ -])?(?P<piece>{"|".join(_PARTS)})s?\b
    | (?P<half> 一大?半|大半(?![天年夜个])|半数|(?<![不经难去用来])过半(?![天年夜个小])|近半(?![天年个小]) )
    | (?P<sign> [{"".join(_SIGNS)}] )
    | (?P<many> \b(?:tens\ of\ |hundreds\ of\ )?(?:{_BIG})s\b | \b(?:a\ few|several)\ (?:{_BIG})\b
        | 成[百千]上[千万] | [数几][十百千万]{{1,2}} | {_HAN}?十几[万千]? )
    | (?P<plain> (?<![\d.]){_DIGITS}(?:\ ?(?:[百千万亿]{{1,2}}(?![克卡米瓦])|(?:{_BIG})\b)|[kw]\b)?
        | {_HAN}{{1,14}}(?:点[{_CHINESE}]+[万亿]?)? | [俩仨] | \b{_IN_WORDS} )
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII | re.MULTILINE,
)
_TOKEN = re.compile(rf"{_DIGITS}|[a-z]+|\S")
_TWO_DIGITS = re.compile("([一二两三四五六七八])([二两三四五六七八九])")


@dataclass(frozen=True)
class Numeral:
    start: int
    end: int
    value: float
    most: float  # Above `value` for a vague one: hundreds, 两三, 十几.
    is_fraction: bool = False
    is_year: bool = False
    pair: tuple[float, float] | None = None  # Of "4 out of 7".


def in_one_script(text: str) -> str:
    """With narrow digits and simplified numerals, and every character in its place."""
    return text.translate(_SAME)


def numerals_in(text: str) -> Iterator[Numeral]:
    """`text` is in one script. Whether 十 in 十分 is meant as a number is for the caller to judge."""
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        if match["year"]:
            yield Numeral(start, end, int(match[0][:4]), int(match[0][:4]), is_year=True)
        elif match["some"]:
            yield from _of_pair(match)
        elif match["many"]:
            yield Numeral(start, end, *_vague(match[0].lower()))
        elif match["plain"]:
            yield Numeral(start, end, *_range(match[0]))
        elif not match["name"] and (fraction := _fraction(match)):
            yield Numeral(start, end, fraction, fraction, is_fraction=True)


def spellings(value: float) -> list[str]:
    """The usual ways to write it, to search by."""
    if value != int(value):
        return [f"{value:g}"]
    found, (tens, ones) = [f"{value:.0f}", f"{value:,.0f}"], divmod(int(value), 10)
    if tens < 10:
        lead = ("" if tens == 1 else _CHINESE[tens]) + "十" if tens else ""
        found.append(lead + (_CHINESE[ones] if ones or not tens else ""))
    found += [word for word, each in _VALUES.items() if each == value]
    found += [
        f"{count}{word}"
        for word in "百千万"
        if 1 <= (times := value / _SCALES[word]) < 10
        for count in spellings(times)
        if not count.isalpha() or not count.isascii()
    ]
    return list(dict.fromkeys(found))


def _of_pair(match: re.Match[str]) -> Iterator[Numeral]:
    some, whole = _value(match["some"]), _value(match["all"])
    is_date = "in" in match[0].lower().split() and whole > 1_900
    if is_date or not 0 < some < whole or match[0].lower().startswith("one of"):
        yield Numeral(*match.span("some"), some, some)
        yield Numeral(*match.span("all"), whole, whole, is_year=is_date)
    else:
        yield Numeral(
            *match.span(), some / whole, some / whole, is_fraction=True, pair=(some, whole)
        )


def _fraction(match: re.Match[str]) -> float | None:
    if match["whole"]:
        return _value(match["part"]) / (_value(match["whole"]) or 1)
    if not (piece := (match["piece"] or "").lower()):
        return _SIGNS.get(match[0], 1 / 2)
    if not (match["times"] or piece == "half"):
        return None
    return _ENGLISH.get((match["times"] or "").lower(), 1) / _PARTS[piece]


def _vague(words: str) -> tuple[float, float]:
    if "十几" in words:
        return _value(words.replace("几", "一")), _value(words.replace("几", "九"))
    scale = _value(re.sub(r"s\b|\bof\b|a few|several|[数几]|成.上", "", words))
    return 2 * scale, 10 * scale


def _range(words: str) -> tuple[float, float]:
    """三四十 is thirty or forty."""
    if (
        (two := _TWO_DIGITS.search(words))
        and _VALUES[two[2]] - _VALUES[two[1]] == 1
        and "点" not in words
    ):
        return _value(words.replace(two[0], two[1])), _value(words.replace(two[0], two[2]))
    return _value(words), _value(words)


def _value(words: str) -> float:
    whole, point, decimals = words.partition("点")
    if point:
        digits = "".join(str(_VALUES[each]) for each in decimals if each in _VALUES)
        return (_value(whole) + float(f"0.{digits}0")) * _SCALES.get(decimals[-1], 1)
    terms: list[float] = []
    for token in _TOKEN.findall(words.lower()):
        if token in _SCALES:
            scaled = 0.0
            while terms and terms[-1] < _SCALES[token]:
                scaled += terms.pop()
            terms.append((scaled or 1) * _SCALES[token])
        elif token in _VALUES or token[0].isdecimal():
            terms.append(_VALUES[token] if token in _VALUES else float(token.replace(",", "")))
    if len(words) > 2 and words[-2] in "百千万" and words[-1] in _VALUES:  # 三百五 is 350.
        terms[-1] *= _SCALES[words[-2]] / 10
    return sum(terms)
