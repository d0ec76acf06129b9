"""Name units, files and flags for a reader. All users' text in a report is masked through this."""

import os
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple
from urllib.parse import quote as url_quote

from voc_hooks.analysis.figures.by_record import of_records
from voc_hooks.analysis.mask import Mask
from voc_hooks.material.readers import type_of
from voc_hooks.material.reading.names import may_name_people
from voc_hooks.messages import say
from voc_hooks.report.aliases.citing import Aliases
from voc_hooks.report.aliases.in_prose import NamesInProse
from voc_hooks.report.basis.corpus import VOICE, Citation, ReadUnit, kind_of
from voc_hooks.report.basis.flags import Flag
from voc_hooks.report.basis.stickers import Stickers
from voc_hooks.report.basis.totals import Totals
from voc_hooks.report.basis.trust import Trust
from voc_hooks.report.basis.unit_names import UnitNames
from voc_hooks.store.records import Record
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.project import FINAL
from voc_hooks.wording import clip

_LONGEST_QUESTION = 40
_NOT_FOR_LINKS = re.compile(r"[^\w./-]")


@dataclass(slots=True)
class ShownFile:
    file: str
    cited: str  # The same, with a unit's name in place of its id.
    href: str | None  # From the report's folder.
    is_table: bool


class SourceLine(NamedTuple):
    """Where a quote comes from, and the link to that file."""

    text: str
    href: str | None


@dataclass(frozen=True)
class _UnitWord:
    """In a message, `{kind:note|part}` takes the word that fits the material."""

    has_notes: bool

    def __format__(self, choices: str) -> str:
        note, part = choices.split("|")
        return note if self.has_notes else part


class Catalogue:
    """The messages of one report, in its language and with its word for a unit."""

    def __init__(self, language: str, *, has_notes: bool, is_by_record: bool) -> None:
        self._language = language
        self._is_by_record = is_by_record
        self._unit_word = _UnitWord(has_notes)
        self._fixed = cache(self._message)

    def say(self, key: str, /, **values: object) -> str:
        """Give a message. A key with no topic is one of `report`."""
        if values:
            return self._message(key, **values)
        return self._fixed(key)

    def _message(self, key: str, /, **values: object) -> str:
        if "." not in key:
            key = f"report.{key}"
        if self._is_by_record:
            key = of_records(key)
        return say(self._language, key, kind=self._unit_word, **values)


class Phrasing:
    def __init__(self, task: ActiveTask, totals: Totals, aliases: Aliases) -> None:
        self._task = task
        self._totals = totals
        self._numbers = {unit: number for number, unit in enumerate(totals.units, 1)}
        self._mask = Mask([unit.id for unit in totals.units])
        self._names = NamesInProse(task, aliases)
        self.aliases = aliases
        self.text = lru_cache(maxsize=1_000)(self._mask.text)
        self.say = Catalogue(
            task.language, has_notes=totals.has_notes, is_by_record=totals.store.is_by_record
        ).say
        self.trust = Trust(task, totals)
        self.place = cache(self._place)
        self.ids = self._shown_ids()
        self.stickers = Stickers(task.material)
        self._unit_names = UnitNames(
            totals, self.ids, self.readable, self.say, are_values=bool(task.row.group_by)
        )
        self.name = self._unit_names.of

    def name_for_model(self, unit: ReadUnit) -> str:
        """Name a unit in a digest. A model can ask for one that has no title by its id."""
        if unit.title or unit.has_platform_id:
            return self.name(unit)
        return self.ids[unit]

    def readable(self, text: str) -> str:
        """Mask a customer's words, and take their stickers out."""
        return self.stickers.removed(self.text(text))

    def sentences(self, text: str) -> str:
        """Mask a model's sentences, and rid them of stickers and of units' ids."""
        return self._unit_names.in_prose(self.stickers.removed(self.prose(text)))

    def cited(self, path: str) -> str:
        """Mask a path, and rid it of units' ids."""
        return self._unit_names.in_path(self.path(path))

    def prose(self, text: str) -> str:
        """Mask words that may name a file or a unit, as a model's and our own messages may."""
        return self.text(self._names.replaced(text))

    def path(self, path: str) -> str:
        return self._mask.path(self.aliases.path(path))

    def sheet(self, path: str, sheet: str) -> str:
        return self.text(self.aliases.sheet(path, sheet))

    def count(self, number: int) -> str:
        """Give a theme's count. While any record is uncoded, the theme may be larger."""
        if self._totals.awaiting:
            return self.say("at_least", count=f"{number:,}")
        return f"{number:,}"

    def flag(self, flag: Flag) -> str:
        unit = self.name(flag.unit) if flag.unit else ""
        return self.say(f"flag_{flag.kind}", count=flag.count, of=flag.of, unit=unit)

    def source(self, citation: Citation) -> SourceLine:
        if citation.found.picture:
            return self._picture_source(citation, citation.found.picture)
        if citation.record:
            return self._record_source(citation.record)
        return SourceLine(self.name(citation.unit), None)

    def _picture_source(self, citation: Citation, number: int) -> SourceLine:
        place = self.place(citation.unit.source.pictures[number - 1]["path"])
        state = "picture_checked" if citation.found.is_checked else "picture_unchecked"
        parts = [place.cited, self.say("picture", number=number), self.say(state)]
        return SourceLine(" · ".join(parts), place.href)

    def _record_source(self, record: Record) -> SourceLine:
        place = self.place(record.path)
        file = place.cited
        if record.sheet:
            file += f" [{self.sheet(record.path, record.sheet)}]"
        row = self.say("row" if place.is_table else "paragraph", number=record.number)
        parts = [file, record.time or row]
        if record.question:
            parts.append(clip(self.text(record.question), _LONGEST_QUESTION))
        if kind_of(record) != VOICE:
            parts.append(self.say(f"kind_{kind_of(record)}"))
        return SourceLine(" · ".join(parts), place.href)

    def _shown_ids(self) -> dict[ReadUnit, str]:
        """Give each unit its id, or an alias or a number where the id might name a person."""
        column = self._task.row.group_by
        are_people = bool(column and may_name_people(column))
        ids = {}
        for unit, number in self._numbers.items():
            if unit.id in self.aliases.units:
                ids[unit] = self.aliases.units[unit.id]
            elif are_people or self.text(unit.id) != unit.id:
                ids[unit] = f"#{number}"
            else:
                ids[unit] = unit.id
        return ids

    def _place(self, relative: str) -> ShownFile:
        href = self._href(self._task.raw_path(relative))
        is_table = type_of(relative) == "table"
        return ShownFile(self.path(relative), self.cited(relative), href, is_table)

    def _href(self, path: str) -> str | None:
        """Link to a file only where it lies in the project, and its path holds nothing private."""
        if self.path(path) != path or os.path.isabs(path):
            return None
        if not os.path.isfile(self._task.project.path(path)):
            return None
        up_to_the_project = "../" * (FINAL.count("/") + 1)
        return up_to_the_project + _NOT_FOR_LINKS.sub(_escaped, path)


def _escaped(character: re.Match[str]) -> str:
    return url_quote(character[0], errors="replace")
