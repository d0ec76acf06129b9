"""A reading: how a file is to be read, as plain data. docs/formats.md describes its entries.

An entry holds for every table, or for those of one `layout`, one file or one `sheet`. Later entries
win. Most are the user's corrections, and some are what other files tell of this one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from voc_hooks.material.digests import digest
from voc_hooks.material.readers.parts import PARENT_ROW
from voc_hooks.material.reading.columns import MEANINGS_OF_ROLE, column_name
from voc_hooks.material.reading.dates import CHINA
from voc_hooks.to_json import to_json

Json = dict[str, Any]
Roles = dict[str, str]  # By the column's name.

EVERY_COLUMN = "*"

_MARK_LENGTH = 6  # A model types it, and a task has few layouts.


def layout_of(header: Sequence[str]) -> str:
    """The mark of a header. Neither case, spacing nor the order of its names changes it."""
    own = [name for name in header if name != PARENT_ROW]
    names = [folded(name) or f"#{number}" for number, name in enumerate(own, 1)]
    return digest(to_json(sorted(names)))[:_MARK_LENGTH]


def folded(text: str) -> str:
    """A column's name or a value as it is compared: without case or spaces."""
    return "".join(text.split()).casefold()


@dataclass
class TableReading:
    """What is said of one table. A column has the name that it has in this table."""

    roles: Roles = field(default_factory=dict)
    # The roles that an earlier release guessed, by which a stored task keeps its figures.
    earlier_roles: Roles = field(default_factory=dict)
    # Each rule has a `column` and a `value`. A map also has `to`, and the others may have `isNot`.
    maps: list[Json] = field(default_factory=list)
    drops: list[Json] = field(default_factory=list)
    replies: list[Json] = field(default_factory=list)
    # The columns that make a repeat. With none, no row is one. None leaves it to the usual rules.
    repeat: list[str] | None = None
    zone: str = CHINA
    # The roles that its layout had when it was confirmed.
    confirmed_roles: Roles = field(default_factory=dict)
    # The name of a key that another table shares, and whether this one has the notes.
    link: str | None = None
    has_notes: bool = False
    # It is nested in a table of rated records.
    is_under_reviews: bool = False

    def take(self, entry: Json, names: "_Names") -> None:
        """Add what one entry says to what the earlier ones said."""
        for given in entry.get("reset", ()):
            self._forget(names.like(given))
        for given, role in entry.get("roles", {}).items():
            for name in names.like(given):
                self._give_role(name, role)
        self.earlier_roles |= entry.get("earlierRoles", {})
        self.maps += names.rules(entry.get("maps", ()))
        self.drops += names.rules(entry.get("drops", ()))
        self.replies += names.rules(entry.get("replies", ()))
        if "repeat" in entry:
            found = [names.like(given) for given in entry["repeat"]]
            # A part of the key would take different rows for one.
            if all(found):
                self.repeat = [like[0] for like in found]
        self.zone = entry.get("zone", self.zone)
        if "link" in entry:
            self.link = entry["link"]
            self.has_notes = entry["hasNotes"]

    def _give_role(self, name: str, role: str) -> None:
        """A table has one date, say, so the column that had the role gives it up."""
        self.roles.pop(name, None)
        holders = [other for other, held in self.roles.items() if held == role]
        if role in MEANINGS_OF_ROLE and len(holders) >= len(MEANINGS_OF_ROLE[role]):
            del self.roles[holders[0]]
        self.roles[name] = role

    def _forget(self, columns: list[str]) -> None:
        self.roles = {name: role for name, role in self.roles.items() if name not in columns}
        for rules in (self.maps, self.drops, self.replies):
            rules[:] = [rule for rule in rules if rule["column"] not in columns]
        if not self.repeat or set(self.repeat) & set(columns):
            self.repeat = None


class _Names:
    """The names of one table's columns, which another file of its layout may spell otherwise."""

    def __init__(self, header: Sequence[str]) -> None:
        names = [column_name(name, index) for index, name in enumerate(header)]
        self._names = [name for name in dict.fromkeys(names) if name != PARENT_ROW]

    def like(self, given: str) -> list[str]:
        if given in self._names:
            return [given]
        if given == EVERY_COLUMN:
            return self._names
        wanted = folded(given)
        return [name for name in self._names if folded(name) == wanted]

    def rules(self, rules: Iterable[Json]) -> list[Json]:
        """The rules that are about this table's columns."""
        return [rule | {"column": name} for rule in rules for name in self.like(rule["column"])]


@dataclass
class FileReading:
    """The entries that hold for one file, and the roles of each layout that was confirmed."""

    entries: list[Json] = field(default_factory=list)
    confirmed: dict[str, Roles] = field(default_factory=dict)

    @property
    def encoding(self) -> str | None:
        encoding: str | None = self._last("encoding", None)
        return encoding

    @property
    def lists(self) -> list[str]:
        """The lists that hold the records, if it is a JSON file and the user has named any."""
        return self._last("lists", None) or []

    @property
    def zone(self) -> str:
        return self._last("zone", None) or CHINA

    def header_rows(self, sheet: str | None) -> int | None:
        count: int | None = self._last("headerRows", sheet)
        return count

    def stamp(self, facts: Json) -> str | None:
        """A digest that is kept with the file's facts, to tell when it must be read again."""
        if "tables" not in facts and "speakers" not in facts:
            return self.encoding
        layouts = {table["layout"] for table in facts.get("tables", ())}
        own = [entry for entry in self.entries if entry.get("layout") in (None, *layouts)]
        return digest(to_json(own))

    def table(self, sheet: str | None, header: Sequence[str]) -> TableReading:
        layout = layout_of(header)
        names = _Names(header)
        reading = TableReading()
        for entry in self.entries:
            if entry.get("sheet") in (None, sheet) and entry.get("layout") in (None, layout):
                reading.take(entry, names)
        for given, role in self.confirmed.get(layout, {}).items():
            reading.confirmed_roles |= dict.fromkeys(names.like(given), role)
        return reading

    def voices(self, field: str = "voices") -> dict[str, str]:
        """The voices by the mark of a speaker's name. Those under "likelyVoices" are guesses."""
        voices = {}
        for entry in self.entries:
            voices.update(entry.get(field, {}))
        return voices

    def _last(self, name: str, sheet: str | None) -> Any:
        for entry in reversed(self.entries):
            if name in entry and entry.get("sheet") in (None, sheet):
                return entry[name]
        return None


@dataclass
class Readings:
    """All that is said about reading a task's files."""

    # The zone in which a time in UTC gets its day, unless an entry gives another.
    zone: str
    entries: list[Json]
    confirmed: dict[str, Roles]

    def of(self, path: str, file_digest: str, inferences: Sequence[Json] = ()) -> FileReading:
        """The reading of one file, which is known by its name or by its bytes."""
        own: list[Json] = []
        for entry in self.entries:
            if entry.get("for") not in (None, path) and entry.get("digest") != file_digest:
                continue
            if resets_whole_files(entry):
                own.clear()
            else:
                own.append(entry)
        inferred = [entry for entry in inferences if entry["for"] == path]
        return FileReading([{"zone": self.zone}, *inferred, *own], self.confirmed)


def resets_whole_files(entry: Json) -> bool:
    """Whether the entry takes back all that was said of a file, and not only of some columns."""
    is_narrower = "layout" in entry or "sheet" in entry
    return EVERY_COLUMN in entry.get("reset", ()) and not is_narrower
