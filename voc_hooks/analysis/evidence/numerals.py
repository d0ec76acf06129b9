"""Find the numbers in a text, whether in digits, Chinese numerals or English words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from voc_hooks.analysis.evidence.speech import PEOPLE

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CHINESE = "零一二三四五六七八九"

_ENGLISH = {word: value for value, word in enumerate(_SMALL.split())}
_ENGLISH |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_VALUES = _ENGLISH | {word: value for value, word in enumerate(_CHINESE)} | {"两": 2, "俩": 2}
_SCALES = {"十": 10, "百": 100, "千": 1e3, "万": 1e4, "亿": 1e8, "k": 1e3, "w": 1e4}
_SCALES |= {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_ONE_SCRIPT = str.maketrans(
    "０１２３４５６７８９％．／＋￥〇兩萬億個條則數幾過餘讚評論戶\xa0\u3000",
    "0123456789%./+¥零两万亿个条则数几过余赞评论户  ",
)

_BIG = "hundred|thousand|million|billion|dozen"
_WORD = "|".join(sorted(_ENGLISH, key=len, reverse=True))
_DIGITS = r"\d{1,12}(?:,\d{3}(?!\d)){0,4}(?:\.\d+)?"
_HAN = f"[{_CHINESE}两俩十百千万亿]"
_IN_ENGLISH = rf"""\b(?:{_WORD}|(?:an?\ )?(?:{_BIG}))\b
    (?: [ -](?:{_WORD}|{_BIG})\b | (?<=dred|sand)\ and\ (?:{_WORD})\b ){{0,8}}"""
_ANY = rf"(?:{_DIGITS}|{_IN_ENGLISH})"
_MONTH = r"""jan(?:uary)?|feb(?:ruary)?|march|april|(?-i:May)|june|july|aug(?:ust)?
    |(?:sept|nov|dec)(?:ember)?|oct(?:ober)?"""

# These name a thing, a day or a place in a list, and so measure nothing.
_NAME = rf"""
      https?://[!-~]+
    | \b(?!x\d)(?=[a-z_]+-?\d|\d+[a-z]+\d)\w[\w-]*+(?:\.\d+)*              # SPF50, an id
    | \b\d+(?:\.\d+){{2,}} | (?<![\d.,])0\d+\b                             # 2.1.5, 007
    | (?:19|20)\d\d[-/.](?:1[0-2]|0?[1-9])(?!\d)(?:[-/.]\d\d?)?            # 2026-05-01
    | \b(?:{_MONTH})\ \d{{1,4}}\b(?![%,.]\d|%) | \b\d\d?\ (?:{_MONTH})\b   # May 2026
    | (?:\d{{4}}\ ?年\ ?)?(?:\d\d?|{_HAN}{{1,2}})\ ?月(?:\ ?\d\d?\ ?[日号])?
    | \d\d?:\d\d(?::\d\d)? | \b24/7\b | \d+(?:(?:st|nd|rd|th)\b|号) | \b\d[05]后
    | 双\ ?(?:1[12]|十[一二]) | \b618\b(?!\ ?[人位名条个次篇%a-z])         # Shopping festivals
    | (?:第|星期|礼拜|图片?|编号|\b(?:refs?|top|picture|no\.)|\#)\ ?(?:\d+|{_HAN}+)(?![\d%])
    | (?<![每一上本这])周[一二三四五六](?![次天个])
    | (?:\b(?:unit|page|step|version|question|stage|row|option|phase)\ |单元|版本|步骤)
      \d{{1,3}}(?![\w%,]|\.\d|\ ?[人位名条个篇])
    | ^\ *\d\d?(?:[)）、]|\.\ )                                            # A list's numbering
    | \[\d+(?:[-–,，、]\ ?\d+)*\] | 评论\d+(?=[说提称写、])                  # Refs
    | (?:\b(?:nps|rating|rated)(?:\ it|\ of)?|评分)[\ =为]?                # Steps of a scale
      \d\d?(?:\ ?(?:[-–~到至]|to|or)\ ?\d\d?)?(?![\d%]|\.\d)
    | (?:近|过去|\b(?:last|past)\ )(?:{_ANY}|{_HAN}+)\ ?                   # The latest period
      (?:个月|[年周天]|(?:day|week|month|year)s\b)
    | (?:(?<![周月年期])末尾?|最后|开头)[两三23](?=[条楼句])               # Places in a thread
    | \b(?:first|last)\ (?:two|three)(?=\ (?:comments|replies|refs)\b)
    | 前(?:\d\d?|{_HAN})[名位](?!{PEOPLE})                                 # The writer's own list
    | (?:\b(?:\d|two|three|four|five)\ (?:main|key|major|biggest)\b|[两三四五]个?主要)
    | \b(?:first|second|other|last|latter)\ (?:half|quarter)\b | 另一半
