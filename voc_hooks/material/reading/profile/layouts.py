"""Gather the tables of one layout, and add up what each of their columns holds."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from voc_hooks.material.digests import digest
from voc_hooks.material.layout import PlacedFile
from voc_hooks.material.reading.profile.tags import tag_of
from voc_hooks.material.reading.profile.tallies import distinct_among
from voc_hooks.material.reading.readings import folded
from voc_hooks.store.profiles import Place

Json = dict[str, Any]


class RowCounts(NamedTuple):
    read: int
    dropped: int  # By a rule of the reading.
    stand_ins: int  # Cells that held the platform's text for a review that was never written.
    has_replies_beside: bool = False


class HiddenValue(NamedTuple):
    tag: str
    rows: int
    said: str  # The text of one of its rows.


@dataclass
class ColumnProfile:
    """One column, over all the tables of its layout."""

    name: str
    # The rows that have each role. The files of one layout may be guessed differently.
    roles: Counter[str] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)
    is_sure: bool = True
    is_held_back: bool = False
    queried_as: str | None = None  # Where a query takes its name for a field of its own.
    rows: int = 0
    tallies: list[Json] = field(default_factory=list)

    def add(self, column: Json, tally: Json, rows: int) -> None:
        self.roles[column["role"]] += tally["filled"]
        self.kinds[column["shape"]["kind"]] += tally["filled"]
        if tally["filled"]:
            self.is_sure &= column["sure"]
            self.is_held_back |= column["heldBack"]
        self.queried_as = column.get("queriedAs", self.queried_as)
        self.rows += rows
        self.tallies.append(tally)

    @property
    def role(self) -> str:
        """Its role, or all of them where its tables differ."""
        used = [role for role, filled in self.roles.most_common() if filled]
        return "/".join(used) or next(iter(self.roles))

    @property
    def kind(self) -> str:
        return self.kinds.most_common(1)[0][0]

    @property
    def filled(self) -> int:
        return self.roles.total()

    @property
    def counted(self) -> int:
        """The cells whose values were counted. Of a very varied column, that is not all."""
        return sum(tally["counted"] for tally in self.tallies)

    @cached_property
    def distinct(self) -> int:
        return distinct_among(self.tallies)

    @property
    def range(self) -> list[Any]:
        """Its least and its greatest number or day, if it has them."""
        ends = [end for tally in self.tallies for end in tally["range"]]
        alike = [end for end in ends if type(end) is type(ends[0])]
        return [min(alike), max(alike)] if alike else []

    @property
    def values(self) -> list[tuple[str, int]]:
        """The commonest of the values that may be shown."""
        counts: Counter[str] = Counter()
        for tally in self.tallies:
            for value, count in tally.get("values", ()):
                counts[value] += count
        return counts.most_common()

    @property
    def shapes(self) -> list[str]:
        counts = Counter(shape for tally in self.tallies for shape in tally.get("shapes", ()))
        return [shape for shape, _ in counts.most_common(2)]

    @property
    def hidden_values(self) -> list[HiddenValue]:
        """The values that a correction can name by their tags, with the commonest first."""
        counts: Counter[str] = Counter()
        said: dict[str, str] = {}
        for tally in self.tallies:
            for each in tally.get("tagged", ()):
                counts[each["mark"]] += each["count"]
                said.setdefault(each["mark"], each["said"])
        return [HiddenValue(tag_of(mark), rows, said[mark]) for mark, rows in counts.most_common()]

    @property
    def has_masked_names(self) -> bool:
        return all(tally.get("areMasked") for tally in self.tallies)

    @property
    def fields(self) -> list[str]:
        """The keys of its objects, where its cells are JSON."""
        fields: list[str] = max((tally.get("fields", []) for tally in self.tallies), key=len)
        return fields

    @property
    def is_routine(self) -> bool:
        """Whether a profile that is short of room may only name it."""
        if not self.filled:
            return True
        return self.role == "attribute" and self.is_sure and not self.is_held_back


@dataclass
class LayoutProfile:
    """The tables that share a header."""

    mark: str
    tables: list[tuple[PlacedFile, Json]] = field(default_factory=list)

    @property
    def files(self) -> list[PlacedFile]:
        return list(dict.fromkeys(file for file, _ in self.tables))

    @property
    def places(self) -> list[Place]:
        return [Place(file.source.id, file.path, table["sheet"]) for file, table in self.tables]

    @property
    def rows(self) -> int:
        return sum(table["rowCount"] for _, table in self.tables)

    @property
    def is_ignored(self) -> bool:
        return all(column.role == "ignore" for column in self.columns)

    @property
    def has_replies_beside(self) -> bool:
        """Whether the company's words share their rows with the customers'."""
        return {"text", "reply"} <= {role for column in self.columns for role in column.roles}

    @property
    def row_counts(self) -> RowCounts:
        tables = [table for _, table in self.tables]
        dropped = sum(table["droppedRows"] for table in tables)
        stand_ins = sum(table["standIns"] for table in tables)
        return RowCounts(self.rows, dropped, stand_ins, self.has_replies_beside)

    @cached_property
    def columns(self) -> list[ColumnProfile]:
        columns: dict[tuple[str, int], ColumnProfile] = {}
        for _, table in self.tables:
            seen: Counter[str] = Counter()  # Two columns may have one name.
            for column, tally in zip(table["roles"], table["tallies"], strict=True):
                name = folded(column["name"])
                seen[name] += 1
                profile = columns.setdefault((name, seen[name]), ColumnProfile(column["name"]))
                profile.add(column, tally, table["rowCount"])
        return list(columns.values())


def layouts_of(tables: list[tuple[PlacedFile, Json]]) -> list[LayoutProfile]:
    """The layouts of these tables, with those of most rows first."""
    layouts: dict[str, LayoutProfile] = {}
    for file, table in tables:
        # A table that an earlier version read lacks these facts, until its folder is read again.
        if "standIns" in table:
            mark = table["layout"]
            layouts.setdefault(mark, LayoutProfile(mark)).tables.append((file, table))
    return sorted(layouts.values(), key=lambda layout: -layout.rows)


def mark_of_talk(file: PlacedFile) -> str:
    """What a conversation is known by, since it has no layout."""
    return digest(f"speakers {file.source.digest}")
