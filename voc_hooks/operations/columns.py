"""Show how each table's columns and each conversation's speakers are read, and correct that."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from voc_hooks.budget.fitting import lines_within
from voc_hooks.errors import VocError
from voc_hooks.material.corrections import Corrections
from voc_hooks.material.doubts import shape_in_words
from voc_hooks.material.ingest.columns import ROLES
from voc_hooks.material.ingest.names import plain_name
from voc_hooks.material.ingest.people import person_of
from voc_hooks.material.ingest.speakers import mark_of_speaker
from voc_hooks.material.layout import File
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import refresh, task_with_packs
from voc_hooks.operations.reply import NEXT, Reply, paragraphs
from voc_hooks.store.material import AUTHOR, CUSTOMER
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.losses import losses
from voc_hooks.wording import clip, listing, percent

Json = dict[str, Any]

_ANSWER_TOKENS = 3_500
_MOST_HEADER_ROWS = 50


def columns(
    caller: Caller,
    file: str | None = None,
    sheet: str | None = None,
    roles: Sequence[str] = (),
    header_rows: int | None = None,
    speakers: Sequence[str] = (),
) -> Reply:
    """`roles` are `COLUMN=ROLE`, and `speakers` `NAME=VOICE`. With no `file` they hold for every file."""
    task, stale = task_with_packs(caller), []
    if header_rows is not None:  # It comes first, since it decides the columns' names.
        stale += _correct(caller, _Scope(caller, file, sheet).header_rows(header_rows))
    if roles or speakers:
        stale += _correct(caller, _Scope(caller, file, sheet).correction(roles, speakers))
    scope, is_changed = _Scope(caller, file, sheet), header_rows is not None or roles or speakers
    lines = (
        [task.say("columns.corrected", count=task.progress()[1]), *losses(task)]
        if is_changed
        else []
    )
    lines += [task.say("prepare.stale", count=len(stale), units=listing(stale))] if stale else []
    if not caller.wants_json or caller.context is None:
        every = list(scope.lines())
        shown = list(lines_within(every, _ANSWER_TOKENS)) if caller.context else every
        lines += [*shown, task.say("columns.cut")] if len(shown) < len(every) else shown
    return Reply(
        paragraphs(*lines) or task.say("columns.listed"),
        scope.data(),
        [NEXT] if task.upcoming() else [],
    )


def _correct(caller: Caller, entry: Json) -> list[str]:
    """Returns the units that it has made stale."""
    with caller.task() as task:
        corrections = Corrections.from_json(task.store.listing("corrections"))
        corrections.readings = [*(each for each in corrections.readings if each != entry), entry]
        task.store.set_listing("corrections", corrections.to_json())
        task.changed()
    return refresh(caller).stale


class _Scope:
    """The files and tables that a call is about."""

    def __init__(self, caller: Caller, name: str | None, sheet: str | None) -> None:
        self._task = task = caller.task()
        self._files = [File(source) for source in task.material.open_to_correction()]
        self._files = [_named(task, self._files, name)] if name else self._files
        self._is_one, self._sheet = bool(name), sheet
        tables = [(file, table) for file in self._files for table in file.facts.get("tables", [])]
        self._tables = [(file, table) for file, table in tables if sheet in (None, table["sheet"])]
        if sheet is not None and not self._tables:
            known = listing([table["sheet"] for _, table in tables if table["sheet"]])
            raise VocError("columns.unknown_sheet", sheet=clip(sheet, 60), known=known or "-")

    def header_rows(self, count: int) -> Json:
        if not 0 <= count <= _MOST_HEADER_ROWS:
            raise VocError("columns.bad_header_rows", most=_MOST_HEADER_ROWS)
        files = list(dict.fromkeys(file for file, _ in self._tables))
        if len(files) != 1:
            raise VocError(
                "columns.which_file", known=listing([file.path for file in files]) or "-"
            )
        return self._where(files[0]) | {"headerRows": count}

    def correction(self, roles: Sequence[str], speakers: Sequence[str]) -> Json:
        entry = self._where(self._files[0] if self._is_one else None)
        given_roles = [_pair(each, ROLES) for each in roles]
        entry["roles"] = {
            column: role for name, role in given_roles for column in self._columns_named(name)
        }
        entry["voices"] = {
            self._mark(name): voice
            for name, voice in (_pair(each, (CUSTOMER, AUTHOR)) for each in speakers)
        }
        return {name: value for name, value in entry.items() if value}

    def data(self) -> Json:
        task = self._task
        tables = [
            {
                "file": task.raw_path(file.path),
                "sheet": table["sheet"],
                "rows": table["rowCount"],
                "columns": [
                    column | {"shape": shape_in_words(task, column)} for column in table["roles"]
                ],
            }
            for file, table in self._tables
        ]
        talks = [
            {
                "file": task.raw_path(file.path),
                "speakers": [
                    {name: each[name] for name in ("name", "voice", "sure")}
                    for each in file.facts["speakers"]
                ],
            }
            for file in self._files
            if "speakers" in file.facts
        ]
        return {"tables": tables, "conversations": talks}

    def lines(self) -> Iterator[str]:
        """Tables that are read alike are shown once."""
        task, alike = self._task, defaultdict(list)
        for file, table in self._tables:
            name = file.path + (f" [{table['sheet']}]" if table["sheet"] else "")
            alike[
                json.dumps([[each["name"], each["role"], each["sure"]] for each in table["roles"]])
            ].append((name, table))
        yield task.say("columns.legend" if self._files else "columns.none")
        for tables in alike.values():
            yield f"# {listing([name for name, _ in tables], room=150)}"
            for column in tables[0][1]["roles"]:
                filled = percent(round(1000 * column["filled"]), 1000)
                role, shape = _marked(column["role"], column), shape_in_words(task, column)
                yield f"{clip(column['name'], 80)}|{role}|{filled}|{shape}"
        for file in (file for file in self._files if "speakers" in file.facts):
            speakers = [
                f"{each['name']}={_marked(each['voice'], each)}" for each in file.facts["speakers"]
            ]
            yield task.say("columns.speakers", file=file.path, speakers=listing(speakers, room=300))
        if self._tables:
            yield task.say("columns.roles")

    def _where(self, file: File | None) -> Json:
        where = {"for": file.path, "digest": file.source.digest} if file else {}
        return where | ({} if self._sheet is None else {"sheet": self._sheet})

    def _columns_named(self, name: str) -> list[str]:
        """By its name, or by a part of it that no other has, since a survey's names are whole questions."""
        known = list(
            dict.fromkeys(column["name"] for _, table in self._tables for column in table["roles"])
        )
        same = [each for each in known if each == name] or [
            each for each in known if plain_name(each) == plain_name(name)
        ]
        near = [each for each in known if name.rstrip("…").casefold() in each.casefold()]
        if same or len(near) == 1:
            return same or near
        raise VocError(
            "prepare.unknown_column",
            column=clip(name, 60),
            columns=listing([clip(each, 60) for each in known]),
        )

    def _mark(self, name: str) -> str:
        speakers = [each for file in self._files for each in file.facts.get("speakers", [])]
        marks = {
            each["mark"]
            for each in speakers
            if name == each["name"] or mark_of_speaker(name) == each["mark"]
        }
        if len(marks) > 1:
            raise VocError("columns.which_file", known=listing([file.path for file in self._files]))
        if not marks and not self._task.material.has_person(person_of("", name)):
            known = listing(list(dict.fromkeys(each["name"] for each in speakers)))
            raise VocError("columns.unknown_speaker", name=clip(name, 60), known=known or "-")
        return str(marks.pop()) if marks else mark_of_speaker(name)


def _named(task: ActiveTask, files: list[File], name: str) -> File:
    wanted = name.replace("\\", "/").removeprefix("./")
    exact = [
        file
        for file in files
        if wanted
        in (file.path, task.raw_path(file.path), task.project.path(task.raw_path(file.path)))
    ]
    if len(found := exact or [file for file in files if file.path.endswith(f"/{wanted}")]) != 1:
        raise VocError(
            "columns.unknown_file",
            file=clip(name, 100),
            known=listing([file.path for file in files]) or "-",
        )
    return found[0]


def _pair(given: str, choices: Sequence[str]) -> tuple[str, str]:
    name, _, choice = given.replace("＝", "=").rpartition("=")
    if not name.strip() or choice.strip().lower() not in choices:
        raise VocError("columns.bad_pair", given=clip(given, 80), known=", ".join(choices))
    return " ".join(name.split()), choice.strip().lower()


def _marked(verdict: str, entry: Json) -> str:
    return verdict if entry["sure"] else f"{verdict}?"
