"""The files and tables that a call of `columns` is about, and the names that it gives them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from voc_hooks.errors import VocError
from voc_hooks.material.layout import PlacedFile
from voc_hooks.material.reading.names import plain_name
from voc_hooks.material.reading.readings import EVERY_COLUMN, Json, folded
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

Tables = list[tuple[PlacedFile, Json]]


class Target(NamedTuple):
    """The columns that a name stands for."""

    # Whatever the name was prefixed with, as the `for`, `sheet` or `layout` of one or more entries.
    places: list[Json]
    columns: list[str]
    tables: Tables  # Those that have any of the columns.


class TablesMeant:
    def __init__(
        self, task: ActiveTask, files: list[PlacedFile], name: str | None, sheet: str | None
    ) -> None:
        """`files` are all the task's. `name` and `sheet` narrow them."""
        self._task = task
        self._sheet = sheet
        self.named_file = file_named(task, files, name) if name else None
        self.all_files = [self.named_file] if self.named_file else files
        self.files = [file for file in self.all_files if file.tables or "speakers" in file.facts]
        tables = [(file, table) for file in self.files for table in file.tables]
        self.tables = [(file, table) for file, table in tables if sheet in (None, table["sheet"])]
        if sheet is not None and not self.tables:
            known = listing([table["sheet"] for _, table in tables if table["sheet"]])
            raise VocError("columns.unknown_sheet", sheet=clip(sheet, 60), known=known or "-")

    def where(self) -> Json:
        """The part of an entry that says which file and sheet the whole call is about."""
        where = place_of(self.named_file) if self.named_file else {}
        if self._sheet is not None:
            where["sheet"] = self._sheet
        return where

    def target(self, name: str) -> Target:
        """The columns of this name. A part of one will do, as a survey's are whole questions."""
        target = self.exact_target(name)
        if target:
            return target
        for places, tables, own in self._readings_of(name):
            near = _names_with(own, tables)
            if len(near) == 1:
                return _target(places, near, tables)
        choices = listing([clip(each, 60) for each in _names(self.tables)])
        raise VocError("prepare.unknown_column", column=clip(name, 60), columns=choices or "-")

    def exact_target(self, name: str) -> Target | None:
        """The columns that have just this name, case and punctuation aside."""
        for places, tables, own in self._readings_of(name):
            known = _names(tables)
            if own in known or (own == EVERY_COLUMN and tables):
                return _target(places, [own], tables)
            same = [each for each in known if plain_name(each) == plain_name(own)]
            if same and plain_name(own):
                return _target(places, same, tables)
        return None

    def _readings_of(self, name: str) -> Iterator[tuple[list[Json], Tables, str]]:
        """Each way to take a name: whole, and as `PREFIX/COLUMN`, where either may have slashes."""
        name = " ".join(name.split())
        yield [], self.tables, name
        for slash in re.finditer("/", name):
            prefix = name[: slash.start()].strip()
            chosen = [each for each in self.tables if self._is_called(prefix, *each)]
            if chosen:
                yield self._places(chosen), chosen, name[slash.end() :].strip()

    def _is_called(self, prefix: str, file: PlacedFile, table: Json) -> bool:
        if prefix in (table["layout"], table["sheet"]):
            return True
        path = prefix.removesuffix(f" [{table['sheet']}]")
        return f"/{self._task.raw_path(file.path)}".endswith(f"/{path}")

    def _places(self, chosen: Tables) -> list[Json]:
        """A layout where all its tables are meant, so that later files get the same."""
        places: list[Json] = []
        for file, table in chosen:
            alike = [each for each in self.tables if each[1]["layout"] == table["layout"]]
            place = {"layout": table["layout"]}
            if not all(each in chosen for each in alike):
                place |= place_of(file) | {"sheet": table["sheet"]}
            if place not in places:
                places.append(place)
        return places


def place_of(file: PlacedFile) -> Json:
    """An entry knows its file by the bytes too, and so outlasts a new name."""
    return {"for": file.path, "digest": file.source.digest}


def file_named(task: ActiveTask, files: list[PlacedFile], name: str) -> PlacedFile:
    """The one file that has this path, or whose path ends in it."""
    wanted = name.replace("\\", "/").removeprefix("./")
    matching = []
    for file in files:
        in_project = task.raw_path(file.path)
        if wanted in (file.path, in_project, task.project.path(in_project)):
            matching.append(file)
    if not matching:
        matching = [file for file in files if file.path.endswith(f"/{wanted}")]
    if len(matching) != 1:
        raise VocError("columns.unknown_file", file=clip(name, 100), known=paths_of(files))
    return matching[0]


def paths_of(files: list[PlacedFile]) -> str:
    return listing([file.path for file in files if "image" not in file.facts]) or "-"


def columns_in(table: Json, names: list[str]) -> list[Json]:
    """The facts of the table's columns that have these names."""
    columns: list[Json] = table["roles"]
    if names == [EVERY_COLUMN]:
        return columns
    exact = [column for column in columns if column["name"] in names]
    wanted = set(map(folded, names))
    return exact or [column for column in columns if folded(column["name"]) in wanted]


def _target(places: list[Json], names: list[str], tables: Tables) -> Target:
    return Target(places, names, [each for each in tables if columns_in(each[1], names)])


def _names(tables: Tables) -> list[str]:
    return list(dict.fromkeys(column["name"] for _, table in tables for column in table["roles"]))


def _names_with(part: str, tables: Tables) -> list[str]:
    """The names that have this part. A profile puts … where it has cut a long one."""
    pieces = [re.escape(piece) for piece in part.casefold().split("…") if piece]
    if not pieces:
        return []
    pattern = re.compile(".*".join(pieces))
    return [name for name in _names(tables) if pattern.search(name.casefold())]
