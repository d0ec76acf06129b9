"""The profile of one layout, or of the conversations, as a block of lines."""

from dataclasses import replace
from functools import cached_property

from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.material.layout import PlacedFile
from voc_hooks.material.reading.profile.column_lines import DETAILS, Detail, column_lines
from voc_hooks.material.reading.profile.encodings import unusual_encodings
from voc_hooks.material.reading.profile.layouts import ColumnProfile, LayoutProfile, mark_of_talk
from voc_hooks.material.reading.profile.plain_text import in_quotes, one_line, short_name
from voc_hooks.material.reading.profile.record_lines import RecordLines
from voc_hooks.store.profiles import Place, PlaceRecords
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import listing

_MOST_REMARKS = 3
_MOST_TABLES_ASKED = 20


class Block:
    """A profile that can be told at several levels of detail."""

    name: str
    # What has been seen, once the block is shown.
    marks: list[str]

    def lines(self, detail: Detail) -> list[str]:
        raise NotImplementedError

    def within(self, tokens: int) -> list[str]:
        """Its fullest lines that fit into so many tokens, or else its briefest."""
        for detail in DETAILS:
            lines = self.lines(detail)
            if tokens_of(lines) <= tokens:
                break
        return lines


class LayoutBlock(Block):
    def __init__(
        self,
        task: ActiveTask,
        layout: LayoutProfile,
        *,
        is_confirmed: bool,
        only: list[ColumnProfile] | None = None,
    ) -> None:
        """With `only`, it tells what a correction has changed: these columns, and the records."""
        self._task = task
        self._layout = layout
        self._is_confirmed = is_confirmed
        self._only = only
        self.name = listing([_table_name(place) for place in layout.places], room=60)
        self.marks = [layout.mark] if only is None else []

    def lines(self, detail: Detail) -> list[str]:
        task = self._task
        if self._layout.is_ignored:
            return [self._heading(), task.say("profile.ignored")]
        records = self._records
        columns = self._layout.columns if self._only is None else self._only
        if self._is_confirmed:
            columns = [replace(column, is_held_back=False) for column in columns]
        lines = [self._heading(), *self._remarks, *records.counts()]
        lines += column_lines(task, columns, detail)
        lines += records.records(detail.text_length)
        lines += records.patterns(detail.text_length)
        lines += self._unplaced
        if not records.has_words and not self._unplaced:
            lines.append(task.say("profile.no_words"))
        return lines

    @cached_property
    def _records(self) -> RecordLines:
        return RecordLines(self._task, self._layout.places, self._layout.row_counts)

    def _heading(self) -> str:
        message = "profile.confirmed_heading" if self._is_confirmed else "profile.heading"
        return self._task.say(message, mark=self._layout.mark, files=self.name)

    @cached_property
    def _remarks(self) -> list[str]:
        lines = _encoding_lines(self._task, self._layout.files, self._records)
        tables = [table for _, table in self._layout.tables]
        if any(table["isShifted"] for table in tables):
            lines.append(self._task.say("profile.shifted", name=self.name))
        joined = [name for table in tables for name in table.get("joinedColumns", ())]
        if joined:
            names = listing(list(dict.fromkeys(joined)), room=120)
            lines.append(self._task.say("profile.joined", columns=names))
        if self._only is not None:  # Else they are among the warnings of `prepare`.
            lines += self._unclear_cells()[:_MOST_REMARKS]
        return lines

    def _unclear_cells(self) -> list[str]:
        lines = []
        for place, (_, table) in zip(self._layout.places, self._layout.tables, strict=True):
            for cell in table["unclearCells"]:
                told = cell | {"value": one_line(cell["value"], 40)}
                lines.append(
                    self._task.say("accounts.has_unclear", name=_table_name(place), **told)
                )
        return lines

    @cached_property
    def _unplaced(self) -> list[str]:
        """A text of each table that is in no unit, by which to tell whether it is material."""
        if not self._records.has_unplaced:
            return []
        task = self._task
        lines = []
        tables = list(zip(self._layout.places, self._layout.tables, strict=True))
        for place, (_, table) in tables[:_MOST_TABLES_ASKED]:
            if table.get("said") and not PlaceRecords(task.material, [place]).kinds_placed():
                text = in_quotes(table["said"], 60)
                lines.append(task.say("profile.in_no_unit", name=_table_name(place), text=text))
        return lines[:_MOST_REMARKS]


class TalksBlock(Block):
    """The speakers of some files, and the records of those that are no tables."""

    def __init__(self, task: ActiveTask, files: list[PlacedFile]) -> None:
        self._task = task
        self._files = sorted(files, key=_are_speakers_sure)
        self.name = listing([short_name(file.path, 60) for file in self._files], room=60)
        self.marks = [mark_of_talk(file) for file in files]

    def lines(self, detail: Detail) -> list[str]:
        task = self._task
        lines = [task.say("profile.talks_heading", files=self.name)]
        lines += _encoding_lines(task, self._files, self._records)
        by_speakers: dict[str, list[str]] = {}
        for file in self._files:
            by_speakers.setdefault(_speakers(file), []).append(short_name(file.path, 60))
        told = [f"- {listing(paths, room=60)}: {names}" for names, paths in by_speakers.items()]
        most = len(told) if detail == DETAILS[0] else detail.values_length // 4
        lines += told[:most]
        if told[most:]:
            lines.append(task.say("profile.more_talks", count=len(told) - most))
        if self._records:
            lines += self._records.counts()
            lines += self._records.records(detail.text_length)
            lines += self._records.patterns(detail.text_length)
        return lines

    @cached_property
    def _records(self) -> RecordLines | None:
        places = [Place(file.source.id, file.path, None) for file in self._files if not file.tables]
        return RecordLines(self._task, places, None) if places else None


def tokens_of(lines: list[str]) -> int:
    return text_tokens("\n".join(lines), UNKNOWN)


def _encoding_lines(
    task: ActiveTask, files: list[PlacedFile], records: RecordLines | None
) -> list[str]:
    encodings = unusual_encodings(task, files)
    if not encodings or records is None:
        return []
    words = records.words_beyond_ascii()
    if not words:
        return []
    return [task.say("profile.encoded", encodings=", ".join(encodings), words=" ".join(words))]


def _table_name(place: Place) -> str:
    name = short_name(place.path, 60)
    if place.sheet:
        name += f" [{short_name(place.sheet, 60)}]"
    return name


def _are_speakers_sure(file: PlacedFile) -> bool:
    return all(speaker["sure"] for speaker in file.facts["speakers"])


def _speakers(file: PlacedFile) -> str:
    pairs = []
    for speaker in file.facts["speakers"]:
        doubt = "" if speaker["sure"] else "?"
        pairs.append(f"{one_line(speaker['name'], 40)}={speaker['voice']}{doubt}")
    return listing(pairs, room=120)