"""
_NUMERAL = re.compile(
    rf"""(?=[\d\#\[双第星礼周图编单版步另评前大半过近成数几翻末最开]|{_HAN}|\b[a-z_]|^\ )(?:
      (?P<name> {_NAME} )
    | (?P<whole>{_HAN}{{1,3}}|\d+)分之\ ?(?P<part>{_DIGITS}|{_HAN}{{1,4}}(?:点{_HAN}+)?)
    | (?!one\ of)(?P<some>{_ANY})
      (?: \ (?:out\ of|in|of)\ (?:every\ |the\ )? | \ ?/\ ? | \ to\ (?=one\b) )
      (?!(?:19|20)\d\d\b)(?P<all>{_ANY})(?![\d%/])
    | \b(?:(?P<times>an?|{_WORD})[ -]|(?=half))(?P<piece>{"|".join(_PARTS)})s?\b
    | (?P<half> 一大?半|半数|(?:大|近|(?<![不经难去用来])过)半(?![天年夜个小]) )
    | (?P<double> 翻了?一?[倍番] | \btwice(?=\ as\b|\ the\b) | \b(?:doubled|tripled)\b )
    | (?P<vague> \b(?:a\ few\ |several\ )(?:{_BIG})\b | \b(?:{_BIG})s\b
        | 成[百千]上[千万] | [数几][十百千万]{{1,2}} | {_HAN}?十几[万千]? )
    | (?<![\d.]){_DIGITS}(?:\ ?(?:[百千万亿]{{1,2}}(?![克卡米瓦])|(?:{_BIG})\b)|[kw]\b)?
    | {_HAN}{{1,14}}(?:点[{_CHINESE}]+[万亿]?)?
    | {_IN_ENGLISH}
    )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII | re.MULTILINE,
)
_TOKEN = re.compile(rf"{_DIGITS}|{_BIG}|[a-z]+|\S")


@dataclass(frozen=True)
class Numeral:
    start: int
    end: int
    value: float
    is_fraction: bool = False  # 四分之三, "two in five", "half".
    is_multiple: bool = False  # 翻番, "doubled".


def in_one_script(text: str) -> str:
    """Give a text narrow digits and simplified numerals, and keep every character's place."""
    return text.translate(_ONE_SCRIPT)


def numerals_in(text: str) -> Iterator[Numeral]:
    """Find the numerals of a text in one script. The 十 of 十分 is among them."""
    for match in _NUMERAL.finditer(text):
        start, end = match.span()
        if match["name"]:
            continue
        if match["double"]:
            yield Numeral(start, end, 2, is_multiple=True)
        elif match["whole"] or match["some"] or match["piece"] or match["half"]:
            yield Numeral(start, end, _fraction(match), is_fraction=True)
        else:
            yield Numeral(start, end, value_of(match[0]))


def spellings(value: float) -> list[str]:
    """List the usual ways to write a number, to search the material by."""
    if value != int(value):
        return [f"{value:g}"]
    ways = [f"{value:.0f}", f"{value:,.0f}"]
    ways += [word for word, each in _VALUES.items() if each == value]
    if 10 <= value < 100:
        tens, ones = divmod(int(value), 10)
        ways.append(f"{_CHINESE[tens]}十{_CHINESE[ones]}".removeprefix("一").removesuffix("零"))
    for scale in "百千万":
        times = value / _SCALES[scale]
        if 1 <= times < 10:
            ways += [f"{count}{scale}" for count in spellings(times)]
    return list(dict.fromkeys(ways))


def value_of(words: str) -> float:
    """Read a number. A vague one, such as 数百 or "hundreds", gives its least value."""
    whole, point, decimals = words.partition("点")
    if point:
        digits = "".join(str(_VALUES[each]) for each in decimals if each in _VALUES)
        return (value_of(whole) + float(f"0.{digits}0")) * _SCALES.get(decimals[-1], 1)
    terms: list[float] = []
    for token in _TOKEN.findall(words.lower()):
        if token in _SCALES:  # It multiplies the smaller terms before it, as 万 does in 二十三万.
            scaled = 0.0
            while terms and terms[-1] < _SCALES[token]:
                scaled += terms.pop()
            terms.append((scaled or 1) * _SCALES[token])
        elif token in _VALUES:
            terms.append(_VALUES[token])
        elif token[0].isdecimal():
            terms.append(float(token.replace(",", "")))
    if len(words) > 2 and words[-2] in "百千万" and words[-1] in _VALUES:  # 三百五 is 350.
        terms[-1] *= _SCALES[words[-2]] / 10
    return sum(terms)


def _fraction(match: re.Match[str]) -> float:
    """Give the value of 四分之三, "two in five", "two thirds" or 一半."""
    if match["whole"]:
        return value_of(match["part"]) / (value_of(match["whole"]) or 1)
    if match["some"]:
        return value_of(match["some"]) / (value_of(match["all"]) or 1)
    if match["piece"]:
        times = value_of(match["times"] or "") or 1
        return times / _PARTS[match["piece"].lower()]
    return 1 / 2
