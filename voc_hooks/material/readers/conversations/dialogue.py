"""Whether turns are people talking. Forms, logs and pasted comments have labels and times too."""

import re
from collections import Counter
from itertools import pairwise

from voc_hooks.material.readers.conversations import labels, notices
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
_NOTE_FIELD = re.compile(r"\W{0,2}(?:笔记)?(?:正文|评论\d+)\W{0,2}[:：】]")
_MOST_UNTIMED_SPEAKERS = 16
_SAMPLE = 2000  # Turns: enough to judge by.


def is_dialogue(conversation: Conversation, heads: list[Head], lines: list[TextLine]) -> bool:
    turns = conversation.turns[:_SAMPLE]
    counts = Counter(turn.speaker for turn in turns)
    if not turns or _share(counts, [name for name in counts if labels.is_log_source(name)]) > 0.3:
        return False
    if heads[0].date and _is_an_export(heads, counts):
        return True
    unspoken = sum(len(paragraph.text) for paragraph in conversation.context)
    spoken = sum(len(text) for turn in conversation.turns for text in turn.paragraphs)
    if heads[0].time:
        return unspoken < max(spoken * 3, 300) and _is_timed_dialogue(turns, heads[:_SAMPLE])
    is_note = any(_NOTE_FIELD.match(line.text) for line in lines[:_SAMPLE])
    return not is_note and unspoken < max(spoken, 100) and _is_untimed_dialogue(turns, counts)


def _is_an_export(heads: list[Head], counts: Counter[str]) -> bool:
    """Whether a chat app has left its marks. They hold even for a group where each speaks once."""
    accounts = [name for name in counts if labels.is_account(name)]
    return _share(counts, accounts) > 0.5 or any(
        notices.is_from_whatsapp(head.words) for head in heads[:50]
    )


def _is_timed_dialogue(turns: list[Turn], heads: list[Head]) -> bool:
    counts = Counter(head.speaker for head in heads if head.speaker)
    roles = [name for name in counts if labels.is_role(name)]
    if not heads[0].date and _share(counts, roles) == 1 and len(counts) <= max(2, len(heads) / 2):
        return True
    is_one_exchange = not heads[0].date and len(heads) == 2 and _is_answered(turns)
    if not (is_one_exchange or _recur(counts)) or not _is_speech(turns):
        return False
    if len(counts) == 1 and (heads[0].date or not labels.is_speaker(heads[0].speaker)):
        return False
    steps = [(a, b) for a, b in pairwise(heads) if a.date == b.date]
    backwards = sum(_clock(b.time) < _clock(a.time) for a, b in steps)
    # Reviews come on different days, and messages in bursts.
    is_spread = len(steps) * 3 < len(heads) - 1
    return backwards * 4 <= len(steps) and (not is_spread or _share(counts, roles) >= 1 / 3)


def _is_untimed_dialogue(turns: list[Turn], counts: Counter[str]) -> bool:
    if not 2 <= len(counts) <= _MOST_UNTIMED_SPEAKERS:
        return False
    roles = [name for name in counts if labels.is_role(name)]
    answered = sum(
        a.speaker != b.speaker and bool(_QUESTION.search(a.text)) for a, b in pairwise(turns)
    )
    if len(roles) == len(counts) == len({name[0] for name in roles}):  # Unlike 用户1 and 用户2.
        return (
            bool(answered)
            or _is_speech(turns)
            or {"问", "答"} <= set(roles)
            or {"Q", "A"} <= set(roles)
        )
    if len(turns) == 2:
        return roles == [turns[0].speaker] and _is_answered(turns)
    if not _recur(counts) or sum(count > 1 for count in counts.values()) < min(2, len(counts) - 1):
        return False
    if roles:
        return _is_speech(turns)
    personal = sum(bool(_PERSONAL.search(turn.text)) for turn in turns)
    if all(labels.is_speaker(name) or len(name) == 1 for name in counts):
        is_asked = _QUESTION.search(turns[0].text) or not _is_form(turns)
        return answered * 20 >= len(turns) and personal > 0 and bool(is_asked)
    return (
        len(turns) >= 4
        and answered * 10 >= len(turns)
        and personal * 3 >= len(turns)
        and not _is_form(turns)
    )


def _is_answered(turns: list[Turn]) -> bool:
    return bool(_QUESTION.search(turns[0].text)) and all(
        labels.is_speaker(turn.speaker) for turn in turns
    )


def _is_form(turns: list[Turn]) -> bool:
    """Whether the labels come round in a fixed order, as a form's fields do."""
    names = [turn.speaker for turn in turns]
    period = len(set(names))
    if names[period:] != names[:-period]:
        return False
    if period > 2:
        return True
    # Two people take turns too, but they address each other.
    return not any(re.search(r"[你您]|\b[Yy]ou", turn.text) for turn in turns)


def _recur(counts: Counter[str]) -> bool:
    """Whether most turns are by someone who speaks more than once."""
    return _share(counts, [name for name, count in counts.items() if count > 1]) > 0.65


def _is_speech(turns: list[Turn]) -> bool:
    """Whether enough of the turns are personal or ask something."""
    spoken = [turn for turn in turns if _PERSONAL.search(turn.text) or _QUESTION.search(turn.text)]
    return len(spoken) * 6 >= len(turns)


def _share(counts: Counter[str], names: list[str]) -> float:
    return sum(counts[name] for name in names) / max(counts.total(), 1)


def _clock(time: str) -> tuple[int, list[int]]:
    numbers = [int(number) for number in re.findall(r"\d+", time)]
    return len(numbers), numbers
