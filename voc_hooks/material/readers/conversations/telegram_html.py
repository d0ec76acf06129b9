"""The pages of Telegram's HTML export: messages.html, messages2.html and so on."""

import re

from lxml.etree import _Element as Element

from voc_hooks.material.readers.parts import FORWARDED, Conversation, Turn

_SENT = re.compile(r"(?P<date>.+?),? (?P<time>\d\d?:\d\d(?::\d\d)?)")
_DOTTED_DATE = re.compile(r"^(\d\d)\.(\d\d)\.(\d{4})$")
_VIA_BOT = re.compile(r" via @\w+$")
_REPLY_LINK = re.compile(r"#go_to_message(-?\d+)")
_SPACE = re.compile(r"[ \t\r\n]+")
_DELETED = "Deleted Account"  # All deleted accounts have this name, so it tells of no one.


def is_chat(page: Element) -> bool:
    if not _is_exported(page) or not _all(page, "history"):
        return False
    return any(each.get("id", "").startswith("message") for each in _all(page, "message"))


def is_directory(page: Element) -> bool:
    """Whether it is another page of the export: the owner's profile, contacts or sessions."""
    if not _is_exported(page) or not _all(page, "page_body"):
        return False
    return any(_all(page, name) for name in ("personal_info", "entry_list", "sections"))


def read_chat(page: Element) -> Conversation:
    conversation = Conversation([], hosts={FORWARDED}, is_part=bool(_all(page, "pagination")))
    sender = ""
    first_author = ""
    for number, message in enumerate(_children(_all(page, "history")[0], "message"), 1):
        body = _child(message, "body")
        if body is None or _has_class(message, "service"):
            # A line that only gives the day is no message, and has a negative id.
            conversation.notices += not message.get("id", "").startswith("message-")
            continue
        # A joined message names no sender, since it has that of the one above.
        if not _has_class(message, "joined"):
            sender = _name(body)
        forwarded = _child(body, "forwarded", "body")
        if forwarded is None:
            turn = _turn(number, message, body, sender, account="")
        else:
            first_author = _name(forwarded) or first_author
            turn = _turn(number, message, forwarded, FORWARDED, account=first_author)
        if turn.text:
            conversation.turns.append(turn)
        else:
            conversation.notices += 1
    return conversation


def message_of_words(block: Element) -> str:
    """The id of the message whose words are in a block, or "" if it holds anything else."""
    around = [block, *block.iterancestors()]
    messages = [each for each in around if _has_class(each, "message")]
    if not messages or not any(_has_class(each, "text") for each in around):
        return ""
    return messages[0].get("id", "").removeprefix("message")


def _is_exported(page: Element) -> bool:
    return page.find("body/div[@class='page_wrap']/div[@class='page_header']") is not None


def _turn(number: int, message: Element, body: Element, speaker: str, account: str) -> Turn:
    stamps = _all(message, "date")
    sent = _SENT.match(stamps[0].get("title", "")) if stamps else None
    text = _text(_child(body, "text"))
    return Turn(
        number,
        speaker,
        text,
        time=sent["time"] if sent else "",
        date=_DOTTED_DATE.sub(r"\3-\2-\1", sent["date"]) if sent else "",
        paragraphs=(text, f"{speaker}\n{text}"),
        account=account,
        id=message.get("id", "").removeprefix("message"),
        parent=_parent(message),
        likes=_likes(message),
    )


def _name(body: Element) -> str:
    element = _child(body, "from_name")
    if element is None:
        return ""
    name = _VIA_BOT.sub("", " ".join((element.text or "").split()))
    return "" if name == _DELETED else name


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    lines = _inner_text(element).split("\n")
    return "\n".join(line.strip() for line in lines).strip()


def _inner_text(element: Element) -> str:
    text = _SPACE.sub(" ", element.text or "")
    for child in element:
        tail = _SPACE.sub(" ", child.tail or "")
        inner = _inner_text(child)
        if child.tag == "br":
            inner = "\n"
        elif child.tag in ("blockquote", "pre"):
            inner = f"\n{inner}\n"
        elif "ShowMentionName" in child.get("onclick", "") or inner.startswith("@"):
            # With no space, the words right after the @ would be taken for a name.
            inner = "@ " if tail[:1].isalnum() else "@"
        text += inner + tail
    return text


def _parent(message: Element) -> str:
    for reply in _all(message, "reply_to"):
        for link in reply.iter("a"):
            found = _REPLY_LINK.search(link.get("href", ""))
            if found:
                return found[1]
    return ""


def _likes(message: Element) -> int | None:
    """A reaction shows a count, or else the portraits of its few senders."""
    likes = 0
    for reaction in _all(message, "reaction"):
        if _text(_child(reaction, "emoji")) == "👎":
            continue
        count = _text(_child(reaction, "count"))
        likes += int(count) if count.isdecimal() else len(_all(reaction, "userpic"))
    return likes or None


def _has_class(element: Element, *names: str) -> bool:
    return set(names) <= set(element.get("class", "").split())


def _all(within: Element, name: str) -> list[Element]:
    return [each for each in within.iterfind(".//*[@class]") if _has_class(each, name)]


def _children(parent: Element, *names: str) -> list[Element]:
    return [child for child in parent if _has_class(child, *names)]


def _child(parent: Element, *names: str) -> Element | None:
    return next(iter(_children(parent, *names)), None)
