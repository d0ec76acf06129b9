"""How a file is to be read, beyond what it shows itself: the user's corrections, and what other files tell of it."""

from dataclasses import dataclass, field
from typing import Any

from voc_hooks.material.digests import digest
from voc_hooks.to_json import to_json

Json = dict[str, Any]


@dataclass
class TableReading:
    roles: dict[str, str] = field(default_factory=dict)  # By the column's name.
    header_rows: int | None = None
    link: tuple[str, bool] | None = (
        None  # A key that another table shares, and whether this one has the notes.
    )
    is_under_reviews: bool = False  # It is nested in a table of rated records.


@dataclass
class Reading:
    """Of one file. Each entry may name a `sheet`, and later ones win."""

    entries: list[Json] = field(default_factory=list)

    @property
    def stamp(self) -> str | None:
        return digest(to_json(self.entries)) if self.entries else None

    def table(self, sheet: str | None) -> TableReading:
        reading = TableReading()
        for entry in (each for each in self.entries if each.get("sheet") in (None, sheet)):
            reading.roles |= entry.get("roles", {})
            reading.header_rows = entry.get("headerRows", reading.header_rows)
            reading.link = (entry["link"], entry["hasNotes"]) if "link" in entry else reading.link
        return reading

    def voices(self, field: str = "voices") -> dict[str, str]:
        """By the mark of a speaker's name. Those under "likelyVoices" are guesses."""
        return {
            mark: voice for entry in self.entries for mark, voice in entry.get(field, {}).items()
        }


def reading_of(entries: list[Json], path: str, file_digest: str) -> Reading:
    """An entry holds for every file, or for one: under its name, and under any other while its bytes are the same."""
    own = (
        each
        for each in entries
        if each.get("for") in (None, path) or each.get("digest") == file_digest
    )
    return Reading(list(own))
