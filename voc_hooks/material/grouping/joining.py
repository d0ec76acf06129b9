"""Decide which keys are the same unit, and what that unit is called."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from voc_hooks.material.grouping.places import PathKey
from voc_hooks.material.reading import keys

_LONGEST_NUMBERED_KEY = 9


@dataclass(frozen=True)
class KeyUse:
    """How many items one file has under one key, and how many of those are notes and facts."""

    source: int
    key: str
    items: int
    notes: int
    facts: int


class Joins:
    """Gives the unit of each key in a row or a section, and of each key in a path."""

    def __init__(
        self,
        places: dict[int, PathKey],
        uses: list[KeyUse],
        aliases: dict[str, str],
        titles: dict[str, str],
        included: Collection[str],
        *,
        by_user: bool,
    ) -> None:
        """`places` are by source, and `titles` gives each note's key by its title's letters.

        `included` are keys that the user wants as units, and `by_user` says that they chose the
        key column.
        """
        hints = [use for use in uses if keys.hinted(use.key)]
        uses = [use for use in uses if not keys.hinted(use.key)]
        self._places = places
        spellings = [place.key for place in places.values()] + [use.key for use in uses]
        self._samples = keys.Samples(spellings)
        # The unit of each key, and of each folder, that is not called by its own name.
        self._same: dict[str, str] = {}
        self._folders: dict[str, str] = {}
        # Numbered folders, and the samples that they were taken for.
        self.assumed: dict[str, str] = {}
        self._join_aliases(aliases, uses, titles)
        self._join_numbers(uses)
        self._join_sole_keys(uses)
        self._with_files = {self.of_place(place) for place in places.values()}
        # These keys name rows, and no units.
        self._lonely = set() if by_user else self._find_lonely(uses)
        with_words = [use for use in uses if use.items > use.facts and use.key not in self._lonely]
        named = dict.fromkeys(self._resolve(use.key) for use in with_words)
        wanted = {self._resolve(keys.sample_id(key) or key) for key in included}
        self.orphans = self._find_orphans(named) - wanted
        # The units that keys make, in the order of their first rows.
        self.keyed = [unit for unit in named if unit not in self.orphans]
        self._join_hints(hints, titles)
        self._lonely |= {use.key for use in hints} - self._same.keys()

    def of_place(self, place: PathKey) -> str:
        if place.by == "id":
            return self._resolve(place.key)
        return self._folders.get(place.key, place.key)

    def of_key(self, key: str | None) -> str | None:
        if key is None or key in self._lonely:
            return None
        return self._resolve(key)

    def _resolve(self, key: str) -> str:
        return self._same.get(key) or self._samples.resolve(key) or key

    def _join_aliases(
        self, aliases: dict[str, str], uses: list[KeyUse], titles: dict[str, str]
    ) -> None:
        """Join a key that stands beside a sample's id, and a key that is a note's title."""
        for key, sample in aliases.items():
            self._same[key] = self._samples.resolve(sample) or sample
        by_title = {}
        for use in uses:
            note = titles.get(keys.letters(use.key))
            if note:
                by_title[use.key] = self._resolve(note)
        self._same |= by_title

    def _join_numbers(self, uses: list[KeyUse]) -> None:
        """Join the folder `01 探店` and the key `1` to the sample that has that number."""
        folders: dict[int, list[str]] = defaultdict(list)
        for folder in sorted({each.key for each in self._places.values() if each.by == "number"}):
            number = keys.leading_number(folder.rpartition("/")[2])
            if number is None:
                continue
            folders[number].append(folder)
            sample = self._samples.numbered(number)
            if sample:
                self._folders[folder] = sample
                self.assumed[folder] = sample
        for use in uses:
            if len(use.key) > _LONGEST_NUMBERED_KEY or not use.key[-1].isdecimal():
                continue
            number = keys.leading_number(use.key)
            if number is None:
                continue
            sample = self._samples.numbered(number)
            if sample:
                self._same[use.key] = sample
            elif len(folders[number]) == 1:
                self._same[use.key] = folders[number][0]

    def _join_sole_keys(self, uses: list[KeyUse]) -> None:
        """A folder whose tables are all about one note is that note's folder."""
        keys_inside: dict[PathKey, set[str]] = defaultdict(set)
        for use in uses:
            if use.source in self._places:
                keys_inside[self._places[use.source]].add(use.key)
        in_paths = {self.of_place(place) for place in self._places.values()}
        keyed = {use.source for use in uses}
        with_other_files = {place for source, place in self._places.items() if source not in keyed}
        for place, found in keys_inside.items():
            if len(found) > 1:
                continue
            (key,) = found
            if self._resolve(key) in in_paths:
                continue
            unit = self.of_place(place)
            if keys.is_sample_id(unit):
                self._same[key] = unit
            elif place.by != "id" and place in with_other_files:
                self._folders[place.key] = self._resolve(key)

    def _join_hints(self, hints: list[KeyUse], titles: dict[str, str]) -> None:
        """A table's hints count where most of them name a unit. That a few do is chance."""
        if not hints:
            return
        units = self._units_by_name(titles)
        for source, own in _by_source(hints).items():
            place = self._places.get(source)
            if place and place.by != "folder":
                # Its path has told its unit already.
                continue
            joined = {}
            for use in own:
                unit = _hinted_unit(use.key, units)
                if unit:
                    joined[use.key] = unit
            if 2 * len(joined) >= len(own):
                self._same |= joined

    def _units_by_name(self, titles: dict[str, str]) -> dict[int | str, set[str]]:
        """The units that each number, and the letters of each name or title, may stand for."""
        named = [(unit, unit) for unit in self.keyed]
        named += [(place.key, self.of_place(place)) for place in set(self._places.values())]
        units: dict[int | str, set[str]] = defaultdict(set)
        for path, unit in named:
            name = path.rpartition("/")[2]
            units[keys.letters(name)].add(unit)
            number = keys.leading_number(name.removeprefix("XHS-").partition("_")[0])
            if number is not None:
                units[number].add(unit)
        for title, key in titles.items():
            units[title].add(self._resolve(key))
        return units

    def _find_lonely(self, uses: list[KeyUse]) -> set[str]:
        """The keys of tables that have another on nearly every row, which nothing else knows."""
        with_notes = {use.key for use in uses if use.notes}
        lonely = set()
        for own in _by_source(uses).values():
            if len(own) <= 2 or sum(use.items for use in own) >= 2 * len(own):
                continue
            if keys.is_sample_id(own[0].key) or keys.note_id(own[0].key):
                continue
            found = {use.key for use in own}
            units = {self._resolve(key) for key in found}
            if found.isdisjoint(with_notes) and units.isdisjoint(self._with_files):
                lonely |= found
        return lonely

    def _find_orphans(self, named: Collection[str]) -> set[str]:
        """The samples that only a table names. Where most have folders, those are likely slips."""
        samples = {unit for unit in (*named, *self._with_files) if keys.is_sample_id(unit)}
        without_files = samples - self._with_files
        if 2 * len(without_files) > len(samples):
            return set()
        return without_files


def _by_source(uses: list[KeyUse]) -> dict[int, list[KeyUse]]:
    by_source = defaultdict(list)
    for use in uses:
        by_source[use.source].append(use)
    return by_source


def _hinted_unit(hint: str, units: dict[int | str, set[str]]) -> str | None:
    """The unit of the first name in a hint that stands for exactly one."""
    for name in keys.hinted(hint):
        found = units[int(name) if name.isdecimal() else keys.letters(name)]
        if len(found) == 1:
            return min(found)
    return None
