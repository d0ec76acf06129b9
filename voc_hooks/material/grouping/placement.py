"""Put every file, row and section into a unit.

A correction by the user wins, then its own key, then its path.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from voc_hooks.material.corrections import Corrections
from voc_hooks.material.grouping.chat_exports import wordless_files
from voc_hooks.material.grouping.inner_pictures import place_inner_pictures
from voc_hooks.material.grouping.joining import Joins, KeyUse
from voc_hooks.material.grouping.loose import Loose
from voc_hooks.material.grouping.places import PathKey, Places
from voc_hooks.material.kinds import FACT
from voc_hooks.material.layout import Layout, PlacedFile, PlacedUnit, Slices, no_slices
from voc_hooks.material.reading import keys
from voc_hooks.material.scan import natural_order
from voc_hooks.store.material import MaterialStore

_PREAMBLE_PARAGRAPHS = 10
# In rows. A table with more is no part of a unit, whatever folder it was put in.
_LARGEST_FOLDER_TABLE = 1_000


class _FactRow(NamedTuple):
    """A row of figures, which waits until it is known whether the unit that it names exists."""

    unit_id: str | None
    file: PlacedFile
    sheet: str | None
    item: int
    number: int


def group(
    store: MaterialStore, corrections: Corrections, untouched: Collection[str], *, by_user: bool
) -> Layout:
    """Group all that the store has read. `by_user` says that the user chose the key column.

    The batches of rows that are among the `untouched` units are made afresh.
    """
    files = [PlacedFile(source) for source in store.sources()]
    files.sort(key=lambda file: natural_order(file.source.place or file.path))
    return _Grouping(store, Layout(files), corrections, untouched, by_user=by_user).run()


class _Grouping:
    def __init__(
        self,
        store: MaterialStore,
        layout: Layout,
        corrections: Corrections,
        untouched: Collection[str],
        *,
        by_user: bool,
    ) -> None:
        self._store = store
        self._layout = layout
        self._corrections = corrections
        # An archive's members are placed and not itself, and pictures inside files come last.
        self._files = []
        aliases = {}
        for file in layout.files:
            if file.type == "archive" and "unreadable" not in file.facts:
                file.set_aside("shared", "accounts.archive")
            elif file.source.place:
                self._files.append(file)
                aliases.update(file.facts.get("aliases", {}))
        uses = [KeyUse(*row) for row in store.key_uses()]
        titles = _keys_by_title(store)
        self._places = _places_by_source(self._files, {use.key for use in uses}, titles)
        # In a unit's own folder, a document that names another sample is only talking about it.
        self._own_documents = {
            file.source.id for file in self._files if not file.tables and self._is_named(file)
        }
        uses = [use for use in uses if use.source not in self._own_documents]
        self._joins = Joins(
            self._places, uses, aliases, titles, corrections.included, by_user=by_user
        )
        self._unit_of = lru_cache(maxsize=4096)(self._joins.of_key)
        self._keyed_sources = {use.source for use in uses if self._unit_of(use.key)}
        self._loose = Loose(store, layout, corrections.included, untouched)
        self._fact_rows: list[_FactRow] = []

    def run(self) -> Layout:
        layout = self._layout
        layout.assumed = self._joins.assumed
        self._set_aside_unusable()
        # The units are made first, so that they are in the order of their folders and their rows.
        for file in self._files:
            if self._is_named(file):
                self._note_folder(file)
        for unit_id in self._joins.keyed:
            layout.unit(unit_id)
        for file in self._files:
            self._place(file)
        self._loose.settle(self._seniority)
        self._drop_empty_units()
        self._place_fact_rows()
        place_inner_pictures(layout, self._corrections)
        for old, new in self._corrections.merged.items():
            if old in layout.units:
                layout.merge(old, new)
        layout.units = {unit.id: unit for unit in self._in_order() if unit.has_material}
        return layout

    def _is_named(self, file: PlacedFile) -> bool:
        """Whether the file's path holds a unit's id or number."""
        place = self._places.get(file.source.id)
        return place is not None and place.by != "folder"

    def _note_folder(self, file: PlacedFile) -> None:
        """Make the unit that the file's path names, and give it the file's folder."""
        place = self._places[file.source.id]
        unit = self._layout.unit(self._joins.of_place(place))
        if file.source.container == file.path:
            unit.folder = unit.folder or place.folder

    def _set_aside_unusable(self) -> None:
        """Set aside the files that could not be read, and those that are copies."""
        originals: dict[tuple[str, str], PlacedFile] = {}
        passed_over = wordless_files(self._layout.files)
        self._files = [file for file in self._files if file not in passed_over]
        for file in sorted(self._layout.files, key=self._seniority):
            original = originals.setdefault((self._scope_of_copies(file), file.source.digest), file)
            if file in passed_over:
                file.set_aside("skipped", passed_over[file])
            elif "unreadable" in file.facts:
                disposition = "skipped" if file.type == "video" else "unreadable"
                file.set_aside(disposition, file.facts["unreadable"], **file.facts["details"])
            elif original is not file and not self._corrections.names(file.path):
                file.set_aside("duplicate", "accounts.duplicate", original=original.path)

    def _scope_of_copies(self, file: PlacedFile) -> str:
        """Where equal bytes make a copy. In two units, or two rows, they are material for both."""
        place = self._places.get(file.source.id)
        if place and file.source.id not in self._keyed_sources:
            return self._joins.of_place(place)
        return str(file.facts.get("anchor", ""))

    def _seniority(self, file: PlacedFile) -> tuple[bool, bool, int]:
        """Sorts the original of several copies first."""
        is_new = file.path not in self._loose.earlier
        is_packed = file.path != file.source.container
        return is_new, is_packed, len(file.path)

    def _place(self, file: PlacedFile) -> None:
        """Place a file's records by their keys, and the rest with the file."""
        home = self._corrections.files.get(file.path, self._home(file))
        rest = no_slices()
        owners: set[str | None] = set()
        if not file.is_read:
            self._place_rest(file, home, rest, owners)
            return
        layout = self._layout
        source = file.source.id
        moved = self._corrections.moved_rows(self._store, file.path, source)
        goes_by_keys = (
            file.path not in self._corrections.files and source not in self._own_documents
        )
        for item, sheet, number, kind, key in self._store.outlines(source):
            unit_id = self._unit_of(key) if goes_by_keys else None
            if moved and (sheet, number) in moved:
                unit_id = moved[sheet, number]
                self._slices_by_hand(unit_id)[file, sheet].add(item, number)
            elif unit_id in self._joins.orphans:
                layout.left_over["no_folder", unit_id][file, sheet].add(item, number)
            elif kind == FACT and (unit_id or not home):
                self._fact_rows.append(_FactRow(unit_id, file, sheet, item, number))
            elif unit_id:
                layout.unit(unit_id).slices[file, sheet].add(item, number)
            else:
                rest[file, sheet].add(item, number)
                continue
            owners.add(unit_id)
        self._place_rest(file, home, rest, owners)

    def _slices_by_hand(self, unit_id: str | None) -> Slices:
        if unit_id:
            return self._layout.unit(unit_id).slices
        return self._layout.left_over["by_hand", None]

    def _home(self, file: PlacedFile) -> str | None:
        """The unit of the file's folder or name, if it is to have the file."""
        place = self._places.get(file.source.id)
        if place is None:
            return None
        unit_id = self._joins.of_place(place)
        rows = sum(table["rowCount"] for table in file.tables) + file.facts.get("messages", 0)
        is_export = rows > _LARGEST_FOLDER_TABLE
        if place.by == "number" and place.folder is None and is_export:
            return None
        if place.by != "folder" or unit_id != place.key:
            return unit_id
        if is_export:
            return None
        # Beside keyed units, a plain folder with nothing to read in it is no unit.
        if self._joins.keyed and not _has_words(file) and unit_id not in self._layout.units:
            return None
        return unit_id

    def _place_rest(
        self, file: PlacedFile, home: str | None, rest: Slices, owners: set[str | None]
    ) -> None:
        """Place a file, and the `rest` of its records, which none of the `owners` has taken."""
        is_shared = bool(owners - {home})
        if is_shared:
            file.set_aside("shared", "accounts.shared")
        if file.path in self._corrections.files and home is None:
            file.set_aside("unassigned", "accounts.by_hand")
        elif is_shared and self._is_preamble(file, rest):
            self._layout.left_over["preamble", None].update(rest)
        elif home and (rest or not is_shared):
            self._give_home(file, home, rest)
        elif rest or (file.is_read and not owners):
            self._loose.add(file, rest)

    def _is_preamble(self, file: PlacedFile, rest: Slices) -> bool:
        """Whether `rest` is only a few paragraphs of a document whose sections have keys."""
        if file.tables or file.source.id not in self._keyed_sources:
            return False
        return sum(len(part.items) for part in rest.values()) <= _PREAMBLE_PARAGRAPHS

    def _give_home(self, file: PlacedFile, home: str, rest: Slices) -> None:
        if file.source.id in self._places and file.path not in self._corrections.files:
            self._note_folder(file)
        for table, part in rest.items():
            self._layout.unit(home).slices[table].extend(part)
        if file.disposition != "shared":
            self._layout.give(file, home)

    def _drop_empty_units(self) -> None:
        """Drop the units whose every row is a repeat, or has no words."""
        layout = self._layout
        unshown = layout.repeats.rows | layout.wordless
        for unit in list(layout.units.values()):
            if unit.files or not unit.slices:
                continue
            if all(unshown.issuperset(part.items) for part in unit.slices.values()):
                del layout.units[unit.id]
                for table, part in unit.slices.items():
                    layout.left_over["nothing_new", None][table].extend(part)

    def _place_fact_rows(self) -> None:
        """A row of figures joins the unit that it names, and makes none."""
        units = {unit.id: unit for unit in self._layout.units.values() if unit.has_material}
        reference = self._layout.left_over["reference", None]
        for row in self._fact_rows:
            slices = units[row.unit_id].slices if row.unit_id in units else reference
            slices[row.file, row.sheet].add(row.item, row.number)
        for file, _ in reference:
            if not file.unit and all(table["kind"] == "reference" for table in file.tables):
                file.set_aside("shared", "accounts.reference")

    def _in_order(self) -> list[PlacedUnit]:
        """Samples go by their numbers, and other units as they were met."""
        units = self._layout.units.values()
        samples = [unit for unit in units if keys.is_sample_id(unit.id)]
        samples.sort(key=lambda unit: natural_order(unit.id))
        return samples + [unit for unit in units if not keys.is_sample_id(unit.id)]


def _keys_by_title(store: MaterialStore) -> dict[str, str]:
    """The key of each title that only one note has, and that is not itself the key."""
    found: dict[str, set[str]] = defaultdict(set)
    for title, key in store.titles():
        letters = keys.letters(title)
        if letters and letters != keys.letters(key) and not keys.hinted(key):
            found[letters].add(key)
    return {title: min(notes) for title, notes in found.items() if len(notes) == 1}


def _places_by_source(
    files: list[PlacedFile], known_keys: set[str], titles: dict[str, str]
) -> dict[int, PathKey]:
    """What each file's path says of its unit, for the files whose path says anything."""
    finder = Places([file.source.place for file in files], known_keys, titles)
    places = {}
    for file in files:
        place = finder.of(file.source.place)
        if place:
            places[file.source.id] = place
    return places


def _has_words(file: PlacedFile) -> bool:
    if not file.is_read:
        return False
    return not file.tables or any(table["kind"] != "reference" for table in file.tables)
