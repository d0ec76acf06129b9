"""Guess the columns that hold further comments in one row: `评论1`, `评论2`, or `二级评论内容`."""

from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.names import part_of_comment, pattern, plain_name

_LEAST_PARENT_BYTES = 12


def wide_comments(columns: Columns) -> list[dict[str, int]]:
    """For each of a note's comments that stand side by side, its columns by their meanings."""
    by_number: dict[str, dict[str, int]] = {}
    for index, name in enumerate(columns.full_names):
        match = pattern("wide").match(plain_name(name))
        if match:
            # The number may stand before or after the part: `评论2点赞` or `评论点赞2`.
            number = match[1] or match[4]
            part = match[2] or match[3] or "text"
            by_number.setdefault(number, {}).setdefault(part_of_comment(part) or part, index)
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
        prefix = pattern("any_reply").match(name)
        if prefix is None or index in columns.fixed:
            continue
        meaning = part_of_comment(name[prefix.end() :] or "text")
        if meaning == "text" and not columns.shapes[index].is_wordy:
            continue
        if meaning in ("text", "name", "person", "date", "likes"):
            found.setdefault(meaning, index)
    others = [shape for index, shape in enumerate(columns.shapes) if index not in found.values()]
    has_parent = any(shape.is_wordy and shape.size > _LEAST_PARENT_BYTES for shape in others)
    if "text" not in found or not has_parent or columns.wide:
        return {}
    if pattern("second_level").match(plain_name(columns.header[found["text"]])):
        return found
    # With no writer of its own, a reply is more likely the company's.
    if "name" in found or "person" in found:
        return found
    return {}
