"""Show how the tables and the conversations are read, for the model or the user to check."""

import json
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, Self

from voc_hooks.material.layout import PlacedFile
from voc_hooks.material.reading.columns import ROLES
from voc_hooks.material.reading.profile.blocks import Block, LayoutBlock, TalksBlock, tokens_of
from voc_hooks.material.reading.profile.column_lines import DETAILS, shape_in_words
from voc_hooks.material.reading.profile.json_lists import lists_among
from voc_hooks.material.reading.profile.layouts import LayoutProfile, layouts_of, mark_of_talk
from voc_hooks.material.reading.profile.plain_text import one_line, short_name
from voc_hooks.operations.caller import Caller
from voc_hooks.store.material import AUTHOR
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.confirmed import confirmed_layouts
from voc_hooks.task.shown import note_shown, shown_marks
from voc_hooks.wording import listing

Json = dict[str, Any]

_MOST_UNREAD = 5
_JSON = (".json", ".jsonl")
_HOW = ("how", "how_roles", "how_values", "how_else")


class _Room(NamedTuple):
    """The tokens that profiles may take in one answer."""

    each: int
    in_all: int


_BESIDE_OTHER_NEWS = _Room(each=1_000, in_all=2_500)
_ASKED_FOR = _Room(each=3_000, in_all=7_000)


