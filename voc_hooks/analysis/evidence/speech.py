"""The words by which a sentence speaks of customers, reports their speech, or proposes a step."""

import re

PEOPLE = (
    r"(?:人(?![均民气工生])|用户|顾客|客户|客人|买家|消费者|网友|受访者|评论者|粉丝|会员|食客|玩家"
    r"|读者|\b(?:people|persons?|folks|individuals?|(?:wo)?m[ae]n|(?:user|customer|buyer|shopper"
    r"|consumer|client|respondent|commenter|reviewer|participant|interviewee|guest|diner|member"
    r"|subscriber|player|reader|visitor|voice)s?)\b)"
)
RECORDS = (
    r"(?:评论|评价|留言|反馈|记录|回复|差评|好评|投诉|工单|回答|问卷|吐槽|提及|声音"
    r"|\b(?:repl(?:y|ies)|quer(?:y|ies)|(?:comment|review|record|ticket|complaint|response|answer"
    r"|mention|message|request|report|case)s?)\b)"
)
OPINES = (
    r"(?:说|称|认为|觉得|感觉|表示|提到|提及|提出|谈到|反映|反馈|抱怨|吐槽|投诉|嫌|夸|喜欢|满意"
    r"|不满|担心|在意|关心|关注|希望|想要|要求|质疑|询问|问(?!题|卷)|写道|形容|评价|直呼|骂|遇到"
    r"|流失|放弃|差评|好评|负面|正面"
    r"|\b(?:sa(?:ys?|id)|call(?:s|ed)?|thinks?|thought|feels?|felt|finds?|found|wr[io]tes?|told"
    r"|puts?\ it|left|quit|(?:mention|complain|report|want|ask|prefer|mind|object|regret)"
    r"(?:s|ed|ing)?|(?:like|dislike|love|hate|praise|cite|raise|describe|agree|disagree|believe"
    r"|criticis?z?e)[sd]?|worr(?:y|ies|ied)|(?:un)?happy|(?:dis|un)?satisfied|angry|negative"
    r"|positive)\b)"
)

_FLAGS = re.IGNORECASE | re.VERBOSE | re.ASCII
_CLAUSE_END = re.compile(r"[，。；;：:！!？?\n（()）—]|[,.](?!\d)")
_SPEAKER = rf"""(?: {PEOPLE}|{RECORDS}|大家|不少|很多|多数
    | \b(?:they|one|some|many|most|others|several|who)\b )"""
_SPOKEN_BEFORE = re.compile(
    rf"""(?:{_SPEAKER}[^，。；,.;]{{0,16}}?|被[^，。]{{0,4}}){OPINES}[^。；.;，,]{{0,24}}[,，]?\ ?$
    | (?:原话|\b(?:their|own|['’]s?)\ words)[^。.]{{0,4}}$""",
    _FLAGS,
)
_SPOKEN_AFTER = re.compile(
    rf"""[\s,，]* {OPINES}\ (?:\w+\ ){{0,2}}{_SPEAKER}                       # “…”, said a buyer
    | [\s,，]* (?:(?:\w+\ ){{0,2}}|[^，。；\0-~]{{0,4}}){_SPEAKER}\ ?{OPINES}  # “…”, a buyer said
    | 的{PEOPLE} | \ ?的?(?:说法|评论|吐槽|抱怨|差评|声音|质疑)
    | \ (?:complaint|comment|review|remark)s?\b""",
    _FLAGS,
)
_PROPOSES = re.compile(
    rf"""(?<![户客家人友者条]) (?:建议|应当|应该|不妨|可以?(?:考虑|尝试)|如果|假如|要不要|能否)
    | \b(?:should|we\ (?:recommend|suggest|propose)|what\ if|would(?=[^.。]*\?))\b
    | (?:^|(?<=[.;:]\ ))
      (?:cut|lower|raise|offer|add|test|try|launch|aim|consider|set|give|run|reduce)\ (?!{PEOPLE})
    """,
    _FLAGS,
)
_REACH = 80


def is_attributed(text: str, start: int, end: int) -> bool:
    """Whether someone is said to have spoken the words from `start` to `end`."""
    if _SPOKEN_BEFORE.search(text, max(0, start - _REACH), start):
        return True
    return bool(_SPOKEN_AFTER.match(text, end))


def is_proposed(text: str, position: int) -> bool:
    """Whether a word such as "should" or 建议 comes before this place, in the same clause."""
    for cue in _PROPOSES.finditer(text):
        if cue.end() <= position and not _CLAUSE_END.search(text, cue.end(), position):
            return True
    return False


def clause_around(text: str, start: int, end: int) -> tuple[str, str]:
    """Give the rest of a passage's clause: what stands before it, and what stands after."""
    before = _CLAUSE_END.split(text[max(0, start - _REACH) : start])[-1]
    after = _CLAUSE_END.split(text[end : end + _REACH], maxsplit=1)[0]
    return before, after
