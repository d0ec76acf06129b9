"""WhatsApp's exported or copied chats. A message's first line starts with its date and time.

The app writes its notices in the phone's language, so they are known by their form.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from voc_hooks.material.readers.conversations import labels, notices
from voc_hooks.material.readers.conversations.lines import Draft, TextLine, plain
from voc_hooks.material.readers.parts import Conversation

_DATE = r"(?P<date>\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}\.?)"
# A word for the part of the day may stand before or after the clock: 下午9:02, 9:02 p. m.
_TIME = (
    r"(?P<time>(?:[^\W\d]{1,8} ?)?\d\d?(?:[:.]| h )\d\d(?:[:.]\d\d)?"
    r"(?: ?(?:[ap]\. m\.|[^\s\d\]:,–-]{1,8}(?: [^\W\d]{1,8})?))?)"
)
_STAMP = rf"{_DATE}[,،]? (?:(?:à|às|um|klo|kl\.) )?{_TIME}"
_IOS = re.compile(rf"\[{_STAMP}\] (?P<rest>.+)")
_ANDROID = re.compile(rf"{_STAMP} [-–] (?P<rest>.+)")
_TIME_FIRST = re.compile(rf"\[?{_TIME},? {_DATE}(?:\]| -) (?P<rest>.+)")  # As when copied.
# A notice may quote a group's name that has a colon, but no sender's name has half a quotation.
_SENDER = re.compile(
    r"(?:~ ?)?(?P<name>(?:[^:：\"“”„«»「」]|[\"“„«「][^:：]{1,30}?[\"”“»」]){1,60}?)"
    r" ?(?::(?: |$)|：)"
)
_LOG_STAMP = re.compile(r"\[?\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")
_MOST_LINES_ABOVE = 5

_MARK = "\u200e"  # iOS puts this left-to-right mark before all words of its own.
_MARKED_START = re.compile("\u200e(?![\u200e\u202a\u2068]*@)")
_COLON = re.compile(r":\s|：")
_MENTION = re.compile("@\u2068[^\u2069]{1,60}\u2069")
_FILE = r"[^<>]{1,120}\.[a-z][a-z\d]{1,4}"
_ATTACHMENT = re.compile(
    rf"<[^<>:：]{{1,30}}[:：] ?{_FILE}>"
    rf"|(?:[A-Z]{{3}}-\d{{8}}-WA\S+|{_FILE}(?<=jpg|png|mp4|pdf|vcf|ocx|lsx)) \([^\d()]{{2,30}}\)"
    r"|\w+ ?: https://maps\.google\.com/\?q=\S+|null"
)
# Android puts its own words in angle brackets: <Media omitted>, <This message was edited>.
_BRACKETED = re.compile(r"(?:^| )(<[^\W\d][^<>\d]{1,50}>)$")
# These have no form of their own on Android, or in a text that has lost its marks.
_WORDED = re.compile(
    r"(?:this message was deleted|you deleted this message|missed (?:voice|video) call"
    r"|(?:image|video|audio|sticker|gif|document|contact card) omitted"
    r"|(?:这条|此)?(?:消息|信息|訊息)已被?[删刪]除|diese nachricht wurde gelöscht"
    r"|se eliminó este mensaje|mensagem apagada|ce message a été supprimé)[.。]?"
    r"|messages and calls are end-to-end encrypted.*"
    r"|<.*(?:[省忽]略|略去|[编編][辑輯集]|メディア).*>",
    re.IGNORECASE,
)


@dataclass
class _Message:
    start: re.Match[str]
    sender: str  # A notice on Android has none.
    words: str
    lines: list[TextLine] = field(default_factory=list)


def is_chat(lines: list[TextLine]) -> bool:
    """Whether the text opens with a message. Logs and diaries have stamps too, and no senders."""
    messages = _messages(lines)
    if not messages or lines.index(messages[0].lines[0]) > _MOST_LINES_ABOVE:
        return False
    if any(_MARK in message.lines[0].raw for message in messages):
        return True
    senders = [message.sender for message in messages if message.sender]
    sources = [name for name in senders if labels.is_log_source(name) or labels.is_field(name)]
    if _LOG_STAMP.match(messages[0].start[0]) or len(sources) * 2 > len(senders):
        return False
    # One stamped line does not make a chat of the text below it.
    if len(messages) < 2 and len(lines) > _MOST_LINES_ABOVE:
        return False
    return len(senders) * 4 >= len(messages) or len(senders) >= 10


def opens_with_message(lines: list[TextLine]) -> bool:
    """Whether the text is a chat with nothing above it, as a table's header would be."""
    return bool(_messages(lines[:1])) and is_chat(lines)


