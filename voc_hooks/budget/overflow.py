"""Tell an overflow from other API errors, and find the limit in its wording."""

import re

from voc_hooks.budget.limits import host_output

# Compiling is most of what a hook spends on an error, so a pattern is compiled only when needed.
_OVERFLOW = r"""(?xis)
    (prompt|input|context|conversation|messages?|request)\ (is\ |was\ )?too\ long
    | (context|input|prompt)[\ _-](length|window|size|limit|tokens?).{0,80}
      (exceed|too\ (long|large)|overflow|should\ be|must\ be)
    | (exceed|longer\ than|larger\ than|over\ the).{0,60}
      (context|tokens?\b|(input|prompt|model|message)[\ _](length|limit|len))
    | maximum\ (context|input|prompt)\ (length|size|tokens) | too\ many\ (input\ |total\ )?tokens
    | token\ limit\ exceeded | tokens?\b.{0,30}exceed | reached.{0,20}context
    | max(imum)?[\ _](seq_len|length\ exceed)
    | (输入|上下文|提示词|对话|消息|请求内容|prompt|tokens?|令牌|长度).{0,30}
      (超过|超出|超长|超限|过长|太长|过多|上限)
    | (超过|超出).{0,20}(上下文|tokens?|长度|输入)
    """
_SOMETHING_ELSE = r"""(?xia)
    (^|error:\ )429\b | rate.?limit | per[\ -](min|hour|day|month) | \b[tr]p[md]\b
    | quota | credit | balance | daily | monthly
    | deadline | timed?\ ?out | overloaded | \bbytes?\b | \d\ ?[mk]i?b\b
    | entity\ too\ large | payload | pixels?\b
    | throttl | please\ wait | \bimages?\b(?!\ and\ text) | \bpdf\b
    | 限流 | 频率 | 速率 | 并发 | 每分钟 | 每[日天] | 额度 | 配额 | 余额
    | 超时 | 过期 | 字节 | 请求体 | 图片 | 图像
    """
# An error about the answer's length speaks of nothing that was sent. With both, it is an overflow.
_ANSWER = r"(?i)max(imum)?[ _](completion_|output_)?tokens|output|completion|输出"
_SENT = r"(?i)input|prompt|context|messages|输入|上下文"
# This settles it even where images are named, as in "9000 tokens (8000 of image input)".
_CONTEXT_LENGTH = r"(?i)maximum context length is \d"
_NUMBER = r"(?<![\w.])(\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?)\ ?(k\b|m\b|万)?(?![\w-]|\ ?\+)"
_NOT_THE_REQUEST = r"(?:(?!request|result|\bhas\b|\bgot\b|you|当前|实际|请求|本次)\D)"
# Tried in this order, since an error often gives the request's size as well.
_LIMITS = (
    rf"context\ length\ is\ {_NUMBER}",
    rf"(?:>|<=|\[\d,|less\ than\ \w*\ ?\(?)\ ?{_NUMBER}",
    rf"(?:maximum|\bmax\b|最大|最多|最长){_NOT_THE_REQUEST}{{0,40}}?{_NUMBER}",
    rf"(?:limit|allowed|上限|限制){_NOT_THE_REQUEST}{{0,40}}?{_NUMBER}",
    rf"(?:exceed|longer\ than|超过|超出){_NOT_THE_REQUEST}{{0,50}}?{_NUMBER}",
)
_OUTPUT = (
    r"(?i)(\d+) (?:tokens? )?(?:in|for) the (?:completion|output)|\+ (\d+) >|(\d+) output tokens"
)
_HOLDS_OUTPUT = (
    r"(?i)context.(length|window|size|limit)|model (token limit|max length)|total|上下文|总"
)
_INPUT_ALONE = r"(?i)configured limit|max(imum)? (input|prompt)|最大输入|输入上限"
_SCALES = {"k": 1_000, "m": 1_000_000, "万": 10_000}
_PLAUSIBLE = range(4_000, 20_000_000)
# The host's advice speaks of images and tokens whatever the error was.
_ADVICE = r"(This is a server-side issue| · ).*"
_ESCAPE = r"\\+u([0-9a-fA-F]{4})"
_UNIT = r"(?i)(?<=\d)(?=tokens?)"  # The place for the missing space in "8000tokens".
_LONGEST_ERROR = 4_000


def is_overflow(error: str) -> bool:
    """Whether the error says that the request held too many tokens."""
    text = plain(error)
    if re.search(_CONTEXT_LENGTH, text):
        return True
    if not re.search(_OVERFLOW, text):
        return False
    return not re.search(_SOMETHING_ELSE, text) and not is_output_cap(error)


def is_output_cap(error: str) -> bool:
    """Whether the error is only about the length of the answer that was asked for."""
    text = plain(error)
    return bool(re.search(_ANSWER, text)) and not re.search(_SENT, text)


def stated_limit(error: str) -> int | None:
    """The most input that the error allows, where it gives a number."""
    text = plain(error)
    for pattern in _LIMITS:
        for number, scale in re.findall(pattern, text, re.VERBOSE | re.IGNORECASE | re.ASCII):
            limit = round(float(number.replace(",", "")) * _SCALES.get(scale.lower(), 1))
            if limit in _PLAUSIBLE:
                return limit - min(_output_in_window(text), limit // 2)
    return None


def _output_in_window(text: str) -> int:
    """How much of the stated limit is set aside for the answer."""
    if re.search(_INPUT_ALONE, text) or not re.search(_HOLDS_OUTPUT, text):
        return 0
    stated = re.search(_OUTPUT, text)
    if stated is None:
        return host_output()
    return int("".join(stated.groups("")))  # Only one of the groups has matched.


def plain(error: str) -> str:
    """The error without the escapes of a gateway's JSON, and without the host's advice."""
    text = error[:_LONGEST_ERROR]
    text = re.sub(_ESCAPE, lambda match: chr(int(match[1], 16)), text)
    text = re.sub(_ADVICE, "", text)
    return re.sub(_UNIT, " ", text).strip()
