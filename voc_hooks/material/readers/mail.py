"""One message, or a mailbox of them."""

import email
import io
import mimetypes
import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime

from voc_hooks.errors import VocError
from voc_hooks.material.readers.archive import member_name
from voc_hooks.material.readers.decoding import decode
from voc_hooks.material.readers.mail_body import split_body, without_addresses
from voc_hooks.material.readers.parts import Conversation, InnerFile, Paragraph, Turn
from voc_hooks.material.readers.web_page import as_mail_text

_NEXT_MESSAGE = re.compile(rb"^From \S+ .*\d:\d\d.*\n(?=[!-9;-~]+:)", re.MULTILINE)
_ESCAPED_FROM = re.compile(rb"^>(?=>*From )", re.MULTILINE)
_SOFT_BREAK = re.compile(r"^(?!>|-- $)(.*) \n(?![>\n])", re.MULTILINE)
_BODIES = ("text/plain", "text/html")
_NOT_MATERIAL = (
    "pkcs7-signature",
    "x-pkcs7-signature",
    "pgp-signature",
    "vcard",
    "x-vcard",
    "calendar",
)
_ENCRYPTED = ("encrypted", "pkcs7-mime", "x-pkcs7-mime")
_WIDER = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "shift_jis": "cp932",
    "iso-8859-1": "cp1252",
}


def read_mail(data: bytes) -> Iterator[Conversation | InnerFile]:
    """The messages as one conversation, and then their attachments."""
    messages = [email.message_from_bytes(source) for source in _sources(data)]
    if not any(name in messages[0] for name in ("From", "Subject", "Date")):
        raise VocError("unreadable.damaged")
    if all(message.get_content_subtype() in _ENCRYPTED for message in messages):
        raise VocError("unreadable.password")
    yield _conversation(messages)
    taken: set[str] = set()
    for message in messages:
        yield from _attachments(message, taken)


def _sources(data: bytes) -> list[bytes]:
    """The bytes of each message of a mailbox, or of the one message."""
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if not data.startswith(b"From "):
        return [data]
    sources = _NEXT_MESSAGE.split(data)[1:]
    return [_ESCAPED_FROM.sub(b"", source) for source in sources] or [data]


def _attachments(message: Message, taken: set[str]) -> Iterator[InnerFile]:
    for part in _leaves(message):
        if _is_body(part) or part.get_content_subtype() in _NOT_MATERIAL:
            continue
        content = _content(part)
        if not content:
            continue
        name = _header(part.get_filename("")).replace("/", "_") or "attachment"
        if "." not in name:
            name += mimetypes.guess_extension(part.get_content_type()) or ""
        yield InnerFile(member_name(name, taken), io.BytesIO(content))


def _conversation(messages: list[Message]) -> Conversation:
    """A turn for each message's new words. Subjects and quoted messages are the context."""
    conversation = Conversation([])
    number = 1
    for message in messages:
        subject = without_addresses(_header(message.get("Subject", "")))
        if subject.strip():
            conversation.context.append(Paragraph(number, " ".join(subject.split()), level=1))
            number += 1
        sender_name = _header(message.get("From", "")).partition("<")[0].strip('" ')
        words, rest = split_body(_body(message), sender_name)
        if words:
            conversation.turns.append(_turn(message, number, words))
            number += len(words)
        else:
            conversation.notices += 1
        for line in rest:
            conversation.context.append(Paragraph(number, line))
            number += 1
    return conversation


def _turn(message: Message, number: int, words: list[str]) -> Turn:
    date, time = _sent(message)
    return Turn(number, _sender(message), "\n".join(words), time, date, paragraphs=tuple(words))


def _sender(message: Message) -> str:
    for _, address in getaddresses([str(message.get("From", ""))]):
        if "@" in address:
            return address.lower()
    return ""


def _sent(message: Message) -> tuple[str, str]:
    """The date and the time of sending, by the sender's clock."""
    try:
        sent = parsedate_to_datetime(str(message.get("Date", "")))
    except (ValueError, OverflowError):
        return "", ""
    return sent.date().isoformat(), f"{sent:%H:%M}"


def _leaves(part: Message) -> Iterator[Message]:
    """The parts that hold content. Unlike `walk`, this keeps an attached message whole."""
    if part.is_multipart() and part.get_content_maintype() == "multipart":
        for inner in part.get_payload():
            if isinstance(inner, Message):
                yield from _leaves(inner)
    else:
        yield part


def _is_body(part: Message) -> bool:
    is_attached = part.get_filename() or part.get_content_disposition() == "attachment"
    return part.get_content_type() in _BODIES and not is_attached


def _content(part: Message) -> bytes:
    if part.get_content_type() == "message/rfc822":
        inner = part.get_payload(0)
        if isinstance(inner, Message):
            return inner.as_bytes()
    transfer = part["Content-Transfer-Encoding"]
    if transfer:  # With a space after its name, `email` would not decode it.
        part.replace_header("Content-Transfer-Encoding", str(transfer).strip())
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _body(message: Message) -> str:
    """The message's text, from its HTML if it has any.

    The plain twin is wrapped, may not mark what is quoted, and may only say to see the HTML.
    """
    bodies = [part for part in _leaves(message) if _is_body(part)]
    pages = [part for part in bodies if part.get_content_subtype() == "html"]
    text = "\n".join(as_mail_text(_decoded(page)) for page in pages).strip()
    if text:
        return text
    return "\n".join(_unwrapped(part) for part in bodies if part not in pages)


def _unwrapped(part: Message) -> str:
    """A plain body, without the line breaks that `format=flowed` added."""
    text = _decoded(part).replace("\r\n", "\n")
    if str(part.get_param("format")).lower() != "flowed":
        return text
    if str(part.get_param("delsp")).lower() == "yes":
        return _SOFT_BREAK.sub(r"\1", text)
    return _SOFT_BREAK.sub(r"\1 ", text)


def _decoded(part: Message) -> str:
    return _text(_content(part), part.get_content_charset())


def _header(value: str) -> str:
    try:
        pieces = decode_header(value)
    except HeaderParseError:
        return str(value)
    return "".join(
        piece if isinstance(piece, str) else _text(piece, charset) for piece, charset in pieces
    )


def _text(data: bytes, charset: str | None) -> str:
    """Decode a part. Mail programs name a narrower encoding than they use, a wrong one, or none."""
    stated = charset or "ascii"
    with suppress(LookupError, ValueError):
        return data.decode(_WIDER.get(stated, stated))
    return decode(data) or ""
