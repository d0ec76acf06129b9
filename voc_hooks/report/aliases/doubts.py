"""Find the files, folders and sheets whose names are not known to be safe.

A name is safe if it is plain, or if what it names is not one person's: an export of many people's
rows, or a note that its author has published.
"""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from voc_hooks.material.readers import type_of
from voc_hooks.material.reading import keys
from voc_hooks.material.scan import is_junk
from voc_hooks.report.aliases.plain_names import is_plain
from voc_hooks.report.basis.corpus import is_platform_id
from voc_hooks.store.records.origins import Origins, RowSample
from voc_hooks.store.sources import Source
from voc_hooks.task.active import ActiveTask

INTERVIEW = "interview"
CONVERSATION = "conversation"  # Its turns have dates, as those of a chat or a mail have.
TALKS = (INTERVIEW, CONVERSATION)

_OF_RECORDINGS = (".mp3", ".m4a", ".wav", ".amr", ".aac", ".flac", ".ogg", ".opus")
_SAYS_INTERVIEW = re.compile("interview|访谈|訪談|深访|采访", re.IGNORECASE)
_MOST_IN_A_DIALOGUE = 2
_MOST_ROWS_OF_ONE_PERSON = 100


class NamedPlace(NamedTuple):
    """A file or a folder by its path in the task's folder, or a sheet of that file."""

    path: str
    sheet: str | None = None

    @property
    def name(self) -> str:
        return self.sheet or self.path.rpartition("/")[2]


@dataclass
class _File:
    kind: str  # The word by which it would be cited.
    is_public: bool = False  # It is an export, or a part of a published note.
    has_words: bool = False
    own_sheets: list[str] = field(default_factory=list)  # Those that may be one person's.


class Doubts:
    def __init__(self, task: ActiveTask) -> None:
        self._task = task
        self._origins = Origins(task.material)
        self._notes = _published_notes(task)
        self._files = self._all_files()
        self._unit_folders = {unit.folder for unit in task.store.units()}
        self._below: dict[str, list[_File]] = defaultdict(list)
        for path, file in self._files.items():
            for folder in folders_of(path):
                self._below[folder].append(file)

    def kinds(self) -> dict[NamedPlace, str]:
        """Give each place with a doubtful name the word to cite it by, in the order of paths."""
        kinds: dict[NamedPlace, str] = {}
        for path in sorted({*self._files, *self._below}):
            kind = self._kind_of(path)
            if kind is None:
                continue
            # Where the folder is the interview, its transcript is only one of its files.
            if kind in TALKS and any(
                kinds.get(NamedPlace(each)) == kind for each in folders_of(path)
            ):
                kind = "file"
            kinds[NamedPlace(path)] = kind
        for path, file in sorted(self._files.items()):
            for sheet in file.own_sheets:
                if not is_plain(sheet):
                    kinds[NamedPlace(path, sheet)] = "sheet"
        return kinds

    def plain_talks(self) -> list[str]:
        """List the names of the conversations that keep them, such as `interview-3`."""
        stems = [stem_of(path) for path, file in self._files.items() if file.kind in TALKS]
        return [stem for stem in stems if is_plain(stem)]

    def _kind_of(self, path: str) -> str | None:
        """Give the word for a file or a folder, or None where its own name is safe."""
        file = self._files.get(path)
        name = stem_of(path) if file else path.rpartition("/")[2]
        if is_plain(name):
            return None
        # An archive counts as a folder, and a document with pictures in it as a file.
        if file is None or (path in self._below and not file.has_words):
            return self._kind_of_folder(path)
        return None if file.is_public else file.kind

    def _kind_of_folder(self, path: str) -> str | None:
        files = self._below[path]
        talks = [file for file in files if file.kind in TALKS]
        if not talks and any(file.is_public for file in files):
            return None
        if len(talks) == 1 and path in self._unit_folders:
            return talks[0].kind
        return "folder"

    def _all_files(self) -> dict[str, _File]:
        """Judge every file that a report may name: also those that were skipped, or have gone."""
        task = self._task
        sources = {source.path: source for source in task.material.sources()}
        files = {path: _File("file") for path in json.loads(task.store.listing("gone", "{}"))}
        for entry in json.loads(task.store.listing("manifest")):
            path = entry["path"].removeprefix(task.raw_path(""))
            if any(map(is_junk, path.split("/"))):  # No report names these.
                continue
            file = self._judged(sources[path]) if path in sources else _File("file")
            if entry.get("unitId") in self._notes and file.kind not in TALKS:
                file.is_public = True
            files[path] = file
        return files

    def _judged(self, source: Source) -> _File:
        facts = json.loads(source.facts)
        if "isTalk" in facts or "speakers" in facts:
            return self._talk(source, facts)
        if "image" in facts:
            return _File("picture")
        if "isDocument" in facts:
            kind = INTERVIEW if _SAYS_INTERVIEW.search(source.path) else "document"
            return _File(kind, has_words=True)
        if "tables" in facts and type_of(source.path) != "document":
            return self._tables(source, facts["tables"])
        return _File("file")

    def _talk(self, source: Source, facts: dict[str, Any]) -> _File:
        sheets = [table["sheet"] for table in facts.get("tables", [])]
        sample = self._origins.sample(source.id, sheets[0] if sheets else None)
        # A table of many tickets, or of reviews with their replies, has speakers too.
        if sheets and (sample.keys > _MOST_IN_A_DIALOGUE or sample.figures):
            return self._tables(source, facts["tables"])
        return _File(
            kind=CONVERSATION if sample.dates else INTERVIEW,
            has_words=True,
            own_sheets=[sheet for sheet in sheets if sheet],
        )

    def _tables(self, source: Source, tables: list[dict[str, Any]]) -> _File:
        file = _File("table", has_words=True)
        for table in tables:
            if _is_export(self._origins.sample(source.id, table["sheet"])):
                file.is_public = True
            elif table["sheet"]:
                file.own_sheets.append(table["sheet"])
        return file


def _is_export(sample: RowSample) -> bool:
    """Whether a table shows that many people wrote it. A diary or one person's answers do not."""
    if sample.people > _MOST_IN_A_DIALOGUE or sample.figures or sample.keys:
        return True
    if sample.people:
        return False
    if sample.questions > 1:  # Each row is then one respondent's.
        return sample.rows > _MOST_IN_A_DIALOGUE
    return sample.rows > _MOST_ROWS_OF_ONE_PERSON


def _published_notes(task: ActiveTask) -> set[str]:
    """Give the units that are notes of a platform, which their ids or their titles show."""
    return {
        unit
        for unit, pack in task.material.packs().items()
        if keys.is_sample_id(unit) or is_platform_id(unit) or json.loads(pack.about).get("title")
    }


def folders_of(path: str) -> Iterator[str]:
    """Give the path of each folder above a file, from the outermost."""
    names = path.split("/")
    for depth in range(1, len(names)):
        yield "/".join(names[:depth])


def stem_of(path: str) -> str:
    """Give a file's name without its suffix. What follows the dot in `Dr. Lee` is no suffix."""
    name = path.rpartition("/")[2]
    return name.removesuffix(suffix_of(name))


def suffix_of(name: str) -> str:
    suffix = os.path.splitext(name)[1]
    is_known = type_of(name) != "other" or suffix.lower() in _OF_RECORDINGS
    return suffix if is_known else ""
