"""The turns of a transcript or a chat. Each runs from its head to the next, or to a heading."""

import re
from collections import Counter

from voc_hooks.material.readers.conversations import labels, notices
from voc_hooks.material.readers.conversations.heads import Head, bare_stamp
from voc_hooks.material.readers.conversations.lines import Draft, TextLine
from voc_hooks.material.readers.parts import Conversation

_SPOKEN = re.compile(r"[。！？!?]|\.$")


def read_turns(lines: list[TextLine], heads: list[Head]) -> Conversation:
    conversation = Conversation([])
    conversation.context += [line.as_paragraph() for line in lines[: heads[0].start]]
    counts = Counter(head.speaker for head in heads)
    drafts: list[Draft] = []
    above = lines[: heads[0].start]
    date = ""
    is_under_way = False
    for head, end in zip(heads, [*(head.start for head in heads[1:]), len(lines)], strict=True):
        own = lines[head.start : head.end]
        body = lines[head.end : end]
        if not is_under_way and _is_front_matter(head, counts[head.speaker]):
            conversation.context += [line.as_paragraph() for line in own + body]
            above = body
            continue
        draft = Draft(head.speaker, head.time, head.date, own)
        if not head.time and above and (stamp := bare_stamp(above[-1].text)):
            conversation.context.pop()
            own.insert(0, above[-1])
            draft.time, stamp_date = stamp
            date = stamp_date or date
        draft.date = draft.date or date
        spoken = _spoken(body, head, is_last=end == len(lines))
        above = body[spoken:]
        conversation.context += [line.as_paragraph() for line in above]
        conversation.notices += _fill(draft, head, body[:spoken])
        if draft.words and is_under_way and drafts and _continues(drafts[-1], head):
            drafts[-1].lines += draft.lines
            drafts[-1].add_line("".join(draft.words))
        elif draft.words:
            drafts.append(draft)
        is_under_way = not any(line.level or notices.is_banner(line.text) for line in above)
    conversation.turns = [draft.as_turn() for draft in drafts]
    return conversation


def _is_front_matter(head: Head, turns: int) -> bool:
    """Whether a head before the first turn is a field, such as `Project: Kettles`."""
    if head.time or not head.words or _SPOKEN.search(head.words) or len(head.speaker) == 1:
        return False
    return turns == 1 or (
        labels.is_role(head.speaker) and labels.is_name(re.split("[，（(]", head.words)[0].strip())
    )


def _spoken(body: list[TextLine], head: Head, is_last: bool) -> int:
    """How many of the lines under a head are its speaker's."""
    for index, line in enumerate(body):
        is_heading = line.level and (index or head.words or not head.date)
        is_rule = notices.is_banner(line.text)
        if is_heading or (is_rule and (index + 1 == len(body) or not _is_plain_rule(line, head))):
            return index
    has_next_time = body and not head.time and not is_last and bare_stamp(body[-1].text)
    return len(body) - 1 if has_next_time else len(body)


def _is_plain_rule(line: TextLine, head: Head) -> bool:
    """People type a few dashes inside a message."""
    return bool(head.date) and len(line.text) < 20 and len(set(line.text)) == 1


def _fill(draft: Draft, head: Head, body: list[TextLine]) -> int:
    """Give the draft its words, and return the number of notices among them."""
    draft.lines += body
    if not head.speaker or labels.is_app(head.speaker):
        return 1
    left_out = 0
    for text in [head.words, *(line.text for line in body)]:
        if notices.is_notice(text):
            left_out += 1
        elif text:
            draft.add_line(text)
    return left_out if draft.words else 1


def _continues(last: Draft, head: Head) -> bool:
    """Whether a head only goes on with the last turn, as a transcriber's does after a pause."""
    return last.speaker == head.speaker and bool(head.time) and not head.date and not last.is_full()
