"""Guess the columns that hold further comments in one row: `评论1`, `评论2`, or `二级评论内容`."""

import re

from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.names import meaning_of, plain_name

# The number may stand before or after the part: `评论2点赞` or `评论点赞2`.
_NUMBERED = re.compile(
    r"(?:热门|用户|高赞)?(?:评论|热评|comment)(?P<before>\D*)(?P<number>\d+)(?P<after>.*)"
)
_SECOND_LEVEL = ("二级", "子", "subcomment", "child")
_OF_A_REPLY = re.compile(rf"(?:{'|'.join(_SECOND_LEVEL)}|回复|reply)(?P<part>.*)")
_LEAST_PARENT_BYTES = 12


def wide_comments(columns: Columns) -> list[dict[str, int]]:
    """For each of a note's comments that stand side by side, its columns by their meanings."""
    by_number: dict[str, dict[str, int]] = {}
    for index, name in enumerate(columns.full_names):
        match = _NUMBERED.fullmatch(plain_name(name))
        if match:
            meaning = _meaning_of_part(match["before"] + match["after"])
            by_number.setdefault(match["number"], {}).setdefault(meaning, index)
    comments = [comment for comment in by_number.values() if "text" in comment]
    if len(comments) < 2:
        return []
    return [
        {meaning: index for meaning, index in comment.items() if index not in columns.fixed}
        for comment in comments
        if comment["text"] not in columns.fixed
    ]


def reply_beside(columns: Columns) -> dict[str, int]:
    """The columns of another customer's reply beside its parent, by their meanings."""
    found: dict[str, int] = {}
    for index, name in enumerate(map(plain_name, columns.header)):
        match = _OF_A_REPLY.fullmatch(name)
        if match is None or index in columns.fixed:
            continue
        meaning = _meaning_of_part(match["part"])
        if meaning == "text" and not columns.shapes[index].is_wordy:
            continue
        if meaning in ("text", "name", "person", "date", "likes"):
            found.setdefault(meaning, index)
    others = [shape for index, shape in enumerate(columns.shapes) if index not in found.values()]
    has_parent = any(shape.is_wordy and shape.size > _LEAST_PARENT_BYTES for shape in others)
    if "text" not in found or not has_parent or columns.wide:
        return {}
    if plain_name(columns.header[found["text"]]).startswith(_SECOND_LEVEL):
        return found
    # With no writer of its own, a reply is more likely the company's.
    if "name" in found or "person" in found:
        return found
    return {}


def _meaning_of_part(part: str) -> str:
    """The meaning of what is left of `评论2点赞` or `二级评论人` without its prefix."""
    return meaning_of(part) or meaning_of(f"评论{part}") or part
