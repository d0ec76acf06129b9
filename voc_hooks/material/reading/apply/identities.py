"""What makes a row the record that it is, wherever it stands, and how sure that is.

Stored labels name records by these ids, so what goes into one must not change.
"""

import re

from voc_hooks.material.digests import identity_of
from voc_hooks.material.reading import dates
from voc_hooks.record import Record

# A record's certainty says where another with the same id is a repeat of it.
ANYWHERE = 2
IN_ONE_UNIT = 1
IN_A_COPY = 0  # Two people may write the same, so only where one file is a copy of the other.
NEVER = -1

LONG_ID = 8  # Characters. A shorter id may be a row's number, which every file has again.

# A time with its seconds. Two people may well write 好评 within one minute.
_INSTANT = re.compile(r":\d\d:(?!00)\d\d|^\d{10}")
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(?!00)(\d\d))?|^(\d{10})")
_TELLING_BYTES = 42


def identify_by_export(record: Record, export_id: str, rest: str) -> None:
    """Set the id and the certainty of a record that the export has numbered.

    `rest` is what else tells it from another, in case the number is only that of a row.
    """
    if len(export_id) >= LONG_ID:
        record.id = identity_of(f"{export_id} {record.text}")
        record.certainty = ANYWHERE
    else:
        record.id = identity_of(f"{export_id} {rest} {record.text}")
        record.certainty = IN_ONE_UNIT


def identify_by_content(record: Record, when: str, rest: str) -> None:
    """Set the id and the certainty of a record from who wrote it, when, and what.

    `when` is its date as the cell has it, and `rest` is what else tells it from another.
    """
    day = dates.date(when) or when
    content = f"{record.person} {day} {_time(when)} {record.rating} {rest} {record.text}"
    record.id = identity_of(content)
    record.certainty = _certainty(record, when)


def is_telling(text: str) -> bool:
    """Whether it is too long for two people to have written it by chance."""
    return len(text.encode("utf-8", "replace")) >= _TELLING_BYTES


def _time(when: str) -> str:
    """The time of day, spelled the same with or without leading zeros."""
    found = _TIME.search(when)
    if found is None:
        return ""
    return str([int(part or 0) for part in found.groups()])


def _certainty(record: Record, when: str) -> int:
    is_instant = _INSTANT.search(when) is not None
    # Shops list one review under each variant of a product.
    is_dated_review = bool(when) and record.rating is not None
    if record.person and (is_instant or is_dated_review):
        return ANYWHERE
    if record.person or is_instant:
        return IN_ONE_UNIT
    if when and is_telling(record.text):
        return IN_ONE_UNIT
    return IN_A_COPY
