"""Turn a conversation into records: one for each turn of a customer, and the rest as context."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator

from voc_hooks.material.digests import identity_of
from voc_hooks.material.kinds import HEADING, RECORD, REPLY
from voc_hooks.material.nameless import former_marks, nameless
from voc_hooks.material.readers.conversations import as_conversation
from voc_hooks.material.readers.conversations.labels import name_and_account
from voc_hooks.material.readers.parts import Conversation, Turn
from voc_hooks.material.readers.text import read_text
from voc_hooks.material.reading import dates
from voc_hooks.material.reading.apply.identities import ANYWHERE, NEVER, is_telling
from voc_hooks.material.reading.apply.speakers import Speakers
from voc_hooks.material.reading.names import is_nameless
from voc_hooks.material.reading.people import person_of
from voc_hooks.material.reading.readings import Json
from voc_hooks.record import Record
from voc_hooks.store.material import CUSTOMER

_MOST_NAMES = 200
_OPENING_TURNS = 4
_LEAST_COMMON = 5  # People also type a name in lower case now and then.
_WORD = re.compile(r"[A-Za-z]{3,}")


def conversation_records(conversation: Conversation, speakers: Speakers) -> list[Record]:
    """The turns and the text around them, in the order of the file."""
    for turn in conversation.turns:
        if turn.speaker in conversation.hosts:
            speakers.named(turn.speaker, is_host=True)
        elif turn.speaker:
            speakers.hear(turn.speaker, turn.text)
    speakers.guess_interviewer(is_chat=any(turn.date for turn in conversation.turns))
    customers = [name for name, speaker in speakers.all.items() if speaker.voice == CUSTOMER]
    people = [name for name in customers if name not in conversation.hosts]
    names = names_pattern(people, _common_words(conversation))
    records = [*_turns(conversation, speakers, names), *_context(conversation, names)]
    return sorted(records, key=lambda record: (record.number, record.kind != HEADING))


def conversation_facts(conversation: Conversation) -> Json:
    """What grouping and `prepare`'s reply need to know of a file that is a conversation."""
    turns = conversation.turns
    is_unordered = _month_first(conversation) is None
    return {
        "isTalk": True,
        "isPart": conversation.is_part,
        "isUndated": is_unordered and any(dates.is_ambiguous(turn.date) for turn in turns),
        "hasOnlyNotices": not turns and not conversation.context,
        "notices": conversation.notices,
        "messages": sum(bool(turn.id) for turn in turns),
        "sheet": conversation.sheet,
    }


def conversation_in(cell: str) -> Conversation | None:
    """The conversation in a cell, since a ticket may hold its whole exchange in one."""
    if "\n" not in cell:
        return None
    document = next(read_text(cell, has_headings=False), None)
    return as_conversation(document) if document else None


def names_pattern(
    labels: Iterable[str], common_words: Container[str] = ()
) -> re.Pattern[str] | None:
    """A pattern for these speakers' names, whole or in part, as people greet each other by them."""
    real = []
    for label in labels:
        name, _ = name_and_account(label)
        name = " ".join(name.split())
        if person_of("", name) and not is_nameless(name):
            real.append(name)
    spellings = set()
    for name in real[:_MOST_NAMES]:
        # A shorter name is too likely to be a word.
        shortest = 4 if name.isascii() else 2
        if len(name) >= shortest:
            spellings.add(name)
        if " " in name:
            spellings.update(part for part in name.split() if part.istitle() and len(part) > 2)
    spellings = {spelling for spelling in spellings if spelling.lower() not in common_words}
    if not spellings:
        return None
    any_name = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.compile(rf"(?<![A-Za-z])(?:{any_name})(?![A-Za-z])")


def without(names: re.Pattern[str] | None, text: str) -> str:
    """The text with @ in place of these names, and masked like any other."""
    if names:
        text = names.sub(_in_place_of_name, text)
    return nameless(text)


def _common_words(conversation: Conversation) -> set[str]:
    """The words that are mostly in lower case, and so no name, though someone is The Tea Man."""
    counts = Counter(_WORD.findall(" ".join(turn.text for turn in conversation.turns)))
    return {
        word
        for word, count in counts.items()
        if word.islower() and count >= _LEAST_COMMON and count > counts[word.title()]
    }


def _in_place_of_name(found: re.Match[str]) -> str:
    # With no space, Chinese words right after the @ would be taken for a mention.
    following = found.string[found.end() : found.end() + 1]
    return "@ " if following.isalnum() else "@"


def _turns(
    conversation: Conversation, speakers: Speakers, names: re.Pattern[str] | None
) -> Iterator[Record]:
    turns = conversation.turns
    month_first = _month_first(conversation)
    opening = " ".join(turn.text for turn in turns[:_OPENING_TURNS])
    seen: Counter[str] = Counter()
    for turn in turns:
        record = Record(RECORD, without(names, turn.text), conversation.sheet, turn.number)
        record.time = turn.time
        record.likes = turn.likes
        record.date = dates.date(turn.date, month_first, speakers.reading.zone)
        sources = turn.paragraphs
        if turn.id and record.text != turn.text:
            # Format 2 masked a message's contacts too, but left its markup in.
            sources += tuple(map(nameless, sources))
        record.formerly = former_marks(record.text, *sources)
        if turn.speaker:
            record.person = _person(turn, opening)
            if speakers.named(turn.speaker).voice != CUSTOMER:
                record.kind = REPLY
        if turn.id:
            _identify_message(record, turn)
        else:
            _identify_turn(record, turn, seen)
        yield record


def _month_first(conversation: Conversation) -> bool | None:
    """The order of the dates. One with a day over 12 settles it for all."""
    for turn in conversation.turns:
        order = dates.order_of(turn.date)
        if order is not None:
            return order
    return conversation.month_first


def _identify_message(record: Record, turn: Turn) -> None:
    """A message that its app has numbered is known again in any export, in any format."""
    record.export_id = turn.id
    record.parent = turn.parent or None
    record.id = identity_of(f"{turn.id} {turn.date} {turn.time} {' '.join(turn.text.split())}")
    record.certainty = ANYWHERE


def _identify_turn(record: Record, turn: Turn, seen: Counter[str]) -> None:
    said = f"{record.person} {turn.date} {turn.time} {turn.text}"
    seen[said] += 1
    record.id = identity_of(f"{seen[said]} {said}")
    # A turn that is placed well enough is known again in a second export of the chat.
    is_placed = record.person and turn.time and (turn.date or is_telling(record.text))
    record.certainty = ANYWHERE if is_placed else NEVER


def _person(turn: Turn, opening: str) -> int:
    """A speaker's number. `Speaker 1` is someone else in each file, so its opening is added."""
    if turn.account:
        return identity_of(turn.account)
    name, account = name_and_account(turn.speaker)
    who = (account or name).casefold()
    if is_nameless(turn.speaker):
        who = opening + who
    return identity_of(who)


def _context(conversation: Conversation, names: re.Pattern[str] | None) -> Iterator[Record]:
    for paragraph in conversation.context:
        kind = HEADING if paragraph.level else REPLY
        text = without(names, paragraph.text)
        record = Record(kind, text, None, paragraph.number, certainty=NEVER)
        record.id = identity_of(f"{paragraph.number} {text}")
        record.formerly = former_marks(text, paragraph.text)
        yield record
