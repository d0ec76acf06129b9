"""Tell what each number in a text measures, and whether it claims to count customers.

Nothing here knows a true figure. A count of customers is refused whatever its value is.
"""

import re
from dataclasses import dataclass

from voc_hooks.analysis.evidence.numerals import Numeral, in_one_script, numerals_in
from voc_hooks.analysis.evidence.speech import OPINES, PEOPLE, RECORDS, clause_around

SHARE = "share"
MULTIPLE = "multiple"
MONEY = "money"
COUNTED = ("people", "records", "units", "likes")
FEW = 10  # Up to here, a number that measures nothing known is the writer's: "two reasons".

_FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII
_TENTHS = "tenths"
_MEASURES = {
    SHARE: r"%|个?百分点|per\ ?cent(?:age\ points?)?\b|pct\b",
    _TENTHS: r"成(?![本品分为员功熟新饱都长绩交年人立])",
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
    "likes": r"[个次条]?点?赞|(?:like|upvote)s\b",
    "units": r"篇|[个条]?(?:单元|笔记|帖子)|(?:note|post|unit|thread|interview)s?\b",
    "people": rf"[位名]|个?{PEOPLE}",
    "records": rf"[条则](?!建议|路|线|原因|理由|结论)|[个份次]?{RECORDS}",
}
_LINKING_WORD = r"(?:an?|the|and|or|but|to|o[fn]|i[nsft]|at|by|for|from|with|as|are|was|were|who)\b"
_ANY_MEASURE = "|".join(f"(?P<{name}>{pattern})" for name, pattern in _MEASURES.items())
_NEXT_MEASURE = re.compile(rf"\ ?(?:{_ANY_MEASURE})", _FLAGS)
# An adjective may stand before an English measure: "24 angry buyers".
_MEASURE = re.compile(
    rf"\+?[多余来]?[ -]?(?:(?!{_LINKING_WORD})[a-z]+[ -])??(?:{_ANY_MEASURE})", _FLAGS
)
_RANGE = re.compile(r"\ ?(?:[-–~～到至]|to|or)\ ?[$£€¥]?")
_ONLY = re.compile(r"(?:只有|仅有?|\b(?:only|just))\ ?$", _FLAGS)

_OF_CUSTOMERS = re.compile(
    rf"""(?:以上|左右)?\ ?
      (?: 的?[^\0-~，。]{{0,2}}? | (?:of\ )?(?:(?:the|all|our)\ )?(?:\w+\ )? )
      (?: {PEOPLE}|{RECORDS} )
    | \ ?of\ (?:them|these|those|the\ sample)\b""",
    _FLAGS,
)
_SPEAKS = re.compile(
    rf"\ ?(?: [^\0-~]{{0,6}}? | (?:(?!who|that|to\b|and\b)\w+\ ){{0,2}} ){OPINES}", _FLAGS
)
_SIZE_BEFORE = re.compile(
    rf"""(?: [人条次总]数|数量|占比?|比例|样本|提及率?|提到了?|出现了?|{PEOPLE}|{RECORDS}
        | \b(?:n|count|total|number|share|rate|accounts?\ for|makes?\ up|mentioned|raised)\b )
      (?: [\ :：=（(] | 共?[为是有达] | [高多约]达? | 到了? | \b(?:is|was|of|at)\b ){{0,4}}$
    | [×♥]$""",
    _FLAGS,
)
_A_FRACTION_OF = re.compile(
    rf"\ (?:of|the|are|were|have|had|do|did|{OPINES})\b|\ ?(?:[.,;)]|$)", _FLAGS
)


@dataclass(frozen=True)
class Quantity:
    start: int
    end: int  # Of the number alone, or with its percent sign.
    words: str  # The number with its measure.
    value: float  # A share is a fraction of 1.
    measure: str  # One of `COUNTED`, `SHARE`, a unit such as "days", or "" where none is known.
    before: str  # The rest of its clause.
    after: str
    is_headcount: bool  # It says how many customers there are, or how many hold a view.

    @property
    def is_figure(self) -> bool:
        """Whether it is of a kind that code counts."""
        return self.is_headcount or self.measure in (*COUNTED, SHARE, MULTIPLE)


