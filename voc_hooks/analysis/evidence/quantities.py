"""What each number in a text measures, and whether it claims to count customers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from voc_hooks.analysis.evidence.numerals import Numeral, in_one_script, numerals_in
from voc_hooks.analysis.evidence.speech import OPINES, PEOPLE, RECORDS, around

SHARE, YEAR, MULTIPLE, MONEY = "share", "year", "multiple", "money"
COUNT = "count"  # Of customers or their words, with no telling which.
TALLIES = (
    "people",
    "records",
    "units",
    "likes",
    COUNT,
    SHARE,
    MULTIPLE,
)  # Only code can know these of a sample.

_FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII
_POINTS = (  # "Two reasons" counts the writer's own points.
    r"""(?:[个条]?(?:主要|核心|关键|突出|常见|明显|不同|最?大)?的?
        (?:原因|理由|问题|方面|方向|因素|主题|话题|建议|结论|发现|痛点|卖点|顾虑|诉求
          |群体|阵营|维度|阶段|步骤|层面|场景|信号|要点)
      | 件事|[大种类点项步派](?!钟)
      | (?:reason|thing|point|theme|topic|issue|problem|concern|way|kind|type|group|camp|factor
        |area|step|finding|side|driver|barrier|signal|pattern|question|worrie|prioritie|option|front|cause|segment)s?\b)"""
)
MEASURES = {
    name: re.compile(pattern, _FLAGS)
    for name, pattern in {
        SHARE: r"%|个?百分点|per\ ?cent(?:age\ points?)?\b|pct\b",
        "tenths": r"成(?![本品分为员功熟新饱都长绩交年人立])",
        MULTIPLE: r"倍|x\b|fold\b|times\ (?:as|more|higher|the)\b",
        MONEY: r"块钱|[元块¥$£€]|美[元金]|(?:yuan|rmb|cny|usd|dollars?|bucks?|pounds?|euros?)\b",
        "seconds": r"秒|sec(?:ond)?s?\b",
        "minutes": r"分钟|min(?:ute)?s?\b",
        "hours": r"个?半?多?(?:小时|钟头)|h(?:(?:ou)?rs?)?\b",
        "days": r"[天日]|个工作日|days?\b",
        "weeks": r"周|个?多?(?:星期|礼拜)|weeks?\b",
        "months": r"个半?多?月|months?\b",
        "years": r"[年岁]|years?\b",
        "stars": r"颗?星|stars?\b",
        "points": _POINTS,
        "likes": r"[个次条]?点?赞|(?:like|upvote)s\b",
        "units": r"篇|[个条]?(?:单元|笔记|帖子)|(?:note|post|unit|thread|interview)s?\b",
        "people": rf"[位名]|个?{PEOPLE}",
        "records": rf"[条则]|[个份次]?{RECORDS}",
        "times": r"[次遍回]|times\b",
    }.items()
}
_CLASSIFIER = re.compile(
    r"个.?|[家款份件张瓶支盒包袋杯碗盘道只台套双片斤克米度折档站桌楼层]|公[里斤]|毫升"
)
_FUNCTION_WORD = re.compile(
    r"(?:a|an|the|and|or|but|to|of|in|on|at|by|for|from|with|as|is|are|was|were|has|have|had|who|that|which|it|per|if"
    r"|when|than|so|they|i|we|do|did|will|would)$"
)
_NEXT_WORDS = re.compile(r"[a-z]+(?:[ -][a-z]+){0,2}", _FLAGS)
_MORE = re.compile(r"\+?[多余来]?[ -]?")
_TO = re.compile(r"\ ?(?:[-–~～到至]|to|or)\ ?[$£€¥￥]?")
_DOUBLED = re.compile(
    r"翻了?一?[倍番]|\btwice\ (?:as|the)\b|\b(?:doubled|(?P<three>tripled))\b", _FLAGS
)

_OVER = re.compile(
    r"(?:[超逾过上>≥]|至少|[多高大]于|\b(?:over|above|(?:more|longer)\ than|at\ least))\ ?[$£€¥]?$",
    _FLAGS,
)
_UNDER = re.compile(
    r"(?:不[到足满]|[少低小]于|[<≤]|\b(?:under|below|within|(?:less|fewer)\ than|up\ to))\ ?[$£€¥]?$",
    _FLAGS,
)
_ABOUT = re.compile(
    r"(?:[约近~≈]|大概|\b(?:about|around|roughly|nearly|almost|some|approximately))\ ?$", _FLAGS
)
_OR_MORE = re.compile(r"[+多余]|[^，。]{0,3}以上|\ (?:\w+\ )?or\ (?:more|longer|above)", _FLAGS)
_OR_LESS = re.compile(r"[^，。]{0,3}以[下内]|\ (?:\w+\ )?or\ (?:less|fewer|below)", _FLAGS)
_ONLY = re.compile(r"(?:只有|仅有?|\b(?:only|just))\ ?$", _FLAGS)
_POINTED_AT = re.compile(r"(?:[这那该前]|\b(?:the|these|those|all|both))\ ?$", _FLAGS)

_OF_CUSTOMERS = re.compile(
    rf"(?:以上|左右)?\ ?(?:的?[^\0-~，。]{{0,2}}?|(?:of\ )?(?:(?:the|all|our)\ )?(?:\w+\ )?)(?:{PEOPLE}|{RECORDS})"
    r"|\ ?of\ (?:them|these|those|the\ sample)\b",
    _FLAGS,
)
_SPEAKS = re.compile(
    rf"\ ?(?:[^\0-~]{{0,6}}?|(?:(?!who|that|to\b|and\b|is\b)\w+\ ){{0,2}}){OPINES}", _FLAGS
)
_IS_MENTIONED = re.compile(
    r"提及|提到|出现|说了|\b(?:mention|appear|raised|c[ao]mes?\ up|cited|recur)", _FLAGS
)
_IS_A_SIZE = re.compile(
    rf"(?:[人条次总]数|数量|占比?|比例|样本|\b(?:n|count|total|number|share|rate|accounts?\ for|makes?\ up)\b"
    rf"|{PEOPLE}|{RECORDS})"
    r"(?:[\ :：=（(]|共?[为是有达]|[高多约]达?|到了?|\b(?:is|was|of|at)\b){0,4}$|[×x]$",
    _FLAGS,
)
_FEW = 10


@dataclass(frozen=True)
class Quantity:
    start: int  # Of the number, with its percent sign.
    end: int
    words: str  # With its measure.
    value: float
    low: float  # Any true figure from `low` to `high` may fairly be put this way.
    high: float
    measure: str  # One of `TALLIES`, a unit such as "days", a noun, or "".
    before: str  # The rest of its clause.
    after: str
    is_rough: bool = False
    is_bound: bool = False  # Over or under.
    is_headcount: bool = False  # It says how many customers hold a view.
    pair: tuple[float, float] | None = None


def quantities_in(text: str) -> list[Quantity]:
    text = in_one_script(text)
    numerals = list(numerals_in(text))
    found = list(_doublings(text))
    for numeral, following in zip(numerals, [*numerals[1:], None], strict=False):
        is_range = following and _TO.fullmatch(text, numeral.end, following.start)
        if quantity := _quantity(
            text, numeral, following.end if following and is_range else numeral.end
        ):
            found.append(quantity)
    return sorted(found, key=lambda quantity: quantity.start)


def _doublings(text: str) -> Iterator[Quantity]:
    for match in _DOUBLED.finditer(text):
        value = 3 if match["three"] else 2
        yield Quantity(
            *match.span(), match[0], value, value, value, MULTIPLE, *around(text, *match.span())
        )


def _quantity(text: str, numeral: Numeral, last: int) -> Quantity | None:
    """`last` is where the measure is looked for: in "3 to 5 days", after the 5."""
    start, end, value, most = numeral.start, numeral.end, numeral.value, numeral.most
    measure, measure_end = (YEAR, end) if numeral.is_year else _measure(text, start, last)
    before, after = around(text, start, measure_end)
    written, step = text[start:end], 0.0
    if numeral.is_fraction:
        if not _is_a_share(numeral, written, measure, text[end:]):
            return None
        measure, measure_end, step = SHARE, end, 0.01 if "百分之" in written else 0.06
        after = around(text, start, end)[1]
    elif measure in (SHARE, "tenths"):
        scale = 100 if measure == SHARE else 10
        step = 0.1 ** len(written.partition(".")[2]) / scale
        measure, value, most, end = (
            SHARE,
            value / scale,
            most / scale,
            measure_end if last == end else end,
        )
    elif not _is_meant(written, numeral, measure, before, text[end : end + 2]):
        return None
    elif written[-1] in "kKwW万":
        step = value / 10
    quantity = Quantity(
        start,
        end,
        text[start:measure_end].strip(" -"),
        value,
        value - step / 2,
        most + step / 2,
        measure,
        before,
        after,
    )
    quantity = replace(quantity, is_rough=step > 0.011 or most > value, pair=numeral.pair)
    quantity = _with_its_claim(
        _with_its_bounds(quantity, text[end : end + 20]), text[max(0, start - 30) : start]
    )
    is_a_pair = written.lower() in ("two", "两") and quantity.measure not in (
        *MEASURES,
        COUNT,
    )  # Two rival brands.
    return None if is_a_pair else quantity


def _measure(text: str, start: int, end: int) -> tuple[str, int]:
    sign = text[max(0, start - 1) : start]
    if sign and sign in "$£€¥￥♥":
        return "likes" if sign == "♥" else MONEY, end
    position = more.end() if (more := _MORE.match(text, end)) else end
    places, noun = [position], None
    if run := _NEXT_WORDS.match(text, position):  # Adjectives may come first.
        places = []
        for word in re.finditer("[a-z]+", run[0].lower()):
            if _FUNCTION_WORD.match(word[0]):
                break
            places.append(position + word.start())
            noun = noun or (word[0].removesuffix("s"), position + word.end())
    elif classifier := _CLASSIFIER.match(text, position):
        noun = (
            (classifier[0], classifier.end())
            if classifier[0][-1].isalpha()
            else ("个", position + 1)
        )
    for place in places:
        for name, pattern in MEASURES.items():
            if match := pattern.match(text, place):
                return name, match.end()
    return noun or ("", end)


def _is_a_share(numeral: Numeral, written: str, measure: str, rest: str) -> bool:
    """Not half an hour, a third party or a half-empty tube."""
    if numeral.pair or not written.isascii():
        return True
    is_followed = re.match(r" (?:of|the|are|were|have|had|do|did)\b| ?(?:[.,;)]|$)", rest)
    return bool(is_followed or (rest[:1] == " " and re.match(OPINES, rest[1:], _FLAGS)))


def _is_meant(written: str, numeral: Numeral, measure: str, before: str, following: str) -> bool:
    """Many words hold a numeral, and "one" is mostly an article or a pronoun."""
    value = numeral.value
    if measure == "stars" and value in range(6):  # A step of the scale.
        return False
    if (
        value <= _FEW
        and measure not in TALLIES
        and (measure == "points" or _POINTED_AT.search(before))
    ):
        return False
    if written[0].isdecimal():
        return True
    if value == 1:
        return measure == MULTIPLE or (measure in TALLIES and bool(_ONLY.search(before)))
    if written.isascii():
        return True
    if written[0] in "百千万亿":  # 万一, 千万别 and 千篇一律, but 上千人 and 百余位.
        is_led = re.search("[上近过逾约]$", before) and measure
        return bool(
            is_led
            or following[:1] in ("余", "位", "名")
            or re.match("多[人位名条]|用户", following)
        )
    if written in ("二", "零"):  # 二次元 and 零件.
        return measure in TALLIES
    return (
        bool(measure)
        or (value >= 2 * _FEW and len(written) > 1)
        or bool(re.search("[有共]$", before) and _SPEAKS.match(following))
    )


def _with_its_bounds(quantity: Quantity, rest: str) -> Quantity:
    value, before = quantity.value, quantity.before
    if (
        _OVER.search(before)
        or _OR_MORE.match(rest)
        or quantity.words.startswith(("过半", "大半", "一大半"))
    ):
        return replace(
            quantity, low=value, high=max(1.5 * value, quantity.high), is_rough=True, is_bound=True
        )
    if _UNDER.search(before) or _OR_LESS.match(rest):
        return replace(quantity, low=value / 1.5, high=value, is_rough=True, is_bound=True)
    if _ABOUT.search(before) or "左右" in rest[:4] or quantity.words == "近半":
        return replace(
            quantity,
            low=min(0.9 * value, quantity.low),
            high=max(1.1 * value, quantity.high),
            is_rough=True,
        )
    return quantity


def _with_its_claim(quantity: Quantity, lead: str) -> Quantity:
    measure, after = quantity.measure, quantity.after
    is_a_size, speaks = bool(_IS_A_SIZE.search(lead)), bool(_SPEAKS.match(after))
    if measure in (SHARE, MULTIPLE):
        return replace(
            quantity, is_headcount=is_a_size or speaks or bool(_OF_CUSTOMERS.match(after))
        )
    if measure in TALLIES:
        return replace(
            quantity,
            is_headcount=speaks or is_a_size or bool(re.search(RECORDS, quantity.words, _FLAGS)),
        )
    if measure == "times":
        is_counted = bool(_IS_MENTIONED.search(f"{quantity.before[-16:]} {after[:4]}"))
    elif measure in MEASURES or measure == YEAR:
        is_counted = False
    else:
        is_of_them = after.startswith(" of ") and _OF_CUSTOMERS.match(after)
        is_counted = bool(
            (is_a_size and not measure)
            or speaks
            or is_of_them
            or re.search(OPINES, quantity.words, _FLAGS)
        )
    return replace(quantity, measure=COUNT, is_headcount=True) if is_counted else quantity
