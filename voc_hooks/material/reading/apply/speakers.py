"""Who speaks in a conversation, and which of them are no customers."""

from dataclasses import dataclass
from typing import Any

from voc_hooks.material.digests import digest
from voc_hooks.material.nameless import nameless
from voc_hooks.material.reading.names import is_nameless, suggests
from voc_hooks.material.reading.readings import FileReading
from voc_hooks.store.material import AUTHOR, CUSTOMER

_MOST_LISTED = 50
_LEAST_ASKING = 0.4  # The share of an interviewer's turns that are questions.


@dataclass(slots=True)
class Speaker:
    name: str
    voice: str = CUSTOMER
    is_sure: bool = True
    is_side: bool = False  # Its name is that of a role, and no one's own.
    turns: int = 0
    questions: int = 0

    @property
    def asking(self) -> float:
        """The share of their turns that are questions."""
        return self.questions / self.turns

    def assume_host(self) -> None:
        self.voice = AUTHOR
        self.is_sure = False


def mark_of_speaker(name: str) -> str:
    return digest(" ".join(name.casefold().split()))


class Speakers:
    """The speakers of one file."""

    def __init__(self, reading: FileReading) -> None:
        self.all: dict[str, Speaker] = {}
        self.reading = reading
        self._given = reading.voices()
        self._likely = reading.voices("likelyVoices")
        self.are_corrected = bool(self._given)

    def named(self, name: str, *, is_host: bool | None = None, is_side: bool = False) -> Speaker:
        """The speaker of this name, who is added if new. `is_host` is what the export says."""
        if name in self.all:
            return self.all[name]
        speaker = self.all[name] = Speaker(name, is_side=is_side)
        mark = mark_of_speaker(name)
        if is_host is None:
            is_host = suggests(name, "host")
        if mark in self._given:
            speaker.voice = self._given[mark]
        elif is_host:
            speaker.voice = AUTHOR
        elif mark in self._likely:
            speaker.assume_host()
        return speaker

    def given(self, *names: str) -> str | None:
        """The voice that the user gave to any of these names."""
        if not self._given:
            return None
        for name in names:
            if name and mark_of_speaker(name) in self._given:
                return self._given[mark_of_speaker(name)]
        return None

    def hear(self, name: str, text: str) -> None:
        """Count one turn."""
        speaker = self.named(name)
        speaker.turns += 1
        if "?" in text or "？" in text or text.rstrip("。").endswith(("吗", "呢")):
            speaker.questions += 1

    def guess_interviewer(self, *, is_chat: bool) -> None:
        """Where no host is known, take the likeliest speaker for one, or mark all as unsure."""
        # A bot is not heard, since it does not show which of the people are staff.
        speakers = [each for each in self.all.values() if each.turns]
        if len(speakers) < 2 or any(each.voice == AUTHOR for each in speakers):
            return
        undecided = [each for each in speakers if self.given(each.name) is None]
        not_called_customer = [each for each in speakers if not suggests(each.name, "customer")]
        asker = _asker(speakers)
        if len(not_called_customer) == 1 and not_called_customer[0] in undecided:
            not_called_customer[0].assume_host()
        elif asker and asker in undecided and not is_chat:
            # In a chat it is the customer who asks, so there only names tell.
            asker.assume_host()
        else:
            for speaker in undecided:
                speaker.is_sure = False

    def facts(self) -> list[dict[str, Any]]:
        """What is kept of each speaker, hosts first. A customer has a number, and not a name."""
        facts = []
        # In a large group, the staff who are to be told apart are among those who write most.
        ranked = sorted(self.all.values(), key=lambda each: (each.voice == CUSTOMER, -each.turns))
        listed = {speaker.name for speaker in ranked[:_MOST_LISTED]}
        for number, speaker in enumerate(self.all.values(), 1):
            if speaker.name not in listed:
                continue
            may_be_named = speaker.voice == AUTHOR or speaker.is_side
            facts.append(
                {
                    "name": nameless(speaker.name) if may_be_named else f"#{number}",
                    "mark": mark_of_speaker(speaker.name),
                    "voice": speaker.voice,
                    "sure": speaker.is_sure,
                    "isNamed": not is_nameless(speaker.name),
                }
            )
        facts.sort(key=lambda speaker: speaker["voice"] == CUSTOMER)
        return facts


def _asker(speakers: list[Speaker]) -> Speaker | None:
    """The one who asks often, and well more than anyone else."""
    asker = max(speakers, key=lambda each: each.asking)
    others = max(each.asking for each in speakers if each is not asker)
    if asker.asking >= max(_LEAST_ASKING, 1.5 * others):
        return asker
    return None
