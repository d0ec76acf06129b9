"""Show how each table's columns and each conversation's speakers are read, and correct that."""

from collections.abc import Sequence
from typing import Any

from voc_hooks.errors import VocError
from voc_hooks.material.layout import PlacedFile
from voc_hooks.material.reading.apply.speakers import mark_of_speaker
from voc_hooks.material.reading.columns import ROLES
from voc_hooks.material.reading.names import plain_name
from voc_hooks.material.reading.people import person_of
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.profiles import Profiles
from voc_hooks.operations.refresh import refresh, stored_corrections, task_with_packs
from voc_hooks.operations.reply import NEXT, Reply, paragraphs
from voc_hooks.store.material import AUTHOR, CUSTOMER
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.losses import losses
from voc_hooks.wording import clip, listing

Json = dict[str, Any]

_MOST_HEADER_ROWS = 50


def columns(
    caller: Caller,
    file: str | None = None,
    sheet: str | None = None,
    roles: Sequence[str] = (),
    header_rows: int | None = None,
    speakers: Sequence[str] = (),
) -> Reply:
    """Apply any corrections, and show how the files are read.

    `roles` are `COLUMN=ROLE`, and `speakers` are `NAME=VOICE`. With no `file`, they hold for all.
    """
    task = task_with_packs(caller)
    stale = []
    # The header comes first, since it decides the columns' names.
    if header_rows is not None:
        stale += _correct(caller, _Scope(caller, file, sheet).header_rows(header_rows))
    if roles or speakers:
        stale += _correct(caller, _Scope(caller, file, sheet).correction(roles, speakers))
    lines = []
    if header_rows is not None or roles or speakers:
        _, total = task.progress()
        lines += [task.say("columns.corrected", count=total), *losses(task)]
    if stale:
        lines.append(task.say("prepare.stale", count=len(stale), units=listing(stale)))
    scope = _Scope(caller, file, sheet)
    profiles = scope.profiles()
    lines += profiles.lines_for(caller)
    message = paragraphs(*lines) or task.say("columns.listed")
    return Reply(message, profiles.data(), [NEXT] if task.upcoming() else [])


def _correct(caller: Caller, entry: Json) -> list[str]:
    """Store a correction and read the files by it. Returns the units that it has made stale."""
    with caller.task() as task:
        corrections = stored_corrections(task)
        # Later entries win, so one that is given again moves to the end.
        earlier = [reading for reading in corrections.readings if reading != entry]
        corrections.readings = [*earlier, entry]
        task.store.set_listing("corrections", corrections.to_json())
        task.changed()
    return refresh(caller).stale


class _Scope:
    """The files and tables that a call is about."""

    def __init__(self, caller: Caller, name: str | None, sheet: str | None) -> None:
        self._task = caller.task()
        self._sheet = sheet
        self._files = [PlacedFile(source) for source in self._task.material.open_to_correction()]
        self._named_file = None
        if name:
            self._named_file = _named(self._task, self._files, name)
            self._files = [self._named_file]
        tables = [(file, table) for file in self._files for table in file.tables]
        self._tables = [(file, table) for file, table in tables if sheet in (None, table["sheet"])]
        if sheet is not None and not self._tables:
            known = listing([table["sheet"] for _, table in tables if table["sheet"]])
            raise VocError("columns.unknown_sheet", sheet=clip(sheet, 60), known=known or "-")

    def header_rows(self, count: int) -> Json:
        """The correction that says how many rows stand above one file's data."""
        if not 0 <= count <= _MOST_HEADER_ROWS:
            raise VocError("columns.bad_header_rows", most=_MOST_HEADER_ROWS)
        files = list(dict.fromkeys(file for file, _ in self._tables))
        if len(files) != 1:
            raise VocError("columns.which_file", known=_paths(files))
        return self._where(files[0]) | {"headerRows": count}

    def correction(self, roles: Sequence[str], speakers: Sequence[str]) -> Json:
        """The correction that gives these roles and voices."""
        entry = self._where(self._named_file)
        for given in roles:
            name, role = _pair(given, ROLES)
            for column in self._columns_named(name):
                entry.setdefault("roles", {})[column] = role
        for given in speakers:
            name, voice = _pair(given, (CUSTOMER, AUTHOR))
            entry.setdefault("voices", {})[self._mark(name)] = voice
        return {name: value for name, value in entry.items() if value}

    def profiles(self) -> Profiles:
        return Profiles(self._task, self._files, self._tables)

    def _where(self, file: PlacedFile | None) -> Json:
        """The part of a correction that says which file and sheet it holds for."""
        where = {}
        if file:
            where = {"for": file.path, "digest": file.source.digest}
        if self._sheet is not None:
            where["sheet"] = self._sheet
        return where

    def _columns_named(self, name: str) -> list[str]:
        """The columns of this name. A part of one will do, as a survey's are whole questions."""
        names = [column["name"] for _, table in self._tables for column in table["roles"]]
        known = list(dict.fromkeys(names))
        if name in known:
            return [name]
        same = [each for each in known if plain_name(each) == plain_name(name)]
        if same:
            return same
        near = [each for each in known if name.rstrip("…").casefold() in each.casefold()]
        if len(near) == 1:
            return near
        choices = listing([clip(each, 60) for each in known])
        raise VocError("prepare.unknown_column", column=clip(name, 60), columns=choices)

    def _mark(self, name: str) -> str:
        """The mark of a speaker, who is given by their name or as they are listed."""
        speakers = [each for file in self._files for each in file.facts.get("speakers", [])]
        mark = mark_of_speaker(name)
        marks = {each["mark"] for each in speakers if name == each["name"] or mark == each["mark"]}
        if len(marks) > 1:
            raise VocError("columns.which_file", known=_paths(self._files))
        if marks:
            return str(marks.pop())
        # The writers of comments are not listed, and may still be named.
        if self._task.material.has_person(person_of("", name)):
            return mark
        known = listing(list(dict.fromkeys(each["name"] for each in speakers)))
        raise VocError("columns.unknown_speaker", name=clip(name, 60), known=known or "-")


def _named(task: ActiveTask, files: list[PlacedFile], name: str) -> PlacedFile:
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
        raise VocError("columns.unknown_file", file=clip(name, 100), known=_paths(files))
    return matching[0]


def _paths(files: list[PlacedFile]) -> str:
    return listing([file.path for file in files]) or "-"


def _pair(given: str, choices: Sequence[str]) -> tuple[str, str]:
    """Split `NAME=CHOICE`, and refuse a choice that is not among these."""
    name, _, choice = given.replace("＝", "=").rpartition("=")
    if not name.strip() or choice.strip().lower() not in choices:
        raise VocError("columns.bad_pair", given=clip(given, 80), known=", ".join(choices))
    return " ".join(name.split()), choice.strip().lower()
