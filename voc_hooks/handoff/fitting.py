"""Share a number of bytes among texts, so that short ones stay whole and long ones are cut alike.

Bytes stand for tokens here: three or four make one, in Chinese as in English.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.handoff.story import Passage

GAP = " […] "

_GOAL_WEIGHT = 6
_LEAST_BYTES = 160  # Less of a request says nothing, so some are left out instead.
_FRAME_BYTES = 24  # A passage's number and marks on the page.


def size_of(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "replace"))


def shortened(text: str, room: int) -> str:
    """Its start and its end, since an instruction often follows what was pasted."""
    if size_of(text) <= room:
        return text
    data = text.encode("utf-8", "replace")
    room = max(0, room - size_of(GAP))
    end = room // 3
    head = data[: room - end].decode("utf-8", "ignore")
    tail = data[len(data) - end :].decode("utf-8", "ignore")
    return head + GAP + tail


def share_out(needs: list[int], weights: list[int], room: int) -> list[int]:
    """Each gets what it needs, or else its weight's share of what the smaller ones have left."""
    shares = [0] * len(needs)
    total_weight = sum(weights)
    for index in sorted(range(len(needs)), key=lambda index: needs[index] / weights[index]):
        fair_share = max(0, room) * weights[index] // total_weight
        shares[index] = min(needs[index], fair_share)
        room -= shares[index]
        total_weight -= weights[index]
    return shares


def need_of(passage: Passage) -> int:
    return size_of(passage.text) + size_of(passage.about) + _FRAME_BYTES


def fitted(passages: list[Passage], room: int) -> list[Passage]:
    """Copies of the passages that fit, in their order. The goal and the latest go last of all."""
    kept = _chosen(passages, room)
    needs = [need_of(passage) for passage in kept]
    weights = [_GOAL_WEIGHT if passage.is_goal else 1 for passage in kept]
    if weights:
        weights[-1] = max(weights[-1], _GOAL_WEIGHT // 2)
    floors = [min(need, _LEAST_BYTES) for need in needs]
    wanted = [need - floor for need, floor in zip(needs, floors, strict=True)]
    extras = share_out(wanted, weights, room - sum(floors))
    return [
        _cut(passage, floor + extra - _FRAME_BYTES) for passage, floor, extra in zip(kept, floors, extras, strict=True)
    ]


def _chosen(passages: list[Passage], room: int) -> list[Passage]:
    """As many as can each have their least, with a third of the room kept for the long ones."""
    needs = [need_of(passage) for passage in passages]
    if sum(needs) <= room:
        return passages
    latest_first = list(reversed(range(len(passages))))
    goals = [index for index in latest_first if passages[index].is_goal]
    chosen = set()
    room -= room // 3
    for index in dict.fromkeys([*goals[-1:], *latest_first[:1], *goals, *latest_first]):
        room -= min(needs[index], _LEAST_BYTES)
        if room < 0:
            break
        chosen.add(index)
    return [passages[index] for index in sorted(chosen)]


def _cut(passage: Passage, room: int) -> Passage:
    needs = [size_of(passage.text), size_of(passage.about)]
    text_room, about_room = share_out(needs, [1, 1], room)
    copy = passage.copy()
    copy.text = shortened(passage.text, text_room)
    copy.about = shortened(passage.about, about_room)
    copy.is_cut = passage.is_cut or sum(needs) > room
    return copy
