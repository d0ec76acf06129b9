"""Which lines of a message are its sender's new words. Mail marks this only by convention."""

import re

_ADDRESS = re.compile(
    r"(?:mailto:)?(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}", re.ASCII | re.IGNORECASE
)
_COLON = r"\s*[:：]"
_FROM = re.compile(r"\*?(?:from|von|de|发件人|寄件[者人]|差出人)" + _COLON, re.IGNORECASE)
_SENT = re.compile(
    r"\*?(?:sent|date|gesendet|envoyé|enviado|(?:发送|寄件|傳送)?(?:时间|時間|日期)|送信日時)"
    + _COLON,
    re.I,
)
_OTHER_HEADER = re.compile(
    r"\*?(?:to|b?cc|reply-to|subject|收件[人者]|抄\s*送|副本|主\s*[题旨]|宛先|件名)" + _COLON, re.I
)
_BANNER = re.compile(
    r"[-_—]{2,} ?"
    r"(?:(?:original|forwarded) message|(?:原始|回复的原|转发的?)邮件(?:信息)?|原始郵件)"
    r" ?[-_—]{2,}|begin forwarded message:",
    re.I,
)
_RULE = re.compile(r"[-_=—]{3,}")
_DATED = re.compile(r"\d:\d\d|\b\d{4}(?!\d)", re.ASCII)
_WROTE = re.compile(r"(?:wrote|写道|寫道)" + _COLON)
_SIGN_OFF = re.compile(
    r"--|(?:\w+ )?regards[,.!]?|(?:yours )?sincerely,?|此致"
    r"|(?:sent from my|get outlook for) \w+(?: \w+)?|(?:发自|發自|从)我的 ?\w{2,12}",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"[。！？!?]$|\w+ \w+ [a-z]+\.$|[\u4e00-\u9fff]，|(?:[a-z]+ ){6}")
_SIGNATURE_LINES = 12
_HEADER_LINES = 4


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("[email]", text) if "@" in text else text


def split_body(body: str, sender_name: str) -> tuple[list[str], list[str]]:
    """Split a body into the sender's new words and what else is worth showing.

    That is the earlier messages, and any sentence below the signature.
    """
    marked = [line.strip() for line in body.replace("\ufeff", "").splitlines()]
    marked = [line for line in marked if line.strip("> ")]
    lines = [line.lstrip("> ") for line in marked]
    quoted = {index for index, line in enumerate(marked) if _is_quoted(line)}
    words: list[str] = []
    history: list[str] = []
    is_history = False
    for index, line in enumerate(lines):
        is_before_quote = index + 1 in quoted
        if _introduces(lines, index, is_before_quote):
            # Where the earlier message is marked with ">", new words may follow it.
            is_marked = index in quoted or is_before_quote
            if not is_marked and not _is_wrapped_introduction(lines, index):
                is_history = True
        elif _RULE.fullmatch(line):
            continue
        elif not is_history and index not in quoted:
            words.append(without_addresses(marked[index]))
        elif not _is_header(line):
            history.append(without_addresses(line))
    end = _signature_start(words, sender_name)
    postscript = [line for line in words[end:] if _SENTENCE.search(line)]
    return words[:end], postscript + history


def _is_quoted(line: str) -> bool:
    is_emoticon = line.startswith((">_<", "><"))
    return line.startswith(">") and not is_emoticon


def _is_header(line: str) -> bool:
    return bool(_FROM.match(line) or _SENT.match(line) or _OTHER_HEADER.match(line))


def _introduces(lines: list[str], index: int, is_before_quote: bool) -> bool:
    """Whether a mail program wrote this line to say that an earlier message follows."""
    line = lines[index]
    if _BANNER.fullmatch(line) or _is_wrapped_introduction(lines, index):
        return True
    if _FROM.match(line):  # A contact form has a sender too, but no time of sending.
        return any(map(_SENT.match, lines[index + 1 : index + 1 + _HEADER_LINES]))
    if not line.endswith((":", "：")):
        return False
    if index and _is_wrapped_introduction(lines, index - 1):
        return True
    if not _DATED.search(line):
        return False
    if _WROTE.search(line):
        return True
    return is_before_quote and _ADDRESS.search(line) is not None


def _is_wrapped_introduction(lines: list[str], index: int) -> bool:
    """Whether "On … wrote:" starts on this line and ends on the next."""
    if index + 1 == len(lines):
        return False
    line = lines[index]
    following = lines[index + 1]
    if not line.startswith("On ") or line.endswith((":", ".")) or not _DATED.search(line):
        return False
    return following.endswith("wrote:") and not _DATED.search(following)


def _signature_start(words: list[str], sender_name: str) -> int:
    """The index of the signature's first line, or the number of lines if there is none."""
    name = sender_name.casefold()
    names = {name, *name.replace(",", " ").split()}
    for index, line in enumerate(words):
        is_near_end = index >= len(words) - _SIGNATURE_LINES
        if line == "--" or (is_near_end and _SIGN_OFF.fullmatch(line)):
            return index
        if index and is_near_end and line.casefold() in names:
            if index > 1 and _is_closing(words[index - 1]):
                return index - 1
            return index
    return len(words)


def _is_closing(line: str) -> bool:
    """Whether the line is such as "Thanks,"."""
    return line.endswith(",") and len(line.split()) <= 3