def is_placeholder(text: str) -> bool:
    """Whether a whole message only stands for a picture, a call or one that was deleted."""
    words = plain(text)
    if words.startswith("<") and words.endswith(">"):
        return not _without_placeholder(words, Counter())
    return _WORDED.fullmatch(words) is not None


def read_chat(lines: list[TextLine]) -> Conversation:
    messages = _messages(lines)
    conversation = Conversation([])
    above = lines[: lines.index(messages[0].lines[0])]
    conversation.context = [line.as_paragraph() for line in above]
    # Wherever a date is written with dots, its day comes first.
    if "." in messages[0].start["date"]:
        conversation.month_first = False
    bracketed = Counter(found[1] for line in lines if (found := _BRACKETED.search(line.text)))
    for message in messages:
        draft = Draft(message.sender, message.start["time"], message.start["date"], message.lines)
        left_out = 0
        for text in _typed_lines(message):
            words = _without_placeholder(text, bracketed)
            if words:
                draft.add_line(words)
            else:
                left_out += 1
        if draft.words:
            conversation.turns.append(draft.as_turn())
        conversation.notices += left_out if draft.words else 1
    return conversation


def _messages(lines: list[TextLine]) -> list[_Message]:
    """The messages in the form that the first one has. Any other line goes on with the last."""
    messages: list[_Message] = []
    for line in lines:
        forms = [messages[0].start.re] if messages else [_IOS, _ANDROID, _TIME_FIRST]
        start = next(filter(None, (form.match(line.text) for form in forms)), None)
        if start:
            sender = _SENDER.match(start["rest"])
            if sender:
                messages.append(_Message(start, sender["name"], start["rest"][sender.end() :]))
            else:
                messages.append(_Message(start, "", ""))
        if messages:
            messages[-1].lines.append(line)
    return messages


def _typed_lines(message: _Message) -> list[str]:
    """A message's lines, without what iOS has marked as its own and without mentioned names."""
    if not message.sender or labels.is_app(message.sender):
        return []
    # An unsaved contact's notice starts with their number, also where the marks are lost.
    if labels.is_account(message.sender) and message.words.startswith(message.sender):
        return []
    first = message.lines[0].raw
    raws = [_after_sender(first, message.words), *(line.raw for line in message.lines[1:])]
    if message.start.re is _IOS:
        raws = _unmarked(raws, has_attachment=first.startswith(_MARK))
    return [plain(_MENTION.sub("@ ", raw)) for raw in raws]


def _after_sender(raw: str, words: str) -> str:
    """A first line's words, with their invisible marks."""
    for colon in islice(_COLON.finditer(raw), 5):
        if plain(raw[colon.end() :]) == words:
            return raw[colon.end() :]
    return words


def _unmarked(raws: list[str], *, has_attachment: bool) -> list[str]:
    """The lines of a message from iOS, less the app's words. These follow any caption."""
    if _MARKED_START.match(raws[0]):
        # The lines below a poll or a notice are marked too, and a caption's are not.
        return ["", *(raw for raw in raws[1:] if not raw.startswith(_MARK))]
    if has_attachment and " • " in raws[0]:  # It gives a document's name and its pages.
        return ["", *raws[1:]]
    if _MARK in raws[-1] and (has_attachment or raws[-1].endswith(">")):
        return [*raws[:-1], raws[-1].rpartition(_MARK)[0]]
    return raws


def _without_placeholder(text: str, bracketed: Counter[str]) -> str:
    if _ATTACHMENT.fullmatch(text) or _WORDED.fullmatch(text) or notices.is_notice(text):
        return ""
    found = _BRACKETED.search(text)
    if found is None:
        return text
    # A person may put one word in such brackets too, but hardly the same one twice.
    if " " in found[1] or bracketed[found[1]] > 1 or _WORDED.fullmatch(found[1]):
        return text[: found.start()]
    return text
