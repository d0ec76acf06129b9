"""Put counts, units and quotes into words. All of the users' text that a report shows comes through here."""

import os
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from urllib.parse import quote as url_quote

from voc_hooks.material.ingest.names import is_private
from voc_hooks.material.kinds import NOTE
from voc_hooks.material.readers import type_of
from voc_hooks.messages import language_of
from voc_hooks.report.basis.corpus import VOICE, Citation, ReadUnit, kind_of
from voc_hooks.report.basis.flags import Flag
from voc_hooks.report.basis.privacy import Mask
from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.report.basis.trust import Trust
from voc_hooks.store.records import Selection
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.project import FINAL
from voc_hooks.wording import clip

_LONGEST_TITLE = 150
_NOT_FOR_LINKS = re.compile(r"[^\w./-]")
_LAST_WORD = re.compile(r"[,;:.]? \S{0,20}…$")


@dataclass(slots=True)
class Place:
    file: str
    href: str | None  # From the report's folder.
    is_table: bool


@dataclass(frozen=True)
class _Kind:
    """In a message, `{kind:note|part}` takes the word that fits the material."""

    has_notes: bool

    def __format__(self, spec: str) -> str:
        return spec.split("|")[not self.has_notes]


class Phrasing:
    def __init__(self, task: ActiveTask, totals: Totals) -> None:
        self._task = task
        self._totals = totals
        self.trust = Trust(task, totals)
        self._mask = Mask([unit.id for unit in totals.units])
        self.text = lru_cache(maxsize=1_000)(self._mask.text)
        self.place = cache(self._place)
        self.name = cache(self._name)
        self._label = cache(self._say)
        self._kind = _Kind(totals.has_notes)
        self._numbers = {unit: number for number, unit in enumerate(totals.units, 1)}
        by_person = bool(task.row.group_by and is_private(task.row.group_by))
        self.ids = {
            unit: f"#{number}" if by_person or self.text(unit.id) != unit.id else unit.id
            for unit, number in self._numbers.items()
        }

    def say(self, key: str, /, **values: object) -> str:
        """A key with no topic is one of `report`."""
        return self._say(key, **values) if values else self._label(key)

    def path(self, path: str) -> str:
        return self._mask.path(path)

    def count(self, number: int | str) -> str:
        """While any record is uncoded, a theme may be larger than its count."""
        shown = f"{number:,}" if isinstance(number, int) else number
        return self.say("at_least", count=shown) if self._totals.awaiting else shown

    def share(self, theme: Tally) -> str:
        return self.trust.share(theme.count.people, self._totals.base.count.people)

    def size(self, theme: Tally) -> str:
        totals, own, base = self._totals, theme.count, self._totals.base.count
        if own.records and totals.knows_people:
            people = self.say(
                "size_people", count=self.count(own.people), of=base.people, share=self.share(theme)
            )
            parts = [people, self.say("size_records", count=own.records, of=base.records)]
        elif own.records:
            values = {"count": self.count(own.records), "of": base.records}
            parts = [self.say("size_only_records", **values, share=self.share(theme))]
        elif theme.stance:
            parts = [self.say("size_nobody")]
        else:
            parts = [self.say("size_pictures" if theme.pictured_in else "size_authors")]
        if theme.units:
            parts.append(
                self.say("size_units", count=theme.units, of=max(totals.units_coded, theme.units))
            )
        if own.likes:
            parts.append(self.say("size_likes", count=own.likes))
        return " · ".join(parts)

    def people(self, count: int) -> str:
        """Where the material names no writers, each record is one."""
        shown = self.say("people" if self._totals.knows_people else "unit_records", count=count)
        return self.count(shown)

    def out_of(self, count: int, of: int) -> str:
        return self.say(
            "page.of_people" if self._totals.knows_people else "page.of_records", count=count, of=of
        )

    def flag(self, flag: Flag) -> str:
        return self.say(
            f"flag_{flag.kind}",
            count=flag.count,
            of=flag.of,
            unit=self.name(flag.unit) if flag.unit else "",
        )

    def source(self, citation: Citation) -> tuple[str, str | None]:
        """Its file and row, and a link to the file."""
        record, found = citation.record, citation.found
        if found.picture:
            place = self.place(citation.unit.source.pictures[found.picture - 1]["path"])
            state = self.say("picture_checked" if found.is_checked else "picture_unchecked")
            return (
                f"{place.file} · {self.say('picture', number=found.picture)} · {state}",
                place.href,
            )
        if record is None:
            return self.name(citation.unit), None
        place = self.place(record.path)
        row = self.say("row" if place.is_table else "paragraph", number=record.number)
        parts = [
            f"{place.file} [{self.text(record.sheet)}]" if record.sheet else place.file,
            record.time or row,
        ]
        if record.question:
            parts.append(clip(self.text(record.question), 40))
        if kind_of(record) != VOICE:
            parts.append(self.say(f"kind_{kind_of(record)}"))
        return " · ".join(parts), place.href

    def _say(self, key: str, /, **values: object) -> str:
        return self._task.say(key if "." in key else f"report.{key}", kind=self._kind, **values)

    def _name(self, unit: ReadUnit) -> str:
        """Its title. An id that a platform made tells a reader nothing."""
        if title := unit.about.get("title"):
            return clip(self.text(title), _LONGEST_TITLE)
        if not unit.has_platform_id:
            return self.ids[unit]
        own = Selection(voice=None).where("unit", unit.id).where("kind", NOTE)
        body = next(self._totals.store.records(own, limit=1), None)
        return (
            shortened(self.text(body.text), 30)
            if body
            else self.say("untitled", number=self._numbers[unit])
        )

    def _place(self, relative: str) -> Place:
        path = self._task.raw_path(relative)
        shown = self.path(relative)
        is_linked = (
            self.path(path) == path
            and not os.path.isabs(path)
            and os.path.isfile(self._task.project.path(path))
        )
        href = (
            "../" * (FINAL.count("/") + 1) + _NOT_FOR_LINKS.sub(_escaped, path)
            if is_linked
            else None
        )
        return Place(shown, href, type_of(relative) == "table")


def _escaped(character: re.Match[str]) -> str:
    return url_quote(character[0], errors="replace")


def shortened(text: str, length: int) -> str:
    """To the width of `length` Chinese characters. English has room for twice as many, and ends on a whole word."""
    if len(text) <= length or language_of(text[:length]) == "zh":
        return clip(text, length)
    line = clip(text, 2 * length)
    return line if line == " ".join(text.split()) else _LAST_WORD.sub("…", line)
