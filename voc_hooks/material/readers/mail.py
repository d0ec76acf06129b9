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
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    sources = (
        [_ESCAPED_FROM.sub(b"", each) for each in _NEXT_MESSAGE.split(data)[1:]]
        if data[:5] == b"From "
        else []
    )
    messages = [email.message_from_bytes(source) for source in sources or [data]]
    if not any(name in messages[0] for name in ("From", "Subject", "Date")):
        raise VocError("unreadable.damaged")
    if all(message.get_content_subtype() in _ENCRYPTED for message in messages):
        raise VocError("unreadable.password")
    yield _conversation(messages)
    taken: set[str] = set()
    for part in (part for message in messages for part in _leaves(message)):
        if (
            not _is_body(part)
            and part.get_content_subtype() not in _NOT_MATERIAL
            and (content := _content(part))
        ):
            name = _header(part.get_filename("")) or "attachment"
            suffix = "" if "." in name else mimetypes.guess_extension(part.get_content_type()) or ""
            yield InnerFile(
                member_name(name.replace("/", "_") + suffix, taken), io.BytesIO(content)
            )


def _conversation(messages: list[Message]) -> Conversation:
    conversation, number = Conversation([]), 1
    for message in messages:
        sender = next(
            (
                address
                for _, address in getaddresses([str(message.get("From", ""))])
                if "@" in address
            ),
            "",
        )
        name = _header(message.get("From", "")).partition("<")[0].strip('" ')
        words, rest = split_body(_body(message), name)
        if subject := " ".join(without_addresses(_header(message.get("Subject", ""))).split()):
            conversation.context.append(Paragraph(number, subject, 1))
            number += 1
        if words:
            date, time = _sent(message)
            conversation.turns.append(
                Turn(number, sender.lower(), "\n".join(words), time, date, tuple(words))
            )
            number += len(words)
        else:
            conversation.notices += 1
        conversation.context += [Paragraph(at, line) for at, line in enumerate(rest, number)]
        number += len(rest)
    return conversation


def _sent(message: Message) -> tuple[str, str]:
    """By the sender's clock."""
    try:
        sent = parsedate_to_datetime(str(message.get("Date", "")))
    except (ValueError, OverflowError):
        return "", ""
    return sent.date().isoformat(), f"{sent:%H:%M}"


def _leaves(part: Message) -> Iterator[Message]:
    """Unlike `walk`, this keeps an attached message whole."""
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
    if part.get_content_type() == "message/rfc822" and isinstance(
        inner := part.get_payload(0), Message
    ):
        return inner.as_bytes()
    if transfer := part[
        "Content-Transfer-Encoding"
    ]:  # With a space after its name, `email` would not decode it.
        part.replace_header("Content-Transfer-Encoding", str(transfer).strip())
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _body(message: Message) -> str:
    """HTML first: its plain twin is wrapped, may not mark what is quoted, and may only say to see the HTML."""
    bodies = [part for part in _leaves(message) if _is_body(part)]
    pages = (
        as_mail_text(_decoded(part)) for part in bodies if part.get_content_subtype() == "html"
    )
    plain = (_unwrapped(part) for part in bodies if part.get_content_subtype() == "plain")
    return "\n".join(pages).strip() or "\n".join(plain)


def _unwrapped(part: Message) -> str:
    text = _decoded(part).replace("\r\n", "\n")
    if str(part.get_param("format")).lower() != "flowed":
        return text
    return _SOFT_BREAK.sub(r"\1" if str(part.get_param("delsp")).lower() == "yes" else r"\1 ", text)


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
    """Mail programs name a narrower encoding than they use, a wrong one, or none."""
    with suppress(LookupError, ValueError):
        return data.decode(_WIDER.get(charset or "", charset or "ascii"))
    return decode(data) or ""
