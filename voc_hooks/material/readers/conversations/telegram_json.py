"""Telegram's result.json, which holds one chat or a whole account."""

from typing import Any

from voc_hooks.material.readers.cells import text_of
from voc_hooks.material.readers.parts import FORWARDED, Conversation, Paragraph, Turn

Json = dict[str, Any]

_TELEGRAM_ITSELF = "777000"  # The chat in which it sends login codes.
_MENTIONS = ("mention", "mention_name")


def is_export(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    return _is_chat(value) or bool(_chats_of_account(value)) or _has_profile(value)


def read_export(export: Json) -> Conversation:
    """The messages of every chat. An account's profile, contacts and sessions are not read."""
    if _is_chat(export):
        conversation = Conversation([], sheet="messages")
        _add_chat(conversation, export, first_number=1)
        return conversation
    conversation = Conversation([])
    number = 1
    for count, chat in enumerate(_chats_of_account(export), 1):
        # A chat's own name is often that of a person.
        conversation.context.append(Paragraph(number, f"Chat {count}", level=1))
        _add_chat(conversation, chat, number)
        number += len(chat["messages"])
    return conversation


def _has_profile(export: Json) -> bool:
    if "Telegram" not in str(export.get("about")):
        return False
    return "personal_information" in export or "contacts" in export


def _is_chat(value: Any) -> bool:
    if not isinstance(value, dict) or not isinstance(value.get("messages"), list):
        return False
    messages = value["messages"]
    return "type" in value and bool(messages) and all(map(_is_message, messages))


def _is_message(item: Any) -> bool:
    if not isinstance(item, dict) or "id" not in item:
        return False
    if item.get("type") == "message":
        return {"date", "text"} <= item.keys() and ("from" in item or "text_entities" in item)
    return item.get("type") in ("service", "unsupported")


def _chats_of_account(export: Json) -> list[Json]:
    chats: list[Json] = []
    for name in ("chats", "left_chats"):
        section = export.get(name)
        if isinstance(section, dict) and isinstance(section.get("list"), list):
            chats += filter(_is_chat, section["list"])
    return chats


def _add_chat(conversation: Conversation, chat: Json, first_number: int) -> None:
    is_for_codes = chat["type"] == "verification_codes" or str(chat.get("id")) == _TELEGRAM_ITSELF
    for number, message in enumerate(chat["messages"], first_number):
        text = ""
        if message["type"] == "message" and not is_for_codes:
            text = _text(message["text"])
        if not text:
            conversation.notices += 1
            continue
        turn = _turn(number, message, text)
        conversation.turns.append(turn)
        if turn.speaker == FORWARDED or _is_the_chat_itself(turn.account, chat):
            conversation.hosts.add(turn.speaker)


def _turn(number: int, message: Json, text: str) -> Turn:
    account = str(message.get("from_id") or "")
    speaker = message.get("from") or "Deleted Account"
    if "forwarded_from" in message:
        speaker = FORWARDED
        account = message["forwarded_from"] or ""
    # The date is by the clock of whoever exported the chat, as it is in the HTML pages.
    date, _, time = message["date"].replace("T", " ").rpartition(" ")
    return Turn(
        number,
        speaker.strip(),
        text,
        time,
        date,
        paragraphs=(_as_typed(message["text"]),),
        account=account,
        id=text_of(message["id"]),
        parent=_parent(message),
        likes=_likes(message),
    )


def _is_the_chat_itself(account: str, chat: Json) -> bool:
    """Whether the sender is the channel, a group's nameless admin, or the bot of a bot's chat."""
    if chat["type"] == "bot_chat":
        return account == f"user{chat.get('id')}"
    return account == f"channel{chat.get('id')}"


def _text(text: str | list[str | Json] | None) -> str:
    """A formatted text is a list of plain strings and entities."""
    if not isinstance(text, list):
        return (text or "").strip()
    joined = ""
    for piece in text:
        if isinstance(piece, dict):
            piece = "@" if piece.get("type") in _MENTIONS else str(piece.get("text", ""))
        # With no space, the words right after the @ would be taken for a name.
        if joined.endswith("@") and piece[:1].isalnum():
            joined += " "
        joined += piece
    return joined.strip()


def _as_typed(text: str | list[str | Json]) -> str:
    if isinstance(text, str):
        return text
    return "".join(piece if isinstance(piece, str) else piece.get("text", "") for piece in text)


def _parent(message: Json) -> str:
    if "reply_to_peer_id" in message:  # It replies to a message in another chat.
        return ""
    return text_of(message.get("reply_to_message_id"))


def _likes(message: Json) -> int | None:
    reactions = message.get("reactions") or []
    return sum(int(each["count"]) for each in reactions if each.get("emoji") != "👎") or None
