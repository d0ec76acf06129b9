"""Put every file, row and section into a unit. A correction by the user wins, then its own key, then its path."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from voc_hooks.material.corrections import Corrections
from voc_hooks.material.grouping.joining import Joins, KeyUse
from voc_hooks.material.grouping.loose import Loose
from voc_hooks.material.grouping.places import Places
from voc_hooks.material.ingest import keys
from voc_hooks.material.kinds import FACT
from voc_hooks.material.layout import File, Group, Layout, Slice, Slices
from voc_hooks.material.scan import natural_order
from voc_hooks.store.material import MaterialStore

_PREAMBLE_PARAGRAPHS = 10
_LARGEST_FOLDER_TABLE = (
    1_000  # Rows. A table with more is no part of a unit, whatever folder it was put in.
)


def group(store: MaterialStore, corrections: Corrections, *, by_user: bool) -> Layout:
    """`by_user` says that the user chose the key column."""
    files = sorted(
        map(File, store.sources()), key=lambda file: natural_order(file.source.place or file.path)
    )
    return _Grouping(store, Layout(files), corrections, by_user=by_user).run()


def _keys_by_title(store: MaterialStore) -> dict[str, str]:
    """For the titles that only one note has, and that are not themselves its key."""
    found: dict[str, set[str]] = defaultdict(set)
    for title, key in store.titles():
        if not keys.hinted(key) and (letters := keys.letters(title)) not in ("", keys.letters(key)):
            found[letters].add(key)
    return {title: min(notes) for title, notes in found.items() if len(notes) == 1}


class _Grouping:
    def __init__(
        self, store: MaterialStore, layout: Layout, corrections: Corrections, *, by_user: bool
    ) -> None:
        self._store = store
        self._layout = layout
        self._corrections = corrections
        self._files = [
            file for file in layout.files if file.source.place
        ]  # All but pictures inside other files.
        uses = [KeyUse(*row) for row in store.key_uses()]
        archives = {
            file
            for file in self._files
            if file.type == "archive" and "unreadable" not in file.facts
        }
        titles = _keys_by_title(store)
        paths = [file.source.place for file in self._files if file not in archives]
        finder = Places(paths, {use.key for use in uses}, titles)
        self._places = {
            file.source.id: place
            for file in self._files
            if file not in archives and (place := finder.of(file.source.place))
        }
        # In a unit's own folder, a document that names another sample is only talking about it.
        self._own_documents = {
            file.source.id
            for file in self._files
            if "tables" not in file.facts and self._is_named(file)
        }
        uses = [use for use in uses if use.source not in self._own_documents]
        aliases = {
            key: sample
            for file in self._files
            for key, sample in file.facts.get("aliases", {}).items()
        }
        self._joins = Joins(
            self._places, uses, aliases, titles, corrections.included, by_user=by_user
        )
        self._unit_of = lru_cache(maxsize=4096)(self._joins.of_key)
        self._keyed_sources = {use.source for use in uses if self._unit_of(use.key)}
        self._loose = Loose(store, layout, corrections.included)
        self._facts: list[tuple[str | None, File, str | None, int, int]] = []
        for file in archives:
            file.set_aside("shared", "accounts.archive")

    def run(self) -> Layout:
        layout = self._layout
        layout.assumed = self._joins.assumed
        self._set_aside_unusable()
        for file in self._files:
            if self._is_named(file):
                self._note_folder(file)
        for unit_id in self._joins.keyed:
            layout.unit(unit_id)
        for file in self._files:
            if file.reason != "accounts.archive":
                self._place(file)
        self._loose.settle(self._as_original)
        self._drop_empty_units()
        self._place_facts()
        self._place_pictures()
        for old, new in self._corrections.merged.items():
            if old in layout.units:
                layout.merge(old, new)
        layout.units = {unit.id: unit for unit in self._in_order() if unit.files or unit.slices}
        return layout

    def _is_named(self, file: File) -> bool:
        place = self._places.get(file.source.id)
        return place is not None and place.by != "folder"

    def _note_folder(self, file: File) -> str:
        place = self._places[file.source.id]
        unit = self._layout.unit(self._joins.of_place(place))
        if file.source.container == file.path:
            unit.folder = unit.folder or place.folder
        return unit.id

    def _set_aside_unusable(self) -> None:
        """The same bytes in two units are material for both."""
        originals: dict[tuple[str | None, str], File] = {}
        for file in sorted(self._layout.files, key=self._as_original):
            place = self._places.get(file.source.id)
            is_apart = place and file.source.id not in self._keyed_sources
            scope = (
                self._joins.of_place(place)
                if place and is_apart
                else str(file.facts.get("anchor", ""))
            )
            original = originals.setdefault((scope, file.source.digest), file)
            if cause := file.facts.get("unreadable"):
                file.set_aside(
                    "skipped" if file.type == "video" else "unreadable",
                    cause,
                    **file.facts["details"],
                )
            elif original is not file and not self._corrections.names(file.path):
                file.set_aside("duplicate", "accounts.duplicate", original=original.path)

    def _as_original(self, file: File) -> tuple[bool, bool, int]:
        """Of several copies, the least is the original."""
        return (
            file.path not in self._loose.earlier,
            file.path != file.source.container,
            len(file.path),
        )

    def _place(self, file: File) -> None:
        home = self._corrections.files.get(file.path, self._home(file))
        is_moved = file.path in self._corrections.files
        moved = self._corrections.moved_rows(self._store, file.path, file.source.id)
        keyed: Slices = defaultdict(Slice)
        rest: Slices = defaultdict(Slice)
        owners: set[str | None] = set()
        goes_by_keys = not is_moved and file.source.id not in self._own_documents
        for item, sheet, number, kind, key in (
            self._store.outlines(file.source.id) if file.is_read else ()
        ):
            unit_id = self._unit_of(key) if goes_by_keys else None
            if moved and (sheet, number) in moved:
                unit_id = moved[sheet, number]
                slices = (
                    self._layout.unit(unit_id).slices
                    if unit_id
                    else self._layout.left_over["by_hand", None]
                )
            elif unit_id in self._joins.orphans:
                slices = self._layout.left_over["no_folder", unit_id]
            elif kind == FACT and (unit_id or not home):
                self._facts.append((unit_id, file, sheet, item, number))
                slices = keyed
            elif unit_id:
                slices = self._layout.unit(unit_id).slices
            else:
                rest[file, sheet].add(item, number)
                continue
            slices[file, sheet].add(item, number)
            owners.add(unit_id)
        self._place_rest(file, home, rest, owners)

    def _home(self, file: File) -> str | None:
        """The unit of the file's folder. Beside keyed units, a plain folder with nothing to read in it is none."""
        place = self._places.get(file.source.id)
        if place is None:
            return None
        unit_id, tables = self._joins.of_place(place), file.facts.get("tables", [])
        is_export = sum(table["rowCount"] for table in tables) > _LARGEST_FOLDER_TABLE
        if place.by == "number" and place.folder is None and is_export:
            return None
        if place.by == "folder" and unit_id == place.key:
            has_words = file.is_read and (
                not tables or any(table["kind"] != "reference" for table in tables)
            )
            if is_export or (
                self._joins.keyed and not has_words and unit_id not in self._layout.units
            ):
                return None
        return unit_id

    def _place_rest(
        self, file: File, home: str | None, rest: Slices, owners: set[str | None]
    ) -> None:
        """`owners` have taken some of the file's items by their keys."""
        is_preamble = (
            owners
            and file.source.id in self._keyed_sources
            and "tables" not in file.facts
            and sum(len(each.ids) for each in rest.values()) <= _PREAMBLE_PARAGRAPHS
        )
        if owners - {home}:
            file.set_aside("shared", "accounts.shared")
        if file.path in self._corrections.files and home is None:
            file.set_aside("unassigned", "accounts.by_hand")
        elif is_preamble and owners != {home}:
            self._layout.left_over["preamble", None].update(rest)
        elif home and (rest or owners <= {home}):
            if file.source.id in self._places and file.path not in self._corrections.files:
                self._note_folder(file)
            for table, items in rest.items():
                self._layout.unit(home).slices[table].extend(items)
            if file.disposition != "shared":
                self._layout.give(file, home)
        elif rest or (file.is_read and not owners):
            self._loose.add(file, rest)

    def _drop_empty_units(self) -> None:
        """Those whose every row is a repeat, or has no words."""
        layout = self._layout
        unshown = layout.repeats.rows | layout.wordless
        for unit in list(layout.units.values()) if unshown else ():
            if (
                unit.slices
                and not unit.files
                and all(map(unshown.issuperset, (each.ids for each in unit.slices.values())))
            ):
                for table, items in layout.units.pop(unit.id).slices.items():
                    layout.left_over["nothing_new", None][table].extend(items)

    def _place_facts(self) -> None:
        """A row of figures joins the unit that it names, and makes none."""
        units = {unit.id for unit in self._layout.units.values() if unit.files or unit.slices}
        for unit_id, file, sheet, item, number in self._facts:
            slices = (
                self._layout.units[unit_id].slices
                if unit_id in units
                else self._layout.left_over["reference", None]
            )
            slices[file, sheet].add(item, number)
        for file, _ in self._layout.left_over["reference", None]:
            if (
                all(table["kind"] == "reference" for table in file.facts["tables"])
                and not file.unit
            ):
                file.set_aside("shared", "accounts.reference")

    def _place_pictures(self) -> None:
        """A picture goes with the row that it is in, or the paragraph that it follows."""
        pictures = [file for file in self._layout.files if not file.source.place]
        hosts = {file.source.id: file for file in self._files} if pictures else {}
        owners: dict[tuple[int, str | None], dict[int, str]] = defaultdict(dict)
        wanted = {picture.facts["anchor"][0] for picture in pictures}
        for unit in self._layout.units.values() if pictures else ():
            for (file, sheet), items in unit.slices.items():
                if file.source.id in wanted:
                    owners[file.source.id, sheet].update(dict.fromkeys(items.numbers, unit.id))
        for picture in pictures:
            source, sheet, number = picture.facts["anchor"]
            near = owners[source, sheet]
            unit_id = near.get(number) or hosts[source].unit
            if not unit_id and sheet is None and near:
                unit_id = near[
                    max((each for each in near if each <= (number or 0)), default=min(near))
                ]
            unit_id = self._corrections.files.get(picture.path, unit_id)
            if not hosts[source].is_read:
                picture.set_aside(
                    "duplicate",
                    "accounts.duplicate",
                    original=hosts[source].details.get("original"),
                )
            elif unit_id:
                self._layout.give(picture, unit_id)
            elif picture.is_read:
                picture.set_aside("unassigned", "accounts.no_row")

    def _in_order(self) -> Iterator[Group]:
        """Samples go by their numbers, and other units as they were met."""
        units = self._layout.units.values()
        yield from sorted(
            (unit for unit in units if keys.is_sample_id(unit.id)),
            key=lambda unit: natural_order(unit.id),
        )
        yield from (unit for unit in units if not keys.is_sample_id(unit.id))
