"""WebVTT and SRT."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from voc_hooks.material.readers.conversations import labels, notices
from voc_hooks.material.readers.conversations.lines import Draft, TextLine, ends_sentence, ends_wide
from voc_hooks.material.readers.parts import Conversation

_CLOCK = r"(?:(\d{1,3}):)?(\d\d?):(\d\d?)(?:[.,]\d{1,3})?"
_TIMING = re.compile(rf"{_CLOCK} ?--> ?{_CLOCK}(?: [a-z]+:\S+| [XY][12]:\d+)*")
_BLOCK = re.compile(r"(?:WEBVTT|NOTE)(?: |$)|(?:STYLE|REGION)$")
_ID = re.compile(r"\d+|[0-9a-f]{8}-[0-9a-f/-]+")
_VOICE = re.compile(r"<v(?:\.[^ <>]*)? ([^<>]{1,80})>")
_TAG = re.compile(
    r"</?(?:[cibuv]|font|lang|ruby|rt)(?:[. ][^<>]{0,200})?>|<\d[\d:.]+>|\{\\[^{}]{0,80}\}"
)
_CHANGE = re.compile(r"(?:>>+|[-–](?!\d)) ?")
_PREFIX = re.compile(
    r"(?:[\[【]([^\[\]【】]{1,40})[\]】] ?[:：]?|([^:：，。！？!?]{1,50})(?:：|:(?!\d|//))) ?(?=\S)"
)
_PAUSE = 3  # Seconds. No sentence runs on over a longer one.


@dataclass
class Cue:
    start: int
    end: int
    lines: list[TextLine]
    texts: list[str] = field(default_factory=list)


def has_cues(lines: list[TextLine]) -> bool:
    first = next((index for index, line in enumerate(lines) if "-->" in line.text), None)
    if first is None or not _TIMING.fullmatch(lines[first].text):
        return False
    return first < 8 or lines[0].text.startswith("WEBVTT")


def read_cues(lines: list[TextLine]) -> Conversation:
    """Join subtitles into turns: a new one starts with another speaker, or after a sentence."""
    conversation = Conversation([])
    cues = _cues(lines, conversation)
    _name_first_lines(cues)
    speakers = _speakers(cues)
    is_punctuated = sum(ends_sentence(cue.texts[-1]) for cue in cues if cue.texts) * 3 > len(cues)
    # YouTube shows each line again above the next.
    is_rolling = any("><c>" in line.text for line in lines)
    drafts: list[Draft] = []
    end = 0
    for cue in cues:
        is_heard = False
        for speaker, words in _speech(cue, speakers):
            last = drafts[-1] if drafts else None
            if last and is_rolling and words == last.words[-1]:
                continue
            runs_on = False
            if last and cue.start - end <= _PAUSE:
                runs_on = _runs_on(last.words[-1], words, is_punctuated)
            if last and _is_same_speaker(last, speaker, is_heard):
                if last.is_full():
                    drafts.append(Draft(last.speaker, _cited(cue.start)))
            elif not last or last.is_full() or speaker is not None or not runs_on:
                drafts.append(Draft(speaker or "", _cited(cue.start)))
            if not is_heard:
                drafts[-1].lines += cue.lines
            elif not drafts[-1].lines:  # It starts inside a cue.
                drafts[-1].lines.append(cue.lines[-1]._replace(raw=words))
            drafts[-1].say(words, runs_on)
            is_heard = True
        conversation.notices += not is_heard
        end = cue.end
    conversation.turns = [draft.as_turn() for draft in drafts]
    return conversation


def _is_same_speaker(last: Draft, speaker: str | None, is_in_same_cue: bool) -> bool:
    if speaker is None:
        return bool(last.speaker) or is_in_same_cue
    return speaker != "" and speaker == last.speaker


def _cues(lines: list[TextLine], conversation: Conversation) -> list[Cue]:
    """The file's cues. What is in no cue goes to the conversation's context or notices."""
    timings = [_TIMING.fullmatch(line.text) for line in lines] + [None]
    gaps = (
        [True]
        + [lines[index].number - lines[index - 1].number > 1 for index in range(1, len(lines))]
        + [True]
    )
    cues: list[Cue] = []
    cue_id: list[TextLine] = []
    is_in_block = False
    for index, line in enumerate(lines):
        if timing := timings[index]:
            start = _seconds(*timing.group(1, 2, 3))
            end = _seconds(*timing.group(4, 5, 6))
            cues.append(Cue(start, end, [*cue_id, line]))
            cue_id = []
            is_in_block = False
        elif gaps[index] and _BLOCK.match(line.text) and not timings[index - 1]:
            is_in_block = True
            conversation.notices += 1
        elif timings[index + 1] and _is_id(line, gaps[index], gaps[index + 1]) and not line.level:
            cue_id = [line]
        elif cues and not is_in_block:
            cues[-1].lines.append(line)
            cues[-1].texts.append(line.text)
        elif gaps[index] or not is_in_block:
            conversation.context.append(line.as_paragraph())
    return cues


def _is_id(line: TextLine, gap_before: bool, gap_after: bool) -> bool:
    """Whether the line above a timing is its cue's id, and not the last words of the cue before."""
    if _ID.fullmatch(line.text):
        return gap_before or not gap_after
    return gap_before and not gap_after


