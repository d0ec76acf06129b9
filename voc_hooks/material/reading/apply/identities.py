"""What makes a row the record that it is, wherever it stands, and how sure that is.

A record is known in three ways:

- Its *id* names it in stored labels, so what goes into one must not change.
- Its *sign* is equal in every copy of it. Nothing that changes between scrapes goes into it.
- Its *slot* is equal in every version of it, so its words do not go into it.

`grouping.repeats` compares the signs and the slots of the whole task.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from voc_hooks.material.digests import identity_of
from voc_hooks.material.reading import dates
from voc_hooks.record import Record

# A record's certainty says where another with the same sign is a repeat of it.
AS_TOLD = 4  # Anywhere, whoever wrote it and when: a reading has said what makes a repeat.
ANYWHERE = 3
IN_ONE_UNIT = 2
IN_ONE_FILE = 1
IN_A_COPY = 0  # Two people may write the same, so only where the rows around it are copied too.
NEVER = -1

LONG_ID = 8  # Characters. A shorter id may be a row's number, which every file has again.
TELLING_BYTES = 42

# Each thing that two people would seldom share is worth some clues. Two equal rows are one record
# where they have enough. Two people may well write 好评 within one minute, or as t***1 on one day.
_ENOUGH_CLUES = 3
_ACCOUNT = 3
_SECOND = 3
_MINUTE = 2
_TELLING_WORDS = 2
_DAY = 1
_MASKED_NAME = 1
_SHORT_ID = 1
_SCRAPED = 1  # It counts beside a masked name alone, since anonymous rows are scraped too.

_INSTANT = re.compile(r":\d\d:(?!00)\d\d")
_CLOCK = re.compile(r"(?<![\d:+-])(?!0?0:00)\d\d?:\d\d")
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(?!00)(\d\d))?")
_UNIX_TIME = re.compile(r"\d{10}")
_SINCE_THEN = re.compile(r"\b(?:ago|today|yesterday)\b|前|[今昨]天|刚刚", re.IGNORECASE)


class Clues(NamedTuple):
    """What a row tells of its record, beside the record's own fields."""

    words: str  # All that the person wrote in the row.
    when: str  # Its date, as the cell has it.
    short_id: str = ""
    about: str = ""  # Its other cells that stay the same from one scrape to the next.
    source: str = ""  # The names of its columns of words. A follow-up is no edit of a review.
    is_scraped: bool = False


def name_by_export(record: Record, export_id: str, rest: str) -> None:
    """Set the id of a record that the export has numbered.

    `rest` is what else tells it from another, in case the number is only that of a row.
    """
    if len(export_id) >= LONG_ID:
        record.id = identity_of(f"{export_id} {record.text}")
    else:
        record.id = identity_of(f"{export_id} {rest} {record.text}")


def name_by_content(record: Record, when: str, rest: str) -> None:
    """Set the id of a record from who wrote it, when, and what."""
    content = f"{record.person} {_moment(when)} {record.rating} {rest} {record.text}"
    record.id = identity_of(content)


def sign_as_told(record: Record, cells: list[str]) -> None:
    """Make one record of all the rows that have these cells, as a reading asks."""
    record.sign = identity_of("\0".join(cells))
    record.slot = record.sign
    record.certainty = AS_TOLD


def sign_by_export(record: Record, export_id: str, source: str) -> None:
    """Sign a record that has a long id from its export. Its own id serves as its sign."""
    record.slot = identity_of(f"{export_id} {source}")
    record.certainty = ANYWHERE


def sign_by_clues(record: Record, clues: Clues) -> None:
    """Set the sign, the slot and the certainty of a record that has no long id."""
    when = clues.when
    if record.date is None and is_telling(clues.words) and _SINCE_THEN.search(when):
        # "2 days ago" is "5 days ago" in the next scrape.
        when = ""
    time_clues = _time_clues(when)
    short_id = clues.short_id
    about = clues.about
    if record.writer and time_clues >= _MINUTE:
        # That is one person, whatever numbers a scraper has given to its rows and its pages.
        short_id = ""
        about = ""
    who = f"{record.writer} {_moment(when)}"
    record.sign = identity_of(f"{who} {short_id} {record.rating} {about} {clues.words}")
    if (record.writer and when) or time_clues == _SECOND:
        record.slot = identity_of(f"{who} {record.key} {clues.source}")
    elif short_id and (record.writer or when):
        record.slot = identity_of(f"{who} {record.key} {clues.source} {short_id}")
    record.certainty = _certainty(record, clues, time_clues)


def sign_as_part(part: Record, whole: Record, name: str) -> None:
    """Sign one of several records that a row gives, so that it is a repeat where the row is."""
    part.sign = identity_of(f"{whole.sign or whole.id} {name}")
    part.slot = whole.slot
    part.writer = whole.writer
    part.certainty = whole.certainty


def is_telling(text: str) -> bool:
    """Whether it is too long for two people to have written it by chance."""
    return len(text.encode("utf-8", "replace")) >= TELLING_BYTES


def _certainty(record: Record, clues: Clues, time_clues: int) -> int:
    # Shops list one review under each variant of a product.
    is_dated_review = time_clues > 0 and record.rating is not None
    if record.person and (time_clues == _SECOND or is_dated_review):
        return ANYWHERE
    count = time_clues
    if record.person:
        count += _ACCOUNT
    elif record.writer:
        count += _MASKED_NAME + _SCRAPED * clues.is_scraped
    if is_telling(clues.words):
        count += _TELLING_WORDS
    if clues.short_id:
        count += _SHORT_ID
    if count >= _ENOUGH_CLUES:
        return IN_ONE_UNIT
    return IN_ONE_FILE if clues.short_id else IN_A_COPY


@lru_cache(maxsize=4096)
def _time_clues(when: str) -> int:
    if not when:
        return 0
    if _INSTANT.search(when) or _UNIX_TIME.match(when):
        return _SECOND
    return _MINUTE if _CLOCK.search(when, _start_of_hour(when)) else _DAY


@lru_cache(maxsize=4096)
def _moment(when: str) -> str:
    """The day and the time of day, spelled the same with or without leading zeros."""
    day = dates.date(when) or when
    if _UNIX_TIME.match(when):
        return f"{day} [0, 0, 0, {int(when[:10])}]"
    found = _TIME.search(when, _start_of_hour(when))
    if found is None:
        return f"{day} "
    hour, minute, second = found.groups("0")
    return f"{day} [{int(hour)}, {int(minute)}, {int(second)}, 0]"


def _start_of_hour(when: str) -> int:
    """Where a time of day can start at the earliest. Trying each digit of the day is slow."""
    return max(0, when.find(":") - 2)
