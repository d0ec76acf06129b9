"""All that one call of `columns` may ask for."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Request:
    """Each item is written as docs/columns.md says. A column may be given as `LAYOUT/COLUMN`."""

    file: str | None = None
    sheet: str | None = None
    # What comes before a header.
    encodings: Sequence[str] = ()
    lists: Sequence[str] = ()
    header_rows: int | None = None
    # What is said of columns and speakers.
    resets: Sequence[str] = ()
    roles: Sequence[str] = ()
    maps: Sequence[str] = ()
    drops: Sequence[str] = ()
    replies: Sequence[str] = ()
    repeat: Sequence[str] = ()
    speakers: Sequence[str] = ()
    time_zone: str | None = None
    confirm: bool = False