def quantities_in(text: str) -> list[Quantity]:
    """Find the numbers of a text that a reader would take for facts."""
    text = in_one_script(text)
    numerals = list(numerals_in(text))
    quantities = []
    for index, numeral in enumerate(numerals):
        last = numeral
        for following in numerals[index + 1 : index + 2]:
            if _RANGE.fullmatch(text, numeral.end, following.start):
                last = following  # In "3 to 5 days", the measure follows the 5.
        quantity = _measured(text, numeral, last)
        if _is_meant(text, numeral, quantity):
            quantities.append(quantity)
    return quantities


def measure_at(text: str, position: int) -> str:
    """Name the measure that stands right at this place of a text, or give ""."""
    match = _NEXT_MEASURE.match(in_one_script(text), position)
    if match is None:
        return ""
    return match.lastgroup or ""


def _measured(text: str, numeral: Numeral, last: Numeral) -> Quantity:
    """Make a numeral's quantity. `last` is the end of its range, or the numeral itself."""
    match = _MEASURE.match(text, last.end)
    measure = ""
    words_end = numeral.end
    if numeral.is_fraction:
        measure = SHARE
    elif numeral.is_multiple:
        measure = MULTIPLE
    elif text[: numeral.start].endswith(("$", "£", "€", "¥")):
        measure = MONEY
    elif match:
        measure = match.lastgroup or ""
        words_end = match.end()

    value = numeral.value
    end = numeral.end
    if measure in (SHARE, _TENTHS) and not numeral.is_fraction:
        value /= 100 if measure == SHARE else 10
        measure = SHARE
        if last is numeral:
            end = words_end

    before, after = clause_around(text, numeral.start, words_end)
    words = text[numeral.start : words_end]
    lead = text[max(0, numeral.start - 30) : numeral.start]
    is_headcount = _is_headcount(words, measure, lead, after)
    return Quantity(numeral.start, end, words, value, measure, before, after, is_headcount)


def _is_headcount(words: str, measure: str, lead: str, after: str) -> bool:
    """Whether the words around a number say that it counts customers or their records."""
    if measure not in (*COUNTED, SHARE, MULTIPLE, ""):
        return False
    is_one_character = len(words) == 1 and not words.isascii()
    if is_one_character and not after.startswith("个"):  # It is part of a word: 十分在意.
        return False
    if _SIZE_BEFORE.search(lead) or measure == "records":
        return True
    if measure == SHARE or after.startswith(" of "):
        return bool(_SPEAKS.match(after) or _OF_CUSTOMERS.match(after))
    if measure == MULTIPLE and words.lower().endswith("x"):  # "12 x" may be a product's name.
        return False
    lacks_measure_word = not measure and not after.lstrip().startswith("个")
    if lacks_measure_word and not after.isascii():
        return bool(re.match(OPINES, after.lstrip()))  # Not 三四线城市用户嫌贵.
    return bool(_SPEAKS.match(after))


def _is_meant(text: str, numeral: Numeral, quantity: Quantity) -> bool:
    """Whether a numeral is meant as a number. Many Chinese words hold one, and "one" is common."""
    written = text[numeral.start : numeral.end]
    rest = text[numeral.end : numeral.end + 20]
    if numeral.is_multiple:
        return True
    if numeral.is_fraction:
        is_a_word = re.search("half|third|quarter|fifth|tenth", written, re.IGNORECASE)
        return not is_a_word or bool(_A_FRACTION_OF.match(rest))  # Not "a third party".
    if written.lower() in ("one", "一") and quantity.measure not in (SHARE, MULTIPLE):
        return quantity.is_figure and bool(_ONLY.search(quantity.before))
    if written[0] in "百千万亿":  # Not 万一, 千万别 or 千篇一律, but 上千人 and 百余位.
        is_led = quantity.before.endswith(tuple("上近过逾约")) and bool(quantity.measure)
        return is_led or bool(re.match("[余位名]|多[人位名条]|用户", rest))
    if quantity.is_figure:
        return True
    is_small = numeral.value <= FEW and numeral.value == int(numeral.value)
    if is_small:
        return quantity.measure not in ("", "stars")
    is_an_idiom = len(written) == 2 and "十" not in written and not written.isascii()  # 三三两两
    return bool(quantity.measure) or not is_an_idiom
