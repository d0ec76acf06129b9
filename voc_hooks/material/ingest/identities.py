"""What makes a row the record that it is, wherever it stands, and how sure that is."""

import re

from voc_hooks.material.ingest import dates
from voc_hooks.material.items import ANYWHERE, IN_A_COPY, IN_ONE_UNIT, identity_of

_INSTANT = re.compile(
    r":\d\d:(?!00)\d\d|^\d{10}"
)  # Two people may well write 好评 within one minute.
_TIME = re.compile(r"(\d\d?):(\d\d)(?::(?!00)(\d\d))?|^(\d{10})")
_LONG_ID = 8  # A shorter one may be a row's number, which every file has again.
_TELLING_BYTES = 42


def identify(
    text: str,
    record: str | None = None,
    person: int | None = None,
    when: str = "",
    rating: object = None,
    rest: str = "",
) -> tuple[int, int]:
    """The identity, and the certainty. `rest` is what else tells it from another."""
    if record:
        if len(record) >= _LONG_ID:
            return identity_of(f"{record} {text}"), ANYWHERE
        return identity_of(f"{record} {rest} {text}"), IN_ONE_UNIT
    time = [int(part or 0) for part in found.groups()] if (found := _TIME.search(when)) else ""
    identity = identity_of(f"{person} {dates.date(when) or when} {time} {rating} {rest} {text}")
    is_instant = _INSTANT.search(when) is not None
    if person and (
        is_instant or (when and rating is not None)
    ):  # Shops list a review under each variant.
        return identity, ANYWHERE
    return identity, IN_ONE_UNIT if person or is_instant or (
        when and is_telling(text)
    ) else IN_A_COPY


def is_telling(text: str) -> bool:
    """Whether it is too long for two people to have written it by chance."""
    return len(text.encode("utf-8", "replace")) >= _TELLING_BYTES
