"""Turn a conversation into items: a record for each turn of a customer, and the rest as context."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from voc_hooks.material.ingest import dates
from voc_hooks.material.ingest.identities import is_telling
from voc_hooks.material.ingest.names import is_nameless
from voc_hooks.material.ingest.speakers import Speakers
from voc_hooks.material.items import (
    ANYWHERE,
    NEVER,
    Item,
    former_marks,
    identity_of,
    nameless,
    person_of,
)
from voc_hooks.material.kinds import HEADING, RECORD, REPLY
from voc_hooks.material.readers.conversations import as_conversation
from voc_hooks.material.readers.conversations.labels import name_and_account
from voc_hooks.material.readers.parts import Conversation
from voc_hooks.material.readers.text import read_text
from voc_hooks.store.material import CUSTOMER

_MOST_NAMES = 200


def conversation_items(conversation: Conversation, speakers: Speakers) -> Iterator[Item]:
    turns = conversation.turns
    for turn in turns:
        if turn.speaker:
            speakers.hear(turn.speaker, turn.text)
    speakers.guess_interviewer(is_chat=any(turn.date for turn in turns))
    names = names_pattern(
        name for name, speaker in speakers.all.items() if speaker.voice == CUSTOMER
    )
    items = [*_turn_items(conversation, speakers, names), *_context_items(conversation, names)]
    return iter(sorted(items, key=lambda item: (item.number, item.kind != HEADING)))


def conversation_in(cell: str) -> Conversation | None:
    """A ticket may hold its whole exchange in one cell."""
    document = next(read_text(cell, has_headings=False), None) if "\n" in cell else None
    return as_conversation(document) if document else None


def names_pattern(names: Iterable[str]) -> re.Pattern[str] | None:
    """People greet each other by a full name, or by a part of it."""
    names = (" ".join(name_and_account(name)[0].split()) for name in names)
    real = [name for name in names if person_of("", name) and not is_nameless(name)][:_MOST_NAMES]
    parts = {
        part
        for name in real
        if " " in name
        for part in name.split()
        if part.istitle() and len(part) > 2
    }
    known = sorted(
        {*(name for name in real if len(name) > (3 if name.isascii() else 1)), *parts},
        key=len,
        reverse=True,
    )
    return (
        re.compile(rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, known))})(?![A-Za-z])")
        if known
        else None
    )


def without(names: re.Pattern[str] | None, text: str) -> str:
    return nameless(names.sub(_in_place_of_name, text) if names else text)


def _in_place_of_name(found: re.Match[str]) -> str:
    """Chinese words that stood right after it would be taken for a mention."""
    return "@ " if found.string[found.end() : found.end() + 1].isalnum() else "@"


def _turn_items(
    conversation: Conversation, speakers: Speakers, names: re.Pattern[str] | None
) -> Iterator[Item]:
    turns = conversation.turns
    month_first = next(
        (order for turn in turns if (order := dates.order_of(turn.date)) is not None), None
    )
    opening = " ".join(turn.text for turn in turns[:4])
    seen: Counter[str] = Counter()
    for turn in turns:
        scope = opening if is_nameless(turn.speaker) else ""
        name, account = name_and_account(turn.speaker)
        person = identity_of(f"{scope}{(account or name).casefold()}") if turn.speaker else None
        kind = REPLY if turn.speaker and speakers.named(turn.speaker).voice != CUSTOMER else RECORD
        text = without(names, turn.text)
        seen[said := f"{person} {turn.date} {turn.time} {turn.text}"] += 1
        is_placed = (
            person and turn.time and (turn.date or is_telling(text))
        )  # So a second export is known.
        yield Item(
            None,
            turn.number,
            kind,
            None,
            text,
            person=person,
            date=dates.date(turn.date, month_first),
            identity=identity_of(f"{seen[said]} {said}"),
            certainty=ANYWHERE if is_placed else NEVER,
            formerly=former_marks(text, *turn.paragraphs),
            time=turn.time,
        )


def _context_items(conversation: Conversation, names: re.Pattern[str] | None) -> Iterator[Item]:
    for paragraph in conversation.context:
        kind, text = HEADING if paragraph.level else REPLY, without(names, paragraph.text)
        identity, formerly = (
            identity_of(f"{paragraph.number} {text}"),
            former_marks(text, paragraph.text),
        )
        yield Item(
            None,
            paragraph.number,
            kind,
            None,
            text,
            identity=identity,
            certainty=NEVER,
            formerly=formerly,
        )
