"""Tell the chat apps' JSON exports from other JSON, by their fields."""

from typing import Any

from voc_hooks.errors import VocError
from voc_hooks.material.readers.conversations import slack, telegram_json
from voc_hooks.material.readers.failures import NO_ONES_WORDS
from voc_hooks.material.readers.parts import Conversation


def chat_in(value: Any) -> Conversation | None:
    """The chat that a JSON value holds, if it holds one. A list of profiles is refused."""
    if slack.is_channel(value):
        return slack.read_channel(value)
    if slack.is_directory(value):
        raise VocError(NO_ONES_WORDS)
    if telegram_json.is_export(value):
        return telegram_json.read_export(value)
    return None
