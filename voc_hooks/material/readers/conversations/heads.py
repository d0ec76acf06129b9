"""The head of a turn: a name, and maybe a time.

A document's heads have one shape, which is the one whose names recur most.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from voc_hooks.material.readers.conversations import labels
from voc_hooks.material.readers.conversations.lines import TextLine

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_DATE = (
    r"(?:\d{1,4}[-/.年] ?\d{1,2}[-/.月] ?\d{1,4}[日.]?|\d{1,2}月\d{1,2}日|\d\d[-/]\d\d(?= )"
    rf"|(?:{_MONTH} \d\d?,|\d\d? {_MONTH}) \d{{4}})"
)
_CLOCK = r"\d{1,3}:\d\d(?::\d\d)?+"
_TIME = rf"(?:(?:[上下中]午|[早晚]上|凌晨|清晨|傍晚|午[前後]|오[전후]) ?)?{_CLOCK}"
_STAMP = (
    rf"[\[(（【]?(?:(?P<date>{_DATE})(?:,? (?:(?:at|星期.|周.) )?)?)?"
    rf"(?P<time>{_TIME}(?: ?(?i:[ap]\.? ?m\b\.?))?)(?:[.,]\d{{1,6}})?(?!\d)"
    rf"(?: ?[-–~] ?{_CLOCK}(?:[.,]\d{{1,3}})?)?(?P<close>[\])）】])?"
)
_NAME = r"[\[【]?(?P<name>[^\n:：]{1,60}?)[\]】]?"
_ANY_NAME = r"[\[【]?(?P<name>[^\n]{1,60}?)[\]】]?"  # 旺旺 has `shop:clerk`.
_AFTER_NAME = (
    r"(?:[:：,]? (?:[-–|·] )?|[:：]?(?=[\[(（【])|(?<=[\]】\u4e00-\u9fff])(?<![年月日午]))"
)
_WORDS = r" ?(?P<words>.*)"
_TIMED = (
    # [0:05] Ada: words. A notice has the stamp and no name.
    rf"{_STAMP}(?P<dash> [-–])? ?"
    rf"(?:{_NAME} ?(?:：|:(?!\d\d|//))|(?(dash)|(?(close)|(?!)))){_WORDS}",
    # 0:05 Ada, with the words below.
    rf"{_STAMP}(?: [-–|])? ?(?P<name>[^\n]{{1,60}}?)[:：]?(?P<words>)$",
    # 0:05 [Ada] words
    rf"{_STAMP} ?[\[【<](?P<name>[^\n\]】>]{{1,40}})[\]】>]{_WORDS}",
    # Ada (0:05): words
    rf"(?=.{{1,90}}?\d:\d\d){_ANY_NAME}{_AFTER_NAME}{_STAMP} ?[:：]?{_WORDS}",
    # The name and the stamp have a line each, in either order.
    rf"(?=.{{1,60}}\n.{{0,30}}\d:\d\d){_NAME}[:：]?\n{_STAMP}(?P<words>)$",
    rf"{_STAMP}\n{_NAME}(?P<words>)$",
)
_UNTIMED = (
    # Ada: words
    rf"(?:[-*>] |\d{{1,3}}[.、] ?)?(?P<name>[^\n:：，。！？!?；;]{{1,40}}+)"
    rf"(?:：|(?<!\d):(?!//|:)|(?<=\d):(?![\d:])){_WORDS}",
    # [Ada] words
    rf"[\[【](?P<name>[^\n\]】:：]{{1,20}})[\]】](?![:：(]){_WORDS}",
)
_HAS_TIME = re.compile(r"\d:\d\d")
# The name in Zoom's `From Ada to Everyone`, after a title in QQ, after a sign, or in brackets.
_AROUND_NAME = re.compile(
    r"^From (.+?) [Tt]o .+|^(?:【[^】]*】|[^【]*】)(.+[)>])$|^[~@] ?(.+)|^[\[【](.+)[\]】]$"
)
_NICKNAME = re.compile(
    r"(?!.*[我你在是到了从约点，。,.]|(?:at|by|around|about|from|until)$)(?:\S{1,8}|[!-~]{1,20})"
)
_NUMBERED = re.compile(r"(Q|A|[问問答]|问题|回答|Question|Answer) ?(\d{0,3})")


class Head(NamedTuple):
    start: int  # Its first line, and the one after its last.
    end: int
    speaker: str  # None is named in a chat's notice.
    words: str
    time: str = ""
    date: str = ""


def heads_of(lines: list[TextLine]) -> list[Head]:
    text = "\n".join([line.text for line in lines])
    shapes = _TIMED + _UNTIMED if _HAS_TIME.search(text) else _UNTIMED
    heads = max((_believed(list(_matches(shape, text))) for shape in shapes), key=_weight)
    return heads if len(heads) > 1 else []


def bare_stamp(text: str) -> tuple[str, str] | None:
    """The time and the date, if the line holds nothing else."""
    found = _compiled(_STAMP).fullmatch(text)
    return (found["time"], found["date"] or "") if found else None


@cache
def _compiled(shape: str) -> re.Pattern[str]:
    return re.compile("^" + shape, re.MULTILINE)


def _matches(shape: str, text: str) -> Iterator[Head]:
    line = position = 0
    for found in _compiled(shape).finditer(text):
        line += text.count("\n", position, found.start())
        position = found.start()
        parts = found.groupdict("")
        date = parts.get("date", "")
        name = parts["name"].strip(" *")
        if around := _AROUND_NAME.match(name):
            name = around[around.lastindex or 0]
        if name or date:
            yield Head(
                line,
                line + 1 + found[0].count("\n"),
                name,
                parts["words"],
                parts.get("time", ""),
                date,
            )


def _believed(heads: list[Head]) -> list[Head]:
    """The heads, without the lines of speech that only look like one."""
    if len(heads) < 2:
        return []
    is_dated = sum(bool(head.date) for head in heads) * 2 > len(heads)
    heads = [
        head
        for head in _unnumbered(heads)
        if bool(head.date) == is_dated and not labels.is_field(head.speaker)
    ]
    counts = Counter(head.speaker for head in heads)
    believed = [
        head for head in heads if is_dated or counts[head.speaker] > 1 or _is_somebody(head)
    ]
    if all(labels.is_role(head.speaker) for head in believed):
        return believed
    strays = sum(head.start >= believed[0].start for head in heads) - len(believed)
    if strays * 3 > len(believed):  # So many are the nicknames in a list of comments.
        return []
    return believed


def _is_somebody(head: Head) -> bool:
    return labels.is_speaker(head.speaker) or bool(head.time and _NICKNAME.fullmatch(head.speaker))


def _unnumbered(heads: list[Head]) -> Iterator[Head]:
    """Make Q1 and Q2 one speaker, and A1 and A2 too where the number is the question's."""
    asked = None
    for head in heads:
        if (found := _NUMBERED.fullmatch(head.speaker)) and found[2]:
            asked = found[2] if found[1][0] in "Q问問" else asked
            yield head._replace(speaker=found[1]) if found[2] == asked else head
        else:
            yield head


def _weight(heads: list[Head]) -> int:
    counts = Counter(head.speaker for head in heads if head.speaker)
    return sum(
        count * 2 if count > 1 or labels.is_speaker(name) else 1 for name, count in counts.items()
    )