class Profiles:
    """What there is to show of some files, and of some of their tables."""

    def __init__(
        self, task: ActiveTask, files: list[PlacedFile], tables: list[tuple[PlacedFile, Json]]
    ) -> None:
        self._task = task
        self._files = files
        self._tables = tables
        self._confirmed = confirmed_layouts(task)

    @classmethod
    def of_task(cls, task: ActiveTask) -> Self:
        files = [PlacedFile(source) for source in task.material.open_to_correction()]
        return cls(task, files, [(file, table) for file in files for table in file.tables])

    def lines_for(self, caller: Caller) -> list[str]:
        """Every profile. A model gets as many as fit, beginning with those it has not seen."""
        task = self._task
        blocks = self._blocks(self._layouts, self._talks)
        unread = [*self._unread_files(), *self._rescues()]
        if not blocks:
            return [task.say("columns.none"), *unread]
        if caller.context is None:
            lines = [line for block in blocks for line in block.lines(DETAILS[0])]
            how = task.say("profile.by_hand", roles=", ".join(ROLES))
            return [task.say("profile.legend"), *lines, *unread, how]
        lines = self._fitted(blocks, _ASKED_FOR)
        return [task.say("profile.legend"), *lines, *unread, *self._how()]

    def to_check(self, *, only_unseen: bool = False) -> list[str]:
        """The profiles that nobody has confirmed, and the request that the model check them."""
        task = self._task
        shown = shown_marks(task)
        settled = self._confirmed | shown if only_unseen else self._confirmed
        layouts = [layout for layout in self._layouts if layout.mark not in settled]
        # Speakers are corrected and never confirmed, so they are shown once.
        talks = [file for file in self._talks if mark_of_talk(file) not in shown]
        blocks = self._blocks(layouts, talks)
        rescues = [] if only_unseen else list(self._rescues())
        if not blocks:
            return rescues
        lines = self._fitted(blocks, _BESIDE_OTHER_NEWS)
        return [task.say("profile.legend"), *lines, *rescues, *self._how()]

    def are_guessed(self) -> bool:
        return any(layout.mark not in self._confirmed for layout in self._layouts)

    def least_sure(self) -> list[str]:
        """The guesses that a person should look at first, each as `NAME=ROLE`."""
        guesses = []
        for layout in self._layouts:
            if layout.mark not in self._confirmed:
                unsure = [column for column in layout.columns if not column.is_sure]
                guesses += [f"{short_name(each.name, 40)}={each.role}" for each in unsure]
        for file in self._talks:
            unsure_speakers = [each for each in file.facts["speakers"] if not each["sure"]]
            hosts = [each for each in unsure_speakers if each["voice"] == AUTHOR]
            for speaker in hosts or unsure_speakers:
                guesses.append(f"{one_line(speaker['name'], 40)}={speaker['voice']}")
        return list(dict.fromkeys(guesses))

    def changes_since(self, before: "Profiles", *, is_of_columns: bool) -> list[str]:
        """What a correction has made of the layouts and conversations that it touched.

        A correction that is only of columns leaves a trace in the facts of each table it changes.
        """
        earlier = {layout.mark: layout for layout in before._layouts}
        stamps = {file.path: file.facts.get("reading") for file in before._files}
        reread = {
            file for file in self._files if file.facts.get("reading") != stamps.get(file.path, "")
        }
        blocks: list[Block] = []
        for layout in self._layouts:
            old = earlier.get(layout.mark)
            if old is None:
                blocks += self._blocks([layout], [])
            elif is_of_columns and _facts(old) == _facts(layout):
                continue
            elif reread.intersection(layout.files):
                changed = [column for column in layout.columns if column not in old.columns]
                is_confirmed = layout.mark in self._confirmed
                blocks.append(
                    LayoutBlock(self._task, layout, is_confirmed=is_confirmed, only=changed)
                )
        if not is_of_columns:
            blocks += self._blocks([], [file for file in self._talks if file in reread])
        lines = self._fitted(blocks, _BESIDE_OTHER_NEWS)
        new = {layout.mark for layout in self._layouts} - earlier.keys()
        if new - self._confirmed:
            lines.append(self._task.say("profile.new_layout"))
        return lines

    def data(self) -> Json:
        tables = [self._table_data(file, table) for file, table in self._tables]
        talks = [self._conversation_data(file) for file in self._files if "speakers" in file.facts]
        return {"tables": tables, "conversations": talks}

    @cached_property
    def _layouts(self) -> list[LayoutProfile]:
        return layouts_of([each for each in self._tables if each[0].path not in self._left_out])

    @cached_property
    def _talks(self) -> list[PlacedFile]:
        files = [file for file in self._files if "speakers" in file.facts]
        return [file for file in files if file.path not in self._left_out]

    @cached_property
    def _manifest(self) -> list[Json]:
        entries: list[Json] = json.loads(self._task.store.listing("manifest"))
        return entries

    @cached_property
    def _left_out(self) -> set[str]:
        """The files that are only copies of others."""
        copies = {each["path"] for each in self._manifest if each["disposition"] == "duplicate"}
        return {file.path for file in self._files if self._task.raw_path(file.path) in copies}

    def _blocks(self, layouts: list[LayoutProfile], talks: list[PlacedFile]) -> list[Block]:
        blocks: list[Block] = [
            LayoutBlock(self._task, layout, is_confirmed=layout.mark in self._confirmed)
            for layout in layouts
        ]
        if talks:
            blocks.append(TalksBlock(self._task, talks))
        return blocks

    def _fitted(self, blocks: list[Block], room: _Room) -> list[str]:
        """As many whole profiles as fit, and the names of the rest. It notes which were shown."""
        task = self._task
        shown = shown_marks(task)
        waiting = sorted(blocks, key=lambda block: shown.issuperset(block.marks))
        lines: list[str] = []
        marks = []
        too_wide = []
        left = room.in_all
        while waiting:
            # What is left is shared out, so that a few layouts are all shown, if briefly.
            share = left // min(len(waiting), 4)
            own = waiting[0].within(min(room.each, share) if len(blocks) > 1 else room.each)
            cost = tokens_of(own)
            if cost <= left:
                lines += own
                marks += waiting.pop(0).marks
                left -= cost
            elif cost > _ASKED_FOR.in_all:
                too_wide.append(waiting.pop(0).name)
            else:
                break
        note_shown(task, marks)
        if waiting:
            names = listing([block.name for block in waiting], room=150)
            lines.append(task.say("profile.not_shown", count=len(waiting), files=names))
        if too_wide:
            lines.append(task.say("profile.too_wide", files=listing(too_wide, room=150)))
        return lines

    def _unread_files(self) -> Iterator[str]:
        """The files that were refused, or are in no unit, each with what may put that right."""
        unread = [
            each for each in self._manifest if each["disposition"] in ("unreadable", "unassigned")
        ]
        for entry in unread[:_MOST_UNREAD]:
            name = short_name(entry["path"], 80)
            cause = one_line(entry.get("reason", ""), 300)
            yield self._task.say("accounts.is_unreadable", name=name, cause=cause)
        if unread[_MOST_UNREAD:]:
            yield self._task.say("accounts.more", count=len(unread) - _MOST_UNREAD)

    def _rescues(self) -> Iterator[str]:
        """The files that another list or another encoding may put right."""
        yield from islice(self._lists_in_one_row(), _MOST_UNREAD)
        refused = []
        as_prose = []
        for entry in self._manifest:
            name = short_name(entry["path"], 80)
            if entry.get("reason") == self._task.say("unreadable.encoding"):
                refused.append(name)
            elif name.lower().endswith((".csv", ".tsv")) and self._is_prose(entry):
                as_prose.append(name)
        if refused:
            yield self._task.say("profile.may_be_encoded", files=listing(refused, room=120))
        if as_prose:
            yield self._task.say("profile.no_table", files=listing(as_prose, room=120))

    def _lists_in_one_row(self) -> Iterator[str]:
        for layout in self._layouts:
            file, _ = layout.tables[0]
            if layout.mark in self._confirmed or not file.path.lower().endswith(_JSON):
                continue
            lengths = lists_among(column.name for column in layout.columns)
            for table in file.tables:
                # A list whose items hold tables has been read already.
                inner = table["sheet"] or ""
                lengths = {
                    p: count for p, count in lengths.items() if not inner.startswith(f"{p}.")
                }
            if lengths:
                lists = [f"{one_line(path, 60)} ({count:,})" for path, count in lengths.items()]
                name = short_name(file.path, 60)
                yield self._task.say("profile.has_lists", name=name, lists=listing(lists, room=150))

    def _is_prose(self, entry: Json) -> bool:
        if "tables" in entry or entry["disposition"] not in ("unit", "shared"):
            return False
        return all(self._task.raw_path(file.path) != entry["path"] for file in self._talks)

    def _how(self) -> list[str]:
        """The request for a check, with every way to correct. No tool's description has these."""
        return [self._task.say(f"profile.{name}") for name in _HOW]

    def _table_data(self, file: PlacedFile, table: Json) -> Json:
        task = self._task
        return {
            "file": task.raw_path(file.path),
            "sheet": table["sheet"],
            "layout": table.get("layout"),
            "confirmed": table.get("layout") in self._confirmed,
            "rows": table["rowCount"],
            "columns": [each | {"shape": shape_in_words(task, each)} for each in table["roles"]],
        }

    def _conversation_data(self, file: PlacedFile) -> Json:
        speakers = [
            {"name": each["name"], "voice": each["voice"], "sure": each["sure"]}
            for each in file.facts["speakers"]
        ]
        return {"file": self._task.raw_path(file.path), "speakers": speakers}


def _facts(layout: LayoutProfile) -> dict[tuple[str, str | None], Json]:
    return {(file.path, table["sheet"]): table for file, table in layout.tables}
