"""Who speaks in a conversation, and which of them are no customers."""

from dataclasses import dataclass
from typing import Any

from voc_hooks.material.digests import digest
from voc_hooks.material.ingest.names import is_nameless, suggests
from voc_hooks.material.ingest.readings import Reading
from voc_hooks.material.nameless import nameless
from voc_hooks.store.material import AUTHOR, CUSTOMER

_MOST_LISTED = 50
_LEAST_ASKING = 0.4  # Of an interviewer's turns.


@dataclass(slots=True)
class Speaker:
    name: str
    voice: str = CUSTOMER
    is_sure: bool = True
    is_side: bool = False  # Its name is that of a role, and no one's own.
    turns: int = 0
    questions: int = 0
    size: int = 0


def mark_of_speaker(name: str) -> str:
    return digest(" ".join(name.casefold().split()))


class Speakers:
    def __init__(self, reading: Reading) -> None:
        self.all: dict[str, Speaker] = {}
        self.reading = reading
        self._given, self._likely = reading.voices(), reading.voices("likelyVoices")
        self.are_corrected = bool(self._given)

    def named(self, name: str, *, is_host: bool | None = None, is_side: bool = False) -> Speaker:
        """`is_host` is for where the export says so."""
        if name not in self.all:
            speaker = self.all[name] = Speaker(name, is_side=is_side)
            if voice := self._given.get(mark := mark_of_speaker(name)):
                speaker.voice = voice
            elif suggests(name, "host") if is_host is None else is_host:
                speaker.voice = AUTHOR
            elif mark in self._likely:
                speaker.voice, speaker.is_sure = AUTHOR, False
        return self.all[name]

    def given(self, *names: str) -> str | None:
        """The voice that the user gave to any of them."""
        if not self._given:
            return None
        marks = map(mark_of_speaker, filter(None, names))
        return next((self._given[mark] for mark in marks if mark in self._given), None)

    def hear(self, name: str, text: str) -> None:
        speaker = self.named(name)
        speaker.turns += 1
        speaker.size += len(text)
        speaker.questions += "?" in text or "？" in text or text.rstrip("。").endswith(("吗", "呢"))

    def guess_interviewer(self, *, is_chat: bool) -> None:
        """In a chat it is the customer who asks, so there only names tell."""
        speakers = list(self.all.values())
        if sum(bool(each.turns) for each in speakers) < max(2, len(speakers)) or any(
            each.voice == AUTHOR for each in speakers
        ):
            return
        open_ = [each for each in speakers if self.given(each.name) is None]
        asker = max(
            speakers, key=lambda each: (each.questions / each.turns, -each.size / each.turns)
        )
        others = max(each.questions / each.turns for each in speakers if each is not asker)
        rest = [each for each in speakers if not suggests(each.name, "customer")]
        if len(rest) == 1 and rest[0] in open_:  # All the others are called customers.
            rest[0].voice, rest[0].is_sure = AUTHOR, False
        elif (
            not is_chat
            and asker in open_
            and asker.questions / asker.turns >= max(_LEAST_ASKING, 1.5 * others)
        ):
            asker.voice, asker.is_sure = AUTHOR, False
        else:
            for speaker in open_:
                speaker.is_sure = False

    def facts(self) -> list[dict[str, Any]]:
        """A customer's name is not kept."""
        listed = sorted(self.all.values(), key=lambda each: each.voice == CUSTOMER)[:_MOST_LISTED]
        numbers = {name: number for number, name in enumerate(self.all, 1)}
        return [
            {
                "name": nameless(each.name)
                if each.voice == AUTHOR or each.is_side
                else f"#{numbers[each.name]}",
                "mark": mark_of_speaker(each.name),
                "voice": each.voice,
                "sure": each.is_sure,
                "isNamed": not is_nameless(each.name),
            }
            for each in listed
        ]
