"""Where a text gives a street address, down to a number, a building or a room.

Full-width forms are narrowed first.
"""

import re
from collections.abc import Iterator

Span = tuple[int, int]  # The start and the end of a stretch of text, as `re` gives them.

_COUNT = r"(?:\d{1,5}(?:-\d{1,3})?|[一二三四五六七八九十百零〇]{1,5})"
_BLOCK = rf"(?:{_COUNT}|[A-Za-z]\d{{0,2}})[ ]?(?:[号號][楼樓]|[栋棟幢座])"
_ROOM = r"\d{3,4}(?![\d.%元块人个米平年多分-])[室房户]?"
_INSIDE = (
    rf"(?:[ ]?(?:{_BLOCK}|{_COUNT}[ ]?(?:[单單]元|[楼樓层室]|[号號](?![线線口])))){{0,5}}"
    rf"(?:[ ]?-?{_ROOM})?"
)
_NOT_A_HOUSE = r"(?![线線口门門店色桌位机馆厅]|出口|出站|地铁|电池|窗口|[上下中]午|[早晚]上)"
_ESTATE = "小区|小區|花园|花園|家园|公寓|大厦|大廈|新村|社区|[苑府庭湾园城]"

# Chinese has no spaces, so an address is found by its end. Its names stand before that.
_CHINESE = re.compile(
    rf"""
      (?P<road> (?<![走跑迷套思线网电出一这那条上逛])[路街] | (?<=[^一这那条])(?:大道|巷|胡同)
        | 村(?=\ ?{_COUNT}[组号]) )
        (?:[东西南北中]?{_COUNT}?段)? (?:\ ?{_COUNT}[巷弄组]){{0,2}}
        \ ?[甲乙丙]?{_COUNT}\ ?(?:[号號][楼樓院]?{_NOT_A_HOUSE}|(?<=\d)弄)
        (?:[\u4e00-\u9fff]{{2,8}}?(?={_BLOCK}))? {_INSIDE}
    | (?P<estate> {_ESTATE} ) (?:(?:{_COUNT}|[东西南北A-Z])[期区])?\ ?
        (?: {_COUNT}\ ?(?:[号號][楼樓]|[栋棟幢]|[单單]元) | \d{{3,4}}室
          | \d\d?-\d\d?-\d{{3,4}}(?!\d) )
        {_INSIDE}
    | (?<![\dA-Za-z]) (?: {_BLOCK} | {_COUNT}[单單]元 )
        (?: \ ?{_COUNT}[单單]元{_INSIDE} | (?:\ ?{_COUNT}[楼樓层])?\ ?{_ROOM} )
    """,
    re.VERBOSE | re.ASCII,
)
_MAY_BE_CHINESE = re.compile("[号號弄栋棟幢座室单單-]")
_LETTER = (
    r"(?:(?![在住到是于於址至去往的从離离了我你他她们这那就寄送给家很吃个也还跟说买店线])"
    r"[\u4e00-\u9fff])"
)
_NAMES = re.compile(
    rf"(?:{_LETTER}{{1,4}}?(?:[省市区區县縣镇鎮乡]|街道) ?){{0,5}}"
    rf"(?:{_LETTER}|(?<=[\u4e00-\u9fff])家(?=.?$)){{1,4}}$"
)
_NAMES_LENGTH = 36

_STREET = "street|road|avenue|boulevard|lane|terrace|crescent|parkway|ave|blvd|rd|st"
_ALSO_A_WORD = "drive|way|place|court|close|square|circle|highway|gardens|dr|ln|ct|pl"
_FLAT = r"(?:(?i:apt|apartment|flat|suite|ste|unit|room)\.?\ ?\#?|\#)\d{1,5}[A-Za-z]?"
_ENGLISH = re.compile(
    rf"""
    (?<![\w$£€.,:/-]) (?:{_FLAT},?\ )? \d{{1,5}}[A-Za-z]?[ ]
    (?P<name>(?:(?:[A-Za-z][A-Za-z'.-]{{0,20}}|\d{{1,3}}(?:st|nd|rd|th))\ ){{1,3}}?)
    (?i:(?P<street>{_STREET})|{_ALSO_A_WORD})\b (?:\ [NS][EW]\b)? (?P<flat>\.?,?\ {_FLAT})?
    (?P<town> \.?,?(?:\ [A-Z][a-z]+,?){{1,3}}[ ]
        (?:[A-Z]{{2}}\ \d{{5}}(?:-\d{{4}})?|[A-Z]{{1,2}}\d[A-Z\d]?\ \d[A-Z]{{2}})\b )?
    """,
    re.VERBOSE | re.ASCII,
)
_MAY_BE_ENGLISH = re.compile(rf" (?:{_STREET}|{_ALSO_A_WORD})\b", re.IGNORECASE)
_NO_STREET = re.compile(
    r"\b(?:the|a|an|of|on|in|at|to|for|from|and|or|my|this|that|down|up|off|per"
    r"|[ap]m|[gt]b|stars?|way|hard|flash|test|wheel"
    r"|(?:min|minute|hour|day|week|month|year|mile|km|meter|metre|block|time|dollar)s?)\b",
    re.IGNORECASE,
)
_ANNOUNCED = re.compile(r"\b(?:at|to|address(?: is)?:?) $", re.IGNORECASE)


def addresses(text: str) -> Iterator[Span]:
    """The spans of the text's Chinese and English addresses."""
    if not text.isascii() and _MAY_BE_CHINESE.search(text):
        yield from _chinese_addresses(text)
    if _MAY_BE_ENGLISH.search(text):
        for found in _ENGLISH.finditer(text):
            if _is_address(found):
                yield found.span()


def _chinese_addresses(text: str) -> Iterator[Span]:
    for found in _CHINESE.finditer(text):
        if not found["road"] and not found["estate"]:  # A building and a room have no name.
            yield found.span()
            continue
        names = _NAMES.search(text, max(found.start() - _NAMES_LENGTH, 0), found.start())
        if names:
            yield names.start(), found.end()
        elif found["estate"]:
            yield found.end("estate"), found.end()


def with_whole_addresses(part: str, text: str) -> str:
    """Widen a part of the text so that it cuts no address, since half of one is not masked."""
    start = text.find(part)
    if start < 0:
        return part
    end = start + len(part)
    for first, last in addresses(text):
        if first < end and start < last:
            start = min(start, first)
            end = max(end, last)
    return text[start:end]


def _is_address(found: re.Match[str]) -> bool:
    """Whether a number and a street's name show at least two signs of being an address."""
    if _NO_STREET.search(found["name"]):
        return False
    is_capitalised = not any(word[0].islower() for word in found["name"].split())
    is_announced = _ANNOUNCED.search(found.string, max(found.start() - 14, 0), found.start())
    signs = [found["street"], is_capitalised, is_announced, found["flat"] or found["town"]]
    return sum(map(bool, signs)) >= 2
