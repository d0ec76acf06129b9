"""Give each unit a name that a client understands. An id that a program made tells them nothing."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property

from voc_hooks.material.kinds import NOTE
from voc_hooks.report.aliases.doubts import stem_of, suffix_of
from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.basis.shortening import shortened
from voc_hooks.report.basis.totals import EVERY_RECORD, EVERY_VOICE, Totals
from voc_hooks.wording import clip

_LONGEST_TITLE = 150
_TITLE_FROM_A_BODY = 30
_SHORT_NAME = 16
_BATCH_NUMBER = re.compile(r"-(\d{3,})$")
# A collector's running number, such as XHS-001_1.
_SERIAL = re.compile(r"[A-Za-z]{1,4}[-_]\d{3}(?:[-_]\d+)*")
# A shorter id may just as well be a number or a word in a sentence.
_MAY_BE_AN_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{5,}")
_HEX_ID = re.compile(r"[0-9a-f]{15,}")


class UnitNames:
    def __init__(
        self,
        totals: Totals,
        ids: dict[ReadUnit, str],
        readable: Callable[[str], str],
        say: Callable[..., str],
        *,
        are_values: bool,
    ) -> None:
        """`ids` are safe to show. With `are_values`, they come from a column that was chosen.

        `readable` masks a text, and takes its stickers out.
        """
        self._totals = totals
        self._ids = ids
        self._readable = readable
        self._say = say
        self._are_values = are_values

    def of(self, unit: ReadUnit) -> str:
        return self._names[unit]

    def in_prose(self, text: str) -> str:
        """Put a unit's name where a model has written its id."""
        return _MAY_BE_AN_ID.sub(self._name_for_id, text)

    def in_path(self, path: str) -> str:
        """Put a unit's name in place of a folder or a file that is named by its id."""
        *folders, file = path.split("/")
        parts = [self._named_in(folder) or folder for folder in folders]
        name = self._named_in(stem_of(file))
        parts.append(name + suffix_of(file) if name else file)
        return "/".join(parts)

    def _name_for_id(self, found: re.Match[str]) -> str:
        unit = self._renamed.get(found[0])
        if unit is None:
            return found[0]
        return self._say("titled", title=shortened(self.of(unit), _SHORT_NAME))

    def _named_in(self, part: str) -> str:
        for word in (*_MAY_BE_AN_ID.findall(part), *_HEX_ID.findall(part)):
            unit = self._renamed.get(word)
            if unit and not self._is_batch(unit):
                return shortened(self.of(unit), _SHORT_NAME).replace("/", " ")
        return ""

    @cached_property
    def _renamed(self) -> dict[str, ReadUnit]:
        """The units whose ids are only codes, by those ids."""
        renamed = {}
        for unit, name in self._names.items():
            is_numbered = _BATCH_NUMBER.search(unit.id) and self._is_batch(unit)
            if name != unit.id and (is_numbered or self._has_code(unit)):
                renamed[unit.id] = unit
        return renamed

    @cached_property
    def _names(self) -> dict[ReadUnit, str]:
        names = {}
        openings = set()
        for number, unit in enumerate(self._totals.units, 1):
            name = self._given_name(unit)
            if not name:
                name = self._opening_words(unit)
                if not name or name in openings:
                    name = self._say("untitled", number=number)
                openings.add(name)
            names[unit] = name
        return names

    def _given_name(self, unit: ReadUnit) -> str:
        """Name a unit by its title, its table or a telling id. It may have none of them."""
        title = clip(self._readable(unit.title), _LONGEST_TITLE)
        if title:
            return title
        if self._is_batch(unit):
            return self._name_of_batch(self._ids[unit])
        if self._has_code(unit):
            return ""
        if self._ids[unit].isdecimal() and not self._are_values:
            return self._say("untitled", number=self._ids[unit])
        return self._ids[unit]

    def _is_batch(self, unit: ReadUnit) -> bool:
        if unit.id in self._totals.batches:
            return True
        return _BATCH_NUMBER.search(unit.id) is not None and unit.id in self._cut_units

    @cached_property
    def _cut_units(self) -> set[str]:
        return self._totals.store.cut_units()

    def _has_code(self, unit: ReadUnit) -> bool:
        if unit.has_platform_id:
            return True
        return not self._are_values and _SERIAL.fullmatch(self._ids[unit]) is not None

    def _name_of_batch(self, shown_id: str) -> str:
        """For example "reviews, part 2", or "reviews" where that table has no other."""
        number = _BATCH_NUMBER.search(shown_id)
        if number is None:
            return shown_id
        table = shown_id[: number.start()]
        if self._batches_by_table[table] == 1:
            return table
        return self._say("part_of", name=table, number=int(number[1]))

    @cached_property
    def _batches_by_table(self) -> Counter[str]:
        batches = [unit for unit in self._totals.units if self._is_batch(unit)]
        return Counter(_BATCH_NUMBER.sub("", self._ids[unit]) for unit in batches)

    def _opening_words(self, unit: ReadUnit) -> str:
        """Give the start of a note. A platform's note is never named after a comment on it."""
        selections = [EVERY_VOICE.where("kind", NOTE)]
        if not unit.has_platform_id:
            selections.append(EVERY_RECORD)
        for selection in selections:
            for record in self._totals.store.records(selection.where("unit", unit.id), limit=1):
                return shortened(self._readable(record.text), _TITLE_FROM_A_BODY)
        return ""
