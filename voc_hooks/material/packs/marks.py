"""The marks that stand between a ref and its text, such as `×3 ♥12 (city: Leeds)`."""

import re
from collections import defaultdict

from voc_hooks.material.kinds import AUTHORS_COMMENT, BODY, HEADING, RECORD, REPLY, TITLE
from voc_hooks.material.packs.threads import SharedRef
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip

_LEAST_LIKES = 5
_LONGEST_VALUE = 40  # Characters. A longer value would cost more than the words beside it.
_LONGEST_ATTRIBUTES = 500
_COMMENTS = (RECORD, AUTHORS_COMMENT)
_WORDS_FOR_KINDS = {TITLE: "title", BODY: "body", REPLY: "by_host", AUTHORS_COMMENT: "by_author"}
_SYMBOLS = {"×": "count", "♥": "likes", "★": "rating", "+": "missing"}
_SPEAKER = re.compile(r"S\d+")


def set_marks(task: ActiveTask, refs: list[SharedRef]) -> None:
    """Give each of a unit's refs its marks."""
    speakers = _speaker_numbers(refs)
    attributes = _shown_attributes(task, refs)
    for ref in refs:
        first = ref.records[0]
        marks = _counts(ref)
        if first.kind == HEADING:
            marks.append("#")
        elif first.kind in _WORDS_FOR_KINDS:
            marks.append(task.say(f"pack.{_WORDS_FOR_KINDS[first.kind]}"))
        elif len(speakers) > 1 and _is_one_persons_turn(ref):
            marks.append(f"S{speakers[first.person]}")
        if first.parent and not ref.replies_to:
            marks.append(task.say("pack.reply_elsewhere"))
        if first.rating is not None:
            marks.append(f"★{first.rating}")
        if first.extra:
            marks.append(task.say("pack.with_picture"))
        if attributes:
            marks += _common_attributes(ref, attributes)
        ref.marks = " ".join(marks) or None


def legend_names(task: ActiveTask, marks: str) -> list[str]:
    """What a page's legend must explain if the page shows these marks."""
    names = []
    before_attributes = marks.partition("(")[0]
    for mark in before_attributes.split():
        if mark[0] in _SYMBOLS:
            names.append(_SYMBOLS[mark[0]])
        elif _SPEAKER.fullmatch(mark):
            names.append("speaker")
        elif mark == task.say("pack.by_host"):
            names.append("host")
    return names


def without_counts(marks: str) -> str:
    """Leave out the marks that say nothing of what a text means."""
    return " ".join(mark for mark in marks.split(" ") if not mark.startswith(("×", "♥", "+")))


def _counts(ref: SharedRef) -> list[str]:
    marks = []
    if len(ref.records) > 1:
        marks.append(f"×{len(ref.records)}")
    likes = 0
    for record in ref.records:
        likes += record.likes or 0
    if likes >= _LEAST_LIKES:
        marks.append(f"♥{likes}")
    if ref.missing_replies:
        marks.append(f"+{ref.missing_replies}")
    return marks


def _speaker_numbers(refs: list[SharedRef]) -> dict[int | None, int]:
    """A number for each customer in the unit's conversations, in the order of their first turns."""
    numbers: dict[int | None, int] = {}
    for ref in refs:
        first = ref.records[0]
        if first.time is not None and first.kind in _COMMENTS:
            numbers.setdefault(first.person, len(numbers) + 1)
    return numbers


def _is_one_persons_turn(ref: SharedRef) -> bool:
    first = ref.records[0]
    return len(ref.records) == 1 and first.time is not None and bool(first.person)


def _shown_attributes(task: ActiveTask, refs: list[SharedRef]) -> dict[int | None, str]:
    """The mark for each set of attributes, where it has any that a pack shows."""
    sets = {record.attributes for ref in refs for record in ref.records if record.attributes}
    if not sets:
        return {}
    parts: dict[int, list[str]] = defaultdict(list)
    for number, name, value in task.material.shown_attributes(sets):
        if len(str(value)) <= _LONGEST_VALUE:
            parts[number].append(f"{name}: {value}")
    marks: dict[int | None, str] = {}
    for number, own in parts.items():
        text = clip("; ".join(own), _LONGEST_ATTRIBUTES)
        marks[number] = f"({text})".replace("|", "/")
    return marks


def _common_attributes(ref: SharedRef, attributes: dict[int | None, str]) -> list[str]:
    """One person's city is not that of all who wrote 好评, so it shows only where they agree."""
    first = ref.records[0]
    mark = attributes.get(first.attributes)
    if mark is None or first.kind not in _COMMENTS:
        return []
    if any(attributes.get(record.attributes) != mark for record in ref.records):
        return []
    return [mark]
