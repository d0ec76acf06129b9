"""Decide which keys are the same unit, and what that unit is called."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain

from voc_hooks.material.grouping.places import PathKey
from voc_hooks.material.ingest import keys


@dataclass(frozen=True)
class KeyUse:
    """How one file uses one key."""

    source: int
    key: str
    items: int
    notes: int
    facts: int


class Joins:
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
        """`titles` gives the key of each note by its title's letters. `included` are keys that the user wants as
        units. `by_user` says that they chose the key column.
        """
        hints = [use for use in uses if keys.hinted(use.key)]
        uses = [use for use in uses if not keys.hinted(use.key)]
        self.assumed: dict[
            str, str
        ] = {}  # Numbered folders, and the samples that they were taken for.
        self._samples = keys.Samples(
            chain((place.key for place in places.values()), (use.key for use in uses))
        )
        self._same = {
            key: self._samples.resolve(sample) or sample for key, sample in aliases.items()
        }
        self._same |= {
            use.key: self._resolve(key)
            for use in uses
            if (key := titles.get(keys.letters(use.key)))
        }
        self._folders: dict[str, str] = {}
        self._join_numbers(set(places.values()), uses)
        self._join_sole_keys(places, uses)
        self._with_files = {self.of_place(place) for place in places.values()}
        self._lonely = set() if by_user else self._find_lonely(uses)
        named = dict.fromkeys(
            self._resolve(use.key)
            for use in uses
            if use.items > use.facts and use.key not in self._lonely
        )
        self.orphans = self._find_orphans(named) - {
            self._resolve(keys.sample_id(key) or key) for key in included
        }
        self.keyed = [
            unit for unit in named if unit not in self.orphans
        ]  # In the order of their first rows.
        at_large = [
            use for use in hints if use.source not in places or places[use.source].by == "folder"
        ]
        self._join_hints(at_large, set(places.values()), titles)
        self._lonely |= {use.key for use in hints} - self._same.keys()

    def of_place(self, place: PathKey) -> str:
        return (
            self._resolve(place.key)
            if place.by == "id"
            else self._folders.get(place.key, place.key)
        )

    def of_key(self, key: str | None) -> str | None:
        return None if key is None or key in self._lonely else self._resolve(key)

    def _resolve(self, key: str) -> str:
        return self._same.get(key) or self._samples.resolve(key) or key

    def _join_numbers(self, places: set[PathKey], uses: list[KeyUse]) -> None:
        folders: dict[int | None, list[str]] = defaultdict(list)
        for folder in sorted({place.key for place in places if place.by == "number"}):
            number = keys.leading_number(folder.rpartition("/")[2])
            folders[number].append(folder)
            if number is not None and (sample := self._samples.numbered(number)):
                self._folders[folder] = self.assumed[folder] = sample
        for use in uses:
            number = (
                keys.leading_number(use.key)
                if len(use.key) < 10 and use.key[-1].isdecimal()
                else None
            )
            only_folder = folders[number][0] if len(folders[number]) == 1 else None
            if number is not None and (unit := self._samples.numbered(number) or only_folder):
                self._same[use.key] = unit

    def _join_sole_keys(self, places: dict[int, PathKey], uses: list[KeyUse]) -> None:
        """A folder whose tables are all about one note is that note's folder."""
        inside: dict[PathKey, set[str]] = defaultdict(set)
        for use in uses:
            if place := places.get(use.source):
                inside[place].add(use.key)
        in_paths = {self.of_place(place) for place in places.values()}
        keyed = {use.source for use in uses}
        with_other_files = {place for source, place in places.items() if source not in keyed}
        for place, found in inside.items():
            if len(found) > 1 or self._resolve(key := next(iter(found))) in in_paths:
                continue
            if keys.is_sample_id(unit := self.of_place(place)):
                self._same[key] = unit
            elif place.by != "id" and place in with_other_files:
                self._folders[place.key] = self._resolve(key)

    def _join_hints(
        self, hints: list[KeyUse], places: set[PathKey], titles: dict[str, str]
    ) -> None:
        """A table's hints count where most of them name a unit: that a few do is chance."""
        named = [(unit, unit) for unit in self.keyed] + [
            (place.key, self.of_place(place)) for place in places
        ]
        units: dict[int | str | None, set[str]] = defaultdict(set)
        for path, unit in named if hints else ():
            name = path.rpartition("/")[2]
            units[keys.letters(name)].add(unit)
            units[keys.leading_number(name.removeprefix("XHS-").partition("_")[0])].add(unit)
        for title, key in titles.items():
            units[title].add(self._resolve(key))
        by_source: dict[int, dict[str, str | None]] = defaultdict(dict)
        for use in hints:
            names = (
                int(name) if name.isdecimal() else keys.letters(name)
                for name in keys.hinted(use.key)
            )
            by_source[use.source][use.key] = next(
                (min(units[name]) for name in names if len(units[name]) == 1), None
            )
        for found in by_source.values():
            joined = {key: unit for key, unit in found.items() if unit}
            if 2 * len(joined) >= len(found):
                self._same |= joined

    def _find_lonely(self, uses: list[KeyUse]) -> set[str]:
        """A column with another value on nearly every row, which nothing else refers to, names rows and not units."""
        by_source: dict[int, list[KeyUse]] = defaultdict(list)
        with_notes = {use.key for use in uses if use.notes}
        for use in uses:
            by_source[use.source].append(use)
        lonely = set()
        for found in by_source.values():
            unknown = [
                use
                for use in found
                if use.key not in with_notes and self._resolve(use.key) not in self._with_files
            ]
            is_id = any(keys.is_sample_id(use.key) or keys.note_id(use.key) for use in unknown[:1])
            if (
                len(unknown) == len(found) > 2
                and sum(use.items for use in found) < 2 * len(found)
                and not is_id
            ):
                lonely |= {use.key for use in found}
        return lonely

    def _find_orphans(self, named: Collection[str]) -> set[str]:
        """Where samples have folders, one that only a table names is more likely a slip than a unit."""
        numbered = {unit for unit in chain(named, self._with_files) if keys.is_sample_id(unit)}
        without = numbered - self._with_files
        return without if 2 * len(without) <= len(numbered) else set()
