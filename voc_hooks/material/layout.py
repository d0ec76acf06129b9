"""The result of grouping: where every file, row and section went, or why it went nowhere."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from voc_hooks.material.readers import type_of
from voc_hooks.store.sources import Source


@dataclass(eq=False)
class PlacedFile:
    """A source, with what grouping has decided about it."""

    source: Source
    # This is set where the whole file is one unit's.
    unit: str | None = None
    # "unit", "shared", "duplicate", "skipped", "unreadable" or "unassigned".
    disposition: str = "unit"
    # The message that says why, and the values that it needs.
    reason: str | None = None
    details: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def facts(self) -> dict[str, Any]:
        """What was learned in reading it."""
        if self.source.facts == "{}":
            return {}
        facts: dict[str, Any] = json.loads(self.source.facts)
        return facts

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def type(self) -> str:
        return "image" if "image" in self.facts else type_of(self.source.path)

    @property
    def tables(self) -> list[dict[str, Any]]:
        """The facts of each of its tables."""
        tables: list[dict[str, Any]] = self.facts.get("tables", [])
        return tables

    @property
    def views(self) -> list[str]:
        """What there is to Read of an image: its tiles or its converted copy, or else itself."""
        return self.facts["image"]["views"] or [self.source.disk]

    @property
    def is_read(self) -> bool:
        return self.disposition not in ("duplicate", "skipped", "unreadable")

    def set_aside(self, disposition: str, reason: str, **details: Any) -> None:
        self.disposition = disposition
        self.reason = reason
        self.details = details


@dataclass
class Slice:
    """Some records of one table or document: the item of each, and its row or paragraph."""

    items: list[int] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)

    def add(self, item: int, number: int) -> None:
        self.items.append(item)
        self.numbers.append(number)

    def extend(self, other: "Slice") -> None:
        # Items and numbers go up together, so each list can be sorted alone.
        self.items = sorted(self.items + other.items)
        self.numbers = sorted(self.numbers + other.numbers)


Slices = dict[tuple[PlacedFile, str | None], Slice]  # By file and sheet.


def no_slices() -> Slices:
    return defaultdict(Slice)


@dataclass
class PlacedUnit:
    """The material of one unit."""

    id: str
    folder: str | None = None
    files: list[PlacedFile] = field(default_factory=list)
    slices: Slices = field(default_factory=no_slices)

    @property
    def images(self) -> list[PlacedFile]:
        return [file for file in self.files if "image" in file.facts and file.is_read]

    @property
    def has_material(self) -> bool:
        return bool(self.files or self.slices)


class Original(NamedTuple):
    """What changes in a record that looks like others, and is kept."""

    id: int
    likes: int | None  # The most that any of its copies has.
    is_copied: bool


@dataclass
class Repeats:
    """The records that look like others, by their items."""

    # Those that are left out, each with its original: it repeats that, or is an older version.
    left_out: dict[int, int] = field(default_factory=dict)
    # Those of them that a later export has in other words.
    edited: set[int] = field(default_factory=set)
    originals: dict[int, Original] = field(default_factory=dict)

    @cached_property
    def rows(self) -> set[int]:
        """The items that are left out."""
        return set(self.left_out)

    def among(self, items: list[int]) -> dict[int, Original | None]:
        """What is known of these items, by their index in the list. A repeat gives None."""
        if not self.originals:
            return {}
        return {
            index: self.originals.get(item)
            for index, item in enumerate(items)
            if item in self.originals or item in self.rows
        }


@dataclass
class Layout:
    files: list[PlacedFile]
    units: dict[str, PlacedUnit] = field(default_factory=dict)
    # What is in no unit, by the reason and by the key where it has one.
    left_over: dict[tuple[str, str | None], Slices] = field(
        default_factory=lambda: defaultdict(no_slices)
    )
    # Numbered folders, and the samples that they were taken for.
    assumed: dict[str, str] = field(default_factory=dict)
    # The files and sheets that were cut by size.
    batched: set[tuple[PlacedFile, str | None]] = field(default_factory=set)
    repeats: Repeats = field(default_factory=Repeats)
    # The items of people who wrote nothing.
    wordless: set[int] = field(default_factory=set)

    def tables(self) -> list[tuple[PlacedFile, dict[str, Any]]]:
        """The facts of every table that was read, each with its file."""
        return [(file, table) for file in self.files if file.is_read for table in file.tables]

    def unit(self, unit_id: str) -> PlacedUnit:
        """The unit with this id, which is made if there is none."""
        if unit_id not in self.units:
            self.units[unit_id] = PlacedUnit(unit_id)
        return self.units[unit_id]

    def merge(self, old: str, new: str) -> None:
        merged = self.units.pop(old)
        unit = self.unit(new)
        unit.folder = unit.folder or merged.folder
        for file in merged.files:
            self.give(file, new)
        for table, part in merged.slices.items():
            unit.slices[table].extend(part)

    def give(self, file: PlacedFile, unit_id: str) -> None:
        """Make a whole file one unit's."""
        file.unit = unit_id
        self.unit(unit_id).files.append(file)
