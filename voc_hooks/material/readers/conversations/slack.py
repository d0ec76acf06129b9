"""Slack's export: a folder for each channel with a file for each day, and lists of who is in it."""

import datetime
import re
from typing import Any

from voc_hooks.material.readers.cells import text_of
from voc_hooks.material.readers.parts import Conversation, Turn

Json = dict[str, Any]

_STAMP = re.compile(r"\d{9,10}\.\d{1,6}")
_USER = re.compile(r"[UW][A-Z0-9]{4,}")
_CHANNEL = re.compile(r"[CDG][A-Z0-9]{4,}")
_MARKUP = re.compile(r"<(?P<target>(?:[@#!]|[a-z]+:)[^<>|]+)(?:\|(?P<label>[^<>]*))?>")
# Every other subtype is an event, such as a join or a new topic.
_SPOKEN_SUBTYPES = (
    None,
    "bot_message",
    "file_comment",
    "file_share",
    "me_message",
    "reply_broadcast",
    "thread_broadcast",
)
_DAY = 86_400


def is_channel(value: Any) -> bool:
    """Whether a JSON value is a list of Slack's messages."""
    return _is_list_of_objects(value) and all(map(_is_message, value))


def is_directory(value: Any) -> bool:
    """Whether a JSON value is one of the export's lists of members, channels, files or apps."""
    return _is_list_of_objects(value) and all(map(_is_entry, value))


def names_of_members(members: Any) -> dict[str, str]:
    """The name of each member in users.json, by their id."""
    if not is_directory(members):
        return {}
    return {each["id"]: _name_in(each["profile"]) for each in members if _is_member(each)}


def read_channel(messages: list[Json]) -> Conversation:
    """One day of a channel. A bot is a host, since it may pass on what customers wrote."""
    conversation = Conversation([], is_part=True)
    for number, message in _as_they_stand(messages).items():
        text = ""
        if message.get("subtype") in _SPOKEN_SUBTYPES:
            text = _plain(_words(message))
        if not text:
            continue
        turn = _turn(number, message, text)
        conversation.turns.append(turn)
        if _is_from_bot(message):
            conversation.hosts.add(turn.speaker)
    conversation.notices = len(messages) - len(conversation.turns)
    return conversation


def _is_list_of_objects(value: Any) -> bool:
    if not isinstance(value, list) or not value:
        return False
    return all(isinstance(item, dict) for item in value)


def _is_message(item: Json) -> bool:
    if _STAMP.fullmatch(str(item.get("ts"))) is None:
        return False
    return item.get("type") == "message" or "subtype" in item or _is_user(item.get("user"))


def _is_user(value: object) -> bool:
    return _USER.fullmatch(str(value)) is not None


def _is_member(item: Json) -> bool:
    return _is_user(item.get("id")) and isinstance(item.get("profile"), dict)


def _is_entry(item: Json) -> bool:
    if _CHANNEL.fullmatch(str(item.get("id"))) and "created" in item:
        return _is_user(item.get("creator")) or isinstance(item.get("members"), list)
    is_file = "url_private" in item or "url_private_download" in item
    is_change_of_app = "change_type" in item and _is_user(item.get("user_id"))
    return _is_member(item) or is_file or is_change_of_app


def _as_they_stand(messages: list[Json]) -> dict[int, Json]:
    """The messages by their numbers, after the edits and deletions that some exports log."""
    standing = dict(enumerate(messages, 1))
    numbers = {message["ts"]: number for number, message in standing.items()}
    for number, event in enumerate(messages, 1):
        if event.get("subtype") == "message_deleted":
            deleted = event.get("original_ts") or event.get("deleted_ts")
            standing.pop(numbers.get(deleted, number), None)
        elif event.get("subtype") == "message_changed":
            edited = _edited(event)
            if edited["ts"] in numbers:
                original = numbers[edited["ts"]]
                standing[original] = messages[original - 1] | edited
            # An older message stands in the file of its own day.
            elif float(event["ts"]) - float(edited["ts"]) < _DAY:
                numbers[edited["ts"]] = number
                standing[number] = edited
    return standing


def _edited(event: Json) -> Json:
    """The message as an edit has left it."""
    if "message" in event:
        return {"ts": event["ts"], "subtype": None, **event["message"]}
    return event | {"ts": event.get("original_ts", event["ts"]), "subtype": None}


def _turn(number: int, message: Json, text: str) -> Turn:
    sent = datetime.datetime.fromtimestamp(int(float(message["ts"])), datetime.UTC)
    account = message.get("user") or message.get("comment", {}).get("user", "")
    if _is_from_bot(message):
        name = message.get("username") or message.get("bot_profile", {}).get("name") or "Bot"
        account = ""
    else:
        name = _name_in(message.get("user_profile") or {}) or account
    thread = str(message.get("thread_ts") or "")
    return Turn(
        number,
        name,
        text,
        time=f"{sent:%H:%M} UTC",
        date=sent.isoformat(),
        paragraphs=(message.get("text") or "",),
        account=account,
        id=str(message["ts"]),
        parent="" if thread == str(message["ts"]) else thread,
        likes=_likes(message),
    )


def _name_in(profile: Json) -> str:
    return str(profile.get("real_name") or profile.get("display_name") or "")


def _is_from_bot(message: Json) -> bool:
    if message.get("subtype") == "bot_message" or message.get("user") == "USLACKBOT":
        return True
    return bool(message.get("bot_id"))


def _likes(message: Json) -> int | None:
    likes = 0
    for reaction in message.get("reactions") or []:
        count = text_of(reaction.get("count"))
        if count.isdecimal() and not str(reaction.get("name")).startswith("-1"):
            likes += int(count)
    return likes or None


def _words(message: Json) -> str:
    """What the sender wrote. Under a person's words, an attachment is only a link's preview."""
    if _is_from_bot(message):
        return _words_of_bot(message)
    # Until 2018, Slack put its own sentence about a file in `text`.
    if "comment" in message:
        return str(message["comment"].get("comment", ""))
    if message.get("file"):
        return str(message["file"].get("initial_comment", {}).get("comment", ""))
    return str(message.get("text") or "")


def _words_of_bot(message: Json) -> str:
    texts = [message.get("text")]
    for block in message.get("blocks") or []:
        if block.get("type") == "section":
            texts.append(block.get("text", {}).get("text"))
    for card in message.get("attachments") or []:
        texts += [card.get("title"), card.get("text")]
        texts += [field.get("value") for field in card.get("fields") or []]
    return "\n".join(dict.fromkeys(str(text) for text in texts if text))


def _plain(text: str) -> str:
    """The text as Slack shows it, with a bare @ for whoever is mentioned."""
    text = _MARKUP.sub(_shown, text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def _shown(markup: re.Match[str]) -> str:
    target = markup["target"]
    if target.startswith("#"):
        return "#" + (markup["label"] or "")
    if target.startswith(("@", "!")) and not target.startswith("!date"):
        # With no space, the words right after the @ would be taken for a name.
        following = markup.string[markup.end() : markup.end() + 1]
        return "@ " if following.isalnum() else "@"
    return markup["label"] or target
