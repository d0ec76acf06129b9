"""How a file is to be read: the user's corrections, and what other files tell of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from voc_hooks.material.digests import digest
from voc_hooks.to_json import to_json

Json = dict[str, Any]

_MARK_LENGTH = 6  # A model types it, and a task has few layouts.


def layout_of(header: Sequence[str]) -> str:
    """The mark of a header. Neither case, spacing nor the order of its names changes it."""
    names = [folded(name) or f"#{number}" for number, name in enumerate(header, 1)]
    return digest(to_json(sorted(names)))[:_MARK_LENGTH]


def folded(text: str) -> str:
    """A column's name or a value as it is compared: without case or spaces."""
    return "".join(text.split()).casefold()


@dataclass
class TableReading:
    # The roles that the user gave, by the column's name.
    roles: dict[str, str] = field(default_factory=dict)
    # The roles that an earlier release guessed, by which a stored task keeps its figures.
    earlier_roles: dict[str, str] = field(default_factory=dict)
    header_rows: int | None = None
    # The name of a key that another table shares, and whether this one has the notes.
    link: str | None = None
    has_notes: bool = False
    # It is nested in a table of rated records.
    is_under_reviews: bool = False


@dataclass
class FileReading:
    """The entries that hold for one file. Each may name a `sheet`, and later ones win."""

    entries: list[Json] = field(default_factory=list)

    @property
    def stamp(self) -> str | None:
        """A digest that is kept with the file's facts, to tell when it must be read again."""
        return digest(to_json(self.entries)) if self.entries else None

    def table(self, sheet: str | None) -> TableReading:
        reading = TableReading()
        for entry in self.entries:
            if entry.get("sheet") not in (None, sheet):
                continue
            reading.roles |= entry.get("roles", {})
            reading.earlier_roles |= entry.get("earlierRoles", {})
            reading.header_rows = entry.get("headerRows", reading.header_rows)
            if "link" in entry:
                reading.link = entry["link"]
                reading.has_notes = entry["hasNotes"]
        return reading

    def voices(self, field: str = "voices") -> dict[str, str]:
        """The voices by the mark of a speaker's name. Those under "likelyVoices" are guesses."""
        voices = {}
        for entry in self.entries:
            voices.update(entry.get(field, {}))
        return voices


def reading_of(entries: list[Json], path: str, file_digest: str) -> FileReading:
    """The entries for every file, and those for this one, known by its name or by its bytes."""
    own = [
        entry
        for entry in entries
        if entry.get("for") in (None, path) or entry.get("digest") == file_digest
    ]
    return FileReading(own)
