"""Show how each table's columns and each conversation's speakers are read."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from voc_hooks.budget.fitting import lines_within
from voc_hooks.material.layout import PlacedFile
from voc_hooks.material.reading.profile.doubts import shape_in_words
from voc_hooks.operations.caller import Caller
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing, percent

Json = dict[str, Any]

_ANSWER_TOKENS = 3_500


class Profiles:
    """What there is to show of some files, and of some of their tables."""

    def __init__(
        self, task: ActiveTask, files: list[PlacedFile], tables: list[tuple[PlacedFile, Json]]
    ) -> None:
        self._task = task
        self._files = files
        self._tables = tables

    def lines_for(self, caller: Caller) -> list[str]:
        if caller.context is None:
            return list(self.lines())
        if caller.wants_json:
            return []
        return _within_an_answer(self._task, list(self.lines()))

    def data(self) -> Json:
        tables = [self._table_data(file, table) for file, table in self._tables]
        talks = [self._conversation_data(file) for file in self._files if "speakers" in file.facts]
        return {"tables": tables, "conversations": talks}

    def lines(self) -> Iterator[str]:
        task = self._task
        yield task.say("columns.legend" if self._files else "columns.none")
        yield from self._table_lines()
        for file in self._files:
            if "speakers" in file.facts:
                speakers = file.facts["speakers"]
                pairs = [f"{each['name']}={_with_doubt(each['voice'], each)}" for each in speakers]
                names = listing(pairs, room=300)
                yield task.say("columns.speakers", file=file.path, speakers=names)
        if self._tables:
            yield task.say("columns.roles")

    def _table_data(self, file: PlacedFile, table: Json) -> Json:
        task = self._task
        return {
            "file": task.raw_path(file.path),
            "sheet": table["sheet"],
            "rows": table["rowCount"],
            "columns": [each | {"shape": shape_in_words(task, each)} for each in table["roles"]],
        }

    def _conversation_data(self, file: PlacedFile) -> Json:
        speakers = [
            {"name": each["name"], "voice": each["voice"], "sure": each["sure"]}
            for each in file.facts["speakers"]
        ]
        return {"file": self._task.raw_path(file.path), "speakers": speakers}

    def _table_lines(self) -> Iterator[str]:
        """A line for each column. Tables that are read alike are shown once."""
        names: dict[str, list[str]] = defaultdict(list)
        first_tables: dict[str, Json] = {}
        for file, table in self._tables:
            reading = repr([(each["name"], each["role"], each["sure"]) for each in table["roles"]])
            sheet = table["sheet"]
            names[reading].append(f"{file.path} [{sheet}]" if sheet else file.path)
            first_tables.setdefault(reading, table)
        for reading, table in first_tables.items():
            yield f"# {listing(names[reading], room=150)}"
            for column in table["roles"]:
                role = _with_doubt(column["role"], column)
                filled = percent(round(1000 * column["filled"]), 1000)
                shape = shape_in_words(self._task, column)
                yield f"{clip(column['name'], 80)}|{role}|{filled}|{shape}"


def _within_an_answer(task: ActiveTask, lines: list[str]) -> list[str]:
    """Keep as many lines as fit into one answer, and say so if some are cut."""
    shown = list(lines_within(lines, _ANSWER_TOKENS))
    if len(shown) < len(lines):
        shown.append(task.say("columns.cut"))
    return shown


def _with_doubt(verdict: str, entry: Json) -> str:
    """Put a question mark after a role or a voice that is only a guess."""
    return verdict if entry["sure"] else f"{verdict}?"