def _seconds(hours: str | None, minutes: str, seconds: str) -> int:
    return int(hours or 0) * 3600 + int(minutes) * 60 + int(seconds)


def _name_in(prefix: re.Match[str]) -> str:
    return prefix[1] or prefix[2]


def _name_first_lines(cues: list[Cue]) -> None:
    """Mark the speakers, where each cue has its own on a first line, as Teams once wrote them."""
    firsts = Counter(cue.texts[0] for cue in cues if len(cue.texts) > 1)
    if firsts.total() == len(cues) > len(firsts) and all(map(labels.is_speaker, firsts)):
        for cue in cues:
            cue.texts[:2] = [f"<v {cue.texts[0]}>{cue.texts[1]}"]


def _speakers(cues: list[Cue]) -> set[str]:
    """The prefixes that are names, and not the start of a sentence."""
    texts = (_plain(text)[1] for cue in cues for text in cue.texts if not _VOICE.search(text))
    counts = Counter(_name_in(found) for text in texts if (found := _PREFIX.match(text)))
    if counts.total() > max(len(cues) * 0.7, 1):
        return set(counts)
    named = {
        name for name in counts if labels.is_speaker(name) and counts.total() >= min(2, len(cues))
    }
    return named | set(filter(labels.is_role, counts))


def _speech(cue: Cue, speakers: set[str]) -> Iterator[tuple[str | None, str]]:
    """The cue's words, each piece with its speaker.

    The speaker is None where the cue does not say, and "" where it says only that another speaks.
    """
    speaker: str | None = None
    for text in cue.texts:
        for index, piece in enumerate(_VOICE.split(text)):
            if index % 2:
                speaker = html.unescape(piece).strip()
                continue
            is_change, words = _plain(piece)
            prefix = _PREFIX.match(words)
            if not speaker and prefix and _name_in(prefix) in speakers:
                speaker = _name_in(prefix).strip()
                words = words[prefix.end() :]
            elif is_change and speaker is None:
                speaker = ""
            if words and not notices.is_sound(words):
                yield speaker, words
                speaker = None


def _plain(text: str) -> tuple[bool, str]:
    words = html.unescape(_TAG.sub("", text)).strip()
    change = _CHANGE.match(words)
    return (True, words[change.end() :]) if change else (False, words)


def _runs_on(before: str, words: str, is_punctuated: bool) -> bool:
    """Whether the words go on with the sentence before them."""
    if ends_sentence(before):
        return False
    if before[-1] in ",，、" or words[0].islower():
        return True
    return is_punctuated and (ends_wide(before) or before[-1].isalnum())


def _cited(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"
