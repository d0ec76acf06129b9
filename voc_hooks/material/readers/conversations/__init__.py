"""Subtitles, transcripts and chats, told from other documents by their shape."""

import re
from itertools import islice

from voc_hooks.material.readers.conversations import whatsapp
from voc_hooks.material.readers.conversations.cues import has_cues, read_cues
from voc_hooks.material.readers.conversations.dialogue import is_dialogue
from voc_hooks.material.readers.conversations.heads import heads_of
from voc_hooks.material.readers.conversations.lines import lines_of
from voc_hooks.material.readers.conversations.turns import read_turns
from voc_hooks.material.readers.parts import Conversation, Document

__all__ = ["as_conversation"]

_OPENING = 300  # Paragraphs. A transcript may begin with a summary.
_MAY_BE_HEAD = re.compile(r"[:：】\]]")


def as_conversation(document: Document) -> Conversation | None:
    """The document as a conversation, or None if it is not one."""
    opening = document.paragraphs[:_OPENING]
    marks = _MAY_BE_HEAD.finditer("\n".join([paragraph.text for paragraph in opening]))
    if len(list(islice(marks, 2))) < 2:
        return None
    lines = lines_of(opening)
    if has_cues(lines):
        return read_cues(lines + lines_of(document.paragraphs[_OPENING:]))
    if whatsapp.is_chat(lines):
        return whatsapp.read_chat(lines + lines_of(document.paragraphs[_OPENING:]))
    heads = heads_of(lines)
    if heads and len(document.paragraphs) > _OPENING:
        lines += lines_of(document.paragraphs[_OPENING:])
        heads = heads_of(lines)
    if not heads:
        return None
    conversation = read_turns(lines, heads)
    return conversation if is_dialogue(conversation, heads, lines) else None
