"""Whether turns are people talking. Forms, logs and pasted comments have labels and times too."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from voc_hooks.material.readers.conversations import labels
from voc_hooks.material.readers.conversations.heads import Head
from voc_hooks.material.readers.conversations.lines import TextLine
from voc_hooks.material.readers.parts import Conversation, Turn

_QUESTION = re.compile(r"[?？¿](?!\w+=)|[吗嗎呢么]\W?$|什么|怎么|多少|多久")
_PERSONAL = re.compile(
    r"[我你您咱亲吧啊呀哦嗯啦]|谢谢|好的|(?-i:\bI\b(?!/))"
    r"|\b(?:i'm|my|me|we|you|your|thanks|hi|hello|yes|yeah"
    r"|ich|mein\w*|danke|je|merci|yo|gracias|hola|eu|obrigad[oa])\b",
    re.IGNORECASE,
)
_YOU = re.compile(r"[你您]|\b[Yy]ou")
_NOTE_FIELD = re.compile(r"\W{0,2}(?:笔记)?(?:正文|评论\d+)\W{0,2}[:：】]")
_MOST_UNTIMED_SPEAKERS = 16
_SAMPLE = 2000  # Turns: enough to judge by.


def is_dialogue(conversation: Conversation, heads: list[Head], lines: list[TextLine]) -> bool:
    turns = conversation.turns[:_SAMPLE]
    speakers = [turn.speaker for turn in turns]
    if not turns or _share(speakers, labels.is_log_source) > 0.3:
        return False
    # Only a chat app names people by their accounts, so there each may speak just once.
    if heads[0].date and _share(speakers, labels.is_account) > 0.5:
        return True
    unspoken = sum(len(paragraph.text) for paragraph in conversation.context)
    spoken = sum(len(turn.text) for turn in conversation.turns)
    if heads[0].time:
        return unspoken < max(spoken * 4, 300) and _is_timed_dialogue(turns, heads[:_SAMPLE])
    # A social post may end in questions and answers of its author's own.
    if any(_NOTE_FIELD.match(line.text) for line in lines[:_SAMPLE]):
        return False
    return unspoken < max(spoken * 1.5, 100) and _is_untimed_dialogue(turns)


def _is_timed_dialogue(turns: list[Turn], heads: list[Head]) -> bool:
    speakers = [head.speaker for head in heads if head.speaker]
    different = len(set(speakers))
    roles = _share(speakers, labels.is_role)
    is_recording = not heads[0].date
    if is_recording and roles == 1 and different <= max(2, len(heads) / 2):
        return True
    if is_recording and len(heads) == 2 and _is_one_exchange(turns):
        return True
    if not _recur(speakers) or not _is_speech(turns):
        return False
    if different == 1:
        return is_recording and labels.is_speaker(speakers[0])
    steps = [(a, b) for a, b in pairwise(heads) if a.date == b.date]
    backwards = sum(_clock(b.time) < _clock(a.time) for a, b in steps)
    if backwards * 4 > len(steps):
        return False
    # Reviews come on different days, and messages in bursts.
    return len(steps) * 3 >= len(heads) - 1 or roles >= 1 / 3


def _is_untimed_dialogue(turns: list[Turn]) -> bool:
    speakers = [turn.speaker for turn in turns]
    different = set(speakers)
    if not 2 <= len(different) <= _MOST_UNTIMED_SPEAKERS:
        return False
    roles = set(filter(labels.is_role, different))
    answered = sum(a.speaker != b.speaker and _asks(a) for a, b in pairwise(turns))
    # 主持人 and 受访者 are two sides, whereas 用户1 and 用户2 are a list of comments.
    if len({role[0] for role in roles}) == len(different):
        return answered > 0 or _is_speech(turns) or roles >= {"问", "答"} or roles >= {"Q", "A"}
    if len(turns) == 2:
        return roles == {speakers[0]} and _is_one_exchange(turns)
    if not _recur(speakers):
        return False
    if roles:
        return _is_speech(turns)
    if answered * 20 < len(turns) or not any(_PERSONAL.search(turn.text) for turn in turns):
        return False
    are_named = all(labels.is_speaker(name) or len(name) == 1 for name in different)
    return (are_named and _asks(turns[0])) or not _is_form(turns)


def _asks(turn: Turn) -> bool:
    return _QUESTION.search(turn.text) is not None


def _is_one_exchange(turns: list[Turn]) -> bool:
    return _asks(turns[0]) and all(labels.is_speaker(turn.speaker) for turn in turns)


def _is_form(turns: list[Turn]) -> bool:
    """Whether the labels come round in a fixed order, as a form's fields do."""
    names = [turn.speaker for turn in turns]
    period = len(set(names))
    if names[period:] != names[:-period]:
        return False
    # Two people take turns too, but they address each other.
    return period > 2 or not any(_YOU.search(turn.text) for turn in turns)


def _recur(speakers: list[str]) -> bool:
    """Whether most turns are by someone who speaks more than once."""
    counts = Counter(speakers)
    return _share(speakers, lambda name: counts[name] > 1) > 0.65


def _is_speech(turns: list[Turn]) -> bool:
    """Whether enough of the turns are personal or ask something."""
    spoken = [turn for turn in turns if _PERSONAL.search(turn.text) or _asks(turn)]
    return len(spoken) * 6 >= len(turns)


def _share(speakers: list[str], test: Callable[[str], bool]) -> float:
    return sum(map(test, speakers)) / max(len(speakers), 1)


def _clock(time: str) -> tuple[int, list[int]]:
    numbers = [int(number) for number in re.findall(r"\d+", time)]
    return len(numbers), numbers
