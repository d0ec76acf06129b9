"""Share a number of bytes among texts, so that short ones stay whole and long ones are cut alike.

Bytes stand for tokens here: three or four make one, in Chinese as in English.
"""

from __future__ import annotations

from voc_hooks.handoff.speech import picks_an_option
from voc_hooks.handoff.story import REPLY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.story import Passage

GAP = " […] "
BARE_REPLY = 24  # Bytes. "ok" or "用 B 方案" means nothing without what came before it.

_GOAL_WEIGHT = 3
_LEAST_BYTES = 200  # Less of a passage says nothing, so some are left out instead.
_MARK_BYTES = 4  # What the page puts around a passage,
_QUESTION_FRAME_BYTES = 50  # and around a question.
_LEAST_QUESTION = 150


def size_of(text: str) -> int:
    if text.isascii():
        return len(text)
    return len(text.encode("utf-8", "replace"))


def need_of(passage: Passage) -> int:
    """The bytes that a passage takes on the page when nothing of it is cut."""
    need = _need_of_words(passage)
    if passage.question:
        need += size_of(passage.question) + _QUESTION_FRAME_BYTES
    return need


def share_out(needs: list[int], weights: list[int], room: int) -> list[int]:
    """Divide `room` among the needs, and return each one's share.

    Each gets what it needs, or else its weight's share of what the smaller ones have left.
    """
    shares = [0] * len(needs)
    total_weight = sum(weights)
    for index in sorted(range(len(needs)), key=lambda index: needs[index] / weights[index]):
        fair_share = max(0, room) * weights[index] // total_weight
        shares[index] = min(needs[index], fair_share)
        room -= shares[index]
        total_weight -= weights[index]
    return shares


def fitted(passages: list[Passage], room: int) -> list[Passage]:
    """The passages that fit, in their order, as copies where they had to be cut.

    Their own words come first. The questions that they answer get an eighth of the room, and
    whatever the words leave.
    """
    if sum(map(need_of, passages)) <= room:
        return passages
    for_questions = sum(need_of(passage) - _need_of_words(passage) for passage in passages)
    for_words = room - min(for_questions, room // 8)
    copies = _fit_words(_chosen(passages, for_words), for_words)
    _fit_questions(copies, room - sum(map(_need_of_words, copies)))
    return [copy for copy in copies if copy.question or not _is_bare_reply(copy)]


def _need_of_words(passage: Passage) -> int:
    return size_of(passage.text) + size_of(passage.about) + _MARK_BYTES


def _is_bare_reply(passage: Passage) -> bool:
    return passage.remark == REPLY and size_of(passage.text) <= BARE_REPLY


def _chosen(passages: list[Passage], room: int) -> list[Passage]:
    """The passages to keep: as many as can each have _LEAST_BYTES.

    They are dropped a third of the way in, since the first set the rules and the last are current.
    """
    kept = list(passages)
    excess = sum(min(_need_of_words(passage), _LEAST_BYTES) for passage in kept) - room
    while kept and excess > 0:
        dropped = kept.pop(len(kept) // 3 if len(kept) > 2 else 0)
        excess -= min(_need_of_words(dropped), _LEAST_BYTES)
    return kept


def _fit_words(passages: list[Passage], room: int) -> list[Passage]:
    """Copies of the passages, cut to fit together. A goal and the last passage get the most."""
    needs = [_need_of_words(passage) for passage in passages]
    floors = [min(need, _LEAST_BYTES) for need in needs]
    beyond_floors = [need - floor for need, floor in zip(needs, floors, strict=True)]
    weights = []
    for passage in passages:
        is_needed_most = passage.is_goal or passage is passages[-1]
        weights.append(_GOAL_WEIGHT if is_needed_most else 1)
    extras = share_out(beyond_floors, weights, room - sum(floors))
    copies = []
    for passage, floor, extra in zip(passages, floors, extras, strict=True):
        copies.append(_cut(passage, floor + extra - _MARK_BYTES))
    return copies


def _cut(passage: Passage, room: int) -> Passage:
    """A copy of the passage in which `text` and `about` share `room` bytes."""
    needs = [size_of(passage.text), size_of(passage.about)]
    text_room, about_room = share_out(needs, [1, 1], room)
    copy = passage.copy()
    copy.text = _without_middle(passage.text, text_room)
    copy.about = _without_middle(passage.about, about_room)
    copy.is_cut = passage.is_cut or sum(needs) > room
    return copy


def _fit_questions(passages: list[Passage], room: int) -> None:
    """Shorten or drop the questions that the passages answer, so that they fit into `room`.

    Where not all can stay, those that are needed most do, the latest first.
    """
    replies = [passage for passage in reversed(passages) if passage.question]
    replies.sort(key=_need_for_question, reverse=True)
    for reply in replies:
        room -= _QUESTION_FRAME_BYTES
        share = max(room // 2, _LEAST_QUESTION)
        if room < _LEAST_QUESTION:
            reply.question = ""
        elif size_of(reply.question) > share:
            reply.question = _without_middle(reply.question, share)
        room -= size_of(reply.question)


def _need_for_question(reply: Passage) -> int:
    """How much a reply needs its question, from 0 to 2.

    A choice cannot be guessed without its options, and a "yes" often can.
    """
    if not _is_bare_reply(reply):
        return 0
    return 2 if picks_an_option(reply.text) else 1


def _without_middle(text: str, room: int) -> str:
    """The text cut to its start and its end, since an instruction often follows a paste."""
    if size_of(text) <= room:
        return text
    room = max(0, room - size_of(GAP))
    start = text.encode("utf-8", "replace")[: room - room // 3].decode("utf-8", "ignore")
    return start + GAP + _last_bytes(text, room // 3)


def _last_bytes(text: str, count: int) -> str:
    data = text.encode("utf-8", "replace")
    return data[len(data) - count :].decode("utf-8", "ignore")
